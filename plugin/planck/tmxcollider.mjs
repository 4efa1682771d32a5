// Loads a tmxcollider file into planck.js. MIT licence; copy it into your game.
//
//     const bodies = addColliders(planck, world, file);
//
// A body's user data is its building, and a fixture's is its material. `hitOf` has the rest.

/** @typedef {typeof import("planck")} Planck */
/** @typedef {import("planck").World} World */
/** @typedef {import("planck").Body} Body */
/** @typedef {import("planck").Fixture} Fixture */
/** @typedef {import("planck").FixtureDef & {hit: Hit}} FixtureDef */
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

/** @type {WeakMap<Fixture, Hit>} */
const hits = new WeakMap();
/** @type {WeakMap<Fixture, Point>} The way that each one-way fixture faces. */
const platforms = new WeakMap();
/** @type {WeakSet<World>} */
const watched = new WeakSet();

/**
 * @param {Fixture} fixture
 * @returns {Hit | undefined} Nothing for a fixture that is no level's.
 */
export function hitOf(fixture) {
    return hits.get(fixture);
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
                "but planck has 32 filter bits; use lower ones",
        );
    }
    return Number(BigInt.asIntN(32, bits));
}

/**
 * A fixture has one material, so a loop of several is cut into stretches. Their ghost vertices keep
 * the joins smooth.
 * @param {Planck} planck
 * @param {Building["chains"][number]} chain
 * @param {(shape: import("planck").Shape, material: number) => void} add
 */
function addLoop(planck, { points, materials }, add) {
    const count = points.length;
    for (let start = 0, end = 0; start < count; start = end) {
        while (end < count && materials[end] === materials[start]) {
            end++;
        }
        if (end - start === count) {
            add(new planck.Chain(points, true), materials[start]);
        } else {
            const stretch = new planck.Chain(
                [...points.slice(start, end), points[end % count]],
                false,
            );
            stretch.setPrevVertex(new planck.Vec2(points[(start + count - 1) % count]));
            stretch.setNextVertex(new planck.Vec2(points[(end + 1) % count]));
            add(stretch, materials[start]);
        }
    }
}

/**
 * Checks a building and makes its shapes, but leaves the world alone.
 * @param {Planck} planck
 * @param {Header} file
 * @param {Building} building
 * @returns {FixtureDef[]}
 */
function fixturesOf(planck, file, building) {
    if (file.version !== 1) {
        throw new Error(`this loader reads version 1, not ${file.version}; copy the program's own`);
    }
    for (const { points, loop } of [
        ...building.polygons.map((shape) => ({ ...shape, loop: true })),
        ...building.chains,
    ]) {
        for (let at = loop ? 0 : 1; at < points.length; at++) {
            const before = points[(at || points.length) - 1];
            if (planck.Vec2.distance(before, points[at]) <= planck.Settings.linearSlop) {
                throw new Error(
                    `building ${building.id} has an edge too short for planck; ` +
                        "export with a lower --ppm",
                );
            }
        }
    }
    /** @type {FixtureDef[]} */
    const fixtures = [];
    /** @type {(shape: import("planck").Shape, index: number, from: Shape) => void} */
    const add = (shape, index, { cells, object = building.object }) => {
        const material = file.materials[index];
        const { friction, restitution, density, sensor } = material.properties;
        fixtures.push({
            shape,
            friction,
            restitution,
            density,
            isSensor: sensor,
            filterCategoryBits: filterBits(material, "category"),
            filterMaskBits: filterBits(material, "mask"),
            userData: material,
            hit: { building, material, cells, object },
        });
    };
    for (const box of building.boxes) {
        add(new planck.Box(box.hw, box.hh, { x: box.cx, y: box.cy }, 0), box.material, box);
    }
    for (const polygon of building.polygons) {
        add(new planck.Polygon(polygon.points), polygon.material, polygon);
    }
    for (const disc of building.circles) {
        add(new planck.Circle({ x: disc.cx, y: disc.cy }, disc.radius), disc.material, disc);
    }
    for (const chain of building.chains) {
        if (chain.loop) {
            addLoop(planck, chain, (shape, index) => add(shape, index, chain));
        } else {
            chain.materials.forEach((index, at) =>
                add(new planck.Edge(chain.points[at], chain.points[at + 1]), index, chain),
            );
        }
    }
    return fixtures;
}

/**
 * A one-way platform holds what it pushes the way that it faces: at its surface, or up to a quarter
 * of that one's size inside it unless it is on its way out.
 * @param {Planck} planck
 * @param {import("planck").Contact} contact
 */
function letThrough(planck, contact) {
    const [a, b] = [contact.getFixtureA(), contact.getFixtureB()];
    const facing = platforms.get(a) ?? platforms.get(b);
    const manifold = facing && contact.getWorldManifold(null);
    if (facing && manifold) {
        const [other, child, push] = platforms.has(a)
            ? [b, contact.getChildIndexB(), 1]
            : [a, contact.getChildIndexA(), -1];
        const bounds = new planck.AABB();
        other.getShape().computeAABB(bounds, other.getBody().getTransform(), child);
        const half = bounds.getExtents();
        const depth = -Math.min(...manifold.separations.slice(0, contact.getManifold().pointCount));
        const parting = planck.Vec2.sub(
            b.getBody().getLinearVelocity(),
            a.getBody().getLinearVelocity(),
        );
        const leeway =
            planck.Vec2.dot(parting, manifold.normal) > 1 ? 0 : Math.min(half.x, half.y) / 2;
        if (push * planck.Vec2.dot(manifold.normal, facing) < 0.4 || depth > 0.02 + leeway) {
            contact.setEnabled(false);
        }
    }
}

/**
 * @param {Planck} planck
 * @param {World} world
 * @param {Header} file
 * @param {FixtureDef[]} fixtures
 * @param {import("planck").BodyDef} definition
 * @returns {Body}
 */
function addBody(planck, world, file, fixtures, definition) {
    if (world.isLocked()) {
        throw new Error("the world is in the middle of a step; add colliders after it");
    }
    const body = world.createBody(definition);
    for (const { hit, ...wanted } of fixtures) {
        const fixture = body.createFixture(wanted);
        hits.set(fixture, hit);
        if (hit.material.properties.oneway) {
            platforms.set(fixture, facingOf(file, hit.material));
            if (!watched.has(world)) {
                watched.add(world);
                world.on("pre-solve", (contact) => letThrough(planck, contact));
            }
        }
    }
    return body;
}

/**
 * Adds a static body for each building. If it throws, it has added nothing.
 * @param {Planck} planck
 * @param {World} world
 * @param {Header & {buildings: Building[]}} file
 * @param {Point} [position] Where its 0,0 goes, in metres.
 * @returns {Body[]}
 */
export function addColliders(planck, world, file, position = { x: 0, y: 0 }) {
    return file.buildings
        .map((building) => fixturesOf(planck, file, building))
        .map((fixtures, at) =>
            addBody(planck, world, file, fixtures, { position, userData: file.buildings[at] }),
        );
}

/**
 * Adds the body of one building. For an atlas's frame, `file` is its map in `meta.maps`.
 * @param {Planck} planck
 * @param {World} world
 * @param {Header} file
 * @param {Building} building
 * @param {Point} [position] Where its 0,0 goes, in metres.
 * @returns {Body}
 */
export function addBuilding(planck, world, file, building, position = { x: 0, y: 0 }) {
    return addBody(planck, world, file, fixturesOf(planck, file, building), {
        position,
        userData: building,
    });
}
