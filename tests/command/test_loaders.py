"""Every loader in its real engine. Levels are rows of text, a cell is a metre, and y grows downward."""

import functools
import json
import math
import random
import unittest

import levels
import loaders
import mapmaker as make
from loaders import Body
from support import ROOT, SAMPLES, Case, area, every, points
from test_formats import AWKWARD

SLOPE = make.polygon(0, 0, [(0, 32), (32, 0), (32, 32)])
BALL = make.box(0, 0, 32, 32, ellipse=True)
LINE = make.polygon(0, 0, [(0, 0), (32, 0)], "polyline")
TILES = {"#": make.tile(), "i": make.tile(friction=0), "r": make.tile(friction=1),
         "b": make.tile(restitution=0.9), "w": make.tile(sensor=True), "/": make.tile(SLOPE),
         "o": make.tile(BALL), "~": make.tile(LINE), "=": make.tile(oneway=True),
         "-": make.tile(make.box(0, 0, 32, 8), oneway=True), "_": make.tile(LINE, oneway=True),
         "%": make.tile(make.polygon(0, 32, [(0, 0), (128, -128), (128, 0)]), oneway=True),
         "O": make.tile(BALL, oneway=True), "7": make.tile(SLOPE, oneway=True)}


def as_map(rows, **more_tiles):
    tiles = {**TILES, **more_tiles}
    gids = {".": 0, **{cell: gid for gid, cell in enumerate(tiles, 1)}}
    return make.tmj([[gids[cell] for cell in row] for row in rows], tilewidth=32, tileheight=32,
                    tilesets=[make.tileset(*tiles.values(), tilewidth=32, tileheight=32)])


def shapes_of(colliders, dx=0, dy=0):
    """The building, material, numbers, cells and record of each shape, as a driver prints them."""
    for building in colliders["buildings"]:
        found = [(box, box["material"], [(box["cx"] + x * box["hw"], box["cy"] + y * box["hh"])
                                         for x, y in [(-1, -1), (1, -1), (1, 1), (-1, 1)]])
                 for box in building["boxes"]]
        found += [(polygon, polygon["material"], points(polygon)) for polygon in building["polygons"]]
        found += [(circle, circle["material"], [(circle["cx"], circle["cy"], circle["radius"])])
                  for circle in building["circles"]]
        for chain in building["chains"]:
            corners = points(chain) + points(chain)[:1]
            found += [(chain, index, corners[at:at + 2]) for at, index in enumerate(chain["materials"])]
        for shape, index, parts in found:
            numbers = [value + shift for part in parts for value, shift in zip(part, (dx, dy, 0))]
            yield (building["id"], colliders["materials"][index], numbers, shape.get("cells", [0] * 4),
                   shape.get("object", building.get("object", {"id": 0}))["id"])


def moved(x, y):
    """The environment of a driver that puts the level's 0,0 there."""
    return {"LEVEL_X": str(x), "LEVEL_Y": str(y)}


def is_near(numbers, others):
    """A polygon may begin at any of its points."""
    turns = range(0, len(numbers), 2) if len(numbers) > 4 else [0]
    return len(numbers) == len(others) and any(
        all(math.isclose(one, other, rel_tol=1e-6, abs_tol=1e-4)
            for one, other in zip(numbers[turn:] + numbers[:turn], others)) for turn in turns)


