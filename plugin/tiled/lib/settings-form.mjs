// Map > Collider Settings: a dialog, or in Tiled 1.8, which has none for scripts, a prompt.

import { onRequest } from "./messages.mjs";
import { changeSettings, readSettings, textsOf } from "./settings.mjs";
import { hasScreen } from "./system.mjs";

/** @typedef {import("./settings.mjs").Setting} Setting */

const TITLE = "Collider Settings";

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
    if (setting.type === "list") {
        const area = dialog.addTextEdit(`${setting.name} (one a line)`, "");
        area.plainText = texts.join("\n");
        area.toolTip = help;
        return () => area.plainText.split("\n").filter(Boolean);
    }
    const line = dialog.addTextInput(setting.name, texts.join(""));
    line.placeholderText = setting.whenNull;
    line.toolTip = help;
    return () => [line.text.trim()].filter(Boolean);
}

/** @param {TileMap} map */
function showDialog(map) {
    const settings = readSettings(map);
    const dialog = new Dialog(TITLE);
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
    const choices = setting.choices ? ` One of: ${setting.choices.join(", ")}.` : "";
    return `${setting.name} = ${value}\n        ${setting.help}${choices}`;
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
    const texts = setting.type === "list" ? parts[2].split("|") : [parts[2]];
    return { setting, texts: texts.map((text) => text.trim()).filter(Boolean) };
}

/** @param {TileMap} map */
function showPrompt(map) {
    const settings = readSettings(map);
    const answer = tiled.prompt(
        `${settings.map(lineFor).join("\n")}\n\n` +
            "Type  name = value  to change one. Put | between the items of a list.\n" +
            "With nothing after the =, it goes back to the project's value or the default.",
        "",
        TITLE,
    );
    if (answer.trim()) {
        changeSettings(map, [parseAnswer(settings, answer)]);
    }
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
