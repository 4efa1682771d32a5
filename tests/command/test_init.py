"""init: a first project file."""

import json
import os
import re
import shutil
import subprocess

import loaders
import mapmaker as make
from support import ROOT, Case, covered

ROWS = ["#.#", "###"]
PACKAGES = {"matter": "matter-js", "rapier": "@dimforge/rapier2d-compat"}
UNMARKED = make.tmx(make.tiles(ROWS, "Art"))


class InitCase(Case):
    def init(self, *arguments, folder="."):
        """The file that init writes, once a build and a check of it have passed. Sets `said`."""
        self.said = self.program("init", folder, *arguments).stdout
        self.program("build", folder)
        self.program("build", folder, "--check")
        return json.loads(self.read(f"{folder}/tmxcollider.json"))


class Choices(InitCase):
    def test_the_samples(self):
        for path in (ROOT / "maps").iterdir():
            if path.is_file() and path.name != "tmxcollider.json":
                self.write(f"levels/{path.name}", path.read_bytes())
        self.assertEqual(self.init(),
                         {"maps": ["levels"], "ppm": 16, "outputs": [{"to": "colliders/{path}.json"}]})
        self.assertIn('map: layer "Cave/Solid" (detection rule: layers)', self.said)
        self.assertEqual(json.loads(self.read("colliders/town.json")), self.export("levels/town.tmx"))

    def test_it_never_replaces_a_file(self):
        self.write("a.tmx", make.tmx(ROWS))
        self.write("colliders/a.json", "mine")
        self.assertEqual(self.init()["outputs"], [{"to": "colliders2/{path}.json"}])
        self.refused(4, "^tmxcollider.json: it exists, and init never replaces one", "init")
        self.assertEqual(self.read("colliders/a.json"), "mine")

    def test_maps_that_are_left_out_are_named_with_the_reason_and_no_others_go(self):
        kept = ["sub/a.tmx", "b.tmx", "x.tmx"]
        for name in kept:
            self.write(name, make.tmx(ROWS))
        reasons = {"a.tmx": (UNMARKED, 'no collision layer found; the map\'s tile layers are "Art"\n'),
                   "[bx].tmx": (make.tmx(ROWS)[:150], "cut"), "back\\slash*.tmx": (UNMARKED, "no collision"),
                   'sub/"q".tmx': (make.tmx(ROWS, tilesets=[{"firstgid": 1, "source": "gone.tsx"}]),
                                   "gone.tsx")}
        for name, (text, _) in reasons.items():
            self.write(name, text)
        self.write("node_modules/engine/demo.tmx", make.tmx(ROWS))
        self.assertEqual(len(self.init()["exclude"]), len(reasons) + 1)
        for name, (_, words) in reasons.items():
            self.assertRegex(self.said, f"\n  {re.escape(name)}: .*{words}")
        self.assertEqual(sorted(name for name in self.files() if name.startswith("colliders")),
                         sorted(f"colliders/{name[:-3]}json" for name in kept))

    def test_with_nothing_solid_no_file_is_written_until_a_flag_says_what_is(self):
        self.refused(3, "no Tiled map is in this folder or below it; check the path\n", "init")
        self.write("a.tmx", UNMARKED)
        result = self.program("init", status=3)
        self.assertRegex(result.stdout + result.stderr, '(?s)layers are "Art".*init --layer NAME')
        self.assertEqual(list(self.files()), ["a.tmx"])
        file = self.init("--layer=Art", "--layer", "A*", "--ppm=2", "--ppm=4.50", "--y-up", "--no-full-cells",
                         "--engine=love", "--shape=chains")
        self.assertEqual(file, {"maps": ["."], "layer": ["Art", "A*"], "full-cells": False, "shape": "chains",
                                "ppm": 4.5, "y-up": True, "outputs": [{"to": "colliders/{path}.lua"}]})

    def test_a_layer_of_walls_is_guessed_only_where_nothing_is_marked(self):
        self.write("one/a.tmx", make.tmx(make.tiles(["##"], "Ground"), make.tiles(["#."], "walls")))
        shutil.copytree(self.folder / "one", self.folder / "two")
        self.assertEqual(self.init(folder="one")["layer"], ["Walls"])
        self.assertIn('"walls" (a guess by the name', self.said)
        self.write("two/b.tmx", make.tmx(make.tiles(["#."], "Walls"), [".#"]))
        self.assertEqual(self.init(folder="two")["overrides"], [{"layer": ["Walls"], "maps": ["./a.tmx"]}])
        self.assertEqual([covered(json.loads(self.read(f"two/colliders/{name}.json"))) for name in "ab"],
                         [[(0, 0)], [(1, 0)]])

    def test_all_marks_are_taken_if_detection_would_leave_some_out(self):
        self.write("a.tmx", make.tmx(["#"], make.objects("Colliders", make.box(32, 0, 16, 16, id=1))))
        self.assertEqual(self.init()["detect"], "all")
        self.assertEqual(len(json.loads(self.read("colliders/a.json"))["buildings"]), 2)

    def test_one_scale_and_a_file_for_each_of_two_twins(self):
        for name, text in [*make.both(make.tmj(ROWS, tilewidth=32)), ("0.tmx", make.tmx(ROWS))]:
            self.write(name, text)
        self.assertEqual(self.init(),
                         {"maps": ["."], "ppm": 32, "outputs": [{"to": "colliders/{ext}/{path}.json"}]})

    def test_a_tiled_project_aside_and_a_project_file_above(self):
        self.write("tmxcollider.json", {"ppm": 3})
        self.write("game/tiled/game.tiled-project", {"propertyTypes": [
            {"type": "class", "name": "Wall", "useAs": ["layer"], "members": make.properties(solid=True)}]})
        self.write("game/levels/a.tmj", make.tmj(make.tiles(ROWS, "Art", **{"class": "Wall"})))
        self.assertEqual(self.init(folder="game"),
                         {"extends": "../tmxcollider.json", "project": "tiled/game.tiled-project",
                          "maps": ["levels"], "outputs": [{"to": "colliders/{path}.json"}]})
        self.assertIn(" build game\n", self.said)

    def test_each_folder_of_the_corpus(self):
        for source in sorted(path for path in self.corpus().iterdir() if path.is_dir()):
            with self.subTest(source.name):
                shutil.copytree(source, self.folder / source.name, copy_function=shutil.copyfile)
                subprocess.run(["chmod", "-R", "u+w", self.folder / source.name], check=True)
                file = self.init(folder=source.name)
                made = [path for path in (self.folder / source.name).glob("colliders/**/*") if path.is_file()]
                left_out = file.get("exclude", [])
                self.assertIn(f"Found {len(made) + len(left_out)} maps.", self.said)
                for glob in left_out:
                    self.assertIn(f"{source.name}/{glob.removeprefix('./')}: ", self.said)


