// Settings name layers, and Tiled tells scripts of no renaming. So the names that each layer has had
// are noted, and a stored name that no layer has any more becomes its layer's new one.

import { onEachMap } from "./assets.mjs";
import { allLayers, generatedLayers, isGenerated, nameOf, pathOf } from "./layers.mjs";

const NAMES = /^tmxcollider[._](layer|objects)$/;
const SELECTORS = /^tmxcollider[._](solid|ignore|clear|material|join|separate)$/;
const LAYER_TERM = /(@layer:\s*)((?:\\&|[^&;])*[^&;\s])/g;

/** @type {Map<Asset, Map<string, number>>} For each map, the id of the layer that last had a name. */
const histories = new Map();

/**
 * @param {Layer[]} layers
 * @returns {Map<string, number>} Their ids by "c", "b/c" and "a/b/c", in lower case.
 */
function idsByName(layers) {
    const ids = new Map();
    for (const layer of layers) {
        const parts = pathOf(layer).toLowerCase().split("/");
        parts.forEach((_, start) => ids.set(parts.slice(start).join("/"), layer.id));
    }
    return ids;
}

/**
 * Notes the names of now.
 * @param {TileMap} map
 * @returns {(name: string) => string} Gives the new name for an old one, and any other as it is.
 */
function noteNames(map) {
    const layers = allLayers(map).filter((layer) => !isGenerated(layer));
    const now = idsByName(layers);
    const history = histories.get(map) || new Map();
    histories.set(map, history);
    now.forEach((id, name) => history.set(name, id));
    return (name) => {
        const stem = name.replace(/\/\*$/, "");
        const id = now.has(stem.toLowerCase()) ? undefined : history.get(stem.toLowerCase());
        const layer = layers.find((each) => each.id === id);
        return layer ? nameOf(layer, layers) + name.slice(stem.length) : name;
    };
}

/**
 * @param {string} text A stored list: one item, or JSON.
 * @returns {string[]} None if it is malformed, which the program will say.
 */
function itemsOf(text) {
    try {
        return /^\s*\[/.test(text) ? JSON.parse(text).map(String) : [text];
    } catch (ignored) {
        return [];
    }
}

/**
 * Adds an undo step only if a layer that the map's settings name has been renamed.
 * @param {TileMap} map
 */
export function followRenames(map) {
    const rename = noteNames(map);
    const inSelector = (/** @type {string} */ item) =>
        item.replace(LAYER_TERM, (term, start, written) => {
            const name = written.replace(/\\&/g, "&");
            return rename(name) === name ? term : start + rename(name).replace(/&/g, "\\&");
        });
    /** @type {(() => void)[]} */
    const changes = [];
    /** @type {TiledObject[]} */
    const owners = [map];
    for (const owner of owners.concat(generatedLayers(map))) {
        for (const name of Object.keys(owner.properties())) {
            const items = NAMES.test(name) || SELECTORS.test(name) ? itemsOf(String(owner.property(name))) : [];
            const renamed = items.map((item) => (NAMES.test(name) ? rename(item) : inSelector(item)));
            if (renamed.some((item, index) => item !== items[index])) {
                changes.push(() => owner.setProperty(name, JSON.stringify(renamed)));
            }
        }
    }
    if (changes.length) {
        map.macro("Follow Renamed Layers", () => changes.forEach((change) => change()));
    }
}

export function watchRenames() {
    onEachMap(noteNames);
    tiled.assetAboutToBeClosed.connect((asset) => histories.delete(asset));
    tiled.assetAboutToBeSaved.connect((asset) => {
        if (asset.isTileMap) {
            followRenames(/** @type {TileMap} */ (asset));
        }
    });
}
