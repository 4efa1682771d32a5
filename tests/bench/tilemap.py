"""Exported scenes beside Godot's own TileMapLayer collision for the same cells, in one run of Godot.

Alone: `tilemap.py BUILD-FOLDER`.
"""

import collections
import json
import math
import os
import pathlib
import subprocess
import sys
import tempfile

import town

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "command"))
import godot  # noqa: E402
import slides  # noqa: E402
from support import points  # noqa: E402

ROUNDS = 9
TOWN_SIDE = 256
SHAPES = ("boxes", "polygons", "chains")
CIRCLE_SIDES = 12
WALLS_ONLY = ["--ignore=@property:sensor", "--ignore=@property:oneway"]


def corners_of(building):
    """Of each shape. A tile of Godot has only polygons."""
    yield from map(points, building["polygons"])
    for box in building["boxes"]:
        yield [(box["cx"] + x * box["hw"], box["cy"] + y * box["hh"])
               for x, y in [(-1, -1), (1, -1), (1, 1), (-1, 1)]]
    for circle in building["circles"]:
        angles = [math.tau * index / CIRCLE_SIDES for index in range(CIRCLE_SIDES)]
        yield [(circle["cx"] + circle["radius"] * math.cos(angle),
                circle["cy"] + circle["radius"] * math.sin(angle))
               for angle in angles]


def tiles_of(file):
    """From a collider file in which each cell is a building, and a metre wide."""
    size, kinds = file["map"]["tileWidth"], collections.defaultdict(list)
    for building in file["buildings"]:
        left, top, *_ = building["bounds"]
        kinds[tuple(tuple((round((x - left - 0.5) * size, 3), round((y - top - 0.5) * size, 3))
                          for x, y in corners)
                    for corners in corners_of(building))].append([left, top])
    return {"size": size,
            "kinds": [{"polygons": polygons, "cells": cells} for polygons, cells in kinds.items()]}


def in_pixels(body, scale):
    return {key: value * scale if key in ("x", "y", "size", "vx", "vy", "ax", "ay") else value
            for key, value in body.items()}


def jobs_of(build, folder, source, has_slides):
    """The TileMapLayer's job, and then one for each of SHAPES."""
    def export(ending, *flags):
        path = folder / f"{source[0].stem}.{ending}"
        subprocess.run([build / "src/tmxcollider", "export", "-q", *source, *flags, "-o", path], check=True)
        return path

    cells = json.loads(export("cells.json", "--separate=@layer:*").read_bytes())
    size = cells["map"]["tileWidth"]
    bodies = slides.along_sides(export("chains.json", "--shape=chains")) if has_slides else []
    job = {"timings": ROUNDS, "bodies": [in_pixels(body, size) for body in bodies],
           "area": [0, 0, cells["map"]["width"] * size, cells["map"]["height"] * size]}
    return [{**job, "scene": f"{source[0].stem}.tiles.tscn", "tiles": tiles_of(cells)},
            *({**job, "scene": export(f"{shape}.tscn", f"--shape={shape}").name} for shape in SHAPES)]


def count_snags(job, answer):
    for body, report in zip(job["bodies"], answer["bodies"]):
        pull = complex(body["ax"], body["ay"])
        sunk = (complex(report["x"] - body["x"], report["y"] - body["y"]) / pull).real * abs(pull)
        assert sunk < body["size"] / 2, f"{body} falls through {job['scene']}"
    return sum(report["slowest"] < 0.5 for report in answer["bodies"])


def bench_tilemap(build, folder):
    try:
        program = godot.find()
    except godot.Missing as reason:
        print(f"\n{reason}")
        return
    folder = folder / "godot"
    folder.mkdir()
    town.main(TOWN_SIDE, str(folder / "town.tmx"))
    sources = [slides.SLOPES + WALLS_ONLY]
    if os.environ.get("TMXCOLLIDER_CORPUS"):
        sources += slides.real_maps(pathlib.Path(os.environ["TMXCOLLIDER_CORPUS"]))
    groups = {source[0].name: jobs_of(build, folder, source, True) for source in sources}
    groups[f"Town, {TOWN_SIDE}x{TOWN_SIDE}"] = jobs_of(build, folder, [folder / "town.tmx"], False)
    answers, said = godot.run(program, folder, sum(groups.values(), []))
    assert not said, said
    for title, jobs in groups.items():
        count = len(jobs[0]["bodies"])
        print(f"\n{f'{title} in Godot':27}{'shapes':>7}{'load':>12}{'ratio':>7}"
              + (f"   snags of {count}" * bool(count)))
        own = min(answers[0]["seconds"])
        for name, job in zip(("TileMapLayer", *SHAPES), jobs):
            answer = answers.pop(0)
            seconds = min(answer["seconds"])
            print(f"{name:27}{answer['shapes']:7.0f}{seconds * 1000:9.1f} ms{seconds / own:7.2f}"
                  + f"{count_snags(job, answer):15}" * bool(count))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        bench_tilemap(pathlib.Path(sys.argv[1]).resolve(), pathlib.Path(scratch))
