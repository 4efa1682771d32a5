// The disk, as the built-in core sees it through Tiled's scripting interface.

import { isWindows } from "./system.mjs";

/** @typedef {import("../../npm/host.js").Host} Host */

// Of QDir::Filter. The first leaves "." and ".." in.
const [FOLDERS, FILES, NO_DOTS] = [0x1, 0x2, 0x6000];

/**
 * @param {string} code
 * @returns {Error} For the core, whose errno it becomes.
 */
function failure(code) {
    return Object.assign(new Error(code), { code });
}

/** @returns {{parts: Uint8Array[], write: (bytes: Uint8Array) => number, close: () => void}} */
export function makeSink() {
    /** @type {Uint8Array[]} */
    const parts = [];
    return { parts, write: (bytes) => (parts.push(new Uint8Array(bytes)), bytes.length), close() {} };
}

/**
 * Tiled's errors do not tell their cause.
 * @template T
 * @param {string} path
 * @param {ConstructorParameters<typeof BinaryFile>[1]} mode
 * @param {(file: BinaryFile) => T} work
 * @returns {T}
 */
function withFile(path, mode, work) {
    try {
        return work(new BinaryFile(path, mode));
    } catch (ignored) {
        throw failure("EACCES");
    }
}

/**
 * @param {string} path
 * @returns {number}
 */
function kindOf(path) {
    return !path || !File.exists(path) ? 0 : File.directoryEntries(path, FOLDERS).length ? 2 : 1;
}

/**
 * @param {string} path It need not exist.
 * @returns {string}
 */
function realPath(path) {
    const folder = FileInfo.path(path);
    const real = File.exists(path) ? FileInfo.canonicalPath(path) : "";
    return real || (folder === path ? path : FileInfo.cleanPath(`${realPath(folder)}/${FileInfo.fileName(path)}`));
}

/**
 * @param {string} path
 * @returns {Uint8Array}
 */
function open(path) {
    const kind = kindOf(path);
    if (kind !== 1) {
        throw failure(kind ? "EISDIR" : "ENOENT");
    }
    return withFile(path, BinaryFile.ReadOnly, (file) => {
        const bytes = new Uint8Array(file.readAll());
        file.close();
        return bytes;
    });
}

/** @returns {Host} For one run, during which no file is taken to change. */
export function makeHost() {
    /** @type {Map<string, Uint8Array[]>} Temporary files stay in memory: Tiled's commit is atomic itself. */
    const drafts = new Map();
    return {
        platform: () => (isWindows ? 2 : tiled.platform === "macos" ? 1 : 0),
        kindOf,
        realPath,
        open,
        version(path) {
            if (!kindOf(path)) {
                throw failure("ENOENT");
            }
            return realPath(path);
        },
        list: (folder) =>
            Array.from(File.directoryEntries(folder, FILES), (name) => `f${name}/`)
                .concat(Array.from(File.directoryEntries(folder, FOLDERS | NO_DOTS), (name) => `d${name}/`))
                .join(""),
        makeFolder(path) {
            try {
                File.makePath(path);
            } catch (ignored) {
                throw failure("EACCES");
            }
        },
        create(path) {
            const sink = makeSink();
            drafts.set(path, sink.parts);
            return sink;
        },
        rename(from, to) {
            withFile(to, BinaryFile.WriteOnly, (file) => {
                (drafts.get(from) || []).forEach((part) => file.write(/** @type {ArrayBuffer} */ (part.buffer)));
                file.commit();
            });
        },
    };
}
