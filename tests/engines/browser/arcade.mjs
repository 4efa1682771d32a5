// The driver of Phaser's Arcade physics, in a browser. It posts each answer, and gets the next request
// in return. A request's name is the folder of tests/ whose Phaser it wants. Unless the environment
// has NO_OWN_MATERIALS, the loader is told that the game applies friction and restitution.
/* global fetch */
import { addBuilding, addColliders, hitOf } from "../../../plugin/arcade/tmxcollider.mjs";
import { answer } from "../node/answer.mjs";

const bits = (digits) => Number(BigInt.asIntN(32, BigInt(digits)));
const games = {};

async function startGame(name) {
    const Phaser = await import(`../../${name}/node_modules/phaser/dist/phaser.esm.min.js`);
    const game = await new Promise((postBoot) => {
        const physics = { default: "arcade" };
        new Phaser.Game({ type: Phaser.HEADLESS, audio: { noAudio: true }, physics, callbacks: { postBoot } });
    });
    game.loop.stop(); // The driver makes the steps.
    return game;
}

function shapeOf(body, groups, scale) {
    const { left, top, right, bottom, center, halfWidth, gameObject } = body;
    const corners = [left, top, right, top, right, bottom, left, bottom];
    const flat = left === right || top === bottom ? [left, top, right, bottom] : corners;
    const isSensor = groups.sensors.contains(gameObject) && !groups.solids.contains(gameObject);
    return {
        building: gameObject.name,
        material: hitOf(body).material.name,
        values: [0, 0, 0, Number(isSensor), body.collisionCategory >>> 0, body.collisionMask >>> 0],
        numbers: (body.isCircle ? [center.x, center.y, halfWidth] : flat).map((n) => n / scale),
        hit: hitOf(gameObject),
    };
}

function addMover(scene, groups, scale, { x, y, size, round, vx, vy, category, mask }) {
    const zone = scene.add.zone(x * scale, y * scale, size * scale, size * scale);
    const { body } = scene.physics.add.existing(zone);
    if (round) {
        body.setCircle((size * scale) / 2);
    }
    body.setVelocity(vx * scale, vy * scale);
    body.setCollisionCategory(bits(category)).setCollidesWith(bits(mask));
    const mover = {
        hit: hitOf(zone),
        sensed: false,
        step(driven) {
            if (driven) {
                body.setVelocityX(vx * scale);
            }
            scene.physics.world.singleStep();
            return [zone.x / scale, zone.y / scale];
        },
        remove: () => [...colliders, zone].forEach((item) => item.destroy()),
    };
    const colliders = [
        scene.physics.add.collider(zone, groups.solids),
        scene.physics.add.overlap(zone, groups.sensors, () => (mover.sensed = true)),
    ];
    return mover;
}

async function makeWorld(file, gravity, name, env) {
    const game = (games[name] ??= await startGame(name));
    const scale = file.pixelsPerMeter;
    const physics = { arcade: { gravity: { x: 0, y: gravity * scale } } };
    const scene = game.scene.add("level", { physics }, true);
    const ownMaterials = !env.NO_OWN_MATERIALS;
    const at = ({ x, y } = { x: 0, y: 0 }) => ({ x: x * scale, y: y * scale, ownMaterials });
    const bodies = () => scene.physics.world.staticTree.all();
    let groups = null;
    return {
        addAll: (position) => (groups = addColliders(scene, file, at(position))),
        addOne(building, position) {
            groups = addColliders(scene, { ...file, buildings: [] });
            addBuilding(scene, file, building, { ...at(position), groups });
        },
        countBuildings: () => new Set(bodies().map((body) => body.gameObject.name)).size,
        shapes: () => bodies().map((body) => shapeOf(body, groups, scale)),
        addMover: (wanted) => addMover(scene, groups, scale, wanted),
        free: () => game.scene.remove("level"),
    };
}

for (let result = {}; ; ) {
    const response = await fetch("/", { method: "POST", body: JSON.stringify(result) });
    result = await answer(makeWorld, await response.json());
}
