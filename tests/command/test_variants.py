"""A small game's files, as people and their tools save them. Each form gives the result of the clean
files, or a message that names the cause."""

import itertools
import json
import os
import random
import re
from xml.etree import ElementTree

import mapmaker as make
from support import BUILD, Case, extents, points

ICE = {"type": "Glätte", "properties": make.properties(friction=0.25, material="Eis é"),
       "objectgroup": {"objects": [make.polygon(0, 0.5, [(0, 15.5), (16, -0.5), (16, 15.5)])]}}
TILESET = {name: value for name, value in make.tileset(make.tile(), ICE, name="Wände").items()
           if name != "firstgid"}
CRATE = {"name": "Kiste", "width": 12.5, "height": 8}
MAP = make.tmj(make.tiles([[2, 0, 1], [1, 1, 1]], "Böden", offsetx=1.5),
               make.objects("Dinge", {"id": 1, "template": "../sätze/o.tx", "x": 3.5, "y": 40}),
               tilesets=[{"firstgid": 1, "source": "../sätze/t.tsx"}], nextobjectid=2)


def as_json(document):
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"


def as_xml(lines):
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *lines, ""])


JSON_FILES = {
    "maps/a.tmx": as_json(MAP),
    "sätze/t.tsx": as_json(TILESET),
    "sätze/o.tx": as_json({"type": "template", "object": CRATE}),
    "tmxcollider.json": as_json({"layer": ["Böden"], "objects": ["Dinge"], "ppm": 0.5}),
    "game.tiled-project": as_json({"propertyTypes": [{
        "name": "Glätte", "useAs": ["tile"], "members": [{"name": "restitution", "value": 0.5}]}]}),
    "all.world": as_json({"name": "Höhle", "maps": [{"fileName": "maps/a.tmx"}]}),
}
XML_FILES = {
    "maps/a.tmx": make.as_tmx(MAP),
    "sätze/t.tsx": as_xml(make.tileset_lines(TILESET)),
    "sätze/o.tx": as_xml(make.element("template", {}, [make.object_lines(CRATE)])),
}


def shuffled(items):
    return random.Random(len(items)).sample(list(items), len(items))


def mixed_line_ends(text):
    ends = itertools.cycle(["\r\n", "\n", "\n", "\r"])
    return re.sub("\n", lambda _: next(ends), text)


def attributes_shuffled(text):
    root = ElementTree.fromstring(text)
    for node in root.iter():
        node.attrib = dict(shuffled(node.attrib.items()))
    return ElementTree.tostring(root, "unicode")


def line_of(pattern):
    return lambda text: text.count("\n", 0, re.search(pattern, text).start()) + 1


def declared(name, codec):
    return lambda text: text.replace("UTF-8", name).encode(codec, "xmlcharrefreplace")


# A form that gives text stands for UTF-8. One that gives bytes is not, so update leaves it alone.
ANY_FORMS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "CRLF converted twice": lambda text: text.replace("\n", "\r\r\n"),
    "mixed line ends": mixed_line_ends,
    "one line": lambda text: re.sub(r"\n *", "", text),
    "tabs": lambda text: re.sub("(?m)^ +", lambda found: "\t" * len(found[0]), text),
    "blank space": lambda text: "\n \n" + text.replace("\n", " \t\n\n"),
    "BOM": lambda text: "\ufeff" + text,
    "two BOMs": lambda text: "\ufeff\ufeff" + text,
    "UTF-16": lambda text: text.replace("UTF-8", "UTF-16").replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": lambda text: text.encode("utf-16-be"),
}
JSON_FORMS = {
    **ANY_FORMS,
    "sorted keys": lambda text: json.dumps(json.loads(text), sort_keys=True, indent=4),
    "shuffled keys": lambda text: json.dumps(json.loads(text, object_pairs_hook=lambda x: dict(shuffled(x)))),
    "escaped slashes": lambda text: text.replace("/", "\\/"),
    "backslashes": lambda text: text.replace("/", "\\\\"),
    "exponents": lambda text: re.sub(r"\d+\.\d+", lambda found: f"{float(found[0]):E}", text),
}
XML_FORMS = {
    **ANY_FORMS,
    "shuffled attributes": attributes_shuffled,
    "an attribute a line": lambda text: re.sub(r' (\w+)="', r'\n   \1 = "', text),
    "single quotes": lambda text: text.replace('"', "'"),
    "end tags": lambda text: re.sub(r"<(\w+)([^<>]*)/>", r"<\1\2></\1 >", text),
    "backslashes": lambda text: text.replace("../sätze/", "..\\sätze\\"),
    "comments": lambda text: text.replace("\n", '<!-- <tile id="1"/> 1, é -->\n'),
    "a long licence": lambda text: text.replace("?>", "?><!--" + "<b>é</b>\n" * 999 + "-->"),
    "CDATA": lambda text: re.sub(r"(?m)^ *([\d,]+)$", r"<![CDATA[\1]]>", text).replace(
        ' value="Eis é"/>', "><![CDATA[Eis]]><!-- --> é</property>"),
    "a bare >": lambda text: text.replace("<map ", '<map note="a > b" '),
    "a namespace": lambda text: re.sub(r"(?m)^<(\w+)", r'<\1 xmlns:x="urn:x" x:width="9"', text),
    "character references": lambda text: text.encode("ascii", "xmlcharrefreplace").decode(),
    "a blank line, and Latin-1": lambda text: b"\n" + declared("latin1", "latin-1")(text),
    **{name: declared(name, "latin-1") for name in ("ISO-8859-1", "ISO8859-1", "latin-1", "Windows-1252")},
    "ASCII": lambda text: declared("us-ascii", "ascii")(text).decode(),
}


