"""The extension, in the real Tiled."""

import json
import re
import shutil

import mapmaker as make
from support import PROGRAM, ROOT, SAMPLES, Case, covered
from test_update import ROWS, boxes, ours, rectangle

TILESETS = [{"firstgid": 1, "source": str(ROOT / "maps/town.tsx")}]
NEW_LAYER = {"tmxcollider": 1, "tmxcollider.readable-layer": True}


class InEditor(Case):
    def setUp(self):
        super().setUp()
        self.editor = self.new_editor()
        self.editor.install(PROGRAM)
        self.beside = self.editor.extensions / "tmxcollider/tmxcollider"

    def tearDown(self):
        self.assertEqual(list(self.editor.scratch.glob("tmxcollider*")), [])

    def small_map(self, *layers, name="a.tmx", **more):
        document = make.tmj(*layers, tilesets=TILESETS, **more)
        return self.write(name, document if name.endswith("j") else make.as_tmx(document))

    def play(self, scenario, *arguments):
        result, messages = self.editor.play(scenario, *arguments, cwd=self.folder)
        self.messages = "\n".join(messages)
        self.assertNotRegex(self.messages, r"(?m)^(?!.*is not a version).* (--[a-z]|-o\b)")
        return result

    def script(self, name, body):
        (self.folder / self.write(name, f"#!/bin/sh\n{body}\n")).chmod(0o755)
        return str(self.folder / name)

    def layer(self, name="a.tmx"):
        return make.generated(self.read(name))


