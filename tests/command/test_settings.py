"""Choosing layers, and where settings come from."""

import json
import re

import mapmaker as make
from support import ROOT, Case, covered

ROWS = ["#.", "##"]


def one_cell(x, name, **more):
    return make.tiles(["." * x + "#" + "." * (7 - x)], name, **more)


class Layers(Case):
    def columns(self, *arguments):
        return [x for x, _ in covered(self.export("a.tmx", *arguments))]

    def test_detection_by_name_and_by_property(self):
        self.write("a.tmx", make.tmx(
            one_cell(0, "COLLISIONS", visible=False), make.group("G", one_cell(1, "solid")),
            one_cell(2, "A", properties=make.properties(Solid=True)),
            one_cell(3, "B", properties=make.properties(collides=False)),
            one_cell(4, "C", properties=make.properties(collidable="true")),
            one_cell(5, "Collision 2"), one_cell(6, "D", properties=make.properties(solid="no"))))
        self.assertEqual(self.columns(), [0, 1, 2, 4])
        self.assertEqual(self.columns("--layer", "B", "--detect", "none"), [3])
        self.refused(3, "detect is none", "export", "a.tmx", "--detect", "none")

    def test_a_member_of_a_class_is_not_a_property_of_the_layer(self):
        nested = ('<properties><property name="physics" type="class"><properties>'
                  '<property name="solid" value="true"/></properties></property></properties>')
        self.write("a.tmx", make.tmx(one_cell(0, "Art")).replace("<data", nested + "<data"))
        self.refused(3, "no collision layer found", "export", "a.tmx", "--detect=layers")

    def test_names_paths_and_patterns(self):
        inner = make.group("In", one_cell(3, "Walls"))
        self.write("a.tmx", make.tmx(one_cell(0, "Walls"), one_cell(1, "walls"),
                                     make.group("Out", one_cell(2, "Стены"), inner),
                                     one_cell(4, "a/b"), one_cell(5, "W*"), one_cell(6, "Șosea")))
        for names, columns in [(["Walls"], [0, 3]), (["WALLS"], [0, 1, 3]), (["In/Walls"], [3]),
                               (["out/in/walls"], [3]), (["Out/*"], [2, 3]), (["стены"], [2]),
                               (["a/b"], [4]), (["W*"], [5]), (["*alls"], [0, 1, 3]),
                               (["walls", "a/b"], [1, 4]), (["șosea"], [6]), (["S\u0326osea"], [6])]:
            self.assertEqual(self.columns(*(f"--layer={name}" for name in names)), columns, names)

    def test_a_wrong_name_lists_the_layers(self):
        self.write("a.tmx", make.tmx(one_cell(0, "Ground"), make.group("G", one_cell(1, "Walls")),
                                     make.objects("Things")))
        listing = 'tile layers are "Ground", "G/Walls"; .*--layer'
        self.refused(3, '^a.tmx: no tile layer "Wall"; .*' + listing, "update", "a.tmx",
                     "--layer", "Ground", "--layer", "Wall")
        self.refused(3, "^a.tmx: no collision layer found; .*" + listing, "update", "a.tmx")
        self.refused(3, "that is a group", "export", "a.tmx", "--layer", "G")
        self.refused(3, "holds no tiles", "export", "a.tmx", "--layer", "Things")
        self.assertEqual(self.columns("--allow-empty"), [])
        self.assertIn('warning: no tile layer "Wall"',
                      self.program("export", "a.tmx", "--allow-empty", "--layer", "Wall").stderr)


