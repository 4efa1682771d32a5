"""Bodies in the real Box2D slide, land and are kept out as the map's designer expects."""

import itertools
import json
import math

import engines
import levels
import mapmaker as make
from levels import FLOOR, FORT, HILL_FOOT, HILL_HEIGHT, ICE, SIZE, SLOPES, WATER
from support import Case

CHAINS = "--shape=chains"
AXES = ([], ["--y-up"])


def snags(reports, share=0.5):
    return sum(report["slowest"] < share for report in reports)


def reverse_loops(colliders):
    for building in colliders["buildings"]:
        for chain in building["chains"]:
            chain["points"].reverse()


def place(x, y):
    """The part of the fort that a point is in."""
    column, row = math.floor(x), math.floor(y)
    if 0 <= row < len(FORT) and 0 <= column < len(FORT[0]) and FORT[row][column] != ".":
        return "wall"
    return "courtyard" if 2 <= column <= 7 and 3 <= row <= 7 else "outside"


class Simulations:
    engine = None

    def setUp(self):
        if not self.engine.installed:
            self.skipTest(self.engine.why_not)
        super().setUp()

    def move(self, rows, bodies, *flags, gravity=10, spoil=None):
        """Exports a level and runs it. Bodies and reports have y down, even if the file does not."""
        self.program("export", self.write("a.tmj", levels.as_map(rows)), *flags, "-o", "out.json")
        if spoil:
            colliders = json.loads(self.read("out.json"))
            spoil(colliders)
            self.write("out.json", colliders)
        top, sign = (len(rows), -1) if "--y-up" in flags else (0, 1)
        reports = self.engine.move(self.folder / "out.json", [
            {**body, "y": top + sign * body["y"], "vy": sign * body.get("vy", 0),
             "angle": sign * body.get("angle", 0)} for body in bodies], gravity)
        return [{**report, "path": [(x, top + sign * y) for x, y in report["path"]]} for report in reports]

    def check_resting(self, report, surface):
        self.assertAlmostEqual(report["path"][-1][1], surface - SIZE / 2, delta=0.03)

    def check_smooth_floor(self, rows, *flags):
        reports = self.move(rows, levels.sliders(), *flags)
        self.assertEqual(snags(reports), 0, flags)
        for report in reports:  # A body that fell through would not snag either.
            self.check_resting(report, FLOOR)

    def test_a_floor_with_seams_snags(self):
        self.assertGreater(snags(self.move(levels.terrain(), levels.sliders(), "--merge=none")), 5)

    def test_the_floor_of_horizontal_is_smooth(self):
        self.check_smooth_floor(levels.terrain(), "--merge=horizontal")

    def test_the_floor_of_optimal_is_smooth(self):
        self.check_smooth_floor(levels.terrain(), "--merge=optimal")

    def test_the_floor_of_chains_is_smooth(self):
        self.check_smooth_floor(levels.terrain(), CHAINS)

    def test_only_chains_are_smooth_across_materials(self):
        rows = levels.terrain("###ii" * 10)
        self.assertGreater(snags(self.move(rows, levels.sliders(), ICE)), 5)
        self.check_smooth_floor(rows, CHAINS, ICE, "--y-up")

    def test_a_body_glides_on_ice_and_stops_on_stone(self):
        bodies = [{"x": x, "y": 1 - SIZE / 2, "size": SIZE, "vx": 2, "friction": 1, "steps": 60}
                  for x in (1, 6, 11)]
        for shape, axis in itertools.product(([], [CHAINS]), AXES):
            reports = self.move(["." * 15, "#####iiiii#####", "#" * 15], bodies, ICE, *shape, *axis)
            gone = [report["path"][-1][0] - body["x"] for body, report in zip(bodies, reports)]
            self.assertEqual([metres > 1.9 for metres in gone], [False, True, False], (shape, axis))

    def trespassers(self, *flags, spoil=None):
        """For each volley, the share of its bodies that left the part of the fort where they began."""
        volleys = [levels.throws([(0.4, 4), (0.4, 6), (3, 0.4), (5, 0.4), (10, 5), (5, 9.6)], (4.5, 5.5)),
                   *(levels.throws([(5.5, 4.5), (3.5, 6.5)], target, 15)
                     for target in [(0, 5), (5, 0), (12, 5), (5, 12)]),
                   levels.throws([(7, 7)], (8, 8)), levels.throws([(9, 9)], (8, 8))]
        volleys = [list(volley) for volley in volleys]
        reports = iter(self.move(FORT, sum(volleys, []), CHAINS, ICE, *flags, gravity=0, spoil=spoil))
        return [sum({place(*point) for point in next(reports)["path"]} != {place(body["x"], body["y"])}
                    for body in volley) / len(volley) for volley in volleys]

    def test_chains_keep_thrown_bodies_out(self):
        for axis in AXES:
            self.assertEqual(max(self.trespassers(*axis)), 0, axis)

    def test_reversed_chains_would_let_them_in(self):
        for axis in AXES:
            *at_walls, from_inside, from_outside = self.trespassers(*axis, spoil=reverse_loops)
            self.assertEqual(min(at_walls), 1, axis)
            # At the corner, the tip of the loop on its far side still stops some.
            self.assertGreater(min(from_inside, from_outside), 0.25, axis)

    def test_nothing_slips_between_two_cells_that_touch_at_a_corner(self):
        bodies = list(levels.throws([(0.5, 1.5), (1.5, 0.5)], (1, 1)))
        for connectivity, axis in itertools.product((4, 8), AXES):
            flags = [CHAINS, f"--connectivity={connectivity}", *axis]
            for body, report in zip(bodies, self.move(["#.", ".#"], bodies, *flags, gravity=0)):
                self.assertEqual({(x > 1, y > 1) for x, y in report["path"]},
                                 {(body["x"] > 1, body["y"] > 1)}, flags)

    def check_slopes(self, tiles, *flags):
        rows, run = levels.hill(tiles), len(tiles)
        width = len(rows[0])
        bodies = list(levels.climbers(run, width))
        for axis in AXES:
            reports = self.move(rows, bodies, *SLOPES, *flags, *axis)
            self.assertEqual(snags(reports), 0, axis)
            for body, report in zip(bodies, reports):  # Each is still as high above its slope.
                before, after = ((min(x, width - x) - HILL_FOOT) / run + y
                                 for x, y in [(body["x"], body["y"]), report["path"][-1]])
                self.assertAlmostEqual(after, before, delta=0.05)

    def test_a_steep_slope_of_boxes_is_smooth(self):
        self.check_slopes("/")

    def test_a_gentle_slope_of_boxes_is_smooth(self):
        self.check_slopes("ab")

    def test_a_steep_slope_of_chains_is_smooth(self):
        self.check_slopes("/", CHAINS)

    def test_a_gentle_slope_of_chains_is_smooth(self):
        self.check_slopes("ab", CHAINS)

    def test_a_body_crosses_a_whole_hill_of_chains(self):
        for tiles, axis in zip(("/", "ab"), AXES):
            rows = levels.hill(tiles)
            width = len(rows[0])
            bodies = [{"x": x + 0.037 * index, "y": HILL_HEIGHT - 0.5, "size": SIZE, "vx": way * speed,
                       "driven": True, "settle": 20, "steps": (width - 3) * 60 // speed}
                      for x, way in [(1, 1), (width - 1.2, -1)] for speed in (1, 2, 3) for index in range(5)]
            reports = self.move(rows, bodies, *SLOPES, CHAINS, *axis)
            # Meeting a slope of 45 degrees takes half of a level body's speed without any snag.
            self.assertEqual(snags(reports, share=0.25), 0, tiles)
            for report in reports:
                self.check_resting(report, HILL_HEIGHT)

    def test_a_body_falls_through_a_sensor(self):
        rows = [".....", ".....", "www..", "www..", "#####"]
        bodies = [{"x": x, "y": 0.5, "size": SIZE, "steps": 90} for x in (1.5, 4.2)]
        for flags in ([], [CHAINS], [CHAINS, "--y-up"]):
            reports = self.move(rows, bodies, WATER, *flags)
            self.assertEqual([report["sensed"] for report in reports], [True, False], flags)
            for report in reports:
                self.check_resting(report, 4)
        self.check_resting(self.move(rows, bodies)[0], 2)

    def move_in_layers(self, rows, upper, keys, bodies, *flags):
        """Runs a level with one more layer, whose cells have these keys."""
        layers = [make.tiles([[levels.GIDS[cell] for cell in row] for row in rows]),
                  make.tiles(upper, properties=make.properties(**keys))]
        self.program("export", self.write("a.tmj", make.tmj(*layers)), *flags, "-o", "out.json")
        return self.engine.move(self.folder / "out.json", bodies)

    def test_a_body_stands_on_the_platform_under_a_ladder(self):
        for flags in ([], [CHAINS]):
            (report,) = self.move_in_layers(
                [".....", ".....", ".iii.", ".....", "#####"], [".....", *["..#.."] * 3, "....."],
                {"sensor": True}, [{"x": 2.5, "y": 0.5, "size": SIZE, "steps": 90}],
                "--material=platform=1;oneway=true", *flags)
            self.check_resting(report, 2)
            self.assertTrue(report["sensed"])

    def test_a_wall_in_a_zone_of_another_filter_stops_a_body(self):
        body = {"x": 0.5, "y": 2 - SIZE / 2, "size": SIZE, "vx": 3, "driven": True, "steps": 90}
        for flags in ([], [CHAINS]):
            (report,) = self.move_in_layers(["...#..", "...#..", "######"], [".#####", ".#####", "......"],
                                            {"mask": 4}, [body], *flags)
            self.assertAlmostEqual(report["path"][-1][0], 3 - SIZE / 2, delta=0.03)


class Box2D24(Simulations, Case):
    engine = engines.both()[0]


class Box2D3(Simulations, Case):
    engine = engines.both()[1]
