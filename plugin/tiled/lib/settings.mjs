// Changing settings. Their list comes from the program, and the program stores them.

import { generate } from "./generate.mjs";
import { allLayers, flagsForSelected, isGenerated, pathOf } from "./layers.mjs";
import { warn } from "./messages.mjs";
import { answerOf } from "./program.mjs";
import { withSnapshot } from "./snapshot.mjs";

/** @typedef {string | number | boolean | string[] | null} Value */

/**
 * @typedef {object} Setting
 * @property {string} name
 * @property {string} type "switch", "choice", "number", "text" or "list".
 * @property {string[]} [choices]
 * @property {string} help
 * @property {string} whenNull Words for a value of null.
 * @property {Value} inherited The value that the project or the defaults give.
 * @property {Value} value
 */

/** @typedef {{setting: Setting, texts: string[]}} Edit Empty `texts` remove the map's own value. */

/**
 * @param {Value} value
 * @returns {string[]}
 */
export function textsOf(value) {
    if (Array.isArray(value)) {
        return value;
    }
    return value === null ? [] : [String(value)];
}

/**
 * @param {TileMap} map
 * @returns {Setting[]}
 */
export function readSettings(map) {
    const reply = withSnapshot(map, map.fileName, (runOnCopy) =>
        runOnCopy(["settings", "--json"].concat(flagsForSelected(map))),
    );
    /** @type {Setting[]} */
    const settings = answerOf(reply, "tmxcollider-settings").settings;
    // In the editor a layer is chosen by selecting it, and named by renaming it.
    return settings.filter((setting) => setting.name !== "object-layer");
}

/**
 * @param {string[]} texts
 * @param {Value} value
 * @returns {boolean}
 */
function isSameValue(texts, value) {
    return JSON.stringify(texts) === JSON.stringify(textsOf(value));
}

/**
 * A value that the project gives anyway is not stored, so that the map goes on following it.
 * @param {Edit} edit
 * @returns {string[]}
 */
function flagsOf(edit) {
    const { setting, texts } = edit;
    if (isSameValue(texts, setting.value)) {
        return [];
    }
    return !texts.length || isSameValue(texts, setting.inherited)
        ? [`--unset=${setting.name}`]
        : texts.map((text) => `--${setting.name}=${text}`);
}

/**
 * Stores the edits and regenerates, as one undo step.
 * @param {TileMap} map
 * @param {Edit[]} edits
 */
export function changeSettings(map, edits) {
    /** @type {string[]} */
    const flags = [];
    edits.forEach((edit) => flags.push(...flagsOf(edit)));
    generate(map, [flagsForSelected(map).concat(flags)], "Change Collider Settings", true);
}

/**
 * @param {Layer} layer
 * @returns {boolean} Whether it, or a group that it is in, is selected.
 */
function isSelected(layer) {
    return layer.selected || (layer.parentLayer ? isSelected(layer.parentLayer) : false);
}

/**
 * A bare name still holds after the layer has moved to another group.
 * @param {Layer[]} layers
 * @param {(layer: Layer) => boolean} isChosen
 * @returns {{names: string[], sameNamed: Layer[]}} With the other layers that those names match.
 */
function namesOf(layers, isChosen) {
    const others = layers.filter((layer) => !isChosen(layer));
    const names = layers
        .filter(isChosen)
        .map((layer) =>
            others.some((other) => other.name === layer.name) ? pathOf(layer) : layer.name,
        )
        .filter((name, index, all) => all.indexOf(name) === index);
    const sameNamed = others.filter((other) =>
        names.some((name) => `/${pathOf(other)}`.endsWith(`/${name}`)),
    );
    return { names, sameNamed };
}

/**
 * A group stands only for its tile layers, because its objects are often spawns and the like.
 * @param {TileMap} map
 * @returns {boolean} Whether the map is now updated on save.
 */
export function useSelectedLayers(map) {
    const tiles = namesOf(
        allLayers(map).filter((layer) => layer.isTileLayer),
        isSelected,
    );
    const objects = namesOf(
        allLayers(map).filter((layer) => layer.isObjectLayer && !isGenerated(layer)),
        (layer) => layer.selected,
    );
    if (!tiles.names.length && !objects.names.length) {
        throw new Error("Select one or more tile or object layers in the Layers view first.");
    }
    const flags = flagsForSelected(map).concat(
        ["--unset=layer", "--unset=objects"],
        tiles.names.length ? tiles.names.map((name) => `--layer=${name}`) : "--detect=none",
        objects.names.map((name) => `--objects=${name}`),
    );
    const updatesOnSave = generate(map, [flags], "Use Selected Layers as Solid", true);
    for (const other of tiles.sameNamed.concat(objects.sameNamed)) {
        warn(`"${pathOf(other)}" is solid too, for it shares a selected layer's name. Rename one.`);
    }
    return updatesOnSave;
}
