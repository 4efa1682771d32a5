// Finding and running the tmxcollider program, or the built-in core in its place.

import { hasCore, runCore } from "./core.mjs";
import { textOf } from "./diagnostics.mjs";
import { describe, note } from "./messages.mjs";
import { extensionFolder, isWindows, variable } from "./system.mjs";

const PROGRAM = isWindows ? "tmxcollider.exe" : "tmxcollider";
const DEFAULT_SECONDS = 15;
const AS_JSON = "--diagnostics=json";
const USE_THE_ZIP = "The extension in tmxcollider-VERSION-tiled.zip needs no program.";

/** The version of the plan and settings formats that this extension understands. */
const FORMAT_VERSION = 1;

/** @typedef {import("./diagnostics.mjs").Diagnostic} Diagnostic */

/**
 * @typedef {object} Reply
 * @property {string} program The path that was run, or words for the core.
 * @property {number} status
 * @property {string} output
 * @property {Diagnostic[]} diagnostics
 * @property {string} errorOutput Standard error, as it was written.
 */

/**
 * Relative folders are left out: the current folder may be a map's, and a map must never supply
 * the program.
 * @returns {string[]}
 */
function candidates() {
    return [extensionFolder]
        .concat(variable("PATH").split(isWindows ? ";" : ":"))
        .map((folder) => FileInfo.fromNativeSeparators(folder.replace(/^"(.*)"$/, "$1")))
        .filter((folder) => FileInfo.isAbsolutePath(folder))
        .map((folder) => FileInfo.joinPaths(folder, PROGRAM));
}

/**
 * @param {string} text
 * @returns {any} The value, or null.
 */
function parseOrNull(text) {
    try {
        return JSON.parse(text);
    } catch (ignored) {
        return null;
    }
}

/**
 * @param {string} program
 * @param {{status: number, output: string, errorOutput: string}} result
 * @returns {Reply}
 */
function replyOf(program, { status, output, errorOutput }) {
    const diagnostics = errorOutput
        .split("\n")
        .map(parseOrNull)
        .filter((line) => line && line.level && line.code && typeof line.message === "string");
    return { program, status, output, diagnostics, errorOutput };
}

/**
 * Throws if the program hangs.
 * @param {string} program
 * @param {string[]} words
 * @returns {Reply | null} Null if it may not be run.
 */
function runProgram(program, words) {
    // It is never closed: Tiled closes it again when it is collected, and throws in other code.
    const process = new Process();
    process.codec = "UTF-8";
    if (!process.start(program, words.concat(AS_JSON))) {
        return null;
    }
    process.closeWriteChannel();
    const asked = Number(variable("TMXCOLLIDER_TIMEOUT"));
    const seconds = asked > 0 ? asked : DEFAULT_SECONDS;
    if (!process.waitForFinished(Math.ceil(seconds * 1000))) {
        process.kill();
        process.waitForFinished(1000);
        throw new Error(
            `${program} gave no answer in ${seconds} s and was stopped. ` +
                "If the map is huge, set the variable TMXCOLLIDER_TIMEOUT to more seconds.",
        );
    }
    const errorOutput = process.readStdErr();
    return replyOf(program, { status: process.exitCode, output: process.readStdOut(), errorOutput });
}

/** @type {Map<string, boolean>} */
const verdicts = new Map();

/**
 * Tries a program once, and says why if it is passed over.
 * @param {string} program
 * @returns {boolean}
 */
function works(program) {
    if (!verdicts.has(program)) {
        try {
            const reply = runProgram(program, ["settings", "--json", "--origin="]);
            if (!reply) {
                throw new Error(`${program} cannot start: it may not be run.`);
            }
            answerOf(reply, "tmxcollider-settings");
            verdicts.set(program, true);
        } catch (problem) {
            verdicts.set(program, false);
            note(`The built-in core is used, which is slower. ${describe(problem)}`);
        }
    }
    return Boolean(verdicts.get(program));
}

/**
 * Runs the program that is named or found, or else the built-in core. Throws if there is neither, or
 * if the program hangs.
 * @param {string[]} words
 * @returns {Reply}
 */
export function run(words) {
    const named = variable("TMXCOLLIDER");
    for (const program of named ? [named] : candidates().filter((path) => File.exists(path))) {
        const reply = (named || !hasCore() || works(program)) && runProgram(program, words);
        if (reply) {
            return reply;
        }
    }
    if (named) {
        throw new Error(
            `The variable TMXCOLLIDER names ${named}, which cannot be run. ` +
                "Correct or remove the variable, and start Tiled again.",
        );
    }
    if (!hasCore()) {
        throw new Error(
            `The program ${PROGRAM} was not found, or may not be run. Copy it into ` +
                `${extensionFolder}, put it on the PATH, or set the variable TMXCOLLIDER to it. ${USE_THE_ZIP}`,
        );
    }
    return replyOf("The built-in core", runCore(words.concat(AS_JSON)));
}

/**
 * The system's loader ends a program that lacks a library: on Linux with status 127, on Windows with
 * one from 0xC0000000, and on macOS with words from dyld.
 * @param {Reply} reply
 * @returns {boolean}
 */
function hasNotStarted({ status, errorOutput }) {
    return status === 126 || status === 127 || status < 0 || /^dyld|: version `.*' not found/.test(errorOutput);
}

/**
 * @param {Reply} reply
 * @returns {Error} Says that the program cannot start, or is too old, too new, or not tmxcollider.
 */
function wrongProgram(reply) {
    const said = reply.diagnostics.length ? reply.diagnostics[0].message : reply.errorOutput.split(/\r?\n/)[0];
    const how = `(exit status ${reply.status}${said ? `: ${said}` : ""})`;
    if (hasNotStarted(reply)) {
        const remedy = hasCore() ? "Replace or remove it." : USE_THE_ZIP;
        return new Error(`${reply.program} cannot start on this system ${how}. ${remedy}`);
    }
    return new Error(
        `${reply.program} is not a version of tmxcollider that this extension can use ` +
            `${how}. Run "tmxcollider install-extension" to ` +
            "install a pair that match, and remove the variable TMXCOLLIDER if it names another.",
    );
}

/**
 * Throws the program's errors, if it failed. The right program knows every flag that we pass, and
 * never fails without an error in JSON.
 * @param {Reply} reply
 */
export function checkReply(reply) {
    const errors = reply.diagnostics.filter((diagnostic) => diagnostic.level === "error");
    if (reply.status !== 0) {
        const isOurs = errors.length > 0 && errors[0].code !== "bad-usage";
        throw isOurs ? new Error(errors.map(textOf).join("\n")) : wrongProgram(reply);
    }
}

/**
 * The JSON of a reply. Throws the program's errors, or says that it is the wrong program.
 * @param {Reply} reply
 * @param {string} format
 * @returns {any}
 */
export function answerOf(reply, format) {
    checkReply(reply);
    const answer = parseOrNull(reply.output);
    if (!answer || answer.format !== format || answer.version !== FORMAT_VERSION) {
        throw wrongProgram(reply);
    }
    return answer;
}
