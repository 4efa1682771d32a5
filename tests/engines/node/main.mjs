// The driver of the loaders in JavaScript: main.mjs ENGINE FILE [INDEX X Y]. With the last three,
// it loads only that building or frame, at that place. tests/command/loaders.py describes the rest.
import { readFileSync } from "node:fs";
import { argv, stdout } from "node:process";

const [name, path, ...only] = argv.slice(2);
const file = JSON.parse(readFileSync(path, "utf8"));
const { makeWorld } = await import(name === "phaser" ? "./matter.mjs" : `./${name}.mjs`);
const world = await makeWorld(file, file.yUp ? -10 : 10, name);
const print = (...fields) => stdout.write(fields.join("\t") + "\n");

let refusal = "";
try {
    if (only.length) {
        const [index, x, y] = only.map(Number);
        world.addOne(Object.values(file.buildings ?? file.frames)[index], { x, y });
    } else {
        world.addAll();
    }
} catch (error) {
    refusal = error.message;
}
print("world", world.countBuildings(), refusal);
for (const { building, material, values, numbers } of world.shapes()) {
    print("shape", building, material, values.join(" "), numbers.join(" "));
}
for (const line of readFileSync(0, "utf8").split("\n").filter(Boolean)) {
    const words = line.split(" ");
    const [x, y, size, round, vx, vy, friction, driven] = words.map(Number);
    const [category, mask, steps] = words.slice(8);
    const body = world.addMover({ x, y, size, round, vx, vy, friction, category, mask });
    const trace = Array.from({ length: Number(steps) }, () => body.step(driven));
    print("body", trace.flat().join(" "), Number(body.sensed));
    body.remove();
}
