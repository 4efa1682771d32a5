"""Tracing 1,000 tiles of 32x32, against decoding their image: `tracing.py BUILD-FOLDER`."""

import json
import math
import pathlib
import random
import statistics
import sys
import tempfile

from speed import ROUNDS, Case, measure

import picture  # speed has put its folder on the path.

SIDE, COLUMNS, ROWS = 32, 40, 25


def rock(chance, number):
    """A ragged outline in a tile's square."""
    row, column = divmod(number, COLUMNS)
    reaches = [chance.uniform(0.2, 0.5) for _ in range(12)]
    return [((column + 0.5 + reach * math.cos(step * math.tau / 12)) * SIDE,
             (row + 0.5 + reach * math.sin(step * math.tau / 12)) * SIDE)
            for step, reach in enumerate(reaches)]


def bench_tracing(build, folder):
    chance, tileset = random.Random(1), folder / "rocks.tsj"
    rocks = picture.filled(rock(chance, number) for number in range(COLUMNS * ROWS))
    (folder / "rocks.png").write_bytes(picture.png(rocks, SIDE * COLUMNS, SIDE * ROWS))
    tileset.write_text(json.dumps({"type": "tileset", "name": "rocks", "image": "rocks.png",
                                   "tilewidth": SIDE, "tileheight": SIDE}), encoding="utf-8")
    trace = [build / "src/tmxcollider", "trace", tileset]
    cases = [Case("decode the image, and trace one tile", [*trace, "--tiles=0"], tileset),
             *(Case(f"trace 1,000 tiles, {mode}", [*trace, "--trace", mode], tileset)
               for mode in ("box", "hull", "outline"))]
    rounds = [[measure(case)[0] * 1000 for case in cases] for _ in range(ROUNDS)]
    floor, *times = map(statistics.median, zip(*rounds))
    print(f"\n{cases[0].title:40}{floor:8.1f} ms")
    for case, taken in zip(cases[1:], times):
        print(f"{case.title:40}{taken:8.1f} ms; the target is {3 * floor + 50:.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        bench_tracing(pathlib.Path(sys.argv[1]).resolve(), pathlib.Path(scratch))
