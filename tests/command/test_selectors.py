"""Selectors: what each term matches, how the settings that take them combine, and what is said."""

import json

import mapmaker as make
from mapmaker import box, polygon, tile
from support import Case, covered, every, extents

TILES = make.tileset({"type": "Wall"}, {**tile(kind="ice"), "type": "Slab"}, tile(kind="mud", deep=False), {},
                     tile(box(0, 0, 16, 4, name="roof"), box(0, 12, 16, 4, type="Foot"),
                          box(4, 6, 8, 4, type="navigation")))


def level():
    things = make.objects("Things", box(0, 32, 16, 8, id=1, name="exit", type="Door"),
                          box(32, 32, 8, 8, id=2, name="Exit", properties=make.properties(kind="ice")),
                          box(48, 48, 16, 16, id=3, gid=1))
    return make.tmj(make.tiles([[1, 2, 3, 4], "...."], "Ground"),
                    make.group("Props", make.tiles(["....", [4, 0, 0, 5]], "Top", visible=False), things,
                               properties=make.properties(height=2)), tilesets=[TILES])


def by_material(colliders):
    found = {}
    for shape, extent in zip(every(colliders, "boxes"), extents(colliders)):
        found.setdefault(colliders["materials"][shape["material"]]["name"], []).append(extent)
    return {name: sorted(boxes) for name, boxes in found.items()}


ROOF, FOOT, WALK = (48, 16, 16, 4), (48, 28, 16, 4), (52, 22, 8, 4)
DOOR, EXIT, CRATE = (0, 32, 16, 8), (32, 32, 8, 8), (48, 32, 16, 16)


def cell(x, y=0):
    return (16 * x, 16 * y, 16, 16)


