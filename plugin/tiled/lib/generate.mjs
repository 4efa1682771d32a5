// Bringing the generated layers of an open map up to date.

import { problemOf } from "./diagnostics.mjs";
import { generatedLayers } from "./layers.mjs";
import { confirm, inform } from "./messages.mjs";
import { applyPlans } from "./plan.mjs";
import { answerOf } from "./program.mjs";
import { warnOfUnsavedTilesets, withSnapshot } from "./snapshot.mjs";

/**
 * @param {TileMap} map
 * @returns {string[]} The settings that its first generated layer starts with; none if it has one.
 */
function flagsOfNewLayer(map) {
    return generatedLayers(map).length ? [] : ["--readable-layer"];
}

/**
 * @param {import("./snapshot.mjs").Runner} runOnCopy
 * @param {string[]} flags
 * @param {boolean} mayAsk
 * @returns {import("./program.mjs").Reply}
 */
function askForPlan(runOnCopy, flags, mayAsk) {
    const words = ["update", "--plan"].concat(flags);
    const reply = runOnCopy(words);
    const edit = reply.diagnostics.find((found) => found.level === "error" && found.code === "designer-edit");
    const isForced = edit && mayAsk && confirm(`${problemOf(edit)}.\n\nRemove it anyway?`);
    return isForced ? runOnCopy(words.concat("--force")) : reply;
}

/**
 * Throws on failure, and the map is then as it was.
 * @param {TileMap} map
 * @param {string[][]} runs The flags for each generated layer.
 * @param {string} title Of the undo step.
 * @param {boolean} mayAsk Whether the user may be asked about removing a designer's work.
 * @returns {boolean} Whether the map is now updated on save.
 */
export function generate(map, runs, title, mayAsk) {
    warnOfUnsavedTilesets(map);
    const replies = withSnapshot(map, map.fileName, (runOnCopy) =>
        runs.map((flags) => askForPlan(runOnCopy, flagsOfNewLayer(map).concat(flags), mayAsk)),
    );
    const plans = replies.map((reply) => answerOf(reply, "tmxcollider-plan"));
    applyPlans(map, plans, title);
    replies.forEach(inform);
    return plans.some((plan) => plan.updateOnSave);
}
