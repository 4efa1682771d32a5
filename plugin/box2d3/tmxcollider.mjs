// Loads a tmxcollider file into Box2D v3, as box2d3-wasm offers it. MIT licence; copy it into your
// game.
//
//     const bodies = addColliders(b2, world, file);
//
// The first one-way platform sets the world's pre-solve callback. If the game has one of its own,
// set it afterwards, and call `holds` from it.

/** @typedef {Awaited<ReturnType<typeof import("box2d3-wasm")>>} Box2D */
/** @typedef {ReturnType<Box2D["b2CreateWorld"]>} WorldId */
/** @typedef {ReturnType<Box2D["b2CreateBody"]>} BodyId */
/** @typedef {ReturnType<Box2D["b2CreateCircleShape"]>} ShapeId */
/** @typedef {InstanceType<Box2D["b2Vec2"]>} Vec2 */
/** @typedef {ReturnType<Box2D["b2MakePolygon"]>} Polygon */
/** @typedef {{x: number, y: number}} Point */
/**
 * @typedef {object} Material
 * @property {string} name
 * @property {{friction?: number, restitution?: number, density?: number, sensor?: boolean,
 *     oneway?: boolean, onewayDirection?: string, category?: string, mask?: string}} properties
 */
/**
 * @typedef {{id: number, name: string, class: string, layer: string, x: number, y: number,
 *     properties: Record<string, any>}} MapObject A record, from --object-data.
 */
/** @typedef {{cells?: number[], object?: MapObject}} Shape */
/**
 * @typedef {object} Building Of a collider file, or the `colliders` of an atlas's frame.
 * @property {string} id
 * @property {MapObject} [object]
 * @property {(Shape & {cx: number, cy: number, hw: number, hh: number, material: number})[]} boxes
 * @property {(Shape & {points: Point[], material: number})[]} polygons
 * @property {(Shape & {cx: number, cy: number, radius: number, material: number})[]} circles
 * @property {(Shape & {points: Point[], loop: boolean, materials: number[]})[]} chains
 */
/**
 * @typedef {Shape & {building: Building, material: Material}} Hit What a shape was made from. Its
 *     `object` is its own record, or else its building's.
 */
/**
 * @typedef {object} Header
 * @property {number} version
 * @property {number} pixelsPerMeter
 * @property {boolean} yUp
 * @property {Material[]} materials
 */

// A shape's userMaterialId is the index of its material, with these flags.
const ONE_WAY = 1 << 30;
const POSITIVE = 1 << 29; // It faces the way in which its axis grows.
const SIDEWAYS = 1 << 28; // That axis is x.
const SLOP = 0.005;
const RANGE = 100000;

/** @type {WeakSet<WorldId>} */
const watched = new WeakSet();

/** @type {WeakMap<WorldId, Map<number, {generation: number, hit: Hit}>>} Our shapes, by index. */
const hits = new WeakMap();

/** @type {WeakMap<WorldId, Map<number, number>>} The generation of each body of ours, by index. */
const added = new WeakMap();

/**
 * Calls `use` with an object in the engine's memory, which no garbage collector frees.
 * @template {{delete(): void}} Made
 * @template Result
 * @param {Made} object
 * @param {(object: Made) => Result} use
 * @returns {Result}
 */
function using(object, use) {
    try {
        return use(object);
    } finally {
        object.delete();
    }
}

/** @type {(b2: Box2D, shape: ShapeId) => number} */
const markOf = (b2, shape) =>
    using(b2.b2Shape_GetSurfaceMaterial(shape), (surface) => Number(surface.userMaterialId));

/**
 * The material of a shape that was made from `file`.
 * @param {Box2D} b2
 * @param {Header} file
 * @param {ShapeId} shape
 * @returns {Material}
 */
export function materialOf(b2, file, shape) {
    return file.materials[markOf(b2, shape) & (SIDEWAYS - 1)];
}

/**
 * @param {WorldId} world The object that the loader was given.
 * @param {ShapeId} shape
 * @returns {Hit | undefined} Nothing for a shape that is no level's.
 */
export function hitOf(world, shape) {
    const found = hits.get(world)?.get(shape.index1);
    return found?.generation === shape.generation ? found.hit : undefined;
}

/**
 * Whether this loader added a shape's body to `world`. A level's sensors also report the level's
 * own floors and walls, and this tells those from visitors.
 * @param {Box2D} b2
 * @param {WorldId} world
 * @param {ShapeId} shape One that was destroyed gives false.
 * @returns {boolean}
 */
export function isLevelShape(b2, world, shape) {
    const body = b2.b2Shape_IsValid(shape) ? b2.b2Shape_GetBody(shape) : null;
    return body !== null && added.get(world)?.get(body.index1) === body.generation;
}

/**
 * The answer for a pre-solve callback. A one-way platform holds what it pushes the way that it
 * faces: at its surface, or up to a quarter of that one's size inside unless it is on its way out.
 * @param {Box2D} b2
 * @param {ShapeId} a
 * @param {ShapeId} b
 * @param {Point} point
 * @param {Point} normal
 * @returns {boolean}
 */