class Sources(Case):
    def setting(self, name, *arguments):
        report = json.loads(self.program("settings", "--json", *arguments).stdout)
        return next((item["value"], item["from"]) for item in report["settings"]
                    if item["name"] == name)

    def stored(self, name="a.tmx"):
        found = make.values(make.generated(self.read(name)))
        return {key[len("tmxcollider."):]: value for key, value in found.items() if "." in key}

    def test_precedence(self):
        name = self.write("game/levels/a.tmx", make.tmx(ROWS))
        self.assertEqual(self.setting("ppm", name), (None, "default"))
        self.write("tmxcollider.json", {"ppm": 2, "y-up": True})
        self.write("game/tmxcollider.json", {"$schema": "x", "ppm": 4, "merge": None})
        self.assertEqual(self.setting("ppm", name), (4, "project"))
        self.assertEqual(self.setting("ppm"), (2, "project"))
        self.assertFalse(self.export(name)["yUp"])
        self.program("update", name, "--ppm", "8")
        self.assertEqual(self.setting("ppm", name), (8, "map"))
        self.assertEqual([self.export(name, *flags)["pixelsPerMeter"]
                          for flags in ([], ["--ppm", "0.5"], ["--unset", "ppm"], ["--reset"])],
                         [8, 0.5, 4, 4])
        self.assertRegex(self.program("export", name).stderr,
                         "warning: the map stores ppm = 8, which hides 4 in .*--unset ppm")

    def test_a_stored_list_that_adds_to_the_projects_hides_nothing(self):
        self.write("a.tmx", make.tmx(one_cell(0, "A"), one_cell(2, "B"), one_cell(4, "C")))
        self.write("tmxcollider.json", {"layer": ["A"]})
        for first, warnings in ("A", 0), ("B", 1):
            self.program("update", "a.tmx", "--layer", first, "--layer", "C")
            self.assertEqual(self.program("export", "a.tmx").stderr.count("which hides"), warnings)

    def test_a_higher_list_replaces_a_lower_one(self):
        self.write("a.tmx", make.tmx(one_cell(0, "A"), one_cell(2, "B"), one_cell(4, "C")))
        self.write("tmxcollider.json", {"layer": ["A", "B"]})
        self.assertEqual(covered(self.export("a.tmx")), [(0, 0), (2, 0)])
        self.assertEqual(covered(self.export("a.tmx", "--layer", "C")), [(4, 0)])

    def test_update_stores_its_flags_and_the_rule(self):
        title = 'a "b" <&> \\ é\n'
        for name, text in make.both(make.tmj(ROWS, make.tiles(ROWS, title))):
            self.write("tmxcollider.json", {"full-cells": True, "detect": "auto"})
            self.program("update", self.write(name, text), "--connectivity", "8", "--no-y-up")
            self.assertEqual(self.stored(name), {"connectivity": 8, "y-up": False, "detect": "layers"})
            self.assertNotIn("warning", self.program("update", name).stderr)
            self.refused(1, "settings changed", "update", name, "--check", "--y-up")
            self.program("update", name, "--layer", title, "--unset", "y-up", "--ppm", "2.50")
            self.assertEqual(self.stored(name), {"connectivity": 8, "detect": "layers", "ppm": 2.5,
                                                 "layer": json.dumps([title], ensure_ascii=False)})
            self.untouched(name)
            self.program("update", name, "--reset")
            self.assertEqual(self.stored(name), {"detect": "layers"})
            self.untouched(name, "--reset")

    def test_stored_settings_as_a_designer_types_them(self):
        self.program("update", self.write("a.tmx", make.tmx(one_cell(3, "Walls"))), "--layer", "Walls",
                     "--y-up")
        self.edit("a.tmx", ' value="[&quot;Walls&quot;]"/>', ">Walls</property>")
        self.edit("a.tmx", 'type="bool" value="true"', 'value="True"')
        self.untouched("a.tmx", "--y-up", "--layer", "Walls")
        self.assertTrue(self.export("a.tmx")["yUp"])

    def test_what_this_version_does_not_know_is_refused(self):
        self.program("update", self.write("a.tmx", make.tmx(ROWS)), "--merge", "best")
        clean = self.read("a.tmx")
        for old, new, words in [('"int" value="1"', '"int" value="3"', "upgrade"),
                                ("tmxcollider.merge", "tmxcollider.later", "unknown setting"),
                                ('"best"', '"worst"', 'tmxcollider.merge is "worst"')]:
            self.write("a.tmx", clean.replace(old, new))
            for command in ("update", "export"):
                self.refused(3, rf"^a.tmx:1\d: .*{words}", command, "a.tmx")
        self.write("a.tmx", clean.replace("tmxcollider.merge", "tmxcollider.later"))
        self.program("update", "a.tmx", "--reset")
        self.assertEqual(self.stored(), {"detect": "layers"})

    def test_mistakes_in_the_project_file(self):
        self.write("a.tmx", make.tmx(ROWS))
        for text, words in [('"marge": "best"', 'no setting "marge"; .*merge'), ('"ppm": 0', "ppm"),
                            ('"y-up": "yes"', "true or false"), ('"merge": ["best"]', "wrong kind"),
                            ('"ppm": 1,', "no comma after"), ('"ppm": 1, "ppm": 2', "twice"),
                            ('"output": "x"', 'no setting "output"')]:
            self.write("tmxcollider.json", "{\n" + text + "\n}\n")
            self.refused(3, f"tmxcollider.json:2: .*{words}", "update", "a.tmx")

    def test_origin_finds_the_project_and_the_tilesets_of_a_scratch_copy(self):
        self.write("game/tmxcollider.json", {"ppm": 4})
        self.write("game/t.tsx", "<tileset/>")
        self.write("tmp/tmxcollider.json", {"ppm": 9})
        name = self.write("tmp/a", make.tmx(ROWS, tilesets=[{"firstgid": 1, "source": "t.tsx"}]))
        self.assertEqual(self.export(name, "--origin", "game/new.tmx")["pixelsPerMeter"], 4)
        self.assertEqual(self.export(name, "--origin=", "--full-cells")["pixelsPerMeter"], 16)

    def test_the_help_and_the_manual_name_every_setting(self):
        names = [item["name"] for item in json.loads(self.program("settings", "--json").stdout)["settings"]]
        manual = (ROOT / "docs/settings.md").read_text(encoding="utf-8")
        self.assertEqual(re.findall(r"(?m)^\| `--([a-z-]+)", manual), names)
        for name in names:
            self.assertRegex(self.program("export", "--help").stdout, rf"\n  --(\[no-\])?{name}\s")
