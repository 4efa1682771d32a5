// Loads a tmxcollider file into Matter, in pixels. MIT licence; copy it into your game.
//
//     addColliders(Matter, engine, file);
//     addColliders(Phaser.Physics.Matter.Matter, this.matter.world.engine, file); // In Phaser
//
// Matter gives all parts of a body one material, so each shape is a body, and each building a
// composite. Both have the building's id as their `label`, and `hitOf` has the rest.

/** @typedef {typeof import("matter-js")} MatterModule */
/** @typedef {import("matter-js").Engine} Engine */
/** @typedef {import("matter-js").Body} Body */
/** @typedef {import("matter-js").Composite} Composite */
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
/**
 * @typedef {object} Options In pixels.
 * @property {number} [x] Where the file's 0,0 goes.
 * @property {number} [y]
 * @property {number} [lineWidth] Matter has no lines. With this, polylines become bars so wide.
 */

/** @type {WeakSet<Engine>} */
const watched = new WeakSet();

/**
 * @param {Body} body
 * @returns {Hit | undefined} Nothing for a body that is no level's.
 */
export function hitOf(body) {
    return body.plugin.tmxcollider;
}

/**
 * The way that a one-way material's holding side faces, in the file's axes.
 * @param {Header} file
 * @param {Material} material
 * @returns {Point}
 */
function facingOf({ yUp }, { properties: { onewayDirection: way } }) {
    return way === "left" || way === "right"
        ? { x: way === "left" ? -1 : 1, y: 0 }
        : { x: 0, y: (way === "down") === yUp ? -1 : 1 };
}

/**
 * A mask that has all of the upper 32 bits means "and everything else", and loses nothing here.
 * @param {Material} material
 * @param {"category" | "mask"} key
 * @returns {number}
 */
function filterBits({ name, properties }, key) {
    const bits = BigInt.asIntN(64, BigInt(properties[key] ?? (key === "mask" ? -1 : 1)));
    if (bits >= 2n ** 32n || bits < (key === "mask" ? -(2n ** 32n) : -1n)) {
        throw new Error(
            `material "${name}" has the ${key} ${properties[key]}, ` +
                "but Matter has 32 filter bits; use lower ones",
        );
    }
    return Number(BigInt.asIntN(32, bits));
}

/**
 * Checks a building and makes its bodies, but leaves the world alone.
 * @param {MatterModule} Matter
 * @param {Header} file
 * @param {Building} building
 * @param {Options} options
 * @returns {Composite}
 */
function compositeOf(Matter, file, building, { x = 0, y = 0, lineWidth = 0 }) {
    if (file.version !== 1) {
        throw new Error(`this loader reads version 1, not ${file.version}; copy the program's own`);
    }
    const scale = file.pixelsPerMeter;
    const label = building.id;
    const composite = Matter.Composite.create({ label });
    /** @type {(point: Point) => Point} */
    const inPixels = (point) => ({ x: x + point.x * scale, y: y + point.y * scale });
    /** @type {(body: Body, index: number, from: Shape) => void} */
    const add = (body, index, { cells, object = building.object }) => {
        const material = file.materials[index];
        const { friction, restitution, density, sensor = false, oneway } = material.properties;
        if (density !== undefined) {
            Matter.Body.setDensity(body, density / scale ** 2);
        }
        Matter.Body.setStatic(body, true); // This resets friction and restitution.
        body.friction = friction ?? body.friction;
        body.restitution = restitution ?? body.restitution;
        body.isSensor = sensor;
        body.collisionFilter.category = filterBits(material, "category");
        body.collisionFilter.mask = filterBits(material, "mask");
        body.label = label;
        const facing = oneway && !sensor ? facingOf(file, material) : undefined;
        body.plugin.tmxcollider = { building, material, cells, object, facing };
        Matter.Composite.add(composite, body);
    };
    for (const box of building.boxes) {
        const centre = inPixels({ x: box.cx, y: box.cy });
        const [width, height] = [2 * box.hw * scale, 2 * box.hh * scale];
        add(Matter.Bodies.rectangle(centre.x, centre.y, width, height), box.material, box);
    }
    for (const { points, material, ...polygon } of building.polygons) {
        // Far from 0,0, Matter's centre of a small polygon would lose digits.
        const first = inPixels(points[0]);
        const vertices = points.map((point) => Matter.Vector.sub(inPixels(point), first));
        const position = Matter.Vector.add(first, Matter.Vertices.centre(vertices));
        add(Matter.Body.create({ position, vertices }), material, polygon);
    }
    for (const { cx, cy, radius, material, ...circle } of building.circles) {
        const centre = inPixels({ x: cx, y: cy });
        add(Matter.Bodies.circle(centre.x, centre.y, radius * scale), material, circle);
    }
    for (const { points, loop, materials, ...chain } of building.chains) {
        if (loop || !(lineWidth > 0)) {
            const remedy = loop
                ? "export with --shape boxes"
                : "give a lineWidth, or draw a polygon";
            const kind = loop ? "chain" : "polyline";
            throw new Error(`building ${label} has a ${kind}, and Matter has none; ${remedy}`);
        }
        materials.forEach((index, at) => {
            const [from, to] = [inPixels(points[at]), inPixels(points[at + 1])];
            const length = Math.hypot(to.x - from.x, to.y - from.y);
            const angle = Matter.Vector.angle(from, to);
            add(
                Matter.Bodies.rectangle(
                    (from.x + to.x) / 2,
                    (from.y + to.y) / 2,
                    length,
                    lineWidth,
                    { angle },
                ),
                index,
                chain,
            );
        });
    }
    return composite;
}

