// The platform, the environment and temporary files.

/** The folder of the extension. Tiled sets __filename only while it loads the main script. */
export const extensionFolder = FileInfo.path(__filename);

export const isWindows = tiled.platform === "windows";

/** @returns {boolean} Whether the user's extensions folder has a copy that is not this one. */
export function hasUserAnotherCopy() {
    const folder = FileInfo.joinPaths(tiled.extensionsPath, "tmxcollider");
    return (
        File.exists(FileInfo.joinPaths(folder, "tmxcollider.mjs")) &&
        FileInfo.canonicalPath(folder) !== FileInfo.canonicalPath(extensionFolder)
    );
}

/**
 * @param {string} name
 * @returns {string} The environment variable, or "".
 */
export function variable(name) {
    return new Process().getEnv(name);
}

/** @returns {boolean} Whether somebody could see a dialog and close it. */
export function hasScreen() {
    return Boolean(tiled.mapEditor) && !/^(offscreen|minimal)/.test(variable("QT_QPA_PLATFORM"));
}

/**
 * @param {string} extension
 * @returns {string} A new name in the folder for temporary files.
 */
export function scratchPath(extension) {
    const names = isWindows ? ["TEMP", "TMP"] : ["TMPDIR", "TEMP", "TMP"];
    const folder = names.map(variable).find((path) => path && File.exists(path)) || "/tmp";
    const unique = Date.now().toString(36) + Math.random().toString(36).slice(2);
    // Tiled writes tileset paths relative to this one, so it must not lead through a link.
    return FileInfo.joinPaths(FileInfo.canonicalPath(folder), `tmxcollider-${unique}.${extension}`);
}
