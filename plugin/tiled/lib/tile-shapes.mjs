// Giving tiles collision shapes: one of the usual ones, or those that the program traces from the art.

import { choose } from "./ask.mjs";
import { confirm } from "./messages.mjs";
import { answerOf } from "./program.mjs";
import { withSnapshot } from "./snapshot.mjs";
import { byTileset, hasShapes } from "./tiles.mjs";

/** @typedef {import("./marks.mjs").Mark} Mark */
/** @typedef {import("./marks.mjs").Shape} Shape */
/** @typedef {{text: string, box?: number[], corners?: number[]}} Preset x, y, width, height; or x, y, x, y... */

/** @type {Preset[]} In shares of the tile's size. */
export const PRESETS = [
    { text: "◢  Slope, rising", corners: [0, 1, 1, 0, 1, 1] },
    { text: "◣  Slope, falling", corners: [0, 0, 1, 1, 0, 1] },
    { text: "◥  Ceiling, falling", corners: [0, 0, 1, 0, 1, 1] },
    { text: "◤  Ceiling, rising", corners: [0, 0, 1, 0, 0, 1] },
    { text: "Gentle slope, rising: low part", corners: [0, 1, 1, 0.5, 1, 1] },
    { text: "Gentle slope, rising: high part", corners: [0, 0.5, 1, 0, 1, 1, 0, 1] },
    { text: "Gentle slope, falling: high part", corners: [0, 0, 1, 0.5, 1, 1, 0, 1] },
    { text: "Gentle slope, falling: low part", corners: [0, 0.5, 1, 1, 0, 1] },
    { text: "▀  Top half", box: [0, 0, 1, 0.5] },
    { text: "▄  Bottom half", box: [0, 0.5, 1, 0.5] },
    { text: "▌  Left half", box: [0, 0, 0.5, 1] },
    { text: "▐  Right half", box: [0.5, 0, 0.5, 1] },
    { text: "█  Whole cell" },
];

export const TRACINGS = [
    { text: "Outline", flags: ["--trace=outline"] },
    { text: "Outline without dents", flags: ["--trace=hull"] },
    { text: "Box", flags: ["--trace=box"] },
    { text: "Only the foot, as of a tree seen from above", flags: ["--trace=box", "--foot=0.25"] },
];

/**
 * @param {Preset} preset
 * @returns {Mark}
 */
export function markOfPreset({ box, corners }) {
    /** @type {(tile: Tile) => Shape[]} */
    const shapes = (tile) => {
        if ((box || corners) && tile.tileset.orientation === Tileset.Isometric) {
            throw new Error("These shapes do not fit an isometric tileset. Trace the tiles, or draw their shapes.");
        }
        const sizes = (box || corners || []).map((share, index) => share * (index % 2 ? tile.height : tile.width));
        if (box) {
            return [{ x: sizes[0], y: sizes[1], width: sizes[2], height: sizes[3] }];
        }
        const points = Array.from({ length: sizes.length / 2 }, (_, at) => ({ x: sizes[2 * at], y: sizes[2 * at + 1] }));
        return corners ? [{ points }] : [];
    };
    return { text: "Set Collision Shape", collides: true, shapes };
}

/** @returns {Mark | null} */
export function askForPreset() {
    const preset = choose("Set Collision Shape", "Which shape do these tiles have?", PRESETS);
    return preset && markOfPreset(preset);
}

/**
 * Tiles that have drawn shapes keep them, unless the designer agrees to lose them.
 * @param {Tile[]} tiles
 * @param {string[]} flags
 * @returns {Mark}
 */
export function markOfTracing(tiles, flags) {
    /** @type {Map<Tile, Shape[]>} */
    const traced = new Map();
    byTileset(tiles).forEach((own, tileset) =>
        withSnapshot(tileset, tileset.fileName, (runOnCopy) => {
            const reply = runOnCopy(["trace", `--tiles=${own.map((tile) => tile.id).join(",")}`].concat(flags));
            for (const entry of answerOf(reply, "tmxcollider-trace").tiles) {
                traced.set(tileset.tile(entry.id), entry.shapes);
            }
        }),
    );
    const drawn = tiles.filter(hasShapes);
    const question = `Shapes are drawn on ${drawn.length} of these tiles.\n\nReplace them too?`;
    if (drawn.length && !confirm(question)) {
        drawn.forEach((tile) => traced.delete(tile));
    }
    return { text: "Trace Selected Tiles", collides: true, shapes: (tile) => traced.get(tile) || null };
}

/**
 * @param {Tile[]} tiles
 * @returns {Mark | null}
 */
export function askForTracing(tiles) {
    const tracing = choose("Trace Selected Tiles", "How should the shapes follow the art?", TRACINGS);
    return tracing && markOfTracing(tiles, tracing.flags);
}
