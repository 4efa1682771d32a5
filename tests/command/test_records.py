"""The setting object-data: the records of objects, in every format that has them."""

import csv
import io
import json

import mapmaker as make
from mapmaker import box, polygon, properties, tile, tileset
from support import every
from test_formats import AWKWARD, COMPILERS, HELPERS, LUAS, WARNINGS, FormatCase, from_lua
from test_schemas import COLLIDERS, SchemaCase, closed

FLAGS = ["--objects=Things", "--object-data"]
KINDS = ("boxes", "polygons", "circles", "chains")


def things(*items, **more):
    return make.objects("Things", *({"id": number, **item} for number, item in enumerate(items, 1)), **more)


def records(colliders):
    """Of buildings, of shapes, and the points."""
    owners = colliders["buildings"] + every(colliders, *KINDS)
    return [owner["object"] for owner in owners if "object" in owner] + colliders["points"]


def flat(values, start=""):
    return {path: leaf for name, value in values.items() for path, leaf in
            (flat(value, f"{start}{name}.") if isinstance(value, dict) else {start + name: value}).items()}


class Records(FormatCase, SchemaCase):
    def edited(self, document, *flags):
        """Writes a map in which a designer has worked on each generated object but the first."""
        self.program("update", self.write("a.tmj", {**document, "nextobjectid": 100}), *flags)
        document = json.loads(self.read("a.tmj"))
        for item in document["layers"][-1]["objects"][1:]:
            item["name"] = f"at {item['x']:g}"
            item["properties"] += properties(loot=3)
        return self.write("a.tmj", document)

    def test_a_door_keeps_its_name_and_target_and_a_spawn_is_a_point(self):
        door = box(32, 16, 16, 32, name="exit", type="door",
                   properties=properties(level="cave", locked=True, keys=2))
        document = make.tmj(["#"], make.group("Level", things(door, {"x": 8, "y": 40, "point": True,
                                                                     "name": "start"})))
        found = self.built(document, *FLAGS, "--material=door=@class:door;sensor")
        self.assertNotIn("warning", self.said)
        self.assertEqual(["object" in building for building in found["buildings"]], [False, True])
        self.assertEqual(records(found), [
            {"id": 1, "name": "exit", "class": "door", "layer": "Level/Things", "x": 2, "y": 1,
             "properties": {"keys": 2, "level": "cave", "locked": True}},
            {"id": 2, "name": "start", "class": "", "layer": "Level/Things", "x": 0.5, "y": 2.5,
             "properties": {}}])
        self.assertNotRegex(self.program("export", "a.tmx", "--objects=Things").stdout, '"object":|"points"')

    def test_what_has_no_area_is_a_point_if_it_is_chosen(self):
        items = [box(0, 0, 0, 0), box(0, 0, 0, 9), box(0, 0, 9, 0, ellipse=True),
                 box(0, 0, 9, 9, text={"text": "a"}),
                 polygon(0, 0, [(0, 0), (0, 0), (4, 4), (9, 9)]), polygon(0, 0, [(0, 0), (9, 0)], "polyline"),
                 box(0, 0, 0, 0, name="note"), box(0, 16, 0, 0, gid=1)]
        found = self.built(make.tmj(things(*items)), *FLAGS, "--ignore=@name:note")
        self.assertNotIn("warning", self.said)
        self.assertEqual([point["id"] for point in found["points"]], [1, 2, 3, 4, 5])
        self.assertEqual([building["object"]["id"] for building in found["buildings"]], [6, 8])
        self.assertEqual(self.built(make.tmj(["#"]), "--object-data")["points"], [])

    def test_a_position_is_in_the_units_and_axes_of_the_shapes(self):
        for layout in ({}, {"orientation": "isometric", "tileheight": 8}):
            layer = things(polygon(24, 8, [(0, 0), (16, 0)], "polyline"), offsetx=3, offsety=-5)
            (building,) = self.built(make.tmj(["..."] * 3, layer, **layout), *FLAGS, "--y-up",
                                     "--ppm=30")["buildings"]
            self.assertIn({axis: building["object"][axis] for axis in "xy"}, building["chains"][0]["points"])

    def test_templates_tiles_and_classes_give_what_the_object_lacks(self):
        def members(**values):
            return [{**item, "propertyType": "Body"} if item["type"] == "class" else item
                    for item in properties(**values)]

        self.write("game.tiled-project", {"propertyTypes": [
            {"name": "Body", "type": "class", "useAs": ["property"],
             "members": members(mass=1, bouncy=False)},
            {"name": "Chest", "type": "class", "useAs": ["object", "tile"],
             "members": members(a="class", b="class", c="class", d="class", blank="", body={"mass": 2})}]})
        self.write("chest.tj", {"type": "template", "object": box(0, 0, 8, 8, name="chest", type="Chest",
                                                                  properties=properties(a="template",
                                                                                        b="template"))})
        own = properties(a="own", body={"bouncy": True})
        own[1]["propertytype"] = "Body"
        layer = things({"x": 0, "y": 0, "template": "chest.tj", "properties": own}, box(0, 32, 16, 16, gid=1),
                       properties=properties(of_layer=1))
        tiles = tileset({**tile(c="tile"), "type": "Chest"}, properties=properties(of_tileset=1))
        first, second = records(self.built(make.tmj(layer, tilesets=[tiles]), *FLAGS,
                                           "--material=m=@layer:*;sensor"))
        self.assertEqual((first["name"], first["class"], second["class"]), ("chest", "Chest", "Chest"))
        self.assertEqual(first["properties"], {"a": "own", "b": "template", "c": "class", "d": "class",
                                               "body": {"mass": 1, "bouncy": True}})
        self.assertEqual(second["properties"], {"a": "class", "b": "class", "c": "tile", "d": "class",
                                                "body": {"mass": 2, "bouncy": False}})

    def test_joined_objects_have_the_record_that_their_id_names(self):
        items = [box(64, 0, 8, 8, id=9), box(72, 0, 8, 8, id=4), box(16, 0, 8, 8, id=5)]
        found = self.built(make.tmj(["#"], things(*items)), *FLAGS, "--join=@layer:Things")
        self.assertEqual([(item["id"], item.get("object", {}).get("id")) for item in found["buildings"]],
                         [("0,0", None), ("object:4", 4)])

    def test_a_list_is_left_out_with_a_warning(self):
        values = [{"name": "drops", "type": "list", "value": [{"type": "int", "value": 1}]},
                  {"name": "target", "type": "object", "value": 1}]
        (found,) = records(self.built(make.tmj(things(box(0, 0, 8, 8, properties=values))), *FLAGS))
        self.assertEqual(found["properties"], {"target": 1})
        self.assertIn('property drops on layer "Things" is a list', self.said)

    def test_a_generated_shape_has_what_a_designer_gave_it(self):
        name = self.edited(make.tmj([[1, 2, 0, 1]], tilesets=[tileset(tile(), tile(friction=0))]))
        found = self.export(name, "--object-data", "--y-up")
        self.assertEqual([item.get("object", {}).get("name")
                          for item in found["buildings"] + every(found, "boxes")],
                         [None, "at 48", None, "at 16", "at 48"])
        self.assertEqual([item["properties"] for item in records(found)], [{"loot": 3}] * 3)
        result = self.program("export", name, "--object-data", "--shape=chains")
        self.assertEqual(records(json.loads(result.stdout)), [])
        self.assertIn('the data of 2 generated objects of layer "Colliders" is left out', result.stderr)

    def test_in_a_stitched_world_a_record_has_its_map(self):
        self.edited(make.tmj(["#.#."], things(box(4, 4, 0, 0))))
        self.write("a.world", {"maps": [{"fileName": "a.tmj", "x": x, "y": 16} for x in (0, 64)]})
        found = self.export("a.world", "--stitch", *FLAGS, "--ppm=1")
        self.assertEqual([(item["map"], item["x"], item["y"]) for item in records(found)],
                         [("a.tmj", 32, 16), ("a.tmj", 96, 16)] * 2 + [("a.tmj", 4, 20), ("a.tmj", 68, 20)])

    def test_an_atlas_has_the_records_of_its_frames(self):
        self.write("a.tmx", make.tmx(things(box(0, 0, 8, 8, name="crate"))))
        self.program("atlas", "a.tmx", *FLAGS, "--mask", "-o", "a.png")
        self.assertEqual(json.loads(self.read("a.json"))["frames"]["object:1"]["colliders"]["object"]["name"],
                         "crate")

    def test_the_limits(self):
        self.write("big.tj",
                   {"type": "template", "object": box(0, 0, 0, 0, properties=properties(a="a" * 2 ** 22))})
        for items, words in [([box(2e12, 0, 0, 0)], "object 1 .* 1000000000000 pixels"),
                             ([{"x": 0, "y": 0, "template": "big.tj"}] * 130,
                              "object 128 .* 536870912 bytes")]:
            self.refused(3, words, "export", self.write("a.tmx", make.tmx(things(*items))), *FLAGS)

    def variety(self, extension):
        """A map with every kind of record, exported in a format. Gives its JSON."""
        shapes = [[], [polygon(0, 0, [(0, 16), (16, 0), (16, 16)])], [box(2, 2, 8, 8, ellipse=True)],
                  [polygon(0, 0, [(0, 3), (16, 3)], "polyline")]]
        values = properties(a={"x": 1, "y": 2.5}, b=True, c={"d": "e"}, **{"a-b": 1e-7},
                            **dict(zip(AWKWARD, AWKWARD[1:])))
        values[0]["value"]["z"] = {"deep": {"er": False}}
        items = [box(0, 32, size, 8, name=text, type=text, properties=values[:count])
                 for size in (0, 8) for count, text in enumerate([*AWKWARD, *"abcd"])]
        name = self.edited(make.tmj([[1, 0, 1, 2, 3, 4]],
                                    tilesets=[tileset(*(tile(*some) for some in shapes))]))
        document = json.loads(self.read(name))
        document["layers"].append(things(*items, id=9))
        self.program("export", self.write(name, document), *FLAGS, "-o", f"a.{extension}")
        found = self.export(name, *FLAGS)
        self.assertEqual(found["points"][-1]["properties"], make.values({"properties": values}))
        self.assertEqual([any("object" in shape for shape in every(found, kind)) for kind in KINDS],
                         [True] * 4)
        return found

    def test_the_schema_describes_them(self):
        found = self.variety("json")
        schema = self.write("closed.json", closed(json.loads(COLLIDERS.read_bytes())))
        damaged = {**found, "points": [{**found["points"][0], "properties": {"a": [1]}}]}
        self.assertEqual(list(map(bool, self.faults(schema, [found, damaged]))), [False, True])

    def test_lua_says_what_the_json_says(self):
        wanted = self.variety("lua")
        for lua in LUAS:
            (found,) = map(from_lua, self.printed(lua, HELPERS / "print_table.lua", "a.lua"))
            for record in records(found):
                record["properties"] = record["properties"] or {}
            self.assertEqual(found, wanted)

    def test_luajit_takes_more_than_65536_tables_of_points(self):
        document = make.tmj(things(*[box(0, 0, 0, 0, properties=properties(a={"b": 1}))] * 25000))
        self.program("export", self.write("a.tmj", json.dumps(document)), *FLAGS, "-o", "a.lua")
        self.assertEqual(self.run_tool("luajit", "-e", "print(#dofile('a.lua').points)"), b"25000\n")

    def test_a_header_says_what_the_json_says_beside_one_without_records(self):
        wanted = self.variety("h")
        self.program("export", "a.tmj", "-o", "plain.h")
        self.write("sample.h", '#include "plain.h"\n#include "a.h"\n#define LEVELS &a_colliders\n'
                               "#define OBJECTS a_colliders_objects\n")
        for record in records(wanted):
            record["properties"] = flat(record["properties"])
        for compiler in COMPILERS[::2]:
            self.run_tool(*compiler, *WARNINGS, "-I.", HELPERS / "print_header.c", "-o", "print")
            (found,) = self.printed(self.folder / "print")
            self.assertEqual((found["buildings"], found["points"]), (wanted["buildings"], wanted["points"]))

    def test_csv_says_what_the_json_says(self):
        wanted = self.variety("csv")
        rows = list(csv.DictReader(io.StringIO(self.read("a.csv"), newline=""), strict=True))
        self.assertFalse([row for row in rows if None in row or None in row.values()])
        found = [{**{key: json.loads(row[f"object{key.title()}"]) for key in ("id", "x", "y", "properties")},
                  **{key: row[f"object{key.title()}"].removeprefix("'")
                     for key in ("name", "class", "layer")}}
                 for row in rows if row["objectId"]]
        of_shapes = [shape.get("object", building.get("object")) for building in wanted["buildings"]
                     for kind in KINDS for shape in building[kind]]
        self.assertEqual(found, [*filter(None, of_shapes), *wanted["points"]])
        self.assertEqual([row["kind"] for row in rows].count("point"), len(wanted["points"]))
