// Undo steps.

/**
 * Does the work as one undo step, or not at all.
 * @param {Asset} asset
 * @param {string} title
 * @param {() => void} work
 */
export function inOneStep(asset, title, work) {
    /** @type {unknown} */
    let failure = null;
    asset.macro(title, () => {
        try {
            work();
        } catch (problem) {
            failure = problem;
        }
    });
    if (failure) {
        asset.undo(); // Tiled keeps the part of a step that was done.
        throw failure;
    }
}
