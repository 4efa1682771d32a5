// Applying what `tmxcollider update --plan` prints. The rules are all the program's.

import { inOneStep } from "./undo.mjs";

/** @typedef {Record<string, string | number | boolean | null>} Properties */

/**
 * @typedef {object} PlacedObject
 * @property {number} index
 * @property {string} shape
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {point[]} [points]
 * @property {string} [name]
 * @property {Properties} [properties] Of a new object.
 * @property {number} [from] Of a reshaped object: its index before the update.
 */

/**
 * @typedef {object} PlannedLayer
 * @property {number} id
 * @property {string} name
 * @property {number[] | null} position Null for a new layer.
 * @property {number} idCounter Of a new layer.
 * @property {string} color Of a new layer.
 * @property {Properties} properties
 */

/**
 * @typedef {object} Plan
 * @property {boolean} upToDate
 * @property {number} idCounter
 * @property {number} firstNewId
 * @property {PlannedLayer} layer
 * @property {{index: number, newId?: number, properties: Properties}[]} change
 * @property {{index: number}[]} remove
 * @property {PlacedObject[]} add
 * @property {PlacedObject[]} [reshape]
 */

const MOST_SKIPPED_OBJECTS = 200000;
const MOST_SKIPPED_LAYERS = 2000;

/**
 * @param {TiledObject} owner
 * @param {Properties} properties
 */
function setProperties(owner, properties) {
    for (const name of Object.keys(properties)) {
        const value = properties[name];
        if (value === null) {
            owner.removeProperty(name);
        } else {
            owner.setProperty(name, value);
        }
    }
}

/** @type {Record<string, MapObjectShape | undefined>} */
const SHAPES = {
    rectangle: MapObject.Rectangle,
    ellipse: MapObject.Ellipse,
    polygon: MapObject.Polygon,
    polyline: MapObject.Polyline,
};

/**
 * @param {MapObjectShape} shape
 * @param {{x: number, y: number, width: number, height: number}} area
 * @param {point[]} points
 * @returns {MapObject}
 */
export function newObject(shape, area, points) {
    const object = new MapObject();
    object.x = area.x;
    object.y = area.y;
    object.width = area.width;
    object.height = area.height;
    if (shape !== MapObject.Rectangle) {
        object.shape = shape;
        // Tiled 1.10.2 on Qt 6 turns a plain {x, y} into 0,0.
        object.polygon = points.map((point) => Qt.point(point.x, point.y));
    }
    return object;
}

/**
 * @param {MapObject} object
 * @param {MapObject} model
 * @returns {MapObject} The object, with the model's shape and place.
 */
function reshapedLike(object, model) {
    const { x, y, width, height, shape } = model;
    const polygon = model.polygon.map((point) => Qt.point(point.x, point.y));
    return Object.assign(object, { x, y, width, height, shape, polygon });
}

/**
 * A script cannot set an id, so an object gets a new one by being replaced with a copy.
 * @param {ObjectGroup} layer
 * @param {number} index
 */
function renew(layer, index) {
    const old = layer.objectAt(index);
    const object = newObject(old.shape, old, old.polygon);
    object.name = old.name;
    object.type = old.type;
    object.visible = old.visible;
    layer.insertObjectAt(index, object);
    object.setProperties(old.properties());
    layer.removeObjectAt(index + 1);
}

/**
 * Nor can a script set the map's id counters. If a merge has left them behind the ids in use, this
 * winds them on with objects and layers that come and go.
 * @param {TileMap} map
 * @param {number} objectCount
 * @param {number} layerCount
 */
function skipIds(map, objectCount, layerCount) {
    const objects = new ObjectGroup();
    for (let made = 0; made < objectCount; made++) {
        objects.addObject(new MapObject());
    }
    const fillers = objectCount > 0 ? [objects] : [];
    while (fillers.length < layerCount) {
        fillers.push(new ObjectGroup());
    }
    for (const filler of fillers) {
        map.addLayer(filler);
        map.removeLayer(filler);
    }
}

/**
 * @param {TileMap} map
 * @param {number[]} position
 * @returns {ObjectGroup}
 */
function layerAt(map, position) {
    let layer = map.layerAt(position[0]);
    for (const index of position.slice(1)) {
        layer = /** @type {GroupLayer} */ (layer).layerAt(index);
    }
    return /** @type {ObjectGroup} */ (layer);
}

/**
 * @param {TileMap} map
 * @param {Plan} plan
 */
function applyPlan(map, plan) {
    const position = plan.layer.position;
    // A new layer is filled before it joins the map, which is much faster.
    const layer = position ? layerAt(map, position) : new ObjectGroup(plan.layer.name);
    setProperties(layer, plan.layer.properties);
    for (const change of plan.change) {
        if (change.newId) {
            renew(layer, change.index);
        }
        setProperties(layer.objectAt(change.index), change.properties);
    }
    // A reshaped object leaves the layer and comes back at its new index, with the id that it had.
    const reshape = plan.reshape || [];
    const reshaped = new Map(reshape.map((entry) => [entry, layer.objectAt(Number(entry.from))]));
    const leaving = plan.remove.map((entry) => layer.objectAt(entry.index)).concat(Array.from(reshaped.values()));
    if (leaving.length) {
        map.removeObjects(leaving);
    }
    for (const entry of plan.add.concat(reshape).sort((one, other) => one.index - other.index)) {
        const shape = /** @type {MapObjectShape} */ (SHAPES[entry.shape]);
        const made = newObject(shape, entry, entry.points || []);
        const old = reshaped.get(entry);
        const object = old ? reshapedLike(old, made) : made;
        if (entry.name !== undefined) {
            object.name = entry.name;
        }
        setProperties(object, entry.properties || {});
        layer.insertObjectAt(entry.index, object);
    }
    if (!position) {
        layer.color = plan.layer.color;
        layer.locked = true; // Or its shapes would take the clicks that are meant for what lies below.
        map.addLayer(layer);
    }
}

/**
 * Applies plans that were made from the map as it is now, as one undo step, or not at all.
 * @param {TileMap} map
 * @param {Plan[]} plans
 * @param {string} title Of the undo step.
 */
export function applyPlans(map, plans, title) {
    const stale = plans.filter((plan) => !plan.upToDate);
    if (!stale.length) {
        return; // Even an empty step would mark the map as modified.
    }
    const { firstNewId, idCounter, layer } = stale[0];
    const objectsBehind = firstNewId - Math.max(idCounter, 1);
    const layersBehind = layer.position ? 0 : layer.id - Math.max(layer.idCounter, 1);
    if (objectsBehind > MOST_SKIPPED_OBJECTS || layersBehind > MOST_SKIPPED_LAYERS) {
        throw new Error(
            "The map's id counter is far behind its ids, and Tiled cannot set it. " +
                'Close the map and run "tmxcollider update" on it once.',
        );
    }
    if (stale.some((plan) => plan.add.some((entry) => SHAPES[entry.shape] === undefined))) {
        throw new Error(
            "The program made a kind of shape that this extension does not know. " +
                'Run "tmxcollider install-extension" to install a pair that match.',
        );
    }
    inOneStep(map, title, () => {
        skipIds(map, objectsBehind, layersBehind);
        stale.forEach((plan) => applyPlan(map, plan));
    });
}
