// Each scenario is given the open map. What it returns goes to the test that plays it.

import { updatesWhileDrawing } from "../../tmxcollider/lib/following.mjs";
import { changeSettings, readSettings } from "../../tmxcollider/lib/settings.mjs";
import { check, generate, layerNamed, paint, same, save, shapes } from "./driver.mjs";

export function generateAndSave() {
    generate();
    save();
}

export function switchWhileDrawing() {
    tiled.trigger("tmxcollider.updateWhileDrawing");
    return [updatesWhileDrawing()];
}

export function changesNothing(map) {
    const before = map.layerCount;
    generate();
    same([map.modified, map.layerCount], [false, before]);
}

export function undoAndRedo(map) {
    const [count, current] = [map.layerCount, map.currentLayer.name];
    generate();
    same([map.layerCount, map.currentLayer.name], [count + 1, current]);
    const made = shapes(layerNamed(map, "Colliders"));
    map.undo();
    same([map.layerCount, map.modified], [count, false]);
    map.redo();
    same(shapes(layerNamed(map, "Colliders")), made);
    save();
    changesNothing(map);
}

export function generateUndoRedoAndSave(map) {
    const layer = layerNamed(map, "Colliders");
    const before = shapes(layer);
    generate();
    const after = shapes(layer);
    map.undo();
    same([shapes(layer), map.modified], [before, false]);
    map.redo();
    same(shapes(layer), after);
    save();
}

export function paintOneCell(map) {
    const layer = layerNamed(map, "Colliders");
    const before = shapes(layer);
    paint(map, "Collision", 24, 0, true);
    generate();
    const after = shapes(layer);
    map.undo();
    same(shapes(layer), before);
    map.redo();
    save();
    return { before, after };
}

export function paintAtRandom(map) {
    let seed = 1;
    const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
    for (let round = 0; round < 25; round++) {
        for (let stroke = 0; stroke < 60; stroke++) {
            paint(map, "Collision", below(map.width), below(map.height), below(2) === 1);
        }
        generate();
        gc();
        if (round % 5 === 3) {
            map.undo();
        }
    }
    save();
}

export function updateOnSave(map) {
    tiled.trigger("tmxcollider.updateOnSave");
    paint(map, "Collision", 1, 0, true);
    save();
    check(!map.modified, "modified after the save");
}

export function paintAndSave(map) {
    paint(map, "Collision", 3, 0, true);
    save();
    check(!map.modified, "modified after the save");
}

export function stopUpdateOnSave(map) {
    tiled.trigger("tmxcollider.updateOnSave");
    paint(map, "Collision", 3, 0, false);
    save();
}

export function generateAndClickTheSwitch(map) {
    generate();
    stopUpdateOnSave(map);
}

export function undoUpdateOnSave(map) {
    tiled.trigger("tmxcollider.updateOnSave");
    map.undo();
    paintAndSave(map);
}

export function neverSaved() {
    const map = new TileMap();
    map.setSize(4, 4);
    map.setTileSize(8, 8);
    const tileset = new Tileset("marks");
    tileset.addTile();
    map.addTileset(tileset);
    const layer = new TileLayer("Solid");
    layer.width = layer.height = 4;
    map.addLayer(layer);
    paint(map, "Solid", 1, 2, true);
    tiled.activeAsset = map;
    generate();
    return shapes(layerNamed(map, "Colliders"));
}

export function editTileset(map) {
    const [group, box] = [new ObjectGroup(), new MapObject()];
    box.width = box.height = 3;
    group.addObject(box);
    map.tilesets[0].tile(0).objectGroup = group;
    paint(map, "Collision", 0, 0, true);
    generate();
    return shapes(layerNamed(map, "Colliders"))[0].slice(1, 5);
}

export function dragLayer(map) {
    layerNamed(map, "Collision").offset = Qt.point(-31 / 3, 1 / 7);
    generateAndSave();
}

export function useSelectedLayers(map) {
    map.selectedLayers = [layerNamed(layerNamed(map, "G"), "Walls"), layerNamed(map, "Props")];
    tiled.trigger("tmxcollider.useSelectedLayers");
    save();
}

export function useProps(map) {
    map.selectedLayers = [layerNamed(map, "Props")];
    tiled.trigger("tmxcollider.useSelectedLayers");
    save();
}

export function changeEverySetting(map) {
    const texts = {
        layer: ["Collision", "a|b é"],
        merge: ["none"],
        ppm: ["2.5"],
        detect: ["none"],
        separate: ["@layer:Collision & @map"],
        border: ["left,top"],
    };
    const edits = readSettings(map).map((setting) => ({
        setting,
        texts: texts[setting.name] || (setting.type === "switch" ? ["true"] : []),
    }));
    changeSettings(map, edits);
    save();
    return edits.map((edit) => edit.setting.name);
}

export function setPpmToZero(map) {
    const setting = readSettings(map).find((known) => known.name === "ppm");
    try {
        changeSettings(map, [{ setting, texts: ["0"] }]);
    } catch (problem) {
        check(!map.modified, "modified after the error");
        return problem.message;
    }
    return "accepted";
}

export function exportAs(map) {
    paint(map, "Collision", 1, 0, true);
    tiled.trigger("Export"); // Repeats the export that the map remembers, without a file dialog.
    save();
}

export function exportLayerB(map) {
    map.selectedLayers = [layerNamed(map, "B")];
    exportAs(map);
}
