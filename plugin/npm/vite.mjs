// The Vite plugin: `import level from "./cave.tmx?colliders"`.

import { relative, resolve } from "node:path";

import { textOf } from "./calls.mjs";
import { build, ColliderError } from "./node.mjs";
import { attempt, reading } from "./reading.mjs";

/** @typedef {import("./types.js").Settings} Settings */
/**
 * @typedef {object} Level An import of a map.
 * @property {string} path
 * @property {URLSearchParams} query
 * @property {Set<string>} inputs The files that were read for it, or sought in vain.
 */

/**
 * @param {URLSearchParams} query
 * @returns {Settings} A name alone turns a switch on, and a name that comes again makes a list.
 */
function settingsOf(query) {
    const names = [...query.keys()].filter((name) => name !== "colliders");
    return Object.fromEntries(names.map((name) => [name, query.getAll(name).map((value) => value || "true")]));
}

/**
 * @param {Settings} [settings] For every map. They win over tmxcollider.json, and lose to an import's.
 * @returns {import("vite").Plugin}
 */
export default function tmxcollider(settings = {}) {
    /** @type {Map<string, Level>} By the id of its module. */
    const levels = new Map();
    /** @type {import("vite").ViteDevServer | undefined} */
    let server;

    /** @param {string} file */
    function reloadFor(file) {
        const path = resolve(file);
        // A Tiled project is found by listing folders, so a new one is not among the inputs.
        const stale = [...levels].filter(([, { inputs }]) => inputs.has(path) || path.endsWith(".tiled-project"));
        for (const [id] of stale) {
            const module = server?.moduleGraph.getModuleById(id);
            if (module) {
                server?.moduleGraph.invalidateModule(module);
            }
        }
        if (stale.length) {
            server?.ws.send({ type: "full-reload" });
        }
    }

    return {
        name: "tmxcollider",
        enforce: "pre",

        // If Vite bundled the package ahead of time, the package would lose sight of its core.wasm.
        config: () => ({ optimizeDeps: { exclude: ["tmxcollider"] } }),

        configureServer(running) {
            server = running;
            server.watcher.on("add", reloadFor).on("change", reloadFor).on("unlink", reloadFor);
        },

        async resolveId(source, importer) {
            const [, file, search] = /^([^\0?]*)\?(.*)$/.exec(source) ?? [];
            const query = new URLSearchParams(search);
            const path = query.has("colliders") && (await this.resolve(file, importer))?.id;
            if (!path) {
                return null;
            }
            // The id has no query and ends in .js, so that no other plugin takes it for JSON or an asset.
            const name = `${relative(".", path)}?${query}`;
            const id = `\0tmxcollider:${Buffer.from(name).toString("base64url")}.js`;
            levels.set(id, levels.get(id) ?? { path, query, inputs: new Set() });
            return id;
        },

        async load(id) {
            const level = levels.get(id);
            if (!level) {
                return null;
            }
            const inputs = new Set([resolve(level.path)]);
            try {
                const file = await build(level.path, { ...settings, ...settingsOf(level.query) }, {
                    format: /** @type {"json"} */ (level.query.get("colliders") || "json"),
                    onRead: (path) => inputs.add(resolve(path)),
                    onDiagnostic: (diagnostic) => diagnostic.level === "warning" && this.warn(textOf(diagnostic)),
                });
                return `export default JSON.parse(${JSON.stringify(JSON.stringify(file))});\n`;
            } catch (problem) {
                if (!(problem instanceof ColliderError)) {
                    throw problem;
                }
                return this.error({ message: problem.message, id: problem.diagnostic.file ?? level.path });
            } finally {
                level.inputs = inputs;
                const files = [...inputs].filter((path) => attempt(() => reading.kindOf(path)) === 1);
                files.forEach((path) => (server ? server.watcher.add(path) : this.addWatchFile(path)));
            }
        },
    };
}
