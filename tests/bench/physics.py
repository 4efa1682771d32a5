"""What each choice of shapes costs in the real Box2D: building a town, then stepping it."""

import json
import math
import pathlib
import random
import statistics
import subprocess
import sys

import town

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "command"))
import engines  # noqa: E402

SIZE = 512
STEPS = 300
ROUNDS = 5
CHOICES = {**{merge: f"--merge={merge}" for merge in ("none", "horizontal", "vertical", "optimal")},
           "chains": "--shape=chains"}


def balls():
    """One at the corner of each lot, where nothing is built, to bounce between the buildings."""
    rng = random.Random(1)
    corners = range(0, SIZE - town.LOT + 1, town.LOT)
    starts = [(x, y, rng.uniform(0, math.tau)) for y in corners for x in corners]
    return [{"x": x, "y": y, "size": 0.8, "round": True, "restitution": 1, "steps": STEPS,
             "vx": 10 * math.cos(angle), "vy": 10 * math.sin(angle)} for x, y, angle in starts]


def count_shapes(path):
    """To Box2D, each segment of a chain is a shape."""
    return sum(len(building["boxes"]) + sum(len(chain["materials"]) for chain in building["chains"])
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
