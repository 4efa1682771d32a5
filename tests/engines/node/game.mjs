// Plays the sample game in planck.js, from its exported files alone: game.mjs BUILD-FOLDER.
// It prints what happens, as a line of JSON for each event.
import { readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { argv, stdout } from "node:process";

import * as planck from "planck";

import { addColliders, hitOf } from "../../../plugin/planck/tmxcollider.mjs";

/** @typedef {{x?: number, y?: number}} Keys The arrows that are held: -1, 0 or 1 on each axis. */

const SPEED = 4;
const REACH = 0.8;
const MOST_STEPS = 2000;

/** @type {planck.World} */
let world;
/** @type {planck.Body} */
let player;
/** @type {{name: string, x: number, y: number, properties: {gravity: number}}[]} */
let spawns;

// ---- The game ----

/** @type {(event: string, details?: object) => void} */
function report(event, details = {}) {
    stdout.write(JSON.stringify({ event, ...player.getPosition(), ...details }) + "\n");
}

/**
 * Loads a map or the world, and puts the player on one of its spawn points.
 * @param {string} source The name of Tiled's file.
 * @param {string} spawnName
 */
function enter(source, spawnName) {
    const file = JSON.parse(readFileSync(join(argv[2], `${parse(source).name}.json`), "utf8"));
    spawns = file.points;
    const { x, y, properties } = spawns.find(({ name }) => name === spawnName);
    world = new planck.World({ x: 0, y: properties.gravity });
    addColliders(planck, world, file);
    player = world.createDynamicBody({ position: { x, y }, fixedRotation: true });
    player.createFixture({ shape: new planck.Box(0.3, 0.4), density: 1, friction: 0 });
    report("spawned", { in: source });
}

/**
 * What the loader knows of a shape of this material that the player touches, or undefined.
 * @param {string} material
 */
function touched(material) {
    for (let edge = player.getContactList(); edge; edge = edge.next) {
        const hit = hitOf(edge.contact.getFixtureA()) ?? hitOf(edge.contact.getFixtureB());
        if (edge.contact.isTouching() && hit.material.name === material) {
            return hit;
        }
    }
    return undefined;
}

/**
 * One frame. Gives whether the player has left the level.
 * @param {Keys} keys
 */
function step({ x = 0, y = 0 }) {
    const steersY = world.getGravity().y === 0 || (y !== 0 && touched("ladder"));
    player.setGravityScale(steersY ? 0 : 1);
    const down = steersY ? y * SPEED : player.getLinearVelocity().y;
    player.setLinearVelocity({ x: x * SPEED, y: down });
    world.step(1 / 60);
    if (touched("spikes")) {
        report("hurt");
        enter("game.world", "start");
        return true;
    }
    const door = touched("door")?.object;
    if (door) {
        report("door", { name: door.name, map: door.map });
        enter(door.properties.to, door.properties.spawn);
    }
    return Boolean(door);
}

/**
 * Breaks a brick that is within reach.
 * @param {number} way -1 for the left, and 1 for the right.
 */
function punch(way) {
    const from = player.getPosition();
    let brick;
    world.rayCast(from, { x: from.x + way * REACH, y: from.y }, (fixture, _at, _normal, share) => {
        brick = fixture.getUserData().name === "brick" ? fixture.getBody() : undefined;
        return share;
    });
    if (brick) {
        world.destroyBody(brick);
        const left = [];
        for (let body = world.getBodyList(); body; body = body.getNext()) {
            left.push(body.getFixtureList().getUserData()?.name);
        }
        const bricksLeft = left.filter((name) => name === "brick").length;
        report("broke", { brick: brick.getUserData().id, bricksLeft });
    }
}

// ---- The player ----

/**
 * Holds keys until something is so, the player is stopped, or the level is left.
 * @param {Keys} keys
 * @param {() => unknown} isDone
 */
function hold(keys, isDone = () => false) {
    let stillSteps = 0;
    for (let steps = 0; steps < MOST_STEPS; steps++) {
        const before = player.getPosition().clone();
        if (step(keys) || isDone()) {
            return;
        }
        const isStill = planck.Vec2.distance(before, player.getPosition()) < 0.001;
        stillSteps = isStill ? stillSteps + 1 : 0;
        if (stillSteps === 10) {
            report("stopped");
            return;
        }
    }
    throw new Error(`holding ${JSON.stringify(keys)} leads nowhere`);
}

const at = () => player.getPosition();

// Over the hill and the spikes into the keep, up the ladder, and through the wall to the door.
enter("game.world", "start");
hold({ x: 1 }, () => touched("ladder") && at().x % 1 > 0.45 && at().x % 1 < 0.55);
report("at the ladder");
hold({ y: -1 }, () => !touched("ladder"));
hold({});
hold({ x: -1 });
punch(-1);
hold({ x: -1 });

// To the water's edge, over the bridge, and into the cottage.
hold({ y: 1 }, () => at().y > 8.5);
hold({ x: 1 });
hold({ y: -1 }, () => at().y < 7);
hold({ x: 1 }, () => at().x > spawns.find(({ name }) => name === "porch").x);
hold({ y: -1 });

// Against the table, and along it while pushing at it; then to the wall.
hold({ x: -1 }, () => at().x < 5.5);
hold({ y: -1 });
hold({ x: -1, y: -1 }, () => at().x < 3.5);
report("along the table");
hold({ x: -1 });

// What falls short of the ramp lands on the spikes.
enter("game.world", "start");
player.setPosition({ x: 16.5, y: 9.8 });
hold({});
