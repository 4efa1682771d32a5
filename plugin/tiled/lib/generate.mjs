// Bringing the generated layers of an open map up to date.

import { problemOf } from "./diagnostics.mjs";
import { flagsToChoose, generatedLayers } from "./layers.mjs";
import { confirm, inform } from "./messages.mjs";
import { applyPlans } from "./plan.mjs";
import { answerOf } from "./program.mjs";
import { followRenames } from "./renames.mjs";
import { withSnapshot } from "./snapshot.mjs";

/** @type {((map: TileMap, updatesOnSave: boolean) => void)[]} */
const listeners = [];

/** @param {(typeof listeners)[number]} listener Is called after each update that succeeds. */
export function onGenerated(listener) {
    listeners.push(listener);
}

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
 */
export function generate(map, runs, title, mayAsk) {
    followRenames(map);
    const results = withSnapshot(map, map.fileName, (runOnCopy) =>
        runs.map((flags) => {
            const reply = askForPlan(runOnCopy, flagsOfNewLayer(map).concat(flags), mayAsk);
            return { reply, plan: answerOf(reply, "tmxcollider-plan") };
        }),
    );
    const plans = results.map((result) => result.plan);
    applyPlans(map, plans, title);
    results.forEach((result) => inform(result.reply));
    const updatesOnSave = plans.some((plan) => plan.updateOnSave);
    listeners.forEach((listener) => listener(map, updatesOnSave));
}

/**
 * Updates every generated layer by its own settings, or makes the first.
 * @param {TileMap} map
 * @param {boolean} mayAsk
 */
export function generateAll(map, mayAsk) {
    generate(map, flagsToChoose(map, generatedLayers(map)), "Generate Colliders", mayAsk);
}
