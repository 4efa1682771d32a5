// Rapier, for main.mjs. With CHARACTER in the environment, a character controller moves the bodies.
// With DROP, the game has an event queue, and a hook that lets them through one-way platforms.
import RAPIER from "@dimforge/rapier2d-compat";

import {
    addBuilding,
    addColliders,
    hitOf,
    obstaclesOf,
} from "../../../plugin/rapier/tmxcollider.mjs";

await RAPIER.init();
const dropping = [new RAPIER.EventQueue(true), { filterContactPair: () => null }];

/** The numbers of each of a collider's shapes, as Rapier has them. */
function numbersOf(collider) {
    const { x, y } = collider.translation();
    const placed = (numbers) => Array.from(numbers, (value, at) => value + (at % 2 ? y : x));
    if (collider.shapeType() === RAPIER.ShapeType.Ball) {
        return [[x, y, collider.radius()]];
    }
    if (collider.shapeType() === RAPIER.ShapeType.Cuboid) {
        const { x: hw, y: hh } = collider.halfExtents();
        return [placed([-hw, -hh, hw, -hh, hw, hh, -hw, hh])];
    }
    if (collider.shapeType() === RAPIER.ShapeType.Compound) {
        collider.clearShapeCache();
        const fan = collider.shape.shapes;
        const corners = [fan[0].a, fan[0].b, ...fan.map(({ c }) => c)];
        return [placed(corners.flatMap((corner) => [corner.x, corner.y]))];
    }
    const numbers = placed(collider.vertices());
    if (collider.shapeType() !== RAPIER.ShapeType.Polyline) {
        return [numbers];
    }
    const ends = Array.from(collider.indices(), (at) => numbers.slice(2 * at, 2 * at + 2));
    return ends.flatMap((end, at) => (at % 2 ? [] : [[...end, ...ends[at + 1]]]));
}

function shapesOf(collider) {
    return numbersOf(collider).map((numbers) => ({
        building: collider.parent().userData.id,
        material: hitOf(collider).material.name,
        values: [
            collider.friction(),
            collider.restitution(),
            collider.density(),
            Number(collider.isSensor()),
            collider.collisionGroups() >>> 16,
            collider.collisionGroups() & 0xffff,
        ],
        numbers,
        hit: hitOf(collider),
    }));
}

function addMover(world, env, { x, y, size, round, vx, vy, friction, category, mask }) {
    const { ColliderDesc, RigidBodyDesc } = RAPIER;
    const kind = env.CHARACTER
        ? RigidBodyDesc.kinematicPositionBased()
        : RigidBodyDesc.dynamic().setLinvel(vx, vy).lockRotations();
    const body = world.createRigidBody(kind.setTranslation(x, y));
    const shape = round ? ColliderDesc.ball(size / 2) : ColliderDesc.cuboid(size / 2, size / 2);
    shape.setFriction(friction).setCollisionGroups(category * 2 ** 16 + Number(mask));
    if (friction === 0) {
        shape.setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min);
    }
    const collider = world.createCollider(shape, body);
    const controller = world.createCharacterController(0.01);
    controller.setUp({ x: 0, y: -Math.sign(world.gravity.y) });
    const walk = () => {
        vy += world.gravity.y / 60;
        const wish = { x: vx / 60, y: vy / 60 };
        const filter = obstaclesOf(world, collider, wish);
        controller.computeColliderMovement(collider, wish, undefined, undefined, filter);
        const [from, by] = [body.translation(), controller.computedMovement()];
        body.setNextKinematicTranslation({ x: from.x + by.x, y: from.y + by.y });
        vy = controller.computedGrounded() && vy * world.gravity.y > 0 ? 0 : vy;
    };
    return {
        hit: hitOf(collider),
        sensed: false,
        step(driven) {
            if (env.CHARACTER) {
                walk();
            } else if (driven) {
                body.setLinvel({ x: vx, y: body.linvel().y }, true);
            }
            world.step(...(env.DROP ? dropping : []));
            world.intersectionPairsWith(collider, (other) => {
                this.sensed ||= world.intersectionPair(collider, other);
            });
            const position = body.translation();
            return [position.x, position.y];
        },
        remove() {
            world.removeCharacterController(controller);
            world.removeRigidBody(body);
        },
    };
}

export function makeWorld(file, gravity, _, env) {
    const world = new RAPIER.World({ x: 0, y: gravity });
    return {
        addAll: (position) => addColliders(RAPIER, world, file, position),
        addOne: (building, position) => addBuilding(RAPIER, world, file, building, position),
        countBuildings: () => world.bodies.len(),
        shapes: () => world.colliders.getAll().flatMap(shapesOf),
        addMover: (wanted) => addMover(world, env, wanted),
        free: () => world.free(),
    };
}
