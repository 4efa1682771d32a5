// The package in a page or a web worker. types.d.ts describes it.

import { gridRequest, makeRunner, resultOf } from "./calls.mjs";
import { buildFromUrl, noFiles } from "./fetching.mjs";

export { ColliderError } from "./calls.mjs";

const run = makeRunner(async () => {
    const url = new URL("./core.wasm", import.meta.url);
    const response = await fetch(url);
    const bytes = await response.arrayBuffer();
    if (!response.ok || new Uint8Array(bytes)[0] !== 0) {
        throw new Error(
            `${url} is not served; put the package's core.wasm there, or with Vite, use the plugin tmxcollider/vite`,
        );
    }
    return WebAssembly.compile(bytes);
});

/** @type {import("./types.js").Build} */
export const build = async (map, settings = {}, options = {}) => {
    const base = globalThis.document?.baseURI ?? globalThis.location?.href;
    const project = options.project ? new URL(options.project, base) : undefined;
    return buildFromUrl(run, new URL(map, base), project, settings, options);
};

/** @type {import("./types.js").BuildGrid} */
export const buildGrid = async (grid, settings = {}, options = {}) =>
    resultOf(await run(gridRequest(grid, settings, options), noFiles), options);
