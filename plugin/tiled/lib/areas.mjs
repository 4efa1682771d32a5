// Blocking and clearing the selected area. Each area is a plain rectangle, on a layer of its own, and
// the map's settings take them by their classes.

import { allLayers, objectsOf } from "./layers.mjs";
import { newObject } from "./plan.mjs";
import { changeSources, keepDetection, listEdit, readSettings } from "./settings.mjs";
import { inOneStep } from "./undo.mjs";

export const BLOCKED = "BlockedArea";
export const CLEARED = "ClearedArea";

/** They mean nothing in a map without such areas. */
export const AREA_SELECTORS = [`@class:${BLOCKED}`, `@class:${CLEARED}`];

const LAYER_NAME = "Blocked and Cleared";
const LAYER_COLOUR = "#ffffff";

/**
 * @param {MapObject} object
 * @returns {boolean}
 */
function isArea(object) {
    return object.type === BLOCKED || object.type === CLEARED;
}

/**
 * @param {TileMap} map
 * @returns {ObjectGroup} On top if it is new, since only what lies below it is cleared.
 */
function layerOf(map) {
    const layers = /** @type {ObjectGroup[]} */ (allLayers(map).filter((layer) => layer.isObjectLayer));
    const found = layers.find((layer) => layer.name === LAYER_NAME) || layers.find((layer) => objectsOf(layer).some(isArea));
    if (found) {
        return found;
    }
    const layer = new ObjectGroup(LAYER_NAME);
    layer.color = LAYER_COLOUR;
    layer.opacity = 0.5;
    map.addLayer(layer);
    return layer;
}

/**
 * @param {TileMap} map
 * @returns {rect[]} The selected cells, in the pixels of objects.
 */
function selectedRects(map) {
    if (map.orientation === TileMap.Staggered || map.orientation === TileMap.Hexagonal) {
        throw new Error(
            "Rectangles do not fit the cells of this map. Paint the area on a tile layer of its own, " +
                "right-click that in the Layers view, and make it solid or walkable.",
        );
    }
    const rects = Array.from(map.selectedArea.get().rects, ({ x, y, width, height }) => {
        const [start, size] = [map.tileToPixel(x, y), map.tileToPixel(width, height)];
        return Qt.rect(start.x, start.y, size.x, size.y);
    });
    if (!rects.length) {
        throw new Error("Select an area of the map first, with the tool Rectangular Select (R).");
    }
    return rects;
}

/**
 * @param {TileMap} map
 * @param {MapObject} area
 * @param {rect[]} cuts
 * @returns {rect[] | null} What is left of it, or null if they miss it.
 */
function remainderOf(map, area, cuts) {
    const region = map.selectedArea.get(); // A script cannot make a new one.
    region.subtract(region.boundingRect);
    region.add(Qt.rect(area.x, area.y, area.width, area.height));
    const before = JSON.stringify(region.rects);
    cuts.forEach((cut) => region.subtract(cut));
    return JSON.stringify(region.rects) === before ? null : Array.from(region.rects);
}

/**
 * @param {ObjectGroup} layer
 * @param {rect[]} rects
 * @param {string} kind
 */
function addAreas(layer, rects, kind) {
    for (const rect of rects) {
        const area = newObject(MapObject.Rectangle, rect, []);
        area.type = kind;
        layer.addObject(area);
    }
}

/**
 * The new area takes the place of earlier ones. One undo step, with the colliders.
 * @param {TileMap} map
 * @param {string} kind BLOCKED or CLEARED.
 * @param {string} title
 */
export function setSelectedArea(map, kind, title) {
    const rects = selectedRects(map);
    const settings = readSettings(map);
    inOneStep(map, title, () => {
        const layer = layerOf(map);
        for (const area of objectsOf(layer).filter(isArea)) {
            const left = area.shape === MapObject.Rectangle && !area.rotation ? remainderOf(map, area, rects) : null;
            if (left) {
                addAreas(layer, left, area.type);
                layer.removeObject(area);
            }
        }
        addAreas(layer, rects, kind);
        // A selector that matches nothing would be warned of.
        const edit = (/** @type {string} */ name, /** @type {string} */ taken) => {
            const items = [`@class:${taken}`];
            return listEdit(settings, name, objectsOf(layer).some((area) => area.type === taken) ? items : [], items);
        };
        const edits = [edit("solid", BLOCKED), edit("join", BLOCKED), edit("clear", CLEARED)];
        changeSources(map, settings, edits.concat(kind === BLOCKED ? keepDetection(settings) : []), title);
    });
}
