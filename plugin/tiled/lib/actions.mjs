// The menu entries: in the Map menu, and in those of the Layers and Tilesets views.

import { BLOCKED, CLEARED, setSelectedArea } from "./areas.mjs";
import { choose } from "./ask.mjs";
import { activeMap } from "./assets.mjs";
import { setUpdateWhileDrawing, updatesWhileDrawing, watchEdits } from "./following.mjs";
import { generateAll, onGenerated } from "./generate.mjs";
import { addToSolid, makeWalkable, useAsSolid } from "./layer-choice.mjs";
import { MARKS, markTiles, selectTilesWithoutCollision } from "./marks.mjs";
import { askForMaterial } from "./materials.mjs";
import { onRequest, warn } from "./messages.mjs";
import { layersUpdatedOnSave, setUpdateOnSave, watchSaves } from "./on-save.mjs";
import { saveAsDefault, updateAllMaps } from "./project.mjs";
import { watchRenames } from "./renames.mjs";
import { editSettings } from "./settings-form.mjs";
import { askForPreset, askForTracing } from "./tile-shapes.mjs";
import { selectedTiles, shownTileset, terrainsOf, tilesInSelectedCells } from "./tiles.mjs";

/** @typedef {{name: string, text: string, markFor: (tiles: Tile[]) => import("./marks.mjs").Mark | null}} Marking */

const SEPARATOR = { separator: true };

/** @type {Marking[]} */
const MARKINGS = Object.keys(MARKS).map((name) => ({ name, text: MARKS[name].text, markFor: () => MARKS[name] }));
MARKINGS.push(
    { name: "material", text: "Set Material...", markFor: askForMaterial },
    { name: "shape", text: "Set Collision Shape...", markFor: askForPreset },
    { name: "trace", text: "Trace Selected Tiles...", markFor: askForTracing },
);

/** @type {Map<string, Action>} By their ids. In Tiled 1.8, action.id is not a string. */
const actions = new Map();

/** @type {Action[]} */
const mapActions = [];

/**
 * @param {MenuAction} item
 * @returns {Action}
 */
function actionOf(item) {
    return /** @type {Action} */ (actions.get(item.action));
}

/**
 * @param {string} name
 * @param {string} text
 * @param {(title: string, action: Action) => void} work
 * @returns {MenuAction}
 */
function entry(name, text, work) {
    const id = `tmxcollider.${name}`;
    const action = tiled.registerAction(id, () => onRequest(() => work(text.replace("...", ""), action)));
    action.text = text;
    action.iconVisibleInMenu = false; // It would hide a check box.
    actions.set(id, action);
    return { action: id };
}

/**
 * One that needs a map in front.
 * @param {string} name
 * @param {string} text
 * @param {(map: TileMap, title: string, action: Action) => void} work
 * @returns {MenuAction}
 */
function mapEntry(name, text, work) {
    const item = entry(name, text, (title, action) => {
        const map = activeMap();
        if (map) {
            work(map, title, action);
        }
    });
    mapActions.push(actionOf(item));
    return item;
}

/**
 * @param {string} name
 * @param {string} text
 * @param {(map: TileMap, isOn: boolean) => void} set
 * @param {() => boolean} isOn
 * @returns {MenuAction}
 */
