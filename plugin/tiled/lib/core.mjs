// The built-in core: the whole program as plain JavaScript, in lib/core.js. Only the extension of the
// zip and of the npm package has that file. It takes a while to compile, so it is read at first use.

import { makeHost, makeSink } from "./core-host.mjs";
import { extensionFolder } from "./system.mjs";

const PATH = FileInfo.joinPaths(extensionFolder, "lib/core.js");

/** @type {import("../../npm/host.js").Core | null} */
let kept = null;

export function hasCore() {
    return File.exists(PATH);
}

function load() {
    const file = new TextFile(PATH, TextFile.ReadOnly);
    // A comment, the code that starts the core, and functions that it compiles as it needs them.
    const lines = file.readAll().split("\n");
    file.close();
    return new Function("$texts", lines[1])(lines.slice(2));
}

/**
 * Qt's engine has no TextDecoder, and its `apply` takes a typed array for an empty one.
 * @param {Uint8Array[]} parts Of UTF-8.
 * @returns {string}
 */
function decode(parts) {
    const CHUNK = 4096;
    let bytes = "";
    for (const part of parts) {
        for (let at = 0; at < part.length; at += CHUNK) {
            bytes += String.fromCharCode.apply(null, Array.from(part.subarray(at, at + CHUNK)));
        }
    }
    return /[\x80-\xff]/.test(bytes) ? decodeURIComponent(escape(bytes)) : bytes;
}

/**
 * @param {string[]} words
 * @returns {{status: number, output: string, errorOutput: string}}
 */
export function runCore(words) {
    const core = kept || load();
    kept = null; // One that has thrown is of no more use.
    const [output, errors] = [makeSink(), makeSink()];
    const status = core.runCore("main", ["tmxcollider"].concat(words), makeHost(), [new Uint8Array(0), output, errors]);
    kept = core;
    return { status, output: decode(output.parts), errorOutput: decode(errors.parts) };
}
