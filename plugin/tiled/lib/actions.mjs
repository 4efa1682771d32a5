// The entries in the Map menu.

import { generate } from "./generate.mjs";
import { flagsToChoose, generatedLayers } from "./layers.mjs";
import { onRequest, warn } from "./messages.mjs";
import { layersUpdatedOnSave, setUpdateOnSave, watchSaves } from "./on-save.mjs";
import { editSettings } from "./settings-form.mjs";
import { useSelectedLayers } from "./settings.mjs";

/** @type {Action[]} */
const actions = [];

/** @type {MenuItem[]} */
const menu = [{ separator: true }];

/** @returns {TileMap | null} */
function activeMap() {
    const asset = tiled.activeAsset;
    return asset && asset.isTileMap ? /** @type {TileMap} */ (asset) : null;
}

/** @returns {boolean} */
function updatesOnSave() {
    const map = activeMap();
    try {
        return map !== null && layersUpdatedOnSave(map).length > 0;
    } catch (ignored) {
        return false; // The next action or save says what is wrong.
    }
}

/** @param {boolean} isOn */
function setTick(isOn) {
    for (const action of actions) {
        action.checked = action.checkable && isOn;
    }
}

function refresh() {
    for (const action of actions) {
        action.enabled = activeMap() !== null;
    }
    setTick(updatesOnSave());
}

/**
 * @param {string} name
 * @param {string} text
 * @param {(map: TileMap, action: Action) => void} work
 * @returns {Action}
 */
function addAction(name, text, work) {
    const id = `tmxcollider.${name}`; // In Tiled 1.8, action.id is not a string.
    const action = tiled.registerAction(id, () => {
        const map = activeMap();
        if (map) {
            onRequest(() => work(map, action));
        }
    });
    action.text = text;
    action.iconVisibleInMenu = false; // It would hide the check box.
    actions.push(action);
    menu.push({ action: id });
    return action;
}

export function addActions() {
    addAction("generate", "Generate Colliders", (map, action) =>
        setTick(generate(map, flagsToChoose(map, generatedLayers(map)), action.text, true)),
    ).shortcut = "Ctrl+Alt+G";
    addAction("useSelectedLayers", "Use Selected Layers as Solid", (map) =>
        setTick(useSelectedLayers(map)),
    );
    addAction("settings", "Collider Settings...", (map) => {
        editSettings(map);
        refresh();
    });
    const onSave = addAction("updateOnSave", "Update Colliders on Save", (map, action) => {
        try {
            setUpdateOnSave(map, action.checked);
        } finally {
            refresh();
        }
    });
    onSave.checkable = true;

    tiled.extendMenu("Map", menu);
    watchSaves();
    tiled.activeAssetChanged.connect(refresh);
    tiled.assetSaved.connect((asset) => {
        // Scripts get no signal for an undo, so the entry may be ticked after the setting is gone.
        const wasTicked = onSave.checked;
        refresh();
        if (wasTicked && !onSave.checked && asset === tiled.activeAsset) {
            warn(`${onSave.text} is no longer on for this map. Tick it again in the Map menu.`);
        }
    });
    refresh();
}
