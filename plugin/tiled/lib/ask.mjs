// Questions for the designer. Tiled 1.8 gives scripts no dialog but a prompt for one line.

import { describe } from "./messages.mjs";
import { hasScreen } from "./system.mjs";

function requireScreen() {
    if (!hasScreen()) {
        throw new Error("There is no screen to ask on.");
    }
}

/**
 * After a mistake it asks again, with what is wrong and what was typed.
 * @template T
 * @param {string} title
 * @param {string} question
 * @param {string} start What the line holds at first.
 * @param {(answer: string) => T} take Throws to refuse the answer.
 * @returns {T | null} Null if it is cancelled.
 */
export function askForText(title, question, start, take) {
    requireScreen();
    let answer = tiled.prompt(question, start, title).trim();
    while (answer) {
        try {
            return take(answer);
        } catch (problem) {
            // A prompt does not wrap its lines.
            const mistake = describe(problem).replace(/(.{60,90}) /g, "$1\n");
            answer = tiled.prompt(`${question}\n\n${mistake}`, answer, title).trim();
        }
    }
    return null;
}

/**
 * @template {{text: string}} T
 * @param {string} title
 * @param {string} question
 * @param {T[]} choices
 * @returns {T | null} Null if it is cancelled.
 */
export function choose(title, question, choices) {
    requireScreen();
    if (typeof Dialog === "undefined") {
        const lines = choices.map((choice, index) => `${index + 1}\t${choice.text}`);
        return askForText(title, `${question}\n\n${lines.join("\n")}\n\nType its number:`, "1", (answer) => {
            if (!choices[Number(answer) - 1]) {
                throw new Error(`Type a number from 1 to ${choices.length}.`);
            }
            return choices[Number(answer) - 1];
        });
    }
    const MOST_BUTTONS = 16;
    /** @type {T | null} */
    let chosen = null;
    const dialog = new Dialog(title);
    const addButton = (/** @type {string} */ text, /** @type {() => T | null} */ read) => {
        dialog.addNewRow();
        dialog.addButton(text.replace(/&/g, "&&")).clicked.connect(() => {
            chosen = read();
            dialog.accept();
        });
    };
    dialog.minimumWidth = 320;
    dialog.addHeading(question, true);
    if (choices.length > MOST_BUTTONS) {
        const texts = choices.map((choice) => choice.text);
        const list = dialog.addComboBox("", texts);
        addButton("OK", () => choices[list.currentIndex]);
    } else {
        choices.forEach((choice) => addButton(choice.text, () => choice));
    }
    dialog.addSeparator();
    addButton("Cancel", () => null);
    dialog.exec();
    return chosen;
}
