// Everything that the user is told: in the Console and Issues views, or without a screen, on the
// terminal, where those views print nothing.

import { hasScreen } from "./system.mjs";

const TITLE = "tmxcollider";

/**
 * @param {string} kind
 * @param {string} text
 * @returns {string} The text as Tiled's views show it.
 */
function announce(kind, text) {
    if (!hasScreen()) {
        console.log(`${TITLE}: ${kind}${text}`);
    }
    return `${TITLE}: ${text}`;
}

/** @param {string} text */
export function inform(text) {
    tiled.log(announce("", text));
}

/** @param {string} text */
export function warn(text) {
    tiled.warn(announce("warning: ", text), () => {});
}

/**
 * @param {unknown} problem What was thrown.
 * @returns {string} Its message, with the editor's way to do what the program's flags do.
 */
export function describe(problem) {
    const text = problem instanceof Error ? problem.message : String(problem);
    if (/with --(layer|objects)/.test(text)) {
        return `${text}. In Tiled: select the solid layers, then Map > Use Selected Layers as Solid.`;
    }
    if (text.includes("with --object-layer")) {
        return `${text}. In Tiled: select it in the Layers view.`;
    }
    return /--(full-cells|allow-empty)/.test(text)
        ? `${text}. In Tiled, that is under Map > Collider Settings.`
        : text;
}

/** @param {string} text */
export function complain(text) {
    tiled.error(announce("error: ", text), () => {});
}

/**
 * Runs what the user asked for. Tiled would swallow a failure, so it is shown here.
 * @param {() => void} work
 */
export function onRequest(work) {
    try {
        work();
    } catch (problem) {
        complain(describe(problem));
        if (hasScreen()) {
            tiled.alert(describe(problem), TITLE);
        }
    }
}

/**
 * @param {string} question
 * @returns {boolean} The answer; no, if there is nobody to ask.
 */
export function confirm(question) {
    return hasScreen() && tiled.confirm(question, TITLE);
}
