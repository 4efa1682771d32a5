// Making collision by pointing at it. Each scenario opens its own maps, so that one Tiled plays them all.

import { MARKS, markTiles } from "../../tmxcollider/lib/marks.mjs";
import { knownMaterials, markOfMaterial } from "../../tmxcollider/lib/materials.mjs";
import { readText } from "../../tmxcollider/lib/files.mjs";
import { jumpTo } from "../../tmxcollider/lib/jump.mjs";
import { PRESETS, TRACINGS, markOfPreset, markOfTracing } from "../../tmxcollider/lib/tile-shapes.mjs";
import { terrainsOf, tilesInSelectedCells } from "../../tmxcollider/lib/tiles.mjs";
import { check, generate, layerNamed, paint, same, save, shapes, wait } from "./driver.mjs";

const act = (name) => tiled.trigger(`tmxcollider.${name}`);
const tilesOf = (map, ...ids) => ids.map((id) => map.tilesets[0].tile(id));

/** The colliders, without their ids. */
function shown(map) {
    const layer = layerNamed(map, "Colliders");
    return layer ? shapes(layer).map((shape) => shape.slice(1, 5)) : null;
}

/** The work must change the colliders, and be one step in the map's history. */
function oneStep(map, work) {
    const state = () => [shown(map), map.layerCount];
    const before = state();
    work();
    const after = state();
    check(JSON.stringify(before) !== JSON.stringify(after), `nothing changed by ${work}`);
    map.undo();
    same(state(), before);
    map.redo();
    same(state(), after);
}

function markInTileset(map, name, ...ids) {
    tiled.mapEditor.tilesetsView.selectedTiles = tilesOf(map, ...ids);
    oneStep(map, () => act(name));
}

function onLayers(map, action, ...names) {
    map.selectedLayers = names.map((name) => layerNamed(map, name));
    oneStep(map, () => act(action));
}

function onArea(map, action, ...rect) {
    map.selectedArea.set(Qt.rect(...rect));
    oneStep(map, () => act(action));
}

function saveAll() {
    tiled.trigger("SaveAll");
}

export function bareTiles(open) {
    const map = open("a.tmx");
    markInTileset(map, "solid", 0);
    check(layerNamed(map, "Colliders").locked, "not locked");
    markInTileset(map, "notSolid", 0);
    same(shown(map), []);
    markInTileset(map, "solid", 0, 1);
    markInTileset(map, "oneWay", 1);
    markInTileset(map, "sensor", 2);

    const tileset = map.tilesets[0];
    const marked = shown(map);
    tiled.activeAsset = tileset;
    tileset.undo();
    same(tileset.tile(2).properties(), {});
    tiled.activeAsset = map;
    same(shown(map), marked.slice(0, 2));
    tiled.activeAsset = tileset;
    tileset.redo();
    tiled.activeAsset = map;
    same(shown(map), marked);

    act("selectBare");
    same(Array.from(tiled.mapEditor.tilesetsView.selectedTiles, (tile) => tile.id).sort((a, b) => a - b).slice(0, 2), [3, 4]);
    saveAll();
}

export function marksBesideALayer(open) {
    const map = open("a.tmj");
    markInTileset(map, "solid", 2);
    map.selectedLayers = [layerNamed(map, "Collision")];
    map.selectedArea.set(Qt.rect(1, 0, 3, 1));
    oneStep(map, () => markTiles(tilesInSelectedCells(map), MARKS.notSolid));
    markInTileset(map, "solid", 2, 1);
    markInTileset(map, "notSolid", 0);
    markTiles(tilesOf(map, 3), MARKS.solid);
    saveAll();
}

export function materialsShapesAndTerrains(open) {
    const map = open("a.tmx");
    const tileset = map.tilesets[0];
    oneStep(map, () => markTiles(terrainsOf(tileset)[0].tiles(), MARKS.solid));
    oneStep(map, () => markTiles(tilesOf(map, 0), markOfMaterial({ material: "ice", friction: 0.02 })));
    const known = knownMaterials(tileset);
    same(known, [{ material: "ice", friction: 0.02 }, { material: "mud", friction: 2 }]);
    markTiles(tilesOf(map, 1), markOfMaterial(known[1]));
    oneStep(map, () => markTiles(tilesOf(map, 1), markOfPreset(PRESETS[0])));
    oneStep(map, () => markTiles(tilesOf(map, 1), markOfPreset(PRESETS[PRESETS.length - 1])));
    PRESETS.forEach((preset, index) => markTiles(tilesOf(map, 2 + index), markOfPreset(preset)));
    saveAll();
}

