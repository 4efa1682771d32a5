// Preloaded into the command. It prints each call of node:fs that the worker makes once it has begun to
// write, and before the one that MISHAP_AT counts to, does what MISHAP says.
/* global process */
const fs = require("node:fs");
const { isMainThread } = require("node:worker_threads");

const real = { ...fs };
const { MISHAP, MISHAP_AT, MISHAP_TEXT } = process.env;
let count = 0;

function befall() {
    if (MISHAP === "in place") {
        real.writeFileSync("a.tmx", MISHAP_TEXT);
    } else if (MISHAP === "by rename") {
        real.writeFileSync("saving", MISHAP_TEXT);
        real.renameSync("saving", "a.tmx");
    } else if (MISHAP.startsWith("SIG")) {
        process.kill(process.pid, MISHAP);
        // Time for the main thread to end the process, if it wrongly would.
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
    } else {
        throw Object.assign(new Error(MISHAP), { code: MISHAP });
    }
}

let isBusy = false;
for (const name of isMainThread ? [] : ["open", "write", "fsync", "close", "link", "rename", "unlink"]) {
    fs[`${name}Sync`] = (...values) => {
        const isCounted = count ? values[0] !== 2 : name === "open" && values[1] === "wx";
        if (isCounted && !isBusy) {
            real.writeSync(1, `${name}\n`);
            isBusy = true;
            try {
                if (++count === Number(MISHAP_AT)) {
                    befall();
                }
            } finally {
                isBusy = false;
            }
        }
        return real[`${name}Sync`](...values);
    };
}