/**
 * A one-way platform takes hold of what it would push the way that it faces, unless that is on its
 * way out, or had sunk in by a quarter of its size before this step. Other pairs are a sensor's.
 * @param {import("matter-js").Pair} pair
 * @param {boolean} isNew
 */
function letThrough(pair, isNew) {
    const { bodyA, bodyB, normal, depth } = pair.collision;
    const [platform, other] = bodyA.plugin.tmxcollider?.facing ? [bodyA, bodyB] : [bodyB, bodyA];
    const facing = platform.plugin.tmxcollider?.facing;
    if (facing && !other.isSensor) {
        const push = platform === bodyB ? 1 : -1; // The normal points from B to A.
        const { velocity } = other.parent;
        const approach = -push * (normal.x * velocity.x + normal.y * velocity.y);
        const { min, max } = other.bounds; // These are stretched by the velocity.
        const size = Math.min(
            max.x - min.x - Math.abs(velocity.x),
            max.y - min.y - Math.abs(velocity.y),
        );
        const lands = approach > -size / 50 && depth <= size / 4 + (isNew ? approach : 0);
        const wasHeld = !isNew && !pair.isSensor;
        const isFacing = push * (normal.x * facing.x + normal.y * facing.y) >= 0.4;
        pair.isSensor = !isFacing || !(lands || wasHeld);
    }
}

/**
 * @param {MatterModule} Matter
 * @param {Engine} engine
 * @param {Header} file
 * @param {Composite[]} composites
 * @returns {Composite[]}
 */
function addAll(Matter, engine, file, composites) {
    if (!watched.has(engine) && file.materials.some(({ properties }) => properties.oneway)) {
        watched.add(engine);
        Matter.Events.on(engine, "collisionStart", ({ pairs }) =>
            pairs.forEach((pair) => letThrough(pair, true)),
        );
        Matter.Events.on(engine, "collisionActive", ({ pairs }) =>
            pairs.forEach((pair) => letThrough(pair, false)),
        );
    }
    Matter.Composite.add(engine.world, composites);
    return composites;
}

/**
 * Adds a composite of static bodies for each building. If it throws, it has added nothing.
 * @param {MatterModule} Matter
 * @param {Engine} engine
 * @param {Header & {buildings: Building[]}} file
 * @param {Options} [options]
 * @returns {Composite[]}
 */
export function addColliders(Matter, engine, file, options = {}) {
    return addAll(
        Matter,
        engine,
        file,
        file.buildings.map((building) => compositeOf(Matter, file, building, options)),
    );
}

/**
 * Adds the composite of one building. For an atlas's frame, `file` is its map in `meta.maps`.
 * @param {MatterModule} Matter
 * @param {Engine} engine
 * @param {Header} file
 * @param {Building} building
 * @param {Options} [options]
 * @returns {Composite}
 */
export function addBuilding(Matter, engine, file, building, options = {}) {
    return addAll(Matter, engine, file, [compositeOf(Matter, file, building, options)])[0];
}