class Loader:
    """What holds in every engine. A subclass says which, and what it can hold."""

    EXTENSION, BITS, SHAPES = "json", 64, ("boxes", "chains")
    KINDS = {"polygons", "circles", "chains"}  # Beside boxes. Polylines count as chains.
    FASTEST = 60
    is_same = staticmethod(is_near)
    UNSET = {"friction": 0.2, "restitution": 0, "density": 0}

    def setUp(self):
        super().setUp()
        self.command()  # It skips the test if the engine is not installed.

    def level_file(self, *job):
        self.program("export", *job, "-o", f"level.{self.EXTENSION}")
        path = self.folder / f"level.{self.EXTENSION}"
        return loaders.compile_level(path) if self.EXTENSION == "h" else path

    def load(self, *job, bodies=(), **options):
        return loaders.drive([*self.command(), self.level_file(*job)], bodies, **options)

    def runs(self, document, bodies, shapes=None, **options):
        """For y down and up, and each kind of shape: every body with its trip, turned to y down."""
        name, height = self.write("a.tmj", document), document["height"]
        for shape in shapes or self.SHAPES:
            for axis in ("--no-y-up", "--y-up"):
                turn = (lambda y: height - y) if axis == "--y-up" else (lambda y: y)
                turned = [body._replace(y=turn(body.y), vy=turn(body.vy) - turn(0)) for body in bodies]
                world = self.load(name, axis, "--shape", shape, bodies=turned, **options)
                self.assertEqual(world.error, "")
                for body, trip in zip(bodies, world.trips):
                    self.note = f"{axis} {shape} {body}"
                    yield body, trip._replace(path=[(x, turn(y)) for x, y in trip.path])

    def assert_rests_on(self, top, body, trip):
        self.assertAlmostEqual(trip.path[-1][1], top - body.size / 2, delta=0.05, msg=self.note)

    def assert_fell_past(self, bottom, trip):
        self.assertGreater(trip.path[-1][1], bottom + 1, self.note)

    def assert_holds(self, world, colliders, *offset):
        """The engine has each shape of the file once, with its building, material, cells and record."""
        self.assertEqual((world.count, world.error), (len(colliders["buildings"]), ""))
        left = {}
        for shape in world.shapes:
            left.setdefault((shape.building, shape.material), []).append(shape)
        for building, material, numbers, cells, record in shapes_of(colliders, *offset):
            some = left.get((building, material["name"]), [])
            shape = next((shape for shape in reversed(some) if self.is_same(numbers, shape.numbers)), None)
            self.assertTrue(shape, f"{building} {material} lacks {numbers}")
            some.remove(shape)
            self.assertEqual((shape.cells, shape.record), (cells, record), shape)
            keys = {**self.UNSET, "sensor": False, "category": 1, "mask": -1, **material["properties"]}
            # A segment has no area, and so no use for a density.
            for key, value in zip(["friction", "restitution", "density"][:2 if len(numbers) == 4 else 3],
                                  shape.values):
                if key in self.UNSET:
                    self.assertAlmostEqual(value, keys[key], 4, f"{key} of {shape}")
            self.assertEqual(shape.values[3:], [keys["sensor"], *(int(keys[key]) % 2 ** self.BITS
                                                                  for key in ("category", "mask"))])
        self.assertEqual([shape for some in left.values() for shape in some], [])

    def assert_refused(self, pattern, *job):
        world = self.load(*job)
        self.assertRegex(world.error, pattern)
        self.assertEqual((world.count, world.shapes), (0, []))

    def can_hold(self, colliders):
        return not every(colliders, *{"polygons", "circles", "chains"} - self.KINDS)

    def assert_arrives_or_is_refused(self, *job):
        """Tells whether it arrived."""
        colliders = self.export(*job)
        if self.can_hold(colliders):
            self.assert_holds(self.load(*job), colliders)
        else:
            self.assert_refused("^building .* has a .*; ", *job)
        return self.can_hold(colliders)

    def test_the_samples_arrive_whole(self):
        jobs = [[ROOT / "maps" / name, "--shape", shape] for name in SAMPLES for shape in self.SHAPES]
        jobs.append([self.write("a.tmj", make.tmj(["."]))])
        self.assertGreater(sum(self.assert_arrives_or_is_refused(*job) for job in jobs), 3)

    def test_random_levels_arrive_whole(self):
        rng = random.Random(1)
        kinds = [("polygons", SLOPE), ("circles", BALL), ("polygons", make.box(3, 1, 20, 30, ellipse=True)),
                 ("chains", LINE)]
        drawn = [[], [], [], *([shape] for kind, shape in kinds if kind in self.KINDS)]
        arrived = 0
        values = {"friction": [0, 0.05, 2], "restitution": [0.5], "density": [0, 7.5], "sensor": [True],
                  "oneway": [True], "material": AWKWARD, "mask": [-1, -3, 0, str(2 ** self.BITS - 2)],
                  "category": [6, -1, str(2 ** (self.BITS - 1) + 1)]}
        for _ in range(12):
            tiles = {str(number): make.tile(*shapes, **{key: rng.choice(some) for key, some in values.items()
                                                        if rng.random() < 0.25})
                     for number, shapes in enumerate(drawn)}
            rows = ["".join(rng.choices([*tiles, *"##..."], k=9)) for _ in range(6)]
            job = [self.write("a.tmj", as_map(rows, **tiles)), "--shape", rng.choice(self.SHAPES),
                   rng.choice(["--y-up", "--no-y-up"]), f"--ppm={rng.choice([32, 30, 10])}"]
            arrived += self.assert_arrives_or_is_refused(*job)
        self.assertGreater(arrived, 6)

    def cell(self, kind):
        """A cell with that kind of shape; or a box, if the engine has none."""
        return {"polygons": "/", "circles": "o", "chains": "~"}[kind] if kind in self.KINDS else "r"

    def test_a_level_at_an_offset_has_the_record_of_each_shape(self):
        document = as_map(["#i{}{}.{}".format(*map(self.cell, ["polygons", "circles", "chains"])), "##.=.b"])
        door = make.polygon(0, 0, [(0, 0), (64, 0), (32, 16), (32, 64)], id=1, name="door")
        orientations = ["orthogonal", "isometric"]
        if "polygons" not in self.KINDS:
            door, orientations = make.box(0, 0, 64, 16, id=1, name="door"), ["orthogonal"]
        document["layers"].append(make.objects("Doors", door, make.box(0, 0, 8, 8, id=2), id=2))
        for shape, orientation in zip(self.SHAPES[::-1] * 2, orientations):
            job = [self.write("a.tmj", {**document, "orientation": orientation}), "--shape", shape]
            self.program("update", *job)
            edited = json.loads(self.read("a.tmj"))
            for item in edited["layers"][-1]["objects"][:-1]:
                item["name"] = "mine"
            job = [self.write("a.tmj", edited), "--objects=Doors", "--object-data"]
            world = self.load(*job, env=moved(-7, 3.5))
            self.assert_holds(world, self.export(*job), -7, 3.5)
            self.assertGreater(len({shape.record for shape in world.shapes}), 5)

    def test_a_one_way_shape_holds_only_from_the_side_that_it_faces(self):
        """Each gate is 3 m wide, in a level that is moved by 100 m. Bodies cross it in both directions."""
        ways = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
        rows = ["uuu.......ddd........l.........r."] + ["." * 21 + "l.........r."] * 2
        centres = {"up": (1.5, 0.5), "down": (11.5, 0.5), "left": (21.5, 1.5), "right": (31.5, 1.5)}
        cases = {Body(100 + x + 1.5 * side * dx, y + 1.5 * side * dy, round=is_round, vx=-9 * side * dx,
                      vy=-9 * side * dy, steps=24): (name, side)
                 for name, (dx, dy) in ways.items() for x, y in [centres[name]] for side in (1, -1)
                 for is_round in (0, 1)}
        document = as_map(rows, **{name[0]: make.tile(oneway=name) for name in ways})
        for body, trip in self.runs(document, list(cases), ["boxes"], env=moved(100, 0)):
            name, side = cases[body]
            (dx, dy), (x, y) = ways[name], centres[name]
            in_front = [(across - 100 - x) * dx + (down - y) * dy for across, down in trip.path]
            self.assertGreater(min(in_front) if side == 1 else in_front[-1], 0.7, self.note)
            self.assertLess(min(map(abs, in_front)), 1, self.note)

    def test_bodies_land_on_boxes_and_circles_and_stop_at_walls(self):
        rows = [".........#", ".........#", f".{self.cell('circles')}.......#", "##########"]
        bodies = [Body(1.5, 0, friction=1, steps=45), Body(4.5, 0), Body(4.5, 0, round=1),
                  Body(5, 2.5, vx=4, driven=1)]
        for body, trip in self.runs(as_map(rows), bodies):
            self.assert_rests_on(2 if body.x == 1.5 else 3, body, trip)
            self.assertAlmostEqual(trip.path[-1][0], 8.6 if body.driven else body.x, delta=0.1, msg=self.note)

    def test_a_sensor_reports_and_does_not_block(self):
        for body, trip in self.runs(as_map(["w..", "...", "###"]), [Body(0.5, -1), Body(2.5, -1)]):
            self.assertEqual(trip.sensed, body.x < 1, self.note)
            self.assert_rests_on(2, body, trip)

    def test_a_trigger_on_the_floor_is_set_off_only_by_a_visitor(self):
        trigger = make.box(32, 0, 32, 40, id=1, properties=make.properties(sensor=True))
        document = as_map(["....", "####"])
        document["layers"].append(make.objects("Triggers", trigger, id=2))
        self.write("tmxcollider.json", {"objects": "Triggers"})
        for body, trip in self.runs(document, [Body(3.5, -1), Body(1.5, -1), Body(3.5, -1)]):
            self.assertEqual(trip.sensed, body.x < 2, self.note)
            self.assert_rests_on(1, body, trip)

    def test_filter_bits_choose_what_collides(self):
        top = 2 ** (self.BITS - 1)
        document = as_map(["fff"], f=make.tile(category=str(top), mask=str(top // 2)))
        bodies = [Body(1.5, -1, category=category, mask=mask)
                  for category in (top // 2, top, 1) for mask in (top, top - 1)]
        for body, trip in self.runs(document, bodies):
            if (body.category, body.mask) == (top // 2, top):
                self.assert_rests_on(0, body, trip)
            else:
                self.assert_fell_past(1, trip)

    def platforms(self):
        return "=-_" if "chains" in self.KINDS else "=-"

    def random_bodies(self, count=25):
        rng = random.Random(1)
        return [(rng, Body(rng.uniform(1, 5), 0, rng.uniform(0.4, 1.5), rng.randrange(2), steps=200))
                for _ in range(count)]

    def test_one_way_platforms_catch_what_falls(self):
        for cell in self.platforms():
            bodies = [body._replace(y=-rng.uniform(0.8, 2), vy=rng.uniform(0, self.FASTEST))
                      for rng, body in self.random_bodies()]
            for body, trip in self.runs(as_map([cell * 6]), bodies, ["boxes"]):
                self.assert_rests_on(0, body, trip)

    def test_one_way_platforms_let_a_jump_through_and_then_hold(self):
        for cell in self.platforms():
            bodies = [body._replace(y=3, vy=-math.sqrt(20 * (3 + body.size / 2 + rng.uniform(0.15, 3))))
                      for rng, body in self.random_bodies()]
            for body, trip in self.runs(as_map([cell * 6]), bodies, ["boxes"]):
                self.assertAlmostEqual(min(y for _, y in trip.path), 3 - body.vy ** 2 / 20, delta=0.15,
                                       msg=self.note)
                self.assert_rests_on(0, body, trip)

    def test_a_jump_that_falls_short_of_a_one_way_platform_falls_back(self):
        for cell in self.platforms():
            bodies = [body._replace(y=3, vy=-math.sqrt(20 * (3 + body.size * rng.uniform(-0.5, 0.15))))
                      for rng, body in self.random_bodies()]
            for _, trip in self.runs(as_map([cell * 6]), bodies, ["boxes"]):
                self.assert_fell_past(3, trip)

    def test_bodies_walk_through_one_way_platforms_and_onto_them(self):
        rows = ["..==..........", "#########====="]
        bodies = [Body(start, 0.58, round=is_round, vx=speed, driven=1, steps=int(60 * length / speed))
                  for start, length, speed in [(0.5, 4, 3), (8.5, 3, 0.5), (8.5, 3, 5)]
                  for is_round in (0, 1)]
        for body, trip in self.runs(as_map(rows), bodies, ["boxes"]):
            self.assertAlmostEqual(trip.path[-1][0], body.x + body.vx * body.steps / 60, delta=0.15,
                                   msg=self.note)
            self.assert_rests_on(1, body, trip)


class Dynamics(Loader):
    """What holds in the engines that have slopes, friction and restitution."""

    def test_a_body_slides_down_a_slope(self):
        rows = [".../#", "../##", "./###", "/####"]
        for body, trip in self.runs(as_map(rows), [Body(3, 0.1, steps=45)]):
            x, y = trip.path[-1]
            self.assertLess(x, 2.2, self.note)
            self.assertAlmostEqual(x + y, 4 - body.size, delta=0.06, msg=self.note)

    def test_each_stretch_has_its_own_friction_and_restitution(self):
        rows = ["." * 30, "i" * 12 + "r" * 12 + "b" * 6, "#" * 30]
        bodies = [Body(1, 0.58, vx=4, friction=0.5), Body(13, 0.58, vx=4, friction=0.5),
                  Body(5, -2), Body(27, -2)]
        for body, trip in self.runs(as_map(rows), bodies):
            if body.vx:
                gone = trip.path[-1][0] - body.x
                self.assertTrue(gone > 7.5 if body.x < 12 else gone < 2, f"{self.note}: {gone}")
            else:
                highest = min(y for _, y in trip.path[50:])
                self.assertTrue(highest < -0.5 if body.x > 24 else highest > 0.5, f"{self.note}: {highest}")

    def test_a_corner_that_is_nearly_straight_is_kept(self):
        roof = make.polygon(0, 32, [(0, 8), (1600, 0), (3200, 8), (3200, 64), (0, 64)], id=1)
        document = as_map(["."])
        document["layers"].append(make.objects("Roofs", roof, id=2))
        self.write("tmxcollider.json", {"objects": "Roofs"})
        self.assertTrue(self.assert_arrives_or_is_refused(self.write("a.tmj", document)))
        for body, trip in self.runs(document, [Body(50, 0, friction=1, steps=60)], ["boxes"]):
            self.assert_rests_on(1, body, trip)

    def test_one_way_slopes_and_circles(self):
        rows = ["........", "......O.", "........", "%......."]
        bodies = [Body(3, 0.1, steps=45), Body(2, 4.5, vy=-10, steps=50),
                  Body(6.5, 4, vy=-9, friction=1, steps=100)]
        for body, trip in self.runs(as_map(rows), bodies, ["boxes"]):
            x, y = trip.path[-1]
            if body.x == 3:
                self.assertAlmostEqual(x + y, 4 - body.size, delta=0.06, msg=self.note)
            elif body.x == 2:
                self.assertLess(y, 0, self.note)
            else:
                self.assert_rests_on(1, body, trip)


class NarrowBits:
    def test_filter_bits_that_do_not_fit_are_refused(self):
        for key, value in [("category", 2 ** self.BITS), ("mask", 2 ** self.BITS + 1), ("mask", 2 ** 63),
                           ("category", 2 ** 64 - 2), ("mask", 2 ** 64 - 1 - 2 ** self.BITS)]:
            name = self.write("a.tmj", as_map(["#.#.f"], f=make.tile(material="far", **{key: str(value)})))
            self.assert_refused(f'material "far" has the {key} {value}, .* {self.BITS} filter bits; use',
                                name)


class Chains:
    def test_nothing_snags_on_a_loop_of_several_materials(self):
        rows = ["." * 44, "#i#ii###i#i" * 4]
        bodies = [Body(1 + 0.037 * index, 0.58, vx=speed, driven=1, steps=40 * 60 // speed)
                  for speed in levels.SPEEDS for index in range(4)]
        for body, trip in self.runs(as_map(rows), bodies, ["chains"]):
            self.assertAlmostEqual(trip.path[-1][0], body.x + 40, delta=0.05, msg=self.note)

    def test_a_hole_keeps_bodies_in(self):
        rows = ["#i###", "#...i", "#...#", "##i##"]
        rng = random.Random(1)
        speeds = [rng.uniform(-1, 1) * min(20, self.FASTEST) for _ in range(40)]
        bodies = [Body(2.5, 2, 0.4, vx=vx, vy=vy) for vx, vy in loaders.pairs(speeds)]
        for _, trip in self.runs(as_map(rows), bodies, ["chains"]):
            self.assertTrue(all(1 < x < 4 and 1 < y < 3 for x, y in trip.path), self.note)

    def test_a_polyline_blocks_from_both_sides(self):
        for body, trip in self.runs(as_map(["~~~"]), [Body(1.5, -2), Body(1.5, 2, vy=-10)], ["boxes"]):
            self.assertTrue(all(y * body.y > 0 for _, y in trip.path), self.note)

    def test_a_body_glides_over_one_way_slopes_that_are_one_chain(self):
        rows = ["." * (9 - y) + "7" + "." * y for y in range(10)]
        bodies = [Body(start + 0.037 * index, 9.19 - start - 0.037 * index, vx=speed, vy=-speed, steps=steps)
                  for start, speed, steps in [(8.5, 0, 100), (1, 8, 150)] for index in range(5)]
        for shape, hops in [("boxes", True), ("polygons", False)]:
            trips = self.runs(as_map(rows), bodies, [shape])
            self.assertEqual(any(abs(x + y - 9.19) > 0.04 for _, trip in trips for x, y in trip.path), hops)

    def test_a_body_jumps_through_one_way_slopes_and_lands_on_them(self):
        bodies = [Body(x, 7.5 - x, round=is_round, vy=-9, friction=1, steps=110)
                  for x in (1.6, 2, 2.5, 3) for is_round in (0, 1)]
        rows = ["." * (5 - y) + "7" + "." * y for y in range(6)]
        for body, trip in self.runs(as_map(rows), bodies, ["polygons"]):
            self.assertAlmostEqual(min(y for _, y in trip.path), body.y - 4.05, delta=0.15, msg=self.note)
            self.assertAlmostEqual(sum(trip.path[-1]), 6 - body.size * (0.707 if body.round else 1),
                                   delta=0.06, msg=self.note)

    def test_a_body_walks_from_a_platform_up_one_way_slopes_onto_another(self):
        rows = [".....7=====", "....7......", "====......."]
        bodies = [Body(1 + 0.037 * index, 1.58, round=index % 2, vx=2, driven=1, steps=270)
                  for index in range(6)]
        for body, trip in self.runs(as_map(rows), bodies, ["polygons"]):
            self.assertGreater(trip.path[-1][0], 7, self.note)
            self.assert_rests_on(0, body, trip)


class ShortEdges:
    def test_edges_that_are_too_short_are_refused(self):
        for document, shape in [(make.tmj(["####.#"]), "chains"),
                                (make.tmj(["####.#"], orientation="isometric"), "boxes")]:
            self.assert_refused("building 0,0.* too short .*; .*lower", self.write("a.tmj", document),
                                "--shape", shape, "--ppm=5000")


class Range:
    UNSET = {"friction": 0.6, "restitution": 0, "density": 1}

    def test_what_lies_past_100_km_is_refused(self):
        layer = make.tiles(["#"], chunks=[(0, 0, ["#"]), (10 ** 6, 0, ["#"])])
        for shape in self.SHAPES:
            self.assert_refused("building 1000000,0 is past .*; export", self.write("a.tmj", make.tmj(layer)),
                                "--shape", shape)
        world = self.load(self.write("a.tmj", make.tmj(["##"])), env=moved(99999, 0))
        self.assertRegex(world.error, "building 0,0 is past")


class Script:
    def test_another_version_is_refused(self):
        path = self.level_file(self.write("a.tmj", as_map(["#"])))
        self.edit(path.name, *(('"version": 1', '"version": 2') if self.EXTENSION == "json"
                               else ("version = 1", "version = 2")))
        world = loaders.drive([*self.command(), path])
        self.assertRegex(world.error, "reads version 1, not 2; copy")
        self.assertEqual(world.count, 0)


class JavaScript(Script):
    ATLAS = []  # More flags.

    def test_a_frame_of_an_atlas_at_its_place_is_its_building(self):
        for shape in self.SHAPES:
            job = [ROOT / "maps/slopes.tmx", "--shape", shape, *self.ATLAS]
            self.program("atlas", *job, "-o", "atlas.png")
            colliders = self.export(*job)
            for building in colliders["buildings"]:
                jump = Body(31, 13, vy=-9, steps=150)
                world = loaders.drive([*self.command(), self.folder / "atlas.json", building["id"]], [jump])
                self.assert_holds(world, {**colliders, "buildings": [building]})
                rests_on_platform = abs(world.trips[0].path[-1][1] - 9.6) < 0.05
                self.assertEqual(rests_on_platform, building["id"] == "29,10")


class Box2d2(NarrowBits, ShortEdges, Chains, Dynamics, Case):
    EXTENSION, BITS = "h", 16
    command = staticmethod(loaders.box2d2)

    def test_one_way_platforms_need_a_listener(self):
        for rows, error in [(["#.="], 'material "oneway" is one-way; pass a tmxcollider::Listener'),
                            (["#"], "")]:
            path = self.level_file(self.write("a.tmj", as_map(rows)))
            world = loaders.drive([*self.command(), path, "without a listener"])
            self.assertEqual((world.count, world.error), (0 if error else 1, error))

    def test_a_polygon_that_box2d_would_weld_is_whole_or_refused(self):
        """Its edges are 11 mm long, which 2.4.1 takes and 2.4.2 does not."""
        job = [self.write("a.tmj", make.tmj(["#"], orientation="isometric")), "--ppm=1000"]
        world = self.load(*job)
        if world.error:
            self.assert_refused("building 0,0 has an edge too short", *job)
        else:
            self.assert_holds(world, self.export(*job))

    def test_it_takes_the_colliders_of_the_library(self):
        path = ROOT / "maps/slopes.tmx"
        self.assert_holds(loaders.drive([*loaders.box2d2("library"), path]), self.export(path))


class Box2d3Wasm(Range, ShortEdges, Chains, JavaScript, Dynamics, Case):
    command = staticmethod(functools.partial(loaders.node, "box2d3", "box2d", "box2d3-wasm"))


class Planck(NarrowBits, ShortEdges, Chains, JavaScript, Dynamics, Case):
    BITS = 32
    command = staticmethod(functools.partial(loaders.node, "planck", "engines", "planck"))


class Love(NarrowBits, ShortEdges, Chains, Script, Dynamics, Case):
    EXTENSION, BITS, UNSET = "lua", 16, {**Loader.UNSET, "density": 1}
    command = staticmethod(loaders.love)


class Matter(NarrowBits, JavaScript, Dynamics, Case):
    BITS, SHAPES, KINDS = 32, ("boxes",), {"polygons", "circles"}
    FASTEST = 10  # Matter looks for collisions only between steps, so a faster body passes any thin shape.
    command = staticmethod(functools.partial(loaders.node, "matter", "engines", "matter-js"))

    def assert_holds(self, world, colliders, *offset):
        self.UNSET = {"friction": 1, "restitution": 0, "density": colliders["pixelsPerMeter"] ** 2 / 1000}
        super().assert_holds(world, colliders, *offset)

    def test_chains_are_refused(self):
        self.assert_refused("building 2,0 has a chain, .*; export with --shape boxes",
                            self.write("a.tmj", as_map(["w.#"])), "--shape=chains")
        self.assert_refused("building 2,0 has a polyline, .*; give a lineWidth",
                            self.write("a.tmj", as_map(["#.~"])))

    def test_polylines_can_be_bars(self):
        options = {"env": {"LINE_WIDTH": "8"}}
        slant = make.tile(make.polygon(0, 0, [(0, 0), (32, 24)], "polyline"))
        (bar,) = self.load(self.write("a.tmj", as_map(["s"], s=slant)), **options).shapes
        self.assertAlmostEqual(area(loaders.pairs(bar.numbers)), 1.25 * 0.25)
        self.assertTrue(is_near(bar.numbers, [0.075, -0.1, 1.075, 0.65, 0.925, 0.85, -0.075, 0.1]), bar)
        for body, trip in self.runs(as_map(["~~~"]), [Body(1.5, -2)], **options):
            self.assert_rests_on(-0.125, body, trip)


class Phaser(Matter):
    command = staticmethod(functools.partial(loaders.node, "phaser", "engines", "phaser"))


class OwnHandlers:
    def test_the_games_own_handler_still_lets_a_body_drop_through_a_platform(self):
        rows = ["===", "...", "...", "###"]
        for body, trip in self.runs(as_map(rows), [Body(1.5, -1)], ["boxes"], env={"DROP": "1"}):
            self.assert_rests_on(3, body, trip)


class Rapier(NarrowBits, OwnHandlers, Chains, JavaScript, Dynamics, Case):
    BITS, UNSET = 16, {"friction": 0.5, "restitution": 0, "density": 1}
    command = staticmethod(functools.partial(loaders.node, "rapier", "engines", "@dimforge/rapier2d-compat"))

    def test_a_character_controller_passes_sensors_and_platforms_and_lands_on_those(self):
        rows = [".......", "===....", "....w..", "#######"]
        bodies = [Body(1.5, 2.5, round=is_round, vy=-8) for is_round in (0, 1)] + [Body(4.5, 0)]
        for body, trip in self.runs(as_map(rows), bodies, env={"CHARACTER": "1"}):
            self.assert_rests_on(1 if body.vy else 3, body, trip)
            self.assertEqual(trip.sensed, not body.vy, self.note)


class Pymunk(NarrowBits, OwnHandlers, Chains, Script, Dynamics, Case):
    BITS, UNSET = 32, {**Loader.UNSET, "friction": 1}
    FASTEST = 8  # pymunk looks for collisions only between steps.
    command = staticmethod(functools.partial(loaders.python, "pymunk"))


class Upright(Loader):
    """What holds in the engines that have no slopes, friction or restitution."""

    SHAPES, UNSET = ("boxes",), {}

    def test_what_is_not_upright_is_refused_with_a_remedy_that_works(self):
        slant = make.tile(make.polygon(0, 0, [(0, 0), (32, 24)], "polyline"))
        self.assert_refused("building 2,0 has a slanted line, .*; draw",
                            self.write("a.tmj", as_map(["#.s"], s=slant)))
        name = self.write("a.tmj", as_map(["w.#./"]))
        self.assert_refused("building 2,0 has a chain, .* with --shape boxes$", name, "--shape=chains")
        self.assert_refused("building 4,0 has a polygon, .* export with --shape boxes --full-cells$", name)
        self.assertTrue(self.assert_arrives_or_is_refused(name, "--shape", "boxes", "--full-cells"))

    def test_the_sides_of_a_cell_block_from_both_sides(self):
        self.write("tmxcollider.json", {"material": ["cliff=0;sides=top,left"]})
        bodies = [Body(0.5, -1.5, 0.5), Body(0.5, 0.5, 0.5, vy=-4, steps=20),
                  Body(-0.6, 0.4, 0.5, vx=6, steps=12), Body(0.6, 0.4, 0.5, vx=-6, steps=12)]
        for body, trip in self.runs(as_map(["#"]), bodies):
            axis = 0 if body.vx else 1
            nearest = min(place[axis] * math.copysign(1, body[axis]) for place in trip.path)
            self.assertAlmostEqual(nearest, 0.25, delta=0.05, msg=self.note)


class Arcade(NarrowBits, JavaScript, Upright, Case):
    BITS, KINDS, ATLAS = 32, {"circles", "chains"}, ["--full-cells"]
    FASTEST = 8  # Arcade looks for collisions only between steps.
    command = staticmethod(functools.partial(loaders.arcade, "engines"))

    @staticmethod
    def is_same(numbers, others):
        """A line has no direction here."""
        return is_near(numbers, others) or len(numbers) == 4 and is_near(numbers[2:] + numbers[:2], others)

    def can_hold(self, colliders):
        materials = [colliders["materials"][circle["material"]] for circle in every(colliders, "circles")]
        return super().can_hold(colliders) and all(keys.get("sensor") or not keys.get("oneway")
                                                   for keys in (each["properties"] for each in materials))

    def test_a_one_way_circle_is_refused(self):
        self.assert_refused("building 2,0 has a one-way circle, ", self.write("a.tmj", as_map(["#.O"])))

    def test_friction_and_restitution_are_refused_unless_the_game_applies_them(self):
        for cell, error in [("i", "a friction, .* ownMaterials"), ("b", "a restitution"), ("w", "^$")]:
            world = self.load(self.write("a.tmj", as_map(["#." + cell])), env={"NO_OWN_MATERIALS": "1"})
            self.assertRegex(world.error, error)
            self.assertEqual(world.count, 0 if world.error else 2)

    def test_with_the_vertical_merge_nothing_snags_on_a_wall_or_a_floor(self):
        """Arcade parts bodies along y first, so only the seams in a wall catch them."""
        rng = random.Random(1)
        rows = ["." * 20 + ("#" * rng.randint(1, 4)).ljust(4, ".") for _ in range(12)] + ["#" * 24]
        rows += ["".join(rng.choices("#.", k=24)) for _ in range(2)]
        bodies = [Body(x + 0.037 * index, y + 0.1 * index, vx=6, driven=1, steps=240)
                  for x, y in [(19, 0.5), (0.5, 11)] for index in range(5)]
        for merge, snags in [("horizontal", True), ("vertical", False)]:
            self.write("tmxcollider.json", {"merge": merge})
            ends = [trip.path[-1] for _, trip in self.runs(as_map(rows), bodies)]
            self.assertEqual(any(math.dist(end, (19.6, 11.6)) > 0.05 for end in ends), snags, ends)


class ArcadeOfPhaser3(Arcade):
    command = staticmethod(functools.partial(loaders.arcade, "pictures"))


class Pygame(Script, Upright, Case):
    KINDS = set()
    command = staticmethod(functools.partial(loaders.python, "pygame"))

    def platforms(self):
        return "=-_"

    def test_a_circle_is_refused(self):
        self.assert_refused("building 2,0 has a circle, .*; draw", self.write("a.tmj", as_map(["#.o"])))

    def test_edges_go_to_the_nearest_pixel_and_nothing_vanishes(self):
        boxes = [make.box(0.4, 0, 10.1, 8, id=1), make.box(10.5, 0, 7, 8, id=2),
                 make.box(40, 0.6, 0.3, 8, id=3)]
        document = as_map(["."])
        document["layers"].append(make.objects("Walls", *boxes, id=2))
        world = self.load(self.write("a.tmj", document), "--objects=Walls", "--ppm=3")
        self.assertEqual([[round(3 * value, 6) for value in shape.numbers[:2] + shape.numbers[4:6]]
                          for shape in world.shapes], [[0, 0, 11, 8], [11, 0, 18, 8], [40, 1, 41, 9]])


if loaders.BOX2D3:
    class Box2d3(Range, ShortEdges, Chains, Dynamics, Case):
        EXTENSION = "h"
        command = staticmethod(functools.cache(loaders.box2d3))

        def test_it_compiles_as_cpp_and_with_the_library(self):
            for compiler in (["c++", "-xc++", "-std=c++17"], ["cc", "-DTMXCOLLIDER_FROM_LIBRARY"]):
                loaders.compile_box2d3(*compiler, "-c", loaders.DRIVERS / "native/box2d3.c",
                                       "-o", self.folder / "driver.o")
else:
    class Box2d3(unittest.TestCase):
        def test_the_loader_in_c(self):
            self.skipTest("TMXCOLLIDER_BOX2D3 does not name an installed Box2D v3")
