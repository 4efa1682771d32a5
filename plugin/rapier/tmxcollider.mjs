// Loads a tmxcollider file into Rapier 2D. MIT licence; copy it into your game.
//
//     const bodies = addColliders(RAPIER, world, file);
//
// A body's `userData` is its building, and `hitOf` has the rest. A level with one-way platforms
// wraps `world.step`, which still takes your own event queue and hooks.

/** @typedef {typeof import("@dimforge/rapier2d-compat")} Rapier */
/** @typedef {import("@dimforge/rapier2d-compat").World} World */
/** @typedef {import("@dimforge/rapier2d-compat").RigidBody} RigidBody */
/** @typedef {import("@dimforge/rapier2d-compat").Collider} Collider */
/** @typedef {import("@dimforge/rapier2d-compat").ColliderDesc} ColliderDesc */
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
 * @typedef {object} Pose A collider as it was before a step, for Rapier cannot be asked during one.
 * @property {Collider["shape"]} shape
 * @property {Point} position
 * @property {number} angle
 * @property {number} size
 * @property {Point} velocity
 */

/** @type {WeakMap<Collider, Hit>} */
const hits = new WeakMap();
/** @type {WeakMap<Collider, Pose & {facing: Point}>} */
const platforms = new WeakMap();
/** @type {WeakSet<World>} */
const watched = new WeakSet();

/**
 * @param {Collider} collider
 * @returns {Hit | undefined} Nothing for a collider that is no level's.
 */
