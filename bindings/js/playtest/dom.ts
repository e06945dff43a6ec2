export type Child = Node | string | false | undefined;

/** Makes an element. Strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "style">> & { style?: string },
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

export function box(className: string, ...children: Child[]): HTMLElement {
  return element("div", { className }, ...children);
}

export function button(id: string, label: string, onclick: () => void, more = {}): HTMLButtonElement {
  return element("button", { id, onclick, ...more }, label);
}

/** Keeps the second half of a double tap from pressing what has just appeared under the finger. */
export function ignoreDoubleTap<Made extends HTMLElement>(made: Made): Made {
  made.style.pointerEvents = "none";
  setTimeout(() => (made.style.pointerEvents = ""), 600);
  return made;
}

export function classes(flags: Record<string, unknown>): string {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

/** Draws anew, and keeps the keyboard's focus and all scrolling where they were. */
export function redraw(parent: Element, ...children: Node[]): void {
  const focused = document.activeElement?.id ?? "";
  const places = [".table", ".pad"].map((part) => {
    const { scrollLeft = 0, scrollTop = 0 } = parent.querySelector(part) ?? {};
    return { part, scrollLeft, scrollTop };
  });
  parent.replaceChildren(...children);
  for (const { part, scrollLeft, scrollTop } of places)
    parent.querySelector(part)?.scrollTo(scrollLeft, scrollTop);
  document.getElementById(focused)?.focus({ preventScroll: true });
}

export const ARROWS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The tile to which an arrow key leads: the nearest in its direction, and best in a straight line. */
export function neighbour(from: Element | null, [x, y]: [number, number]): HTMLElement | undefined {
  const all = [...document.querySelectorAll<HTMLElement>(".board button:enabled")];
  if (!from?.closest(".board")) return all[0];
  const distance = (other: Element) => {
    const [here, there] = [from.getBoundingClientRect(), other.getBoundingClientRect()];
    const [right, down] = [there.x - here.x, there.y - here.y];
    const ahead = right * x + down * y;
    return ahead < 1 ? Infinity : ahead + 4 * Math.abs(right * y + down * x);
  };
  return all.filter((other) => distance(other) < Infinity).sort((a, b) => distance(a) - distance(b))[0];
}
