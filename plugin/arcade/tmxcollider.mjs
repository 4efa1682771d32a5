// Loads a tmxcollider file into Phaser's Arcade physics, in pixels. MIT licence; copy it into your
// game.
//
//     const { solids, sensors } = addColliders(this, file); // In a scene's create
//     this.physics.add.collider(player, solids);
//     this.physics.add.overlap(player, sensors, (_, zone) => enter(hitOf(zone)));
//
// Each shape is a zone with a static body. Its `name` is its building's id, and `hitOf` has the rest.

/** @typedef {import("phaser").Scene} Scene */
/** @typedef {import("phaser").Physics.Arcade.StaticBody} StaticBody */
/** @typedef {import("phaser").Physics.Arcade.StaticGroup} StaticGroup */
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

/** @typedef {{solids: StaticGroup, sensors: StaticGroup}} Groups One-way shapes are solids. */
/**
 * @typedef {object} Options
 * @property {number} [x] Where the file's 0,0 goes, in pixels.
 * @property {number} [y]
 * @property {Groups} [groups] Those of an earlier call, to add to.
 * @property {boolean} [ownMaterials] The game applies friction and restitution, from `hitOf`.
 */
/**
 * @typedef {object} Plan A body that is yet to be made, in pixels.
 * @property {Point} min
 * @property {Point} max
 * @property {boolean} isCircle
 * @property {Point} [facing]
 * @property {number} category
 * @property {number} mask
 * @property {Hit} hit
 */

/** @type {WeakMap<object, Hit>} */
const hits = new WeakMap();

/**
 * @param {object} zone What a collider's or an overlap's callback gets, or its body.
 * @returns {Hit | undefined} Nothing for an object that is no level's.
 */
export function hitOf(zone) {
    return hits.get(zone);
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
                "but Arcade has 32 filter bits; use lower ones",
        );
    }
    return Number(BigInt.asIntN(32, bits));
}

/**
 * Checks a building and plans its bodies, but leaves the scene alone.
 * @param {Header} file
 * @param {Building} building
 * @param {Options} options
 * @returns {Plan[]}
 */
function plansOf(file, building, { x = 0, y = 0, ownMaterials = false }) {
    if (file.version !== 1) {
        throw new Error(`this loader reads version 1, not ${file.version}; copy the program's own`);
    }
    /** @type {(kind: string, remedy: string) => never} */
    const refuse = (kind, remedy) => {
        throw new Error(`building ${building.id} has ${kind}, and Arcade has none; ${remedy}`);
    };
    // The file's metres are rounded, and Arcade would take the least overlap of two boxes for a step.
    /** @type {(metres: number) => number} */
    const pixels = (metres) => Math.round(metres * file.pixelsPerMeter * 256) / 256;
    /** @type {(box: {cx: number, cy: number, hw: number, hh: number}, index: number, from: Shape,
     *     isCircle?: boolean) => Plan} */
    const plan = ({ cx, cy, hw, hh }, index, { cells, object = building.object }, isCircle) => {
        const material = file.materials[index];
        const { friction, restitution, sensor, oneway } = material.properties;
        if (!ownMaterials && !sensor && (friction !== undefined || restitution)) {
            throw new Error(
                `material "${material.name}" has a ${restitution ? "restitution" : "friction"}, ` +
                    "and Arcade's static bodies have none; apply it yourself from hitOf, " +
                    "and pass the option ownMaterials: true",
            );
        }
        const facing = oneway && !sensor ? facingOf(file, material) : undefined;
        if (facing && isCircle) {
            refuse("a one-way circle", "draw a rectangle");
        }
        return {
            min: { x: x + pixels(cx - hw), y: y + pixels(cy - hh) },
            max: { x: x + pixels(cx + hw), y: y + pixels(cy + hh) },
            isCircle: Boolean(isCircle),
            facing,
            category: filterBits(material, "category"),
            mask: filterBits(material, "mask"),
            hit: { building, material, cells, object },
        };
    };
    if (building.polygons.length > 0) {
        refuse("a polygon", "draw upright rectangles, or export with --shape boxes --full-cells");
    }
    const plans = building.boxes.map((box) => plan(box, box.material, box));
    for (const disc of building.circles) {
        plans.push(plan({ ...disc, hw: disc.radius, hh: disc.radius }, disc.material, disc, true));
    }
    for (const { points, loop, materials, ...chain } of building.chains) {
        if (loop) {
            refuse("a chain", "export with --shape boxes");
        }
        materials.forEach((index, at) => {
            const [from, to] = [points[at], points[at + 1]];
            const [hw, hh] = [Math.abs(to.x - from.x) / 2, Math.abs(to.y - from.y) / 2];
            if (pixels(hw) > 0 && pixels(hh) > 0) {
                refuse("a slanted line", "draw it level or upright");
            }
            const [cx, cy] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
            plans.push(plan({ cx, cy, hw, hh }, index, chain));
        });
    }
    return plans;
}

/**
 * @param {Scene} scene
 * @param {Groups} groups
 * @param {Plan} plan
 */
function addZone(scene, { solids, sensors }, { min, max, isCircle, facing, category, mask, hit }) {
    const [width, height] = [max.x - min.x, max.y - min.y];
    const zone = scene.make.zone({ ...min, width, height }).setOrigin(0).setName(hit.building.id);
    (hit.material.properties.sensor ? sensors : solids).add(zone);
    const body = /** @type {StaticBody} */ (zone.body);
    if (isCircle) {
        body.setCircle(width / 2);
    }
    body.updateFromGameObject(); // Else Arcade widens an upright line, and rounds a radius down.
    body.collisionCategory = category;
    body.collisionMask = mask;
    if (facing) {
        body.checkCollision.left = facing.x < 0;
        body.checkCollision.right = facing.x > 0;
        body.checkCollision.up = facing.y < 0;
        body.checkCollision.down = facing.y > 0;
        body.customSeparateX = facing.x === 0; // Else its corners stop round bodies from any side.
    }
    hits.set(zone, hit).set(body, hit);
}

/**
 * Adds a static body for each shape. If it throws, it has added nothing.
 * @param {Scene} scene
 * @param {Header & {buildings: Building[]}} file
 * @param {Options} [options]
 * @returns {Groups}
 */
export function addColliders(scene, file, options = {}) {
    if (!scene.physics) {
        throw new Error('the scene has no Arcade physics; set physics: { default: "arcade" }');
    }
    const plans = file.buildings.flatMap((building) => plansOf(file, building, options));
    // A group's own filter is asked first, so it lets everything through to its bodies' filters.
    const newGroup = () =>
        scene.physics.add.staticGroup().setCollisionCategory(-1).setCollidesWith(-1);
    const groups = options.groups ?? { solids: newGroup(), sensors: newGroup() };
    plans.forEach((plan) => addZone(scene, groups, plan));
    return groups;
}

/**
 * Adds the bodies of one building. For an atlas's frame, `file` is its map in `meta.maps`.
 * @param {Scene} scene
 * @param {Header} file
 * @param {Building} building
 * @param {Options} [options]
 * @returns {Groups}
 */
export function addBuilding(scene, file, building, options = {}) {
    return addColliders(scene, { ...file, buildings: [building] }, options);
}
