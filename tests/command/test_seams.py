"""The seams that `info` counts and `preview` marks, against a count from the exported shapes."""

import collections
import json
import math
import random
import re

import mapmaker as make
from support import Case, every, points

CHOICES = {**{merge: f"--merge={merge}" for merge in ("horizontal", "vertical", "best", "optimal", "none")},
           **{shape: f"--shape={shape}" for shape in ("chains", "polygons")}}
# Each with the sides of its cells, along a row and down a column.
LAYOUTS = [
    ({"orientation": "orthogonal"}, (1, 0), (0, 1)),
    ({"orientation": "orthogonal", "tileheight": 8}, (2, 0), (0, 1)),
    ({"orientation": "isometric", "tilewidth": 32}, (2, 1), (-2, 1)),
    ({"orientation": "oblique", "skewx": 8, "skewy": 0}, (2, 0), (1, 2)),
    ({"orientation": "staggered", "staggeraxis": "y", "staggerindex": "odd"}, (1, 1), (-1, 1)),
    ({"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "odd", "hexsidelength": 8},
     (3, 0), (0, 4)),
    ({"orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "even", "hexsidelength": 16},
     (1, 0), (0, 1))]
SLOPE = make.polygon(0, 0, [(0, 16), (16, 0), (16, 16)])
TILES = [make.tile(), make.tile(friction=0), make.tile(SLOPE), make.tile(make.box(0, 0, 16, 8)),
         make.tile(make.polygon(0, 0, [(0, 16), (16, 8), (16, 16)])), make.tile(SLOPE, friction=0),
         make.tile(make.box(-8, 8, 32, 8)), make.tile(sensor=True), make.tile(oneway=True),
         make.tile(make.box(0, 0, 16, 16, ellipse=True)), make.tile(category=2),
         make.tile(make.polygon(0, 0, [(0, 0), (16, 0)], "polyline"))]
NEAR = 0.02


def cross(one, other):
    return (one.conjugate() * other).imag


def intersect(one, other):
    return all(cross(b - a, c - a) * cross(b - a, d - a) <= 0
               for (a, b), (c, d) in [(one, other), (other, one)])


class Level:
    """What blocks in a collider file. Points are complex numbers."""

    def __init__(self, colliders):
        def blocking(kind):
            for shape in every(colliders, kind):
                material = shape["materials"][0] if kind == "chains" else shape["material"]
                if not {"sensor", "oneway"} & set(colliders["materials"][material]["properties"]):
                    yield shape

        paths = [([complex(box["cx"] + x * box["hw"], box["cy"] + y * box["hh"])
                   for x, y in [(-1, -1), (1, -1), (1, 1), (-1, 1)]], True) for box in blocking("boxes")]
        paths += [([complex(*point) for point in points(shape)], shape.get("loop", True))
                  for kind in ("polygons", "chains") for shape in blocking(kind)]
        self.circles = [(complex(item["cx"], item["cy"]), item["radius"]) for item in blocking("circles")]
        self.corners, self.borders, self.sides_near = set(), [], collections.defaultdict(list)
        for path, is_closed in paths:
            self.add(path, is_closed)

    def add(self, path, is_closed):
        sides = list(zip(path, path[1:] + path[:is_closed]))
        self.borders += sides if is_closed else []
        corners = [] if is_closed else [path[0], path[-1]]
        corners += [b for (a, b), (_, c) in zip(sides, sides[1:] + sides[:is_closed])
                    if abs(cross(b - a, c - b)) > 1e-2]
        self.corners |= {complex(round(at.real, 4), round(at.imag, 4)) for at in corners}
        for a, b in sides:
            for x in range(math.floor(min(a.real, b.real) / 8 - 0.1), int(max(a.real, b.real) // 8) + 2):
                self.sides_near[x].append((a, b))

    def holds(self, at):
        winding = sum(1 if b.imag > a.imag else -1 for a, b in self.borders
                      if (a.imag > at.imag) != (b.imag > at.imag)
                      and cross(b - a, at - a) * (b.imag - a.imag) > 0)
        return winding or any(abs(at - centre) < radius for centre, radius in self.circles)

    def open_ways(self, at):
        """The directions in which sides run both ways from a point, with nothing on their left."""
        sides = [(a, b) for a, b in self.sides_near[at.real // 8]
                 if abs(a - at) + abs(b - at) < abs(b - a) + 1e-3
                 and abs(cross(b - a, at - a)) < 1e-3 * abs(b - a)]
        ways = [(end - at) / abs(end - at) for side in sides for end in side if abs(end - at) > NEAR]
        for way in ways:
            arc = [at + NEAR * way * turn for turn in (1 - 0.02j, -1j, -1 - 0.02j)]
            if any(abs(way + other) < 1e-4 for other in ways) and not any(
                    intersect(part, side) for part in zip(arc, arc[1:]) for side in sides
            ) and not any(map(self.holds, arc)):
                yield way

    def seams(self, along, down):
        """The facing of each, by its place."""
        def facing(way):
            x, y = cross(way, complex(*down)), cross(complex(*along), way)
            return 1 if abs(y) > abs(x) + 1e-3 else 0 if x > 0 else 2

        found = {at: min(map(facing, self.open_ways(at)), default=None) for at in self.corners}
        return {at: ("floors", "walls", "ceilings")[way] for at, way in found.items() if way is not None}


def random_map(rng, layout):
    kinds = rng.choice([2, 6, len(TILES)])

    def rows(density):
        return [[rng.choice([1, rng.randint(1, kinds) | rng.choice([0, 0, 1 << 31, 1 << 30])])
                 if rng.random() < density else 0 for _ in range(6)] for _ in range(5)]

    def place():
        return 8 * rng.randint(0, 12), 8 * rng.randint(0, 10)

    things = [rng.choice([make.box(*place(), 8 * rng.randint(1, 6), 8 * rng.randint(1, 3), id=number),
                          make.polygon(*place(), [(0, 0), (32, 0), (16, 8), (0, 32)], id=number),
                          make.polygon(*place(), [(0, 0), (16, 0), (32, 16)], "polyline", id=number)])
              for number in range(1, rng.choice([1, 8]))]
    shifted = make.tiles(rows(rng.choice([0, 0.3])), offsetx=rng.choice([8, 16]), offsety=rng.choice([0, 16]))
    return make.tmj(rows(0.7), shifted, make.objects("Things", *things), tilesets=[make.tileset(*TILES)],
                    **layout)


class Seams(Case):
    def told(self, *arguments):
        """For each map, the floors, walls and ceilings of each choice."""
        reports = map(json.loads, self.program("info", "--json", *arguments).stdout.splitlines())
        return [{name: tuple(choice["seams"].values()) for name, choice in report["choices"].items()}
                for report in reports]

    def marked(self, *arguments):
        """The dots of a preview, in the pixels of a map whose corner is 0,0."""
        picture = self.program("preview", *arguments, "--scale=1", "--no-art", "-o", "-").stdout
        dots = next(path for path in re.findall("<path[^>]*>", picture) if "#ff1f3d" in path)
        return sorted((float(x) - 20, float(y) - 70) for x, y in re.findall(r"M([\d.]+) ([\d.]+)", dots))

    def test_random_maps_of_every_orientation(self):
        rng, flags = random.Random(1), ["--ppm=1", "--layer=*", "--objects=*", "-q"]
        layouts = {f"{number}.tmj": layout for number, layout in enumerate(LAYOUTS * 4)}
        for name, (layout, _, _) in layouts.items():
            self.write(name, random_map(rng, layout))
        told, total = self.told(*layouts, *flags), 0
        for choice, flag in CHOICES.items():
            self.program("export", *layouts, *flags, flag, "-o", "{name}.json")
            for (name, (_, along, down)), counts in zip(layouts.items(), told):
                seams = Level(json.loads(self.read(name.replace("tmj", "json")))).seams(along, down)
                found = collections.Counter(seams.values())
                self.assertEqual(counts[choice], (found["floors"], found["walls"], found["ceilings"]),
                                 (name, choice, seams))
                total += len(seams)
        self.assertGreater(total, 1000)

    def test_cells_at_the_ends_of_words_and_below_zero(self):
        rows = make.random_rows(random.Random(2), 144, 4, 0.7)
        name = self.write("a.tmj", make.tmj(make.tiles(rows, chunks=[(-70, -2, rows)])))
        (told,) = self.told(name)
        for choice in ("vertical", "none"):
            seams = Level(self.export(name, "--ppm=1", CHOICES[choice])).seams((1, 0), (0, 1))
            self.assertEqual(sum(told[choice]), len(seams))

    def test_a_floor_of_objects_has_seams_whatever_the_choice(self):
        floor = make.objects("Collision", *(make.box(16 * x, 0, 16, 16, id=x + 1) for x in range(8)))
        name = self.write("a.tmx", make.tmx(floor))
        self.assertEqual(self.told(name), [dict.fromkeys(CHOICES, (7, 0, 7))])

    def test_a_bevelled_floor(self):
        ends = [make.tile(make.polygon(0, 0, [(0, 0), (16, 0), (x, 16)])) for x in (16, 0)]
        name = self.write("a.tmx", make.tmx([[2, 1, 1, 1, 3]], tilesets=[make.tileset(make.tile(), *ends)]))
        (told,) = self.told(name)
        self.assertEqual([told[choice] for choice in ("horizontal", "none", "chains", "polygons")],
                         [(2, 0, 0), (4, 0, 2), (0, 0, 0), (0, 0, 0)])
        self.assertEqual(self.marked(name), [(16, 0), (64, 0)])

    def test_a_corner_counts_under_another_shape_but_not_below_the_surface(self):
        for top, seams in [(0, 2), (1, 0)]:
            name = self.write("a.tmx", make.tmx(
                ["###"], make.objects("Collision", make.box(16, top, 16, 8, id=1))))
            self.assertEqual(self.told(name, "--detect=all")[0]["chains"], (seams, 0, 0))

    def test_a_circle_continues_no_surface_but_may_hide_a_seam(self):
        floor = [make.box(0, 16, 16, 16, id=1), make.box(16, 16, 16, 16, id=2)]
        for x, y, floors in [(32, 11, 1), (14, 15, 0), (11, 16, 1), (11, 6, 0)]:
            name = self.write("a.tmx", make.tmx(make.objects(
                "Collision", *floor, make.box(x, y, 10, 10, id=3, ellipse=True))))
            self.assertEqual(self.told(name)[0]["horizontal"][0], floors, (x, y))

    def test_a_heap_of_objects_with_one_floor(self):
        heap = make.objects("Collision", *(make.box(x, 0, 2000, 16, id=x + 1) for x in range(1500)))
        self.assertEqual(self.told(self.write("a.tmj", make.tmj(heap)))[0]["horizontal"], (2998, 0, 2998))

    def test_turned_objects_with_the_digits_that_tiled_keeps(self):
        for degrees, seams in [(30, (3, 0, 3)), (71, (0, 6, 0))]:
            step = 50 * complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
            planks = [make.box(round(1000 + at * step.real, 2), round(1000 + at * step.imag, 2), 50, 8,
                               id=at + 1, rotation=degrees) for at in range(4)]
            name = self.write("a.tmx", make.tmx(make.objects("Collision", *planks)))
            self.assertEqual(self.told(name)[0]["horizontal"], seams)
