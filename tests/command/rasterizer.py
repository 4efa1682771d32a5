"""A test case that holds the program's shapes against what Tiled's tmxrasterizer draws."""

import math
import pathlib
import shutil
import subprocess

import mapmaker as make
import picture
from editor import TILED
from images import Image
from support import Case

RASTERIZER = TILED and shutil.which("tmxrasterizer", path=pathlib.Path(TILED).resolve().parent)
TILES = ("--layer", "Art")
OBJECTS = ("--objects", "Art", "--detect", "none")
# On a layer of a transparent colour Tiled still fills shapes, but its thick lines do not show.
NO_LINES = "#00ff0000"


class DrawnCase(Case):
    def setUp(self):
        super().setUp()
        self.editor = self.new_editor()
        if not RASTERIZER:
            self.skipTest(f"there is no tmxrasterizer beside {TILED}")

    def convert(self, option, kind, source, target):
        result = self.editor.run(option, kind, source, target, cwd=self.folder)
        self.assertEqual(result.returncode, 0, result.stdout)
        return target

    def write_sheet(self, sheet, document):
        for name, content in sheet.files.items():
            self.write(name, content)
        return self.write("a.tmj", document)

    def write_both(self, sheet, document):
        """Writes the map as TMJ, and has Tiled save it as TMX."""
        return [self.write_sheet(sheet, document), self.convert("--export-map", "tmx", "a.tmj", "a.tmx")]

    def render(self, name, *layers):
        shown = [word for layer in (*layers, "Origin") for word in ("--show-layer", layer)]
        result = subprocess.run([RASTERIZER, "--no-smoothing", *shown, name, "a.ppm"], cwd=self.folder,
                                env=self.editor.environment, timeout=120, stdout=subprocess.PIPE,
                                stderr=subprocess.STDOUT, encoding="utf-8", check=False)
        self.assertEqual(result.returncode, 0, result.stdout)
        return (self.folder / "a.ppm").read_bytes()

    def rasterize(self, name, *options):
        subprocess.run([RASTERIZER, "--no-smoothing", *options, name, "tiled.png"], cwd=self.folder,
                       env=self.editor.environment, timeout=120, capture_output=True, check=True)
        return Image.read(self.folder / "tiled.png")

    def lowered(self, sheet, shapes, rotation=0):
        """On isometric maps Tiled 1.8 draws a shape's shadow in its place, and the shape two pixels above."""
        lift = 2 * (sheet.layout["orientation"] == "isometric" and self.editor.is_1_8)
        angle = math.radians(rotation)
        return picture.moved(shapes, round(-lift * math.sin(angle)), round(lift * math.cos(angle)))

    def drawn(self, name):
        art = picture.from_ppm(self.render(name, "Art"), picture.RED, range(1, 256))
        self.assertTrue(art, "Tiled drew nothing")
        return art

    def drawn_colliders(self, sheet, name, art):
        self.edit(name, make.generated(self.read(name))["color"], NO_LINES)
        data = self.render(name, "Backdrop", "Colliders")
        fill = self.lowered(sheet, picture.from_ppm(data, picture.RED, range(1, 256)))
        # The black shadow of one piece hides parts of its neighbours, so on the art it counts as filled.
        shadow = self.lowered(sheet, picture.from_ppm(data, picture.BLUE, range(64)))
        return {y: fill.get(y, 0) | shadow.get(y, 0) & art.get(y, 0) for y in {*fill, *shadow}}

    def same(self, sheet, ours, theirs, what):
        wrong = {sheet.label_at(x, y): (x, y) for x, y in picture.strays(ours, theirs)}
        if wrong:
            lines = [f"  {label}, at pixel {where}" for label, where in wrong.items()]
            self.fail("\n".join([f"{what} on {sheet.layout}: {len(wrong)} misplaced", *lines[:20]]))

    def exports_match(self, sheet, names, source=TILES, art=None):
        art = art or self.drawn(names[0])
        for shape in ("boxes", "chains"):
            checked = None
            for name in names:
                found = self.export(name, "--ppm", "1", "--snap", "0", "--shape", shape, *source)["buildings"]
                if found != checked:
                    self.same(sheet, picture.of_colliders(found), art, f"{shape} of {name}")
                checked = found

    def check(self, sheet, document=None, source=TILES):
        self.exports_match(sheet, self.write_both(sheet, document or sheet.document()), source)

    def check_layer(self, sheet, document, source=TILES, shapes=("boxes", "chains")):
        """Tiled draws the generated objects on the art."""
        names = self.write_both(sheet, document)
        art = self.drawn(names[0])
        for name in names:
            for shape in shapes:
                updated = f"{shape}-{name}"
                self.program("update", name, "-o", updated, "--snap", "0", "--shape", shape, *source)
                self.same(sheet, self.drawn_colliders(sheet, updated, art), art, f"layer of {updated}")
