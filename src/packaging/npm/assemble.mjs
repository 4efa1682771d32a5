// node assemble.mjs FOLDER PLAIN-CORE VERSION writes what is generated in the package's folder: the
// types that follow the schemas, the extension's core, the command, and package.json.

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

import { build, transform } from "esbuild";
import { compile } from "json-schema-to-typescript";

import { makeLazy } from "./lazy.mjs";

const [folder, plainCore, version] = process.argv.slice(2);

function schemaOf(name) {
    return JSON.parse(readFileSync(new URL(`../../../docs/schemas/${name}.schema.json`, import.meta.url), "utf8"));
}

/** The keys that the project file has both at its top and in an output. */
function settingsSchema() {
    const { properties, definitions } = schemaOf("tmxcollider");
    const settings = Object.entries(properties).filter(([name]) => name in definitions.output.properties);
    const description = "The settings, as in tmxcollider.json.";
    return { description, type: "object", properties: Object.fromEntries(settings), definitions };
}

async function writeTypes(name, title, schema) {
    const options = { additionalProperties: false, bannerComment: "", maxItems: 4, style: { tabWidth: 4 } };
    // A list that must not be empty would become a tuple, which nobody could build with push or map.
    const plain = JSON.parse(JSON.stringify({ ...schema, title }), (key, value) =>
        value?.minItems && value.minItems !== value.maxItems
            ? { ...value, minItems: undefined, maxItems: undefined }
            : value,
    );
    writeFileSync(`${folder}/lib/${name}.d.ts`, await compile(plain, title, options));
}

/** In the form that plugin/tiled/lib/core.mjs reads. Qt's engine lacks newer syntax, and these globals. */
async function writePlainCore() {
    const options = { target: "es2016", minify: true, supported: { "template-literal": false } };
    const { code } = await transform(readFileSync(plainCore, "utf8"), options);
    const { start, texts } = makeLazy(code.trim());
    const lines = [
        `// tmxcollider ${version} and its libraries, compiled from C. The terms are in ../licenses.txt.`,
        `var globalThis={},performance={now:Date.now};${start};return createCore();`,
        ...texts,
    ];
    writeFileSync(`${folder}/tiled/lib/core.js`, `${lines.join("\n")}\n`);
}

/** As one CommonJS file, since each of its two threads would spend 20 ms on loading modules. */
async function writeCommand() {
    await build({
        entryPoints: [`${folder}/lib/command.mjs`],
        outfile: `${folder}/lib/command.cjs`,
        absWorkingDir: folder,
        bundle: true,
        platform: "node",
        define: { "import.meta.url": "ownUrl" },
        banner: { js: '"use strict";\nconst ownUrl = require("node:url").pathToFileURL(__filename).href;' },
    });
}

function writeManifest() {
    const isJavaScript = (engine) => existsSync(`${folder}/loaders/${engine}/tmxcollider.mjs`);
    const loaders = readdirSync(`${folder}/loaders`).filter(isJavaScript).map((engine) => [
        `./${engine}`,
        { types: `./loaders/${engine}/tmxcollider.d.mts`, default: `./loaders/${engine}/tmxcollider.mjs` },
    ]);
    const manifest = {
        name: "tmxcollider",
        version,
        description: "Turns the walls of a Tiled map into physics shapes: a command, a library and a Vite plugin",
        keywords: ["tiled", "tmx", "collision", "box2d", "phaser", "vite-plugin"],
        license: "MIT AND LGPL-2.1-only AND Zlib AND BSD-3-Clause AND libpng-2.0 AND Apache-2.0",
        type: "module",
        engines: { node: ">=18" },
        bin: { tmxcollider: "lib/command.cjs" },
        types: "./lib/types.d.ts",
        exports: {
            ".": { types: "./lib/types.d.ts", node: "./lib/node.mjs", default: "./lib/page.mjs" },
            "./vite": { types: "./lib/vite.d.mts", default: "./lib/vite.mjs" },
            "./client": { types: "./lib/client.d.ts" },
            ...Object.fromEntries(loaders),
            "./schemas/*": "./docs/schemas/*",
            "./package.json": "./package.json",
        },
    };
    writeFileSync(`${folder}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);
}

const colliders = schemaOf("colliders");
colliders.definitions.object.title = "MapObject";
await writeTypes("colliders", "ColliderFile", colliders);
await writeTypes("grid", "GridFile", schemaOf("grid"));
await writeTypes("settings", "Settings", settingsSchema());
await writePlainCore();
await writeCommand();
writeManifest();
