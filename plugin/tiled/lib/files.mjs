// Text files, in UTF-8.

/**
 * @param {string} path
 * @returns {string}
 */
export function readText(path) {
    const file = new TextFile(path, TextFile.ReadOnly);
    file.codec = "UTF-8";
    const text = file.readAll();
    file.close();
    return text;
}

/**
 * Replaces the file in one step.
 * @param {string} path
 * @param {string} text
 */
export function writeText(path, text) {
    const file = new TextFile(path, TextFile.WriteOnly);
    file.codec = "UTF-8";
    file.write(text);
    file.commit();
}
