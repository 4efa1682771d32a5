"""The JSON Schemas, in a real validator, against real output and the program's own verdicts."""

import copy
import json
import random
import re
import shutil
import subprocess

import mapmaker as make
import specimens
from support import ROOT, SAMPLES, Case, every
from test_formats import OPTIONS, random_map

COLLIDERS, GRID, SETTINGS = (ROOT / f"docs/schemas/{name}.schema.json"
                             for name in ("colliders", "grid", "tmxcollider"))
OWN_KEYS = ["extends", "maps", "exclude", "overrides", "outputs", "project"]


def closed(schema):
    """The schema, but refusing every key that it does not describe."""
    if not isinstance(schema, dict):
        return schema
    result = {key: closed(value) for key, value in schema.items()}
    return {"additionalProperties": False, **result} if "required" in schema else result


class SchemaCase(Case):
    def faults(self, schema, documents):
        """For each document, what the validator says against it."""
        if not shutil.which("jsonschema"):
            self.skipTest("jsonschema is not installed; tests/run installs it")
        names = [self.write(f"instances/{number}", json.dumps(item)) for number, item in enumerate(documents)]
        result = subprocess.run(["jsonschema", "--error-format", "{file_name} {error.message}\n", schema,
                                 *(f"--instance={name}" for name in names)],
                                cwd=self.folder, capture_output=True, text=True, check=False)
        found = [re.findall(f"(?m)^{name} (.*)", result.stderr) for name in names]
        self.assertEqual(result.returncode, int(any(found)), result.stderr)
        return found


class Colliders(SchemaCase):
    def test_real_output_is_valid_and_every_key_is_described(self):
        self.copy_samples()
        rng = random.Random(2)
        files = [self.export(name, *options) for name in SAMPLES for options in OPTIONS]
        files += [self.export(self.write("a.tmj", random_map(rng)), "--objects=Props",
                              "--group-by=property:note", *rng.choice(OPTIONS)) for _ in range(20)]
        layouts = [specimens.STAGGERED[0], specimens.HEXAGONAL[0], {"orientation": "oblique", "skewx": 4}]
        files += [self.export(self.write("a.tmj", make.tmj(["##", ".#"], **layout))) for layout in layouts]
        files.append(self.export(self.write("a.tmj", make.tmj(["."]))))
        files.append(self.export(self.write("a.tmj", make.tmj(["#"], make.tiles(["#"], offsetx=3)))))
        for schema in (COLLIDERS, self.write("closed.json", closed(json.loads(COLLIDERS.read_bytes())))):
            self.assertEqual(self.faults(schema, files), [[]] * len(files))

    def test_damaged_files_are_not(self):
        good = {"boxes": self.export(ROOT / "maps/slopes.tmx"),
                "chains": self.export(ROOT / "maps/slopes.tmx", "--shape=chains")}

        def damaged(kind, **changes):
            file = copy.deepcopy(good.get(kind, good["boxes"]))
            part = file if kind == "file" else file[kind][0] if kind in file else every(file, kind)[0]
            part.update(changes)
            return file

        corner = {"x": 0, "y": 0}
        files = [damaged("file", version=2), damaged("file", map={}), damaged("file", materials=[]),
                 damaged("materials", properties={"mask": 6}), damaged("buildings", id="here"),
                 damaged("materials", properties={"friction": -1}), damaged("buildings", bounds=[0, 0]),
                 damaged("boxes", hw=0), damaged("boxes", material="ice"), damaged("circles", radius=-1),
                 damaged("polygons", points=[corner] * 9), damaged("polygons", points=[[0, 0]] * 3),
                 damaged("chains", points=[corner] * 3), damaged("chains", loop=False, hole=True)]
        self.assertEqual([bool(found) for found in self.faults(COLLIDERS, files)], [True] * len(files))
        self.assertEqual(self.faults(COLLIDERS, [damaged("boxes", later="a key")]), [[]])


class Grid(SchemaCase):
    def test_real_output_is_valid_and_damaged_files_are_not(self):
        schema, colliders = (json.loads(path.read_bytes()) for path in (GRID, COLLIDERS))
        for key in ("map", "maps"):
            self.assertEqual(schema["properties"][key], colliders["properties"][key])
        self.assertEqual(schema["definitions"],
                         {key: colliders["definitions"][key] for key in ("material", "bits")})
        rng = random.Random(3)
        files = [self.export(self.write("a.tmj", random_map(rng)), "--objects=Props", "--format=grid")
                 for _ in range(5)]
        files += [{**files[0], **change} for change in ({"rows": [[-1]]}, {"materials": []}, {"later": 1})]
        self.assertEqual(list(map(bool, self.faults(self.write("closed.json", closed(schema)), files))),
                         [False] * 5 + [True] * 3)


