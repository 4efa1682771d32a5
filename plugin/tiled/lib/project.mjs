// The whole project: its default settings, and all its maps.

import { AREA_SELECTORS } from "./areas.mjs";
import { openMaps } from "./assets.mjs";
import { readText, writeText } from "./files.mjs";
import { generateAll } from "./generate.mjs";
import { generatedLayers } from "./layers.mjs";
import { inBackground, mayProceed, note, tell } from "./messages.mjs";
import { changeSettings, editOf, isSameValue, readSettings, textsOf } from "./settings.mjs";
import { runOnFile } from "./snapshot.mjs";
import { hasScreen } from "./system.mjs";

const PROJECT_FILE = "tmxcollider.json";
const [FOLDERS, FILES, NO_LINKS, READABLE, NO_DOTS] = [0x1, 0x2, 0x8, 0x10, 0x6000]; // Of QDir::Filter.
const IS_MAP = /<map [^>]*tilewidth=|"type"\s*:\s*"map"/;
const GENERATED_LAYER = /name="tmxcollider"|"name"\s*:\s*"tmxcollider"/;

/**
 * @param {string} folder
 * @param {(name: string) => boolean} isWanted
 * @returns {string} The nearest folder, from this one upward, that has such a file; or "".
 */
function folderWith(folder, isWanted) {
    if (Array.from(File.directoryEntries(folder, FILES)).some(isWanted)) {
        return folder;
    }
    return FileInfo.path(folder) === folder ? "" : folderWith(FileInfo.path(folder), isWanted);
}

/**
 * @param {TileMap} map
 * @returns {string} That of its tmxcollider.json, else that of its Tiled project, else its own.
 */
function projectFolder(map) {
    if (!map.fileName) {
        throw new Error("Save the map first, so that it belongs to a project.");
    }
    const own = FileInfo.canonicalPath(FileInfo.path(map.fileName));
    return (
        folderWith(own, (name) => name === PROJECT_FILE) ||
        folderWith(own, (name) => /\.tiled-project$/i.test(name)) ||
        own
    );
}

/**
 * Moves the settings that the map stores into the project file, and leaves that file's other keys.
 * @param {TileMap} map
 * @param {string} title
 */
export function saveAsDefault(map, title) {
    const path = FileInfo.joinPaths(projectFolder(map), PROJECT_FILE);
    /** @type {Record<string, import("./settings.mjs").Value>} */
    const shared = {};
    // How its layer looks is each map's own matter.
    for (const setting of readSettings(map).filter((each) => each.from === "map" && each.name !== "readable-layer")) {
        const { name, value } = setting;
        const items = textsOf(value).filter((item) => !AREA_SELECTORS.includes(item));
        if (items.length) {
            shared[name] = Array.isArray(value) ? items : value;
        }
    }
    const lines = Object.keys(shared).map((name) => `${name} = ${textsOf(shared[name]).join(" | ")}`);
    if (!lines.length) {
        throw new Error("This map stores no settings that other maps could use. Change some first.");
    }
    if (!mayProceed(`${lines.join("\n")}\n\nWrite these into ${path}, for all maps in and below its folder?`)) {
        return;
    }
    const old = File.exists(path) ? readText(path) : "{}"; // The program has just read it, so it is sound.
    const indent = /^[ \t]+(?=")/m.exec(old);
    writeText(path, `${JSON.stringify(Object.assign(JSON.parse(old), shared), null, indent ? indent[0] : 2)}\n`);
    const settings = readSettings(map);
    const needless = settings.filter((each) => each.name in shared && isSameValue(textsOf(each.value), each.inherited));
    const edits = needless.map((setting) => editOf(settings, setting.name, []));
    changeSettings(map, edits, title);
    note(`The settings are now in ${path}. Map > Update All Maps applies them to the other maps.`);
}

/**
 * @param {string} folder
 * @returns {string[]} The maps in and below it, but not in hidden folders, packages or links to folders.
 */
function findMaps(folder) {
    const list = (/** @type {number} */ filter) =>
        Array.from(File.directoryEntries(folder, filter), (name) => FileInfo.joinPaths(folder, name)).sort();
    const maps = list(FILES | READABLE).filter(
        (path) => /\.tm[xj]$/i.test(path) || (/\.(json|xml)$/i.test(path) && IS_MAP.test(readText(path))),
    );
    const inner = list(FOLDERS | NO_LINKS | NO_DOTS).filter((path) => !path.endsWith("/node_modules"));
    return maps.concat(...inner.map(findMaps));
}

/**
 * In the Console, and from Tiled 1.9 in a window, which cancels when it is closed.
 * @param {string} title
 * @returns {{show: (text: string) => void, isCancelled: () => boolean, close: () => void}}
 */
function openProgress(title) {
    if (!hasScreen() || typeof Dialog === "undefined") {
        return { show: note, isCancelled: () => false, close() {} };
    }
    let isCancelled = false;
    const dialog = new Dialog(title);
    dialog.minimumWidth = 400;
    const label = dialog.addHeading("", true);
    dialog.addButton("Cancel").clicked.connect(() => dialog.reject());
    dialog.rejected.connect(() => (isCancelled = true));
    dialog.show();
    return {
        show: (text) => note((label.text = text)),
        isCancelled: () => isCancelled,
        close: () => dialog.accept(),
    };
}

/**
 * @param {string} path
 * @returns {TileMap | undefined}
 */
function openMapAt(path) {
    return openMaps().find((map) => map.fileName && FileInfo.canonicalPath(map.fileName) === FileInfo.canonicalPath(path));
}

/**
 * Updates each of the project's maps that has a generated layer: an open one in the editor, and any
 * other on the disk. It returns at once, and Tiled answers between two maps.
 * @param {TileMap} map
 * @param {string} title
 */
export function updateAllMaps(map, title) {
    const folder = projectFolder(map);
    const unsaved = tiled.openAssets.find((asset) => asset.isTileset && asset.modified && asset.fileName);
    if (unsaved) {
        throw new Error(`Save ${FileInfo.fileName(unsaved.fileName)} first, for the maps on the disk must agree with it.`);
    }
    const paths = findMaps(folder);
    const wanted = paths.filter((path) => {
        const open = openMapAt(path);
        return open ? generatedLayers(open).length > 0 : GENERATED_LAYER.test(readText(path));
    });
    const question =
        `Of the maps in and below ${folder}, ${wanted.length} of ${paths.length} have colliders.\n\n` +
        "Update them? Those that are not open are saved at once.";
    if (wanted.length && !mayProceed(question)) {
        return;
    }
    const progress = openProgress(title);
    let [tried, done] = [0, 0];
    const step = () => {
        if (tried === wanted.length || progress.isCancelled()) {
            const counts = [
                `Maps up to date: ${done}.`,
                tried - done ? `Failed, as the Issues view tells: ${tried - done}.` : "",
                tried < wanted.length ? `Cancelled: ${wanted.length - tried}.` : "",
                paths.length > wanted.length ? `Without a generated layer, and left so: ${paths.length - wanted.length}.` : "",
            ];
            progress.close();
            tell(counts.filter(Boolean).join(" "));
            return;
        }
        const path = wanted[tried++];
        const open = openMapAt(path);
        progress.show(`Map ${tried} of ${wanted.length}: ${FileInfo.fileName(path)}`);
        done += Number(inBackground(() => (open ? generateAll(open, false) : runOnFile(["update"], path))));
        Qt.callLater(step);
    };
    Qt.callLater(step);
}
