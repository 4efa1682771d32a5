// The half of Node's host that reads the disk.

import fs from "node:fs";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";

import { failure } from "./failure.mjs";

export const isWindows = process.platform === "win32";

const MAX_LINKS = 40;

/**
 * @template T
 * @param {() => T} work
 * @returns {T | undefined} Nothing if it fails.
 */
export function attempt(work) {
    try {
        return work();
    } catch {
        return undefined;
    }
}

/**
 * @param {string} path It need not exist, and may be a link to what does not.
 * @param {number} links Followed so far.
 * @returns {string}
 */
function realPath(path, links) {
    const real = attempt(() => fs.realpathSync.native(path));
    if (real || dirname(path) === path) {
        return real ?? resolve(path);
    }
    const last = join(realPath(dirname(path), links), basename(path));
    const target = links < MAX_LINKS && attempt(() => fs.readlinkSync(last));
    return target ? realPath(isAbsolute(target) ? target : dirname(last) + sep + target, links + 1) : last;
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/**
 * Another program may have made a shared pipe non-blocking.
 * @param {() => number} transfer
 */
function patiently(transfer) {
    for (;;) {
        try {
            return transfer();
        } catch (problem) {
            const { code } = /** @type {NodeJS.ErrnoException} */ (problem);
            if (code === "EOF") {
                return 0; // The end of a pipe, on Windows.
            }
            if (code !== "EAGAIN") {
                throw problem;
            }
            pause(2);
        }
    }
}

/**
 * @param {number} descriptor
 * @returns {Required<import("./host.js").OpenFile>}
 */
export function fileAt(descriptor) {
    return {
        size: () => fs.fstatSync(descriptor).size,
        read: (room) => patiently(() => fs.readSync(descriptor, room, 0, room.length, null)),
        write: (bytes) => patiently(() => fs.writeSync(descriptor, bytes)),
        sync: () => fs.fsyncSync(descriptor),
        close: () => fs.closeSync(descriptor),
    };
}

/**
 * Node would take the name of a device of Windows for that of a file.
 * @param {string} path
 * @returns {string | undefined} The device's full name.
 */
export function deviceNamed(path) {
    return isWindows && /^(nul|con)$/i.test(basename(path)) ? `\\\\.\\${basename(path)}` : undefined;
}

/** @satisfies {import("./host.js").Host} */
export const reading = {
    platform: () => (isWindows ? 2 : process.platform === "darwin" ? 1 : 0),

    kindOf(/** @type {string} */ path) {
        const status = fs.statSync(path, { throwIfNoEntry: false });
        return deviceNamed(path) ? 3 : !status ? 0 : status.isFile() ? 1 : status.isDirectory() ? 2 : 3;
    },

    version(/** @type {string} */ path) {
        const { dev, ino, size, ctimeNs } = fs.statSync(path, { bigint: true });
        return `${dev} ${ino} ${size} ${ctimeNs}`;
    },

    realPath: (/** @type {string} */ path) => realPath(path, 0).replaceAll(sep, "/"),

    /** Opening a pipe or a device can block or have side effects, so stat comes first. */
    open(/** @type {string} */ path) {
        const status = deviceNamed(path) ? undefined : fs.statSync(path);
        if (!status?.isFile()) {
            throw failure(status?.isDirectory() ? "EISDIR" : "ENODEV");
        }
        return fileAt(fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK));
    },

    list: (/** @type {string} */ folder) =>
        fs
            .readdirSync(folder, { withFileTypes: true })
            .map((entry) => {
                const letter = entry.isFile() ? "f" : entry.isDirectory() ? "d" : entry.isSymbolicLink() ? "l" : "?";
                return `${letter}${entry.name}/`;
            })
            .join(""),
};
