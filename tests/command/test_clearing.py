"""What selectors do to solids: --clear, --join, --separate, and with them --border."""

import math

import mapmaker as make
from mapmaker import box, polygon, tile
from support import Case, area, covered, every, extents, points

DIAGONAL = [(0, 0), (16, 0), (0, 16)]


def ids(colliders):
    return [building["id"] for building in colliders["buildings"]]


def total_area(colliders):
    return (sum(width * height for _, _, width, height in extents(colliders))
            + sum(area(points(shape)) for shape in every(colliders, "polygons")))


class Clear(Case):
    def test_a_bridge_over_water_and_under_a_gate(self):
        document = make.tmj(make.tiles(["###"], "Water"), make.tiles([[2, 2, 0]], "Bridge"),
                            make.tiles(["#.."], "Gate"))
        self.assertEqual(covered(self.built(document, "--layer=*", "--clear=1")), [(0, 0), (2, 0)])

    def test_its_own_layer_and_what_does_not_block_stay(self):
        things = make.objects("Things", box(0, 0, 48, 16, id=1, type="dock"), box(0, 0, 8, 8, id=2))
        colliders = self.built(make.tmj([[1, 2, 3]], things), "--ppm=1", "--layer=*", "--objects=*",
                               "--clear=@class:dock", "--material=a=1;sensor", "--material=b=2;oneway")
        self.assertEqual(extents(colliders), [(16, 0, 16, 16), (32, 0, 16, 16), (0, 0, 8, 8)])

    def test_a_room_that_is_drawn_as_its_floor(self):
        floors = [make.tiles(["....", ".##.", "...."], "Floor"),
                  make.objects("Floor", box(16, 16, 32, 16, id=1))]
        for floor in floors:
            document = make.tmj(floor, make.tiles(["####"] * 3, "Art"))
            colliders = self.built(document, "--solid=@map", "--clear=@layer:Floor",
                                   "--material=m=@map;sensor")
            self.assertEqual(covered(colliders), make.solid_cells(["####", "#..#", "####"]))
        colliders = self.built(document, "--solid=@map", "--clear=@layer:Floor", "--shape=chains")
        self.assertEqual(len(every(colliders, "chains")), 2)

    def test_boxes_leave_boxes_and_whole_cells(self):
        document = make.tmj(["####"], make.objects("Dock", box(20, -5, 28.01, 30, id=1)))
        colliders = self.built(document, "--ppm=1", "--clear=@layer:Dock")
        self.assertEqual(extents(colliders), [(0, 0, 16, 16), (16, 0, 4, 16), (48, 0, 16, 16)])
        self.assertEqual((covered(colliders), ids(colliders)), ([(0, 0), (3, 0)], ["0,0", "3,0"]))

    def test_tile_shapes_and_offsets(self):
        tiles = make.tileset({}, tile(polygon(0, 0, DIAGONAL)), tile(box(0, 0, 4, 4, type="navigation")))
        for rows, more, selector, left in [([[2, 0]], {}, "1", 384), ([[3, 0]], {}, "2", 256),
                                           ([[3, 0]], {}, "@class:navigation", 496),
                                           (["#."], {"offsetx": 4, "offsety": 8}, "@layer:Top", 384)]:
            document = make.tmj(["##"], make.tiles(rows, "Top", **more), tilesets=[tiles])
            self.assertEqual(total_area(self.built(document, "--ppm=1", "--clear", selector)), left)

    def test_objects_beneath(self):
        things = make.objects("Solid", box(0, 0, 48, 16, id=1), box(18, 2, 8, 8, id=2),
                              box(0, 16, 32, 32, id=3, ellipse=True), box(40, 20, 8, 8, id=4, ellipse=True))
        colliders = self.built(make.tmj(things, make.tiles([".#."] * 3, "Top")), "--ppm=1",
                               "--clear=@layer:Top")
        self.assertEqual(ids(colliders), ["object:1", "object:3", "object:4"])
        self.assertEqual((extents(colliders), len(every(colliders, "circles"))),
                         ([(0, 0, 16, 16), (32, 0, 16, 16)], 1))
        self.assertAlmostEqual(total_area(colliders) - 512, math.pi * 128, delta=4)
        self.assertNotIn("left out", self.said)

    def test_a_line_stays_along_the_rim_but_not_between_clear_cells(self):
        lines = [polygon(0, y, [(0, 0), (48, 0)], "polyline", id=y + 1) for y in (0, 8, 16)]
        colliders = self.built(make.tmj(make.objects("Solid", *lines), make.tiles([".#."] * 2, "Top")),
                               "--ppm=1", "--clear=@layer:Top")
        self.assertEqual([points(chain) for chain in every(colliders, "chains")],
                         [[(0, 0), (48, 0)], *([(x, y), (x + 16, y)] for y in (8, 16) for x in (0, 32))])