export function holds(b2, a, b, point, normal) {
    const [platform, other, push] = markOf(b2, a) & ONE_WAY ? [a, b, 1] : [b, a, -1];
    const mark = markOf(b2, platform);
    if (!(mark & ONE_WAY)) {
        return true;
    }
    const [x, y] = [push * normal.x, push * normal.y];
    const size = using(b2.b2Shape_GetAABB(other), ({ lowerBound, upperBound }) =>
        Math.min(upperBound.x - lowerBound.x, upperBound.y - lowerBound.y),
    );
    // The point is halfway between the two surfaces.
    const depth = using(new b2.b2Vec2(point.x + x * size, point.y + y * size), (outside) =>
        using(
            b2.b2Shape_GetClosestPoint(platform, outside),
            (top) => 2 * ((top.x - point.x) * x + (top.y - point.y) * y),
        ),
    );
    const [itsSpeed, speed] = [platform, other].map((shape) =>
        using(
            b2.b2Body_GetLinearVelocity(b2.b2Shape_GetBody(shape)),
            (velocity) => velocity.x * x + velocity.y * y,
        ),
    );
    const along = (mark & SIDEWAYS ? x : y) * (mark & POSITIVE ? 1 : -1);
    return along >= 0.4 && depth <= 0.02 + (speed - itsSpeed > 1 ? 0 : size / 4);
}

/**
 * Throws if Box2D would assert on a building, or alter it.
 * @param {Box2D} b2
 * @param {Header} file
 * @param {Building} building
 * @param {Point} position
 */
function check(b2, file, { id, boxes, polygons, circles, chains }, position) {
    if (file.version !== 1) {
        throw new Error(`this loader reads version 1, not ${file.version}; copy the program's own`);
    }
    /** @type {(x: number, y: number, hw?: number, hh?: number) => number} */
    const reachOf = (x, y, hw = 0, hh = hw) =>
        Math.max(Math.abs(position.x + x) + hw, Math.abs(position.y + y) + hh);
    const reaches = [
        reachOf(0, 0),
        ...boxes.map(({ cx, cy, hw, hh }) => reachOf(cx, cy, hw, hh)),
        ...circles.map(({ cx, cy, radius }) => reachOf(cx, cy, radius)),
        ...[...polygons, ...chains].flatMap(({ points }) => points.map((p) => reachOf(p.x, p.y))),
    ];
    if (reaches.some((reach) => reach >= RANGE)) {
        throw new Error(
            `building ${id} is past Box2D's 100 km; export with a higher --ppm, or move it`,
        );
    }
    /** @type {(one: Point, other: Point) => number} */
    const distance = (one, other) =>
        Math.hypot(
            Math.fround(one.x) - Math.fround(other.x),
            Math.fround(one.y) - Math.fround(other.y),
        );
    if (
        polygons.some(({ points }) =>
            using(b2.b2ComputeHull(points), (hull) => hull.count !== points.length),
        ) ||
        chains.some(({ points, materials }) =>
            materials.some(
                (_, at) => distance(points[at], points[(at + 1) % points.length]) <= SLOP,
            ),
        )
    ) {
        throw new Error(
            `building ${id} has an edge too short for Box2D; export with a lower --ppm`,
        );
    }
}

/**
 * Calls `use` with the definition of a shape of one material.
 * @template Result
 * @param {Box2D} b2
 * @param {Header} file
 * @param {number} index
 * @param {(definition: ReturnType<Box2D["b2DefaultShapeDef"]>) => Result} use
 * @returns {Result}
 */
function withMaterial(b2, file, index, use) {
    const { friction, restitution, density, sensor, oneway, onewayDirection, category, mask } =
        file.materials[index].properties;
    const isSideways = onewayDirection === "left" || onewayDirection === "right";
    const isPositive = isSideways
        ? onewayDirection === "right"
        : (onewayDirection === "down") !== file.yUp;
    const flags = oneway ? ONE_WAY | (isSideways ? SIDEWAYS : 0) | (isPositive ? POSITIVE : 0) : 0;
    return using(b2.b2DefaultShapeDef(), (definition) => {
        const { material, filter } = definition;
        material.friction = friction ?? material.friction;
        material.restitution = restitution ?? material.restitution;
        material.userMaterialId = BigInt(index | flags);
        filter.setCategoryBits64(category ?? filter.getCategoryBits64());
        filter.setMaskBits64(mask ?? filter.getMaskBits64());
        definition.density = density ?? definition.density;
        definition.isSensor = sensor ?? false;
        definition.enableSensorEvents = true;
        definition.enablePreSolveEvents = oneway ?? false;
        return use(definition);
    });
}

/**
 * @param {Box2D} b2
 * @param {BodyId} body
 * @param {Header} file
 * @param {Building["chains"][number]} chain
 * @returns {ShapeId[]}
 */
