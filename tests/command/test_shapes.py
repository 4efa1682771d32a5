"""The shapes of tiles: what they merge into, and what Box2D cannot hold."""

import math
import struct

import engines
import mapmaker as make
from mapmaker import box, polygon, tile, tileset
from support import Case, area, every, extents, points, rects

H, V, D = 0x80000000, 0x40000000, 0x20000000
RAMP = polygon(0, 0, [(0, 16), (16, 0), (16, 16)])
HOOK = [(0, 0), (12, 0), (12, 4), (4, 5), (5, 14), (0, 14)]


class Shapes(Case):
    def pixels(self, rows, tiles, *flags, **more):
        """The colliders in pixels. Box2D takes them in its usual units too."""
        level = make.tmj(rows, tilesets=[tileset(*tiles, **more)])
        self.program("export", self.write("b.tmj", level), *flags, "-o", "out.json")
        engines.accept(self, ["out.json"])
        return self.built(level, "--ppm=1", *flags)

    def outlines(self, *arguments, kind="polygons", **more):
        return [points(shape) for shape in every(self.pixels(*arguments, **more), kind)]


class Boxes(Shapes):
    def test_nearly_full_shapes_are_whole_cells(self):
        tiles = [tile(), tile(box(0.4, -0.5, 15.3, 16.9)), tile(box(16, 0, 16, 16, rotation=90)),
                 tile(polygon(0, 0, [(0, 0), (0, 16), (8, 16.2), (16, 16), (15.8, 0.1), (0, 0)]))]
        self.assertEqual(rects(self.pixels([[1, 2, 3, 4 | D]], tiles)), [[0, 0, 4, 1]])
        self.assertEqual(extents(self.pixels([[2]], tiles, "--snap=0")), [(0.4, -0.5, 15.3, 16.9)])
        self.assertEqual(rects(self.pixels([[1]], [tile(box(2, 2, 12, 12))], "--snap=2")), [[0, 0, 1, 1]])

    def test_snapping_does_not_flatten_a_thin_shape(self):
        self.assertEqual(extents(self.pixels([[1]], [tile(box(0, 0, 16, 0.4))])), [(0, 0, 16, 0.4)])

    def test_boxes_merge_where_their_union_is_a_rectangle(self):
        tiles = [tile(box(0, 8, 16, 8)), tile(box(0, 0, 4, 16)), tile(box(0, 8, 16, 8), material="ice")]
        rows = [[1, 1, 1, 3, 2], [1 | V, 1 | V, 1 | V, 0, 2]]
        self.assertEqual(extents(self.pixels(rows, tiles)), [(64, 0, 4, 32), (0, 8, 48, 16), (48, 8, 16, 8)])
        self.assertEqual(rects(self.pixels(rows, tiles)), [])
        self.assertEqual(len(extents(self.pixels(rows, tiles, "--merge=none"))), 9)

    def test_a_tile_without_shapes_is_its_cell_whatever_its_size_and_offset(self):
        found = self.pixels([[0, 0], [1, 2]], [tile(), tile(box(0, 0, 40, 24))], tilewidth=40, tileheight=24,
                            tileoffset={"x": 3, "y": -5})
        self.assertEqual(extents(found), [(19, 3, 40, 24), (0, 16, 16, 16)])
        self.assertEqual([(item["id"], item["cellCount"]) for item in found["buildings"]], [("0,1", 2)])

    def test_tiles_that_are_drawn_at_the_size_of_the_grid(self):
        more = {"tilewidth": 64, "tileheight": 32, "tilerendersize": "grid", "tileoffset": {"x": 8, "y": 4}}
        tiles = [tile(box(0, 0, 32, 8))]
        self.assertEqual(extents(self.pixels([[1]], tiles, **more)), [(2, 2, 8, 4)])
        self.assertEqual(extents(self.pixels([[1 | D | H]], tiles, **more)), [(14, 2, 4, 8)])
        self.assertEqual(extents(self.pixels([[1]], tiles, fillmode="preserve-aspect-fit", **more)),
                         [(2, 5, 8, 2)])

    def test_a_tile_that_is_a_part_of_its_image(self):
        self.assertEqual(extents(self.pixels([[1]], [{**tile(box(1, 1, 4, 4)), "width": 8, "height": 10}])),
                         [(1, 7, 4, 4)])

    def test_the_image_file_of_a_tile_is_measured(self):
        kind = {**tile(box(1, 1, 4, 4)), "image": "picture", "imagewidth": 8, "imageheight": 10}
        self.assertEqual(extents(self.pixels([[1]], [kind])), [(1, 7, 4, 4)])
        for header in (b"GIF89a" + struct.pack("<HH", 8, 300),
                       b"BM" + bytes(12) + struct.pack("<IiiHHI", 40, 8, -300, 1, 24, 0),
                       b"BM" + bytes(12) + struct.pack("<IiiHHI", 40, 8, 300, 1, 8, 1),  # RLE
                       b"\xff\xd8\xff\xe0\0\4ab\xff\xc2\0\x0b\x08" + struct.pack(">HH", 300, 8)
                       + b"\1\1\x11\0"):
            self.write("picture", header + bytes(20))
            self.assertEqual(extents(self.pixels([[1]], [kind])), [(1, -283, 4, 4)])

    def test_full_cells_and_tile_shape(self):
        tiles, flag = [tile(box(0, 0, 8, 8)), tile()], "--tile-shape=0,1=0,16 16,0 16,16"
        self.assertEqual(rects(self.pixels([[1, 2]], tiles, "--full-cells")), [[0, 0, 2, 1]])
        found = self.pixels([[1, 2 | H]], tiles, flag)
        self.assertEqual((extents(found), points(every(found, "polygons")[0])),
                         ([(0, 0, 8, 8)], [(16, 0), (32, 16), (16, 16)]))


