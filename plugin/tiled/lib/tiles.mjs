// The tiles that the designer points at, and what they hold.

import { activeMap, wholeList } from "./assets.mjs";
import { allLayers } from "./layers.mjs";

/** @returns {Tileset} The one that is being edited, or else the one that the map's Tilesets view shows. */
export function shownTileset() {
    const asset = tiled.activeAsset;
    const tileset = activeMap() ? tiled.mapEditor.tilesetsView.currentTileset : asset;
    if (!tileset || !tileset.isTileset) {
        throw new Error("Open a tileset, or a map that has one, first.");
    }
    return /** @type {Tileset} */ (tileset);
}

/** @returns {{selectedTiles: Tile[]}} */
export function tileSelection() {
    return activeMap() ? tiled.mapEditor.tilesetsView : shownTileset();
}

/** @returns {Tile[]} At least one. */
export function selectedTiles() {
    const tiles = wholeList(() => tileSelection().selectedTiles);
    if (!tiles.length) {
        throw new Error("Select one or more tiles in the tileset first.");
    }
    return tiles;
}

/**
 * @param {TileMap} map
 * @returns {Tile[]} Those in the selected area of the selected layers; at least one.
 */
export function tilesInSelectedCells(map) {
    const layers = /** @type {TileLayer[]} */ (allLayers(map).filter((layer) => layer.isTileLayer && layer.selected));
    const found = new Set();
    for (const rect of Array.from(map.selectedArea.get().rects)) {
        for (let y = rect.y; y < rect.y + rect.height; y++) {
            for (let x = rect.x; x < rect.x + rect.width; x++) {
                layers.forEach((layer) => found.add(layer.tileAt(x, y)));
            }
        }
    }
    found.delete(null);
    if (!found.size) {
        throw new Error("Select a tile layer, and painted cells of it with the tool Rectangular Select (R), first.");
    }
    return Array.from(found);
}

/**
 * @param {Tileset} tileset
 * @returns {Tile[]}
 */
export function tilesOf(tileset) {
    return wholeList(() => tileset.tiles);
}

/**
 * @param {Tile[]} tiles
 * @returns {Map<Tileset, Tile[]>}
 */
export function byTileset(tiles) {
    const groups = new Map();
    for (const tile of tiles) {
        if (!groups.has(tile.tileset)) {
            groups.set(tile.tileset, []);
        }
        groups.get(tile.tileset).push(tile);
    }
    return groups;
}

/**
 * @param {Tile} tile
 * @returns {boolean}
 */
export function hasShapes(tile) {
    return Boolean(tile.objectGroup) && tile.objectGroup.objectCount > 0;
}

/**
 * @param {Tileset} tileset
 * @returns {{text: string, tiles: () => Tile[]}[]} Its terrains, with the tiles that have a part in each.
 */
export function terrainsOf(tileset) {
    const sets = wholeList(() => tileset.wangSets);
    /** @type {ReturnType<typeof terrainsOf>} */
    const terrains = [];
    for (const set of sets) {
        for (let count = 0; count < set.colorCount; count++) {
            const colour = count + 1;
            terrains.push({
                text: (sets.length > 1 ? `${set.name}: ` : "") + (set.colorName(colour) || `Terrain ${colour}`),
                tiles: () => tilesOf(tileset).filter((tile) => Array.from(set.wangId(tile)).includes(colour)),
            });
        }
    }
    return terrains;
}
