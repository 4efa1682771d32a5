// The driver of the loaders in JavaScript: main.mjs ENGINE FILE [FRAME]. With a frame, the file is
// an atlas, and only that is loaded, at its place. tests/command/loaders.py describes the rest.
import { equal } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { argv, env, stdout } from "node:process";

const [name, path, frameName] = argv.slice(2);
const content = JSON.parse(readFileSync(path, "utf8"));
const frame = content.frames?.[frameName];
const file = frame ? content.meta.maps[frame.place.map] : content;
const { makeWorld } = await import(name === "phaser" ? "./matter.mjs" : `./${name}.mjs`);
const world = await makeWorld(file, file.yUp ? -10 : 10, name);
const print = (...fields) => stdout.write(fields.join("\t") + "\n");

let refusal = "";
try {
    if (frame) {
        const { x, y } = frame.place;
        world.addOne(frame.colliders, { x: x / file.pixelsPerMeter, y: y / file.pixelsPerMeter });
    } else {
        world.addAll(env.LEVEL_X && { x: Number(env.LEVEL_X), y: Number(env.LEVEL_Y) });
    }
} catch (error) {
    refusal = error.message;
}
print("world", world.countBuildings(), refusal);
for (const { building, material, values, numbers, hit } of world.shapes()) {
    equal(`${hit.building.id} ${hit.material.name}`, `${building} ${material}`);
    const lists = [values, numbers, hit.cells ?? [0, 0, 0, 0]].map((list) => list.join(" "));
    print("shape", building, material, ...lists, hit.object?.id ?? 0);
}
for (const line of readFileSync(0, "utf8").split("\n").filter(Boolean)) {
    const words = line.split(" ");
    const [x, y, size, round, vx, vy, friction, driven] = words.map(Number);
    const [category, mask, steps] = words.slice(8);
    const body = world.addMover({ x, y, size, round, vx, vy, friction, category, mask });
    equal(body.hit, undefined);
    const trace = Array.from({ length: Number(steps) }, () => body.step(driven));
    print("body", trace.flat().join(" "), Number(body.sensed));
    body.remove();
}
