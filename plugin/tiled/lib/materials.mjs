// The materials that tiles can be given: the project's, those that tiles have, or a new one.

import { askForText, choose } from "./ask.mjs";
import { activeMap, mapsWith, tilesetsOf } from "./assets.mjs";
import { projectSettings, readSettings, textsIn } from "./settings.mjs";
import { tilesOf } from "./tiles.mjs";

/** @typedef {import("./plan.mjs").Properties} Properties */
/** @typedef {import("./marks.mjs").Mark} Mark */

const TITLE = "Set Material";

/** A new material takes these away. A tile stays one-way or a sensor, for those are marks of their own. */
const BLANK = { material: null, friction: null, restitution: null, density: null, category: null, mask: null };
const KEYS = Object.keys(BLANK).concat("oneway", "sensor");

/**
 * @param {string} rule NAME=SELECTOR;KEY=VALUE...
 * @returns {Properties}
 */
function materialOfRule(rule) {
    const parts = rule.split(";").map((part) => part.split("=").map((word) => word.trim()));
    const name = parts[0][0];
    /** @type {Properties} */
    const values = { material: name };
    // A rule that goes by the name gives the keys itself, and the tiles go on following it.
    const isByName = parts[0].slice(1).join("=") === `@property:material=${name}`;
    for (const part of isByName ? [] : parts.slice(1)) {
        const [key, text] = [part[0].toLowerCase(), part.length > 1 ? part[1] : "true"];
        if (KEYS.includes(key)) {
            values[key] = /^(true|false|-?(0|[1-9]\d{0,8})(\.\d+)?)$/.test(text) ? JSON.parse(text) : text;
        }
    }
    return values;
}

/**
 * @param {Tileset} tileset
 * @returns {Properties[]} One for each name. Of tiles that have one name, what they all share.
 */
export function knownMaterials(tileset) {
    const map = activeMap() || mapsWith(tileset)[0];
    /** @type {Map<unknown, Properties>} */
    const found = new Map();
    for (const each of map ? tilesetsOf(map) : [tileset]) {
        for (const tile of tilesOf(each).filter((named) => typeof named.property("material") === "string")) {
            const earlier = found.get(tile.property("material"));
            /** @type {Properties} */
            const shared = {};
            for (const key of KEYS) {
                const value = tile.property(key);
                if (value !== undefined && (!earlier || earlier[key] === value)) {
                    shared[key] = /** @type {string | number | boolean} */ (value);
                }
            }
            found.set(shared.material, shared);
        }
    }
    const settings = map ? readSettings(map) : projectSettings(tileset.fileName);
    textsIn(settings, "material")
        .map(materialOfRule)
        .forEach((material) => found.set(material.material, material));
    return Array.from(found.values());
}

/**
 * @param {Properties} material
 * @returns {Mark}
 */
export function markOfMaterial(material) {
    return { text: TITLE, collides: true, properties: Object.assign({}, BLANK, material) };
}

/**
 * @param {string} question
 * @param {string} start
 * @returns {number | null}
 */
function askForNumber(question, start) {
    return askForText(TITLE, question, start, (answer) => {
        if (!/^(\d+\.?\d*|\.\d+)$/.test(answer.replace(",", "."))) {
            throw new Error("Type a number that is not negative, such as 0.5.");
        }
        return Number(answer.replace(",", "."));
    });
}

/** @returns {Properties | null} */
function askForNew() {
    const material = askForText(TITLE, "The material's name, such as ice:", "", (answer) => answer);
    const friction = material === null ? null : askForNumber("Its friction, from 0 for ice to 1 for rubber:", "0.6");
    const bounce = friction === null ? null : askForNumber("Its bounce, from 0 for none to 1 for a trampoline:", "0");
    return bounce === null ? null : { material, friction, restitution: bounce || null };
}

/**
 * @param {Tile[]} tiles
 * @returns {Mark | null}
 */
export function askForMaterial(tiles) {
    /** @type {{text: string, read: () => Properties | null}[]} */
    const known = knownMaterials(tiles[0].tileset).map((values) => {
        const keys = Object.keys(values).filter((key) => key !== "material");
        const words = keys.map((key) => (values[key] === true ? key : `${key} ${values[key]}`)).join(", ");
        return { text: words ? `${values.material} (${words})` : String(values.material), read: () => values };
    });
    const more = [
        { text: "New Material...", read: askForNew },
        { text: "No Material", read: () => ({}) },
    ];
    const choice = choose(TITLE, "What are these tiles made of?", known.concat(more));
    const material = choice && choice.read();
    return material && markOfMaterial(material);
}
