// Showing messages: in the Console and Issues views, and without a screen also on the terminal,
// which those views do not print to.

import { textOf } from "./diagnostics.mjs";
import { hasScreen } from "./system.mjs";

const TITLE = "tmxcollider";

/**
 * Prints to the terminal, if there is no screen.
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
export function note(text) {
    tiled.log(announce("", text));
}

/**
 * Shows the hints and the summary of a run that succeeded.
 * @param {import("./program.mjs").Reply} reply
 */
export function inform(reply) {
    reply.diagnostics
        .filter((diagnostic) => diagnostic.level !== "warning")
        .forEach((diagnostic) => note(textOf(diagnostic)));
}

/** @param {string} text */
export function warn(text) {
    tiled.warn(announce("warning: ", text), () => {});
}

/**
 * @param {unknown} problem What was thrown.
 * @returns {string}
 */
export function describe(problem) {
    return problem instanceof Error ? problem.message : String(problem);
}

/** @param {string} text */
export function showError(text) {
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
        showError(describe(problem));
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
