// The half of Node's host that writes. src/base/os/save.c takes these steps in their order.

import fs from "node:fs";
import { basename, dirname, join } from "node:path";

import { failure } from "./failure.mjs";
import { attempt, deviceNamed, fileAt, isWindows, pause, reading } from "./reading.mjs";
import { holdSignals, releaseSignals } from "./signals.mjs";

const RENAME_TRIES = 20;
const RENAME_PAUSE = 50;
/** A lock is held for a moment. One as many milliseconds old is that of a run that was killed. */
const OLDEST_LOCK = 10000;

/**
 * @param {unknown} problem
 * @returns {string}
 */
function codeOf(problem) {
    return /** @type {NodeJS.ErrnoException} */ (problem).code ?? "";
}

/**
 * @param {string} path
 * @returns {number | undefined} The descriptor behind a path such as /dev/stdout or /dev/fd/3.
 */
function descriptorNamed(path) {
    const number = /^\/(?:dev|proc\/self)\/fd\/(\d{1,9})$/.exec(path)?.[1];
    return number ? Number(number) : path === "/dev/stdout" ? 1 : path === "/dev/stderr" ? 2 : undefined;
}

/**
 * Best effort: chown may be forbidden, and some file systems have no permission bits.
 * @param {number} descriptor
 * @param {fs.Stats} old
 */
function copyOwnership(descriptor, { uid, gid, mode }) {
    const isOwned = [uid, -1].some((user) => attempt(() => (fs.fchownSync(descriptor, user, gid), true)));
    attempt(() => fs.fchmodSync(descriptor, mode & (isOwned ? 0o7777 : 0o777)));
}

/**
 * Makes a file that must not be left behind, so a signal waits until it is gone.
 * @param {string} path
 * @param {number} mode
 */
function createPassing(path, mode) {
    holdSignals(path);
    try {
        return fs.openSync(path, "wx", mode);
    } catch (problem) {
        releaseSignals(path);
        throw problem;
    }
}

/** @param {string} path */
function remove(path) {
    attempt(() => fs.unlinkSync(path));
    releaseSignals(path);
}

/**
 * On Windows an open file cannot be replaced, and virus scanners hold one for a moment.
 * @param {string} from
 * @param {string} to
 */
function replace(from, to) {
    for (let tries = 1; ; tries++) {
        try {
            return fs.renameSync(from, to);
        } catch (problem) {
            if (!isWindows || !["EPERM", "EACCES", "EBUSY"].includes(codeOf(problem))) {
                throw problem;
            }
            if (tries === RENAME_TRIES) {
                throw failure("IN_USE");
            }
            pause(RENAME_PAUSE);
        }
    }
}

/** @type {Partial<import("./host.js").Host>} */
export const writing = {
    isStream: (path) => descriptorNamed(path) !== undefined || reading.kindOf(path) === 3,

    openStream(path) {
        const named = descriptorNamed(path);
        return named === undefined
            ? fileAt(fs.openSync(deviceNamed(path) ?? path, fs.constants.O_WRONLY))
            : { ...fileAt(named), close() {} };
    },

    create(path, old, isExecutable) {
        const status = fs.statSync(old, { throwIfNoEntry: false });
        if (!status) {
            return fileAt(createPassing(path, isExecutable ? 0o777 : 0o666));
        }
        if (!(status.mode & 0o222) || !attempt(() => (fs.accessSync(old, fs.constants.W_OK), true))) {
            throw failure("READ_ONLY");
        }
        const descriptor = createPassing(path, status.mode & 0o777);
        copyOwnership(descriptor, status);
        return fileAt(descriptor);
    },

    rename(from, to) {
        replace(from, to);
        releaseSignals(from);
    },

    /** Node cannot exchange two files. A second name keeps the old one while it is replaced. */
    swap(one, other) {
        const spare = one.replace(/\.tmp$/, "-old.tmp");
        fs.linkSync(other, spare);
        try {
            replace(one, other);
        } catch (problem) {
            remove(spare);
            throw problem;
        }
        replace(spare, one);
    },

    /** Node has no flock, so the lock is a file. */
    lock(path) {
        const name = join(dirname(path), `.tmxcollider-${basename(path)}.lock`);
        const status = fs.statSync(name, { throwIfNoEntry: false });
        if (status && Math.abs(Date.now() - status.mtimeMs) > OLDEST_LOCK) {
            remove(name);
        }
        try {
            fs.closeSync(createPassing(name, 0o666));
        } catch (problem) {
            throw codeOf(problem) === "EEXIST" ? failure("LOCKED") : problem;
        }
        return { close: () => remove(name) };
    },

    remove,

    makeFolder: (path) => void fs.mkdirSync(path),

    syncFolder(path) {
        const folder = fileAt(fs.openSync(path, "r"));
        attempt(folder.sync);
        folder.close();
    },
};
