"""The manual's page of each engine is followed as a user would: its commands, and then its first code."""

import functools
import pathlib
import re
import shlex
import shutil

import browser
import loaders
import shipping
from support import ROOT, every
from test_init import EngineCase

INDEX = """<!doctype html><body>
<script type="importmap">{"imports": {"phaser": "./phaser.esm.min.js"}}</script>
<script>
const post = (result) => fetch("/", { method: "POST", body: JSON.stringify(result) });
console.log = (value) => typeof value === "number" && post(value);
onerror = post;
</script>
<script type="module" src="game.mjs" onerror="post('game.mjs did not load')"></script>"""


class Pages(EngineCase):
    def run_in_browser(self, *lines):
        """Gives the first number that the game logs."""
        loaders.need(browser.CHROMIUM, "Chromium")
        loaders.need_package("engines", "phaser")
        shutil.copy(loaders.DRIVERS / "node_modules/phaser/dist/phaser.esm.min.js", self.folder)
        self.write("index.html", INDEX)
        self.write("game.mjs", "\n".join(lines))
        with browser.Page(self.folder, "") as page:
            return page.result()

    def run_in_love(self, code):
        shutil.copy(ROOT / "tests/engines/love/conf.lua", self.folder)
        self.write("main.lua", code + "os.exit(0)")
        return self.run_tool("love", ".")

    def run_compiled(self, compiler, name, flags, code):
        self.run_tool(compiler, self.write(name, code), *flags, "-o", "game")
        return self.run_tool(self.folder / "game")

    def follow(self, engine, language, scale, run=None):
        """The body, a metre high, comes to stand on the ground, where the code's last comment says."""
        page = f"docs/engines/{engine}.md"
        for path in ROOT.glob("maps/platformer.*"):
            shutil.copy(path, self.folder)
        for command in shipping.blocks(page, "sh")[0].splitlines():
            self.program(*shlex.split(command)[1:])
        shutil.copy(ROOT / re.search(r"`(plugin/\S+)`", (ROOT / page).read_text("utf-8"))[1], self.folder)
        code = shipping.blocks(page, language)[0]
        self.assertLessEqual(len(re.findall(r"(?m)^(?!import|#include|\W*$)", code)), 10)
        run = run or functools.partial(self.run_in_node if language == "js" else self.run_in_python, engine)
        boxes = every(self.export("platformer.tmj", "--shape=boxes"), "boxes")
        ground = min(box["cy"] - box["hh"] for box in boxes
                     if abs(box["cx"] - 2.5) < box["hw"] and box["cy"] > 10)
        for height in (run(code), re.findall(r"(?://|--|#) ([\d.]+)", code)[-1]):
            self.assertAlmostEqual(float(height) / scale, ground - 0.5, delta=0.05)

    def test_box2d3(self):
        if not loaders.BOX2D3:
            self.skipTest("TMXCOLLIDER_BOX2D3 does not name an installed Box2D v3")
        prefix = pathlib.Path(loaders.BOX2D3)
        flags = ["-isystem", prefix / "include", prefix / "lib/libbox2d.a", "-lm"]
        self.follow("box2d3", "c", 1, functools.partial(self.run_compiled, "cc", "game.c", flags))

    def test_box2d3_wasm(self):
        self.follow("box2d3-wasm", "js", 1)

    def test_box2d2(self):
        loaders.box2d2()
        self.follow("box2d2", "cpp", 1, functools.partial(self.run_compiled, "c++", "game.cpp", ["-lbox2d"]))

    def test_planck(self):
        self.follow("planck", "js", 1)

    def test_rapier(self):
        self.follow("rapier", "js", 1)

    def test_matter(self):
        self.follow("matter", "js", 16)

    def test_phaser(self):
        self.follow("phaser", "js", 16, self.run_in_browser)

    def test_love(self):
        self.follow("love", "lua", 16, self.run_in_love)

    def test_pymunk(self):
        self.follow("pymunk", "python", 16)

    def test_pygame(self):
        self.follow("pygame", "python", 16)

    def in_a_scene(self, engine, physics, before, after):
        """Runs the lines that init prints."""
        imports, preload, create = self.lines(engine)
        return self.run_in_browser(
            'import * as Phaser from "phaser";', imports,
            f'new Phaser.Game({{ type: Phaser.HEADLESS, physics: {{ default: "{physics}" }}, scene: {{',
            "preload() {", preload, "}, create() {", before, create, f"console.log({after}); }} }} }});")

    def test_the_lines_of_init_work_in_phaser(self):
        self.assertEqual(self.in_a_scene("phaser", "arcade", "const player = this.add.zone(0, 0, 8, 8);",
                                         "this.physics.world.staticBodies.size"), 3)

    def test_the_lines_of_init_work_in_phaser_with_matter(self):
        self.assertEqual(self.in_a_scene("phaser-matter", "matter", "",
                                         "this.matter.world.localWorld.composites.length"), 1)
