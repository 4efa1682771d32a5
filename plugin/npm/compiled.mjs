// Compiling the core, in Node.

import { readFileSync } from "node:fs";

export async function compile() {
    return new WebAssembly.Module(readFileSync(new URL("./core.wasm", import.meta.url)));
}
