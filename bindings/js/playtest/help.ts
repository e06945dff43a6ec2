// A hint on the screen: one step at a time, and one grade of it after another.

import type { Hint, Mark, Step } from "packgen";
import type { Highlights } from "./board.js";

type Grade = "nudge" | "method" | "reason";

export class Help {
  readonly #stages: { step: Step; grade: Grade }[];
  readonly #steps: Step[];
  #at = 0;

  constructor(readonly hint: Hint) {
    this.#steps = [...hint.steps, hint];
    this.#stages = this.#steps.flatMap((step) => {
      const grades: Grade[] = step.nudge ? ["nudge", "method", "reason"] : ["reason"];
      return grades.map((grade) => ({ step, grade }));
    });
  }

  get isAtStart(): boolean {
    return this.#at === 0;
  }

  get isAtEnd(): boolean {
    return this.#at === this.#stages.length - 1;
  }

  turn(stages: 1 | -1): void {
    this.#at += stages;
  }

  /** Such as "2/3", if the hint has several steps. */
  get position(): string | undefined {
    const { length } = this.#steps;
    return length > 1 ? `${this.#steps.indexOf(this.#stages[this.#at]!.step) + 1}/${length}` : undefined;
  }

  /** A method is worded to follow its nudge. */
  get sentence(): string {
    const { step, grade } = this.#stages[this.#at]!;
    return grade === "method" ? `${step.nudge} ${step.method}` : step[grade]!;
  }

  /** Only the reason may show the marks and the candidates, since they give the answer away. */
  get highlights(): Highlights {
    const { step, grade } = this.#stages[this.#at]!;
    if (grade === "reason") return step;
    return { marks: (step.focus ?? []).map((target): Mark => ({ ...target, role: "reason" })), terms: {} };
  }
}
