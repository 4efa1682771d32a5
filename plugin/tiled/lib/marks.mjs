// Marking tiles. A mark is plain properties and shapes in the tileset; the open maps then get what
// settings they need to heed it.

import { activeMap, mapsWith } from "./assets.mjs";
import { generateAll } from "./generate.mjs";
import { flagsForSelected, generatedLayers } from "./layers.mjs";
import { inBackground, note, warn } from "./messages.mjs";
import { newObject } from "./plan.mjs";
import { answerOf } from "./program.mjs";
import { changeSources, choosesTiles, keepDetection, listEdit, readSettings, textsIn } from "./settings.mjs";
import { withSnapshot } from "./snapshot.mjs";
import { byTileset, hasShapes, shownTileset, tileSelection, tilesOf } from "./tiles.mjs";
import { inOneStep } from "./undo.mjs";

/** @typedef {import("./settings.mjs").Setting} Setting */
/** @typedef {{x: number, y: number, width: number, height: number} | {points: point[]}} Shape In a tile's pixels. */

/**
 * @typedef {object} Mark
 * @property {string} text The title of its undo step.
 * @property {boolean} collides
 * @property {import("./plan.mjs").Properties} [properties] Null removes one.
 * @property {(tile: Tile) => Shape[] | null} [shapes] They replace the tile's, and none is the whole cell.
 *     Null leaves the tile alone.
 */

/** @type {Record<string, Mark>} */
export const MARKS = {
    solid: { text: "Mark as Solid", collides: true, properties: { oneway: null, sensor: null } },
    notSolid: { text: "Mark as Not Solid", collides: false },
    oneWay: { text: "Mark as One-Way", collides: true, properties: { oneway: true, sensor: null } },
    sensor: { text: "Mark as Sensor", collides: true, properties: { oneway: null, sensor: true } },
};

const MARK_NAMES = /^\s*(collides|solid|collidable|collider)\s*$/i;
const MARKED_SOLID = "@property:collides";
const MARKED_NOT_SOLID = "@property:collides=false";

/** @type {Set<Asset>} The tilesets that have had marks since Tiled started. */
export const markedTilesets = new Set();

/**
 * @param {Shape[]} shapes
 * @returns {ObjectGroup}
 */
function groupOf(shapes) {
    const group = new ObjectGroup();
    group.drawOrder = ObjectGroup.IndexOrder;
    for (const shape of shapes) {
        group.addObject(
            "points" in shape
                ? newObject(MapObject.Polygon, { x: 0, y: 0, width: 0, height: 0 }, shape.points)
                : newObject(MapObject.Rectangle, shape, []),
        );
    }
    return group;
}

/**
 * @param {Tile} tile
 * @param {Mark} mark
 */
function markTile(tile, { collides, properties = {}, shapes }) {
    for (const name of Object.keys(tile.properties())) {
        if (MARK_NAMES.test(name)) {
            tile.setProperty(name, collides); // The game may read it too.
        } else if (Object.keys(properties).includes(name.trim().toLowerCase())) {
            tile.removeProperty(name);
        }
    }
    tile.setProperty("collides", collides);
    for (const name of Object.keys(properties)) {
        const value = properties[name];
        if (value !== null) {
            tile.setProperty(name, value);
        }
    }
    const drawn = (shapes && shapes(tile)) || [];
    if (drawn.length || (shapes && hasShapes(tile))) {
        tile.objectGroup = groupOf(drawn); // Tiled 1.8 takes no null.
    }
}

/**
 * Tiled offers to undo and to save only what has a tab.
 * @param {Tileset} tileset
 */
function giveTab(tileset) {
    const front = tiled.activeAsset;
    if (tileset.fileName && !tiled.openAssets.includes(tileset)) {
        tiled.open(tileset.fileName);
        tiled.activeAsset = front;
    }
}

/**
 * @param {TileMap} map
 * @returns {{tileset: string, id: number, solid: boolean, why: string}[]} Each tile of each tile layer.
 */
function paintedTiles(map) {
    const report = withSnapshot(map, map.fileName, (runOnCopy) =>
        answerOf(runOnCopy(["info", "--json"].concat(flagsForSelected(map))), "tmxcollider-info"),
    );
    return [].concat(...report.layers.map((/** @type {{tiles?: []}} */ layer) => layer.tiles || []));
}