class Generate(InEditor):
    def agrees_with_the_command(self, name, scenario="generateAndSave"):
        flags = [] if make.generated_layers(self.read(name)) else ["--readable-layer"]
        self.program("update", name, *flags, "-o", "by-command")
        self.play(scenario, name)
        self.assertNotIn("error", self.messages)
        self.untouched(name)
        theirs = self.layer("by-command")
        self.assertEqual((self.layer(name)["name"], make.values(self.layer(name))),
                         (theirs["name"], make.values(theirs)))
        self.assertEqual(make.figures(self.layer(name)), make.figures(theirs))

    def test_generate_undo_redo_save_and_again(self):
        self.copy_samples()
        for name in SAMPLES:
            self.agrees_with_the_command(name, "undoAndRedo")
            self.assertRegex(self.messages,
                             rf"(?m)^{name}: \d+ cells, .* added.*\n(.*hint.*\n)?.*is up to date$")
            self.assertEqual(self.layer(name)["color"], "#ff00ff")

    def test_a_map_that_the_command_updated_stays_unmodified(self):
        self.copy_samples()
        self.program("update", "town.tmx", "--merge", "vertical")
        self.play("changesNothing", "town.tmx")
        self.assertIn("up to date", self.messages)

    def test_one_painted_cell_changes_only_its_building(self):
        self.copy_samples()
        self.program("update", "town.tmx")
        result = self.play("paintOneCell", "town.tmx")
        self.assertEqual([shape for shape in result["before"] if shape not in result["after"]],
                         [[5, 400, 0, 64, 32, "25,0"]])
        self.assertEqual([shape for shape in result["after"] if shape not in result["before"]],
                         [[69, 384, 0, 80, 16, "24,0"], [70, 400, 16, 64, 16, "24,0"]])
        self.assertEqual(result["after"], sorted(result["after"], key=lambda shape: shape[2:0:-1]))
        self.untouched("town.tmx")

    def test_a_long_sitting_of_painting_generating_and_undoing(self):
        self.copy_samples()
        self.play("paintAtRandom", "town.tmx")
        self.assertNotIn("error", self.messages)
        self.untouched("town.tmx")
        shapes = make.shapes(self.layer("town.tmx"))
        self.assertEqual(shapes, sorted(shapes, key=lambda shape: shape[2:0:-1]))

    def test_a_layer_in_a_group_after_a_merge(self):
        link = {"name": "to", "type": "object", "value": 30}
        old = boxes() + [{"id": 30, "name": "mine"}]
        old[1] = rectangle(30, 64, 0, 16, 32, "4,0", name="tower", type="Keep",
                           properties=make.properties(hp=3) + [link])
        name = self.small_map(make.tiles([".#..#", "#...#", "..#.."], offsetx=3),
                              make.group("G", ours(*old, name="Mine"), offsetx=3), nextobjectid=4)
        self.agrees_with_the_command(name)
        tower = self.layer()["objects"][1]
        self.assertEqual((tower["id"], tower["name"], tower["type"], make.values(tower)),
                         (31, "tower", "Keep", {"building": "4,0", "hp": 3, "to": "30"}))

    def test_chains_circles_and_lines_and_new_ids_for_them(self):
        things = make.objects("Things", make.box(40, 0, 8, 8, id=1, ellipse=True),
                              make.polygon(0, 40, [(0, 0), (9.5, 3), (20, 0)], "polyline", id=2))
        self.write("tmxcollider.json", {"shape": "chains", "objects": "Things",
                                        "material": "ice=1;friction=1;mask=-1"})
        name = self.small_map([[1, 2], [0, 1]], things, nextobjectid=3)
        self.agrees_with_the_command(name)
        self.edit(name, 'name="Things">', 'name="Things"/><objectgroup name="Merged"><object id="3"/>'
                  '<object id="4"/><object id="5"/></objectgroup><objectgroup name="Things">')
        self.agrees_with_the_command(name)
        self.assertEqual([thing["id"] for thing in self.layer()["objects"]], [6, 7, 8])

    def test_a_new_layer_passes_stale_counters(self):
        name = self.small_map(ROWS, make.objects("Things", {"id": 4}, id=6), nextlayerid=1)
        self.agrees_with_the_command(name)
        self.assertEqual(self.layer()["id"], 7)

    def test_a_designers_work_is_not_removed_unasked(self):
        self.play("changesNothing", self.small_map(["."], ours(rectangle(1, 0, 0, 8, 8, "0,0", name="x"))))
        self.assertRegex(self.messages, r'^error: a.tmx: object 1 \("x"\).*Generate Colliders and confirm$')

    def test_every_generated_layer_is_updated(self):
        name = self.small_map(ROWS, ours(name="A"), ours(name="B"))
        self.play("generateAndSave", name)
        for layer in "AB":
            self.untouched(name, "--object-layer", layer)

    def test_the_switch_for_drawing_is_remembered(self):
        self.program("update", self.small_map(ROWS))
        self.assertEqual([self.play("switchWhileDrawing", "a.tmx") for _ in range(3)],
                         [[True], [False], [True]])

    def test_a_map_that_was_never_saved(self):
        self.write("home/tmxcollider.json", {"layer": "not for this map"})
        self.assertEqual(self.play("neverSaved"), [[1, 8, 16, 8, 8, "1,2"]])
        self.assertRegex(self.messages, "^untitled map: 1 cell,")

    def test_unsaved_tileset_edits_count(self):
        self.copy_samples()
        self.assertEqual(self.play("editTileset", "town.tmx"), [0, 0, 3, 3])
        self.assertNotRegex(self.messages, "warning|error|tmxcollider-")

    def test_an_offset_that_only_one_format_keeps_whole(self):
        for name in ("a.tmx", "a.tmj"):
            self.play("dragLayer", self.small_map([".#", "#."], name=name))
            self.untouched(name)

    def test_errors_say_what_to_do_in_the_editor(self):
        self.play("changesNothing", self.small_map(make.tiles(ROWS, "Art")))
        self.assertRegex(self.messages, '^error: a.tmx: no collision layer.*"Art".*Use Selected Layers')

    def test_warnings_and_hints_name_menu_entries(self):
        self.write("tmxcollider.json", {"merge": "none", "object-class": "Door"})
        self.program("update", self.small_map(ROWS), "--merge", "vertical")
        self.play("generateAndSave", "a.tmx")
        self.assertRegex(self.messages, "(?m)^warning: a.tmx: the map stores merge = .*; to follow that "
                                        "file, give merge its value under Map > Collider Settings$")
        self.assertRegex(self.messages, '(?m)^warning: a.tmx: object-class "Door" matches no object; '
                                        "correct object-class under Map > Collider Settings$")
        things = make.objects("Collision", make.box(0, 0, 5, 5, id=1))
        self.write("tmxcollider.json", {})
        self.play("generateAndSave", self.small_map(ROWS, things))
        self.assertRegex(self.messages, "(?m)^a.tmx: hint: .*left out.*; .* detect to all under Map > .*$")

    def test_a_missing_tileset_and_a_missing_layer(self):
        for settings, rows, advice in [
                ({}, [[900]], "mend that, or turn on full-cells under Map > Collider Settings"),
                ({"layer": "Walls"}, ROWS, "; select the solid layers, then choose Map > Use Selected .*")]:
            self.write("tmxcollider.json", settings)
            tilesets = [*TILESETS, {"firstgid": 900, "source": "gone.tsx"}]
            self.play("changesNothing", self.write("a.tmx", make.tmx(rows, tilesets=tilesets)))
            self.assertRegex(self.messages, f"^error: a.tmx: .*{advice}$")

    def test_an_error_in_another_file_keeps_its_line(self):
        self.write("tmxcollider.json", '{\n"merge": "fast"}')
        self.play("changesNothing", self.small_map(ROWS))
        self.assertRegex(self.messages, '^error: .*/tmxcollider.json:2: merge is "fast"; make it [^;]*$')

    def test_a_real_map(self):
        source = self.corpus() / "tmwa-client-data"
        name = self.write("game/maps/001-1.tmx", (source / "maps/001-1.tmx").read_bytes())
        (self.folder / "game/tilesets").symlink_to(source / "tilesets")
        self.agrees_with_the_command(name, "undoAndRedo")
        self.assertIn("14864 cells, 120 buildings, 354 boxes", self.messages)


