// The driver of the loaders that run in Node.js: main.mjs ENGINE. It answers a request on each line.
import { argv, stdin, stdout } from "node:process";
import { createInterface } from "node:readline";

import { answer } from "./answer.mjs";

const { makeWorld } = await import(argv[2] === "phaser" ? "./matter.mjs" : `./${argv[2]}.mjs`);
for await (const line of createInterface({ input: stdin })) {
    stdout.write(JSON.stringify(await answer(makeWorld, JSON.parse(line))) + "\n");
}
