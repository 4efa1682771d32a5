// The package in Node. types.d.ts describes it.

import { fileURLToPath } from "node:url";

import { gridRequest, makeRunner, mapRequest, resultOf } from "./calls.mjs";
import { compile } from "./compiled.mjs";
import { buildFromUrl, noFiles } from "./fetching.mjs";
import { reading } from "./reading.mjs";

export { ColliderError } from "./calls.mjs";

const run = makeRunner(compile);

/**
 * @param {string | URL} place
 * @returns {string}
 */
function pathOf(place) {
    const path = /^file:/.test(String(place)) ? fileURLToPath(place) : /** @type {string} */ (place);
    return process.platform === "win32" ? path.replaceAll("\\", "/") : path;
}

/**
 * @param {(path: string) => void} onRead
 * @returns {import("./host.js").Host}
 */
function telling(onRead) {
    /** @type {<T>(method: (path: string) => T) => (path: string) => T} */
    const told = (method) => (path) => {
        onRead(path);
        return method(path);
    };
    return { ...reading, kindOf: told(reading.kindOf), open: told(reading.open) };
}

/** @type {import("./types.js").Build} */
export const build = async (map, settings = {}, options = {}) => {
    const { project, onRead } = options;
    if (/^(https?|blob|data):/.test(String(map))) {
        return buildFromUrl(run, new URL(map), project ? new URL(project, map) : undefined, settings, options);
    }
    const request = mapRequest(pathOf(map), project ? pathOf(project) : "", settings, options);
    const paths = new Set();
    const reply = await run(request, telling((path) => paths.add(path)));
    paths.forEach((path) => onRead?.(path));
    return resultOf(reply, options);
};

/** @type {import("./types.js").BuildGrid} */
export const buildGrid = async (grid, settings = {}, options = {}) =>
    resultOf(await run(gridRequest(grid, settings, options), noFiles), options);
