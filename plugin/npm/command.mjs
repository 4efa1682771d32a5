#!/usr/bin/env node
// The command. Its main thread only waits for signals, while a worker does the work.

import { isatty } from "node:tty";
import { isMainThread, Worker } from "node:worker_threads";

import { compile } from "./compiled.mjs";
import { listenForSignals, shared } from "./signals.mjs";
import { work } from "./worker.mjs";

const USUAL_WIDTH = 80;

async function supervise() {
    const hasTerminal = isatty(2) && process.env.TERM !== "dumb";
    listenForSignals();
    const worker = new Worker(new URL(import.meta.url), {
        argv: process.argv.slice(2),
        workerData: { shared, terminalWidth: hasTerminal ? process.stderr.columns || USUAL_WIDTH : 0 },
        // The worker writes to the descriptors itself. Node's own streams would make them non-blocking.
        stdout: true,
        stderr: true,
        trackUnmanagedFds: false,
    });
    worker.once("message", (status) => process.exit(status));
    worker.postMessage(await compile());
}

if (isMainThread) {
    supervise();
} else {
    work();
}