/**
 * @param {Setting[]} settings
 * @param {boolean} collides
 * @returns {import("./settings.mjs").Edit[]} What it takes for such a mark to count.
 */
function editsToHeed(settings, collides) {
    const detection = keepDetection(settings);
    const detects = !choosesTiles(settings) && /^(all|property)$/.test(textsIn(settings, "detect")[0]);
    if (detection.length || (detects && (collides || !textsIn(settings, "solid").length))) {
        return detection;
    }
    return [collides ? listEdit(settings, "solid", [MARKED_SOLID], []) : listEdit(settings, "ignore", [MARKED_NOT_SOLID], [])];
}

/**
 * Some settings have the last word over any mark.
 * @param {TileMap} map
 * @param {Setting[]} settings
 * @param {Tile[]} tiles
 * @param {Mark} mark
 */
function warnIfOverruled(map, settings, tiles, mark) {
    if (mark.shapes && textsIn(settings, "full-cells")[0] === "true") {
        warn("The tiles' shapes do not count while full-cells is on; turn it off under Map > Collider Settings.");
    }
    const ignored = textsIn(settings, "ignore").concat(textsIn(settings, "ignore-tiles"));
    if (mark.collides && ignored.some((item) => item !== MARKED_NOT_SOLID)) {
        const marked = new Set(tiles.map((tile) => `${tile.tileset.name}:${tile.id}`));
        const left = paintedTiles(map).find((use) => !use.solid && marked.has(`${use.tileset}:${use.id}`));
        if (left) {
            warn(`Tile ${left.tileset}:${left.id} is still not solid, for ${left.why}; see Map > Collider Settings.`);
        }
    }
}

/**
 * One undo step in each tileset, and at most one in each map whose colliders follow: the map in front,
 * and the other open ones that have a generated layer.
 * @param {Tile[]} tiles
 * @param {Mark} mark
 */
export function markTiles(tiles, mark) {
    /** @type {Set<TileMap>} */
    const maps = new Set();
    byTileset(tiles.filter((tile) => !mark.shapes || mark.shapes(tile))).forEach((own, tileset) => {
        giveTab(tileset);
        inOneStep(tileset, mark.text, () => own.forEach((tile) => markTile(tile, mark)));
        markedTilesets.add(tileset);
        mapsWith(tileset).forEach((map) => maps.add(map));
    });
    const follow = (/** @type {TileMap} */ map) => {
        const settings = readSettings(map);
        changeSources(map, settings, editsToHeed(settings, mark.collides), mark.text);
        if (generatedLayers(map).length > 1) {
            generateAll(map, false);
        }
        warnIfOverruled(map, settings, tiles, mark);
    };
    const front = activeMap();
    for (const map of Array.from(maps).filter((other) => other !== front && generatedLayers(other).length)) {
        inBackground(() => follow(map));
    }
    if (front && maps.has(front)) {
        follow(front);
    }
}

/**
 * @param {TiledObject} owner
 * @returns {boolean | null} What its properties say, or null.
 */
function markOf(owner) {
    const values = owner.resolvedProperties();
    const name = Object.keys(values).find((key) => MARK_NAMES.test(key));
    return name === undefined ? null : !/^\s*(false|no|off|0|)\s*$/i.test(String(values[name]));
}

/** Those that have neither a true mark nor shapes, and that the map in front does not make solid. */
export function selectTilesWithoutCollision() {
    const tileset = shownTileset();
    const map = activeMap();
    const uses = map ? paintedTiles(map).filter((use) => use.solid && use.tileset === tileset.name) : [];
    const solid = new Set(uses.map((use) => use.id));
    const shared = markOf(tileset);
    const all = tilesOf(tileset);
    const lacking = all.filter(
        (tile) => !solid.has(tile.id) && ![markOf(tile), shared, hasShapes(tile)].find((mark) => mark !== null),
    );
    tileSelection().selectedTiles = lacking;
    note(`${tileset.name}: ${lacking.length} of ${all.length} tiles have no collision.`);
}
