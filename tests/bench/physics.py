"""What each choice of shapes costs in the real Box2D: building a town, stepping it, and snags."""

import json
import math
import os
import pathlib
import random
import statistics
import subprocess
import sys

import town

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "command"))
import engines  # noqa: E402
import slides  # noqa: E402

SIZE = 512
STEPS = 300
ROUNDS = 5
CHOICES = {**{merge: f"--merge={merge}" for merge in ("none", "horizontal", "vertical", "optimal")},
           **{shape: f"--shape={shape}" for shape in ("polygons", "chains")}}


def balls():
    """One at the corner of each lot, where nothing is built, to bounce between the buildings."""
    rng = random.Random(1)
    corners = range(0, SIZE - town.LOT + 1, town.LOT)
    starts = [(x, y, rng.uniform(0, math.tau)) for y in corners for x in corners]
    return [{"x": x, "y": y, "size": 0.8, "round": True, "restitution": 1, "steps": STEPS,
             "vx": 10 * math.cos(angle), "vy": 10 * math.sin(angle)} for x, y, angle in starts]


def count_shapes(path):
    """To Box2D, each segment of a chain is a shape."""
    return sum(len(building["boxes"]) + len(building["polygons"])
               + sum(len(chain["materials"]) for chain in building["chains"])
               for building in json.loads(path.read_bytes())["buildings"])


def time_engine(engine, paths, bodies):
    """For each file, the median seconds of building its world and of one step."""
    answers = [engine.ask("move", path, gravity=0, bodies=bodies) for path in paths * ROUNDS]
    return [[statistics.median(answer[key] for answer in answers[index::len(paths)]) / times
             for key, times in [("building", 1), ("stepping", STEPS)]] for index in range(len(paths))]


def bench_physics(build, folder):
    source = folder / "physics.tmx"
    town.main(SIZE, str(source))
    paths = [folder / f"physics.{name}.json" for name in CHOICES]
    for path, flag in zip(paths, CHOICES.values()):
        subprocess.run([build / "src/tmxcollider", "export", "-q", source, flag, "-o", path], check=True)
    bodies, times = balls(), {}
    for engine in engines.both(build):
        if engine.installed:
            times[engine.name] = time_engine(engine, paths, bodies)
        else:
            print(engine.why_not)
    print(f"\n{f'{SIZE}x{SIZE}, {len(bodies)} bodies':20}{'shapes':>7}"
          + "".join(f"{name + ': build':>19}{'step':>10}" for name in times))
    for index, (name, path) in enumerate(zip(CHOICES, paths)):
        print(f"{name:20}{count_shapes(path):7}" + "".join(
            f"{rows[index][0] * 1000:16.1f} ms{rows[index][1] * 1000:7.3f} ms" for rows in times.values()))


def bench_snags(build, folder):
    """A body slides along every straight side of each map, as slides.py describes."""
    def export(job, flag):
        path = folder / f"snags.{job[0].stem}{flag}.json"
        subprocess.run([build / "src/tmxcollider", "export", "-q", *job, flag, "-o", path], check=True)
        return path

    groups = {"slopes.tmx": [slides.SLOPES]}
    if os.environ.get("TMXCOLLIDER_CORPUS"):
        groups["Two real maps"] = slides.real_maps(pathlib.Path(os.environ["TMXCOLLIDER_CORPUS"]))
    else:
        print("TMXCOLLIDER_CORPUS is not set, so no body slides along a real map")
    installed = [engine for engine in engines.both(build) if engine.installed]
    for title, jobs in groups.items():
        bodies = [slides.along_sides(export(job, CHOICES["chains"])) for job in jobs]
        print(f"\n{f'{title}, {sum(map(len, bodies))} slides':27}{'shapes':>7}"
              + "".join(f"{engine.name + ': snags':>19}" for engine in installed))
        for name, flag in CHOICES.items():
            paths = [export(job, flag) for job in jobs]
            snags = [sum(slides.snags(engine, *run) for run in zip(paths, bodies)) for engine in installed]
            print(f"{name:27}{sum(map(count_shapes, paths)):7}" + "".join(f"{count:19}" for count in snags))