export function hitOf(collider) {
    return hits.get(collider);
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
 * A mask that has all of the upper 48 bits means "and everything else", and loses nothing here.
 * @param {Material} material
 * @param {"category" | "mask"} key
 * @returns {number}
 */
function filterBits({ name, properties }, key) {
    const bits = BigInt.asIntN(64, BigInt(properties[key] ?? (key === "mask" ? -1 : 1)));
    if (bits >= 2n ** 16n || bits < (key === "mask" ? -(2n ** 16n) : -1n)) {
        throw new Error(
            `material "${name}" has the ${key} ${properties[key]}, ` +
                "but Rapier has 16 filter bits; use lower ones",
        );
    }
    return Number(BigInt.asUintN(16, bits));
}

/**
 * The points are given from the first, for far from 0,0 Rapier's numbers would lose digits.
 * @param {Point[]} points
 * @param {(vertices: Float32Array) => ColliderDesc} describe
 * @returns {ColliderDesc}
 */
function placed(points, describe) {
    const [first] = points;
    const vertices = new Float32Array(points.flatMap(({ x, y }) => [x - first.x, y - first.y]));
    return describe(vertices).setTranslation(first.x, first.y);
}

/**
 * Rapier drops a corner that is nearly straight, which would move a long wall. Such a polygon becomes
 * a fan of triangles.
 * @param {Rapier} RAPIER
 * @param {Float32Array} vertices The first is 0,0.
 * @returns {ColliderDesc}
 */
function polygonOf(RAPIER, vertices) {
    const whole = RAPIER.ColliderDesc.convexPolyline(vertices);
    const trial = whole?.shape.intoRaw();
    const isKept = trial?.vertices()?.length === vertices.length;
    trial?.free();
    if (whole && isKept) {
        return whole;
    }
    /** @type {(at: number) => Point} */
    const corner = (at) => ({ x: vertices[2 * at], y: vertices[2 * at + 1] });
    const fan = Array.from(
        { length: vertices.length / 2 - 2 },
        (_, at) => new RAPIER.Triangle(corner(0), corner(at + 1), corner(at + 2)),
    );
    const [places, angles] = [fan.map(() => corner(0)), fan.map(() => 0)];
    return RAPIER.ColliderDesc.compound(fan, places, angles, RAPIER.CompoundFlags.FIX_INTERNAL_EDGES);
}

/**
 * Checks a building and describes its colliders, but leaves the world alone.
 * @param {Rapier} RAPIER
 * @param {Header} file
 * @param {Building} building
 * @returns {{desc: ColliderDesc, hit: Hit}[]}
 */
function collidersOf(RAPIER, file, building) {
    if (file.version !== 1) {
        throw new Error(`this loader reads version 1, not ${file.version}; copy the program's own`);
    }
    const { ActiveCollisionTypes, CoefficientCombineRule, ColliderDesc } = RAPIER;
    /** @type {{desc: ColliderDesc, hit: Hit}[]} */
    const colliders = [];
    /** @type {(desc: ColliderDesc, index: number, from: Shape) => void} */
    const add = (desc, index, { cells, object = building.object }) => {
        const material = file.materials[index];
        const { friction, restitution, density, sensor, oneway } = material.properties;
        // Rapier would take the mean of two values, so that ice would grip and a spring be half as strong.
        if (friction !== undefined) {
            const { Average, Min } = CoefficientCombineRule;
            desc.setFrictionCombineRule(friction < desc.friction ? Min : Average).setFriction(friction);
        }
        if (restitution !== undefined) {
            desc.setRestitution(restitution).setRestitutionCombineRule(CoefficientCombineRule.Max);
        }
        desc.setDensity(density ?? desc.density).setCollisionGroups(
            filterBits(material, "category") * 2 ** 16 + filterBits(material, "mask"),
        );
        if (sensor) {
            desc.setSensor(true).setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS);
            desc.activeCollisionTypes |= ActiveCollisionTypes.KINEMATIC_FIXED;
        } else if (oneway) {
            desc.setActiveHooks(RAPIER.ActiveHooks.FILTER_CONTACT_PAIRS);
        }
        colliders.push({ desc, hit: { building, material, cells, object } });
    };
    for (const box of building.boxes) {
        add(ColliderDesc.cuboid(box.hw, box.hh).setTranslation(box.cx, box.cy), box.material, box);
    }
    for (const polygon of building.polygons) {
        const desc = placed(polygon.points, (vertices) => polygonOf(RAPIER, vertices));
        add(desc, polygon.material, polygon);
    }
    for (const disc of building.circles) {
        add(ColliderDesc.ball(disc.radius).setTranslation(disc.cx, disc.cy), disc.material, disc);
    }
    for (const { points, loop, materials, ...chain } of building.chains) {
        // A collider has one material, so a loop gives one for each of its own.
        for (const index of loop ? new Set(materials) : []) {
            const ends = materials.flatMap((own, at) =>
                own === index ? [at, (at + 1) % points.length] : [],
            );
            const oneSided = RAPIER.PolylineFlags.ORIENTED;
            const desc = placed(points, (vertices) =>
                ColliderDesc.polyline(vertices, new Uint32Array(ends), oneSided),
            );
            add(desc, index, chain);
        }
        (loop ? [] : materials).forEach((index, at) =>
            add(ColliderDesc.segment(points[at], points[at + 1]), index, chain),
        );
    }
    return colliders;
}

/**
 * @param {Collider} collider
 * @param {Point} velocity
 * @returns {Pose}
 */
function poseOf(collider, velocity) {
    const [position, angle] = [collider.translation(), collider.rotation()];
    return { shape: collider.shape, position, angle, size: collider.volume() ** 0.5, velocity };
}

/**
 * A one-way platform holds what it would push the way that it faces: at its surface, or up to a
 * quarter of that one's size inside it unless it is on its way out.
 * @param {Collider} collider
 * @param {Pose | undefined} other
 * @returns {boolean} False for a collider that is no one-way platform.
 */