class Variants(Case):
    def setUp(self):
        super().setUp()
        self.lay_out({**JSON_FILES, **XML_FILES})
        self.colliders = self.program("export", "maps/a.tmx").stdout
        self.report = self.program("info", "maps/a.tmx", "--json").stdout
        self.figures = make.figures(make.generated(self.program("update", "maps/a.tmx", "-o", "-").stdout))

    def lay_out(self, files):
        for name, content in files.items():
            self.write(name, content)

    def gives_the_same(self, *names, **options):
        for name in names:
            result = self.program("export", name, "-q", **options)
            self.assertEqual((result.stdout, result.stderr), (self.colliders, ""))

    def keeps_every_other_byte(self, before):
        self.program("update", "maps/a.tmx")
        after = self.read("maps/a.tmx")
        self.assertEqual(make.figures(make.generated(after)), self.figures)
        for counter, old, new in (("nextlayerid", 3, 4), ("nextobjectid", 2, 6)):
            before = re.sub(rf"({counter}\W+){old}", rf"\g<1>{new}", before)
        start = len(os.path.commonprefix([before, after]))
        self.assertEqual(after[start + len(after) - len(before):], before[start:])
        self.untouched("maps/a.tmx")

    def each_form(self, files, forms, other_name):
        for label, form in forms.items():
            with self.subTest(form=label):
                saved = {name: form(text) for name, text in files.items()}
                self.assertNotEqual(saved, files)
                self.lay_out(saved)
                self.write("found/" + other_name, saved["maps/a.tmx"])
                self.gives_the_same("all.world", "found")
                report = self.program("info", "maps/a.tmx", "--json").stdout
                self.assertEqual(report.replace("\\\\", "/"), self.report)
                self.refused(2, "this is a Tiled", "export", "maps", "-o", "sätze/t.tsx")
                if isinstance(saved["maps/a.tmx"], bytes):
                    self.refused(4, "^maps/a.tmx: the map is not UTF-8", "update", "maps")
                else:
                    self.keeps_every_other_byte(saved["maps/a.tmx"])

    def test_the_clean_files(self):
        found = json.loads(self.colliders)
        self.assertEqual(extents(found), [(67, 0, 32, 64), (3, 32, 64, 32), (7, 80, 25, 16)])
        self.assertEqual(points(found["buildings"][0]["polygons"][0]), [(35, 0), (35, 32), (3, 32)])
        self.assertIn({"name": "Eis é", "properties": {"friction": 0.25, "restitution": 0.5}},
                      found["materials"])

    def test_forms_of_xml(self):
        self.each_form(XML_FILES, XML_FORMS, "a.XML")

    def test_forms_of_json(self):
        self.each_form(JSON_FILES, JSON_FORMS, "a.Json")

    def test_extensions_in_capitals(self):
        self.edit("all.world", "a.tmx", "a.TMX")
        for name in ("maps/a.tmx", "tmxcollider.json", "game.tiled-project", "all.world"):
            path = self.folder / name
            path.rename(path.with_suffix(path.suffix.upper()))
        self.gives_the_same("maps/a.TMX", "maps", "all.WORLD")

    def test_a_german_locale(self):
        if not (BUILD / "tests" / "comma").exists():
            self.skipTest("no locale with a decimal comma was built")
        german = {**os.environ, "LOCPATH": str(BUILD / "tests"), "LC_ALL": "comma"}
        for files in (XML_FILES, JSON_FILES):
            self.lay_out(files)
            self.gives_the_same(".", env=german)
            self.assertEqual(self.program("info", "maps/a.tmx", "--json", env=german).stdout, self.report)
            self.program("update", "maps", "--snap", "0.25", env=german)
            self.assertEqual(make.figures(make.generated(self.read("maps/a.tmx"))), self.figures)

    def names_the_cause(self, files, form, line, cause):
        """`line` gives the number of the line at fault, from the clean text."""
        self.lay_out(files)
        for name, text in files.items():
            if form(text) not in (text, text.encode()):
                with self.subTest(name=name, cause=cause):
                    self.write(name, form(text))
                    place = f"{os.path.basename(name)}:{line(text)}"
                    self.refused(3, f"{place}: .*{cause}", "update", "all.world")
                self.write(name, text)

    def test_what_json_cannot_hold(self):
        for form, line, cause in [
                (lambda text: "// (c)\n" + text, lambda text: 1, "cannot hold comments"),
                (lambda text: text.replace("\n", " /* c */\n", 1), lambda text: 1, "cannot hold comments"),
                (lambda text: text + "// end", lambda text: text.count("\n") + 1, "cannot hold comments"),
                (lambda text: text[:-3] + ",\n}\n", lambda text: text.count("\n") - 1, "no comma after"),
                (lambda text: text + text, lambda text: text.count("\n") + 1, "text follows the end"),
                (lambda text: text.replace("maps/a", "maps\\a").replace("/sätze", "\\sätze"),
                 line_of("maps/a|/sätze"), "a single backslash")]:
            self.names_the_cause(JSON_FILES, form, line, cause)

    def test_an_encoding_that_is_not_declared(self):
        for files in (XML_FILES, JSON_FILES):
            self.names_the_cause(files, lambda text: text.encode("cp1252"), line_of("[äöé]"), "not UTF-8")

    def test_a_conflict_between_any_line_ends(self):
        for files, end in itertools.product((XML_FILES, JSON_FILES), ("\r\n", "\r")):
            self.names_the_cause(files, lambda text, end=end: text.replace("\n", "\n<<<<<<< HEAD\n", 1)
                                 .replace("\n", end), lambda text: 2, "git conflict marker")

    def test_decimal_commas(self):
        for name, old, line in [("maps/a.tmx", "1.5", 4), ("sätze/o.tx", "12.5", 3),
                                ("sätze/t.tsx", "15.5", 11)]:
            self.edit(name, old, old.replace(".", ","))
            self.refused(3, rf'{name}:{line}: \w+ is ".*{old.replace(".", ",")}', "export", "maps")
            self.write(name, XML_FILES[name])

    def test_a_search_does_not_pass_over_a_map_for_its_comments(self):
        self.write("maps/tsconfig.json", '// c\n{"compilerOptions": {} /* "layers": [], "tilesets": [] */}')
        self.gives_the_same("maps")
        self.write("maps/b.json", "/* (c) */\n" + JSON_FILES["maps/a.tmx"])
        self.refused(3, "maps/b.json:1: JSON cannot hold comments", "update", "maps", "--check")

    def test_a_path_that_differs_only_in_letter_case(self):
        if (self.folder / "MAPS").exists():
            self.skipTest("this disk ignores letter case")
        for name, old, new, found in [("maps/a.tmx", "t.tsx", "t.TSX", "sätze/t.tsx"),
                                      ("maps/a.tmx", "sätze/o", "SÄTZE/o", "sätze"),
                                      ("all.world", "a.tmx", "A.TMX", "maps/a.tmx")]:
            self.edit(name, old, new)
            self.refused(3, f"{new}.*, but {found} differs only in letter case", "export", "all.world")
            self.edit(name, new, old)
