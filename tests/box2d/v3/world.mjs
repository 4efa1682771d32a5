// Turns a collider file into bodies, as a game would.
import { b2, using } from "./box2d.mjs";

const upright = b2.b2MakeRot(0);

function setFilter(filter, { category, mask }) {
    if (category !== undefined) {
        filter.setCategoryBits64(category);
    }
    if (mask !== undefined) {
        filter.setMaskBits64(mask);
    }
}

function readMaterial({ properties }) {
    const definition = b2.b2DefaultShapeDef();
    const friction = properties.friction ?? definition.material.friction;
    const restitution = properties.restitution ?? definition.material.restitution;
    definition.material.friction = friction;
    definition.material.restitution = restitution;
    definition.density = properties.density ?? definition.density;
    definition.isSensor = definition.enableSensorEvents = properties.sensor ?? false;
    setFilter(definition.filter, properties);
    // A chain's SetMaterials needs plain objects: it reads a b2SurfaceMaterial as all zeros.
    return { properties, definition, surface: { friction, restitution } };
}

function addLoop(body, { points, materials: indices }, materials) {
    using(b2.b2DefaultChainDef(), (definition) => {
        definition.isLoop = true;
        definition.SetPoints(points);
        // This binding takes ten times as long as making the chain, and would swamp the benchmark.
        if (indices.some((index) => Object.keys(materials[index].properties).length)) {
            definition.SetMaterials(indices.map((index) => materials[index].surface));
        }
        setFilter(definition.filter, materials[indices[0]].properties);
        b2.b2CreateChain(body, definition);
    });
}

// A polyline has no inside, so it blocks from both sides.
function addSegments(body, { points, materials: indices }, materials) {
    using(new b2.b2Segment(), (segment) => {
        indices.forEach((index, at) => {
            segment.point1.Set(points[at].x, points[at].y);
            segment.point2.Set(points[at + 1].x, points[at + 1].y);
            b2.b2CreateSegmentShape(body, materials[index].definition, segment);
        });
    });
}

function addShapes(body, building, materials) {
    const addPolygon = (made, material) =>
        using(made, () => b2.b2CreatePolygonShape(body, materials[material].definition, made));
    using(new b2.b2Vec2(), (centre) => {
        for (const { cx, cy, hw, hh, material } of building.boxes) {
            centre.Set(cx, cy);
            addPolygon(b2.b2MakeOffsetBox(hw, hh, centre, upright), material);
        }
    });
    for (const { points, material } of building.polygons) {
        using(b2.b2ComputeHull(points), (hull) => addPolygon(b2.b2MakePolygon(hull, 0), material));
    }
    for (const { cx, cy, radius, material } of building.circles) {
        using(new b2.b2Circle(), (circle) => {
            circle.center.Set(cx, cy);
            circle.radius = radius;
            b2.b2CreateCircleShape(body, materials[material].definition, circle);
        });
    }
    for (const chain of building.chains) {
        (chain.loop ? addLoop : addSegments)(body, chain, materials);
    }
}

// Calls `use` with a world of one static body for each building, and their ids by body index.
export function withWorld(file, gravity, use) {
    const world = using(b2.b2DefaultWorldDef(), (definition) => {
        definition.gravity.Set(0, file.yUp ? -gravity : gravity);
        return b2.b2CreateWorld(definition);
    });
    const materials = file.materials.map(readMaterial);
    const ids = new Map();
    using(b2.b2DefaultBodyDef(), (definition) => {
        for (const building of file.buildings) {
            const body = b2.b2CreateBody(world, definition);
            ids.set(body.index1, building.id);
            addShapes(body, building, materials);
        }
    });
    materials.forEach(({ definition }) => definition.delete());
    const result = use(world, ids);
    b2.b2DestroyWorld(world);
    return result;
}
