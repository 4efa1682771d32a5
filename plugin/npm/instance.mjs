// Starting the core.

import createCore from "./core.mjs";

/**
 * @param {WebAssembly.Module} compiled
 * @returns {Promise<import("./host.js").Core>}
 */
export function instantiate(compiled) {
    return new Promise((resolve, reject) => {
        createCore({
            instantiateWasm: (imports, done) => WebAssembly.instantiate(compiled, imports).then(done, reject),
        }).then(resolve, reject);
    });
}