class Join(Case):
    def test_a_floor_of_objects(self):
        document = make.tmj(make.objects("Collision", *(box(16 * x, 32, 16, 16, id=9 - x) for x in range(8))))
        self.assertEqual(len(extents(self.built(document))), 8)
        colliders = self.built(document, "--ppm=1", "--join=@layer:Collision")
        self.assertEqual((extents(colliders), ids(colliders)), ([(0, 32, 128, 16)], ["object:2"]))
        self.assertEqual(colliders["buildings"][0]["bounds"], [0, 2, 8, 1])
        (floor,) = self.built(document, "--join=@layer:Collision", "--object-data")["buildings"]
        self.assertEqual(floor["object"]["id"], 2)

    def test_an_object_unites_the_cells_that_it_touches(self):
        things = [box(16, 0, 24, 16, id=1, name="part"), box(36, 0, 12, 16, id=2, name="part"),
                  box(64, 0, 8, 8, id=3), box(-8, -8, 8, 8, id=4, name="part")]
        flags = ["--ppm=1", "--detect=all", "--join=@name:part"]
        for offset in (0, 3):
            document = make.tmj(make.tiles(["#..#"], offsetx=offset),
                                make.objects("Solid", *things, offsetx=offset))
            colliders = self.built(document, *flags, "--shape=chains")
            self.assertEqual(ids(colliders), ["0,0", "object:3", "object:4"])
            (chain,) = colliders["buildings"][0]["chains"]
            self.assertEqual(points(chain), [(offset, 0), (64 + offset, 0), (64 + offset, 16), (offset, 16)])
            self.assertEqual(ids(self.built(document, *flags, "--connectivity=8")), ["0,0", "object:3"])

    def test_only_what_really_touches(self):
        things = make.objects("Solid", box(10, 10, 6, 6, id=1), box(40, 0, 8, 8, id=2),
                              box(70, 0, 16, 16, id=3, ellipse=True), box(84, 4, 8, 8, id=4),
                              box(68, 0, 3, 2, id=5),
                              polygon(92, 8, [(0, 0), (9, 0)], "polyline", id=6))
        document = make.tmj([[1, 0, 1]], things, tilesets=[make.tileset(tile(polygon(0, 0, DIAGONAL)))])
        self.assertEqual(ids(self.built(document, "--detect=all", "--join=@layer:Solid")),
                         ["0,0", "2,0", "object:1", "object:3", "object:5"])

    def test_an_atlas_gives_each_tile_object_its_own_art(self):
        self.copy_samples()
        things = make.objects("Solid", box(16, 0, 16, 16, id=1, name="a"), box(64, 16, 16, 16, id=2, gid=1))
        document = make.tmj(["#"], things, tilesets=[{"firstgid": 1, "source": "t.tsx"}])
        self.write("t.tsx", '<tileset tilewidth="16" tileheight="16"><image source="caves.png"/></tileset>')
        self.write("a.tmx", make.as_tmx(document))
        self.program("atlas", "a.tmx", "--detect=all", "--join=@name:a", "-o", "out.png")
        self.assertRegex(self.read("out.json"), '(?s)0,0.*"w": ?32.*object:2')


