// Lists the shapes that Box2D v3 would assert on or alter, once they are in single precision. The
// package is built without assertions, so they are restated here.
import { b2, using } from "./box2d.mjs";
import { withWorld } from "./world.mjs";

const SLOP = 0.005;
const RANGE = 100000;
const single = Math.fround;

function rangeFault({ points, cx, cy, radius, hw = radius, hh = radius }) {
    const farthest = points ?? [{ x: Math.abs(cx) + hw, y: Math.abs(cy) + hh }];
    const isFar = ({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) >= RANGE;
    return farthest.some(isFar) && "is out of range";
}

function polygonFault({ points }) {
    if (points.length < 3 || points.length > 8) {
        return "has too few or too many points";
    }
    const kept = using(b2.b2ComputeHull(points), (hull) => hull.count);
    return kept !== points.length && "loses points";
}

function chainFault({ points, loop }) {
    if (points.length < (loop ? 4 : 2)) {
        return "has too few points";
    }
    const isShort = (point, at) => {
        const before = points.at(at - 1);
        const along = (axis) => single(point[axis]) - single(before[axis]);
        return (loop || at > 0) && Math.hypot(along("x"), along("y")) <= SLOP;
    };
    return points.some(isShort) && "has an edge within the slop";
}

const checks = {
    boxes: ({ hw, hh }) => !(single(hw) > 0 && single(hh) > 0) && "has no extent",
    polygons: polygonFault,
    circles: ({ radius }) => !(single(radius) > 0) && "has no extent",
    chains: chainFault,
};

export function accept(file) {
    const faults = [];
    for (const building of file.buildings) {
        for (const [list, faultOf] of Object.entries(checks)) {
            building[list].forEach((shape, index) => {
                const fault = faultOf(shape) || rangeFault(shape);
                if (fault) {
                    faults.push(`${building.id} ${list}[${index}] ${fault}`);
                }
            });
        }
    }
    return faults.length ? faults : withWorld(file, 0, () => []);
}
