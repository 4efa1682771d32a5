"""The preview command, by the pixels of its PNG files and the elements of its SVG files."""

import base64
import json
import random
import re
import subprocess
from xml.etree import ElementTree

import mapmaker as make
from images import Image
from support import ROOT, SAMPLES, Case, every, points

SVG = "{http://www.w3.org/2000/svg}"
LEFT, TOP = 20, 70  # Of the one pane.
GROUND, SEAM = (0x26, 0x2B, 0x35, 255), (0xFF, 0x1F, 0x3D, 255)
LAYOUTS = [{"orientation": "orthogonal"}, {"orientation": "isometric", "tilewidth": 32},
           {"orientation": "oblique", "skewx": 6, "skewy": 0},
           {"orientation": "staggered", "tilewidth": 32, "staggeraxis": "y", "staggerindex": "odd"},
           {"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "odd", "hexsidelength": 8}]


def texts(svg):
    return [node.text for node in svg.iter(SVG + "text")]


def centre(shape):
    corners = points(shape) if "points" in shape else [(shape["cx"], shape["cy"])]
    return [sum(along) / len(corners) for along in zip(*corners)]


def seams_between(polygons):
    """From their outlines, cut into the sides of cells that are 32 pixels wide."""
    owners = {}
    for index, corners in enumerate(map(points, polygons)):
        for (x, y), (to_x, to_y) in zip(corners, corners[1:] + corners[:1]):
            count = round(abs(to_x - x) / 16)
            across, down = (to_x - x) / count, (to_y - y) / count
            owners.update({(x + i * across, y + i * down, across, down): index for i in range(count)})
    bare = {(x, y, across, down): index for (x, y, across, down), index in owners.items()
            if (x + across, y + down, -across, -down) not in owners}
    return sorted((x, y) for (x, y, across, down), index in bare.items()
                  if bare.get((x - across, y - down, across, down), index) != index)


class Preview(Case):
    def png(self, *arguments):
        self.said = self.program("preview", *arguments, "-o", "p.png").stderr
        return Image.read(self.folder / "p.png")

    def svg(self, *arguments):
        self.said = self.program("preview", *arguments, "-o", "p.svg").stderr
        return ElementTree.parse(self.folder / "p.svg").getroot()

    def test_each_building_has_its_colour_in_every_orientation(self):
        for seed, layout in enumerate(LAYOUTS):
            with self.subTest(**layout):
                rows = make.random_rows(random.Random(seed), 6, 6, 0.4)
                self.write("a.tmx", make.tmx(rows, **layout))
                self.write("all.tmx", make.tmx(["#" * 6] * 6, **layout))
                image = self.png("a.tmx", "--scale=2", "--no-art", "--shape=chains", "--y-up")

                def colours(name):
                    buildings = self.export(name, "--ppm=1", "--merge=none")["buildings"]
                    return [[image.at(LEFT + round(2 * x), TOP + round(2 * y))
                             for x, y in map(centre, building["boxes"] + building["polygons"])]
                            for building in buildings]

                found = [set(cells) for cells in colours("a.tmx")]
                self.assertEqual({len(cells) for cells in found}, {1})
                self.assertEqual(len(set().union(*found) - {GROUND}), min(len(found), 11))
                self.assertEqual(colours("all.tmx")[0].count(GROUND), "".join(rows).count("."))

    def test_outlines_and_seams_lie_where_the_boxes_are(self):
        self.write("a.tmx", make.tmx(make.tiles(["....", ".##.", ".#..", "...."], offsetx=4)))
        image = self.png("a.tmx", "--scale=2", "--no-art")
        self.assertEqual(image.at(LEFT + 8 + 32, TOP + 64), SEAM)
        self.assertEqual(image.at(LEFT + 8 + 48, TOP + 64), (255,) * 4)
        image = self.png("a.tmx", "--scale=2", "--no-art", "--merge=vertical")
        self.assertEqual(image.at(LEFT + 8 + 64, TOP + 32), SEAM)
        self.assertEqual(image.at(LEFT + 8 + 48, TOP + 64), image.at(LEFT + 8 + 48, TOP + 48))

    def test_seams_of_diamonds_are_where_two_shapes_meet_in_a_straight_surface(self):
        for seed, (axis, index) in enumerate([("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")]):
            rows = make.random_rows(random.Random(seed), 9, 9, 0.7)
            self.write("a.tmx", make.tmx(rows, **{**LAYOUTS[3], "staggeraxis": axis, "staggerindex": index}))
            choices = json.loads(self.program("info", "a.tmx", "--json").stdout)["choices"]
            for merge in ("horizontal", "optimal", "none"):
                wanted = seams_between(every(self.export("a.tmx", "--ppm=1", "--merge", merge), "polygons"))
                dots = self.svg("a.tmx", "--scale=1", "--merge", merge).find(f"{SVG}path[@stroke='#ff1f3d']")
                found = [(int(x) - LEFT, int(y) - TOP) for x, y in re.findall(r"M(\d+) (\d+)", dots.get("d"))]
                self.assertEqual(sorted(found), wanted)
                self.assertEqual(sum(choices[merge]["seams"].values()), len(wanted))

    def test_the_counts_are_those_of_info_and_export(self):
        self.copy_samples()
        for name in SAMPLES:
            with self.subTest(map=name):
                whole, found = self.export(name), texts(self.svg(name, "--compare"))
                cells = sum(building["cellCount"] for building in whole["buildings"])
                self.assertIn(f"cells: {cells}", found)
                self.assertIn(f"{len(whole['buildings'])} buildings, {cells} solid cells", found)
                choices = json.loads(self.program("info", name, "--json").stdout)["choices"]
                for choice in ("horizontal", "vertical", "optimal", "polygons", "chains"):
                    flag = "--shape" if choice in ("polygons", "chains") else "--merge"
                    colliders = self.export(name, flag, choice)
                    counts = [len(every(colliders, kind))
                              for kind in ("boxes", "polygons", "circles", "chains")]
                    seams = sum(choices[choice]["seams"].values())
                    (caption,) = [text for text in found if text.startswith(choice)]
                    self.assertEqual(list(map(int, re.findall(r"\d+", caption))),
                                     [*filter(None, counts), seams])

    def test_materials_are_told_apart(self):
        self.copy_samples()
        svg = self.svg("slopes.tmx")
        self.assertLessEqual({"default: 20 shapes", "platform: 3 shapes", "water: 2 shapes", "ice: 1 shape"},
                             set(texts(svg)))
        hatchings = [pattern[0] for pattern in svg.iter(SVG + "pattern")]
        self.assertEqual([len({path.get(key) for path in hatchings}) for key in ("d", "stroke")], [3, 3])
        self.assertIn("ice: 1 segment", texts(self.svg("slopes.tmx", "--shape=chains")))

    def test_the_svg_shows_what_the_png_does(self):
        self.copy_samples()
        for name in ("slopes.tmx", "courtyard.tmx", "caves.tmx"):
            ours = self.png(name, "--scale=1")
            self.svg(name, "--scale=1")
            self.write("r.png", subprocess.check_output(["rsvg-convert", "-f", "png", "p.svg"],
                                                        cwd=self.folder))
            theirs = Image.read(self.folder / "r.png")
            self.assertEqual((ours.width, ours.height), (theirs.width, theirs.height))
            far = sum(abs(a - b) > 40 for a, b in zip(ours.data[1::4], theirs.data[1::4]))
            self.assertLess(far / ours.width / ours.height, 0.02, name)  # Letters differ.

    def test_art_lies_beneath_and_is_held_in_the_svg(self):
        self.write("t.png", Image.drawn(16, 16, lambda x, y: (255, 0, 0, 255)).png())
        self.write("sky.png", Image.drawn(16, 16, lambda x, y: (0, 0, 255, 255)).png())
        things = make.objects("Things", make.box(32, 16, 16, 16, gid=1),
                              make.box(48, 16, 16, 16, gid=1, visible=False))
        self.write("a.tmj", make.tmj(make.tiles(["#...."], "Ground"), make.tiles(["....#"], visible=False),
                                     things,
                                     make.layer("imagelayer", "Sky", image="sky.png", offsetx=16),
                                     tilesets=[make.tileset(image="t.png")]))

        def strongest(image, left, top):
            pixels = [image.at(left + x, top + 8) for x in (8, 24, 40, 56)]
            return "".join("." if pixel == GROUND else "rgb"[pixel.index(max(pixel[:3]))] for pixel in pixels)

        self.assertEqual(strongest(self.png("a.tmj", "--scale=1"), LEFT, TOP), "rbr.")
        self.assertEqual(strongest(self.png("a.tmj", "--scale=1", "--art-layer=Ground"), LEFT, TOP), "r...")
        self.assertEqual(strongest(self.png("a.tmj", "--scale=1", "--no-art"), LEFT, TOP), "....")
        (image,) = self.svg("a.tmj", "--compare").iter(SVG + "image")
        link = image.get("{http://www.w3.org/1999/xlink}href")
        self.write("held.png", base64.b64decode(link.split(",")[1]))
        self.assertEqual(strongest(Image.read(self.folder / "held.png"), 0, 0), "rbr.")
        for target in ("t.png", "sky.png"):
            self.refused(2, "an image that a map uses", "preview", "a.tmj", "--no-art", "-o", target)

    def test_an_objects_opacity_is_its_own_or_its_templates_times_its_layers(self):
        self.write("t.png", Image.drawn(16, 16, lambda x, y: (255, 0, 0, 255)).png())
        self.write("faint.tx", '<template><object opacity="0.5"/></template>')

        def pixel(of_layer=1, **more):
            things = make.objects("Things", make.box(0, 16, 16, 16, gid=1, **more), opacity=of_layer)
            document = make.tmj(make.tiles([".#"], visible=False), things,
                                tilesets=[make.tileset(image="t.png")])
            self.write("a.tmj", document)
            return self.png("a.tmj", "--scale=1").at(LEFT + 8, TOP + 8)

        self.assertEqual(len({pixel(), pixel(0.5), pixel(0.25), GROUND}), 4)
        self.assertEqual([pixel(opacity=0), pixel(opacity=0.5), pixel(0.5, opacity=0.5)],
                         [GROUND, pixel(0.5), pixel(0.25)])
        self.assertEqual([pixel(template="faint.tx"), pixel(template="faint.tx", opacity=1)],
                         [pixel(0.5), pixel()])

    def test_shrunken_art_is_averaged(self):
        self.write("t.png", Image.drawn(16, 16, lambda x, y: (255 * (x % 2), 0, 0, 255)).png())
        self.write("a.tmj", make.tmj(make.tiles(["####"], "Ground"), ["...."],
                                     tilesets=[make.tileset(image="t.png")]))
        image = self.png("a.tmj", "--scale=50%")
        self.assertEqual({image.at(LEFT + x, TOP + 3)[0] for x in range(32)}, {93})

    def test_missing_art_is_one_warning(self):
        self.write("a.tmj", make.tmj([[1, 2]], tilesets=[make.tileset(image="gone.png"),
                                                         make.tileset(firstgid=2, image="lost.png")]))
        self.assertFalse(list(self.svg("a.tmj", "-q").iter(SVG + "image")))
        self.assertRegex(self.said, r"^a\.tmj: warning: some art is left out, for 2 reasons .*gone\.png.*\n$")

    def test_a_huge_map_is_scaled_to_a_stated_size(self):
        self.write("a.tmx", make.tmx(["#." * 500] * 4))
        self.assertEqual(self.png("a.tmx").width, 1920 + 2 * LEFT)
        self.assertRegex(self.said, r"1960x\d+ pixels at scale 0\.12;")
        self.assertIn("a.tmx, 1000x4 cells, scale 0.12", texts(self.svg("a.tmx")))
        self.assertEqual(self.png("a.tmx", "--scale=0.5").width, 8000 + 2 * LEFT)
        self.refused(3, "48040x.* over the limit; lower --scale", "preview", "a.tmx", "--scale=3", "-o",
                     "p.png")

    def test_chunks_far_apart_and_empty_maps(self):
        self.write("a.tmx", make.tmx(make.tiles(["."], chunks=[(-10**6, 0, ["#"]), (10**6, 10**6, ["#"])])))
        self.assertLess(self.png("a.tmx").width, 2100)
        for layer in (make.tiles(["."], chunks=[]), make.tiles(["."])):
            self.write("a.tmj", make.tmj(layer))
            self.assertIn("0 buildings, 0 solid cells", texts(self.svg("a.tmj", "--compare")))

    def test_names_stay_text(self):
        name = '<b> & "x"'
        self.write(f"{name}.tmj", make.tmj(make.tiles(["#"], name)))
        svg = self.svg(f"{name}.tmj", "--layer", name, "--material", "]]><i>\x01é=0")
        self.assertEqual(svg.find(SVG + "title").text, f"{name}.tmj")
        self.assertIn(f'from layer "{name}"', texts(svg))
        self.assertIn("]]><i>?é: 1 shape", texts(svg))
        self.assertEqual({node.tag.replace(SVG, "") for node in svg.iter()},
                         {"svg", "title", "g", "path", "text", "pattern"})

    def test_every_letter_of_the_png_font_is_its_own(self):
        letters = [chr(code) for code in range(33, 127) if chr(code) not in "/"] + ["語"]
        shapes = []
        for start in range(0, len(letters), 32):
            name = "x" + "".join(letters[start:start + 32])
            image = self.png(self.write(name, make.tmx(["#"])), "--no-art")
            shapes += [image.part(LEFT + 8 * index, 20, 8, 20).data for index in range(1, len(name))]
        self.assertEqual(len(set(shapes)), len(letters))

    def test_a_random_grid_prints_the_seed_that_gives_it_again(self):
        first = self.png("--random", "12x8", "--compare", "-q").data
        seed = re.fullmatch(r"tmxcollider: for this grid again, add --seed (\d+)\n", self.said)[1]
        self.assertEqual(self.png("--random", "12x8", "--compare", "--seed", seed).data, first)
        for density, least, most in [("0", 0, 0), ("25%", 2350, 2650), ("1", 10000, 10000)]:
            self.svg("--random=100x100", "--density", density, "--seed=7")
            self.assertTrue(least <= int(re.search(r"(\d+) cells", self.said)[1]) <= most, self.said)
        self.svg("--random=20x14", "--seed=122317")  # The same on every machine.
        self.assertIn("184 cells, 11 buildings, 58 boxes", self.said)

    def test_batches_and_standard_output(self):
        self.copy_samples()
        self.program("preview", ".", "-o", "out/{name}.svg")
        self.assertEqual(self.program("preview", "town.tmx", "-o", "-").stdout, self.read("out/town.svg"))
        self.assertEqual(len(list((self.folder / "out").iterdir())), len(SAMPLES))
        self.program("preview", "town.tmx", "-o", "plain", "--format=png")
        self.assertEqual(Image.read(self.folder / "plain").data, self.png("town.tmx").data)

    def test_the_pictures_of_the_manual_are_current(self):
        shown = Image.read(ROOT / "docs/slopes.png")
        self.assertTrue(self.png(ROOT / "maps/slopes.tmx").data == shown.data, "draw slopes.png again")
        # The README has two panes of a comparison, side by side.
        shown = Image.read(ROOT / "docs/town.png")
        panes, width = self.png(ROOT / "maps/town.tmx", "--compare"), shown.width // 2
        for left, place in [(0, (798, 66)), (width, (798, 614))]:
            self.assertTrue(shown.part(left, 0, width, shown.height).data
                            == panes.part(*place, width, shown.height).data, "cut town.png out again")

    def test_wrong_usage(self):
        self.write("a.tmx", make.tmx(["#"]))
        self.write("map.svg", make.tmx(["#"]))
        for words, *flags in [("add -o FILE.svg", "a.tmx"), ("SVG or PNG", "a.tmx", "-o", "p.jpg"),
                              ("is a Tiled map", "a.tmx", "-o", "map.svg"),
                              ("is a Tiled map", "--random=2", "-omap.svg"),
                              ("--scale is", "a.tmx", "-op.svg", "--scale=0"), ("no map", "-op.svg"),
                              ("stands in", "a.tmx", "-op.svg", "--random=2x2"),
                              ("add --random", "a.tmx", "-op.svg", "--seed=1"),
                              ("--random is", "-op.svg", "--random=0x9"),
                              ("--density is", "-op.svg", "--random=2x2", "--density=60"),
                              ("both be written", "a.tmx", "map.svg", "-op.svg")]:
            self.refused(2, words, "preview", *flags)
