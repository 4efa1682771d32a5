"""Every way of writing a map gives the same cells."""

import json
import random
import re

import mapmaker as make
from support import Case, covered, rects

ROWS = ["##..#", ".#..#", ".####"]


class Encodings(Case):
    def test_every_encoding_gives_the_same_bytes(self):
        rng = random.Random(1)
        choices = [0, 0, 1, 1, 7, 300, 0x80000001, 0x40000002, 0x20000003, 0x10000004, 0xF0000000]
        for width, height in [(1, 1), (63, 5), (64, 3), (65, 4), (170, 150)]:
            cells = []
            while len(cells) < width * height:
                cells += [rng.choice(choices)] * rng.choice([1, 1, 2, 3, 9, 70])
            rows = [cells[y * width:(y + 1) * width] for y in range(height)]
            texts = [make.as_tmx(make.tmj(rows), as_elements=True)]
            for encoding in make.ENCODINGS:
                texts += dict(make.both(make.tmj(make.tiles(rows, encoding=encoding)))).values()
            outputs = {self.program("export", self.write("map", text)).stdout for text in texts}
            self.assertEqual(len(outputs), 1)
            self.assertEqual(covered(json.loads(outputs.pop())), make.solid_cells(rows))

    def test_chunks_of_any_size_and_order_merge_across_their_edges(self):
        rng = random.Random(2)
        for encoding in make.ENCODINGS:
            width, height = rng.choice([(16, 16), (7, 3), (70, 1), (1, 9)])
            x, y = rng.randrange(-200, -50), rng.randrange(-20, 0)
            rows = make.random_rows(rng, width * 5, height * 4, 0.8)
            chunks = [(x + i, y + j, [row[i:i + width] for row in rows[j:j + height]])
                      for i in range(0, width * 5, width) for j in range(0, height * 4, height)]
            rng.shuffle(chunks)
            whole = rects(self.export(self.write("whole", make.tmx(rows))))
            document = make.tmj(make.tiles(["."], encoding=encoding, chunks=chunks, startx=-99))
            texts = list(dict(make.both(document)).values())
            texts += [make.as_tmx(document, as_elements=True)] if encoding == "csv" else []
            for text in texts:
                self.assertEqual(rects(self.export(self.write("map", text))),
                                 [[a + x, b + y, c, d] for a, b, c, d in whole])

    def test_chunks_far_apart_are_cheap(self):
        chunks = [(-999_999_999, -999_999_999, ["##"]), (999_999_998, 999_999_999, ["##"])]
        name = self.write("a.tmx", make.tmx(make.tiles(["."], chunks=chunks)))
        self.assertEqual([item["id"] for item in self.export(name)["buildings"]],
                         ["-999999999,-999999999", "999999998,999999999"])

    def test_a_later_chunk_overwrites_an_earlier_one(self):
        for chunks, cells in [([(0, 0, ["###"]), (1, 0, ["."])], [(0, 0), (2, 0)]),
                              ([(0, 0, ["#."]), (0, 0, [".#"])], [(1, 0)])]:
            for name, text in make.both(make.tmj(make.tiles(["."], chunks=chunks))):
                self.assertEqual(covered(self.export(self.write(name, text))), cells)

    def test_layers_over_ten_megabytes(self):
        text = make.tmx(["#"], width=3000, height=2000).replace('width="1" height="1" ', "")
        cells = ",\r\n".join(["1," * 2999 + "0"] * 2000)
        for content in (cells, f"<![CDATA[{cells}]]>"):
            name = self.write("a.tmx", text.replace("   1\n", content))
            self.assertEqual(rects(self.export(name)), [[0, 0, 2999, 2000]])
        document = make.tmj({"type": "tilelayer", "name": "Solid", "data": "HERE"},
                            width=3000, height=2000)
        name = self.write("a.tmj", json.dumps(document).replace('"HERE"', f"[{cells}]"))
        self.assertEqual(rects(self.export(name)), [[0, 0, 2999, 2000]])

    def test_data_with_nothing_in_it_is_an_empty_layer(self):
        for data in ('<data encoding="csv"/>', '<data encoding="base64">\n</data>', ""):
            text = re.sub("(?s)<data.*</data>", data, make.tmx(ROWS))
            self.assertEqual(self.export(self.write("a.tmx", text))["buildings"], [])


