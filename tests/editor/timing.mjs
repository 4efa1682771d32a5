// The benchmark's scenario. It prints its milliseconds in a line that begins with TIMES.

import { generate, layerNamed, shapes, wait } from "./driver.mjs";

function time(work) {
    const start = Date.now();
    work();
    return Date.now() - start;
}

function timeGenerating(map) {
    const action = time(generate);
    const made = shapes(layerNamed(map, "Colliders"));
    const again = time(generate);
    map.undo();
    const alone = time(() => {
        tiled.mapFormat("tmx").write(map, `${map.fileName}.snapshot`);
        const layer = new ObjectGroup("Plain");
        for (const shape of made) {
            const object = new MapObject();
            [object.x, object.y, object.width, object.height] = shape.slice(1);
            object.setProperty("building", shape[5]);
            layer.addObject(object);
        }
        map.macro("Add", () => map.addLayer(layer));
    });
    map.undo();
    return { objects: made.length, action, again, alone };
}

/** From erasing a row of cells until the colliders have followed. */
function* timeStroke(map, row) {
    const colliders = layerNamed(map, "Colliders");
    const before = colliders.objectCount;
    map.currentLayer = layerNamed(map, "Collision");
    map.selectedArea.set(Qt.rect(0, row, map.width, 1));
    tiled.trigger("Delete");
    const start = Date.now();
    yield* wait(() => colliders.objectCount !== before);
    return Date.now() - start;
}

export function* town(open) {
    const map = open("town.tmx");
    const rounds = Array.from({ length: 9 }, () => timeGenerating(map));
    const strokes = [];
    generate();
    tiled.trigger("tmxcollider.updateWhileDrawing");
    for (const row of [8, 32, 56, 80, 104]) {
        strokes.push(yield* timeStroke(map, row));
    }
    tiled.trigger("tmxcollider.updateWhileDrawing");
    console.log(`TIMES ${JSON.stringify({ rounds, strokes })}`);
}
