// The driver of Box2D v3. It answers each line of standard input, a request in JSON, with a line of
// JSON; tests/command/engines.py describes them.
import { readFileSync } from "node:fs";
import { stdin, stdout } from "node:process";
import { createInterface } from "node:readline";

import { accept } from "./accept.mjs";
import { move } from "./move.mjs";
import { query } from "./query.mjs";

const jobs = { accept, move, query };

for await (const line of createInterface({ input: stdin })) {
    const request = JSON.parse(line);
    const file = JSON.parse(readFileSync(request.file, "utf8"));
    stdout.write(JSON.stringify(jobs[request.do](file, request)) + "\n");
}
