export { type Cause, PackgenError } from "./error.js";
export { Game } from "./game.js";
export { generate, levelFromSeed, Pack, profiles, readPack, toSvg } from "./levels.js";
export type * from "./shapes.js";
export type * from "./terms.js";
