"""The keys of a material that say which sides of a shape hold: `oneway` with a direction, and `sides`."""

import itertools
import random

import mapmaker as make
from mapmaker import box, polygon, properties, tile, tileset
from support import Case, every, extents, points

MIRRORS_X, MIRRORS_Y, SWAPS = 0x80000000, 0x40000000, 0x20000000
FLIPS = [sum(flags) for flags in itertools.product((0, MIRRORS_X), (0, MIRRORS_Y), (0, SWAPS))]
WAYS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def flipped(way, gid):
    x, y = way[::-1] if gid & SWAPS else way
    return -x if gid & MIRRORS_X else x, -y if gid & MIRRORS_Y else y


def facings(colliders, kind="boxes"):
    """The direction of each shape of a kind, or None where it is not one-way."""
    keys = [colliders["materials"][shape["material"]]["properties"] for shape in every(colliders, kind)]
    return [item.get("oneway") and item.get("onewayDirection", "up") for item in keys]


class OneWay(Case):
    GATES = [tileset(*(tile(oneway=name) for name in WAYS), tile(oneway=True))]

    def test_only_a_direction_other_than_up_is_written(self):
        found = self.built(make.tmj([[1, 0, 5, 0, 3]], tilesets=self.GATES))
        self.assertEqual([item["properties"] for item in found["materials"]],
                         [{"oneway": True}, {"oneway": True, "onewayDirection": "down"}])
        by_flag = self.built(make.tmj(["#"]), "--material=gate=0;oneway=Left", "--y-up")
        self.assertEqual(facings(by_flag), ["left"])
        self.refused(2, "make its oneway true, false, up, down, left or right",
                     "export", "a.tmx", "--material=gate=0;oneway=north")

    def test_cells_turn_with_their_flips_and_merge_along_their_holding_side(self):
        chance = random.Random(17)
        gids = [chance.choice([0, 1, 2, 3, 4, 4, 4]) for _ in range(400)]
        rows = [[gid and gid | chance.choice(FLIPS + [0] * 8) for gid in gids[at:at + 20]]
                for at in range(0, 400, 20)]
        ways = {(x, y): flipped(list(WAYS.values())[(gid & 7) - 1], gid)
                for y, row in enumerate(rows) for x, gid in enumerate(row) if gid}
        expected = []
        for (x, y), way in ways.items():
            dx, dy = abs(way[1]), abs(way[0])
            if ways.get((x - dx, y - dy)) != way:
                more = next(n for n in itertools.count(1) if ways.get((x + n * dx, y + n * dy)) != way) - 1
                expected.append(([x, y, 1 + more * dx, 1 + more * dy], way))
        for flag in ("--merge=horizontal", "--merge=vertical", "--merge=optimal", "--shape=chains",
                     "--shape=polygons"):
            found = self.built(make.tmj(rows, tilesets=self.GATES), flag)
            self.assertCountEqual([(item["cells"], WAYS[name])
                                   for item, name in zip(every(found, "boxes"), facings(found))], expected)

    def test_tile_shapes_merge_along_their_holding_side(self):
        tiles = [tileset(tile(box(0, 0, 4, 16), oneway="left"), tile(box(0, 0, 16, 4), oneway="left"),
                         tile(polygon(0, 0, [(0, 0), (8, 0), (12, 16), (4, 16)]), oneway="left"))]
        found = self.built(make.tmj([[1, 0, 2, 2], [1, 0, 0, 0]], tilesets=tiles), "--ppm=1")
        self.assertEqual(extents(found), [(0, 0, 4, 32), (32, 0, 16, 4), (48, 0, 16, 4)])
        found = self.built(make.tmj([[3, 3 | MIRRORS_X, 3 | SWAPS]], tilesets=tiles))
        self.assertCountEqual(facings(found, "polygons"), ["left", "right", "up"])

    def test_directions_share_a_cell_unless_a_wall_has_it(self):
        layers = [make.tiles(["##"], properties=properties(oneway=name)) for name in WAYS]
        found = self.built(make.tmj(*layers, [".#"]))
        self.assertCountEqual(zip(facings(found), extents(found)),
                              [*((name, (0, 0, 1, 1)) for name in WAYS), (None, (1, 0, 1, 1))])

    def test_true_stays_up_with_a_hint(self):
        found = self.built(make.tmj([[5, 5 | MIRRORS_X]], tilesets=self.GATES))
        self.assertNotIn("hint", self.said)
        turned = self.built(make.tmj([[5 | MIRRORS_Y, 5 | MIRRORS_Y | MIRRORS_X]], tilesets=self.GATES))
        self.assertEqual(turned, found)
        self.assertEqual(self.said.count("tile tiles:4 is turned over"), 1)

    def test_objects_turn_with_their_rotation(self):
        things = [box(0, 0, 8, 8, id=1, rotation=90, properties=properties(oneway="up")),
                  box(40, 0, 8, 8, id=2, rotation=180, properties=properties(oneway=True)),
                  box(80, 0, 16, 16, id=3, rotation=90, gid=2 | MIRRORS_X),
                  box(120, 0, 8, 8, id=4, rotation=45, properties=properties(oneway="down"))]
        found = self.built(make.tmj(make.objects("Gates", *things), tilesets=self.GATES), "--objects=Gates")
        self.assertEqual(facings(found) + facings(found, "polygons"), ["right", "up", "up", "down"])

    def test_an_object_that_a_designer_takes_over_keeps_its_direction(self):
        self.write("a.tmx", make.tmx([[4]], tilesets=self.GATES))
        self.program("update", "a.tmx")
        self.untouched("a.tmx")
        self.edit("a.tmx", 'name="building"', 'name="was"')
        self.assertEqual(facings(self.export("a.tmx")), ["left", "left"])


