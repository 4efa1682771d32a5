// Lets bodies loose among the buildings, and tells what became of each.
import { performance } from "node:perf_hooks";

import { b2, using } from "./box2d.mjs";
import { withWorld } from "./world.mjs";

const now = () => performance.now() / 1000;
const step = (world) => b2.b2World_Step(world, 1 / 60, 4);
const pair = (vector) => using(vector, ({ x, y }) => [x, y]);
const scratch = new b2.b2Vec2();

function addBody(world, { x, y, angle = 0, vx = 0, vy = 0 }) {
    return using(b2.b2DefaultBodyDef(), (definition) => {
        definition.type = b2.b2BodyType.b2_dynamicBody;
        definition.position.Set(x, y);
        // b2MakeRot is only an approximation, and a tilted body would not lie flat on its slope.
        definition.rotation.c = Math.cos(angle);
        definition.rotation.s = Math.sin(angle);
        definition.linearVelocity.Set(vx, vy);
        definition.motionLocks.angularZ = true;
        definition.enableSleep = false;
        return b2.b2CreateBody(world, definition);
    });
}

function addShape(body, { size, round, friction = 0, restitution = 0 }) {
    return using(b2.b2DefaultShapeDef(), (definition) => {
        definition.density = 1;
        definition.material.friction = friction;
        definition.material.restitution = restitution;
        definition.enableSensorEvents = true;
        definition.filter.groupIndex = -1; // Each is an experiment of its own.
        if (round) {
            return using(new b2.b2Circle(), (circle) => {
                circle.center.Set(0, 0);
                circle.radius = size / 2;
                return b2.b2CreateCircleShape(body, definition, circle);
            });
        }
        return using(b2.b2MakeSquare(size / 2), (square) =>
            b2.b2CreatePolygonShape(body, definition, square),
        );
    });
}

class Mover {
    taken = 0;
    report = { slowest: 1, sensed: false, path: [] };

    constructor(world, wanted) {
        const { vx = 0, vy = 0, ax = 0, ay = 0, settle = 0, steps, driven, traced } = wanted;
        Object.assign(this, { settle, steps: settle + steps, driven, traced });
        this.body = addBody(world, wanted);
        this.shape = addShape(this.body, wanted);
        this.force = [ax, ay].map((part) => part * b2.b2Body_GetMass(this.body));
        this.velocity = [vx, vy];
        this.speed = Math.hypot(vx, vy);
        this.heading = [vx / this.speed, vy / this.speed];
    }

    get done() {
        return this.taken >= this.steps;
    }

    get headway() {
        return this.velocity[0] * this.heading[0] + this.velocity[1] * this.heading[1];
    }

    beforeStep() {
        if (this.force.some(Boolean)) {
            scratch.Set(...this.force);
            b2.b2Body_ApplyForceToCenter(this.body, scratch, true);
        }
        if (this.driven) {
            const lacking = (this.taken < this.settle ? 0 : this.speed) - this.headway;
            const along = (axis) => this.velocity[axis] + lacking * this.heading[axis];
            scratch.Set(along(0), along(1));
            b2.b2Body_SetLinearVelocity(this.body, scratch);
        }
    }

    afterStep(sensedShapes) {
        if (this.driven) {
            this.velocity = pair(b2.b2Body_GetLinearVelocity(this.body));
            if (this.taken >= this.settle) {
                this.report.slowest = Math.min(this.report.slowest, this.headway / this.speed);
            }
        }
        this.report.sensed ||= sensedShapes.includes(this.shape.index1);
        this.taken++;
        if (this.traced || this.done) {
            this.report.path.push(pair(b2.b2Body_GetPosition(this.body)));
        }
        if (this.done) {
            b2.b2DestroyBody(this.body);
        }
    }
}

function newlySensed(world) {
    return using(b2.b2World_GetSensorEvents(world), (events) => {
        const visitor = (_, at) => events.GetBeginEvent(at).visitorShapeId.index1;
        return Array.from({ length: events.beginCount }, visitor);
    });
}

export function move(file, { gravity, bodies }) {
    let start = now();
    return withWorld(file, gravity, (world) => {
        step(world); // The first step looks at every new shape, which is a cost of building.
        const building = now() - start;
        const movers = bodies.map((wanted) => new Mover(world, wanted));
        let stepping = 0;
        for (let left = movers; left.length; left = left.filter((mover) => !mover.done)) {
            left.forEach((mover) => mover.beforeStep());
            start = now();
            step(world);
            stepping += now() - start;
            const sensedShapes = newlySensed(world);
            left.forEach((mover) => mover.afterStep(sensedShapes));
        }
        return { building, stepping, bodies: movers.map((mover) => mover.report) };
    });
}
