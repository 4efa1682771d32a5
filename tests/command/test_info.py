"""The `info` report."""

import json
import random

import mapmaker as make
from support import ROOT, Case, every, rects


def count_seams(boxes):
    owners = {(x + i, y + j): number for number, (x, y, width, height) in enumerate(boxes)
              for i in range(width) for j in range(height)}

    def facing(dx, dy):
        bare = {(x, y): owner for (x, y), owner in owners.items() if (x + dx, y + dy) not in owners}
        return sum(bare.get((x + abs(dy), y + abs(dx)), owner) != owner for (x, y), owner in bare.items())

    return {"floors": facing(0, -1), "walls": facing(-1, 0) + facing(1, 0), "ceilings": facing(0, 1)}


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
    tiles tiles:0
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
Choices           seams on: floors   walls  ceilings
  --merge horizontal             0       0         0    1 box
  --merge vertical               0       0         0    1 box
  --merge best                   0       0         0    1 box
  --merge optimal                0       0         0    1 box
  --merge none                   2       0         2    3 boxes
  --shape chains                 0       0         0    1 chain of 4 points
  --shape polygons               0       0         0    1 box
""")

    def test_json_is_a_line_for_each_map(self):
        self.write("b.tmx", self.read("a.tmx"))
        first, second = self.program("info", "--json", "a.tmx", "b.tmx").stdout.splitlines()
        report = json.loads(first)
        self.assertEqual(first, second.replace("b.tmx", "a.tmx"))
        self.assertEqual([report[key] for key in ("rule", "cellCount", "buildingCount", "boxCount")],
                         ["layers", 3, 1, 1])
        self.assertEqual([(item["path"], item["kind"], item.get("solid")) for item in report["layers"]],
                         [("Art", "tiles", False), ("G", "group", None), ("G/Walls", "tiles", True),
                          ("Spawns", "objects", False)])
        self.assertEqual(report["layers"][2]["tiles"][1], {
            "tileset": "tiles", "id": 2, "cellCount": 2, "hasShapes": False, "solid": True, "why": None})

    def test_it_says_why_each_tile_is_solid_or_not(self):
        tileset = make.tileset(make.tile(make.box(0, 0, 8, 8), collides=True, friction=0.5), make.tile())
        name = self.write("b.tmx", make.tmx(make.tiles([[1, 2, 5, 6, 7]], "Art"), tilesets=[tileset]))
        self.assertIn("""
    tile tiles:0 in 1 cell, with shapes: solid, because a property of it says so
    tile tiles:1 in 1 cell: not solid, because no property of it says so
""", self.program("info", name).stdout)
        self.assertRegex(self.program("info", name).stdout, 'Materials\n  friction=0.5 +{"friction": 0.5}')
        self.assertIn("\n    tiles tiles:0-1,4-6\n", self.program("info", name, "--detect", "none").stdout)

    def test_the_choices_agree_with_the_exports(self):
        rng = random.Random(5)
        for orientation in ("orthogonal", "isometric") * 3:
            rows = make.random_rows(rng, 30, 20, rng.uniform(0.5, 0.9))
            name = self.write("b.tmx", make.tmx(rows, orientation=orientation))
            choices = json.loads(self.program("info", name, "--json").stdout)["choices"]
            chains = every(self.export(name, "--shape", "chains"), "chains")
            self.assertEqual(choices.pop("chains")["chainPointCount"],
                             sum(len(chain["points"]) for chain in chains))
            told, pieces = choices.pop("polygons"), self.export(name, "--shape", "polygons")
            self.assertEqual((told["boxCount"] + told["polygonCount"], sum(told["seams"].values())),
                             (len(every(pieces, "boxes", "polygons")), 0))
            for merge, told in choices.items():
                boxes = rects(self.export(name, "--merge", merge))
                self.assertEqual((told["boxCount"] + told["polygonCount"], told["seams"]),
                                 (len(boxes), count_seams(boxes)))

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

    def test_the_manual_shows_the_choices_of_the_sample_town(self):
        report = self.program("info", ROOT / "maps/town.tmx").stdout
        self.assertIn(report[report.index("Choices"):], (ROOT / "docs/shapes.md").read_text(encoding="utf-8"))
