// The thread in which the command runs.

import { isatty, WriteStream } from "node:tty";
import { fileURLToPath } from "node:url";
import { parentPort, workerData } from "node:worker_threads";

import { instantiate } from "./instance.mjs";
import { fileAt, isWindows, reading } from "./reading.mjs";
import { waiting } from "./signals.mjs";
import { writing } from "./writing.mjs";

/** @type {import("./host.js").Host} */
const host = {
    ...reading,
    ...writing,
    ...waiting,
    processId: () => process.pid,
    variable: (name) => process.env[name] ?? "",
    extensionFolder: () => fileURLToPath(new URL("../tiled", import.meta.url)),
    terminalWidth: () => workerData.terminalWidth,
};

/**
 * A console of Windows would show UTF-8 in its own code page, unless it goes through a stream.
 * @param {number} descriptor
 * @returns {import("./host.js").OpenFile}
 */
function outputAt(descriptor) {
    const stream = isWindows && isatty(descriptor) && new WriteStream(descriptor);
    return stream ? { write: (bytes) => (stream.write(bytes.slice()), bytes.length) } : fileAt(descriptor);
}

/** Waits for the compiled core, runs it, and answers with the exit status. */
export function work() {
    parentPort?.once("message", async (compiled) => {
        const core = await instantiate(compiled);
        // For the commands that it advises. Only npm itself puts the package on the PATH.
        const name = process.env.npm_lifecycle_event ? "npx tmxcollider" : "tmxcollider";
        const words = [name, ...process.argv.slice(2)];
        parentPort?.postMessage(core.runCore("main", words, host, [fileAt(0), outputAt(1), outputAt(2)]));
    });
}
