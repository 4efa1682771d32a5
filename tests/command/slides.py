"""Slides along the straight sides of a level, which show whether its shapes have seams to snag on.

A square is pressed against each side of 3 to 30 metres, and driven along it: both ways, at two speeds.
It snags if a step ends below half its speed.
"""

import cmath
import json

from levels import SIZE
from support import ROOT, every, points

SPEEDS = (2, 5)
PRESSURE = 20  # In m/s².
MARGIN = 0.5  # From each end of a side to the square's centre.
SLOPES = [ROOT / "maps/slopes.tmx"]  # A map, and then its flags.


def real_maps(corpus):
    return [[corpus / f"tmwa-client-data/maps/{name}.tmx", "--layer=Collision", "--tiles=collision:1"]
            for name in ("001-1", "009-1")]


def sides_of(outlines):
    """Of the loops in a collider file, as pairs of complex numbers. The solid is on their right."""
    for chain in every(json.loads(outlines.read_bytes()), "chains"):
        corners = [complex(*point) for point in points(chain)] if chain["loop"] else []
        yield from zip(corners, corners[1:] + corners[:1])


def outward(start, end):
    return (end - start) / abs(end - start) * -1j


def is_in_the_way(circle, start, end):
    along = (complex(circle["cx"], circle["cy"]) - start) / (end - start)
    return 0 < along.real < 1 and abs(along.imag * (end - start)) < circle["radius"] + SIZE


def along_sides(outlines):
    """The bodies, from the level's collider file with chains."""
    circles, bodies = every(json.loads(outlines.read_bytes()), "circles"), []
    for start, end in sides_of(outlines):
        length, out = abs(end - start), outward(start, end)
        if not 3 <= length <= 30 or any(is_in_the_way(circle, start, end) for circle in circles):
            continue
        for first, way in [(start, out * 1j), (end, out * -1j)]:
            at = first + way * MARGIN + out * (SIZE / 2 + 0.02)
            bodies += [{"x": at.real, "y": at.imag, "size": SIZE, "angle": cmath.phase(way) % (cmath.pi / 2),
                        "vx": speed * way.real, "vy": speed * way.imag, "driven": True, "settle": 10,
                        "ax": -PRESSURE * out.real, "ay": -PRESSURE * out.imag,
                        "steps": int((length - 2 * MARGIN) * 60 / speed)} for speed in SPEEDS]
    return bodies


def snags(engine, path, bodies):
    """How many of the bodies snag on a collider file's shapes. None may sink into them."""
    reports = engine.move(path, bodies, gravity=0)
    for body, report in zip(bodies, reports):
        x, y = report["path"][-1]
        sunk = ((x - body["x"]) * body["ax"] + (y - body["y"]) * body["ay"]) / PRESSURE
        assert sunk < 0.05, f"in {engine.name}, {body} sinks into {path}"
    return sum(report["slowest"] < 0.5 for report in reports)