class Settings(InEditor):
    def test_the_project_file_is_honoured_and_not_stored(self):
        self.write("tmxcollider.json", {"layer": ["Art"], "merge": "none"})
        name = self.small_map(make.tiles(["##"], "Art"), name="levels/a b é #%.tmx")
        self.play("generateAndSave", name)
        self.assertEqual((len(self.layer(name)["objects"]), make.values(self.layer(name))),
                         (2, NEW_LAYER))
        self.untouched(name)

    def test_so_are_its_base_its_overrides_and_the_maps_properties(self):
        self.write("base.json", {"overrides": [{"maps": "game/rooms/*", "layer": "Art"}]})
        self.write("game/tmxcollider.json", {"extends": "../base.json"})
        name = self.small_map(make.tiles(["##"], "Art"), name="game/rooms/a.tmx",
                              properties=make.properties(**{"tmxcollider.merge": "none"}))
        self.play("generateAndSave", name)
        self.assertEqual((len(self.layer(name)["objects"]), make.values(self.layer(name))),
                         (2, NEW_LAYER))
        self.untouched(name)

    def test_the_selected_layers_become_the_source(self):
        name = self.small_map(make.group("G", make.tiles(["#..."], "Walls")), make.tiles([".#.."], "Walls"),
                              make.group("Props", make.tiles(["..#."], "-Bäume")), ["...#"])
        self.play("useSelectedLayers", name)
        self.assertEqual(json.loads(make.values(self.layer())["tmxcollider.layer"]), ["G/Walls", "-Bäume"])
        self.assertEqual(covered(self.export(name)), [(0, 0), (2, 0)])
        self.untouched(name)

    def test_a_selected_object_layer_becomes_the_source(self):
        name = self.small_map(ROWS, make.objects("Props", make.box(0, 0, 5, 5, id=1)), nextobjectid=2)
        self.play("useProps", name)
        self.assertEqual(make.shapes(self.layer()), [(2, 0, 0, 5, 5, "object:1")])
        self.untouched(name)

    def test_every_setting_of_the_program_can_be_changed(self):
        self.write("tmxcollider.json", {"y-up": True})
        self.program("update", self.small_map(ROWS), "--connectivity", "8", "--no-y-up")
        names = self.play("changeEverySetting", "a.tmx")
        table = json.loads(self.program("settings", "--json").stdout)["settings"]
        self.assertEqual({item["name"] for item in table} - set(names), {"object-layer"})
        self.assertEqual(make.values(self.layer()), {**NEW_LAYER, **{
            "tmxcollider." + name: value for name, value in {
                "layer": '["Collision", "a|b é"]', "detect": "none", "allow-empty": True,
                "separate": '["@layer:Collision & @map"]', "border": "left,top", "fill-closed-lines": True,
                "object-data": True,
                "full-cells": True, "merge": "none", "ppm": 2.5, "update-on-save": True}.items()}})
        self.untouched("a.tmx")

    def test_a_wrong_value_is_explained_and_changes_nothing(self):
        message = self.play("setPpmToZero", self.small_map(ROWS))
        self.assertRegex(message, '^ppm is "0"; make it a number[^;]*$')


