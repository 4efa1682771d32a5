// What the drivers in JavaScript share, in Node.js and in a browser. tests/command/loaders.py
// describes a request and its answer.

function check(isSo, what) {
    if (!isSo) {
        throw new Error(`it is not so that ${what}`);
    }
}

async function run(makeWorld, { name, text, frame: frameName, env, bodies }) {
    const content = JSON.parse(text);
    const frame = content.frames?.[frameName];
    const file = frame ? content.meta.maps[frame.place.map] : content;
    const world = await makeWorld(file, file.yUp ? -10 : 10, name, env);
    const lines = [];
    const print = (...fields) => lines.push(fields.join("\t") + "\n");

    let refusal = "";
    try {
        if (frame) {
            const [x, y] = [frame.place.x, frame.place.y].map((n) => n / file.pixelsPerMeter);
            world.addOne(frame.colliders, { x, y });
        } else {
            world.addAll(env.LEVEL_X && { x: Number(env.LEVEL_X), y: Number(env.LEVEL_Y) });
        }
    } catch (error) {
        refusal = error.message;
    }
    print("world", world.countBuildings(), refusal);
    for (const { building, material, values, numbers, hit } of world.shapes()) {
        check(hit.building.id === building && hit.material.name === material, "a hit is its shape's");
        const lists = [values, numbers, hit.cells ?? [0, 0, 0, 0]].map((list) => list.join(" "));
        print("shape", building, material, ...lists, hit.object?.id ?? 0);
    }
    for (const line of bodies.split("\n").filter(Boolean)) {
        const words = line.split(" ");
        const [x, y, size, round, vx, vy, friction, driven] = words.map(Number);
        const [category, mask, steps] = words.slice(8);
        const body = world.addMover({ x, y, size, round, vx, vy, friction, category, mask });
        check(body.hit === undefined, "a game's own body has no hit");
        const trace = Array.from({ length: Number(steps) }, () => body.step(driven));
        print("body", trace.flat().join(" "), Number(body.sensed));
        body.remove();
    }
    world.free?.();
    return lines.join("");
}

export function answer(makeWorld, request) {
    return run(makeWorld, request).then(
        (output) => ({ output }),
        (error) => ({ error: error.stack }),
    );
}
