// Finds the buildings whose shapes hold a point.
import { b2, using } from "./box2d.mjs";
import { withWorld } from "./world.mjs";

const anything = b2.b2DefaultQueryFilter();
anything.setCategoryBits64(anything.getMaskBits64());

function bodiesAt(world, { x, y }) {
    const found = [];
    using(new b2.b2AABB(), (box) => {
        box.lowerBound.Set(x, y);
        box.upperBound.Set(x, y);
        b2.b2World_OverlapAABB(world, box, anything, ({ shapeId }) => {
            if (b2.b2Shape_TestPoint(shapeId, box.lowerBound)) {
                found.push(b2.b2Shape_GetBody(shapeId));
            }
            return true;
        });
    });
    return found;
}

export function query(file, { points }) {
    return withWorld(file, 0, (world, ids) =>
        points.map((point) => bodiesAt(world, point).map((body) => ids.get(body.index1))),
    );
}