class Settings(SchemaCase):
    def setUp(self):
        super().setUp()
        self.table = json.loads(self.program("settings", "--json").stdout)["settings"]
        self.described = json.loads(SETTINGS.read_bytes())["properties"]

    def assert_verdict(self, files, valid):
        """Both the schema and the program take these files, or both refuse them."""
        name = self.write("a.tmx", make.tmx(["#"]))
        for file, faults in zip(files, self.faults(SETTINGS, files)):
            with self.subTest(file):
                self.assertEqual(not faults, valid, faults)
                self.write("tmxcollider.json", json.dumps(file))
                self.program("settings", name, status=0 if valid else 3)

    def test_it_has_the_names_help_choices_and_defaults_of_the_table(self):
        self.assertEqual(
            [(name, entry["description"], entry.get("default"),
              [choice for choice in entry.get("enum", []) if isinstance(choice, str)])
             for name, entry in self.described.items() if name not in OWN_KEYS],
            [(row["name"], row["help"], row["value"], row.get("choices", [])) for row in self.table],
            f"{SETTINGS} must follow the table in src/settings/settings.c")

    def test_it_has_the_types_and_limits_of_the_table(self):
        items = {"tile-shape": "4=0,16 16,0 16,16", "material": "ice=4;friction=0", "group-by": "tile"}
        good, bad = [], [{"colour": "red"}, {"group-by": ["colour"]}, {"tiles": [-1]}, []]
        for row in self.table:
            name, entry, item = row["name"], self.described[row["name"]], items.get(row["name"], "1")
            least, most = entry.get("minimum", 0), entry.get("maximum", 0)
            taken, refused = {"switch": ([True, False], ["yes", 2]),
                              "choice": (entry.get("enum"), ["other", 5]),
                              "number": ([least, most], [least - 1e-9, most + 1e-3, "much"]),
                              "text": (["left,top"], ["", "two\nlines", ["Walls"]]),
                              "list": ([[], [item, item], item], [[[item]]])}[row["type"]]
            good += [{name: value} for value in [*taken, None]]
            bad += [{name: value} for value in [*refused, {}]]
        self.assert_verdict(good + [{"project": "game.tiled-project"}, {"project": None}], True)
        self.assert_verdict(bad + [{"project": ""}, {"project": ["a"]}], False)

    def test_the_keys_that_are_no_settings(self):
        self.write("base.json", {})
        in_force = {row["name"]: row["value"] for row in self.table}
        self.assert_verdict([
            dict.fromkeys(OWN_KEYS), {"extends": "base.json"}, {"extends": False},
            {"maps": "levels", "exclude": ["old", "*.draft.tmx"], "overrides": [], "outputs": []},
            {"overrides": [{"maps": "rooms", "$comment": "Ours"}, {"maps": ["a", "b/*"], **in_force}]},
            {"outputs": [{"to": "a", "format": "lua", "stitch": True, "update": False},
                         {"to": "{name}", **in_force}, {"update": True, "ppm": None, "$comment": ""}]}], True)
        self.assert_verdict([
            {"extends": True}, {"extends": ""}, {"maps": [1]}, {"exclude": {}}, {"to": "a"},
            *({"overrides": value} for value in [{}, [None], [{}], [{"maps": []}], [{"maps": "a", "ppm": 0}],
                                                 [{"maps": "a", "project": "b"}],
                                                 [{"maps": "a", "to": "b"}]]),
            *({"outputs": [value]} for value in ["a", {}, {"to": None}, {"update": 1}, {"to": "a", "ppm": 0},
                                                 {"update": True, "ppm": 1}, {"update": True, "to": "a"},
                                                 {"to": "a", "maps": "b"}, {"to": "a", "format": 1}])], False)

    def test_real_files(self):
        files = [{"$schema": "tmxcollider.schema.json", "$comment": "Ours", "tiles": [3, "5-9"],
                  "group-by": ["property:kind"]}]
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
            for text in re.findall(r"```json\n(\{.*\})\n```", page.read_text(encoding="utf-8")):
                files += [json.loads(text)] if json.loads(text).keys() & self.described.keys() else []
        self.assertGreater(len(files), 2)
        self.assert_verdict(files, True)
