// Map > Collider Settings: a dialog, or in Tiled 1.8, which has none for scripts, a prompt.

import { askForText } from "./ask.mjs";
import { onRequest } from "./messages.mjs";
import { changeSettings, readSettings, textsOf } from "./settings.mjs";
import { hasScreen } from "./system.mjs";

/** @typedef {import("./settings.mjs").Setting} Setting */

const TITLE = "Collider Settings";

/**
 * @param {Setting} setting
 * @param {string} line
 * @returns {string[]}
 */
function textsOnLine(setting, line) {
    return (setting.type === "list" ? line.split("|") : [line]).map((text) => text.trim()).filter(Boolean);
}

/**
 * @param {Dialog} dialog
 * @param {Setting} setting
 * @returns {() => string[]} Reads what the field then holds.
 */
function addField(dialog, setting) {
    const texts = textsOf(setting.value);
    const help = setting.whenNull ? `${setting.help} If empty: ${setting.whenNull}.` : setting.help;
    if (setting.type === "switch") {
        const box = dialog.addCheckBox(setting.name, setting.value === true);
        box.toolTip = help;
        return () => [String(box.checked)];
    }
    const choices = setting.choices;
    if (choices) {
        const menu = dialog.addComboBox(setting.name, choices);
        menu.currentIndex = choices.indexOf(texts[0]);
        menu.toolTip = help;
        return () => [choices[menu.currentIndex]];
    }
    const shown = texts.join(" | ");
    const line = dialog.addTextInput(setting.name, shown);
    line.placeholderText = setting.whenNull;
    line.toolTip = setting.type === "list" ? `${help} Put | between several.` : help;
    // An item may hold a | itself, and must survive if the field is left alone.
    return () => (line.text === shown ? texts : textsOnLine(setting, line.text));
}

/** @param {TileMap} map */
function showDialog(map) {
    const settings = readSettings(map);
    const dialog = new Dialog(TITLE);
    dialog.minimumWidth = 480;
    const fields = settings.map((setting) => {
        const read = addField(dialog, setting);
        dialog.addNewRow();
        return { setting, read };
    });
    dialog.addButton("Apply").clicked.connect(() =>
        // After a mistake the dialog stays, with what was typed.
        onRequest(() => {
            changeSettings(
                map,
                fields.map((field) => ({ setting: field.setting, texts: field.read() })),
            );
            dialog.accept();
        }),
    );
    dialog.addButton("Cancel").clicked.connect(() => dialog.reject());
    dialog.exec();
}

/**
 * @param {Setting} setting
 * @returns {string}
 */
function lineFor(setting) {
    const value = textsOf(setting.value).join(" | ") || `(${setting.whenNull})`;
    return `${setting.name} = ${value}${setting.choices ? `    [${setting.choices.join(", ")}]` : ""}`;
}

/**
 * @param {Setting[]} settings
 * @param {string} answer "name = value".
 * @returns {import("./settings.mjs").Edit}
 */
function parseAnswer(settings, answer) {
    const parts = /^\s*([^=\s]+)\s*=(.*)$/.exec(answer);
    const setting = parts && settings.find((known) => known.name === parts[1].toLowerCase());
    if (!parts || !setting) {
        throw new Error(`"${answer}" names no setting. Type, for example: merge = best`);
    }
    return { setting, texts: textsOnLine(setting, parts[2]) };
}

/** @param {TileMap} map */
function showPrompt(map) {
    const settings = readSettings(map);
    const help =
        "Put | between the items of a list.\n" +
        "With nothing after the =, it goes back to the project's value or the default.";
    const change = (/** @type {string} */ answer) => changeSettings(map, [parseAnswer(settings, answer)]);
    const question = `${settings.map(lineFor).join("\n")}\n\nType  name = value  to change one, or just its name to read about it.`;
    askForText(TITLE, `${question}\n${help}`, "", (answer) => {
        const named = settings.find((setting) => setting.name === answer.toLowerCase());
        if (named) {
            askForText(TITLE, `${named.help}\n\n${help}`, `${named.name} = ${textsOf(named.value).join(" | ")}`, change);
        } else {
            change(answer);
        }
    });
}

/** @param {TileMap} map */
export function editSettings(map) {
    if (!hasScreen()) {
        throw new Error("There is no screen for the settings. Use tmxcollider.json or flags.");
    }
    if (typeof Dialog === "undefined") {
        showPrompt(map);
    } else {
        showDialog(map);
    }
}