class EngineCase(InitCase):
    def setUp(self):
        super().setUp()
        self.write("level.tmx", make.tmx(ROWS))

    def lines(self, engine):
        """Builds for an engine and copies its loader. Gives the lines that init says will load the level."""
        self.init("--engine", engine)
        shutil.copy(ROOT / "plugin" / re.search(r"Copy the loader (\S+)", self.said)[1], self.folder)
        return [line.strip() for line in self.said.split("For level.tmx:\n\n")[1].splitlines()]

    def run_tool(self, *command):
        if not shutil.which(command[0]):
            self.skipTest(f"needs {command[0]}")
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False,
                                timeout=120)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def run_in_node(self, engine, *lines):
        folder = "box2d" if engine == "box2d3-wasm" else "engines"
        loaders.need_package(folder, PACKAGES.get(engine, engine))
        (self.folder / "node_modules").symlink_to(ROOT / "tests" / folder / "node_modules")
        fetch = ('import { readFileSync } from "fs";'
                 "const fetch = async (path) => ({ json: async () => JSON.parse(readFileSync(path)) });")
        return self.run_tool("node", self.write("game.mjs", "\n".join([fetch, *lines])))

    def run_in_python(self, engine, *lines):
        """Gives the last line, for pygame greets."""
        game = self.write("game.py", "\n".join(lines))
        return self.run_tool(loaders.python_with(engine), game).splitlines()[-1]