class Spellings(Case):
    def same(self, *texts):
        for text in texts:
            with self.subTest(text=text[:300]):
                self.assertEqual(covered(self.export(self.write("map.dat", text))),
                                 make.solid_cells(ROWS))

    def test_line_ends_and_byte_order_marks(self):
        for _, text in make.both(make.tmj(ROWS)):
            self.same(text.replace("\n", "\r\n"), text.replace("\n", "\r"), "\ufeff" + text,
                      "\n\n" + text, text.replace("\n", ""))

    def test_other_text_encodings(self):
        document = make.tmj(make.tiles(ROWS, "Wände €"))
        self.write("tmxcollider.json", '{"layer": "Wände €"}'.encode("utf-16"))
        xml = make.as_tmx(document)
        self.same(xml.replace("UTF-8", "UTF-16").encode("utf-16"), xml.encode("utf-16-be"),
                  xml.replace("UTF-8", "utf-16"),
                  xml.replace("UTF-8", "windows-1252").encode("cp1252"),
                  json.dumps(document, ensure_ascii=False).encode("utf-16"))

    def test_text_keeps_its_letters_in_every_encoding(self):
        def layer_name(text, declared, encode):
            document = make.tmx(make.tiles(ROWS, "NAME")).replace("UTF-8", declared).replace("NAME", text)
            report = self.program("info", self.write("a.tmx", encode(document)), "--json").stdout
            return json.loads(report)["layers"][0]["name"]

        long = "a🗺é" * 200
        for text, declared, codec in [(long, "UTF-16", "utf-16-le"), (long, "UTF-16", "utf-16-be"),
                                      (long, "UTF-32", "utf-32"), ("Стены", "KOI8-R", "koi8-r"),
                                      ("a壁" * 200, "Shift_JIS", "shift_jis"), ("~a", "Klingon", "ascii")]:
            self.assertEqual(layer_name(text, declared, lambda xml, codec=codec: xml.encode(codec)), text)
        self.assertEqual(layer_name("\x80\x8d", "latin1", lambda xml: xml.encode("latin-1")), "€\x8d")
        self.assertEqual(layer_name("a\ud83db", "UTF-16",
                                    lambda xml: xml.encode("utf-16", "surrogatepass") + b"\n"), "a\ufffdb")

    def test_markup_inside_cell_data(self):
        text = make.tmx(ROWS)
        self.same(text.replace("0,1,0,0,1,", "0,1,<!-- 1,1,\n -->0,0,1,"),
                  text.replace("0,1,0,0,1,", "<![CDATA[0,1,0]]>,0,&#49;,&#13;"),
                  text.replace("0,1,1,1,1", "0 , 1,\t1,1,1,"),
                  text.replace("<map", "<!-- <data> --><?tool <data> ?><map"),
                  text.replace("<map", '<!DOCTYPE map SYSTEM "map.dtd">\n<map'),
                  text.replace("<data ", '<x:data/><data note="a > b" ').replace('"', "'"))

    def test_json_members_in_any_order(self):
        rng = random.Random(3)

        def shuffled(pairs):
            return dict(rng.sample(pairs, len(pairs)))

        for encoding in ("csv", "zlib"):
            text = json.dumps(make.tmj(make.group("G", make.tiles(ROWS, encoding=encoding))))
            self.same(*(json.dumps(json.loads(text, object_pairs_hook=shuffled)) for _ in range(8)))

    def test_json_numbers_and_escapes(self):
        self.same(json.dumps(make.tmj(ROWS)).replace("[1, 1, 0", "[1.0, 2.147483649e+09, 0"))
        rows = [[gid * 0x3FFBFF for gid in make.gids([row])] for row in ROWS]
        text = json.dumps(make.tmj(make.tiles(rows, encoding="base64")))
        self.assertTrue("/" in text and "+" in text)
        self.same(text.replace("/", "\\/").replace("+", "\\u002B").replace("AAAA", "AA\\nAA"))

    def test_json_from_before_tiled_1_2(self):
        old = {"version": 1, "width": 5, "height": 3, "tilewidth": 8, "tileheight": 8,
               "orientation": "orthogonal", "properties": {},
               "tilesets": [{"firstgid": 1, "name": "old", "tileproperties": {"0": {"material": "b"}},
                             "tiles": {"0": {"objectgroup": {"objects": [make.box(0, 0, 8, 8)]}}}}],
               "layers": [{**make.tiles(ROWS, "Walls"), "properties": {"collides": "true"}}]}
        self.same(json.dumps(old))
        old["layers"][0]["properties"] = {}
        found = self.export(self.write("map.dat", old), "--detect", "shapes")
        self.assertEqual((covered(found), found["materials"][0]["name"]), (make.solid_cells(ROWS), "b"))

    def test_names_with_markup_characters(self):
        title = '<b> & "x" &#38; é'
        for name, text in make.both(make.tmj(make.tiles(ROWS, title))):
            self.assertEqual(len(covered(self.export(self.write(name, text), "--layer", title))), 9)


