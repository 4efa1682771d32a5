"""One-way slopes that continue each other become one open chain."""

import json
from xml.etree import ElementTree

import engines
import mapmaker as make
from support import Case, every, extents, points

MIRRORED, FLIPPED, TRANSPOSED = 1 << 31, 1 << 30, 1 << 29
STEEP = make.polygon(0, 0, [(0, 16), (16, 0), (16, 16)])
TILES = {"/": make.tile(STEEP, oneway="up"), "i": make.tile(STEEP, oneway=True, friction=0),
         "f": make.tile(STEEP, oneway=True, category=2), "s": make.tile(STEEP, oneway=True, sensor=True),
         "a": make.tile(make.polygon(0, 0, [(0, 16), (16, 8), (16, 16)]), oneway="up"),
         "b": make.tile(make.polygon(0, 0, [(0, 8), (16, 0), (16, 16), (0, 16)]), oneway="up"),
         "r": make.tile(make.polygon(0, 0, [(0, 16), (8, 0), (16, 0), (16, 16)]), oneway="up"),
         "=": make.tile(oneway="up"), "#": make.tile(STEEP)}
GIDS = {".": 0, "\\": 1 | MIRRORED, **{cell: gid for gid, cell in enumerate(TILES, 1)}}
RAMP = ["../", "./.", "/.."]


def as_map(rows, flips=0):
    return make.tmj([[GIDS[cell] and GIDS[cell] | flips for cell in row] for row in rows],
                    tilesets=[make.tileset(*TILES.values())])


class OneWaySlopes(Case):
    def lines(self, rows, *flags, flips=0):
        """The points of each open chain, which are the same for chains and polygons."""
        name, found = self.write("a.tmj", as_map(rows, flips)), []
        for shape in ("chains", "polygons"):
            self.found = self.export(name, "--ppm=1", "--shape", shape, *flags)
            found.append(sorted(points(chain) for chain in every(self.found, "chains") if not chain["loop"]))
        self.assertEqual(found[0], found[1])
        return found[0]

    def test_a_ramp_is_one_edge_in_the_building_of_its_first_cell(self):
        self.assertEqual(self.lines(RAMP), [[(0, 48), (48, 0)]])
        self.assertEqual([(item["id"], len(item["chains"] + item["polygons"] + item["boxes"]))
                          for item in self.found["buildings"]], [("2,0", 1), ("1,1", 0), ("0,2", 0)])
        self.assertEqual(self.lines(RAMP, "--y-up"), [[(48, 48), (0, 0)]])
        self.assertEqual(len(every(self.export("a.tmj"), "polygons")), 3)

    def test_a_chain_follows_every_bend(self):
        self.assertEqual(self.lines(["../\\...", "ab..\\r."]),
                         [[(0, 32), (32, 16), (48, 0), (80, 32), (88, 16), (96, 16)]])

    def test_ramps_that_cross_go_straight_on(self):
        self.assertEqual(self.lines(["\\/", "/\\"]), [[(0, 0), (32, 32)], [(0, 32), (32, 0)]])

    def test_a_flat_platform_stays_a_box(self):
        self.assertEqual(self.lines([".../==", "../...", "=====."]), [[(32, 32), (64, 0)]])
        self.assertEqual(extents(self.found), [(64, 0, 32, 16), (0, 32, 80, 16)])

    def test_each_segment_keeps_its_material(self):
        self.assertEqual(self.lines(["..i", ".i.", "/.."]), [[(0, 48), (16, 32), (48, 0)]])
        (chain,) = every(self.found, "chains")
        self.assertEqual([self.found["materials"][index]["properties"].get("friction")
                          for index in chain["materials"]], [None, 0])

    def test_what_acts_otherwise_or_does_not_meet_stays_filled(self):
        for rows in ([".f", "/."], [".s", "s."], [".#", "/."], ["//"], ["/"]):
            self.assertEqual(self.lines(rows), [], rows)

    def test_the_top_is_the_holding_side(self):
        self.assertEqual(self.lines(["/.", "./"], flips=FLIPPED), [[(32, 32), (0, 0)]])
        self.assertEqual(self.lines(["./", "/."], flips=TRANSPOSED), [[(0, 32), (32, 0)]])
        self.assertEqual(self.lines(["/.", "./"], flips=TRANSPOSED | MIRRORED), [[(0, 0), (32, 32)]])

    def test_every_output_copes_with_buildings_that_have_no_shape(self):
        name = self.write("a.tmx", make.as_tmx(as_map(["..i", "./.", "/.."])))
        self.program("update", name, "--shape=polygons")
        self.untouched(name)
        (line,) = make.generated(self.read(name))["objects"]
        self.assertEqual((len(line["polyline"]), make.values(line)["building"]), (3, "2,0"))
        for extension in ("json", "lua", "h", "csv", "labels.json"):
            self.program("export", name, "-o", f"out.{extension}")
            self.assertIn("1,1", self.read(f"out.{extension}"))
        engines.accept(self, ["out.json"])
        picture = ElementTree.fromstring(self.program("preview", name, "--no-art", "-o", "-").stdout)
        self.assertIn("1,1: 1 cell, 0 boxes", picture.itertext())
        self.program("atlas", name, "--mask", "-o", "atlas.png")
        self.assertEqual(len(json.loads(self.read("atlas.json"))["frames"]), 3)
