"""Exported scenes in the real Godot 4. One run of it answers the jobs of all the tests."""

import csv
import functools
import json
import os
import pathlib
import random
import re
import subprocess
import tempfile
import unittest

import godot
import mapmaker as make
from support import PROGRAM, ROOT, SAMPLES, every, points

GRAVITY = 600
SIZE = 10
ODD_TEXT = 'a.b:c/d@e%f"g\\h\n\r\t\x01[node name="x"] ; é 😀 $(x) {y}'
WAYS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
KINDS = ({}, {"character": True})
MOST_POINTS = 1500


def walk(node):
    yield node
    for child in node["children"]:
        yield from walk(child)


def rounded(corners):
    return tuple(sorted((round(x, 2) + 0, round(y, 2) + 0) for x, y in corners))


def figures_of_file(file):
    """Each shape or segment of a collider file in pixels, with its building and material."""
    for building in file["buildings"]:
        found = [(shape["material"], points(shape)) for shape in building["polygons"]]
        for shape in building["boxes"] + building["circles"]:
            half = (shape.get("hw", shape.get("radius")), shape.get("hh", shape.get("radius")))
            found.append((shape["material"], [(shape["cx"] + side * half[0], shape["cy"] + side * half[1])
                                              for side in (-1, 1)]))
        for chain in building["chains"]:
            found += zip(chain["materials"], zip(points(chain), points(chain)[1:] + points(chain)[:1]))
        scale = file["pixelsPerMeter"]
        for material, corners in found:
            yield (building["id"], file["materials"][material]["name"],
                   rounded((x * scale, y * scale) for x, y in corners))


def figures_of_tree(tree):
    for body in tree["children"]:
        for node in body["children"]:
            found = [node["points"]]
            if node["shape"] == "ConcavePolygonShape2D":
                found = zip(node["points"][::2], node["points"][1::2])
            elif node["shape"] in ("RectangleShape2D", "CircleShape2D"):
                found = [[tuple(map(pick, zip(*node["points"]))) for pick in (min, max)]]
            for corners in found:
                yield body["metadata"]["building"], body["metadata"]["material"], rounded(corners)


class Project:
    """A folder of scenes, and the jobs for them by name."""

    def __init__(self, folder):
        self.folder, self.jobs, self.expected = folder, {}, {}

    def export(self, *arguments):
        return subprocess.run([PROGRAM, "export", "-q", *arguments], cwd=self.folder, capture_output=True,
                              check=True).stdout

    def add(self, name, source, *flags, **job):
        scene = f"{len(self.jobs)}.tscn"
        if isinstance(source, dict):
            (self.folder / f"{scene}.tmj").write_text(json.dumps(source), encoding="utf-8")
            source = f"{scene}.tmj"
        self.export(source, *flags, "-o", scene)
        self.jobs[name] = {"scene": scene, **job}
        if job.get("tree"):
            self.expected[name] = json.loads(self.export(source, *flags))

    def add_grid(self, name, source, *flags):
        """Some cells' centres of an orthogonal map, and what the format grid has there."""
        grid = json.loads(self.export(source, *flags, "--format=grid"))
        names = [None] + [material["name"] for material in grid["materials"]]
        cells = [([(grid["x"] + x + 0.5) * grid["map"]["tileWidth"],
                   (grid["y"] + y + 0.5) * grid["map"]["tileHeight"]],
                  names[value]) for y, row in enumerate(grid["rows"]) for x, value in enumerate(row)]
        cells = random.Random(1).sample(cells, min(len(cells), MOST_POINTS))
        # A centre may lie on an edge, and Godot's shapes do not hold all of theirs.
        near = [[x + across, y + down] for (x, y), _ in cells for across, down in
                [(0.02, 0.007), (-0.007, 0.02), (-0.02, -0.007), (0.007, -0.02)]]
        self.add(name, source, *flags, points=near)
        self.expected[name] = [material for _, material in cells]