export function tracing(open) {
    const map = open("a.tmx");
    const tiles = tilesOf(map, 49, 50);
    markTiles(tiles.slice(0, 1), markOfPreset(PRESETS[8]));
    oneStep(map, () => markTiles(tiles, markOfTracing(tiles, TRACINGS[3].flags)));
    saveAll();
}

export function areas(open) {
    const map = open("a.tmx");
    onArea(map, "block", 0, 1, 4, 1);
    onArea(map, "clear", 1, 0, 1, 2);
    onArea(map, "clear", 3, 0, 1, 2);
    onArea(map, "block", 3, 0, 1, 1);
    save();
    const isometric = open("iso.tmx");
    onArea(isometric, "clear", 1, 0, 1, 1);
    save();
}

export function layers(open) {
    const map = open("a.tmx");
    onLayers(map, "useSelectedLayers", "Water");
    onLayers(map, "addToSolid", "Rocks & Trees");
    onLayers(map, "useAsWalkable", "Raft");
    onLayers(map, "useAsWalkable", "Dock");
    onLayers(map, "addToWalkable", "Bridge");
    const before = shown(map);
    layerNamed(map, "Water").name = "Sea";
    generate();
    same(shown(map), before);
    layerNamed(map, "Dock").name = "Pier & Co";
    layerNamed(map, "Rocks & Trees").name = "Rocks";
    save();
}

export function* whileDrawing(open) {
    const map = open("a.tmx");
    act("updateWhileDrawing");
    const before = shown(map);
    const erase = (x) => {
        map.selectedArea.set(Qt.rect(x, 0, 1, 1));
        tiled.trigger("Delete"); // Unlike a script's edit, this counts as painting in every Tiled.
    };
    erase(3);
    same(shown(map), before);
    yield* wait(() => shown(map)[0][2] === 48);
    map.undo();
    same(shown(map), before);
    map.undo();
    check(layerNamed(map, "Collision").tileAt(3, 0), "more than two steps");
    const start = Date.now();
    yield* wait(() => Date.now() - start > 300);
    map.redo();
    map.redo();
    same(shown(map)[0][2], 48);
    erase(0);
    save();
    act("updateWhileDrawing");
}

export function* wholeProject(open) {
    const other = open("open.tmx");
    const map = open("levels/a.tmx");
    onArea(map, "clear", 0, 0, 1, 1);
    act("saveAsDefault");
    map.selectedArea.set(Qt.rect(3, 0, 1, 1));
    const closed = () => readText(map.fileName.replace("a.tmx", "closed.tmj"));
    const stale = closed();
    paint(map, "Collision", 3, 0, true);
    act("updateAllMaps");
    yield* wait(() => closed() !== stale);
    other.undo();
    same(shown(other).length, 1);
    other.redo();
    yield; // For the summary.
    saveAll();
}

export function savedTileset(open) {
    const map = open("a.tmx");
    const tileset = open("tiles.tsx");
    tileset.tile(1).setProperty("collides", true);
    oneStep(map, save);
    saveAll();
}

export function* jumps(open) {
    const map = open("a.tmx");
    const view = tiled.mapEditor.currentMapView;
    jumpTo(map.fileName, { layer: "Things", object: 7 })();
    same([map.currentLayer.name, map.selectedObjects[0].id], ["Things", 7]);
    jumpTo(map.fileName, { cell: [90, 0] })();
    yield* wait(() => Math.abs(view.center.x - 90.5 * 16) < 8); // A new view moves when it is first painted.
    jumpTo(map.fileName, { tile: "tiles:2", object: 1 })();
    same([tiled.activeAsset.name, tiled.activeAsset.selectedTiles[0].id], ["tiles", 2]);
}