class Polygons(Shapes):
    def test_concave_wound_either_way(self):
        for corners in (HOOK, HOOK[::-1]):
            pieces = self.outlines([[1]], [tile(polygon(2, 1, corners))])
            self.assertEqual((len(pieces), sum(map(area, pieces))), (2, area(HOOK)))

    def test_a_polygon_that_crosses_itself_is_filled_as_tiled_draws_it(self):
        pieces = self.outlines([[1]], [tile(polygon(0, 0, [(0, 0), (16, 16), (16, 0), (0, 16)]))])
        self.assertEqual(sorted(map(area, pieces)), [64, 64])

    def test_curves(self):
        balls = tile(box(1, 2, 6, 6, ellipse=True), box(8, 8, 4, 4, capsule=True))
        found = self.pixels([[1, 1 | H]], [balls])
        self.assertEqual([(item["cx"], item["cy"], item["radius"]) for item in every(found, "circles")],
                         [(4, 5, 3), (28, 5, 3), (10, 10, 2), (22, 10, 2)])
        for shape, exact in [(box(0, 0, 60, 30, ellipse=True), math.pi * 30 * 15),
                             (box(0, 0, 60, 30, capsule=True), 900 + math.pi * 225),
                             (box(0, 0, 30, 60, capsule=True, rotation=33), 900 + math.pi * 225)]:
            self.assertAlmostEqual(sum(map(area, self.outlines([[1]], [tile(shape)]))) / exact, 0.99,
                                   delta=0.01)

    def test_lines_join_and_keep_their_sides_under_a_flip(self):
        line = polygon(0, 0, [(0, 16), (8, 8), (16, 8)], "polyline")
        found = self.pixels([[1, 1 | H]], [tile(line)])
        self.assertEqual(every(found, "chains"), [{
            "points": [{"x": x, "y": y} for x, y in [(0, 16), (8, 8), (24, 8), (32, 16)]],
            "loop": False, "hole": False, "materials": [0] * 3}])

    def test_what_box2d_cannot_hold_is_left_out_with_a_warning_that_names_the_tile(self):
        for shape, words in [(box(3, 3, 0, 0, point=True), "a point"), (box(3, 3, 0, 0), "without a size"),
                             (box(3, 3, 9, 0), "a sliver"), (polygon(3, 3, [(0, 0), (5, 5)]), "a sliver"),
                             (polygon(3, 3, [(0, 0), (9, 9), (5, 5.1)]), "a sliver"),
                             (box(1e20, 0, 4, 4), "too far")]:
            level = make.tmj([[2, 2 | H]], tilesets=[tileset(tile(), tile(shape, box(0, 8, 16, 8)))])
            found = self.built(level)
            self.assertEqual((extents(found), every(found, "polygons")), ([(0, 0.5, 2, 0.5)], []))
            self.assertRegex(self.said, f"^a.tmx: warning: tile tiles:1: Box2D cannot .*{words}.*\n.*\n$")

    def test_a_tile_with_nothing_left_is_not_solid(self):
        self.assertEqual(self.pixels([[1]], [tile(box(3, 3, 0, 0, point=True))])["buildings"], [])
        self.assertIn("tiles:0 has no shape left, so its cells are not solid", self.said)

    def test_a_template_that_cannot_be_read(self):
        self.write("sets/t.tsj", tileset(tile({"template": "gone.tx", "x": 0, "y": 0})))
        name = self.write("a.tmx", make.tmx(["#"], tilesets=[{"firstgid": 1, "source": "sets/t.tsj"}]))
        self.refused(3, r"^a.tmx:3: .*t.tsj.*sets/gone.tx: no such file.*--full-cells", "export", name)
        self.assertEqual(rects(self.export(name, "--full-cells")), [[0, 0, 1, 1]])
        self.write("sets/gone.tx", '<template><object template="gone.tx"/></template>')
        self.refused(3, "more than 8 templates", "export", name)


