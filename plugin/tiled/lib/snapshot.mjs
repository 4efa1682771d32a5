// The program reads files, so it is given scratch copies of the map, and of its edited tilesets, as they
// are in the editor.

import { hasUnsavedEdits, tilesetsOf } from "./assets.mjs";
import { textOf } from "./diagnostics.mjs";
import { readText, writeText } from "./files.mjs";
import { jumpTo } from "./jump.mjs";
import { warn } from "./messages.mjs";
import { checkReply, run } from "./program.mjs";
import { scratchPath } from "./system.mjs";

/** @typedef {import("./program.mjs").Reply} Reply */
/** @typedef {(words: string[]) => Reply} Runner Runs the program on the copy, and shows its warnings. */
/** @typedef {{path: string, title: string}} Copy */

/** @returns {string[]} The flag that names the open project, if this Tiled reports one. */
function projectFlags() {
    const project = tiled.projectFilePath || "";
    return project && File.exists(project) ? [`--project=${project}`] : [];
}

/**
 * A map that was never saved is placed beside the open project.
 * @param {string} fileName
 * @returns {string[]} The flags that say where a map lives.
 */
export function placeFlags(fileName) {
    return [`--origin=${fileName || tiled.projectFilePath || ""}`].concat(projectFlags());
}

/**
 * @param {TileMap | Tileset} asset
 * @param {string} format
 * @returns {string} The path of the copy.
 */
function writeAs(asset, format) {
    const path = scratchPath(format);
    const writer = asset.isTileMap ? tiled.mapFormat(format) : tiled.tilesetFormat(format);
    /** @type {MapFormat & TilesetFormat} */ (writer).write(/** @type {any} */ (asset), path);
    return path;
}

/**
 * XML keeps six digits of a number and JSON all of them, so the copy has the format that the asset
 * will be saved in, and the colliders agree with that file. On the command line the map is as it
 * was read, and JSON keeps it so.
 * @param {TileMap | Tileset} asset
 * @param {string} fileName
 * @returns {Copy}
 */
function writeCopy(asset, fileName) {
    const title = fileName ? FileInfo.fileName(fileName) : `untitled ${asset.isTileMap ? "map" : "tileset"}`;
    if (!tiled.mapEditor || /\.(tmj|tsj|json)$/i.test(fileName)) {
        try {
            return { path: writeAs(asset, "json"), title };
        } catch (ignored) {
            // JSON is a plugin that may be off, and in Tiled 1.8 it cannot write every property.
        }
    }
    return { path: writeAs(asset, asset.isTileMap ? "tmx" : "tsx"), title };
}

/**
 * Makes the copy of a map name other files for some of its tilesets.
 * @param {string} path
 * @param {string[]} sources For each tileset, a file beside the copy, or "".
 */
function redirect(path, sources) {
    const text = readText(path);
    if (path.endsWith(".json")) {
        const map = JSON.parse(text);
        sources.forEach((source, index) => source && (map.tilesets[index].source = source));
        writeText(path, JSON.stringify(map));
        return;
    }
    let next = 0;
    const redirected = text.replace(/(<tileset firstgid="\d+")( source="[^"]*")?/g, (tag, start) => {
        const source = sources[next++];
        return source ? `${start} source="${source}"` : tag;
    });
    writeText(path, redirected);
}

/**
 * @param {TileMap} map
 * @param {Copy[]} copies The map's is the first. Those of its edited tilesets are added.
 */
function copyEditedTilesets(map, copies) {
    const sources = tilesetsOf(map).map((tileset) => {
        if (!tileset || !hasUnsavedEdits(tileset)) {
            return "";
        }
        copies.push(writeCopy(tileset, tileset.fileName));
        return FileInfo.fileName(copies[copies.length - 1].path);
    });
    if (copies.length > 1) {
        redirect(copies[0].path, sources);
    }
}

/**
 * A copy's name and line numbers would mean nothing to a designer.
 * @param {import("./diagnostics.mjs").Diagnostic} diagnostic
 * @param {Copy} copy
 */
function hideCopy(diagnostic, { path, title }) {
    const reword = (/** @type {string} */ text) => text.split(path).join(title).split(FileInfo.fileName(path)).join(title);
    diagnostic.message = reword(diagnostic.message);
    diagnostic.problem = diagnostic.problem && reword(diagnostic.problem);
    if (diagnostic.file === path) {
        diagnostic.file = title;
        delete diagnostic.line;
    }
}

/**
 * Shows the warnings of the program's runs. What the work throws gains the `code` and the `jump` of the
 * last run's error.
 * @template T
 * @param {TileMap | string} place Of the map, for jumpTo.
 * @param {Runner} runQuietly
 * @param {(runAloud: Runner) => T} work
 * @returns {T}
 */
function withIssues(place, runQuietly, work) {
    /** @type {import("./diagnostics.mjs").Diagnostic[]} */
    let last = [];
    try {
        return work((words) => {
            const reply = runQuietly(words);
            last = reply.diagnostics;
            last.filter((found) => found.level === "warning").forEach((found) => warn(textOf(found), jumpTo(place, found)));
            return reply;
        });
    } catch (problem) {
        const error = last.find((found) => found.level === "error");
        throw error && problem instanceof Error
            ? Object.assign(problem, { code: error.code, jump: jumpTo(place, error) })
            : problem;
    }
}

/**
 * @template T
 * @param {TileMap | Tileset} asset
 * @param {string} fileName Where it lives, or "".
 * @param {(runOnCopy: Runner) => T} work
 * @returns {T}
 */
export function withSnapshot(asset, fileName, work) {
    const map = /** @type {TileMap} */ (asset);
    const copies = [writeCopy(asset, fileName)];

    /** @type {Runner} */
    const runOnCopy = (words) => {
        const reply = run(words.concat(placeFlags(fileName), copies[0].path));
        reply.diagnostics.forEach((diagnostic) => copies.forEach((copy) => hideCopy(diagnostic, copy)));
        return reply;
    };

    try {
        if (asset.isTileMap) {
            copyEditedTilesets(map, copies);
        }
        return withIssues(fileName || map, runOnCopy, work);
    } finally {
        copies.forEach((copy) => File.remove(copy.path));
    }
}

/**
 * For a map that is not open, and so needs no copy. Throws the program's errors.
 * @param {string[]} words
 * @param {string} path
 */
export function runOnFile(words, path) {
    withIssues(path, run, (runAloud) => checkReply(runAloud(words.concat(projectFlags(), path))));
}
