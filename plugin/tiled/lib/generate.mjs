// Bringing the generated layers of an open map up to date.

import { confirm, inform } from "./messages.mjs";
import { applyPlans } from "./plan.mjs";
import { REFUSED, answerOf } from "./program.mjs";
import { warnOfUnsavedTilesets, withSnapshot } from "./snapshot.mjs";

/**
 * @param {import("./snapshot.mjs").Runner} runOnCopy
 * @param {string[]} flags
 * @param {boolean} mayAsk
 * @returns {import("./program.mjs").Reply}
 */
function askForPlan(runOnCopy, flags, mayAsk) {
    const words = ["update", "--plan"].concat(flags);
    const reply = runOnCopy(words);
    if (reply.status !== REFUSED) {
        return reply;
    }
    const reason = reply.messages.join("\n").replace(/; to remove it, pass --force$/, "");
    if (mayAsk && confirm(`${reason}.\n\nRemove it anyway?`)) {
        return runOnCopy(words.concat("--force"));
    }
    reply.messages = [`${reason}; to remove it, choose Map > Generate Colliders and confirm`];
    return reply;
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
        runs.map((flags) => askForPlan(runOnCopy, flags, mayAsk)),
    );
    const plans = replies.map((reply) => answerOf(reply, "tmxcollider-plan"));
    applyPlans(map, plans, title);
    replies.forEach((reply) => reply.messages.forEach(inform));
    return plans.some((plan) => plan.updateOnSave);
}
