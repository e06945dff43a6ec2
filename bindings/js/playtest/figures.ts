// The dots and lines of a Sudoku, as a picture that lies over its cells. One unit is one cell.

import type { Constraint, GridView } from "packgen";

type Point = [x: number, y: number];

function shape(tag: string, attributes: Record<string, string | number>, ...children: Node[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

const line = (points: Point[]) => shape("polyline", { points: points.join(" ") });
const circle = ([cx, cy]: Point, r: number) => shape("circle", { cx, cy, r });

/** The point that lies `distance` from one point in the direction of another. */
function towards([x, y]: Point, [toX, toY]: Point, distance: number): Point {
  const share = distance / Math.hypot(toX - x, toY - y);
  return [x + share * (toX - x), y + share * (toY - y)];
}

function arrow(points: Point[]): SVGElement[] {
  const [middle, next] = points as [Point, Point];
  const [before, last] = points.slice(-2) as [Point, Point];
  const tip = towards(last, before, -0.32);
  const [x, y] = towards(tip, before, 0.16);
  const [along, across] = [x - tip[0], y - tip[1]];
  const head: Point[] = [[x - across, y + along], tip, [x + across, y - along]];
  return [circle(middle, 0.4), line([towards(middle, next, 0.4), ...points.slice(1, -1), tip]), line(head)];
}

function figure({ kind, cells }: Constraint, size: number): SVGElement[] {
  const points = cells.map((at): Point => [(at % size) + 0.5, Math.floor(at / size) + 0.5]);
  if (kind === "white_dot" || kind === "black_dot")
    return [circle(towards(points[0]!, points[1]!, 0.5), 0.11)];
  if (kind === "thermo") return [line(points), circle(points[0]!, 0.39)];
  return kind === "arrow" ? arrow(points) : [line(points)];
}

/** The lines let the digits shine through, and the dots cover what is below them. So each kind has a picture. */
export function figures({ constraints, columns }: GridView): SVGElement[] {
  const drawn = constraints.filter(({ cells }) => cells.length);
  return ["lines", "dots"].map((layer) => {
    const own = drawn.filter(({ kind }) => kind.endsWith("_dot") === (layer === "dots"));
    const groups = own.map((each) => shape("g", { class: each.kind }, ...figure(each, columns)));
    return shape("svg", { class: `figures ${layer}-layer`, viewBox: `0 0 ${columns} ${columns}` }, ...groups);
  });
}