class OnSave(InEditor):
    def widths(self):
        return [shape[3] for shape in make.shapes(self.layer())]

    def test_the_switch_is_remembered_with_the_map(self):
        self.play("updateOnSave", self.small_map(["#..."]))
        self.assertEqual(self.widths(), [32])
        self.play("paintAndSave", "a.tmx")
        self.assertEqual(self.widths(), [32, 16])
        self.untouched("a.tmx")
        self.play("stopUpdateOnSave", "a.tmx")
        self.assertEqual(self.widths(), [32, 16])
        self.program("update", "a.tmx", "--check", status=1)

    def test_the_project_file_turns_it_on_for_maps_with_a_generated_layer(self):
        self.write("tmxcollider.json", {"update-on-save": True})
        self.play("paintAndSave", self.small_map(["#..."]))
        self.assertEqual((make.generated_layers(self.read("a.tmx")), self.messages), ([], ""))
        self.program("update", self.small_map(["#..."]))
        self.play("paintAndSave", "a.tmx")
        self.assertEqual(self.widths(), [16, 16])

    def test_an_override_turns_it_on_and_a_property_of_the_map_wins(self):
        for in_project, in_map in [(True, None), (False, True), (True, False)]:
            self.write("tmxcollider.json", {"overrides": [{"maps": "a.tmx", "update-on-save": in_project}]})
            values = {} if in_map is None else {"tmxcollider.update-on-save": in_map}
            self.program("update", self.small_map(["#..."], properties=make.properties(**values)))
            self.play("paintAndSave", "a.tmx")
            self.assertEqual(self.widths(), [16] if in_map is False else [16, 16])

    def test_the_tick_follows_the_project_after_the_first_generate(self):
        self.write("tmxcollider.json", {"update-on-save": True})
        self.play("generateAndClickTheSwitch", self.small_map(["#..."]))
        self.assertIs(make.values(self.layer())["tmxcollider.update-on-save"], False)

    def test_a_layer_for_yati_keeps_the_switch_without_a_dot(self):
        self.program("update", self.small_map(["#..."]), "--importer=yati", "--shape=chains",
                     "--update-on-save")
        self.play("paintAndSave", "a.tmx")
        self.untouched("a.tmx")
        self.assertEqual(self.read("a.tmx").count('name="build_mode" type="int"'), 2)
        self.play("stopUpdateOnSave", "a.tmx")
        self.assertIs(make.values(self.layer())["tmxcollider_update_on_save"], False)

    def test_a_tick_that_an_undo_has_outdated_is_told(self):
        self.program("update", self.small_map(["#..."]))
        self.play("undoUpdateOnSave", "a.tmx")
        self.assertRegex(self.messages, "warning: Update Colliders on Save is no longer on")

    def test_a_failure_does_not_stop_the_save(self):
        self.program("update", self.small_map(["#..."]), "--update-on-save")
        self.beside.unlink()
        self.play("paintAndSave", "a.tmx")
        self.assertRegex(self.messages, "^error: The map is saved without updating.*not found")
        self.assertEqual((covered(self.export("a.tmx")), self.widths()), ([(0, 0), (3, 0)], [16]))


