// The usual entry point. It holds the module itself, and so is ready as soon as it is imported.

import { base64 } from "./bytes.js";
import { startLater } from "./engine.js";

export * from "./api.js";

startLater(() => {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new WebAssembly.Module(bytes);
});
