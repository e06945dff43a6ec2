// Writes dist/bytes.js, which holds dist/packgen.wasm as text.

import { readFileSync, writeFileSync } from "node:fs";

writeFileSync("dist/bytes.js", `export const base64 = "${readFileSync("dist/packgen.wasm", "base64")}";\n`);