function letsThrough(collider, other) {
    const platform = platforms.get(collider);
    if (!platform || !other) {
        return false;
    }
    const { shape, position, facing } = platform;
    // Rapier may find nothing for shapes that only just touch, so those are asked again a little aside.
    /** @type {(aside: number) => ReturnType<Pose["shape"]["contactShape"]>} */
    const ask = (aside) => {
        const place = { x: position.x + aside, y: position.y + aside / 3 };
        return shape.contactShape(place, 0, other.shape, other.position, other.angle, 1e6);
    };
    const contact = ask(0) ?? ask(0.005) ?? ask(-0.005);
    if (!contact) {
        return false;
    }
    /** @type {(vector: Point) => number} */
    const outward = ({ x, y }) => x * contact.normal1.x + y * contact.normal1.y;
    const leeway = outward(other.velocity) > 1 ? 0 : other.size / 4;
    return outward(facing) < 0.4 || -contact.distance > 0.02 + leeway;
}

/**
 * The filter for a character controller's `computeColliderMovement`. It passes over sensors, and
 * over the one-way platforms that do not hold this move.
 * @param {World} world
 * @param {Collider} character
 * @param {Point} movement
 * @returns {(collider: Collider) => boolean}
 */
export function obstaclesOf(world, character, { x, y }) {
    const pose = poseOf(character, { x: x / world.timestep, y: y / world.timestep });
    return (collider) =>
        !hits.get(collider)?.material.properties.sensor && !letsThrough(collider, pose);
}

/**
 * Makes each step ask the one-way platforms. Rapier heeds hooks only along with an event queue.
 * @param {Rapier} RAPIER
 * @param {World} world
 */
function watch(RAPIER, world) {
    const [step, free] = [world.step.bind(world), world.free.bind(world)];
    const spareEvents = new RAPIER.EventQueue(true);
    world.free = () => {
        spareEvents.free();
        free();
    };
    world.step = (events = spareEvents, hooks = undefined) => {
        /** @type {Map<number, Pose>} */
        const poses = new Map();
        world.forEachRigidBody((body) => {
            for (let at = body.isDynamic() ? body.numColliders() : 0; at-- > 0; ) {
                const collider = body.collider(at);
                poses.set(collider.handle, poseOf(collider, body.linvel()));
            }
        });
        step(events, {
            filterContactPair(a, b, ...bodies) {
                if (
                    letsThrough(world.getCollider(a), poses.get(b)) ||
                    letsThrough(world.getCollider(b), poses.get(a))
                ) {
                    return null;
                }
                return hooks?.filterContactPair
                    ? hooks.filterContactPair(a, b, ...bodies)
                    : RAPIER.SolverFlags.COMPUTE_IMPULSE;
            },
            filterIntersectionPair: (...pair) => hooks?.filterIntersectionPair?.(...pair) ?? true,
        });
    };
    watched.add(world);
}

/**
 * Adds a fixed body for each building. If it throws, it has added nothing.
 * @param {Rapier} RAPIER
 * @param {World} world
 * @param {Header & {buildings: Building[]}} file
 * @param {Point} [position] Where its 0,0 goes, in metres.
 * @returns {RigidBody[]}
 */
export function addColliders(RAPIER, world, file, { x, y } = { x: 0, y: 0 }) {
    const planned = file.buildings.map((building) => collidersOf(RAPIER, file, building));
    return planned.map((colliders, at) => {
        const body = world.createRigidBody(
            RAPIER.RigidBodyDesc.fixed().setTranslation(x, y).setUserData(file.buildings[at]),
        );
        for (const { desc, hit } of colliders) {
            const collider = world.createCollider(desc, body);
            hits.set(collider, hit);
            if (desc.activeHooks) {
                const facing = facingOf(file, hit.material);
                platforms.set(collider, { ...poseOf(collider, { x: 0, y: 0 }), facing });
                if (!watched.has(world)) {
                    watch(RAPIER, world);
                }
            }
        }
        return body;
    });
}

/**
 * Adds the body of one building. For an atlas's frame, `file` is its map in `meta.maps`.
 * @param {Rapier} RAPIER
 * @param {World} world
 * @param {Header} file
 * @param {Building} building
 * @param {Point} [position] Where its 0,0 goes, in metres.
 * @returns {RigidBody}
 */
export function addBuilding(RAPIER, world, file, building, position) {
    return addColliders(RAPIER, world, { ...file, buildings: [building] }, position)[0];
}
