"""Making collision in the real Tiled: marks, areas, layers, and the whole project."""

import json
import shutil

import mapmaker as make
from support import ROOT, area, covered, points, rects
from test_extension import InEditor

TERRAIN = ('<wangsets><wangset name="Land" type="corner" tile="-1"><wangcolor name="Rock" color="#ff0000" '
           'tile="-1" probability="1"/><wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>'
           '<wangtile tileid="1" wangid="0,1,0,0,0,0,0,0"/></wangset></wangsets>')


class Authoring(InEditor):
    """Each scenario of authoring.mjs has a folder, a method `before_` it and one `after_` it."""

    def level(self, name, *layers, tiles="", flags=None, **more):
        self.write("tiles.tsx", '<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="160" '
                   f'columns="16"><image source="art.png" width="256" height="160"/>{tiles}</tileset>')
        shutil.copy(ROOT / "maps/town.png", self.folder / "art.png")
        source = "../" * name.count("/") + "tiles.tsx"
        document = make.tmj(*layers, tilesets=[{"firstgid": 1, "source": source}], **more)
        self.write(name, document if name.endswith("j") else make.as_tmx(document))
        if flags is not None:
            self.program("update", name, *flags)

    def agreed(self, name="a.tmx"):
        """The command gives what the editor saved, and has nothing to warn of."""
        self.program("update", "--check", "--strict", name)
        return self.export(name)

    def stored(self, name="a.tmx"):
        return {key.split(".")[1]: value for key, value in make.values(self.layer(name)).items()
                if "." in key and key != "tmxcollider.readable-layer"}

    def before_bareTiles(self):
        self.level("a.tmx", make.tiles([[1, 2, 3, 4]], "Art"))

    def after_bareTiles(self):
        colliders = self.agreed()
        self.assertEqual(covered(colliders), [(0, 0), (1, 0), (2, 0)])
        self.assertEqual(sorted(list(kind["properties"].items()) for kind in colliders["materials"]),
                         [[], [("oneway", True)], [("sensor", True)]])
        self.assertEqual(self.stored(), {"detect": "all", "allow-empty": True})

    def before_marksBesideALayer(self):
        self.level("a.tmj", make.tiles([[0, 0, 3, 4]], "Art"), [[1, 2, 0, 0]], flags=["--ignore=tiles:3"])

    def after_marksBesideALayer(self):
        self.assertEqual(covered(self.agreed("a.tmj")), [(1, 0), (2, 0)])
        self.assertEqual(self.stored("a.tmj")["detect"], "layers")
        self.assertIn("warning: Tile tiles:3 is still not solid", self.messages)

    def before_materialsShapesAndTerrains(self):
        self.write("tmxcollider.json", {"material": "mud=tiles:99;friction=2"})
        row = [1, 2] + [gid for preset in range(13) for gid in (0, 3 + preset)]
        self.level("a.tmx", make.tiles([row], "Art"), tiles=TERRAIN)

    def after_materialsShapesAndTerrains(self):
        self.write("tmxcollider.json", {})
        colliders = self.agreed()
        self.assertEqual({kind["name"]: kind["properties"] for kind in colliders["materials"]},
                         {"default": {}, "ice": {"friction": 0.02}, "mud": {"friction": 2}})
        self.assertEqual([abs(area(points(shape))) for building in colliders["buildings"]
                          for shape in building.get("polygons", [])], [.5] * 4 + [.25, .75, .75, .25])
        self.assertEqual(self.read("tiles.tsx").count("<object "), 12)

    def before_tracing(self):
        self.level("a.tmx", make.tiles([[50, 0, 51]], "Art"))

    def after_tracing(self):
        self.agreed()
        traced = self.program("trace", "tiles.tsx", "--tiles=50", "--trace=box", "--foot=.25").stdout
        foot = json.loads(traced)["tiles"][0]["shapes"][0]
        self.assertEqual([shape[1:5] for shape in make.shapes(self.layer())],
                         [(0, 0, 16, 8), (32 + foot["x"], foot["y"], foot["width"], foot["height"])])

    def before_areas(self):
        self.level("a.tmx", ["####", "...."])
        self.level("iso.tmx", ["###"], orientation="isometric", tilewidth=32, flags=[])

    def after_areas(self):
        self.agreed()
        cells = {(x // 16 + across, y // 16 + down) for _, x, y, width, height, _ in make.shapes(self.layer())
                 for across in range(int(width) // 16) for down in range(int(height) // 16)}
        self.assertEqual(cells, {(0, 0), (2, 0), (3, 0), (0, 1), (2, 1)})
        self.assertEqual([building["id"] for building in self.agreed("iso.tmx")["buildings"]], ["0,0", "2,0"])

    def before_layers(self):
        rows = {"Water": "####.", "Rocks & Trees": "....#", "Raft": "#....",
                "Dock": ".#...", "Bridge": "..#.."}
        self.level("a.tmx", *(make.tiles([row], name) for name, row in rows.items()))

    def after_layers(self):
        self.assertEqual(covered(self.agreed()), [(0, 0), (3, 0), (4, 0)])
        self.assertEqual({name: json.loads(text) for name, text in self.stored().items()}, {
            "layer": ["Sea"], "solid": ["@layer:Rocks"], "clear": ["@layer:Pier \\& Co", "@layer:Bridge"]})

    def before_whileDrawing(self):
        self.level("a.tmx", ["####"])

    def after_whileDrawing(self):
        self.assertEqual(covered(self.agreed()), [(1, 0), (2, 0)])

    def before_wholeProject(self):
        self.write("tmxcollider.json", {"$note": "é", "ppm": 16})
        self.level("levels/a.tmx", ["###."], flags=["--merge=none"])
        self.level("levels/bare.tmx", ["###"])
        for name in ("levels/closed.tmj", "open.tmx", "levels/broken.tmx"):
            self.level(name, ["###"], flags=[])
        self.edit("levels/broken.tmx", 'name="Collision"', 'name="Art"')

    def after_wholeProject(self):
        self.assertEqual(json.loads(self.read("tmxcollider.json")),
                         {"$note": "é", "ppm": 16, "detect": "layers", "merge": "none"})
        self.assertNotIn("merge", self.stored("levels/a.tmx"))
        for name in ("levels/a.tmx", "levels/closed.tmj", "open.tmx"):
            self.assertEqual(len(rects(self.agreed(name))), 3)
        self.assertEqual(make.generated_layers(self.read("levels/bare.tmx")), [])
        self.assertRegex(self.messages, r"(?s)Map 3 of 4: broken.tmx.*error: .*broken.tmx: no collision.*"
                                        r"up to date: 3\. Failed.*: 1\. Without.*: 1\.")

    def before_savedTileset(self):
        marked = '<tile id="0"><properties><property name="collides" value="true"/></properties></tile>'
        self.level("a.tmx", make.tiles([[1, 2]], "Art"), tiles=marked, flags=[])

    def after_savedTileset(self):
        self.assertEqual(covered(self.agreed()), [(0, 0), (1, 0)])

    def before_jumps(self):
        self.level("a.tmx", make.objects("Things", make.box(0, 0, 5, 5, id=7)), ["#" * 99], nextobjectid=8)

    def after_jumps(self):
        self.assertEqual(self.messages, "")

    def test_each_action_with_undo_and_redo(self):
        top = self.folder
        names = [name.removeprefix("before_") for name in vars(Authoring) if name.startswith("before_")]
        for name in names:
            self.folder = top / name
            getattr(self, "before_" + name)()
        results = self.editor.play_each("authoring.mjs", top, names)
        for name in names:
            with self.subTest(name):
                self.folder = top / name
                verdict, self.messages = results[name]
                self.assertEqual(verdict, "pass", self.messages)
                if name != "wholeProject":
                    self.assertNotIn("error:", self.messages)
                getattr(self, "after_" + name)()
