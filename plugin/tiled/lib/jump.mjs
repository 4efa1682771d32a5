// What a double click on an issue does: it shows the tile, object, cell or layer that is meant.

import { openMaps, tilesetsOf } from "./assets.mjs";
import { allLayers, objectsOf, pathOf } from "./layers.mjs";

/** @typedef {import("./diagnostics.mjs").Diagnostic} Diagnostic */

/**
 * @param {TileMap} map
 * @param {string} name "tileset:id".
 */
function showTile(map, name) {
    const colon = name.lastIndexOf(":");
    const tileset = tilesetsOf(map).find((own) => own.name === name.slice(0, colon));
    if (tileset) {
        const tiles = [tileset.tile(Number(name.slice(colon + 1)))];
        if (tileset.fileName) {
            tiled.open(tileset.fileName);
            tileset.selectedTiles = tiles;
        } else {
            tiled.mapEditor.tilesetsView.currentTileset = tileset;
            tiled.mapEditor.tilesetsView.selectedTiles = tiles;
        }
    }
}

/**
 * @param {Layer[]} layers
 * @param {number} id
 * @returns {MapObject | null}
 */
function findObject(layers, id) {
    for (const layer of /** @type {ObjectGroup[]} */ (layers.filter((each) => each.isObjectLayer))) {
        const found = objectsOf(layer).find((object) => object.id === id);
        if (found) {
            return found;
        }
    }
    return null;
}

/**
 * @param {point} place On the screen, without its layer's offset.
 * @param {Layer | null} layer
 */
function centreOn(place, layer) {
    let { x, y } = place;
    for (let outer = layer; outer; outer = outer.parentLayer) {
        x += outer.offset.x;
        y += outer.offset.y;
    }
    tiled.mapEditor.currentMapView.center = Qt.point(x, y); // Unlike centerOn, it scrolls past the edge.
}

/**
 * @param {TileMap} map
 * @param {Diagnostic} diagnostic
 */
function show(map, { layer: name, tile, object: id, cell }) {
    tiled.activeAsset = map;
    const named = allLayers(map).filter((layer) => layer.name === name || pathOf(layer) === name);
    // With a tile, the id is that of one of its shapes.
    const object = id && !tile ? findObject(named.concat(allLayers(map)), id) : null;
    const layer = object ? object.layer : named[0];
    if (layer) {
        map.currentLayer = layer;
    }
    if (object) {
        map.selectedObjects = [object];
        centreOn(map.pixelToScreen(object.x, object.y), layer);
    } else if (cell) {
        centreOn(map.tileToScreen(cell[0] + 0.5, cell[1] + 0.5), layer);
    } else if (tile) {
        showTile(map, tile);
    }
}

/**
 * @param {TileMap | string} place The map's file, which need not be open; or a map without one.
 * @param {Diagnostic} diagnostic
 * @returns {() => void}
 */
export function jumpTo(place, diagnostic) {
    return () => {
        const map = typeof place === "string" ? tiled.open(place) : openMaps().find((open) => open === place);
        if (map && map.isTileMap) {
            show(/** @type {TileMap} */ (map), diagnostic);
        }
    };
}
