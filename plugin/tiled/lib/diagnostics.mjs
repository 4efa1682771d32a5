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
 * @property {string} [layer]
 * @property {string} [tile] "tileset:id".
 * @property {number} [object]
 * @property {number[]} [cell]
 */

const IN_SETTINGS = "under Map > Collider Settings";
const USE_SELECTED = "then choose Map > Use Selected Layers as Solid";

/**
 * What follows a diagnostic's problem: by its code and setting, by its code, or else by its setting.
 * SETTING stands for that.
 * @type {Record<string, string>}
 */
const ADVICE = {
    "ambiguous-layer": "; select the one to use in the Layers view",
    "ambiguous-project": "; open the right project in Tiled, or move the others",
    "bad-target": "; choose another file name",
    "cells-too-small": `; lower ppm ${IN_SETTINGS}`,
    "class-without-project": ", or open the project in Tiled",
    "closed-line": `, or turn on fill-closed-lines ${IN_SETTINGS}`,
    "designer-edit": "; to remove it, choose Map > Generate Colliders and confirm",
    "false-mark": "; to leave them out, right-click them in the tileset, and choose Mark as Not Solid",
    "layer-missing": `; select the solid layers, ${USE_SELECTED}`,
    "left-out":
        `; to take it too, list it with the other solid layers in SETTING ${IN_SETTINGS}, ` +
        `or select them all, ${USE_SELECTED}`,
    "left-out detect": `; to take all that is marked, set detect to all ${IN_SETTINGS}`,
    "mixed-tiles": `; if they differ, set ignore-tiles, material or group-by ${IN_SETTINGS}`,
    "nothing-solid": `; or right-click tiles in the tileset to mark them, or select the solid layers, ${USE_SELECTED}`,
    "rule-unused": `; correct SETTING ${IN_SETTINGS}`,
    "setting-hidden": `; to follow that file, give SETTING its value ${IN_SETTINGS}`,
    "full-cells": `, or turn on full-cells ${IN_SETTINGS}`,
    ppm: `, or lower ppm ${IN_SETTINGS}`,
};

/**
 * @param {Diagnostic} diagnostic
 * @returns {string} Its place and what is wrong, without advice about flags.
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
    const { code, problem, setting = "" } = diagnostic;
    // A message that is all problem has its remedy in it, unless its code has advice here.
    const bySetting = problem && setting ? ADVICE[setting] || `; change SETTING ${IN_SETTINGS}` : "";
    const advice = ADVICE[`${code} ${setting}`] || ADVICE[code] || bySetting;
    return problemOf(diagnostic) + advice.replace("SETTING", setting);
}
