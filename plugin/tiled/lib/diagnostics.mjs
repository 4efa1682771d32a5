// The program's errors, warnings and hints, worded for the editor: its advice names flags, so it is
// replaced with advice that names menu entries.

/**
 * A line of --diagnostics=json. docs/diagnostics.md has the other keys.
 * @typedef {object} Diagnostic
 * @property {string} level "error", "warning", "hint" or "info".
 * @property {string} code
 * @property {string} message
 * @property {string} [problem] The message without its advice.
 * @property {string} [setting] The one that would help.
 * @property {string} [file]
 * @property {number} [line]
 */

const IN_SETTINGS = "under Map > Collider Settings";
const USE_SELECTED = "then choose Map > Use Selected Layers as Solid";

/** @type {Record<string, string>} By "code setting", by code, or by setting; in that order. */
const ADVICE = {
    "left-out objects": `to take it too, select it with the solid layers, ${USE_SELECTED}`,
    "over-limit full-cells": `simplify the shapes, split the map, or turn on full-cells ${IN_SETTINGS}`,
    "over-limit merge": `split the map, or choose another merge ${IN_SETTINGS}`,
    "cells-too-small ppm": `lower ppm ${IN_SETTINGS}`,
    "ambiguous-layer": "give each a name of its own, and select one in the Layers view",
    "ambiguous-project": "open the right project in Tiled, or move the others",
    "bad-target": "choose another file name",
    "designer-edit": "to remove it, choose Map > Generate Colliders and confirm",
    "false-mark": `to leave them out, add them to ignore-tiles ${IN_SETTINGS}`,
    "mixed-tiles": `if they differ, set ignore-tiles, material or group-by ${IN_SETTINGS}`,
    "rule-unused": `correct SETTING ${IN_SETTINGS}`,
    "setting-hidden": `to follow that file, give SETTING its value ${IN_SETTINGS}`,
    "full-cells": `mend that, or turn on full-cells ${IN_SETTINGS}`,
    layer: `select the solid layers, ${USE_SELECTED}`,
    objects: `select the solid layers, ${USE_SELECTED}`,
    "object-layer": "select the generated layer to use in the Layers view",
    ppm: `redraw the shapes, or lower ppm ${IN_SETTINGS}`,
};

/**
 * @param {Diagnostic} diagnostic
 * @returns {string} Or "", if the program's own words need none.
 */
function adviceFor(diagnostic) {
    const { code, problem, setting } = diagnostic;
    if (problem === undefined && code !== "rule-unused") {
        return "";
    }
    const advice = ADVICE[`${code} ${setting}`] || ADVICE[code] || ADVICE[setting || ""];
    return (advice || (setting ? `see SETTING ${IN_SETTINGS}` : "")).replace("SETTING", setting || "it");
}

/**
 * @param {Diagnostic} diagnostic
 * @returns {string} Its place and what is wrong, without advice.
 */
export function problemOf(diagnostic) {
    const { file, line, level } = diagnostic;
    const place = file ? `${file}${line ? `:${line}` : ""}: ` : "";
    return `${place}${level === "hint" ? "hint: " : ""}${diagnostic.problem || diagnostic.message}`;
}

/**
 * @param {Diagnostic} diagnostic
 * @returns {string} One line for the designer.
 */
export function textOf(diagnostic) {
    const advice = adviceFor(diagnostic);
    return advice ? `${problemOf(diagnostic)}; ${advice}` : problemOf(diagnostic);
}
