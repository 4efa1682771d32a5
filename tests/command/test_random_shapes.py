"""On seeded random maps of shaped tiles, the colliders cover what the map says, and nothing else.

The oracle places each shape by Tiled's rules and then asks only whether a point is inside. Points
close to an edge are passed over, since fitting a shape to Box2D may move its edges a little.
"""

import cmath
import collections
import itertools
import json
import math
import random

import engines
import mapmaker as make
import picture
import specimens
from picture import outline_of
from specimens import FLAGS, H, V, box, polygon
from support import Case, area

DIAGONAL, TURN = 0x20000000, 0x10000000
SQUARE = specimens.grid("orthogonal", 16, 16)
LAYOUTS = [SQUARE, SQUARE, SQUARE, specimens.ORTHOGONAL, specimens.ISOMETRIC,
           specimens.grid("oblique", 16, 16, skewx=4, skewy=-3), *specimens.STAGGERED[::3],
           *specimens.HEXAGONAL[::3]]
MATERIALS = {"stone": {}, "ice": {"friction": 0.1}, "glass": {"category": 2}, "water": {"sensor": True},
             "ledge": {"oneway": True}}
FILTERS = {"stone": 1, "ice": 1, "glass": 2}  # Of the materials that block.
MERGES = ("horizontal", "vertical", "best", "optimal", "none")
LISTS = {"boxes": "boxCount", "polygons": "polygonCount", "circles": "circleCount", "chains": "chainCount"}

# In parts of a tile. The first three are the slopes that `ramp` uses.
OUTLINES = [[(0, 1), (1, 0), (1, 1)],
            [(0, 1), (1, 0.5), (1, 1)],
            [(0, 0.5), (1, 0), (1, 1), (0, 1)],
            [(0, 0.5), (1, 0.5), (1, 1), (0, 1)],
            [(0, 0), (0.5, 0), (0.5, 0.5), (1, 0.5), (1, 1), (0, 1)],
            [(0, 0), (0.25, 0), (1, 0.75), (1, 1), (0.75, 1), (0, 0.25)],
            [(0, 0), (1, 1), (1, 0), (0, 1)],
            [(0, 1), (0, 1), (0.5, 0), (1, 1), (0.5, 1), (0, 1)],
            [(0, 1), (2, -1), (2, 1)]]


def drawn(outline, width, height):
    return polygon(0, 0, [(x * width, y * height) for x, y in outline])


def random_shape(rng, width, height):
    kind = rng.random()
    if kind < 0.5:
        return drawn(rng.choice(OUTLINES), width, height)
    if kind < 0.8:  # As if drawn by hand, so that neighbours nearly meet.
        return drawn([(x + rng.uniform(-0.05, 0.05), y + rng.uniform(-0.05, 0.05))
                      for x, y in rng.choice(OUTLINES[:6])], width, height)
    return box(rng.randrange(8), rng.randrange(8), rng.randint(6, width), rng.randint(6, height),
               rotation=rng.choice([0, rng.randrange(360)]), ellipse=rng.random() < 0.5)


def tileset(layout, tiles):
    """`tiles` holds a shape, or None for a whole cell, and a material for each."""
    return {"firstgid": 1, "name": "tiles", "tilewidth": layout["tilewidth"],
            "tileheight": layout["tileheight"], "tilecount": len(tiles),
            "tiles": [{**specimens.tile(number, shape),
                       "properties": make.properties(material=material, **MATERIALS[material])}
                      for number, (shape, material) in enumerate(tiles)]}


def inside(outline, x, y):
    return sum((y0 > y) != (y1 > y) and x < x0 + (x1 - x0) * (y - y0) / (y1 - y0)
               for (x0, y0), (x1, y1) in picture.edges(outline)) % 2 == 1


def distance(point, start, end):
    way, offset = complex(*end) - complex(*start), complex(*point) - complex(*start)
    return abs(offset - way * min(1, max(0, (offset / way).real)) if way else offset)


def without_buried(materials):
    """A one-way shape may be left out inside a blocking one of its filter."""
    is_buried = any(FILTERS.get(material) == 1 for material in materials)
    return [material for material in materials if not (is_buried and material == "ledge")]