class Placement(Case):
    def test_offsets_of_nested_groups_add_up(self):
        inner = make.group("B", make.tiles([".#"], offsetx=0.1, visible=False), offsetx=0.2)
        for name, text in make.both(make.tmj(make.group("A", inner, offsety=-20))):
            (box,) = self.export(self.write(name, text), "--ppm", "1")["buildings"][0]["boxes"]
            self.assertEqual((box["cx"], box["cy"], box["cells"]), (24.3, -12, [1, 0, 1, 1]))

    def test_old_layer_coordinates_count_cells(self):
        for name, text in make.both(make.tmj(make.tiles(["#"], x=2, y=-1))):
            self.assertEqual(covered(self.export(self.write(name, text))), [(2, -1)])

    def test_startx_places_a_plain_array(self):
        name = self.write("a.tmj", make.tmj(make.tiles(["#"], startx=-4, starty=3), infinite=True))
        self.assertEqual(covered(self.export(name)), [(-4, 3)])

    def test_layers_merge_only_where_their_offsets_are_equal(self):
        shifted = make.group("G", make.tiles([".##."], "Solid", offsetx=0.1), offsetx=0.2)
        name = self.write("a.tmx", make.tmx(make.tiles(["##.."], offsetx=0.3), shifted, ["#..#"]))
        self.assertEqual([(item["id"], item["bounds"]) for item in self.export(name)["buildings"]],
                         [("0,0", [0, 0, 3, 1]), ("0,0#2", [0, 0, 1, 1]), ("3,0", [3, 0, 1, 1])])


class Tilesets(Case):
    def map_with(self, source):
        return make.both(make.tmj(ROWS, tilesets=[{"firstgid": 1, "source": source},
                                                  {"firstgid": 50, "source": "unused.tsx"}]))

    def test_either_map_format_takes_either_tileset_format(self):
        self.write("sets/x.TSX", '\ufeff<tileset name="one"/>')
        self.write("sets/j.tsx", {"name": "one", "tilewidth": 16})
        for source in ("../sets/x.TSX", "..\\sets\\j.tsx", str(self.folder / "sets/j.tsx")):
            for name, text in self.map_with(source):
                result = self.program("info", self.write("maps/" + name, text))
                self.assertIn("tile one:0 in 9 cells", result.stdout)
                self.assertNotIn("warning", self.program("export", "maps/" + name).stderr)

    def test_a_map_in_a_linked_folder(self):
        self.write("disk/maps/a.tmx", self.map_with("../t.tsx")[0][1])
        self.write("disk/t.tsx", '<tileset name="beside the folder"/>')
        (self.folder / "link").symlink_to("disk/maps")
        self.assertIn("beside the folder:0", self.program("info", "link/a.tmx").stdout)
        self.write("t.tsx", '<tileset name="beside the link"/>')
        self.assertIn("beside the link:0", self.program("info", "link/a.tmx").stdout)

    def test_a_source_tileset_that_cannot_be_read_needs_full_cells(self):
        self.write("broken.tsx", "<tileset>\n<tile></tileset>")
        self.write("other.json", {"name": "a package"})
        for source, cause in [("gone.tsx", "gone.tsx: no such file"), ("broken.tsx", "broken.tsx:2"),
                              ("other.json", "not a Tiled tileset"), (".", "a folder")]:
            for name, text in self.map_with(source):
                self.refused(3, rf"^{name}:\d+: .*{cause}.*--full-cells", "update",
                             self.write(name, text))
                result = self.program("export", name, "--full-cells")
                self.assertRegex(result.stderr, f"warning: .*{cause}")
                self.assertEqual(covered(json.loads(result.stdout)), make.solid_cells(ROWS))

    def test_a_tile_below_the_first_tileset(self):
        name = self.write("a.tmx", make.tmx(ROWS, tilesets=[{"firstgid": 2}]))
        self.refused(3, "a.tmx:2: the solid tile 1 belongs to no tileset", "export", name)
