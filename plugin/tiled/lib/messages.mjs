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

/**
 * @param {string} text
 * @param {() => void} [jump] For a double click on the issue.
 */
export function warn(text, jump) {
    tiled.warn(announce("warning: ", text), jump || (() => {}));
}

/**
 * @param {unknown} problem What was thrown.
 * @returns {string}
 */
export function describe(problem) {
    return problem instanceof Error ? problem.message : String(problem);
}

/**
 * @param {unknown} problem What was thrown.
 * @returns {(() => void) | undefined} What shows its place, if it has one.
 */
export function jumpOf(problem) {
    return Object(problem).jump;
}

/**
 * @param {string} text
 * @param {() => void} [jump]
 */
export function showError(text, jump) {
    tiled.error(announce("error: ", text), jump || (() => {}));
}

/**
 * For what the designer waits for.
 * @param {string} text
 */
export function tell(text) {
    note(text);
    if (hasScreen()) {
        tiled.alert(text, TITLE);
    }
}

/**
 * Runs what the user did not ask for just now. A failure goes to the Issues view, and interrupts nobody.
 * @param {() => void} work
 * @returns {boolean} Whether it went well.
 */
export function inBackground(work) {
    try {
        work();
        return true;
    } catch (problem) {
        showError(describe(problem), jumpOf(problem));
        return false;
    }
}

/**
 * Runs what the user asked for. Tiled would swallow a failure, so it is shown here.
 * @param {() => void} work
 */
export function onRequest(work) {
    try {
        work();
    } catch (problem) {
        showError(describe(problem), jumpOf(problem));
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

/**
 * @param {string} question About what the user has just asked for.
 * @returns {boolean} The answer; yes, if a script has asked for it.
 */
export function mayProceed(question) {
    return !hasScreen() || confirm(question);
}
