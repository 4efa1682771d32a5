// It must compile under `strict`, and each marked line must not.
/// <reference types="tmxcollider/client" />

import * as planck from "planck";
import { build, buildGrid, ColliderError } from "tmxcollider";
import type { Building, ColliderFile, GridFile, Settings } from "tmxcollider";
import { addColliders, hitOf } from "tmxcollider/planck";
import tmxcollider from "tmxcollider/vite";
import type { UserConfig } from "vite";

import level from "./cave.tmx?colliders";
import cells from "./cave.tmx?ppm=1&colliders=grid";

const settings: Settings = { shape: "polygons", layer: ["Walls", "Props"], ppm: 32, "y-up": true };
const file: ColliderFile = await build(new URL("cave.tmj", import.meta.url), settings);
const grid: GridFile = await buildGrid({ cells: [[0, 1]] }, { merge: "optimal" }, { format: "grid" });
const first: Building = file.buildings[0];

const bodies: planck.Body[] = addColliders(planck, new planck.World(), level);
const material: string | undefined = hitOf(bodies[0].getFixtureList()!)?.material.name;
export const numbers: number[] = [first.boxes[0].hw, grid.rows[0][0], cells.width, material?.length ?? 0];
export const config: UserConfig = { plugins: [tmxcollider({ ppm: 1 })] };

await build("cave.tmx").catch((problem) => problem instanceof ColliderError && problem.diagnostic.cell?.[0]);

// @ts-expect-error No such shape.
await build("cave.tmx", { shape: "blobs" });
// @ts-expect-error No such setting.
await build("cave.tmx", { shap: "boxes" });
// @ts-expect-error A grid has no buildings.
addColliders(planck, new planck.World(), grid);
// @ts-expect-error That is no world.
addColliders(planck, {}, file);