def add_maps(project):
    for name in SAMPLES:
        source = ROOT / "maps" / name
        for shape in ("boxes", "polygons", "chains"):
            project.add(("shapes", name, shape), source, f"--shape={shape}", tree=True)
        if name != "courtyard.tmx":
            project.add_grid(("sample", name), source, "--shape=polygons")
    world = {"maps": [{"fileName": str(ROOT / "maps/slopes.tmx"), "x": x, "y": -320} for x in (-768, 0)]}
    (project.folder / "a.world").write_text(json.dumps(world), encoding="utf-8")
    project.add(("shapes", "world"), "a.world", "--stitch", "--shape=polygons", tree=True)
    if os.environ.get("TMXCOLLIDER_CORPUS"):
        corpus = pathlib.Path(os.environ["TMXCOLLIDER_CORPUS"])
        with open(corpus / "expected.tsv", encoding="utf-8", newline="") as file:
            rows = [row for row in csv.DictReader(file, delimiter="\t")
                    if row["orientation"] == "orthogonal" and int(row["cells"])]
        for index, row in enumerate(random.Random(1).sample(rows, 24)):
            project.add_grid(("corpus", row["map"], row["layer"]), corpus / row["map"], "--full-cells",
                             f"--layer={row['layer']}", f"--shape={('boxes', 'polygons')[index % 2]}")


def add_data(project):
    values = {ODD_TEXT: ODD_TEXT, "big": 1e20, "small": -2.5e-12, "count": 3, "on": True,
              "body": {"mass": 1.5}}
    names = [ODD_TEXT, "door", "door", "door#2", "..", "", "0,0", "\ufeffx"]
    things = [make.box(32 * index, 64, 16 * (index % 2), 16 * (index % 2), id=index + 1, name=name,
                       properties=make.properties(**values)) for index, name in enumerate(names * 2)]
    tileset = make.tileset(make.tile(), make.tile(material=ODD_TEXT, friction=0.25, restitution=0.5),
                           make.tile(material="far", category=2 ** 31, mask=5))
    project.add("data", make.tmj([[1, 2, 3, 2]], make.objects("Things", *things), tilesets=[tileset]),
                "--layer=Collision", "--objects=Things", "--object-data", "--ppm=1", tree=True)


def add_movers(project):
    rows = [[0] * 12, [0] * 12, [0] * 7 + [2, 1, 1, 1, 1], [0] * 6 + [2] + [1] * 5, [1] * 12]
    slope = make.tile(make.polygon(0, 0, [(0, 16), (16, 0), (16, 16)]))
    for shape in ("boxes", "polygons", "chains"):
        project.add(("hill", shape), make.tmj(rows, tilesets=[make.tileset(make.tile(), slope)]),
                    f"--shape={shape}",
                    bodies=[{"x": 40, "y": 20, "size": SIZE, "ay": GRAVITY, **kind, **more} for kind in KINDS
                            for more in ({"steps": 60},
                                         {"vx": 80, "driven": True, "settle": 40, "steps": 100})])
    # Each figure is centred on 200,200. A body comes from the side that holds, and one from behind.
    for way, (x, y) in WAYS.items():
        across = [(-y * length, x * length) for length in (-40, -9, 40)]
        figures = {"box": make.box(190, 180, 20, 40), "circle": make.box(185, 185, 30, 30, ellipse=True),
                   "polygon": make.polygon(200, 200, [across[0], across[2], (-x * 10, -y * 10)]),
                   "line": make.polygon(200, 200, [(across[0][0] - 5 * x, across[0][1] - 5 * y), *across[1:]],
                                        "polyline")}
        for name, figure in figures.items():
            level = make.tmj(make.objects("Gates",
                                          {**figure, "id": 1, "properties": make.properties(oneway=way)}))
            project.add(("shapes", way, name), level, "--objects=Gates", tree=True, bodies=[
                {"x": 200 + side * 50 * x, "y": 200 + side * 50 * y, "vx": -side * 100 * x,
                 "vy": -side * 100 * y, "size": SIZE, "steps": 60, **kind}
                for kind in KINDS for side in (1, -1)])
    ramp = make.tileset(make.tile(), {**slope, "properties": make.properties(oneway=True)})
    rows = [[0] * 5 + [2] + [1] * 6, [0] * 4 + [2] + [0] * 7, [0] * 3 + [2] + [0] * 8, [1] * 12]
    project.add("ramp", make.tmj(rows, tilesets=[ramp]), "--shape=polygons", bodies=[
        {"x": x, "y": 40, "size": SIZE, "ay": GRAVITY, "vx": speed, "driven": True, "settle": 20,
         "steps": 100, **kind}
        for kind in KINDS for x, speed in [(20, 80), (130, -80)]])
    project.add("layers", make.tmj([[2], [0], [3], [0], [1]]), "--material=water=1;sensor=true",
                "--material=glass=2;category=4", bodies=[
                    {"x": 8, "y": -20, "size": SIZE, "ay": GRAVITY, "steps": 70, "mask": mask, **kind}
                    for kind in KINDS for mask in (1, 5)])
    project.add("friction", make.tmj([[1] * 20, [0] * 20, [2] * 20]), "--material=ice=1;friction=0", bodies=[
        {"x": 20, "y": y, "size": SIZE, "ay": GRAVITY, "vx": 100, "friction": 1, "settle": 20, "steps": 60}
        for y in (-6, 26)])


