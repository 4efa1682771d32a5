// Changing settings. Their list comes from the program, and the program stores them.

import { generate } from "./generate.mjs";
import { flagsForSelected } from "./layers.mjs";
import { answerOf, run } from "./program.mjs";
import { followRenames } from "./renames.mjs";
import { placeFlags, withSnapshot } from "./snapshot.mjs";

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
 * @property {string} from "map" for a value that the generated layer stores.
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
    followRenames(map);
    /** @type {Setting[]} */
    const settings = withSnapshot(map, map.fileName, (runOnCopy) =>
        answerOf(runOnCopy(["settings", "--json"].concat(flagsForSelected(map))), "tmxcollider-settings"),
    ).settings;
    // In the editor a layer is chosen by selecting it, and named by renaming it.
    return settings.filter((setting) => setting.name !== "object-layer");
}

/**
 * @param {string} fileName
 * @returns {Setting[]} What tmxcollider.json gives a map of that name.
 */
export function projectSettings(fileName) {
    return answerOf(run(["settings", "--json"].concat(placeFlags(fileName))), "tmxcollider-settings").settings;
}

/**
 * @param {Setting[]} settings
 * @param {string} name
 * @returns {Setting}
 */
export function settingOf(settings, name) {
    const setting = settings.find((known) => known.name === name);
    if (!setting) {
        throw new Error(`The program lacks the setting ${name}. Run "tmxcollider install-extension" to install a pair that match.`);
    }
    return setting;
}

/**
 * @param {Setting[]} settings
 * @param {string} name
 * @returns {string[]} Its value.
 */
export function textsIn(settings, name) {
    return textsOf(settingOf(settings, name).value);
}

/**
 * @param {Setting[]} settings
 * @param {string} name
 * @param {string[]} texts
 * @returns {Edit}
 */
export function editOf(settings, name, texts) {
    return { setting: settingOf(settings, name), texts };
}

/**
 * @param {Setting[]} settings
 * @param {string} name Of a list.
 * @param {string[]} added
 * @param {string[]} dropped Unless they are added.
 * @returns {Edit}
 */
export function listEdit(settings, name, added, dropped) {
    const kept = textsIn(settings, name).filter((item) => added.includes(item) || !dropped.includes(item));
    return editOf(settings, name, kept.concat(added.filter((item) => !kept.includes(item))));
}

/**
 * @param {Setting[]} settings
 * @returns {boolean} Whether layers or filters stand in place of detection.
 */
export function choosesTiles(settings) {
    return ["layer", "tiles", "tile-class", "tile-property"].some((name) => textsIn(settings, name).length > 0);
}

/**
 * The first item of `solid` turns automatic detection off, and a new mark may make another rule win.
 * @param {Setting[]} settings
 * @returns {Edit[]} What keeps all that is detected now, if there is such a danger.
 */
export function keepDetection(settings) {
    const isAutomatic = textsIn(settings, "detect")[0] === "auto" && !textsIn(settings, "solid").length;
    return isAutomatic && !choosesTiles(settings) ? [editOf(settings, "detect", ["all"])] : [];
}

/**
 * @param {string[]} texts
 * @param {Value} value
 * @returns {boolean}
 */
export function isSameValue(texts, value) {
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
 * @param {string} [title] Of that step.
 */
export function changeSettings(map, edits, title = "Change Collider Settings") {
    /** @type {string[]} */
    const flags = [];
    edits.forEach((edit) => flags.push(...flagsOf(edit)));
    generate(map, [flagsForSelected(map).concat(flags)], title, true);
}

/**
 * The same, after the designer has said what is solid. If that is nothing, the last colliders go.
 * @param {TileMap} map
 * @param {Setting[]} settings
 * @param {Edit[]} edits
 * @param {string} title
 */
export function changeSources(map, settings, edits, title) {
    try {
        changeSettings(map, edits, title);
    } catch (problem) {
        if (Object(problem).code !== "nothing-solid") {
            throw problem;
        }
        changeSettings(map, edits.concat(editOf(settings, "allow-empty", ["true"])), title);
    }
}
