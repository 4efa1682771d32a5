// The module that Emscripten's linker writes.

import type { Core } from "./host.js";

export default function createCore(options: {
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
}): Promise<Core>;