def add_manual(project):
    """The manual's script as it stands, on a floor."""
    page = (ROOT / "docs/engines/godot.md").read_text(encoding="utf-8")
    script = re.search(r"(?s)```gdscript\n(.*?)```", page)[1]
    (project.folder / "level.tmx").write_text(make.tmx(["." * 12] * 3 + ["#" * 12]), encoding="utf-8")
    project.export("level.tmx", "-o", "colliders/{name}.tscn")
    (project.folder / "game.gd").write_text(script, encoding="utf-8")
    (project.folder / "game.tscn").write_text(
        '[gd_scene format=3]\n[ext_resource type="Script" path="res://game.gd" id="1"]\n'
        '[node name="Game" type="Node2D"]\nscript = ExtResource("1")\n', encoding="utf-8")
    project.jobs["manual"] = {"scene": "game.tscn", "tree": True}


@functools.cache
def run_once():
    """The answers and what is expected, by name, and Godot's messages; or the exception for all tests."""
    try:
        program = godot.find()
        with tempfile.TemporaryDirectory(prefix="tmxcollider godot ") as folder:
            project = Project(pathlib.Path(folder))
            for add in (add_maps, add_data, add_movers, add_manual):
                add(project)
            answers, said = godot.run(program, project.folder, list(project.jobs.values()), seconds=120)
    except godot.Missing as reason:
        return unittest.SkipTest(str(reason))
    except AssertionError as failure:
        return failure
    return dict(zip(project.jobs, answers)), project.expected, said