class Separate(Case):
    def test_no_brick_merges_with_a_neighbour(self):
        rows = [[1, 2, 2, 1], [1, 2, 2, 1], [1, 1, 1, 1]]
        for shape in ("boxes", "chains", "polygons"):
            colliders = self.built(make.tmj(rows), "--ppm=1", "--separate=1", "--connectivity=8", "--shape",
                                   shape)
            self.assertEqual([(item["id"], item["cellCount"]) for item in colliders["buildings"]],
                             [("0,0", 8), ("1,0", 1), ("2,0", 1), ("1,1", 1), ("2,1", 1)])
            for brick in colliders["buildings"][1:]:
                (only,) = brick["boxes"] + brick["chains"]
                self.assertEqual(abs(area(points(only)))
                                 if shape == "chains" else 4 * only["hw"] * only["hh"], 256)

    def test_on_every_grid_and_with_shapes(self):
        slopes = [make.tileset({}, tile(polygon(0, 0, [(0, 16), (16, 0), (16, 16)])))]
        grids = [{}, {"orientation": "isometric"}, {"orientation": "staggered", "staggeraxis": "y"},
                 {"orientation": "hexagonal", "staggeraxis": "x", "hexsidelength": 8}]
        for more in grids:
            for shape in ("boxes", "chains"):
                document = make.tmj([[1, 1, 2], [1, 2, 1], [2, 1, 1]], tilesets=slopes, **more)
                colliders = self.built(document, "--separate=@map", "--shape", shape)
                self.assertEqual([len(item["boxes"] + item["polygons"] + item["chains"])
                                  for item in colliders["buildings"]], [1] * 9)

    def test_what_shares_its_cell_stays_whole(self):
        document = make.tmj(make.tiles([[2, 2, 2]], "Water"), [".#."],
                            make.objects("O", box(0, 16, 48, 4, id=1)))
        colliders = self.built(document, "--layer=*", "--material=water=1;sensor", "--separate=0",
                               "--objects=O",
                               "--join=@layer:O")
        self.assertEqual([(item["id"], len(item["boxes"])) for item in colliders["buildings"]],
                         [("0,0", 2), ("1,0", 1)])

    def test_in_a_stitched_world(self):
        things = make.objects("O", box(0, 32, 48, 4, id=1))
        self.write("a.tmx", make.tmx([[2, 1, 2], "..."], things))
        self.write("b.tmx", self.read("a.tmx"))
        self.write("w.world", {"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 48}]})
        colliders = self.export("w.world", "--stitch", "--separate=1", "--objects=O", "--join=@layer:O")
        self.assertEqual(ids(colliders), [*(f"{x},0" for x in range(6)), "object:1"])
        self.assertEqual(len(extents(colliders)), 7)


class Border(Case):
    def test_sides_and_corners(self):
        for sides, rows in {"all": ["####", "##.#", "####"], "left, TOP": ["###.", "##..", "...."],
                            "right": ["....", ".#.#", "...."], "none": ["....", ".#..", "...."]}.items():
            self.assertEqual(covered(self.built(make.tmj(["#."]), "--border", sides)),
                             make.solid_cells(rows, -1, -1))

    def test_it_joins_the_walls_and_is_never_cleared(self):
        document = make.tmj(["#."], make.objects("Floor", box(16, -40, 99, 99, id=1)))
        colliders = self.built(document, "--border=all", "--clear=@layer:Floor")
        self.assertEqual((ids(colliders), len(covered(colliders))), (["-1,-1"], 11))

    def test_it_is_closed_on_every_grid(self):
        for orientation in ("isometric", "staggered", "hexagonal"):
            for axis in "xy":
                document = make.tmj(["..."] * 3, orientation=orientation, staggeraxis=axis, hexsidelength=8)
                colliders = self.built(document, "--border=all", "--shape=chains")
                self.assertEqual((len(ids(colliders)), len(every(colliders, "chains"))), (1, 2))

    def test_an_infinite_map_has_no_edges(self):
        document = make.tmj(make.tiles(["."], chunks=[(0, 0, ["#"])]))
        self.assertEqual(covered(self.built(document, "--border=all", "--solid=@map", "--detect=all")),
                         [(0, 0)])
        self.assertRegex(self.said, "warning: the map is infinite, so @map .*\n.*warning: .* no border")