class Terms(Case):
    def boxes(self, *flags, document=None):
        return sorted(extents(self.built(document or level(), "--ppm=1", "--merge=none", *flags)))

    def test_each_term(self):
        for selector, expected in {
                "1,3": [cell(1), cell(3), cell(0, 1)],
                "TILES:0": [cell(0), CRATE],
                "@layer:gr*": [cell(0), cell(1), cell(2), cell(3)],
                "@layer:Props": [cell(0, 1), ROOF, FOOT, DOOR, EXIT, CRATE],
                "@layer:Props/Top": [cell(0, 1), ROOF, FOOT],
                "@class:wall": [cell(0), CRATE],
                "@class:*oo*": [FOOT, DOOR],
                "@class:navigation": [WALK],
                "@name:roof": [ROOF],
                "@name:exit": [DOOR],
                "@name:EXIT": [DOOR, EXIT],
                "@property:kind": [cell(1), cell(2), EXIT],
                "@property:K*=ice": [cell(1), EXIT],
                "@property:deep=false": [cell(2)],
                " @Property: height = 2.0 & 3 ": [cell(0, 1)],
                "@map & @class:Wall": [cell(0)],
                "@map": [cell(x, y) for x in range(4) for y in range(2)]}.items():
            with self.subTest(selector=selector):
                self.assertEqual(self.boxes("--solid", selector), sorted(expected))
                self.assertNotIn("reaches nothing", self.said)

    def test_the_nearest_property_counts_and_a_materials_keys_do(self):
        document = level()
        document["layers"][0]["properties"] = make.properties(kind="ice")
        self.assertEqual(self.boxes("--solid=@layer:Ground&@property:kind=ice", document=document),
                         [cell(0), cell(1), cell(3)])
        self.assertEqual(self.boxes("--layer=Ground", "--material=a=0-2;sensor", "--ignore=@property:sensor"),
                         [cell(3)])

    def test_members_templates_and_class_defaults(self):
        self.write("a.tiled-project", {"propertyTypes": [
            {"name": "Gate", "type": "class", "useAs": ["object"], "members": make.properties(locked=True)}]})
        self.write("gate.tx", '<template><object name="north" type="Gate" width="8" height="8"/></template>')
        document = make.tmj(make.objects("O", {"id": 1, "template": "gate.tx", "x": 0, "y": 0},
                                         box(16, 0, 8, 8, id=2,
                                             properties=make.properties(body={"mass": 3}))))
        for selector, x in [("@name:north", 0), ("@class:gate", 0), ("@property:locked", 0),
                            ("@property:body.mass=3", 16), ("@property:mass", 16)]:
            self.assertEqual(self.boxes("--solid", selector, document=document), [(x, 0, 8, 8)], selector)

    def test_a_tileset_keeps_its_name(self):
        tilesets = [make.tileset(name="Rocks & Trees"), make.tileset(name="@layer", firstgid=5),
                    make.tileset(name="1 & b", firstgid=9)]
        document = make.tmj(make.tiles([[1, 5, 9]], "A & B"), tilesets=tilesets)
        for selector, columns in {"Rocks & Trees:0": [0], "@layer:0": [1], "1 & b:0": [2],
                                  r"@layer:A \& B": [0, 1, 2], r"@map & Rocks \& Trees:*": [0]}.items():
            self.assertEqual(self.boxes("--solid", selector, document=document), list(map(cell, columns)))

    def test_bare_ids_need_one_tileset_among_what_the_other_terms_match(self):
        document = make.tmj(make.tiles([[1, 2]], "A"), make.tiles([[0, 6]], "B"),
                            tilesets=[make.tileset(name="a"), make.tileset(name="b", firstgid=5)])
        self.assertEqual(self.boxes("--solid=@layer:A & 0", document=document), [cell(0)])
        self.assertEqual(self.boxes("--layer=A", "--tiles=0", "--solid=b:1", document=document),
                         [cell(0), cell(1)])
        self.refused(3, 'solid is "0".*several tilesets.*as in a:0', "export", "a.tmx", "--solid=0")

    def test_terrains_in_every_form(self):
        """Tile 0 has a part in Sand, tile 1 in Water, and tile 2 in both."""
        sand, water = {"name": "Sand"}, {"name": "Water"}

        def wang(*ids):
            return [{"tileid": number, "wangid": parts} for number, parts in enumerate(ids)]

        tilesets = {
            "new.tsx": '''<tileset><wangsets><wangset name="a"><wangcolor name="Other"/></wangset><wangset>
                <properties/><wangcolor name="Sand"/><wangcolor name="Water"/>
                <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,0,0,0,0,0,2,0"/>
                <wangtile tileid="2" wangid="1,2,0,0,0,0,0,0"/><wangtile tileid="3" wangid="9,x,-1,1.5"/>
                </wangset></wangsets></tileset>''',
            "old.tsx": '''<tileset><wangsets><wangset><wangedgecolor name="Sand"/>
                <wangcornercolor name="Water"/><wangtile tileid="0" wangid="0x1000001"/>
                <wangtile tileid="1" wangid="0x10000000"/><wangtile tileid="2" wangid="0x11"/>
                </wangset></wangsets></tileset>''',
            "plain.tsx": '''<tileset>
                <terraintypes><terrain name="Sand"/><terrain name="Water"/></terraintypes>
                <tile id="0" terrain="0,0,,"/><tile id="1" terrain=",,,1"/><tile id="2" terrain="0,1,1,1"/>
                <tile id="3" terrain=",,,"/></tileset>''',
            "new.tsj": {"tilewidth": 16, "wangsets": [
                {"wangtiles": wang([0, 1] * 4, [0] * 7 + [2], [1, 2] + [0] * 6, [9, "x", None]),
                 "colors": [sand, water]}, 7]},
            "old.tsj": {"tilewidth": 16, "wangsets": [
                {"edgecolors": [sand], "cornercolors": [water],
                 "wangtiles": wang([1, 0] * 4, [0, 1], [1] * 8)}]},
            "plain.tsj": {"tiles": [{"terrain": parts, "id": number} for number, parts in enumerate(
                [[0, 0, -1, -1], [-1, -1, -1, 1], [0, 1, 1, 1], [-1] * 4])], "terrains": [sand, water]},
            "keyed.tsj": {"terrains": [sand, water], "tiles": {
                "0": {"terrain": [0] * 4}, "1": {"terrain": [1] * 4}, "2": {"terrain": [0, 1, 0, 1]}}}}
        for name, content in tilesets.items():
            self.write("a.tmx", make.tmx([[1, 2, 3, 4]],
                                         tilesets=[{"firstgid": 1, "source": self.write(name, content)}]))
            for terrain, columns in [("sand", [0, 2]), ("Water", [1, 2])]:
                with self.subTest(name=name, terrain=terrain):
                    self.assertEqual(covered(self.export("a.tmx", "-q", "--solid", f"@terrain:{terrain}")),
                                     [(x, 0) for x in columns])

    def test_how_the_settings_combine(self):
        for flags, expected in {
                "--layer=Ground --tiles=0 --solid=@name:exit --solid=2": [cell(0), cell(2), DOOR],
                "--solid=@layer:Ground --ignore=@property:kind --ignore-tiles=3": [cell(0)],
                "--layer=Top --ignore=@name:roof": [cell(0, 1), FOOT],
                "--objects=Things --layer=Top --ignore=@layer:Top --ignore=@class:Wall": [DOOR, EXIT],
                "--object-class=Door --detect=none --solid=@name:Exit": [DOOR, EXIT],
                "--solid=@name:roof --full-cells": [cell(3, 1)],
                "--solid=1 --detect=all": [cell(1), ROOF, FOOT]}.items():
            with self.subTest(flags=flags):
                self.assertEqual(self.boxes(*flags.split()), sorted(expected))

    def test_materials_of_objects_and_single_shapes(self):
        colliders = self.built(level(), "--ppm=1", "--solid=@layer:Props", "--material=rest=@layer:*",
                               "--material=door=@class:door;sensor=true", "--material=roof=@name:roof;oneway")
        self.assertEqual(by_material(colliders),
                         {"door": [DOOR], "roof": [ROOF], "rest": sorted([cell(0, 1), FOOT, EXIT, CRATE])})
        self.assertEqual([item["name"] for item in colliders["materials"] if "sensor" in str(item)], ["door"])

    def test_closed_lines(self):
        triangle = polygon(0, 0, [(0, 16), (16, 0), (16, 16), (0, 16)], "polyline")
        document = make.tmj([[0, 2, 1], [2, 1, 1]], tilesets=[make.tileset({}, tile(triangle))])
        self.assertEqual(len(every(self.built(document, "--shape=chains"), "chains")), 3)
        self.assertRegex(self.said, r"hint: .*ends where it begins.*\(tiles:1\).*--fill-closed-lines")
        (loop,) = every(self.built(document, "--shape=chains", "--fill-closed-lines"), "chains")
        self.assertEqual((loop["loop"], len(loop["points"]), "begins" in self.said), (True, 4, False))
        there_and_back = polygon(0, 40, [(0, 0), (8, 0), (16, 0), (8, 0), (0, 0)], "polyline")
        colliders = self.built(make.tmj(make.objects("Solid", triangle, there_and_back)),
                               "--fill-closed-lines")
        self.assertEqual([(len(item["polygons"]), len(item["chains"])) for item in colliders["buildings"]],
                         [(1, 0), (0, 1)])


