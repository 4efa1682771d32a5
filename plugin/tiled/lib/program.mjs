// Finding and running the tmxcollider program.

import { textOf } from "./diagnostics.mjs";
import { extensionFolder, isWindows, variable } from "./system.mjs";

const PROGRAM = isWindows ? "tmxcollider.exe" : "tmxcollider";
const DEFAULT_SECONDS = 15;

/** The version of the plan and settings formats that this extension understands. */
const FORMAT_VERSION = 1;

/** @typedef {import("./diagnostics.mjs").Diagnostic} Diagnostic */

/**
 * @typedef {object} Reply
 * @property {string} program The path that was run.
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
 * @param {Process} process
 * @param {string[]} words
 * @returns {string} The path of the program that started.
 */
function start(process, words) {
    const named = variable("TMXCOLLIDER");
    if (named) {
        if (process.start(named, words)) {
            return named;
        }
        throw new Error(
            `The variable TMXCOLLIDER names ${named}, which cannot be run. ` +
                "Correct or remove the variable, and start Tiled again.",
        );
    }
    const started = candidates().find((path) => File.exists(path) && process.start(path, words));
    if (!started) {
        throw new Error(
            `The program ${PROGRAM} was not found, or may not be run. Copy it into ` +
                `${extensionFolder}, put it on the PATH, or set the variable TMXCOLLIDER to it.`,
        );
    }
    return started;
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
 * Throws if the program is missing or hangs.
 * @param {string[]} words
 * @returns {Reply}
 */
export function run(words) {
    // It is never closed: Tiled closes it again when it is collected, and throws in other code.
    const process = new Process();
    process.codec = "UTF-8";
    const program = start(process, words.concat("--diagnostics=json"));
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
    const diagnostics = errorOutput
        .split("\n")
        .map(parseOrNull)
        .filter((line) => line && line.level && line.code && typeof line.message === "string");
    return { program, status: process.exitCode, output: process.readStdOut(), diagnostics, errorOutput };
}

/**
 * @param {Reply} reply
 * @returns {Error} Says that the program is too old, too new, or not tmxcollider.
 */
function wrongProgram(reply) {
    const said = reply.diagnostics.length ? reply.diagnostics[0].message : reply.errorOutput.split(/\r?\n/)[0];
    return new Error(
        `${reply.program} is not a version of tmxcollider that this extension can use ` +
            `(exit status ${reply.status}${said ? `: ${said}` : ""}). Run "tmxcollider install-extension" to ` +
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
