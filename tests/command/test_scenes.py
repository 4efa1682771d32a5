"""The format tscn, as text. The suite godot loads such scenes into the real engine."""

import difflib
import random
import re

import mapmaker as make
from support import SAMPLES, Case


class Scenes(Case):
    def scene(self, *arguments):
        return self.program("export", "--format=tscn", *arguments).stdout

    def test_the_ending_chooses_it_and_a_check_notices_an_edit(self):
        self.write("a.tmx", make.tmx(["##.", "#.#"]))
        self.program("export", "a.tmx", "-o", "a.TSCN")
        self.assertEqual(self.read("a.TSCN"), self.scene("a.tmx"))
        self.assertTrue(self.read("a.TSCN").startswith("[gd_scene format=3]\n"))
        self.program("export", "a.tmx", "-o", "a.TSCN", "--check")
        self.write("a.tmx", make.tmx(["##.", "#.."]))
        self.program("export", "a.tmx", "-o", "a.TSCN", "--check", status=1)

    def test_build_makes_scenes_of_maps_and_of_a_world(self):
        self.write("a.tmx", make.tmx(["##"]))
        self.write("w.world", {"maps": [{"fileName": "a.tmx", "x": x, "y": 0} for x in (0, 32)]})
        self.write("tmxcollider.json", {"maps": ["w.world"], "outputs": [
            {"to": "out/{name}.tscn"}, {"to": "out/all.tscn", "stitch": True}]})
        self.program("build")
        self.assertEqual(self.read("out/a.tscn"), self.scene("a.tmx"))
        self.assertEqual(re.findall("size = (.*)", self.read("out/all.tscn")), ["Vector2(64, 16)"])
        self.assertIn('{"file": "a.tmx", "x": 32, "y": 0}', self.read("out/all.tscn"))

    def test_units_and_axes_change_nothing(self):
        self.copy_samples()
        for name in SAMPLES:
            self.assertEqual(self.scene(name, "--ppm=15", "--y-up"), self.scene(name), name)
        point = make.box(7, 9, 0, 0, id=1, point=True)
        self.write("a.tmx", make.tmx(["#", "#"], make.objects("Things", point)))
        text = self.scene("a.tmx", "--objects=Things", "--object-data", "--ppm=30", "--y-up")
        self.assertRegex(text, r'"Marker2D".*\nposition = Vector2\(7, 9\)\n.*"x": 7, "y": 9,')

    def test_a_small_edit_is_a_small_diff(self):
        rows = [[int(cell == "#") * (1 + y % 2) for cell in row]
                for y, row in enumerate(make.random_rows(random.Random(1), 40, 40))]
        rows[:3] = [[0] * 40] * 3
        for shape in ("boxes", "polygons", "chains"):
            texts = [self.scene(self.write("a.tmx", make.tmx([first] + rows[1:])),
                                "--material=ice=1;friction=0",
                                f"--shape={shape}").splitlines() for first in ([0] * 40, [2] * 33 + [0] * 7)]
            changes = [line[0] for line in difflib.unified_diff(*texts, n=0)][2:]
            self.assertGreater(len(texts[0]), 2000)
            self.assertEqual(changes.count("-"), 0)
            self.assertLess(changes.count("+"), 30)

    def test_a_dent_in_a_long_chain_changes_only_its_segments(self):
        rows = ["#" * 60, "#." * 30, "." * 60]
        texts = [self.scene(self.write("a.tmx", make.tmx(rows[:2] + [last])), "--shape=chains").splitlines()
                 for last in ("." * 60, "." * 30 + "#" + "." * 29)]
        self.assertLess(sum(line[0] == "+" for line in difflib.unified_diff(*texts, n=0)), 8)

    def test_equal_shapes_share_a_resource(self):
        text = self.scene(self.write("a.tmx", make.tmx(["#.#.##"])))
        self.assertEqual((text.count("[sub_resource"), text.count("shape = ")), (2, 3))

    def test_text_cannot_add_a_node(self):
        name = 'x"]\n[node name="evil" type="Node" parent="."]\nscript = 1'
        thing = make.box(0, 0, 8, 8, id=1, name=name,
                         properties=make.properties(**{name: name, "material": name}))
        text = self.scene(self.write("a.tmj", make.tmj(make.objects("Things", thing))), "--objects=Things",
                          "--object-data")
        self.assertEqual(len(re.findall(r'(?m)^\[node name="[^"\\]+" type="\w+"( parent="[^"\\]+")?\]$',
                                        text)), 3)
        self.assertEqual(len(re.findall(r"(?m)^(\[node|script)", text)), 3)

    def test_what_godot_cannot_hold_is_an_error(self):
        self.write("a.tmx", make.tmx(["#"]))
        for key in ("category", "mask"):
            self.refused(3, f'a.tscn: .*the {key} of material "far" .* the 32 that Godot has', "export",
                         "a.tmx", f"--material=far=0;{key}={2 ** 39}", "-o", "a.tscn")
        self.assertIn(f"collision_mask = {2 ** 32 - 3}\n",
                      self.scene("a.tmx", f"--material=m=0;mask={2 ** 64 - 3}"))
        self.write("a.tmx", make.tmx(make.tiles(["#"], chunks=[(600000, 0, ["#"])])))
        self.refused(3, r"at pixel 96000\d\d,\d+, but Godot's numbers", "export", "a.tmx", "--format=tscn")
