"""Bad input gives status 3, the file and the line, and leaves the map as it was."""

import base64
import json
import os
import random
import zlib

import mapmaker as make
from support import Case

ROWS = ["##..#", ".#..#", ".####"]
CONFLICT = "<<<<<<< HEAD\n{0}\n=======\n{0}\n>>>>>>> other\n"


def line_of(text, part):
    return text[:text.index(part)].count("\n") + 1


class Errors(Case):
    def bad(self, name, text, line, pattern):
        for command in ("update", "export", "info"):
            self.refused(3, f"^{name}:{line}: .*{pattern}.*; ", command, self.write(name, text))

    def test_a_file_cut_off_anywhere(self):
        document = make.tmj(make.tiles(["#."], encoding="base64", properties=make.properties(a=1)),
                            ["#."], make.objects("é", {"id": 1, "x": 1.5}))
        for name, text in make.both(document):
            data = text.encode().rstrip()
            for size in range(0, len(data), 7):
                line = data[:size].rstrip().count(b"\n") + 1
                with self.subTest(end=data[:size][-40:]):
                    self.refused(3, f"^{name}:{line}: the file is (cut off|empty)", "update",
                                 self.write(name, data[:size]))

    def test_a_conflict_marker_on_any_line(self):
        document = make.tmj(make.tiles(["#.", ".#"], "Art"), ["#.", ".#"],
                            make.objects("Things", {"id": 1}))
        for name, text in make.both(document):
            lines = text.splitlines(keepends=True)
            for at, line in enumerate(lines):
                broken = "".join(lines[:at] + [CONFLICT.format(line.rstrip())] + lines[at + 1:])
                self.refused(3, f"^{name}:{at + 1}: this is a git conflict marker", "update",
                             self.write(name, broken))

    def test_a_wrong_cell_count_names_the_odd_row(self):
        text = make.tmx(ROWS)
        line = line_of(text, "0,1,0,0,1,")
        self.bad("a.tmx", text.replace("0,1,0,0,1,", "0,1,0,"), line, "13 tiles, but 5x3 needs 15")
        self.bad("a.tmx", text.replace("0,1,0,0,1,", "0,1,0,0,1,1,"), line, "holds 16 tiles")

    def test_a_wrong_cell_count_in_every_encoding(self):
        for rows, words in [(ROWS[:2], "10 tiles"), (ROWS * 2, "(30 tiles|more than the 15)")]:
            self.bad("a.tmx", make.as_tmx(make.tmj({**make.tiles(rows), "height": 3}), True), 5, words)
            for encoding in make.ENCODINGS:
                document = make.tmj({**make.tiles(rows, encoding=encoding), "height": 3})
                for name, text in make.both(document):
                    self.bad(name, text, r"\d+", words)
        self.bad("a.tmj", make.tmj({**make.tiles(ROWS), "data": []}), r"\d+", "holds 0 tiles")

    def test_a_chunk_whose_data_is_null(self):
        layer = make.tiles(["#"], chunks=[(0, 0, ["#"])])
        layer["chunks"][0]["data"] = None
        text = json.dumps(make.tmj(layer), indent=1)
        self.bad("a.tmj", text, line_of(text, '"chunks"') + 1, "holds 0 tiles, but 1x1 needs 1")

    def test_bad_cell_numbers(self):
        text = make.tmx(ROWS)
        line = line_of(text, "0,1,0,0,1,")
        for cell in ("x", "-1", "1.5", "4294967296", "18446744073709551617", "", "1 1"):
            self.bad("a.tmx", text.replace("0,1,0,0,1,", f"0,{cell},0,0,1,"), line, "Collision")
        self.bad("a.tmx", text.replace("0,1,0,0,1,", "<!--\n\n-->0,x,0,0,1,"), line + 2, '"x"')
        text = make.as_tmx(make.tmj(ROWS), as_elements=True).replace("<tile/>", '<tile gid="q"/>')
        self.bad("a.tmx", text, line_of(text, '"q"'), 'gid "q"')
        for cell in ("-1", "1.5", '"1"', "null", "4294967296"):
            text = json.dumps(make.tmj([[1, 77, 1]]), indent=1)
            self.bad("a.tmj", text.replace("77", cell), line_of(text, "77"), "tile")

    def test_bad_numbers_elsewhere(self):
        for values, words in [({"offsetx": "1,5"}, 'offsetx is "1,5"'), ({"height": 2.5}, "height"),
                              ({"id": 2 ** 31}, "id"), ({"visible": "maybe"}, "visible")]:
            for name, text in make.both(make.tmj({**make.tiles(ROWS), **values}, height=3)):
                self.bad(name, text, r"\d+", words)
        self.bad("a.tmx", make.tmx(ROWS, tilewidth=0), 2, "tile size is 0x16")
        self.bad("a.tmx", make.tmx({**make.tiles(ROWS), "height": -3}, height=3), 5, "5x-3")

    def test_damaged_base64_and_compression(self):
        for encoding in make.ENCODINGS[1:]:
            layer = make.tiles(ROWS, encoding=encoding)
            data = layer["data"]
            for broken in (data[:8] + "!" + data[9:], data[:-12], data[:-12] + "==" + data[-12:]):
                self.bad("a.tmx", make.tmx({**layer, "data": broken}), r"\d+", "Collision")
        self.bad("a.tmx", make.tmx({**layer, "compression": "lzma"}), 5, "lzma")
        self.bad("a.tmx", make.tmx({**layer, "encoding": "hex"}), 4, "hex")
        self.bad("a.tmx", make.tmx(ROWS).replace(' encoding="csv"', ""), 5, "no encoding")

    def test_a_wrong_checksum(self):
        """In gzip, the checksum is followed by the size."""
        for side in (2, 300):
            rows = make.random_rows(random.Random(side), side, side, 0.5)
            for encoding, places in [("zlib", [-1, -4]), ("gzip", [-1, -8])]:
                layer = make.tiles(rows, encoding=encoding)
                self.program("export", self.write("a.tmx", make.tmx(layer)))
                for place in places:
                    data = bytearray(base64.b64decode(layer["data"]))
                    data[place] ^= 1
                    self.bad("a.tmx", make.tmx({**layer, "data": base64.b64encode(data).decode()}), r"\d+",
                             "damaged")

    def test_broken_markup_after_cell_data_names_the_right_lines(self):
        text = make.tmx(ROWS, make.objects("Things", {"id": 1})).replace("</objectgroup>", "</x>")
        self.bad("a.tmx", text, line_of(text, "</x>"),
                 f"<objectgroup> of line {line_of(text, '<objectgroup')}")
        text = json.dumps(make.tmj(ROWS), indent=1)
        line = line_of(text, '"tilesets"')
        self.bad("a.tmj", text.replace('"tilesets"', '// note\n"tilesets"'), line, "comments")
        self.bad("a.tmj", text.replace('],\n "tilesets"', ']\n "tilesets"'), line, "comma")
        self.bad("a.tmj", text + "\n}", text.count("\n") + 2, "follows the end")

    def test_text_that_is_not_utf8(self):
        text = make.tmx(make.tiles(ROWS, "Wände"))
        self.bad("a.tmx", text.encode("latin-1"), 4, "not UTF-8")
        self.bad("a.tmx", text.replace("UTF-8", "US-ASCII").encode("latin-1"), 4, "read as US-ASCII")
        self.bad("a.tmx", text.replace("UTF-8", "Klingon").encode("latin-1"), 1, "read as Klingon")
        self.bad("a.tmx", text.encode("utf-32-le"), 1, "not a Tiled map")

    def test_files_that_are_no_maps(self):
        for text in ("<tileset/>", '{"tilewidth": 8}', "[1]", "plain text", b"\x89PNG\r\n"):
            self.bad("a.tmx", text, 1, "not a Tiled map")
        self.bad("a.tmx", "version https://git-lfs.github.com/spec/v1\n", 1, "LFS pointer")
        self.refused(3, "^gone.tmx: no such file", "export", "gone.tmx")
        os.mkfifo(self.folder / "pipe")
        self.refused(3, "^pipe: this is a device or a pipe", "export", "pipe")

    def test_grids_without_cells(self):
        for more, pattern in [({"orientation": "spherical"}, 'orientation is "spherical"'),
                              ({"orientation": "oblique", "skewx": 16, "skewy": 16}, "skew flattens"),
                              ({"orientation": "hexagonal", "hexsidelength": 17}, "hexsidelength is 17"),
                              ({"orientation": "staggered", "tilewidth": 1}, "2x2 or more")]:
            self.bad("a.tmx", make.tmx(ROWS, **more), 2, pattern)

    def test_broken_points(self):
        text = make.tmx(ROWS, make.objects("Things", make.polygon(0, 0, [(0, 0), (1, 2), (3, 4)])))
        line = line_of(text, "<polygon")
        for points in ("0,0 1", "0,0 1,", "0,0,0", "0,0 a,b", "0,0 1e99,1"):
            self.bad("a.tmx", text.replace("0,0 1,2 3,4", points), line, "points is")

    def test_an_entity_that_an_external_dtd_might_declare(self):
        text = make.tmx(make.tiles(ROWS, "NAME")).replace("NAME", "Colli&shy;sion")
        self.bad("a.tmx", text.replace("<map", '<!DOCTYPE map SYSTEM "map.dtd"><map'), 4, "'shy' not defined")

    def test_entities_are_not_expanded(self):
        text = make.tmx(make.tiles(ROWS, "NAME")).replace("NAME", "&e;")
        self.bad("a.tmx", text.replace("<map", '<!DOCTYPE map [<!ENTITY e "Solid">]><map'), 2,
                 "DOCTYPE")

    def test_limits(self):
        huge = {**make.tiles(["#"]), "width": 2_000_000_000, "height": 2_000_000_000}
        self.bad("a.tmx", make.tmx(huge), 5, "over the limit")
        self.bad("a.tmx", make.tmx(make.tiles(["#"], chunks=[(2 ** 31 - 1, 0, ["##"])])), 6, "within")
        swollen = base64.b64encode(zlib.compress(bytes(50_000_000))).decode()
        self.bad("a.tmx", make.tmx({**make.tiles(ROWS, encoding="zlib"), "data": swollen}), 5,
                 "more than the 15")
        self.bad("a.tmx", "<map>" + "<group>" * 100_000, 1, "nested more than 100")
        self.bad("a.tmj", '{"layers":[' * 100_000, 1, "nested more than 100")

    def test_only_the_source_layers_are_decoded(self):
        name = self.write("a.tmx", make.tmx({**make.tiles(ROWS, "Art"), "height": 9}, ROWS))
        self.assertEqual(len(self.export(name)["buildings"]), 1)
        self.refused(3, 'layer "Art" holds 15 tiles', "info", name)
