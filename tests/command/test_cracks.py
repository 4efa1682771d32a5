"""Joining shapes leaves no crack inside a solid, and a slope that stays apart is named."""

import json

import mapmaker as make
from mapmaker import polygon, tile, tileset
from picture import outline_of
from support import Case, area, every, points

STEEP = [(0, 16), (16, 0), (16, 16)]


def level(rows, outlines, size=16, offset=(0, 0), chunks=None):
    """Tile 1 is whole, and the next have these outlines."""
    square = {"tilewidth": size, "tileheight": size}
    tiles = tileset(tile(), *(tile(polygon(0, 0, outline)) for outline in outlines), **square,
                    tileoffset=dict(zip("xy", offset)))
    return make.tmj(make.tiles(rows, chunks=chunks), **square, tilesets=[tiles])


def gentle(size):
    """The two halves of a slope."""
    return [[(0, size), (size, size / 2), (size, size)], [(0, size / 2), (size, 0), (size, size), (0, size)]]


class Cracks(Case):
    def pixels_covered(self, document, *flags):
        """The summed area of the shapes. Sets `outlines` to them, in pixels."""
        found = self.built(document, "--snap=0", *flags)
        self.outlines = [[tuple(round(value * found["pixelsPerMeter"], 6) for value in point)
                          for point in outline_of(shape)] for shape in every(found, "boxes", "polygons")]
        return round(sum(map(area, self.outlines)), 3)

    def object_covers(self, outline):
        return self.pixels_covered(make.tmj(make.objects("Things", polygon(0, 0, outline, id=1))),
                                   "--objects=Things")

    def test_a_slope_that_sinks_into_its_cells(self):
        found = self.pixels_covered(level([[2, 3, 0], [0, 1, 1]], gentle(70), 70, offset=(2, 1)))
        self.assertEqual(found, 140 * 70 / 2 + 140 * 70 - 72)
        self.assertNotIn("warning", self.said)

    def test_a_slope_that_would_leave_its_cells_stays_apart_and_is_named(self):
        document = level([[2, 3, 0], [1, 1, 1]], gentle(128), 128, offset=(-1, 1))
        self.assertEqual(self.pixels_covered(document), 4 * 128 * 128)
        self.assertRegex(self.said, "warning: in 1 place, the first at cell 1,0, slopes .* --ppm")
        self.built(document, "--snap=0", "--ppm=16")
        self.assertNotIn("warning", self.said)

    def test_a_concave_polygon_whose_pieces_meet_at_a_faint_corner(self):
        outline = [(0, 16), (32, 0), (32, 15.8), (48, 15.8), (48, 32), (16, 32), (16, 16)]
        self.assertEqual(self.object_covers(outline), round(area(outline), 3))

    def test_a_concave_polygon_with_a_side_too_short_for_box2d(self):
        outline = [(0, 0), (48, 0), (48, 16), (16.2, 16), (16, 16.2), (16, 48), (0, 48)]
        self.assertEqual(self.object_covers(outline), round(area(outline[:4] + outline[5:]), 3))

    def test_tiles_keep_a_faint_corner_only_beside_another_solid(self):
        outlines = [STEEP, [(0, 0), (16, 0), (16, 15.8), (0, 16)]]
        self.assertEqual(self.pixels_covered(level([[2, 3], [1, 0]], outlines)), 128 + 254.4 + 256)
        self.pixels_covered(level([[2, 3]], outlines))
        self.assertEqual(self.outlines, [[(16, 0), (32, 0), (32, 15.8), (0, 16)]])

    def test_a_neck_too_narrow_for_box2d_is_pinched_shut(self):
        hourglass = polygon(0, 0, [(0, 0), (32, 0), (16.2, 16), (32, 32), (0, 32), (16, 16)], id=1)
        self.pixels_covered(make.tmj(make.objects("Things", hourglass)), "--objects=Things",
                            "--shape=polygons")
        self.assertCountEqual(map(set, self.outlines),
                              [{(0, 0), (32, 0), (16, 16)}, {(16, 16), (32, 32), (0, 32)}])
        self.assertNotIn("warning", self.said)

    def long_slope(self, length):
        """The result of exporting a slope whose tiles each have a whole cell on their right."""
        chunks = [(x, -x, [[2, 1]]) for x in range(length)]
        return self.program("export", self.write("a.tmj", level([[0]], [STEEP], chunks=chunks)))

    def test_a_slope_of_thousands_of_tiles_is_one_edge(self):
        result = self.long_slope(2600)
        corners = {point for item in every(json.loads(result.stdout), "polygons") for point in points(item)}
        self.assertEqual({(x, y) for x, y in corners if x + y == 1}, {(0, 1), (2600, -2599)})
        self.assertNotIn("warning", result.stderr)

    def test_a_slope_over_the_limit_stays_apart_and_is_named(self):
        result = self.long_slope(10100)
        self.assertRegex(result.stderr, "warning: in 1 place, .* slopes are too large")
        self.assertIn("10100 boxes, 10100 polygons", result.stderr)