class Engines(EngineCase):
    def in_node(self, engine, before, after):
        return int(self.run_in_node(engine, before, *self.lines(engine), f"console.log({after});"))

    def test_every_loader_has_an_engine_and_the_help_names_them(self):
        said = self.program("init", "--engine=unknown", status=2).stderr
        names = re.search("use one of: (.*)", said)[1].split(", ")
        self.assertIn(f"{', '.join(names[:-1])} or {names[-1]}.",
                      " ".join(self.program("init", "-h").stdout.split()))
        named = set()
        for name in names:
            said = self.program("init", "--engine", name).stdout
            named.update(re.findall(r"Copy the loader (\S+)", said))
            (self.folder / "tmxcollider.json").unlink()
        self.assertEqual(named, {f"{path.parent.name}/{path.name}"
                                 for path in ROOT.glob("plugin/*/tmxcollider*")
                                 if path.parent.name != "tiled"})

    def test_the_games_files_tell_the_engine(self):
        self.write("main.lua", "function love.load() end")
        self.assertEqual(self.init()["outputs"], [{"to": "colliders/{path}.lua"}])
        self.assertIn("for LÖVE, which main.lua shows", self.said)

    def test_a_godot_project_gets_scenes(self):
        self.write("project.godot", "config_version=5\n")
        self.init()
        self.assertIn("[gd_scene", self.read(re.search(r'preload\("res://(.*)"\)', self.said)[1]))

    def test_unity_gets_a_layer_in_each_map(self):
        file = self.init("--engine=unity")
        self.assertEqual((file["importer"], file["outputs"]), ("supertiled2unity", [{"update": True}]))
        self.assertTrue(make.generated(self.read("level.tmx"))["objects"])

    def test_a_game_in_phaser_gets_boxes_without_seams_in_walls_unless_a_flag_says_otherwise(self):
        self.write("package.json", {"dependencies": {"phaser": "4.3.0"}})
        for flags, merge in [([], "vertical"), (["--merge=best"], "best")]:
            file = self.init(*flags)
            self.assertEqual((file["shape"], file["merge"]), ("boxes", merge))
            self.assertIn("with Arcade physics, which package.json shows", self.said)
            (self.folder / "tmxcollider.json").unlink()

    def test_the_lines_work_in_rapier(self):
        before = ('import RAPIER from "@dimforge/rapier2d-compat"; await RAPIER.init();'
                  "const world = new RAPIER.World({ x: 0, y: 10 });")
        self.assertEqual(self.in_node("rapier", before, "world.bodies.len()"), 1)

    def test_the_lines_work_in_pymunk(self):
        self.assertEqual(self.run_in_python("pymunk", "import pymunk; space = pymunk.Space()",
                                            *self.lines("pymunk"), "print(len(space.bodies))"), "1")

    def test_the_lines_work_in_pygame(self):
        area = "sum(rect.w * rect.h for rect in level.solids) / 16 ** 2"
        self.assertEqual(self.run_in_python("pygame", *self.lines("pygame"), f"print({area})"), "5.0")

    def test_the_lines_work_in_planck(self):
        before = 'import * as planck from "planck"; const world = new planck.World();'
        self.assertEqual(self.in_node("planck", before, "world.getBodyCount()"), 1)

    def test_the_lines_work_in_matter(self):
        before = 'import Matter from "matter-js"; const engine = Matter.Engine.create();'
        self.assertEqual(self.in_node("matter", before, "engine.world.composites.length"), 1)

    def test_the_lines_work_in_box2d3_wasm(self):
        before = ('import factory from "box2d3-wasm"; const b2 = await factory();'
                  "const world = b2.b2CreateWorld(b2.b2DefaultWorldDef());")
        self.assertEqual(self.in_node("box2d3-wasm", before, "b2.b2World_GetCounters(world).bodyCount"), 1)

    def test_the_lines_work_in_box2d2(self):
        if not os.path.exists("/usr/include/box2d/b2_world.h"):
            self.skipTest("Box2D 2.4 is not installed")
        lines = self.lines("box2d2")
        self.write("game.cpp", "\n".join([*lines[:2], "int main() { b2World world({0, 10});", *lines[2:],
                                          "return loaded.bodies.size() != 1; }"]))
        self.run_tool("c++", "game.cpp", "-lbox2d", "-o", "game")
        self.run_tool(self.folder / "game")

    def test_the_lines_work_in_love(self):
        self.write("main.lua", "\n".join(["local world = love.physics.newWorld()", *self.lines("love"),
                                          "print(world:getBodyCount()) os.exit(0)"]))
        shutil.copy(ROOT / "tests/engines/love/conf.lua", self.folder)
        self.assertEqual(self.run_tool("love", "."), "1\n")