class Slopes(Shapes):
    HILL = [[0, 0, 2, 1], [0, 2, 1, 1], [2, 1, 1, 1], [1, 1, 1, 1]]

    def test_a_long_slope_is_one_piece_whichever_way_it_faces(self):
        for flips in (0, H, V, H | V):
            rows = [[gid and gid | flips for gid in (row[::-1] if flips & H else row)]
                    for row in (self.HILL[::-1] if flips & V else self.HILL)]
            found = self.pixels(rows, [tile(), tile(RAMP)])
            (piece,) = every(found, "polygons")
            self.assertEqual((len(piece["points"]), area(points(piece))), (3, 48 * 48 / 2))
            self.assertEqual(sum(width * height for *_, width, height in rects(found)), 7)

    def test_a_gentle_slope_of_triangles_on_boxes(self):
        tiles = [tile(), tile(polygon(0, 0, [(0, 16), (16, 8), (16, 16)])),
                 tile(polygon(0, 0, [(0, 8), (16, 0), (16, 8)]), box(0, 8, 16, 8))]
        found = self.pixels([[0, 0, 2, 3], [2, 3, 1, 1]], tiles)
        self.assertEqual((extents(found), [points(item) for item in every(found, "polygons")]),
                         ([], [[(64, 0), (64, 32), (0, 32)]]))

    def test_over_a_cave_the_surface_is_still_one_edge(self):
        rows = [[0, 0, 0, 2], [0, 0, 2, 1], [0, 2, 1, 0], [2, 1, 0, 0]]
        pieces = self.outlines(rows, [tile(), tile(RAMP)])
        self.assertEqual(sum(map(area, pieces)), 5 * 256)
        self.assertEqual(sum((0, 64) in piece and (64, 0) in piece for piece in pieces), 1)

    def test_a_slope_takes_in_no_cell_of_another_material(self):
        found = self.pixels(self.HILL, [tile(), tile(RAMP, material="ice")])
        self.assertEqual(sum(width * height for *_, width, height in rects(found)), 10)

    def test_as_chains_slopes_and_cells_are_one_outline_with_a_material_a_segment(self):
        self.assertEqual(self.outlines(self.HILL, [tile(), tile(RAMP)], "--shape=chains", kind="chains"),
                         [[(48, 0), (64, 0), (64, 64), (0, 64), (0, 48)]])
        found = self.pixels(self.HILL, [tile(), tile(RAMP, material="ice")], "--shape=chains")
        self.assertEqual([chain["materials"] for chain in every(found, "chains")], [[0, 0, 0, 0, 1]])

    def test_a_triangle_gains_a_fourth_point_and_a_circle_stays(self):
        found = self.pixels([[1]], [tile(RAMP, box(0, 0, 4, 4, ellipse=True))], "--shape=chains")
        self.assertEqual((points(every(found, "chains")[0]), len(every(found, "circles"))),
                         ([(16, 0), (16, 16), (0, 16), (8, 8)], 1))


class Outlines(Shapes):
    def loops(self, level, *flags):
        self.program("export", self.write("a.tmj", level), "--shape=chains", *flags, "-o", "out.json")
        engines.accept(self, ["out.json"])
        found = self.built(level, "--shape=chains", *flags)
        self.assertEqual((every(found, "boxes", "polygons"), "warning" in self.said), ([], False))
        return [points(chain) for chain in every(found, "chains")]

    def test_corners_that_nearly_meet_do_not_cost_a_building_its_outline(self):
        tiles = [tile(box(0.727273, -0.909091, 16.1818, 16.9091)),
                 tile(polygon(0, 0, [(-0.727273, 15.0909), (15.8182, -0.545455), (16.1818, 14.9091)])),
                 tile(polygon(0, 0, [(-0.545455, 4.54545), (16.7273, -1.09091), (15.4545, 16),
                                     (-0.363636, 15.8182)]))]
        self.assertEqual(len(self.loops(make.tmj([[2 | H, 0], [1, 3 | H]], tilesets=[tileset(*tiles)]))), 1)

    def test_a_thin_triangle_inside_a_polygon_leaves_no_crack(self):
        corners = [(672, 49), (688, 53), (704, 52), (1584, 128), (0, 128), (656, 57)]
        level = make.tmj(make.objects("Ground", polygon(0, 0, corners, id=1)))
        self.assertEqual(self.loops(level, "--objects=Ground", "--ppm=100"),
                         [[(x / 100, y / 100) for x, y in corners]])

    def test_a_hairline_hole_is_filled(self):
        tiles = [tile(), tile(polygon(0, 0, [(0, 0), (16, 0), (16, 15.4), (0, 16)]))]
        self.assertEqual(self.loops(make.tmj([[1, 2, 1], [1, 1, 1]], tilesets=[tileset(*tiles)])),
                         [[(0, 0), (3, 0), (3, 2), (0, 2)]])