class Godot(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        if isinstance(run_once(), Exception):
            raise run_once()
        self.answers, self.expected, self.said = run_once()

    def each(self, kind):
        found = [(name, answer) for name, answer in self.answers.items() if name[0] == kind]
        self.assertTrue(found)
        return found

    def test_every_scene_loads_with_no_error_or_warning(self):
        self.assertEqual(self.said, "")

    def test_the_shapes_are_those_of_the_collider_file(self):
        for name, answer in self.each("shapes"):
            with self.subTest(name):
                self.assertEqual(sorted(figures_of_tree(answer["tree"])),
                                 sorted(figures_of_file(self.expected[name])))
                cells = [node["metadata"]["cells"]
                         for node in walk(answer["tree"]) if "cells" in node["metadata"]]
                self.assertCountEqual(cells, [shape["cells"]
                                              for shape in every(self.expected[name], "boxes", "polygons")
                                              if "cells" in shape])

    def check_grids(self, kind):
        for name, answer in self.each(kind):
            found = [sum(answer["hits"][at:at + 4], []) for at in range(0, len(answer["hits"]), 4)]
            wrong = [(material, hits) for material, hits in zip(self.expected[name], found)
                     if (material not in hits if material else hits)]
            self.assertEqual((len(found), wrong), (len(self.expected[name]), []), name)

    def test_points_in_the_samples_agree_with_the_grid(self):
        self.check_grids("sample")

    def test_points_in_real_maps_agree_with_the_grid(self):
        if not os.environ.get("TMXCOLLIDER_CORPUS"):
            self.skipTest("TMXCOLLIDER_CORPUS is not set")
        self.check_grids("corpus")

    def test_records_and_materials_arrive_as_they_were_written(self):
        file, nodes = self.expected["data"], self.answers["data"]["tree"]["children"]
        records = [building["object"]
                   for building in file["buildings"] if "object" in building] + file["points"]
        for record in records:
            record["name"] = record["name"].lstrip("\ufeff")  # Godot drops a leading byte order mark.
        self.assertEqual([node["metadata"]["object"] for node in nodes if "object" in node["metadata"]],
                         records)
        self.assertEqual([node["position"] for node in nodes if node["type"] == "Marker2D"],
                         [[point["x"], point["y"]] for point in file["points"]])
        bodies = {node["metadata"]["material"]: node
                  for node in nodes if node["metadata"].get("building") == "0,0"}
        self.assertEqual({name: node["metadata"]["properties"] for name, node in bodies.items()},
                         {material["name"]: material["properties"] for material in file["materials"]})
        self.assertEqual({name: (node["filter"], node.get("surface")) for name, node in bodies.items()},
                         {"default": ([1, 2 ** 32 - 1], None), "far": ([2 ** 31, 5], None),
                          file["materials"][1]["name"]: ([1, 2 ** 32 - 1], [0.25, 0.5])})

    def test_names_are_unique_and_godot_keeps_them(self):
        names = [node["name"] for node in self.answers["data"]["tree"]["children"]]
        self.assertEqual(len(set(names)), 19)
        self.assertFalse([name for name in names if set(name) & set('.:@/"%')])
        self.assertLessEqual({"0,0", "0,0#2", "0,0 far", "door", "door#2", "door#3", "__", "object_6"},
                             set(names))

    def test_bodies_land_and_climb_a_slope(self):
        for name, answer in self.each("hill"):
            for landed, climbed in zip(answer["bodies"][::2], answer["bodies"][1::2]):
                with self.subTest(name):
                    self.assertAlmostEqual(landed["y"], 64 - SIZE / 2, delta=0.5)
                    self.assertAlmostEqual(climbed["y"], 32 - SIZE / 2, delta=0.5)
                    self.assertGreater(climbed["x"], 125)
            self.assertTrue(answer["bodies"][2]["on_floor"])

    def test_one_way_shapes_hold_from_their_own_side_only(self):
        for name, answer in self.each("shapes"):
            for index, body in enumerate(answer["bodies"]):
                with self.subTest(name, body=index):
                    x, y = WAYS[name[1]]
                    ahead = (body["x"] - 200) * x + (body["y"] - 200) * y
                    self.assertTrue(ahead > 45 if index % 2 else 4 < ahead < 30, ahead)

    def test_bodies_climb_a_one_way_ramp_and_pass_it_from_below(self):
        bodies = self.answers["ramp"]["bodies"]
        for climbed, passed in zip(bodies[::2], bodies[1::2]):
            self.assertLess(climbed["y"], 0)
            self.assertLess(passed["x"], 30)

    def test_bodies_enter_an_area_and_heed_the_layers(self):
        bodies = self.answers["layers"]["bodies"]
        self.assertEqual([(body["entered"], round(body["y"] + SIZE / 2)) for body in bodies],
                         [(["water"], 64), (["water"], 32)] * 2)

    def test_the_manuals_ball_lands(self):
        self.assertAlmostEqual(self.answers["manual"]["tree"]["children"][1]["position"][1], 48 - 10,
                               delta=0.5)

    def test_a_body_slides_on_ice(self):
        on_stone, on_ice = self.answers["friction"]["bodies"]
        self.assertLess(on_stone["x"], 40)
        self.assertGreater(on_ice["x"], 115)
