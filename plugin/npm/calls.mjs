// Calling the library in the core, in Node and in a page alike.

import { instantiate } from "./instance.mjs";

/** @typedef {import("./host.js").Host} Host */
/** @typedef {import("./types.js").Diagnostic} Diagnostic */
/** @typedef {import("./types.js").Settings} Settings */
/** @typedef {import("./types.js").Options} Options */
/** @typedef {{entry: import("./host.js").Entry, words: string[], input?: Uint8Array}} Request */
/** @typedef {{status: number, output: string, messages: string}} Reply */

/** A core's memory cannot shrink, so one that a huge map has swollen is not kept. */
const LARGEST_KEPT = 128 * 1024 * 1024;

/**
 * @param {Diagnostic} diagnostic
 * @returns {string} Its place and words, on one line.
 */
export function textOf({ file, line, message }) {
    return file ? `${file}${line ? `:${line}` : ""}: ${message}` : message;
}

/** What is thrown for a map or a setting that is wrong. */
export class ColliderError extends Error {
    /** @param {Diagnostic} diagnostic */
    constructor(diagnostic) {
        super(textOf(diagnostic));
        this.name = "ColliderError";
        this.code = diagnostic.code;
        this.diagnostic = diagnostic;
    }
}

/** @param {string} message */
function badArgument(message) {
    return new ColliderError({ level: "error", code: "bad-usage", message });
}

/**
 * @param {Settings} settings
 * @returns {string[]} Names and values, by turns.
 */
function wordsOf(settings) {
    return Object.entries(settings).flatMap(([name, value]) =>
        [value].flat().flatMap((item) => {
            if (item === null || item === undefined) {
                return [];
            }
            if (typeof item === "object" || String(item).includes("\0")) {
                throw badArgument(`the setting ${name} takes text, a number, true or false, or a list of those`);
            }
            return [name, String(item)];
        }),
    );
}

/**
 * @param {Options} options
 * @returns {string}
 */
function formatOf({ format = "json" }) {
    if (format !== "json" && format !== "grid") {
        throw badArgument(`the format is "${format}"; make it "json" or "grid"`);
    }
    return format;
}

/**
 * @param {string} path
 * @param {string} project Or "".
 * @param {Settings} settings
 * @param {Options} options
 * @returns {Request}
 */
export function mapRequest(path, project, settings, options) {
    if (typeof path !== "string" || `${path}${project}`.includes("\0")) {
        throw badArgument("name the map by its path or its URL");
    }
    return { entry: "npm_export_map", words: [formatOf(options), path, project, ...wordsOf(settings)] };
}

/**
 * @param {import("./types.js").Grid} grid
 * @param {Settings} settings
 * @param {Options} options
 * @returns {Request}
 */
export function gridRequest({ cells, width, tileWidth = 1, tileHeight = tileWidth }, settings, options) {
    const items = Array.isArray(cells) ? cells : null;
    const rows = /** @type {ArrayLike<unknown>[]} */ (items && items[0]?.length >= 0 ? items : [cells]);
    const hasRows = rows === items;
    const columns = width ?? (hasRows || !cells.length ? rows[0].length : NaN);
    if (hasRows && rows.some((row) => typeof row === "string" || row.length !== columns)) {
        throw badArgument(`every row of the grid must be an array of ${columns} cells`);
    }
    const input = new Uint8Array(rows.length * rows[0].length);
    const height = hasRows ? rows.length : input.length && input.length / columns;
    if (![columns, height].every((size) => Number.isInteger(size) && size >= 0)) {
        throw badArgument(`give the grid a width that divides its ${input.length} cells into rows`);
    }
    if (![tileWidth, tileHeight].every((size) => Number.isInteger(size) && size > 0)) {
        throw badArgument("the grid's tileWidth and tileHeight must be whole numbers above 0");
    }
    rows.forEach((row, y) => {
        for (let x = 0; x < row.length; x++) {
            input[y * row.length + x] = row[x] ? 1 : 0;
        }
    });
    const sizes = [columns, height, tileWidth, tileHeight].map(String);
    return { entry: "npm_export_grid", words: [formatOf(options), ...sizes, ...wordsOf(settings)], input };
}

/** A standard stream that gathers text. */
class Gatherer {
    text = "";
    #decoder = new TextDecoder();

    /** @param {Uint8Array} bytes */
    write(bytes) {
        this.text += this.#decoder.decode(bytes, { stream: true });
        return bytes.length;
    }
}

/**
 * @param {() => Promise<WebAssembly.Module>} compile Called at first use, and again if it failed.
 * @returns {(request: Request, host: Host) => Promise<Reply>}
 */
export function makeRunner(compile) {
    /** @type {WebAssembly.Module | undefined} */
    let compiled;
    /** @type {Promise<import("./host.js").Core> | undefined} */
    let kept;
    const start = async () => instantiate((compiled ??= await compile()));

    return async function run(request, host) {
        const starting = (kept ??= start());
        const [output, messages] = [new Gatherer(), new Gatherer()];
        try {
            const core = await starting;
            if (kept !== starting) {
                return run(request, host); // A call before this one has given it up.
            }
            const streams = [request.input ?? new Uint8Array(), output, messages];
            const status = core.runCore(request.entry, request.words, host, streams);
            kept = core.HEAPU8.length > LARGEST_KEPT ? undefined : kept;
            return { status, output: output.text, messages: messages.text };
        } catch (problem) {
            kept = undefined;
            throw problem;
        }
    };
}

/** @param {Diagnostic} diagnostic */
function warnOnConsole(diagnostic) {
    if (diagnostic.level === "warning") {
        console.warn(`tmxcollider: ${textOf(diagnostic)}`);
    }
}

/**
 * Passes on the warnings and hints, and throws the error.
 * @param {Reply} reply
 * @param {Options} options
 * @returns {any} The file.
 */
export function resultOf({ status, output, messages }, { onDiagnostic = warnOnConsole }) {
    for (const line of messages.split("\n").filter(Boolean)) {
        const diagnostic = JSON.parse(line);
        if (diagnostic.level === "error") {
            throw new ColliderError(diagnostic);
        }
        onDiagnostic(diagnostic);
    }
    if (status) {
        throw new Error(`the core ended with status ${status}, and gave no reason`);
    }
    return JSON.parse(output);
}
