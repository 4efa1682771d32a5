"""The driver of the loader in Python: main.py pymunk|pygame. It answers a request on each line.
tests/command/loaders.py describes the rest."""

import importlib
import json
import pathlib
import sys
import traceback

sys.path.append(str(pathlib.Path(__file__).resolve().parents[3] / "plugin/python"))


def answer(request):
    file = json.loads(request["text"])
    scale = file["pixelsPerMeter"]
    gravity = (-10 if file["yUp"] else 10) * scale
    world = importlib.import_module(f"in_{sys.argv[1]}").World(gravity, scale, request["env"])
    refusal = ""
    try:
        world.load(file, tuple(float(request["env"].get(key, 0)) * scale for key in ("LEVEL_X", "LEVEL_Y")))
    except ValueError as error:
        refusal = error
    yield "world", world.count_buildings(), refusal
    for hit, values, pixels in world.shapes():
        yield ("shape", hit.building["id"], hit.material["name"], values, [value / scale for value in pixels],
               hit.cells or [0] * 4, hit.object["id"] if hit.object else 0)
    for line in request["bodies"].splitlines():
        x, y, size, is_round, vx, vy, friction, driven, category, mask, steps = map(json.loads, line.split())
        trip = list(world.trip((x * scale, y * scale), size * scale, is_round, (vx * scale, vy * scale),
                               friction, driven, category, mask, steps))
        yield ("body", [value / scale for place, _ in trip for value in place],
               int(any(sensed for _, sensed in trip)))


def as_text(field):
    return " ".join(map(str, field)) if isinstance(field, list) else str(field)


for request_line in sys.stdin:
    try:
        result = {"output": "".join("\t".join(map(as_text, fields)) + "\n"
                                    for fields in answer(json.loads(request_line)))}
    except Exception:
        result = {"error": traceback.format_exc()}
    print(json.dumps(result), flush=True)
