// A Phaser game in which a body falls on a level that the Vite plugin has imported, on one that is
// built in the page, and on a grid. It posts where each came to rest.
/* global fetch */
import Phaser from "phaser";
import { build, buildGrid } from "tmxcollider";
import { addColliders } from "tmxcollider/matter";

import imported from "./levels/imported.tmx?colliders";

function restingHeight(file) {
    return new Promise((resolve) => {
        function create() {
            const { world } = this.matter;
            addColliders(Phaser.Physics.Matter.Matter, world.engine, file);
            const body = this.matter.add.rectangle(24, 0, 8, 8);
            for (let step = 0; step < 300; step++) {
                world.step(1000 / 60);
            }
            resolve(body.bounds.max.y);
        }

        const physics = { default: "matter", matter: { autoUpdate: false } };
        new Phaser.Game({ type: Phaser.HEADLESS, audio: { noAudio: true }, physics, scene: { create } });
    });
}

async function play() {
    const fetched = await build("levels/fetched é.tmx", { shape: "polygons" });
    const grid = await buildGrid({ cells: [[0, 0, 0], [1, 1, 1]], tileWidth: 16 });
    const missing = await build("levels/none.tmx").catch((problem) => problem.code);
    const heights = await Promise.all([imported, fetched, grid].map(restingHeight));
    return { imported, fetched, missing, heights };
}

play()
    .catch((problem) => ({ error: problem.stack }))
    .then((result) => fetch("result", { method: "POST", body: JSON.stringify(result) }));
