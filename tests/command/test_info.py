"""The `info` report."""

import json

import mapmaker as make
from support import Case


class Info(Case):
    def setUp(self):
        super().setUp()
        walls = make.tiles([[1, 3, 0x80000003]], "Walls", properties=make.properties(solid=True))
        self.write("a.tmx", make.tmx(make.tiles(["#.."], "Art", visible=False),
                                     make.group("G", walls, offsetx=2.5),
                                     make.objects("Spawns", {"id": 1})))

    def test_text(self):
        self.assertEqual(self.program("info", "a.tmx", "--merge", "none").stdout, """\
a.tmx: orthogonal, 3x1 cells of 16x16 pixels
Layers
  Art                       1 painted cell, 1 kind of tile, hidden
  G                         group, offset 2.5,0
  G/Walls                   3 painted cells, 2 kinds of tile, offset 2.5,0
    solid, because its property solid is true
    tile tiles:0 in 1 cell
    tile tiles:2 in 2 cells
  Spawns                    1 object
Tilesets
  tiles                     in the map
Settings
  merge           none (flag)
Colliders
  3 cells, 1 building, 3 boxes from layer "G/Walls" (detection rule: layers)
""")

    def test_json_is_a_line_for_each_map(self):
        first, second = self.program("info", "--json", "a.tmx", "a.tmx").stdout.splitlines()
        report = json.loads(first)
        self.assertEqual(first, second)
        self.assertEqual([report[key] for key in ("rule", "cellCount", "buildingCount", "boxCount")],
                         ["layers", 3, 1, 1])
        self.assertEqual([(item["path"], item["kind"], item.get("solid")) for item in report["layers"]],
                         [("Art", "tiles", False), ("G", "group", None), ("G/Walls", "tiles", True),
                          ("Spawns", "objects", None)])
        self.assertEqual(report["layers"][2]["tiles"][1], {"tileset": "tiles", "id": 2, "cellCount": 2})

    def test_it_helps_with_a_map_that_the_other_commands_refuse(self):
        name = self.write("b.tmx", make.tmx(make.tiles(["#"], "Art"),
                                            tilesets=[{"firstgid": 1, "source": "gone.tsx"}]))
        self.assertRegex(self.program("info", name).stdout,
                         r"(?s)Art .*\(cannot be read\) +gone.tsx.*no layer is solid")
        self.assertIn("tile gone.tsx:0", self.program("info", name, "--layer", "Art").stdout)

    def test_names_stay_text(self):
        title = 'a"\\\n\x1b[31m'
        name = self.write("b.tmj", make.tmj(make.tiles(["#"], title)))
        self.assertEqual(json.loads(self.program("info", name, "--json").stdout)["layers"][0]["name"],
                         title)
        result = self.program("info", name, "--layer", "*")
        self.assertNotIn("\x1b", result.stdout + self.program("export", name, status=3).stderr)
