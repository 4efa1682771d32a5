// planck.js, for main.mjs.
import * as planck from "planck";

import { addBuilding, addColliders, hitOf } from "../../../plugin/planck/tmxcollider.mjs";

const bits = (digits) => Number(BigInt.asIntN(32, BigInt(digits)));

function* shapesOf(body, fixture) {
    const shape = fixture.getShape();
    const placed = (...points) =>
        points.map((point) => body.getWorldPoint(point)).flatMap(({ x, y }) => [x, y]);
    const numbersOf = {
        circle: () => [...placed(shape.getCenter()), shape.getRadius()],
        polygon: () => placed(...shape.m_vertices),
        edge: () => placed(shape.m_vertex1, shape.m_vertex2),
        chain: (child) => placed(shape.getVertex(child), shape.getVertex(child + 1)),
    };
    for (let child = 0; child < shape.getChildCount(); child++) {
        yield {
            building: body.getUserData().id,
            material: fixture.getUserData().name,
            values: [
                fixture.getFriction(),
                fixture.getRestitution(),
                fixture.getDensity(),
                Number(fixture.isSensor()),
                fixture.getFilterCategoryBits() >>> 0,
                fixture.getFilterMaskBits() >>> 0,
            ],
            numbers: numbersOf[shape.getType()](child),
            hit: hitOf(fixture),
        };
    }
}

function addMover(world, { x, y, size, round, vx, vy, friction, category, mask }) {
    const body = world.createDynamicBody({
        position: { x, y },
        linearVelocity: { x: vx, y: vy },
        fixedRotation: true,
    });
    body.createFixture(round ? new planck.Circle(size / 2) : new planck.Box(size / 2, size / 2), {
        density: 1,
        friction,
        filterCategoryBits: bits(category),
        filterMaskBits: bits(mask),
    });
    return {
        hit: hitOf(body.getFixtureList()),
        sensed: false,
        step(driven) {
            if (driven) {
                body.setLinearVelocity({ x: vx, y: body.getLinearVelocity().y });
            }
            world.step(1 / 60, 8, 3);
            for (let edge = body.getContactList(); edge; edge = edge.next) {
                const { contact } = edge;
                this.sensed ||=
                    contact.isTouching() &&
                    (contact.getFixtureA().isSensor() || contact.getFixtureB().isSensor());
            }
            return [body.getPosition().x, body.getPosition().y];
        },
        remove: () => world.destroyBody(body),
    };
}

export function makeWorld(file, gravity) {
    const world = new planck.World({ x: 0, y: gravity });
    let bodies = [];
    return {
        addAll: (position) => (bodies = addColliders(planck, world, file, position)),
        addOne: (building, position) =>
            (bodies = [addBuilding(planck, world, file, building, position)]),
        countBuildings: () => world.getBodyCount(),
        *shapes() {
            for (const body of bodies) {
                for (let fixture = body.getFixtureList(); fixture; fixture = fixture.getNext()) {
                    yield* shapesOf(body, fixture);
                }
            }
        },
        addMover: (wanted) => addMover(world, wanted),
    };
}
