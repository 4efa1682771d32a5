// Making the selected layers solid or walkable.

import { allLayers, isGenerated, nameOf, pathOf } from "./layers.mjs";
import { warn } from "./messages.mjs";
import { changeSettings, editOf, keepDetection, listEdit, readSettings, settingOf, textsOf } from "./settings.mjs";

/**
 * A group stands only for its tile layers, because its objects are often spawns and the like.
 * @param {Layer} layer
 * @returns {boolean}
 */
function isChosen(layer) {
    let outer = layer;
    while (layer.isTileLayer && !outer.selected && outer.parentLayer) {
        outer = outer.parentLayer;
    }
    return outer.selected && (layer.isTileLayer || layer.isObjectLayer);
}

/**
 * @param {TileMap} map
 * @returns {Layer[]} All but the generated ones. Throws if none is chosen.
 */
function candidatesOf(map) {
    const layers = allLayers(map).filter((layer) => !isGenerated(layer));
    if (!layers.some(isChosen)) {
        throw new Error("Select one or more tile or object layers in the Layers view first.");
    }
    return layers;
}

/**
 * @param {Layer[]} layers
 * @returns {string[]} Of the chosen ones.
 */
function namesOf(layers) {
    const others = layers.filter((layer) => !isChosen(layer));
    return Array.from(new Set(layers.filter(isChosen).map((layer) => nameOf(layer, others))));
}

/**
 * @param {Layer[]} layers
 * @param {string} what They have become.
 */
function warnOfNamesakes(layers, what) {
    const names = namesOf(layers);
    for (const other of layers.filter((layer) => !isChosen(layer))) {
        if (names.some((name) => `/${pathOf(other)}`.endsWith(`/${name}`))) {
            warn(`"${pathOf(other)}" is ${what} too, for it shares a selected layer's name. Rename one.`);
        }
    }
}

/**
 * @param {Layer[]} layers
 * @returns {string[]} For the chosen ones.
 */
function selectorsOf(layers) {
    return namesOf(layers).map((name) => `@layer:${name.replace(/&/g, "\\&")}`);
}

/**
 * @param {import("./settings.mjs").Setting[]} settings
 * @param {string} name Of a list of selectors.
 * @returns {string[]} Its items that are just a layer, and that the project does not give.
 */
function ownLayerItems(settings, name) {
    const { value, inherited } = settingOf(settings, name);
    return textsOf(value).filter((item) => /^@layer:(\\&|[^&])*$/.test(item) && !textsOf(inherited).includes(item));
}

/**
 * @param {TileMap} map
 * @param {string} title
 */
export function useAsSolid(map, title) {
    const layers = candidatesOf(map);
    const tiles = layers.filter((layer) => layer.isTileLayer);
    const objects = layers.filter((layer) => layer.isObjectLayer);
    const settings = readSettings(map);
    const edits = [
        editOf(settings, "layer", namesOf(tiles)),
        editOf(settings, "objects", namesOf(objects)),
        listEdit(settings, "solid", [], ownLayerItems(settings, "solid")),
        listEdit(settings, "clear", [], selectorsOf(layers)),
    ];
    changeSettings(map, tiles.some(isChosen) ? edits : edits.concat(editOf(settings, "detect", ["none"])), title);
    warnOfNamesakes(tiles, "solid");
    warnOfNamesakes(objects, "solid");
}

/**
 * @param {TileMap} map
 * @param {string} title
 */
export function addToSolid(map, title) {
    const layers = candidatesOf(map);
    const settings = readSettings(map);
    const edits = [
        listEdit(settings, "solid", selectorsOf(layers), []),
        listEdit(settings, "clear", [], selectorsOf(layers)),
    ];
    changeSettings(map, edits.concat(keepDetection(settings)), title);
    warnOfNamesakes(layers, "solid");
}

/**
 * @param {TileMap} map
 * @param {string} title
 * @param {boolean} replaces Whether the layers that were walkable cease to be.
 */
export function makeWalkable(map, title, replaces) {
    const layers = candidatesOf(map);
    const settings = readSettings(map);
    const dropped = replaces ? ownLayerItems(settings, "clear") : [];
    changeSettings(map, [listEdit(settings, "clear", selectorsOf(layers), dropped)], title);
    warnOfNamesakes(layers, "walkable");
}
