// Update on save. The switch is a setting like any other, stored on the generated layer.

import { generate } from "./generate.mjs";
import { flagsToChoose, generatedLayers } from "./layers.mjs";
import { describe, jumpOf, showError, warn } from "./messages.mjs";
import { projectSettings, settingOf } from "./settings.mjs";

const SETTING = "update-on-save";
const PROPERTY = `tmxcollider.${SETTING}`;
const UNDERSCORED_PROPERTY = PROPERTY.replace(/[.-]/g, "_");
const TITLE = "Update Colliders on Save";

/**
 * @param {TileMap} map
 * @returns {boolean} What tmxcollider.json says. Throws if the program cannot tell.
 */
function isOnInProject(map) {
    return settingOf(projectSettings(map.fileName), SETTING).value === true;
}

/**
 * @param {Layer} layer A generated one.
 * @returns {string} The name under which the layer's version stores the setting.
 */
function propertyOf(layer) {
    const isUnderscored = Number(layer.property("tmxcollider")) === 2;
    return isUnderscored && layer.property(PROPERTY) === undefined ? UNDERSCORED_PROPERTY : PROPERTY;
}

/**
 * Maps without a generated layer cost nothing here, and never need the program.
 * @param {TileMap} map
 * @returns {Layer[]}
 */
export function layersUpdatedOnSave(map) {
    return generatedLayers(map).filter((layer) => {
        const own = layer.property(propertyOf(layer));
        const stored = own === undefined ? map.property(PROPERTY) : own;
        return stored === undefined ? isOnInProject(map) : /^(true|1)$/i.test(String(stored));
    });
}

/**
 * @param {TileMap} map
 * @param {boolean} isOn
 */
export function setUpdateOnSave(map, isOn) {
    const layers = generatedLayers(map);
    if (isOn) {
        const runs = flagsToChoose(map, layers).map((flags) => flags.concat(`--${SETTING}`));
        generate(map, runs, TITLE, true);
    } else if (layers.length) {
        // Not through the program: turning it off must work when the program does not.
        map.macro(TITLE, () => layers.forEach((layer) => layer.setProperty(propertyOf(layer), false)));
    }
}

/**
 * Never throws, and never asks.
 * @param {TileMap} map
 */
function updateQuietly(map) {
    let isEnabled = false;
    try {
        const layers = layersUpdatedOnSave(map);
        isEnabled = layers.length > 0;
        if (isEnabled) {
            generate(map, flagsToChoose(map, layers), "Generate Colliders", false);
        }
    } catch (problem) {
        const show = isEnabled ? showError : warn;
        show(`The map is saved without updating its colliders. ${describe(problem)}`, jumpOf(problem));
    }
}

export function watchSaves() {
    let oldName = "";
    tiled.assetAboutToBeSaved.connect((asset) => {
        oldName = asset.fileName;
        if (asset.isTileMap) {
            updateQuietly(/** @type {TileMap} */ (asset));
        }
    });
    // Only after Save As is the new folder known, and with it the tmxcollider.json that applies.
    tiled.assetSaved.connect((asset) => {
        if (asset.isTileMap && asset.fileName !== oldName) {
            updateQuietly(/** @type {TileMap} */ (asset));
            if (asset.modified) {
                warn("Under its new name the map has other colliders. Save it once more.");
            }
        }
    });
}
