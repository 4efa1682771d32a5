import js from "@eslint/js";

const tiledGlobals = [
    "__filename",
    "BinaryFile",
    "console",
    "Dialog",
    "File",
    "FileInfo",
    "gc",
    "MapObject",
    "ObjectGroup",
    "Process",
    "Qt",
    "TextFile",
    "tiled",
    "TileLayer",
    "TileMap",
    "Tileset",
];

export default [
    js.configs.recommended,
    {
        languageOptions: {
            ecmaVersion: 2017, // Tiled 1.8 runs no later syntax.
            globals: Object.assign({}, ...tiledGlobals.map((name) => ({ [name]: "readonly" }))),
        },
        rules: {
            curly: "error",
            eqeqeq: "error",
            "no-shadow": "error",
            "no-unused-vars": ["error", { caughtErrorsIgnorePattern: "^ignored$" }],
            "no-var": "error",
            "prefer-const": "error",
        },
    },
    {
        files: ["**/plugin/npm/*.mjs", "**/src/packaging/npm/*.mjs"], // tsc knows their globals.
        languageOptions: { ecmaVersion: 2022 },
        rules: { "no-undef": "off" },
    },
    {
        files: ["**/tests/**/*.{mjs,cjs}"], // These run in Node.js.
        ignores: ["**/tests/editor/**"],
        languageOptions: { ecmaVersion: 2022, globals: { performance: "readonly" } },
    },
    {
        files: ["**/plugin/{arcade,box2d3,matter,planck,rapier}/*.mjs"], // These run in games.
        languageOptions: { ecmaVersion: 2020 },
    },
];
