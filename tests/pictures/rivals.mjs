// Packs each list of [width, height] on standard input with two packers from npm, and prints for
// each packer the extent in use and the seconds, list by list.
import { readFileSync } from "node:fs";
import { MaxRectsPacker } from "maxrects-packer/dist/maxrects-packer.mjs";
import potpack from "potpack";

function extent(boxes) {
    return [Math.max(...boxes.map((box) => box.x + box.w)), Math.max(...boxes.map((box) => box.y + box.h))];
}

const packers = {
    "maxrects-packer": (sizes) => {
        const packer = new MaxRectsPacker(1e6, 1e6, 0, { smart: true, pot: false, square: false });
        packer.addArray(sizes.map(([width, height]) => ({ width, height })));
        return extent(packer.rects.map(({ x, y, width, height }) => ({ x, y, w: width, h: height })));
    },
    potpack: (sizes) => {
        const boxes = sizes.map(([w, h]) => ({ w, h }));
        potpack(boxes);
        return extent(boxes);
    },
};

const lists = JSON.parse(readFileSync(0, "utf8"));
const results = Object.entries(packers).map(([name, pack]) => {
    lists.forEach(pack); // So that it is compiled before it is timed.
    return [name, lists.map((sizes) => {
        const start = performance.now();
        return [...pack(sizes), (performance.now() - start) / 1000];
    })];
});
console.log(JSON.stringify(Object.fromEntries(results)));
