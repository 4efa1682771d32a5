// How a host fails.

/**
 * @param {string} code
 * @returns {Error} For the core, whose errno it becomes.
 */
export function failure(code) {
    return Object.assign(new Error(code), { code });
}
