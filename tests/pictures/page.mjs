// In a browser: puts the buildings of sheet.json back in their places, with Phaser or with Pixi as
// the address says, and posts the picture, and Phaser's bodies, to the test's server.
/* global document, fetch, location, Phaser */
import { addBuilding } from "./matter.mjs";

const [engine, width, height] = location.search.slice(1).split(",");

async function withPhaser() {
    const { meta } = await (await fetch("sheet.json")).json();
    const pages = ["sheet.json", ...(meta.related_multi_packs ?? [])];
    return new Promise((resolve) => {
        function preload() {
            pages.forEach((page) => this.load.atlas(page, page.replace(".json", ".png"), page));
        }

        function create() {
            const { Matter } = Phaser.Physics.Matter;
            for (const page of pages) {
                const texture = this.textures.get(page);
                for (const name of texture.getFrameNames()) {
                    const { place, colliders } = texture.get(name).customData;
                    const header = texture.customData.meta.maps[place.map];
                    this.add.image(place.x, place.y, page, name).setOrigin(0);
                    addBuilding(Matter, this.matter.world.engine, header, colliders, place);
                }
            }
            const bodies = this.matter.world.getAllBodies().map(({ bounds: { min, max } }) =>
                [min.x, min.y, max.x - min.x, max.y - min.y]);
            this.game.events.once("postrender", () => resolve({ canvas: this.game.canvas, bodies }));
        }

        new Phaser.Game({
            type: Phaser.CANVAS,
            width: Number(width),
            height: Number(height),
            transparent: true,
            audio: { noAudio: true },
            physics: { default: "matter" },
            scene: { preload, create },
        });
    });
}

// Pixi needs a graphics card to draw, so the textures that it loads are drawn by a plain canvas.
async function withPixi() {
    const { Assets } = await import("./pixi.mjs");
    const first = await Assets.load("sheet.json");
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    for (const sheet of [first, ...first.linkedSheets]) {
        for (const [name, { source, frame }] of Object.entries(sheet.textures)) {
            const { x, y } = sheet.data.frames[name].place;
            const size = [frame.width, frame.height];
            canvas.getContext("2d").drawImage(source.resource, frame.x, frame.y, ...size, x, y, ...size);
        }
    }
    return { canvas };
}

function post(result) {
    fetch("result", { method: "POST", body: JSON.stringify(result) });
}

globalThis.addEventListener("error", ({ message }) => post({ error: message }));
(engine === "phaser" ? withPhaser() : withPixi()).then(
    ({ canvas, bodies }) => post({ picture: canvas.toDataURL().split(",")[1], bodies }),
    (error) => post({ error: error.stack }),
);
