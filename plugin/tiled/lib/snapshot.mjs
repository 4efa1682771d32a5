// The program reads files, so it is given a scratch copy of the map as it is in the editor.

import { textOf } from "./diagnostics.mjs";
import { warn } from "./messages.mjs";
import { run } from "./program.mjs";
import { scratchPath } from "./system.mjs";

/** @typedef {import("./program.mjs").Reply} Reply */
/** @typedef {(words: string[]) => Reply} Runner Runs the program on the copy, and shows its warnings. */

/**
 * @param {string} fileName
 * @returns {string}
 */
function titleOf(fileName) {
    return fileName ? FileInfo.fileName(fileName) : "untitled map";
}

/**
 * A map that was never saved is placed beside the open project, if this Tiled reports one.
 * @param {string} fileName
 * @returns {string[]} The flags that say where a map lives.
 */
export function placeFlags(fileName) {
    const project = tiled.projectFilePath || "";
    const flags = [`--origin=${fileName || project}`];
    return project && File.exists(project) ? flags.concat(`--project=${project}`) : flags;
}

/**
 * The copy only names an external tileset, so the program reads the one on disk.
 * @param {TileMap} map
 */
export function warnOfUnsavedTilesets(map) {
    const edited = tiled.openAssets.filter((asset) => asset.modified);
    for (const tileset of map.tilesets) {
        const path = tileset ? tileset.fileName : ""; // Null after an unlucky garbage collection.
        if (path && (tileset.modified || edited.some((asset) => asset.fileName === path))) {
            warn(
                `${titleOf(path)} has unsaved changes, which the colliders cannot take into ` +
                    "account. Save the tileset, then try again.",
            );
        }
    }
}

/**
 * @param {TileMap} map
 * @param {string} format
 * @returns {string} The path of the copy.
 */
function writeAs(map, format) {
    const path = scratchPath(format);
    /** @type {MapFormat} */ (tiled.mapFormat(format)).write(map, path);
    return path;
}

/**
 * TMX keeps six digits of an offset and JSON all of them, so the copy has the format that the map
 * will be saved in, and the colliders agree with that file. On the command line the map is as it
 * was read, and JSON keeps it so.
 * @param {TileMap} map
 * @param {string} fileName
 * @returns {string} The path of the copy.
 */
function writeCopy(map, fileName) {
    if (!tiled.mapEditor || /\.(tmj|json)$/i.test(fileName)) {
        try {
            return writeAs(map, "json");
        } catch (ignored) {
            // JSON is a plugin that may be off, and in Tiled 1.8 it cannot write every property.
        }
    }
    return writeAs(map, "tmx");
}

/**
 * @template T
 * @param {TileMap} map
 * @param {string} fileName Where the map lives, or "".
 * @param {(runOnCopy: Runner) => T} work
 * @returns {T}
 */
export function withSnapshot(map, fileName, work) {
    const path = writeCopy(map, fileName);

    /** @type {Runner} */
    const runOnCopy = (words) => {
        const reply = run(words.concat(placeFlags(fileName), path));
        for (const diagnostic of reply.diagnostics) {
            // The copy's name and line numbers would mean nothing to a designer.
            if (diagnostic.file === path) {
                diagnostic.file = titleOf(fileName);
                delete diagnostic.line;
            }
            if (diagnostic.level === "warning") {
                warn(textOf(diagnostic));
            }
        }
        return reply;
    };

    try {
        return work(runOnCopy);
    } finally {
        File.remove(path);
    }
}
