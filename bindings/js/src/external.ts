// The entry point for those who serve `packgen/packgen.wasm` themselves.

import { start } from "./engine.js";
import { PackgenError } from "./error.js";

export * from "./api.js";

/** Loads the module from its address, its bytes or its compiled form. All other functions work once this is done. */
export async function init(source: string | URL | BufferSource | WebAssembly.Module): Promise<void> {
  const given = typeof source === "string" || source instanceof URL ? await download(source) : source;
  try {
    const module = given instanceof WebAssembly.Module ? given : await WebAssembly.compile(given);
    if (!WebAssembly.Module.exports(module).some(({ name }) => name === "packgen_generate")) {
      throw new Error("it has other functions");
    }
    start(await WebAssembly.instantiate(module));
  } catch (error) {
    throw new PackgenError(`this is not packgen's module: ${(error as Error).message}`);
  }
}

async function download(address: string | URL): Promise<ArrayBuffer> {
  const failed = (why: string) =>
    new PackgenError(`cannot load ${String(address).slice(0, 200)}: ${why}`, "missing");
  const response = await fetch(address).catch((error: Error) => Promise.reject(failed(error.message)));
  if (!response.ok) throw failed(`status ${response.status}`);
  return response.arrayBuffer();
}
