// Box2D v3 as WebAssembly, for main.mjs. Only worlds are freed, for Box2D has room for few.
import {
    addBuilding,
    addColliders,
    hitOf,
    isLevelShape,
    materialOf,
} from "../../../plugin/box2d3/tmxcollider.mjs";
import { b2 } from "../../box2d/v3/box2d.mjs";

function numbersOf(body, shape) {
    const placed = (...points) =>
        points.map((point) => b2.b2Body_GetWorldPoint(body, point)).flatMap(({ x, y }) => [x, y]);
    const type = b2.b2Shape_GetType(shape);
    if (type === b2.b2ShapeType.b2_circleShape) {
        const { center, radius } = b2.b2Shape_GetCircle(shape);
        return [...placed(center), radius];
    }
    if (type === b2.b2ShapeType.b2_polygonShape) {
        const polygon = b2.b2Shape_GetPolygon(shape);
        return placed(...Array.from({ length: polygon.count }, (_, at) => polygon.GetVertex(at)));
    }
    const isLone = type === b2.b2ShapeType.b2_segmentShape;
    const { point1, point2 } = isLone
        ? b2.b2Shape_GetSegment(shape)
        : b2.b2Shape_GetChainSegment(shape).segment;
    return placed(point1, point2);
}

function shapesOf(world, file, building, body) {
    return b2.b2Body_GetShapes(body, b2.b2Body_GetShapeCount(body)).map((shape) => ({
        building: building.id,
        material: materialOf(b2, file, shape).name,
        values: [
            b2.b2Shape_GetFriction(shape),
            b2.b2Shape_GetRestitution(shape),
            b2.b2Shape_GetDensity(shape),
            Number(b2.b2Shape_IsSensor(shape)),
            b2.b2Shape_GetFilter(shape).getCategoryBits64(),
            b2.b2Shape_GetFilter(shape).getMaskBits64(),
        ],
        numbers: numbersOf(body, shape),
        hit: hitOf(world, shape),
    }));
}

function addMover(world, { x, y, size, round, vx, vy, friction, category, mask }) {
    const definition = b2.b2DefaultBodyDef();
    definition.type = b2.b2BodyType.b2_dynamicBody;
    definition.position.Set(x, y);
    definition.linearVelocity.Set(vx, vy);
    definition.motionLocks.angularZ = true;
    const body = b2.b2CreateBody(world, definition);
    const shape = b2.b2DefaultShapeDef();
    shape.material.friction = friction;
    shape.filter.setCategoryBits64(category);
    shape.filter.setMaskBits64(mask);
    shape.enableSensorEvents = true;
    const circle = new b2.b2Circle();
    circle.center.Set(0, 0);
    circle.radius = size / 2;
    if (round) {
        b2.b2CreateCircleShape(body, shape, circle);
    } else {
        b2.b2CreatePolygonShape(body, shape, b2.b2MakeSquare(size / 2));
    }
    return {
        hit: hitOf(world, b2.b2Body_GetShapes(body, 1)[0]),
        sensed: false,
        step(driven) {
            if (driven) {
                b2.b2Body_SetLinearVelocity(
                    body,
                    new b2.b2Vec2(vx, b2.b2Body_GetLinearVelocity(body).y),
                );
            }
            b2.b2World_Step(world, 1 / 60, 4);
            const events = b2.b2World_GetSensorEvents(world);
            for (let at = 0; at < events.beginCount; at++) {
                this.sensed ||= !isLevelShape(b2, world, events.GetBeginEvent(at).visitorShapeId);
            }
            const position = b2.b2Body_GetPosition(body);
            return [position.x, position.y];
        },
        remove: () => b2.b2DestroyBody(body),
    };
}

export function makeWorld(file, gravity) {
    const definition = b2.b2DefaultWorldDef();
    definition.gravity.Set(0, gravity);
    const world = b2.b2CreateWorld(definition);
    let added = [];
    return {
        addAll: (position) => {
            const bodies = addColliders(b2, world, file, position);
            added = bodies.map((body, at) => [file.buildings[at], body]);
        },
        addOne: (building, position) =>
            (added = [[building, addBuilding(b2, world, file, building, position)]]),
        countBuildings: () => b2.b2World_GetCounters(world).bodyCount,
        shapes: () => added.flatMap(([building, body]) => shapesOf(world, file, building, body)),
        addMover: (wanted) => addMover(world, wanted),
        free: () => b2.b2DestroyWorld(world),
    };
}
