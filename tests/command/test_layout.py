"""An update changes only its own bytes, and writes them as the rest of the file is written."""

import json
import random
import re
from xml.etree import ElementTree

import mapmaker as make
from support import Case, rects

JSON_STYLES = [{"indent": 2}, {"indent": "\t"}, {"indent": 4, "separators": (",", " : ")},
               {"separators": (",", ":")}, {}, {"indent": 0}]


def pretty_xml(text, indent):
    root = ElementTree.fromstring(text)
    ElementTree.indent(root, indent)
    return ElementTree.tostring(root, "unicode").replace(" />", "/>")


class Layout(Case):
    def history(self, seed, text, restyle):
        """Repaints and updates a map again and again. It must always be as `restyle` writes it."""
        rng = random.Random(seed)
        name = self.write("map", restyle(text))
        ids = {}
        for turn in range(10):
            cells = make.encode(make.random_rows(rng, 4, 3, rng.choice([0, 0.4, 0.8])), "base64")
            self.write(name, re.sub("[AQE]{64}", cells, self.read(name)))
            flags = rng.choice([[], ["--y-up"], ["--reset"], ["--allow-empty", "--merge=vertical"]])
            self.program("update", name, *flags)
            after = self.read(name)
            self.assertEqual(after, restyle(after), f"turn {turn}")
            shapes = make.shapes(make.generated(after))
            self.assertEqual([[value / 16 for value in shape[1:5]] for shape in shapes],
                             rects(self.export(name)))
            for shape in shapes:
                if shape[1:5] in ids:
                    self.assertEqual(shape[0], ids[shape[1:5]])
                else:
                    self.assertNotIn(shape[0], ids.values())
            ids = {shape[1:5]: shape[0] for shape in shapes}

    def test_json_styles(self):
        text = json.dumps(make.tmj(make.tiles(["...."] * 3, encoding="base64")))
        for seed, style in enumerate(JSON_STYLES):
            for end in ("\n", "\r\n"):
                with self.subTest(style=style, end=end):
                    self.history(seed, text, lambda text, style=style, end=end:
                                 json.dumps(json.loads(text), **style).replace("\n", end))

    def test_xml_styles(self):
        text = make.tmx(make.tiles(["...."] * 3, encoding="base64"))
        for seed, indent in enumerate([" ", "    ", "\t", ""]):
            for end in ("\n", "\r\n", "\r", ""):
                with self.subTest(indent=indent, end=end):
                    self.history(seed, text, lambda text, indent=indent, end=end:
                                 pretty_xml(text, indent if end else "").replace("\n", end))

    def test_no_other_byte_changes(self):
        xml = ("\ufeff<?xml version='1.0'?>\r\n<!-- é </map> -->\r\n"
               "<map note='nextobjectid=\"9\" >' nextobjectid = '1'\r\n   width='1' height='1'"
               " tilewidth='8' tileheight='8' nextlayerid='1' >\r\n"
               "\t<tileset firstgid='1'></tileset><unknown a='&#38;'><![CDATA[</map>]]></unknown>\r\n"
               "\t<layer name='Solid'><data encoding='csv'>1</data></layer> <!-- end -->\r\n"
               "</map >\r\n<!-- after -->")
        self.program("update", self.write("a.tmx", xml))
        self.assertEqual(re.sub(r"(?s)\r\n\t<objectgroup.*</objectgroup>", "", self.read("a.tmx")),
                         xml.replace("= '1'", "= '2'").replace("nextlayerid='1'", "nextlayerid='2'"))
        text = ('\ufeff{"nextobjectid" :1,"big":9007199254740993,"one":1.0,"path":"a\\/b\\u00e9",'
                '"properties":{"nextlayerid":1},"layers":[{"name":"Solid","data":[1]}],'
                '"tilesets":[{}],"nextlayerid":1,"width":1,"height":1,"tilewidth":8,"tileheight":8}\n')
        self.program("update", self.write("a.tmj", text))
        self.assertEqual(re.sub(r',\{"color".*"x":0,"y":0\}', "", self.read("a.tmj")),
                         text.replace('" :1', '" :2').replace('"nextlayerid":1,', '"nextlayerid":2,'))

    def test_maps_with_nothing_in_them(self):
        for text in ('<?xml version="1.0"?>\n<map tilewidth="8" tileheight="8"/>\n',
                     '<map tilewidth="8" tileheight="8" />',
                     '<map tilewidth="8" tileheight="8">\n</map>',
                     '{"tilewidth":8,"tileheight":8,"layers":[]}',
                     '{\n "layers": [\n ],\n "tilewidth": 8,\n "tileheight": 8\n}'):
            self.program("update", self.write("map", text), "--allow-empty")
            self.assertEqual(make.shapes(make.generated(self.read("map"))), [])
            self.untouched("map")

    def test_a_json_layer_that_has_lost_its_objects_member(self):
        marked = make.layer("objectgroup", "C", properties=make.properties(tmxcollider=1))
        for more in ({}, {"objects": None}):
            self.program("update", self.write("a.tmj", make.tmj(["#"], {**marked, **more})))
            self.assertEqual(make.shapes(make.generated(self.read("a.tmj"))), [(1, 0, 0, 16, 16, "0,0")])
