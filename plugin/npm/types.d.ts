// The types of the package "tmxcollider". make-npm writes the three files that this one imports, from
// the schemas in docs/schemas.

import type { ColliderFile } from "./colliders.js";
import type { GridFile } from "./grid.js";
import type { Settings } from "./settings.js";

export type * from "./colliders.js";
export type { GridFile, Settings };

/** An error, a warning or a hint. The manual's page "Diagnostics" lists the codes. */
export interface Diagnostic {
    level: "error" | "warning" | "hint";
    code: string;
    message: string;
    /** The message without its advice, which names the command's flags. */
    problem?: string;
    /** The setting that would help. */
    setting?: string;
    file?: string;
    line?: number;
    layer?: string;
    /** "tileset:id" */
    tile?: string;
    cell?: [number, number];
    object?: number;
}

export interface Options {
    /** With "grid", the result has a number for each cell in place of shapes. */
    format?: "json" | "grid";
    /** The Tiled project that defines the map's classes. On a disk, it is found by itself. */
    project?: string | URL;
    /** Gets each warning and hint. By default, warnings go to the console. */
    onDiagnostic?: (diagnostic: Diagnostic) => void;
    /** On a disk: gets each path that the result depends on, even one that is missing. */
    onRead?: (path: string) => void;
    /** For a URL: is used in place of the global `fetch`. */
    fetch?: (url: string) => Promise<Response>;
}

/** A level that is not a Tiled map. A cell is solid unless it is 0 or false. */
export interface Grid {
    /** The rows, top first; or with `width`, all cells in one array. */
    cells: ArrayLike<number | boolean>[] | ArrayLike<number | boolean>;
    width?: number;
    /** In pixels. Default: 1. */
    tileWidth?: number;
    /** Default: the tile width. */
    tileHeight?: number;
}

type FileOf<Format> = Format extends "grid" ? GridFile : ColliderFile;

export type Build = <Format extends "json" | "grid" = "json">(
    map: string | URL,
    settings?: Settings,
    options?: Options & { format?: Format },
) => Promise<FileOf<Format>>;

export type BuildGrid = <Format extends "json" | "grid" = "json">(
    grid: Grid,
    settings?: Pick<Settings, "merge" | "connectivity" | "shape" | "ppm" | "y-up">,
    options?: Pick<Options, "onDiagnostic"> & { format?: Format },
) => Promise<FileOf<Format>>;

/** The colliders of a map, or of a whole .world: a path in Node, or a URL anywhere. */
export const build: Build;

/** The colliders of a grid of cells. */
export const buildGrid: BuildGrid;

/** What is thrown for a map or a setting that is wrong. */
export class ColliderError extends Error {
    constructor(diagnostic: Diagnostic);
    code: string;
    diagnostic: Diagnostic;
}