class Messages(Case):
    def test_a_wrong_selector(self):
        self.write("a.tmx", make.as_tmx(level()))
        for flag, pattern in {
                "--solid=@lyer:Top": 'character 1, "@lyer" is no term, and the nearest is @layer',
                "--ignore=@layer:é & @clas:*": 'character 12, "@clas" .* nearest is @class',
                "--clear=@map &": "character 7, a term is missing",
                "--join=@name": "@name has no name",
                "--separate=@map:x": "@map takes no name",
                "--solid=terrain:sand": '"sand" is no list of ids.*write @terrain',
                "--solid=" + "&".join("123456789"): "character 17, .*limit of 8 terms",
                "--material=ice=@propety:a": "character 5, .*nearest is @property",
                "--material=ice=1;fricton=1": "nearest is friction",
                "--material=ice=1;sides=top,lft": "nearest is left",
                "--border=left,botom": "nearest is bottom"}.items():
            with self.subTest(flag=flag):
                self.refused(2, pattern, "export", "a.tmx", flag)
        self.refused(2, "nearest is @layer", "export", "a.tmx", "--solid=@lyer:*")
        self.write("tmxcollider.json", {"solid": ["@lyer:Top"]})
        self.refused(3, "tmxcollider.json:3: .*nearest is @layer", "export", "a.tmx")

    def test_rules_that_reach_nothing(self):
        for flag, pattern in {
                "--solid=@class:Dor": r'solid "@class:Dor" .*no class "Dor" \(the nearest is "Door"\)',
                "--ignore=@layer:Grund": 'no layer "Grund" .*"Ground"',
                "--clear=@property:knd": 'no property "knd" .*"kind"',
                "--solid=@terrain:Sand": 'no terrain "Sand"',
                "--solid=other:1": "matches no tile of any tileset",
                "--solid=@layer:Top & @class:Door": "matches nothing that is placed",
                "--join=@class:Door": "matches no solid object",
                "--separate=@layer:Top": "matches no solid cell",
                "--material=a=@name:exit": "matches nothing solid",
                "--material=a=@lyer:1": "nearest is @layer"}.items():
            with self.subTest(flag=flag):
                self.built(level(), "--layer=Ground", flag)
                self.assertRegex(self.said, f"warning: .*{pattern}")
        self.write("b.tmx", make.tmx(make.tiles(["#"], "Ground")))
        self.program("export", "a.tmx", "b.tmx", "--layer=Ground", "--solid=@name:exit", "--strict",
                     "-o", "{name}.out")

    def test_hints_for_what_is_left_out(self):
        marked = box(0, 0, 8, 8, id=1, name="rock", type="collision")
        document = make.tmj(["#."], make.tiles([[2, 3]], "Art"), make.objects("Things", marked),
                            tilesets=[make.tileset({}, tile(collides=True), {"type": "Tree"})])
        hints = ['layer "Collision"', 'layer "Art", 1 kind', 'id 1 "rock"']
        for flags, left in [("", hints), ("--detect=all", []), ("--solid=1 --solid=@name:rock", hints[:1]),
                            ("--ignore=@layer:Collision --ignore=@name:rock", hints[1:2]),
                            ("--clear=@property:collides --clear=@layer:Things", hints[:1])]:
            self.built(document, "--solid=@class:Tree", *flags.split())
            said = [line for line in self.said.splitlines() if "left out" in line]
            self.assertEqual([hint for hint in hints if hint in "".join(said)], left, flags)
            self.assertTrue(all(line.endswith("--detect all") for line in said))
        self.built(document, "--solid=@layer:Art")
        self.assertIn('tile layer "Collision" is left out', self.said)

    def test_info_names_the_rules(self):
        flags = ["info", self.write("a.tmx", make.as_tmx(level())), "--solid=@layer:*", "--ignore=@name:roof",
                 "--ignore=@name:Exit", "--clear=1", "--material=door=@class:Door;sensor", "--separate=0"]
        text = self.program(*flags).stdout
        for line in ["tiles:0 in 1 cell: solid, because the solid setting matches it (--solid '@layer:*'); "
                     "with --separate '0'\n",
                     "tiles:1 in 1 cell: walkable, because the clear setting matches it (--clear '1')\n",
                     "; some shapes are left out by --ignore '@name:roof'\n",
                     'object 2 "Exit": not solid, because the ignore setting matches it (--ignore ']:
            self.assertIn(line, text)
        layers = {item["name"]: item for item in json.loads(self.program(*flags, "--json").stdout)["layers"]}
        self.assertEqual(layers["Ground"]["tiles"][1]["rule"], {"setting": "clear", "text": "1"})
        self.assertEqual(layers["Things"]["objects"][0], {
            "id": 1, "name": "exit", "solid": True, "why": "the solid setting matches it",
            "rule": {"setting": "solid", "text": "@layer:*"},
            "otherRules": [{"setting": "material", "text": "door=@class:Door;sensor"}]})

    def test_update_stores_them(self):
        flags = ["--solid=@map", "--solid=@layer:Props & @class:*", "--clear=@layer:Ground",
                 "--ignore=@name:roof",
                 "--join=@class:Door", "--separate=4", "--border=top", "--fill-closed-lines",
                 '--material=a "b"=@class:Wall']
        for name, text in make.both(level()):
            expected = self.export(self.write(name, text), *flags)
            self.program("update", name, *flags)
            stored = make.values(make.generated(self.read(name)))
            self.assertEqual((json.loads(stored["tmxcollider.solid"]), stored["tmxcollider.border"]),
                             (["@map", "@layer:Props & @class:*"], "top"))
            self.untouched(name)
            self.assertEqual(self.export(name), expected)