class Export(InEditor):
    def export_map(self, *arguments):
        return self.editor.run("--export-map", *arguments, cwd=self.folder)

    def remember_export(self):
        self.edit("a.tmx", "<tileset", '<editorsettings><export target="out.json" format="tmxcollider"/>'
                                       "</editorsettings><tileset")

    def test_the_command_line_gives_what_the_command_gives(self):
        self.copy_samples()
        self.write("tmxcollider.json", {"ppm": 30, "y-up": True})
        self.program("update", "town.tmx", "--merge", "vertical")
        odd = self.small_map(make.tiles(ROWS, offsetx=0.123456789), name="deep/é a.tmx")
        for name in (*SAMPLES, odd):
            result = self.export_map("tmxcollider", name, "{name} é.json")
            self.assertEqual(result.returncode, 0, result.stdout)
            self.assertNotIn("warning", result.stdout)
            self.assertEqual(self.read("{name} é.json"), self.program("export", name).stdout)

    def test_every_format_is_offered_and_tileds_own_keep_their_endings(self):
        self.small_map(ROWS)
        formats = re.search("use one of: (.*)",
                            self.program("export", "a.tmx", "--format=?", status=2).stderr)
        names = set(re.findall(r"\w+", formats[1])) - {"json"}
        self.assertEqual(set(re.findall(r"tmxcollider-(\w+)", self.editor.run("--export-formats").stdout)),
                         names)
        self.assertEqual(self.export_map("tmxcollider-tscn", "a.tmx", "a.tscn").returncode, 0)
        self.program("export", "a.tmx", "-o", "a.tscn", "--check")
        self.assertEqual(self.export_map("a.tmx", "own.lua").returncode, 0)
        self.assertIn("tiledversion", self.read("own.lua"))
        self.edit("a.tmx", "<tileset", '<editorsettings><export target="out.h" format="tmxcollider-c"/>'
                                       "</editorsettings><tileset")
        self.play("exportAs", "a.tmx")
        self.program("export", "a.tmx", "-o", "out.h", "--check")

    def test_the_editor_exports_unsaved_edits_with_the_projects_settings(self):
        self.write("tmxcollider.json", {"ppm": 2})
        self.small_map(["#..."])
        self.remember_export()
        self.play("exportAs", "a.tmx")
        self.assertEqual(self.read("out.json"), self.program("export", "a.tmx").stdout)
        self.assertEqual(covered(json.loads(self.read("out.json"))), [(0, 0), (1, 0)])

    def test_the_editor_exports_with_the_selected_generated_layer(self):
        self.small_map(["#..."])
        for name, ppm in [("B", "2"), ("A", "4")]:
            self.program("update", "a.tmx", "--object-layer", name, "--ppm", ppm)
        self.remember_export()
        self.play("exportLayerB", "a.tmx")
        self.assertEqual(json.loads(self.read("out.json"))["pixelsPerMeter"], 2)

    def test_a_map_that_tiled_cannot_write_as_json(self):
        self.small_map(ROWS)
        self.edit("a.tmx", "<tileset", '<properties><property name="p" type="class" propertytype="C">'
                  '<properties><property name="to" type="object" value="1"/></properties></property>'
                  "</properties><tileset")
        self.assertEqual(self.export_map("tmxcollider", "a.tmx", "out.json").returncode, 0)
        self.assertEqual(self.read("out.json"), self.program("export", "a.tmx").stdout)

    def test_failures_give_their_reason_and_status(self):
        art = self.small_map(make.tiles(ROWS, "Art"), name="art.tmx")
        for source, target, words in [(art, "out.json", "art.tmx: no collision layer"),
                                      (self.small_map(ROWS), art, "a Tiled map, and is not overwritten; "
                                                                  "choose another file name")]:
            before = self.read(art)
            result = self.export_map("tmxcollider", source, target)
            self.assertEqual((result.returncode, self.read(art)), (1, before))
            self.assertIn(words, result.stdout)

    def test_tileds_own_formats_are_still_told_by_their_extensions(self):
        for target in ("out.json", "out.tmx"):
            self.assertEqual(self.export_map(self.small_map(ROWS), target).returncode, 0)
            self.assertEqual(make.parse(self.read(target))["layers"][0]["name"], "Collision")


