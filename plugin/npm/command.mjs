#!/usr/bin/env node
// The command. This thread only waits for signals; worker.mjs does the work.

import { isatty } from "node:tty";
import { Worker } from "node:worker_threads";

import { compile } from "./compiled.mjs";
import { listenForSignals, shared } from "./signals.mjs";

const USUAL_WIDTH = 80;

const hasTerminal = isatty(2) && process.env.TERM !== "dumb";
listenForSignals();
const worker = new Worker(new URL("./worker.mjs", import.meta.url), {
    argv: process.argv.slice(2),
    workerData: { shared, terminalWidth: hasTerminal ? process.stderr.columns || USUAL_WIDTH : 0 },
    // The worker writes to the descriptors itself. Node's own streams would make them non-blocking.
    stdout: true,
    stderr: true,
    trackUnmanagedFds: false,
});
worker.once("message", (status) => process.exit(status));
worker.postMessage(await compile());
