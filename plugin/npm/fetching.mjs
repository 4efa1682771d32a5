// Building a map that has a URL. The core cannot wait for a file, so it runs with those that have
// arrived. What it asked for in vain is then fetched, and it runs again.

import { ColliderError, mapRequest, resultOf } from "./calls.mjs";
import { failure } from "./failure.mjs";

/** @typedef {import("./host.js").Host} Host */
/** @typedef {import("./types.js").Options} Options */

/**
 * @param {URL} url
 * @returns {string} The path by which the core knows it.
 */
function pathOf(url) {
    if (!url.pathname.startsWith("/")) {
        return `/${url.protocol.slice(0, -1)}`; // Such as blob: and data:, which have no neighbours.
    }
    return url.pathname.replace(/(%[0-9a-f]{2})+/gi, (escapes) => {
        const bytes = escapes.slice(1).split("%").map((digits) => parseInt(digits, 16));
        return new TextDecoder().decode(Uint8Array.from(bytes));
    });
}

/**
 * @param {string} path
 * @returns {string} Without "." and "..".
 */
function cleaned(path) {
    return pathOf(new URL(`file://${escaped(path)}`));
}

/**
 * @param {string} path
 * @returns {string} It begins with exactly one slash, so that it cannot name another server.
 */
function escaped(path) {
    return `/${path.split("/").filter(Boolean).map(encodeURIComponent).join("/")}`;
}

/**
 * @param {URL} url
 * @param {Options} options
 * @returns {Promise<Uint8Array | null>} Null if there is no such file.
 */
async function download(url, { fetch: get = fetch }) {
    let reason;
    try {
        const response = await get(url.href);
        // The server of a single-page application answers every unknown path with its page.
        const isPage = response.ok && response.headers.get("content-type")?.startsWith("text/html");
        if (isPage || response.status === 404) {
            return null;
        }
        if (response.ok) {
            return new Uint8Array(await response.arrayBuffer());
        }
        reason = `status ${response.status}`;
    } catch (problem) {
        reason = problem instanceof Error ? problem.message : String(problem);
    }
    const message = `cannot fetch it (${reason}); check the address and the server`;
    throw new ColliderError({ level: "error", code: "file-unreadable", file: url.href, message });
}

/**
 * @param {Map<string, Uint8Array | null>} files
 * @param {Set<string>} wanted Gains the paths that are not in `files`.
 * @returns {Host}
 */
function hostOf(files, wanted) {
    const find = (/** @type {string} */ path) => {
        const clean = cleaned(path);
        // The core also looks at the folders above a file, and in them for a project file.
        const isFolder = clean === "/" || [...files.keys(), ...wanted].some((known) => known.startsWith(`${clean}/`));
        if (!files.has(clean) && !isFolder && !/\/tmxcollider\.json$/i.test(clean)) {
            wanted.add(clean);
        }
        return files.get(clean);
    };
    const open = (/** @type {string} */ path) => {
        const bytes = find(path);
        if (!bytes) {
            throw failure("ENOENT");
        }
        return bytes;
    };
    return {
        kindOf: (path) => (find(path) ? 1 : 0),
        version: (path) => open(path) && cleaned(path),
        realPath: cleaned,
        open,
        list: () => "",
    };
}

/**
 * @param {ReturnType<typeof import("./calls.mjs").makeRunner>} run
 * @param {URL} map
 * @param {URL | undefined} project
 * @param {import("./types.js").Settings} settings
 * @param {Options} options
 */
export async function buildFromUrl(run, map, project, settings, options) {
    /** @type {Map<string, URL>} Those that the caller named keep their queries. */
    const named = new Map([project ?? map, map].map((url) => [cleaned(pathOf(url)), url]));
    const request = mapRequest(pathOf(map), project ? pathOf(project) : "", settings, options);
    const hasNeighbours = map.pathname.startsWith("/");
    const files = new Map();
    for (let wanted = new Set(named.keys()); ; ) {
        const arrivals = [...wanted].map(async (path) => {
            const url = named.get(path) ?? (hasNeighbours ? new URL(escaped(path), map) : null);
            files.set(path, url && (await download(url, options)));
        });
        await Promise.all(arrivals);
        wanted = new Set();
        const reply = await run(request, hostOf(files, wanted));
        if (!wanted.size) {
            return resultOf(reply, options);
        }
    }
}

/** For a call that reads no file. */
export const noFiles = hostOf(new Map(), new Set());