class Finding(InEditor):
    def fails(self, pattern):
        self.play("changesNothing", self.small_map(ROWS))
        self.assertRegex(self.messages, "^error: " + pattern)
        result = self.editor.run("--export-map", "tmxcollider", "a.tmx", "out.json", cwd=self.folder)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, pattern)

    def test_the_variable_then_beside_the_script_then_the_path(self):
        self.small_map(ROWS)
        places = ["named", "home/config/tiled/extensions/tmxcollider/tmxcollider", "home/bin/tmxcollider"]
        for place in places:
            self.script(place, f'echo {place} > used; exec "{PROGRAM}" "$@"')
        self.editor.environment["TMXCOLLIDER"] = str(self.folder / "named")
        for place in places:
            self.play("generateAndSave", "a.tmx")
            self.assertEqual(self.read("used").strip(), place)
            self.editor.environment.pop("TMXCOLLIDER", None)
            (self.folder / place).unlink()

    def test_a_missing_program_and_none_from_the_maps_folder(self):
        self.beside.unlink()
        self.script("tmxcollider", "echo > used")
        self.editor.environment["PATH"] = ".::"
        self.fails("The program tmxcollider was not found.*Copy it into .*extensions/tmxcollider")
        self.assertFalse((self.folder / "used").exists())
        self.editor.environment["TMXCOLLIDER"] = "/nowhere/tmxcollider"
        self.fails("The variable TMXCOLLIDER names /nowhere/tmxcollider")

    def test_an_incompatible_program(self):
        newer = f'"{PROGRAM}" "$@" | {shutil.which("sed")} \'s/"version": 1/"version": 2/\''
        older = "echo 'tmxcollider: there is no option --diagnostics=json' >&2; exit 2"
        other_flags = f'"{PROGRAM}" "$@" --unknown'
        for body in (newer, older, other_flags, "echo hello", "echo '{\"level\": 1}' >&2; exit 3"):
            self.editor.environment["TMXCOLLIDER"] = self.script("other", body)
            self.fails(".*other is not a version of tmxcollider.*install-extension")

    def test_a_program_that_cannot_start(self):
        self.script(self.beside, "echo 'error while loading shared libraries: libxml2.so.2' >&2; exit 127")
        self.fails(".*tmxcollider cannot start on this system .*libxml2.so.2.*-tiled.zip needs no program")

    def test_advice_follows_a_hints_code_and_setting(self):
        cases = [("left-out", "detect", "set detect to all under Map > Collider Settings"),
                 ("left-out", "layer", "in layer under Map > Collider Settings, or .* as Solid"),
                 ("left-out", "objects", "in objects under Map > Collider Settings, or .* as Solid"),
                 ("class-without-project", "project", "or open the project in Tiled")]
        hints = [json.dumps({"level": "hint", "code": code, "setting": setting, "problem": setting,
                             "message": f"{setting}; pass --{setting}"}) for code, setting, _ in cases]
        self.editor.environment["TMXCOLLIDER"] = self.script(
            "hinting", "".join(f"echo '{hint}' >&2\n" for hint in hints) + f'exec "{PROGRAM}" "$@"')
        self.play("generateAndSave", self.small_map(ROWS))
        for _, setting, advice in cases:
            self.assertRegex(self.messages, f"(?m)^hint: {setting}[;,] .*{advice}$")

    def test_a_program_that_hangs(self):
        self.editor.environment.update(
            TMXCOLLIDER=self.script("slow", f"exec {shutil.which('sleep')} 100"), TMXCOLLIDER_TIMEOUT="0.3")
        self.fails(".*slow gave no answer in 0.3 s and was stopped")

    def test_the_folder_copied_by_hand(self):
        shutil.rmtree(self.beside.parent)
        shutil.copytree(ROOT / "plugin/tiled", self.editor.extensions / "any name é")
        shutil.copy(PROGRAM, self.editor.extensions / "any name é")
        result = self.editor.run("--export-map", "tmxcollider", self.small_map(ROWS), "out", cwd=self.folder)
        self.assertEqual(self.read("out"), self.program("export", "a.tmx").stdout, result.stdout)

    def install_into_project(self):
        project = self.folder / self.write("game.tiled-project", {"folders": ["."]})
        self.write("game.tiled-session", {"project": project.name})
        self.program("install-extension", "--project", project)
        escaped = "".join(letter if letter.isascii() else f"\\x{ord(letter):x}" for letter in str(project))
        with open(self.editor.preferences, "a", encoding="utf-8") as file:
            file.write(f"[Scripting]\nEnabledProjects={escaped}\n")
        self.editor.extensions = self.folder / "extensions"
        return project

    def test_installed_into_a_project(self):
        shutil.rmtree(self.beside.parent)
        project = self.install_into_project()
        self.editor.environment["PATH"] = str(PROGRAM.parent)
        self.play("generateAndSave", project, self.small_map(ROWS))
        self.untouched("a.tmx")

    def test_installed_for_the_user_and_into_a_project(self):
        project = self.install_into_project()
        self.play("generateAndSave", project, self.small_map(ROWS))
        self.assertRegex(self.messages, r"^a.tmx: \d+ cells.*$")
        self.untouched("a.tmx")