function addLoop(b2, body, file, { points, materials }) {
    return using(b2.b2DefaultChainDef(), (loop) => {
        loop.isLoop = loop.enableSensorEvents = true;
        loop.SetPoints(points);
        // All of a loop's materials have one filter.
        withMaterial(b2, file, materials[0], ({ filter }) => (loop.filter = filter));
        const segments = b2.b2Chain_GetSegments(b2.b2CreateChain(body, loop), points.length);
        materials.forEach((index, at) =>
            withMaterial(b2, file, index, ({ material }) =>
                b2.b2Shape_SetSurfaceMaterial(segments[at], material),
            ),
        );
        return segments;
    });
}

/**
 * @param {Box2D} b2
 * @param {WorldId} world
 * @param {Header} file
 * @param {Building} building
 * @param {Point} position
 * @returns {BodyId}
 */
function addBody(b2, world, file, building, position) {
    const body = using(b2.b2DefaultBodyDef(), (definition) => {
        definition.position.Set(position.x, position.y);
        return b2.b2CreateBody(world, definition);
    });
    added.set(world, (added.get(world) ?? new Map()).set(body.index1, body.generation));
    const known = hits.get(world) ?? new Map();
    hits.set(world, known);
    /** @type {(shape: ShapeId, index: number, from: Shape) => void} */
    const note = ({ index1, generation }, index, { cells, object = building.object }) => {
        const hit = { building, material: file.materials[index], cells, object };
        known.set(index1, { generation, hit });
    };
    /** @type {(made: Polygon, from: Shape & {material: number}) => void} */
    const addPolygon = (made, from) =>
        using(made, () =>
            withMaterial(b2, file, from.material, (shape) =>
                note(b2.b2CreatePolygonShape(body, shape, made), from.material, from),
            ),
        );
    for (const box of building.boxes) {
        using(new b2.b2Vec2(box.cx, box.cy), (centre) =>
            addPolygon(b2.b2MakeOffsetBox(box.hw, box.hh, centre, b2.b2Rot_identity), box),
        );
    }
    for (const from of building.polygons) {
        using(b2.b2ComputeHull(from.points), (hull) => addPolygon(b2.b2MakePolygon(hull, 0), from));
    }
    for (const { cx, cy, radius, material, ...from } of building.circles) {
        using(new b2.b2Circle(), (circle) => {
            circle.center.Set(cx, cy);
            circle.radius = radius;
            withMaterial(b2, file, material, (shape) =>
                note(b2.b2CreateCircleShape(body, shape, circle), material, from),
            );
        });
    }
    for (const chain of building.chains) {
        if (chain.loop) {
            const segments = addLoop(b2, body, file, chain);
            chain.materials.forEach((index, at) => note(segments[at], index, chain));
            continue;
        }
        using(new b2.b2Segment(), (segment) =>
            chain.materials.forEach((index, at) => {
                segment.point1.Set(chain.points[at].x, chain.points[at].y);
                segment.point2.Set(chain.points[at + 1].x, chain.points[at + 1].y);
                withMaterial(b2, file, index, (shape) =>
                    note(b2.b2CreateSegmentShape(body, shape, segment), index, chain),
                );
            }),
        );
    }
    return body;
}

/**
 * @param {Box2D} b2
 * @param {WorldId} world
 * @param {Header} file
 * @param {Building[]} buildings
 * @param {Point} position
 * @returns {BodyId[]}
 */
function addAll(b2, world, file, buildings, position) {
    buildings.forEach((building) => check(b2, file, building, position));
    if (!watched.has(world) && file.materials.some(({ properties }) => properties.oneway)) {
        watched.add(world);
        /** @type {(a: ShapeId, b: ShapeId, point: Vec2, normal: Vec2) => boolean} */
        const preSolve = (a, b, point, normal) =>
            using(point, () => using(normal, () => holds(b2, a, b, point, normal)));
        b2.b2World_SetPreSolveCallback(world, preSolve);
    }
    return buildings.map((building) => addBody(b2, world, file, building, position));
}

/**
 * Adds a static body for each building, and gives them in that order. If it throws, it has added
 * nothing.
 * @param {Box2D} b2
 * @param {WorldId} world
 * @param {Header & {buildings: Building[]}} file
 * @param {Point} [position] Where its 0,0 goes, in metres.
 * @returns {BodyId[]}
 */
export function addColliders(b2, world, file, position = { x: 0, y: 0 }) {
    return addAll(b2, world, file, file.buildings, position);
}

/**
 * Adds the body of one building. For an atlas's frame, `file` is its map in `meta.maps`.
 * @param {Box2D} b2
 * @param {WorldId} world
 * @param {Header} file
 * @param {Building} building
 * @param {Point} [position] Where its 0,0 goes, in metres.
 * @returns {BodyId}
 */
export function addBuilding(b2, world, file, building, position = { x: 0, y: 0 }) {
    return addAll(b2, world, file, [building], position)[0];
}
