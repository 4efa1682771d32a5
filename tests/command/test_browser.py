"""The real Phaser and Pixi, in headless Chromium, load an atlas and put its buildings back."""

import base64
import shutil

from browser import CHROMIUM, Page
from images import CLEAR, Image
from rasterizer import DrawnCase
from support import ROOT, covered, extents

MODULES = ROOT / "tests/pictures/node_modules"
SCRIPTS = {"page.mjs": ROOT / "tests/pictures/page.mjs", "matter.mjs": ROOT / "plugin/matter/tmxcollider.mjs",
           "phaser.js": MODULES / "phaser/dist/phaser.js", "pixi.mjs": MODULES / "pixi.js/dist/pixi.mjs"}


class Browser(DrawnCase):
    def setUp(self):
        super().setUp()
        if not CHROMIUM or not MODULES.exists():
            self.skipTest("Chromium or Phaser is not installed; tests/run --all installs them")
        self.copy_samples()
        for name, path in SCRIPTS.items():
            shutil.copy(path, self.folder / name)
        self.write("index.html", '<!doctype html><body><script src="phaser.js"></script>'
                                 '<script type="module" src="page.mjs"></script>')

    def visit(self, query):
        with Page(self.folder, f"?{query}") as page:
            result = page.result()
        self.assertNotIn("error", result)
        return result

    def check(self, engine, *flags):
        """The page shows Tiled's picture on the solid cells, and nothing elsewhere."""
        self.program("atlas", "town.tmx", "-o", "sheet.png", *flags)
        wanted = self.rasterize("town.tmx", "--hide-layer", "Spawns")
        result = self.visit(f"{engine},{wanted.width},{wanted.height}")
        shown = Image.read(self.folder / self.write("shown.png", base64.b64decode(result["picture"])))
        solid = set(covered(self.export("town.tmx")))
        wrong = [(x, y) for y in range(wanted.height // 16) for x in range(wanted.width // 16)
                 if shown.part(16 * x, 16 * y, 16, 16).data
                 != (wanted.part(16 * x, 16 * y, 16, 16).data if (x, y) in solid else CLEAR * 256)]
        self.assertEqual(wrong, [])
        return result

    def test_phaser_shows_the_buildings_with_their_bodies(self):
        bodies = self.check("phaser")["bodies"]
        self.assertEqual(sorted(map(tuple, bodies)), sorted(extents(self.export("town.tmx", "--ppm=1"))))

    def test_phaser_loads_several_pages(self):
        self.check("phaser", "--max-size=256", "--power-of-two")
        self.assertIn("sheet-3.png", self.files())

    def test_pixi_finds_the_other_pages_by_itself(self):
        self.check("pixi", "--max-size=256")