class Areas:
    """Outlines with a label each, filed by the squares that they come near."""

    SIDE = 8

    def __init__(self, areas, margin=0):
        self.margin, self.squares = margin, collections.defaultdict(list)
        for label, outline in areas:
            spans = [range(int((min(axis) - margin) // self.SIDE), int((max(axis) + margin) // self.SIDE) + 1)
                     for axis in zip(*outline)]
            for square in itertools.product(*spans):
                self.squares[square].append((label, outline))

    def around(self, x, y):
        return self.squares.get((x // self.SIDE, y // self.SIDE), [])

    def holding(self, point):
        return [label for label, outline in self.around(*point) if inside(outline, *point)]

    def bordering(self, point):
        return [label for label, outline in self.around(*point)
                if any(distance(point, *edge) < self.margin for edge in picture.edges(outline))]


class Level:
    """A random map, and the areas in pixels that it means. Their labels are (material, is whole)."""

    SIZE = 6

    def __init__(self, seed):
        rng = self.rng = random.Random(seed)
        self.layout = LAYOUTS[seed % len(LAYOUTS)]
        self.size = self.layout["tilewidth"], self.layout["tileheight"]
        materials = ["stone", "stone", *rng.sample(list(MATERIALS), 2)]
        tiles = [(None, "stone"), (None, rng.choice(materials)), (drawn(OUTLINES[0], *self.size), "stone"),
                 *((random_shape(rng, *self.size), rng.choice(materials)) for _ in range(4))]
        self.corner = rng.choice([(0, 0), (-3, -5)])
        # Whole cells lie below the shapes, for a cell above would hide them.
        painted = [[[rng.choice(gids) | rng.choice(FLAGS) if rng.random() < share else 0
                     for _ in range(self.SIZE)] for _ in range(self.SIZE)]
                   for gids, share in [((1, 1, 2, 3, 3, 4, 5), 0.7), ((3, 6, 7), 0.2)]]
        for lower, upper in zip(*painted):
            for column, gids in enumerate(zip(lower, upper)):
                # So would a shape hide another material that blocks alike.
                found = {tiles[(gid & 0xFF) - 1][1] for gid in gids if gid}
                if len({FILTERS.get(material, material) for material in found}) < len(found):
                    upper[column] = 0
        layers = [make.tiles(rows, chunks=[(*self.corner, rows)] if any(self.corner) else None)
                  for rows in painted]
        self.document = make.tmj(*layers, **self.layout, tilesets=[tileset(self.layout, tiles)])
        self.areas = [self.place(*tiles[(gid & 0xFF) - 1], gid, column, row) for rows in painted
                      for row, gids in enumerate(rows, self.corner[1])
                      for column, gid in enumerate(gids, self.corner[0]) if gid]
        self.ppm = rng.choice([1, 16, 30])
        self.flags = [f"--ppm={self.ppm}", "--snap=0", f"--connectivity={rng.choice([4, 8])}",
                      rng.choice(["--y-up", "--no-y-up"])]

    def cell(self, column, row):
        """A cell's outline, and the point on which the bottom-left corner of its tile goes."""
        layout, (width, height) = self.layout, self.size
        if layout["orientation"] in ("orthogonal", "oblique"):
            outline = [(x * width + y * layout.get("skewx", 0), y * height + x * layout.get("skewy", 0))
                       for x, y in picture.rectangle(column, row, 1, 1)]
            return outline, outline[3]
        side, is_even = layout.get("hexsidelength", 0), layout.get("staggerindex") == "even"
        if layout["orientation"] == "isometric":
            left, top = (column - row + self.SIZE - 1) * width / 2, (column + row) * height / 2
        elif layout["staggeraxis"] == "x":
            left, top = column * (width + side) / 2, (row + (column + is_even) % 2 / 2) * height
        else:
            left, top = (column + (row + is_even) % 2 / 2) * width, row * (height + side) / 2
        return [(left + x, top + y) for x, y in specimens.cell_outline(layout)], (left, top + height)

    def place(self, shape, material, gid, column, row):
        cell, (left, bottom) = self.cell(column, row)
        if not shape:
            return (material, True), cell
        points, (width, height), turn = specimens.outline(shape), self.size, 1
        if self.layout["orientation"] == "hexagonal":
            turn = cmath.rect(1, math.radians(60 * bool(gid & DIAGONAL) + 120 * bool(gid & TURN)))
        elif gid & DIAGONAL:
            points, width, height = [(y, x) for x, y in points], height, width
        points = [complex((x - width / 2) * (-1 if gid & H else 1), (y - height / 2) * (-1 if gid & V else 1))
                  * turn + complex(left + width / 2, bottom - height / 2) for x, y in points]
        return (material, False), [(point.real, point.imag) for point in points]

    def samples(self, margin):
        """Points that are clear of every edge, each with the labels of the areas that hold it."""
        areas = Areas(self.areas, margin)
        spans = [(min(axis) - 2, max(axis) + 2) for axis in zip(*sum((area[1] for area in self.areas), []))]
        points = [[self.rng.uniform(*span) for span in spans] for _ in range(500)]
        return [(point, areas.holding(point)) for point in points if not areas.bordering(point)]

    def exported(self, colliders):
        """A collider file's filled areas and its loops, in the map's pixels, with their materials."""
        bottom = 0 if any(self.corner) else max(
            y for column in range(self.SIZE) for _, y in self.cell(column, self.SIZE - 1)[0])
        names = [material["name"] for material in colliders["materials"]]
        filled, loops = [], []
        for building, kind in itertools.product(colliders["buildings"], LISTS):
            for shape in building[kind]:
                outline = [(x * self.ppm, bottom - y * self.ppm if colliders["yUp"] else y * self.ppm)
                           for x, y in outline_of(shape)]
                if kind == "chains":
                    loops.append((([names[index] for index in shape["materials"]], shape["hole"]), outline))
                else:
                    filled.append((names[shape["material"]], outline))
        return filled, loops


def ramp(gids, height, depth, flags):
    """The rows of a slope on `depth` whole cells, and its two ends."""
    size = height * len(gids) + 1
    rows = [[0] * size for _ in range(size)]
    for x in range(size - 1):
        top = height - 1 - x // len(gids)
        for y in range(top, min(top + depth, height) + 1):
            rows[y][x] = (gids[x % len(gids)] if y == top else 1) | flags
    ends = [(0, height), (size - 1, 0)]
    if flags & DIAGONAL:
        rows, ends = list(zip(*rows)), [(y, x) for x, y in ends]
    if flags & H:
        rows, ends = [row[::-1] for row in rows], [(size - x, y) for x, y in ends]
    if flags & V:
        rows, ends = rows[::-1], [(x, size - y) for x, y in ends]
    return rows, ends


class RandomShapes(Case):
    def levels(self, seeds):
        for seed in seeds:
            level = Level(seed)
            self.write("a.tmj", level.document)
            yield seed, level

    def check_exports(self, seeds, check, choose_flag):
        for seed, level in self.levels(seeds):
            with self.subTest(seed=seed):
                self.program("export", "a.tmj", *level.flags, choose_flag(level.rng), "-o", f"{seed}.json")
                # Box2D's limits move an edge by about 0.02 m, and a curve's sides stray as well.
                margin = 0.022 * level.ppm + level.size[0] / 50
                check(level, margin, *level.exported(json.loads(self.read(f"{seed}.json"))))
        engines.accept(self, [f"{seed}.json" for seed in seeds])

    def check_filled(self, level, margin, filled, loops):
        self.assertEqual(loops, [])
        areas = Areas(filled)
        for point, labels in level.samples(margin):
            found, wanted = map(without_buried, (areas.holding(point), [name for name, _ in labels]))
            self.assertEqual(set(found), set(wanted), point)
            if all(is_whole for _, is_whole in labels):
                self.assertEqual(found, wanted, f"the cell at {point} is covered more than once")

    def check_chained(self, level, margin, filled, loops):
        self.assertTrue(loops)
        areas, rings, meant = Areas(filled), Areas(loops), Areas(level.areas, margin)
        for point, labels in level.samples(margin):
            windings = collections.Counter()
            for materials, is_hole in rings.holding(point):
                windings[FILTERS[materials[0]]] += -1 if is_hole else 1
            # Circles stay filled, and so does a building whose outline Box2D cannot hold.
            found = {*+windings, *(FILTERS.get(name, name) for name in areas.holding(point))}
            wanted = {FILTERS.get(material, material) for material, _ in labels}
            buried = {"ledge"} if FILTERS["stone"] in wanted else set()
            self.assertEqual(found - buried, wanted - buried, point)
        for (materials, _), outline in loops:
            for index, (start, end) in enumerate(picture.edges(outline)):
                middle = [(one + other) / 2 for one, other in zip(start, end)]
                self.assertIn(materials[index], [material for material, _ in meant.bordering(middle)], middle)
                # A triangle has to have a fourth point.
                if len(outline) > 4 and materials[index] == materials[index - 1]:
                    self.assertGreater(distance(start, outline[index - 1], end), 1e-4, f"{start} is needless")

    def test_filled_shapes_cover_each_material(self):
        self.check_exports(range(40), self.check_filled, lambda rng: f"--merge={rng.choice(MERGES)}")

    def check_cut(self, level, margin, filled, _):
        """One-way shapes are as with boxes, or lines."""
        areas = Areas(filled)
        for point, labels in level.samples(margin):
            self.assertEqual(set(areas.holding(point)) - {"ledge"},
                             {name for name, _ in labels} - {"ledge"}, point)

    def test_polygons_cover_each_material(self):
        self.check_exports(range(200, 240), self.check_cut, lambda rng: "--shape=polygons")

    def test_polygons_neither_overlap_nor_end_in_a_side_of_the_outline(self):
        for seed, level in self.levels(range(240, 280)):
            for tile in level.document["tilesets"][0]["tiles"]:
                del tile["properties"]
            self.write("a.tmj", level.document)
            pieces, loops = (self.export("a.tmj", "--snap=0", "--ppm=1", f"--shape={shape}")["buildings"]
                             for shape in ("polygons", "chains"))
            for cut, outlined in zip(pieces, loops):
                outlines = [outline_of(shape) for shape in cut["boxes"] + cut["polygons"]]
                rings = [outline_of(chain) for chain in outlined["chains"]]
                sides = [side for ring in rings for side in picture.edges(ring)]
                self.assertAlmostEqual(sum(map(area, outlines)), sum(map(area, rings)),
                                       delta=0.002 * sum(math.dist(*side) for side in sides), msg=seed)
                corners = {point for ring in rings for point in ring}
                for point in {point for outline in outlines for point in outline} - corners:
                    if min(math.dist(point, corner) for corner in corners) > 0.03:
                        self.assertGreater(min(distance(point, *side) for side in sides), 0.02, (seed, point))

    def test_loops_enclose_what_blocks(self):
        self.check_exports(range(60, 90), self.check_chained, lambda rng: "--shape=chains")

    def test_a_long_slope_is_one_edge(self):
        tiles = [(None, "stone"), *((drawn(outline, 16, 16), "stone") for outline in OUTLINES[:3])]
        for gids, depth, flags in itertools.product([(2,), (3, 4)], (1, 9), FLAGS[::2]):
            rows, ends = ramp(gids, 7, depth, flags)
            self.write("a.tmj", make.tmj(rows, tilesets=[tileset(SQUARE, tiles)]))
            for shape in ("boxes", "chains", "polygons"):
                (building,) = self.export("a.tmj", "--shape", shape)["buildings"]
                corners = {point for kind in LISTS for item in building[kind] for point in outline_of(item)}
                self.assertEqual({point for point in corners if distance(point, *ends) < 0.01}, set(ends),
                                 (gids, depth, flags >> 28, shape))

    def test_info_counts_what_export_writes(self):
        for seed, level in self.levels(range(100, 110)):
            choices = json.loads(self.program("info", "--json", "a.tmj", *level.flags).stdout)["choices"]
            for name, counts in choices.items():
                flag = "--merge" if name in MERGES else "--shape"
                buildings = self.export("a.tmj", *level.flags, flag, name)["buildings"]
                written = {key: sum(len(item[kind]) for item in buildings) for kind, key in LISTS.items()}
                written["chainPointCount"] = sum(len(chain["points"]) for item in buildings
                                                 for chain in item["chains"])
                self.assertEqual({key: counts[key] for key in written}, written, (seed, name))

    def test_an_updated_map_is_up_to_date(self):
        for (seed, level), shape in zip(self.levels(range(110, 130)), itertools.cycle(
                ["--shape=boxes", "--shape=chains", "--merge=optimal", "--shape=polygons"])):
            with self.subTest(seed=seed):
                before = self.export("a.tmj", *level.flags, shape)
                self.program("update", "a.tmj", *level.flags, shape)
                self.untouched("a.tmj")
                self.assertEqual(self.export("a.tmj"), before)
