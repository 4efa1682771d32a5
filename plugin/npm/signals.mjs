// WebAssembly cannot be interrupted, and Node delivers a signal only to a main thread that is idle. So
// the command runs in a worker, and the two threads agree through shared numbers on when it may end.

import { constants } from "node:os";
import { isMainThread, workerData } from "node:worker_threads";

import { pause } from "./reading.mjs";

const [ENDING, HOLDING, CATCHING, INTERRUPTION] = [0, 1, 2, 3];

/** @type {Int32Array} The main thread gives it to the worker. */
export const shared = isMainThread ? new Int32Array(new SharedArrayBuffer(16)) : workerData.shared;

/** For the main thread. A signal ends the process as it would have by default, but after the saves. */
export function listenForSignals() {
    for (const name of /** @type {const} */ (["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGXCPU"])) {
        const number = constants.signals[name];
        const onSignal = () => {
            const isInterruption = name === "SIGINT" || name === "SIGTERM";
            if (isInterruption && Atomics.exchange(shared, CATCHING, 0)) {
                Atomics.store(shared, INTERRUPTION, number);
                Atomics.notify(shared, INTERRUPTION);
                return;
            }
            Atomics.store(shared, ENDING, 1);
            Atomics.wait(shared, HOLDING, 1);
            process.off(name, onSignal);
            process.kill(process.pid, process.platform === "win32" ? "SIGINT" : name);
            // The first process of a container does not die of its own signals.
            process.exit(128 + number);
        };
        if (number) {
            process.on(name, onSignal);
        }
    }
}

/** @type {Set<string>} */
const reasons = new Set();

/**
 * Each thread writes its own number and then reads the other's, so one of them sees both.
 * @param {string} reason
 */
export function holdSignals(reason) {
    if (reasons.add(reason).size === 1) {
        Atomics.store(shared, HOLDING, 1);
        if (Atomics.load(shared, ENDING)) {
            releaseSignals(reason);
        }
    }
}

/**
 * Does not return if a signal has waited for this.
 * @param {string} reason
 */
export function releaseSignals(reason) {
    if (reasons.delete(reason) && !reasons.size) {
        Atomics.store(shared, HOLDING, 0);
        Atomics.notify(shared, HOLDING);
        if (Atomics.load(shared, ENDING)) {
            pause(Infinity);
        }
    }
}

/** @type {Partial<import("./host.js").Host>} */
export const waiting = {
    catchInterruption: () => void Atomics.store(shared, CATCHING, 1),

    sleep(milliseconds) {
        Atomics.wait(shared, INTERRUPTION, 0, milliseconds);
        return Atomics.exchange(shared, INTERRUPTION, 0);
    },
};
