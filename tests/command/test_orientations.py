"""Whole cells of slanted and shifted grids, against each cell's outline as Tiled defines it."""

import itertools
import random

import engines
import mapmaker as make
from picture import outline_of
from specimens import STAGGERS
from support import Case, area, every, points

GRIDS = [{"orientation": "isometric", "tilewidth": 33},
         {"orientation": "oblique", "skewx": 5, "skewy": -3},
         {"orientation": "oblique", "skewx": 24, "skewy": 24},
         *({"orientation": "staggered", "tilewidth": 29, **shift} for shift in STAGGERS),
         *({"orientation": "hexagonal", "tilewidth": 20, "hexsidelength": 7, **shift} for shift in STAGGERS),
         {"orientation": "hexagonal", "hexsidelength": 16, **STAGGERS[2]}]


def outline(level, column, row):
    width, height = level["tilewidth"], level["tileheight"]
    square = [(column + x, row + y) for x, y in [(0, 0), (1, 0), (1, 1), (0, 1)]]
    if level["orientation"] == "isometric":
        return [((x - y) * width / 2 + level["height"] * width // 2, (x + y) * height / 2) for x, y in square]
    if level["orientation"] == "oblique":
        return [(x * width + y * level["skewx"], y * height + x * level["skewy"]) for x, y in square]
    if level["staggeraxis"] == "x":
        turned = {**level, "staggeraxis": "y", "tilewidth": height, "tileheight": width}
        return [(x, y) for y, x in outline(turned, row, column)]
    side = level.get("hexsidelength", 0)
    half, tip = width // 2, (height - side) // 2
    left = (2 * column + (row % 2 != (level["staggerindex"] == "even"))) * half
    return list(dict.fromkeys((left + x * half, row * (tip + side) + y) for x, y in [
        (1, 0), (2, tip), (2, tip + side), (1, 2 * tip + side), (0, tip + side), (0, tip)]))


def buildings(outlines, shared):
    """The cells of each, where cells are neighbours if they have so many corners in common."""
    left, found = dict(outlines), []
    while left:
        found.append([min(left, key=lambda cell: cell[::-1])])
        del left[found[-1][0]]
        for cell in found[-1]:
            for other in [key for key in left if len({*left[key]} & {*outlines[cell]}) >= shared]:
                found[-1].append(other)
                del left[other]
    return found


def winding(ring, x, y):
    return sum((1 if next_y > from_y else -1)
               for (from_x, from_y), (next_x, next_y) in zip(ring, ring[1:] + ring[:1])
               if (from_y <= y) != (next_y <= y)
               and from_x + (y - from_y) * (next_x - from_x) / (next_y - from_y) > x)


class Orientations(Case):
    def check(self, level, cells, *flags):
        outlines = {cell: outline(level, *cell) for cell in cells}
        self.program("export", self.write("a.tmj", level), *flags, "--y-up", "-o", "out.json")
        engines.accept(self, ["out.json"])
        found = self.export("a.tmj", "--ppm=1", *flags)["buildings"]
        wanted = buildings(outlines, 1 if "--connectivity=8" in flags else 2)
        self.assertEqual([(item["id"], item["cellCount"]) for item in found],
                         [("{},{}".format(*own[0]), len(own)) for own in wanted])
        for building, own in zip(found, wanted):
            rings = [outline_of(shape) for kind in ("boxes", "polygons", "chains")
                     for shape in building[kind]]
            self.assertEqual(sum(map(area, rings)), sum(abs(area(outlines[cell])) for cell in own))
            for ring in map(outlines.get, own):
                x, y = (sum(values) / len(ring) + 0.13 for values in zip(*ring))
                self.assertEqual(sum(winding(other, x, y) for other in rings), 1)
            if "--shape=chains" not in flags:
                self.assertLessEqual(len(rings), len(own))

    def test_random_maps_around_the_origin(self):
        rng = random.Random(6)
        for grid, flag in itertools.product(GRIDS, ["--merge=horizontal", "--merge=optimal", "--merge=none",
                                                    "--connectivity=8", "--shape=chains"]):
            rows = make.random_rows(rng, 9, 9, rng.uniform(0.3, 0.9))
            with self.subTest(grid=grid, flag=flag):
                self.check(make.tmj(make.tiles(rows, chunks=[(-4, -5, rows)]), **grid),
                           make.solid_cells(rows, -4, -5), flag)

    def test_a_field_of_cells_needs_pieces_for_its_width_not_its_area(self):
        for grid in GRIDS:
            found = self.built(make.tmj(["#" * 20] * 20, **grid), "--merge=optimal")
            self.assertLess(len(every(found, "boxes", "polygons")), 3 * 20)

    def test_with_y_up_the_lowest_corner_is_at_zero(self):
        for grid in GRIDS:
            found = self.built(make.tmj(["####"] * 3, **grid), "--y-up", "--shape=chains")
            self.assertEqual(min(y for _, y in points(every(found, "chains")[0])), 0)

    def test_slanted_cells_are_rectangles_in_the_map(self):
        for grid, cell in [(GRIDS[0], (12, 12)), (GRIDS[1], (16, 12))]:
            name = self.write("a.tmx", make.tmx(["....", ".###", ".###"], **grid, tileheight=12))
            (shape,) = every(self.export(name), "polygons")
            self.assertEqual((shape["cells"], len(shape["points"])), ([1, 1, 3, 2], 4))
            self.program("update", name)
            self.assertEqual(make.shapes(make.generated(self.read(name))),
                             [(1, *cell, 3 * cell[0], 2 * cell[1], "1,1")])

    def test_a_shape_that_nearly_fills_its_cell_is_that_cell(self):
        for grid in GRIDS[:2] + GRIDS[3:]:
            level = make.tmj(["##", "##"], **grid)
            ring = outline(level, 0, 0)
            left, bottom = ring[3] if grid["orientation"] == "oblique" else (
                min(x for x, _ in ring), max(y for _, y in ring))
            whole = self.built(level)
            level["tilesets"] = [make.tileset(make.tile(make.polygon(0.1 - left, 16.1 - bottom, ring)))]
            self.assertEqual(self.built(level), whole)

    def test_the_cells_that_an_object_reaches_into(self):
        for grid in GRIDS[3:]:
            level = make.tmj(**grid)
            cells = dict.fromkeys(itertools.product(range(-2, 2), repeat=2))
            for x, y in cells:
                middle = [sum(values) / len(values) for values in zip(*outline(level, x, y))]
                cells[x, y] = make.box(middle[0] - 1, middle[1] - 1, 2, 2)
            level["layers"] = [make.objects("Things", *cells.values())]
            self.assertEqual([item["bounds"] for item in self.built(level, "--objects=*")["buildings"]],
                             [[x, y, 1, 1] for x, y in cells])

    def test_the_strips_of_a_very_wide_map_are_those_of_its_parts(self):
        for orientation in ("hexagonal", "staggered"):
            counts = [len(every(self.export(self.write("a.tmj", make.tmj(
                [row * times for row in ["###.", "##..", "###.", "###."]], orientation=orientation,
                staggeraxis="y", staggerindex="odd", hexsidelength=8))), "polygons")) for times in (1, 1100)]
            self.assertEqual(counts[1], counts[0] * 1100)