class Sides(Case):
    def lines(self, document, *flags):
        """In pixels. Sets `found` to the file."""
        self.found = self.built(document, "--ppm=1", *flags)
        self.assertFalse([chain for chain in every(self.found, "chains") if chain["loop"]])
        return sorted(sorted(points(chain)) for chain in every(self.found, "chains"))

    def test_edges_turn_with_the_flips_and_join_along_straight_runs(self):
        chance = random.Random(17)
        sides = {1: ["top"], 2: ["left", "top"], 3: ["top", "right", "bottom", "left"], 4: ["right", "left"]}
        normals = dict(zip(sides[3], WAYS.values()))
        rows = [[chance.choice([0, *(gid | flip for gid in sides for flip in FLIPS[:chance.choice([1, 8])])])
                 for _ in range(12)] for _ in range(12)]
        edges = set()
        for y, row in enumerate(rows):
            for x, gid in enumerate(row):
                for dx, dy in (flipped(normals[side], gid) for side in sides.get(gid & 7, [])):
                    edges.add((x + (dx > 0), y + (dy > 0), abs(dy), abs(dx)))
        expected = []
        for x, y, dx, dy in edges:
            if (x - dx, y - dy, dx, dy) not in edges:
                count = next(n for n in itertools.count() if (x + n * dx, y + n * dy, dx, dy) not in edges)
                expected.append([(16 * x, 16 * y), (16 * (x + count * dx), 16 * (y + count * dy))])
        rules = [f"--material=fence={gid - 1};sides={', '.join(names)}" for gid, names in sides.items()]
        for shape in ("boxes", "chains", "polygons"):
            self.assertEqual(self.lines(make.tmj(rows), *rules, "--connectivity=8", "--shape", shape),
                             sorted(expected))
            self.assertEqual(self.found["materials"], [{"name": "fence", "properties": {}}])
            self.assertEqual(every(self.found, "boxes", "polygons"), [])

    def test_they_replace_the_shapes_of_a_tile_and_come_only_from_the_flag(self):
        document = make.tmj([[1, 2]], tilesets=[tileset(tile(box(2, 2, 4, 4)), tile(sides="top"))])
        self.assertEqual(self.lines(document, "--material=edge=0;sides=Bottom;oneway=down"),
                         [[(0, 16), (16, 16)]])
        self.assertEqual(extents(self.found), [(16, 0, 16, 16)])
        self.program("update", "a.tmx", "--material=edge=0;sides=bottom")
        self.untouched("a.tmx")
        for value in ("sides", "sides=", "sides=top,up"):
            self.refused(2, "make its sides some of top, bottom", "export", "a.tmx",
                         f"--material=edge=0;{value}")

    def test_other_orientations(self):
        hexagons = {"orientation": "hexagonal", "hexsidelength": 8, "staggerindex": "odd"}
        for layout, gid, side, expected in [
                ({"orientation": "isometric", "tileheight": 8}, 1, "top", [[(8, 0), (16, 4)]]),
                ({"orientation": "isometric", "tileheight": 8}, 1 | MIRRORS_X, "top", [[(0, 4), (8, 0)]]),
                ({"orientation": "staggered", "staggeraxis": "y", "staggerindex": "odd"}, 1, "left",
                 [[(0, 8), (8, 0)]]),
                ({**hexagons, "staggeraxis": "y"}, 1, "top", [[(0, 4), (8, 0)], [(8, 0), (16, 4)]]),
                ({**hexagons, "staggeraxis": "y"}, 1 | SWAPS, "left", [[(0, 4), (8, 0)]]),
                ({**hexagons, "staggeraxis": "x"}, 1, "top", [[(4, 0), (12, 0)]])]:
            self.assertEqual(self.lines(make.tmj([[gid]], **layout), f"--material=edge=0;sides={side}"),
                             expected)

    def test_objects(self):
        things = [box(0, 0, 32, 8, id=1), box(64, 0, 32, 8, id=2, rotation=90),
                  box(0, 64, 32, 16, id=3, gid=1 | MIRRORS_Y),
                  box(100, 0, 8, 8, id=4, ellipse=True)]
        found = self.lines(make.tmj(make.objects("Rails", *things)), "--objects=Rails",
                           "--material=rail=@layer:Rails;sides=top")
        self.assertEqual(found, [[(0, 0), (32, 0)], [(0, 64), (32, 64)], [(64, 0), (64, 32)]])
        self.assertEqual(len(every(self.found, "circles")), 1)
        self.assertIn('object 4 of layer "Rails": only a cell or a rectangle has sides', self.said)
