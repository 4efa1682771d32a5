"""Each limit of docs/limits.md, and small files that once were costly, in 1 GiB of memory."""

import base64
import json
import math
import os
import random
import resource
import socket
import struct
import zlib

import mapmaker as make
from mapmaker import box, polygon, tile
from support import PROGRAM, Case, extents, rects

IS_SANITIZED = b"__asan_init" in PROGRAM.read_bytes()
COMMANDS = [["export"], ["update"], ["info"], ["preview", "-o", "out.png"], ["atlas", "-o", "out.png"]]
EXPORT, PREVIEW, ATLAS = COMMANDS[:1], COMMANDS[3:4], COMMANDS[4:]


def confine():
    """The time is a guard against hangs, at some twenty times what the slowest case needs."""
    resource.setrlimit(resource.RLIMIT_CPU, (100 if IS_SANITIZED else 40,) * 2)
    if not IS_SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30,) * 2)


def png(width, height, rows=None):
    """A black image of one bit a pixel, perhaps with fewer rows than it says."""
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIB4x", width, height, 1))
            + chunk(b"IDAT", zlib.compress(bytes(1 + (width + 7) // 8) * (rows or height)))
            + chunk(b"IEND", b""))


def packed(pattern, width, height, name="Collision", strips=1):
    """A layer that repeats some gids, as `strips` chunks of this size, one below the other."""
    cells = struct.pack(f"<{len(pattern)}I", *pattern) * (width * height // len(pattern))
    data = base64.b64encode(zlib.compress(cells)).decode()
    return make.layer("tilelayer", name, width=width, height=height, encoding="base64", compression="zlib",
                      chunks=[box(0, at * height, width, height, data=data) for at in range(strips)])


def chequers(width):
    return [1, 0] * (width // 2) + [0, 1] * (width // 2)


def numbered(count):
    return [list(range(1, count + 1))]


def ring(count, radius=10 ** 6, step=1):
    angles = (2 * math.pi * at * step / count for at in range(count))
    return [(round(radius * math.cos(angle), 3), round(radius * math.sin(angle), 3)) for angle in angles]


def many_properties(count):
    return make.properties(**{f"p{at}": at for at in range(count)})


def spellings(name, count):
    """Different paths of one file."""
    return ["".join("./" if at >> bit & 1 else ".//" for bit in range(17)) + name for at in range(count)]


def xml(inside="", attributes=""):
    return (f"<map width='1' height='1' tilewidth='16' tileheight='16' {attributes}><tileset firstgid='1'/>"
            f"<layer name='Collision'><data encoding='csv'>1</data></layer>\n{inside}</map>")


class Confined(Case):
    def program(self, *arguments, **options):
        return super().program(*arguments, preexec_fn=confine, **options)

    def both(self, document):
        """Writes a map in each format, with the image of any tileset that has one."""
        text = make.as_tmx(document)
        for item in (*document["tilesets"], *document["layers"]):
            if "image" in item:
                tag = "imagelayer" if "type" in item else "tileset"
                text = text.replace(f' image="{item["image"]}"/>',
                                    f'><image source="{item["image"]}"/></{tag}>')
        return [self.write("a.tmx", text), self.write("a.tmj", json.dumps(document))]

    def past(self, names, pattern, *flags, commands=COMMANDS):
        """Each command says one line that names the file and a remedy, and writes nothing."""
        def stamps():
            return {path: path.lstat().st_mtime_ns for path in self.folder.iterdir()}

        for name in self.both(names) if isinstance(names, dict) else names:
            before = stamps()
            for command in commands:
                with self.subTest(name=name, command=command[0]):
                    result = self.program(*command, name, *flags, "-q", status=3)
                    self.assertRegex(result.stderr, rf"\A[^:]+(:\d+)?: .*{pattern}.*; .+\n\Z")
                    self.assertEqual((result.stdout, stamps()), ("", before))

    def sparse(self, name, start, size):
        os.truncate(self.folder / self.write(name, start), size)
        return name


class Files(Confined):
    def test_size(self):
        for name, start in [("a.tmx", "<map>"), ("a.tmj", "{"), ("a.world", "{")]:
            self.past([self.sparse(name, start, 2 * 10 ** 9 + 1)], "over the limit of 2 GB")
        self.sparse("a.tsx", "<tileset>", 2 * 10 ** 9 + 1)
        self.past(make.tmj(["#"], tilesets=[{"firstgid": 1, "source": "a.tsx"}]), "a.tsx: .* limit of 2 GB",
                  commands=EXPORT)

    def test_nesting(self):
        self.past([self.write("a.tmx", xml("<a>" * 100_000))], "elements are nested more than 256 deep")
        deep = '"x": ["]", ' + "[" * 100_000
        for name in ("a.tmj", "a.world"):
            self.past([self.write(name, "{" + deep)], "values are nested more than 1000 deep")
        self.write("a.tsj", "{" + deep)
        self.past(make.tmj(["#"], tilesets=[{"firstgid": 1, "source": "a.tsj"}]),
                  "a.tsj:1: values are nested",
                  commands=EXPORT)
        self.write("a.tiled-project", "{" + deep)
        self.past(make.tmj(make.tiles(["#"], **{"class": "Wall"})), "values are nested")

    def test_attributes(self):
        def element(count, prefix=""):
            return "<a" + "".join(f" {prefix}a{at}='>'" for at in range(count)) + "/>"

        comment = "<!--" + "'' " * 2_000_000 + "-->"
        for text in (element(257), element(300_000), element(300_000, "xmlns:"), comment + element(300_000)):
            self.past([self.write("a.tmx", xml(text))], "over the limit of 256 attributes", commands=EXPORT)
        self.assertEqual(rects(self.export(self.write("a.tmx", xml(comment + element(256))))), [[0, 0, 1, 1]])

    def test_different_names(self):
        for form in ("<a{}/>", "<a a{}=''/>", "<?a{}?>"):
            self.past([self.write("a.tmx", xml("".join(map(form.format, range(110_000)))))],
                      "over the limit of 100000 different names", commands=EXPORT)

    def test_long_names(self):
        self.past(make.tmj(make.tiles(["#"], "a" * 4097)), 'name is "a+...", over the limit of 4096 bytes')
        self.past(make.tmj(make.group("a" * 4087, make.tiles(["#"]))),
                  "its groups are over the limit of 4096")
        self.assertEqual(rects(self.built(make.tmj(make.group("a" * 4086, make.tiles(["#"]))))),
                         [[0, 0, 1, 1]])

    def test_properties(self):
        over = {"properties": many_properties(1001)}
        for document in (make.tmj(make.tiles(["#"], **over)), make.tmj(["#"], make.objects("", over)),
                         make.tmj(["#"], tilesets=[make.tileset(over)])):
            self.past(document, "over the limit of 1000 properties")
        within = make.tmj(make.tiles(["#"], properties=many_properties(1000)),
                          properties=many_properties(5000))
        self.assertEqual(rects(self.built(within)), [[0, 0, 1, 1]])

    def test_tiles(self):
        for name, text in [("a.tsx", "<tileset>" + "<tile/>" * 1_048_577),
                           ("a.tsj", '{"tiles":[' + "{}," * 1_048_577)]:
            self.past(make.tmj(["#"], tilesets=[{"firstgid": 1, "source": self.write(name, text)}]),
                      f"{name}:1: .* limit of 1048576 tiles", commands=EXPORT)

    def test_template_chains(self):
        for at in range(8):
            self.write(f"{at}.tx", f"<template><object template='{at + 1}.tx'/></template>")
        self.write("8.tx", "<template><object width='16' height='32'/></template>")
        self.write("loop.tj", {"object": {"template": "loop.tj"}})

        def using(name):
            return make.tmj(make.objects("Things", {"id": 1, "template": name}))

        self.assertEqual(extents(self.built(using("1.tx"), "--objects=Things")), [(0, 0, 1, 2)])
        for name in ("0.tx", "loop.tj"):
            self.past(using(name), "more than 8 templates", "--objects=Things",
                      commands=COMMANDS[:2] + COMMANDS[3:])

    def test_classes(self):
        document = make.tmj(make.tiles(["#"], **{"class": "Wall"}))
        self.write("a.tiled-project", {"propertyTypes": [{"name": str(at)} for at in range(10_001)]})
        self.past(document, "over the limit of 10000 custom types")
        self.write("a.tiled-project", {"propertyTypes": [{"name": "Wall", "members": many_properties(1001)}]})
        self.past(document, 'class "Wall" is over the limit of 1000 members')

    def test_world_patterns(self):
        def world(tail):
            return self.write("a.world", {"patterns": [{"regexp": r"(\d)_(\d)" + tail}]})

        self.write("1_2.tmx", xml())
        for tail in ("a" * 10 ** 6, "|" * 10 ** 6, "(?:(?:(?:ab){999}){999}){999}"):
            self.past([world(tail)], "too large", commands=EXPORT)
        self.assertEqual(rects(self.export(world(".?" * 295))), [[0, 0, 1, 1]])
        self.write(f"1_2{'a' * 50}.tmx", xml())
        self.past([world(".*" * 20 + "[yz]")], "takes too long", commands=EXPORT)

    def test_settings(self):
        self.write("tmxcollider.json", {"tiles": ["0"] * 1001})
        self.past(make.tmj(["#"]), "tiles is over the limit of 1000 items")
        self.write("tmxcollider.json", {"object-layer": "a" * 1001})
        self.past(make.tmj(["#"]), "over the limit of 1000 bytes")
        self.write("tmxcollider.json", {"tiles": ["0"] * 1000})
        self.assertEqual(rects(self.export("a.tmx")), [[0, 0, 1, 1]])
        self.refused(2, "tiles is over the limit of 1000 items", "export", "a.tmx", *["--tiles=0"] * 1001)
        stored = make.properties(**{"tmxcollider": 1, "tmxcollider.tiles": json.dumps(["0"] * 1001)})
        self.past(make.tmj(["#"], make.objects("Colliders", properties=stored)), "tmxcollider.tiles is ")


class Maps(Confined):
    def test_a_huge_header(self):
        huge = {**make.tiles(["#"]), "width": 2 * 10 ** 9, "height": 2 * 10 ** 9}
        self.past(make.tmj(huge), "4000000000000000000 cells or more, over the limit of 268435456")

    def test_cells_in_all_layers(self):
        def layers(count):
            return make.tmj(["#"], *({**make.tiles(["#"], "Art"), "width": 16384, "height": 16384}
                                     for _ in range(count)))

        self.past(layers(8), 'with layer "Art", the map is over the limit of 2147483648 cells')
        self.assertEqual(rects(self.built(layers(7))), [[0, 0, 1, 1]])

    def test_data_that_inflates_past_its_layer(self):
        for encoding in ("zlib", "gzip", "zstd"):
            self.past(make.tmj({**make.tiles([[0] * 1_000_000], encoding=encoding), "width": 2}),
                      "unpacks to more than the 2 tiles")

    def test_zstd_windows(self):
        def frame(window_bits, block):
            data = b"\x28\xb5\x2f\xfd\0" + bytes([window_bits - 10 << 3]) + block
            return {**make.tiles(["#"], encoding="zstd"), "data": base64.b64encode(data).decode()}

        one_cell = b"\x21\0\0\1\0\0\0"
        self.assertEqual(rects(self.built(make.tmj(frame(27, one_cell)))), [[0, 0, 1, 1]])
        self.past(make.tmj(frame(28, one_cell)), "window is over the limit of 128 MiB")
        self.past(make.tmj(frame(27, b"\x02\0\x10\0" * 100_000)), "unpacks to more")  # 13 GB of zeros.

    def test_nested_groups(self):
        self.past([self.write("a.tmx", xml("<group>" * 100_000 + "</group>" * 100_000)),
                   self.write("a.tmj", '{"layers":[' * 100_000 + "]}" * 100_000)],
                  "nested more than 100 deep")

    def test_layers(self):
        def layers(count):
            return make.tmj(*(make.tiles(["#"], offsetx=32 * at) for at in range(count)))

        self.past(layers(10_001), "over the limit of 10000 layers")
        self.past(layers(10_000), "one more layer would be over the limit", commands=[["update"]])
        for name in self.both(layers(9_999)):
            self.program("update", name)
            self.assertEqual(len(self.export(name)["buildings"]), 9_999)

    def test_tilesets(self):
        self.past(make.tmj(["#"], tilesets=[{"firstgid": at + 1} for at in range(10_001)]),
                  "limit of 10000 tilesets")

    def test_chunks(self):
        count = 4_194_305
        self.past([self.write("a.tmx", xml("<layer><data>" + "<chunk/>" * count)),
                   self.write("a.tmj", '{"layers":[{"chunks":[' + "{}," * count)],
                  "over the limit of 4194304 chunks", commands=EXPORT)

    def test_chunks_far_apart(self):
        self.write("tiles.png", png(16, 16))

        def apart(distance):
            return make.tmj(make.tiles(["#"], chunks=[(0, 0, ["#"]), (distance, -distance, ["#"])]),
                            tilesets=[make.tileset(image="tiles.png")])

        for distance in (10 ** 6, 10 ** 9 - 1):
            for name in self.both(apart(distance)):
                for command in COMMANDS:
                    self.program(*command, name)
                self.assertEqual(rects(self.export(name)), [[distance, -distance, 1, 1], [0, 0, 1, 1]])
        self.past(apart(10 ** 9), "within 1000000000 of 0,0")


class Colliders(Confined):
    def test_runs(self):
        said = "over the limit of 30000000 runs of cells"
        self.past(make.tmj(packed(chequers(16384), 16384, 64, strips=256)), said, commands=EXPORT)
        self.past(make.tmj(packed([1], 1, 2 ** 20, strips=256)), said, commands=EXPORT)

    def test_cells_that_are_not_merged(self):
        full = packed([1], 8192, 64, strips=64)
        said = "over the limit of 30000000 cells that are not merged"
        self.past(make.tmj(full), said, "--merge=none")
        self.past(make.tmj(full, orientation="staggered"), said)
        self.assertEqual(rects(self.built(make.tmj(full))), [[0, 0, 8192, 4096]])

    def test_cells_that_no_layer_has(self):
        for flag in ("--solid=@map", "--border=all"):
            self.past(make.tmj(["#"], width=2 ** 31 - 1, height=2), "needs from 1 to 268435456", flag,
                      commands=EXPORT)
        self.past(make.tmj(["#"], width=8192, height=4096), "limit of 30000000", "--solid=@map",
                  "--separate=@map", commands=EXPORT)

    def test_objects_that_all_overlap(self):
        pile = [box(at % 7, 0, 16, 16, id=at + 1) for at in range(7500)]
        names = [self.write("a.tmx", make.tmx(make.objects("Solid", *pile)))]
        self.past(names, "joining them is over the limit", "--join=@layer:Solid", commands=EXPORT)
        rings = (box(0, 0, 99 + at, 99, id=at + 1, ellipse=True, rotation=at / 99) for at in range(2000))
        self.write("a.tmx", make.tmx(make.objects("Solid", box(0, 0, 9999, 9999, id=9999)),
                                     make.objects("Top", *rings)))
        self.past(names, "clear areas out is over the limit", "--clear=@layer:Top", commands=EXPORT)

    def test_a_polygon_of_many_points_in_many_cells(self):
        tiles = make.tileset(tile(polygon(0, 0, ring(1000, 4000))))
        self.past(make.tmj(packed([1], 1024, 1024), tilesets=[tiles]), "over the limit of 50000000 points")

    def test_polygon_points(self):
        over = polygon(0, 0, ring(10_001), id=7)
        self.past(make.tmj(make.objects("Things", over)),
                  'object 7 of layer "Things" has a polygon of 10001 points, over the limit',
                  "--objects=Things")
        self.past(make.tmj(["#"], tilesets=[make.tileset(tile(over))]), "tile tiles:0 has a polygon of 10001")
        self.assertEqual(rects(self.built(make.tmj(["#"], make.objects("Not solid", over)))), [[0, 0, 1, 1]])

    def test_a_polygon_at_the_limit_with_sides_along_one_line(self):
        slope = [(at * 0.1, at * 0.3) for at in range(9_999)]
        built = self.built(make.tmj(make.objects("Things", polygon(0, 0, [*slope, (0, 3000)], id=1))),
                           "--objects=Things")
        self.assertEqual([len(item["points"]) for item in built["buildings"][0]["polygons"]], [3])

    def test_crossings(self):
        def star(count, step):  # It crosses itself count * (step - 1) times.
            return make.tmj(make.objects("Things", polygon(0, 0, ring(count, 4000, step), id=1)))

        self.past(star(1001, 2), "crosses itself more than 1000 times", "--objects=Things")
        self.past(star(9999, 4999), "crosses itself more than 1000 times", "--objects=Things")
        self.assertEqual(len(self.built(star(99, 10), "--objects=Things")["buildings"]), 1)

    def test_a_long_line_in_a_template_of_many_objects(self):
        self.write("line.tj", {"object": polygon(0, 0, ring(10_000), "polyline")})
        things = make.objects("Things", *({"id": at + 1, "template": "line.tj"} for at in range(10_000)))
        self.past(make.tmj(things), "with object 420 .* limit of 4194304 points", "--objects=Things",
                  commands=EXPORT)

    def test_materials(self):
        self.past(make.tmj(make.tiles(["#"], properties=make.properties(material="a" * 5000))),
                  "the material of tile tiles:0 is over the limit of 4096 bytes")
        tiles = make.tileset(*(tile(mask=at + 1) for at in range(1001)))
        self.past(make.tmj(numbered(1001), tilesets=[tiles]), "limit of 1000 pairs of category and mask")
        self.assertEqual(len(self.built(make.tmj(numbered(1000), tilesets=[tiles]))["materials"]), 1000)


class Pictures(Confined):
    def with_image(self, name, *layers, size=16):
        return make.tmj(*layers, tilesets=[make.tileset(image=name, tilewidth=size, tileheight=size)])

    def left_out(self, document, pattern):
        self.past(document, pattern, commands=ATLAS)
        self.assertRegex(self.program(*PREVIEW[0], "a.tmj").stderr, f"warning: some art .*{pattern}")

    def test_image_size(self):
        for size in ((32769, 1), (16385, 16384), (16, 2 ** 31 - 1)):
            self.write("a.png", png(*size, rows=1))
            self.left_out(self.with_image("a.png", ["#"]), "the image is {}x{}, over the limit".format(*size))

    def test_an_image_that_is_smaller_than_it_says(self):
        self.left_out(self.with_image(self.write("a.png", png(16384, 16384, rows=1)), ["#"]), "ends too soon")

    def test_all_images(self):
        names = [self.write(f"{at}.png", png(16384, 16384, rows=1)) for at in range(5)]
        self.past(make.tmj(["#"], *(make.layer("imagelayer", "", image=name) for name in names)),
                  "with 4.png, its images are over the limit of 1073741824 pixels", commands=PREVIEW)

    def test_one_image_by_many_paths(self):
        self.write("a.png", png(4096, 4096))
        layers = (make.layer("imagelayer", "", image=name) for name in spellings("a.png", 100))
        for name in self.both(self.with_image("a.png", ["#"], *layers)):
            self.assertNotIn("warning", self.program(*PREVIEW[0], name).stderr)

    def test_measuring_reads_only_the_header(self):
        jpeg = b"\xff\xd8" + (b"\xff\xe1\xff\xff" + bytes(65533)) * 3
        jpeg += b"\xff\xc0\0\x0b\x08\0\x30\0\x10\1\1\x11\0"
        for start in (png(16, 48), jpeg):
            tall = {**tile(box(0, 0, 16, 8)), "image": self.sparse("tall", start, 19 * 10 ** 8)}
            self.write("a.tmj", make.tmj(["#"], tilesets=[make.tileset(tall)]))
            self.assertEqual(extents(self.export("a.tmj")), [(0, -2, 1, 0.5)])

    def test_the_size_of_a_preview(self):
        document = make.tmj(["#"], tilewidth=10 ** 6)
        self.past(document, "the picture would be 1000040x", "--scale=1", commands=PREVIEW)
        self.past(document, "would be 101000040x", "--scale=101", commands=[["preview", "-o", "out.svg"]])

    def test_frames(self):
        self.past(make.tmj(["#." * 9], tilewidth=16384, tileheight=16384),
                  "2415919104 pixels, over the limit of 2147483648", "--mask", commands=ATLAS)

    def test_runs_of_art(self):
        self.past(make.tmj(["#"], packed(chequers(16384), 16384, 64, "Art", strips=256)),
                  'with layer "Art", the art is over the limit of 100000000 runs', commands=PREVIEW)

    def test_deep_art(self):
        self.write("a.png", png(4096, 4096))
        self.past(self.with_image("a.png", packed([1], 256, 256), size=4096),
                  r"its art lies \d+ deep, .* limit of 17179869184 pixels", commands=PREVIEW + ATLAS)


class NeverRead(Confined):
    def test_entities(self):
        laughs = "".join(f"<!ENTITY e{at + 1} '{f'&e{at};' * 10}'>" for at in range(12))
        self.write("secret", "Collision")
        for definitions in ("<!ENTITY e0 'ha'>" + laughs, "<!ENTITY e12 SYSTEM 'secret'>",
                            "<!ENTITY % p SYSTEM 'secret'>%p;"):
            self.past([self.write("a.tmx", f"<!DOCTYPE map [{definitions}]>" + xml("<a>&e12;</a>"))],
                      "DOCTYPE")
            self.write("a.tsx", f"<!DOCTYPE tileset [{definitions}]><tileset name='&e12;'/>")
            self.past(make.tmj(["#"], tilesets=[{"firstgid": 1, "source": "a.tsx"}]), "a.tsx:1: a DOCTYPE",
                      commands=EXPORT)

    def test_a_dtd(self):
        self.write("a.dtd", "<!ATTLIST layer offsetx CDATA '16'><!ENTITY name 'Collision'>")
        text = "<!DOCTYPE map SYSTEM 'a.dtd'>" + xml()
        self.assertEqual(extents(self.export(self.write("a.tmx", text))), [(0, 0, 1, 1)])
        self.past([self.write("a.tmx", text.replace("Collision", "&name;"))], "'name' not defined")

    def test_urls(self):
        with socket.create_server(("127.0.0.1", 0)) as server:
            url = f"http://127.0.0.1:{server.getsockname()[1]}/a"
            include = f"<x:include xmlns:x='http://www.w3.org/2001/XInclude' href='{url}'/>"
            self.write("a.tmx", f"<!DOCTYPE map SYSTEM '{url}'>" + xml(include))
            self.assertEqual(rects(self.export("a.tmx")), [[0, 0, 1, 1]])
            self.past(make.tmj(["#"], tilesets=[{"firstgid": 1, "source": url}]), "no such file",
                      commands=EXPORT)
            self.past(make.tmj(["#"], tilesets=[make.tileset(image=url)]), "no such file", commands=ATLAS)
            server.setblocking(False)
            self.assertRaises(BlockingIOError, server.accept)

    def test_devices_and_pipes(self):
        os.mkfifo(self.folder / "pipe")
        (self.folder / "device").symlink_to(os.devnull)
        said = "this is a device or a pipe"
        for name in ("pipe", "device"):
            self.past([name, self.write("a.world", {"maps": [{"fileName": name}]})], said, commands=EXPORT)
            self.past(make.tmj(["#"], tilesets=[{"firstgid": 1, "source": name}]), said,
                      commands=COMMANDS[:2] + COMMANDS[3:])
            self.assertIn(said, self.program("info", "a.tmx").stderr)
            self.past(make.tmj(make.objects("Things", {"template": name})), said, "--objects=Things",
                      commands=EXPORT)
            self.past(make.tmj(["#"], tilesets=[make.tileset(image=name)]), said, commands=ATLAS)
            self.past(["a.tmx"], "no such Tiled project", f"--project={name}")


class WithinTheLimits(Confined):
    """Each of these would run into the limit on time, if its cost were quadratic."""

    def same(self, found, wanted):
        """A diff of such long lists would take hours."""
        self.assertEqual(len(found), len(wanted))
        for one, other in zip(found, wanted):
            self.assertEqual(one, other)

    def test_many_tilesets_of_one_name_and_many_tiles(self):
        tilesets = [{"firstgid": 1 + 10 * at, "name": "t"} for at in reversed(range(10_000))]
        self.write("a.tmj", make.tmj(numbered(100_000), tilesets=tilesets))
        names = [item["name"] for item in self.export("a.tmj", "--group-by=tile")["materials"]]
        self.assertEqual((len(names), names[0], names[11], names[-1]),
                         (100_000, "t#10000:0", "t#9999:1", "t:9"))

    def test_one_template_by_many_paths(self):
        self.write("a.tx", "<template><object width='16' height='16'/></template>")
        things = ({"id": at + 1, "template": name} for at, name in enumerate(spellings("a.tx", 100_000)))
        self.write("a.tmj", make.tmj(make.objects("Things", *things)))
        self.same(extents(self.export("a.tmj", "--objects=Things")), [(0, 0, 1, 1)] * 100_000)

    def test_a_broken_template_of_many_objects(self):
        self.write("a.tx", "<template>" + "<a/>" * 100_000)
        self.write("a.tmj", make.tmj(["#"], make.objects("Things", *[{"template": "a.tx"}] * 50_000,
                                                         {"template": "./a.tx"})))
        said = self.program("export", "a.tmj", "--objects=Things", "--full-cells", "-q").stderr
        self.assertRegex(said,
                         r"\A.*\(a.tx:1: the file is cut off.*\n.*\(./a.tx:1: the file is cut off.*\n\Z")

    def test_a_long_list_of_ids(self):
        ids = [f"{at}-{at + 1}" for at in range(0, 200_000, 4)] + ["100-199", "150"]
        random.Random(1).shuffle(ids)
        self.write("tmxcollider.json", {"tiles": [",".join(ids)]})
        starts = [at for at in range(0, 200_000, 4) if not 100 < at <= 200]
        self.same(rects(self.export(self.write("a.tmj", make.tmj(numbered(200_000))))),
                  [[at, 0, 102 if at == 100 else 2, 1] for at in starts])

    def test_many_classes(self):
        self.write("a.tiled-project", {"propertyTypes": [
            {"name": f"c{at % 9_999}", "useAs": ["tile"], "members": make.properties(friction=at)}
            for at in range(10_000)]})
        tiles = make.tileset(*({"type": f"c{at % 9_999}"} for at in range(100_000)))
        self.write("a.tmj", make.tmj(numbered(100_000), tilesets=[tiles]))
        materials = self.export("a.tmj")["materials"]
        self.same([item["properties"]["friction"] for item in materials], list(range(9_999)))


class Fuzzed(Confined):
    """What the fuzzers have found. Some of it shows only under the sanitizers."""

    def test_empty_json(self):
        record = make.properties(**{"tmxcollider": 1, "tmxcolliderMaterials": ""})
        self.program("update",
                     self.write("a.tmj", make.tmj(["#"], make.objects("Colliders", properties=record))))
        self.assertEqual(make.shapes(make.generated(self.read("a.tmj"))), [(1, 0, 0, 16, 16, "0,0")])
        for name in ("a.tiled-project", "tmxcollider.json"):
            self.write(name, "")
            self.past(make.tmj(make.tiles(["#"], **{"class": "Wall"})), "the file is empty", commands=EXPORT)
