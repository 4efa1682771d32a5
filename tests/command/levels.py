"""Small levels for the simulations, as rows of text, and bodies to let loose in them.

A cell is a metre wide, and y grows downward.
"""

import math
import random

import mapmaker as make

MIRRORED = 0x80000000
# Stone, ice, water, a steep slope and the halves of a gentle one; then the slopes facing the other way.
GIDS = {".": 0, "#": 1, "i": 2, "w": 3, "/": 4, "a": 5, "b": 6,
        "\\": 4 | MIRRORED, "A": 5 | MIRRORED, "B": 6 | MIRRORED}
ICE = "--material=ice=1;friction=0"
WATER = "--material=water=2;sensor=true"
SLOPES = ["--tile-shape=3=0,16 16,0 16,16", "--tile-shape=4=0,16 16,8 16,16",
          "--tile-shape=5=0,8 16,0 16,16 0,16"]
SIZE = 0.8
SPEEDS = (1, 2, 3, 5, 8)
FLOOR = 2
HILL_HEIGHT, HILL_FOOT = 6, 4

# At its lower right, the courtyard is shut only by two cells that touch at a corner, the point (8, 8).
FORT = ["...........",
        ".#######...",
        ".###ii##...",
        ".#.....##..",
        ".#......#..",
        ".i..#...#..",
        ".i......#..",
        ".##.....#..",
        "..######...",
        "..........."]


def as_map(rows):
    tileset = {"firstgid": 1, "name": "tiles", "tilewidth": 16, "tileheight": 16, "tilecount": 6,
               "columns": 6, "image": "tiles.png", "imagewidth": 96, "imageheight": 16}
    return make.tmj([[GIDS[cell] for cell in row] for row in rows], tilesets=[tileset])


def terrain(surface="#" * 50):
    """A floor between two walls. Its ragged underside, and the hooks that hang from that, tempt a
    merge to cut upward through it."""
    rng, width = random.Random(1), len(surface)
    cells = [["."] * width for _ in range(FLOOR + 8)]
    for x in range(width):
        hook = x % 7 == 3
        for y in range(0 if x in (0, width - 1) else FLOOR, FLOOR + (7 if hook else rng.randint(1, 4))):
            cells[y][x] = "#"
        if hook:
            cells[FLOOR + 6][x - 1] = "#"
    cells[FLOOR] = surface
    return ["".join(row) for row in cells]


def sliders():
    """A hundred flat-bottomed bodies, each dropped on the floor and driven 40 m along it."""
    return [{"x": 2 + 0.037 * index, "y": FLOOR - 1, "size": SIZE, "vx": speed, "driven": True,
             "settle": 60, "steps": 40 * 60 // speed} for speed in SPEEDS for index in range(20)]


def hill(tiles):
    """Flat ground, a slope that climbs a cell with each run of these tiles, a top, and the same down."""
    rows = [("." * (HILL_FOOT + len(tiles) * (HILL_HEIGHT - 1 - y)) + tiles + "#" * (len(tiles) * y + 2))
            for y in range(HILL_HEIGHT)]
    rows += ["#" * len(rows[0])] * 2
    return [row + row[::-1].upper().replace("/", "\\") for row in rows]


def climbers(run, width):
    """Bodies that go up and down both slopes of a hill, and keep clear of the slopes' ends."""
    angle, length = math.atan2(1, run), math.hypot(1, run) * HILL_HEIGHT
    cos, sin = math.cos(angle), math.sin(angle)
    # A square that lies flat, one that stands upright on its corner, and a ball.
    kinds = [(angle, False, SIZE / 2), (0, False, SIZE / 2 * (cos + sin)), (0, True, SIZE / 2)]
    for foot, facing in [(HILL_FOOT, 1), (width - HILL_FOOT, -1)]:
        for tilt, is_round, reach in kinds:
            for speed in [*SPEEDS, *(-speed for speed in SPEEDS)]:
                for margin in (1.2, 1.237, 1.274):
                    along, above = margin if speed > 0 else length - margin, reach + 0.02
                    yield {"x": foot + facing * (along * cos - above * sin),
                           "y": HILL_HEIGHT - along * sin - above * cos, "size": SIZE, "round": is_round,
                           "angle": -facing * tilt, "vx": facing * speed * cos, "vy": -speed * sin,
                           "driven": True, "settle": 20, "steps": int((length - 2.5) * 60 / abs(speed))}


def throws(starts, target, count=60):
    """Small, fast squares and balls, each from near one of the starts, straight at the target."""
    rng = random.Random(1)
    for index in range(count):
        x, y = (value + rng.uniform(-0.2, 0.2) for value in starts[index % len(starts)])
        scale = rng.uniform(5, 30) / math.dist((x, y), target)
        yield {"x": x, "y": y, "size": 0.4, "round": rng.random() < 0.5, "angle": rng.uniform(0, 1.5),
               "vx": (target[0] - x) * scale, "vy": (target[1] - y) * scale, "steps": 60, "traced": True}
