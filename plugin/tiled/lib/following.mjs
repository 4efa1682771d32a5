// Colliders that follow by themselves: Update While Drawing, and the changes of tilesets.

import { activeMap, hasUnsavedEdits, mapsWith, onEachMap, openMaps, tilesetsOf } from "./assets.mjs";
import { writeText } from "./files.mjs";
import { generateAll } from "./generate.mjs";
import { generatedLayers } from "./layers.mjs";
import { markedTilesets } from "./marks.mjs";
import { inBackground, warn } from "./messages.mjs";
import { changeSources, readSettings } from "./settings.mjs";

// It exists while the switch is on. A change within the extensions folder would make Tiled reload them.
const SWITCH_FILE = FileInfo.joinPaths(FileInfo.path(tiled.extensionsPath), "tmxcollider-update-while-drawing");

// Scripts do not hear of the mouse button, so a stroke has ended when the brush rests. In milliseconds:
const SHORTEST_REST = 150;
const LONGEST_REST = 1000;

/** @type {Qt.Timer | null} Null while the switch is off. */
let timer = null;

/** @type {{map: TileMap, area: rect, time: number, rest: number, isPending: boolean} | null} */
let stroke = null;

/** @param {TileMap} map */
function refresh(map) {
    if (openMaps().includes(map) && generatedLayers(map).length) {
        inBackground(() => generateAll(map, false));
    }
}

function endStroke() {
    if (stroke && stroke.isPending) {
        stroke.isPending = false;
        refresh(stroke.map);
    }
}

/**
 * @param {rect} one
 * @param {rect} other
 * @returns {boolean}
 */
function areNeighbours(one, other) {
    const across = one.x <= other.x + other.width && other.x <= one.x + one.width;
    return across && one.y <= other.y + other.height && other.y <= one.y + one.height;
}

/**
 * Costs next to nothing, for it runs at each painted cell. A slow stroke is given longer rests, so
 * that it is not cut into an undo step for each cell.
 * @param {TileMap} map
 * @param {rect} area
 */
function onPaint(map, area) {
    if (!timer) {
        return;
    }
    const time = Date.now();
    let rest = SHORTEST_REST;
    if (stroke && stroke.map !== map) {
        Qt.callLater(refresh.bind(null, stroke.map));
    } else if (stroke && time - stroke.time < LONGEST_REST && areNeighbours(stroke.area, area)) {
        rest = Math.min(Math.max(stroke.isPending ? stroke.rest : rest, 2 * (time - stroke.time)), LONGEST_REST);
    }
    stroke = { map, area, time, rest, isPending: true };
    timer.interval = rest;
    timer.restart();
}

/** @returns {Qt.Timer} It is Qt's, and no part of Tiled's scripting interface. */
function makeTimer() {
    try {
        const made = Qt.createQmlObject("import QtQml 2.0; Timer {}", tiled);
        made.triggered.connect(endStroke);
        return made;
    } catch (ignored) {
        throw new Error(
            "Update Colliders While Drawing cannot work in this Tiled, which gives scripts no timer. " +
                "Use Update Colliders on Save instead.",
        );
    }
}

/** @returns {boolean} */
export function updatesWhileDrawing() {
    return timer !== null;
}

function rememberSwitch() {
    const wasOn = File.exists(SWITCH_FILE);
    if (timer && !wasOn) {
        writeText(SWITCH_FILE, "");
    } else if (!timer && wasOn) {
        File.remove(SWITCH_FILE);
    }
}

/**
 * For all maps that have a generated layer. It is remembered when Tiled starts again.
 * @param {boolean} isOn
 */
export function setUpdateWhileDrawing(isOn) {
    if (timer) {
        timer.stop();
    }
    stroke = timer = null;
    try {
        timer = isOn ? makeTimer() : null;
    } finally {
        rememberSwitch();
    }
}

/** @param {TileMap} map */
function warnOfUnsavedTilesets(map) {
    const isShown = openMaps().includes(map) && generatedLayers(map).length > 0;
    for (const tileset of isShown ? tilesetsOf(map).filter(hasUnsavedEdits) : []) {
        warn(
            `${FileInfo.fileName(tileset.fileName)} has unsaved changes, which the game will not see. ` +
                "Choose File > Save All.",
        );
    }
}

export function watchEdits() {
    // Tiled tells scripts of no undo, so a map looks at its marks again when their tab is left for it.
    let previous = tiled.activeAsset;
    tiled.activeAssetChanged.connect(() => {
        const [left, map] = [previous, activeMap()];
        previous = tiled.activeAsset;
        if (left && map && (timer || markedTilesets.has(left)) && mapsWith(left).includes(map)) {
            if (generatedLayers(map).length === 1) {
                inBackground(() => changeSources(map, readSettings(map), [], "Generate Colliders"));
            } else {
                refresh(map);
            }
        }
    });
    onEachMap((map) => map.regionEdited.connect((region) => onPaint(map, region.boundingRect)));
    tiled.assetAboutToBeSaved.connect(endStroke);
    tiled.assetSaved.connect((asset) => {
        if (asset.isTileMap) {
            // Later, since Save All may be about to save them.
            Qt.callLater(() => warnOfUnsavedTilesets(/** @type {TileMap} */ (asset)));
        } else {
            mapsWith(asset).forEach(refresh);
        }
    });
    if (File.exists(SWITCH_FILE)) {
        inBackground(() => setUpdateWhileDrawing(true));
    }
}
