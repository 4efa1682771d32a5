// Matter, for main.mjs: the package itself, or the copy in Phaser, which is
// Phaser.Physics.Matter.Matter in a game. LINE_WIDTH in the environment is the loader's lineWidth.
import { addBuilding, addColliders, hitOf } from "../../../plugin/matter/tmxcollider.mjs";

const modules = {
    matter: "matter-js",
    phaser: "../node_modules/phaser/src/physics/matter-js/CustomMain.js",
};
const bits = (digits) => Number(BigInt.asIntN(32, BigInt(digits)));

function shapeOf(body, scale) {
    const { friction, restitution, isSensor, collisionFilter, circleRadius, position, vertices } =
        body;
    const pixels = circleRadius
        ? [position.x, position.y, circleRadius]
        : vertices.flatMap(({ x, y }) => [x, y]);
    const density = body._original.density * scale ** 2; // For when it stops being static.
    return {
        building: body.label,
        material: body.plugin.tmxcollider.material.name,
        values: [
            friction,
            restitution,
            density,
            Number(isSensor),
            collisionFilter.category >>> 0,
            collisionFilter.mask >>> 0,
        ],
        numbers: pixels.map((value) => value / scale),
        hit: hitOf(body),
    };
}

function addMover(Matter, engine, scale, { x, y, size, round, vx, vy, friction, category, mask }) {
    const collisionFilter = { category: bits(category), mask: bits(mask), group: 0 };
    const options = { friction, frictionAir: 0, frictionStatic: 0, collisionFilter };
    const body = round
        ? Matter.Bodies.circle(x * scale, y * scale, (size * scale) / 2, options)
        : Matter.Bodies.rectangle(x * scale, y * scale, size * scale, size * scale, options);
    Matter.Body.setInertia(body, Infinity);
    Matter.Body.setVelocity(body, { x: (vx * scale) / 60, y: (vy * scale) / 60 });
    Matter.Composite.add(engine.world, body);
    return {
        hit: hitOf(body),
        sensed: false,
        step(driven) {
            if (driven) {
                Matter.Body.setVelocity(body, { x: (vx * scale) / 60, y: body.velocity.y });
            }
            Matter.Engine.update(engine, 1000 / 60);
            this.sensed ||= engine.pairs.list.some(
                ({ bodyA, bodyB, isActive }) => isActive && (bodyA.isSensor || bodyB.isSensor),
            );
            return [body.position.x / scale, body.position.y / scale];
        },
        remove: () => Matter.Composite.remove(engine.world, body),
    };
}

export async function makeWorld(file, gravity, name, env) {
    const Matter = (await import(modules[name])).default;
    const scale = file.pixelsPerMeter;
    const engine = Matter.Engine.create({ gravity: { x: 0, y: gravity, scale: scale / 1e6 } });
    const lineWidth = Number(env.LINE_WIDTH ?? 0);
    return {
        addAll: ({ x, y } = { x: 0, y: 0 }) =>
            addColliders(Matter, engine, file, { lineWidth, x: x * scale, y: y * scale }),
        addOne: (building, { x, y }) =>
            addBuilding(Matter, engine, file, building, { x: x * scale, y: y * scale }),
        countBuildings: () => engine.world.composites.length + engine.world.bodies.length,
        shapes: () => Matter.Composite.allBodies(engine.world).map((body) => shapeOf(body, scale)),
        addMover: (wanted) => addMover(Matter, engine, scale, wanted),
    };
}
