// File > Export As, and `tiled --export-map tmxcollider`.

import { flagsForSelected } from "./layers.mjs";
import { describe, inform, showError, warn } from "./messages.mjs";
import { answerOf, checkReply, run } from "./program.mjs";
import { followRenames } from "./renames.mjs";
import { withSnapshot } from "./snapshot.mjs";

/** The program's formats but JSON: each one's name, its title in the dialog, and its ending. */
const MORE_FORMATS = [
    ["lua", "Colliders as a Lua table", "lua"],
    ["c", "Colliders as a C header", "h"],
    ["csv", "Colliders as CSV", "csv"],
    ["labels", "Colliders as a grid of buildings", "labels.json"],
    ["grid", "Colliders as a grid of materials", "grid.json"],
    ["tscn", "Colliders as a Godot 4 scene", "tscn"],
];

/** @type {Asset | null} With "export on save", the map being saved need not be the active one. */
let beingSaved = null;

/**
 * @param {string} target
 * @returns {string} The map that the command line names before the target, or "".
 */
function originFromCommandLine(target) {
    const words = Array.from(Qt.application.arguments).filter((word) => !word.startsWith("--"));
    const source = words[words.lastIndexOf(target) - 1];
    return source && File.exists(source) ? source : "";
}

/** @returns {TileMap | null} The map in the editor. A format is given only a copy, without a selection. */
function openMap() {
    const asset = tiled.mapEditor ? beingSaved || tiled.activeAsset : null;
    return asset && asset.isTileMap ? /** @type {TileMap} */ (asset) : null;
}

/**
 * Before Tiled 1.12, the map that a format is given has no file name.
 * @param {TileMap} map
 * @param {string} target
 * @returns {string}
 */
function originOf(map, target) {
    const open = openMap();
    const origin = map.fileName || (open ? open.fileName : originFromCommandLine(target));
    if (!origin) {
        warn(
            "It is not known where the map lives, so a tmxcollider.json above it is not used. " +
                'Save the map, or run "tmxcollider export".',
        );
    }
    return origin;
}

/**
 * @param {TileMap} map
 * @param {string} target
 * @param {string} format
 * @returns {string | undefined} An error, for Tiled to show.
 */
function write(map, target, format) {
    try {
        // An export prints no JSON to tell the program's version by, so that is asked first.
        answerOf(run(["settings", "--json", "--origin="]), "tmxcollider-settings");
        const open = openMap();
        if (open) {
            followRenames(open);
        }
        const words = ["export", `--format=${format}`, `--output=${target.replace(/\{/g, "{{")}`];
        const reply = withSnapshot(map, originOf(map, target), (runOnCopy) =>
            runOnCopy(words.concat(open ? flagsForSelected(open) : [])),
        );
        checkReply(reply);
        inform(reply);
        return undefined;
    } catch (problem) {
        showError(describe(problem));
        return describe(problem);
    }
}

export function addExportFormats() {
    // Tiled picks a format by searching these two texts for the target's extension. With "json" or
    // "tmx" in either, `tiled --export-map a.tmx b.json` would stop working for everyone.
    tiled.registerMapFormat("tmxcollider", {
        name: "Box2D colliders",
        extension: "colliders",
        write: (map, target) => write(map, target, "json"),
    });
    // For that reason the command line has each of the others only if it names or lists them.
    const words = Array.from(Qt.application.arguments);
    for (const entry of MORE_FORMATS) {
        const [format, name, extension] = entry;
        const id = `tmxcollider-${format}`;
        if (tiled.mapEditor || words.includes(id) || words.includes("--export-formats")) {
            tiled.registerMapFormat(id, {
                name,
                extension,
                write: (map, target) => write(map, target, format),
            });
        }
    }
    tiled.assetAboutToBeSaved.connect((asset) => {
        beingSaved = asset;
        Qt.callLater(() => {
            beingSaved = null;
        });
    });
}
