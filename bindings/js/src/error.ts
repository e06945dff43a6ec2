/** What went wrong. A later release may add names. */
export type Cause =
  | "missing"
  | "invalid"
  | "not_a_pack"
  | "damaged"
  | "newer"
  | "broken_level"
  | "exhausted"
  | "refused_move"
  | "other"
  | (string & {});

/** Whatever packgen refuses. */
export class PackgenError extends Error {
  override readonly name = "PackgenError";
  override readonly cause: Cause;

  constructor(message: string, cause: Cause = "invalid") {
    super(message);
    this.cause = cause;
  }
}