function switchEntry(name, text, set, isOn) {
    const item = mapEntry(name, text, (map, _, action) => {
        try {
            set(map, action.checked);
        } finally {
            action.checked = isOn();
        }
    });
    actionOf(item).checkable = true;
    return item;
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

/** @returns {MenuAction} */
function onSaveEntry() {
    const item = switchEntry("updateOnSave", "Update Colliders on Save", setUpdateOnSave, updatesOnSave);
    const action = actionOf(item);
    // It needs the braces: Qt 5 skips the assignment in `() => (a = f())`.
    const refresh = () => {
        action.checked = updatesOnSave();
    };
    onGenerated((map, isOn) => (action.checked = map === activeMap() ? isOn : action.checked));
    tiled.activeAssetChanged.connect(refresh);
    tiled.assetSaved.connect((asset) => {
        // Scripts get no signal for an undo, so the entry may be ticked after the setting is gone.
        const wasTicked = action.checked;
        refresh();
        if (wasTicked && !action.checked && asset === tiled.activeAsset) {
            warn(`${action.text} is no longer on for this map. Tick it again in the Map menu.`);
        }
    });
    refresh();
    return item;
}

/** @returns {MenuAction} */
function whileDrawingEntry() {
    const set = (/** @type {TileMap} */ map, /** @type {boolean} */ isOn) => {
        setUpdateWhileDrawing(isOn);
        if (isOn) {
            generateAll(map, true);
        }
    };
    const item = switchEntry("updateWhileDrawing", "Update Colliders While Drawing", set, updatesWhileDrawing);
    actionOf(item).checked = updatesWhileDrawing();
    return item;
}

/**
 * @param {Tile[]} tiles
 * @param {Marking | null} marking
 */
function mark(tiles, marking) {
    const made = marking && marking.markFor(tiles);
    if (made) {
        markTiles(tiles, made);
    }
}

/**
 * The map has no menu for a right click on cells, and a script can add no submenu.
 * @param {TileMap} map
 * @param {string} title
 */
function markCells(map, title) {
    const tiles = tilesInSelectedCells(map);
    const count = tiles.length > 1 ? `${tiles.length} tiles` : "tile";
    mark(tiles, choose(title, `This marks the ${count} of these cells, wherever painted.`, MARKINGS));
}

/** @param {string} title */
function makeTerrainSolid(title) {
    const terrains = terrainsOf(shownTileset());
    if (!terrains.length) {
        throw new Error("This tileset has no terrains. Select the tiles, and mark them as solid.");
    }
    const terrain = choose(title, "Mark every tile that has a part in:", terrains);
    if (terrain) {
        markTiles(terrain.tiles(), MARKS.solid);
    }
}

export function addActions() {
    watchRenames(); // First, for the others read the settings when a map is saved.
    watchEdits();
    watchSaves();

    const generate = mapEntry("generate", "Generate Colliders", (map) => generateAll(map, true));
    actionOf(generate).shortcut = "Ctrl+Alt+G";
    const useLayers = mapEntry("useSelectedLayers", "Use Selected Layers as Solid", useAsSolid);
    tiled.extendMenu("Map", [
        SEPARATOR,
        generate,
        whileDrawingEntry(),
        onSaveEntry(),
        SEPARATOR,
        useLayers,
        mapEntry("markCells", "Mark Tiles of Selected Cells...", markCells),
        mapEntry("block", "Block Selected Area", (map, title) => setSelectedArea(map, BLOCKED, title)),
        mapEntry("clear", "Clear Selected Area", (map, title) => setSelectedArea(map, CLEARED, title)),
        SEPARATOR,
        mapEntry("settings", "Collider Settings...", editSettings),
        mapEntry("saveAsDefault", "Save Settings as Project Default...", saveAsDefault),
        mapEntry("updateAllMaps", "Update All Maps...", updateAllMaps),
    ]);
    tiled.extendMenu("LayerView.Layers", [
        SEPARATOR,
        useLayers,
        mapEntry("addToSolid", "Add Selected Layers to Solid", addToSolid),
        mapEntry("useAsWalkable", "Use Selected Layers as Walkable", (map, title) => makeWalkable(map, title, true)),
        mapEntry("addToWalkable", "Add Selected Layers to Walkable", (map, title) => makeWalkable(map, title, false)),
    ]);
    const markings = MARKINGS.map((each) => entry(each.name, each.text, () => mark(selectedTiles(), each)));
    tiled.extendMenu("TilesetView.Tiles", [
        SEPARATOR,
        ...markings,
        SEPARATOR,
        entry("terrain", "Make Terrain Solid...", makeTerrainSolid),
        entry("selectBare", "Select Tiles Without Collision", selectTilesWithoutCollision),
    ]);

    const enable = () => mapActions.forEach((action) => (action.enabled = activeMap() !== null));
    tiled.activeAssetChanged.connect(enable);
    enable();
}
