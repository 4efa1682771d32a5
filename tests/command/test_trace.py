"""Shapes from art: the setting trace, and the command."""

import json
import math
import random
from xml.etree import ElementTree

import engines
import mapmaker as make
import picture
from images import Image
from support import ROOT, Case, area, every, extents, points

SIDE = 16
FLIPS = [bits << 29 for bits in range(8)]
MODES = ("box", "hull", "outline")
SQUARE = [(x, y) for x in range(SIDE) for y in range(SIDE)]


def art(is_solid):
    return {pixel for pixel in SQUARE if is_solid(*pixel)}


def blobs(seed):
    """Discs and bars, some of them cut out again."""
    chance, pixels = random.Random(seed), set()
    for step in range(chance.randint(1, 6)):
        x, y, wide, high = (chance.uniform(*span) for span in [(0, SIDE), (0, SIDE), (0.6, 9), (0.6, 9)])
        power = chance.choice([1, 2, 8])
        part = art(lambda i, j: abs((i - x) / wide) ** power + abs((j - y) / high) ** power <= 1)
        pixels = pixels - part if step and chance.random() < 0.3 else pixels | part
    return pixels or {(3, 3)}


def outlines_of(shapes):
    return [points(shape) if "points" in shape else picture.rectangle(**shape) for shape in shapes]


def distance(at, outlines):
    """From a point to the area of some polygons."""
    nearest, (x, y) = math.inf, at
    for outline in outlines:
        is_inside = False
        for (x0, y0), (x1, y1) in picture.edges(outline):
            is_inside ^= (y0 > y) != (y1 > y) and x < x0 + (x1 - x0) * (y - y0) / (y1 - y0)
            along = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2)
            along = min(1, max(0, along))
            nearest = min(nearest, math.dist(at, (x0 + along * (x1 - x0), y0 + along * (y1 - y0))))
        if is_inside:
            return 0
    return nearest


def gap(at, pixels, reach=3):
    """From a point to the art, or `reach` if that is farther."""
    x, y = at
    return min((math.hypot(max(i - x, 0, x - i - 1), max(j - y, 0, y - j - 1))
                for i in range(int(x) - reach, int(x) + reach + 1)
                for j in range(int(y) - reach, int(y) + reach + 1) if (i, j) in pixels), default=reach)


def stray(pixels, outlines):
    """How far the art reaches out of the shapes, and the shapes out of the art."""
    covered = {(x, y) for y, row in picture.filled(map(picture.positive, outlines)).items()
               for x in range(row.bit_length() - picture.LEFT) if row >> picture.LEFT + x & 1}
    corners = {(x + i, y + j) for x, y in pixels - covered for i in (0, 1) for j in (0, 1)}
    probes = [(x + 0.5, y + 0.5) for x, y in covered - pixels] + [at for line in outlines for at in line]
    return (max((distance(at, outlines) for at in corners), default=0), max(gap(at, pixels) for at in probes))


def flipped(at, flags):
    x, y = at[::-1] if flags >> 29 & 1 else at
    return (SIDE - x if flags >> 31 & 1 else x, SIDE - y if flags >> 30 & 1 else y)


class Tracing(Case):
    def sheet(self, *arts, margin=0, spacing=0, colours=(picture.WHITE, picture.CLEAR), **more):
        """Writes a tileset with one row of tiles. Gives a map's list of tilesets."""
        step = SIDE + spacing

        def colour_at(x, y):
            number, column = divmod(x - margin, step)
            is_between = number not in range(len(arts)) or column >= SIDE or not 0 <= y - margin < SIDE
            return colours[0] if is_between or (column, y - margin) in arts[number] else colours[1]

        self.write("art/a.png", Image.drawn(2 * margin + step * len(arts) - spacing, 2 * margin + SIDE,
                                            colour_at).png())
        self.write("art/a.tsj", {"type": "tileset", "name": "art", "tilewidth": SIDE, "tileheight": SIDE,
                                 "image": "a.png", "margin": margin, "spacing": spacing, **more})
        return [{"firstgid": 1, "source": "art/a.tsj"}]

    def traced(self, *flags, tileset="art/a.tsj"):
        answer = json.loads(self.program("trace", tileset, *flags).stdout)
        return {tile["id"]: tile["shapes"] for tile in answer["tiles"]}

    def test_random_tiles_lie_within_the_tolerance(self):
        arts = [blobs(seed) for seed in range(80)]
        self.sheet(*arts)
        for tolerance in (0, 1, 2):
            for number, shapes in self.traced("--trace-tolerance", str(tolerance)).items():
                self.assertLessEqual(max(stray(arts[number], outlines_of(shapes))), tolerance + 1e-6,
                                     (tolerance, number, shapes))
        boxes, hulls = self.traced("--trace=box"), self.traced("--trace=hull")
        for number, pixels in enumerate(arts):
            (left, *_, right), (top, *_, bottom) = (sorted(axis * 2) for axis in zip(*pixels))
            self.assertEqual(boxes[number], [make.box(left, top, right + 1 - left, bottom + 1 - top)])
            (hull,) = outlines_of(hulls[number])
            self.assertLessEqual(stray(pixels, [hull])[0], 1 + 1e-6)
            self.assertTrue(all(area([*edge, at]) >= 0 for edge in picture.edges(hull) for at in hull))
            self.assertLessEqual(max(gap(at, pixels) for at in hull), 1)

    def test_every_flip_has_the_shapes_of_the_command_and_box2d_takes_them(self):
        arts = [blobs(seed) for seed in range(100, 130)]
        rows = [row for flags in FLIPS for row in (
            [gid for number in range(len(arts)) for gid in (number + 1 | flags, 0)], [0] * 2 * len(arts))]
        self.write("a.tmj", make.tmj(rows, tilesets=self.sheet(*arts)))
        files = []
        for mode in MODES:
            traced = self.traced("--trace", mode)
            colliders = self.export("a.tmj", "--trace", mode, "--ppm=1")
            found = {item["id"]: item for item in colliders["buildings"]}
            for row, flags in enumerate(FLIPS):
                for number, shapes in traced.items():
                    corner = (2 * SIDE * number, 2 * SIDE * row)
                    wanted = [picture.positive([tuple(map(sum, zip(flipped(at, flags), corner)))
                                                for at in outline]) for outline in outlines_of(shapes)]
                    made = [picture.outline_of(shape) for kind in ("boxes", "polygons")
                            for shape in found[f"{2 * number},{2 * row}"][kind]]
                    self.assertAlmostEqual(sum(map(area, made)), sum(map(area, wanted)))
                    self.assertLess(max(distance(at, wanted) for outline in made for at in outline), 1e-6)
            for shape in ("boxes", "polygons", "chains"):
                files.append(f"{mode}.{shape}.json")
                self.program("export", "a.tmj", "--trace", mode, "--shape", shape, "-o", files[-1])
        engines.accept(self, files)

    def tilesets_with_art(self):
        """The file, image, tile width, tile height, margin and spacing of each."""
        for path in sorted(self.corpus().glob("tmwa-client-data/tilesets/*.tsx")):
            root = ElementTree.parse(path).getroot()
            source = path.parent / root.find("image").get("source")
            if source.is_file() and root.find("*/animation") is None:
                yield path, source, *(int(root.get(key, 0))
                                      for key in ("tilewidth", "tileheight", "margin", "spacing"))
        sheets = {path.name: path for path in self.corpus().rglob("*px-extruded.png")}
        for name, source in sorted(sheets.items()):
            side = int(name.split("-")[-2][:-2])
            yield self.folder / self.write(f"{name}.tsj", {
                "type": "tileset", "name": name, "image": str(source), "tilewidth": side, "tileheight": side,
                "margin": 1, "spacing": 2}), source, side, side, 1, 2

    def test_tilesets_of_the_corpus(self):
        count, files = 0, []
        for path, source, wide, high, margin, spacing in self.tilesets_with_art():
            sheet, traced = Image.read(source), self.traced(tileset=path)
            columns = (sheet.width - margin + spacing) // (wide + spacing)
            slanted = [number for number, shapes in traced.items()
                       if any("points" in one for one in shapes)]
            for number in slanted[::1 + len(slanted) // 6]:
                row, column = divmod(number, columns)
                part = sheet.part(margin + column * (wide + spacing), margin + row * (high + spacing),
                                  wide, high)
                pixels = {(x, y) for x in range(wide) for y in range(high) if part.at(x, y)[3] >= 128}
                self.assertLessEqual(max(stray(pixels, outlines_of(traced[number]))), 1 + 1e-6,
                                     (path, number))
                count += 1
            if slanted:
                name = self.write(f"maps/{len(files)}.tmj", make.tmj(
                    [[number + 1 | flags for number in slanted[:40]] for flags in FLIPS], tilewidth=wide,
                    tileheight=high, tilesets=[{"firstgid": 1, "source": str(path)}]))
                files.append(name + ".json")
        self.assertGreater(count, 20)
        self.program("export", "maps", "--trace=outline", "-o", "{dir}/{name}.{ext}.json")
        engines.accept(self, files)

    def test_a_hillside_is_one_outline_and_a_body_slides_down_it(self):
        full = set(SQUARE)
        for tiles, rows, top in [
                ([art(lambda x, y: x <= y)], [[2, 0, 0, 0], [1, 2, 0, 0], [1, 1, 2, 0], [1, 1, 1, 2]], 4),
                ([art(lambda x, y: x < y)], [[2, 0, 0, 0], [1, 2, 0, 0], [1, 1, 2, 0], [1, 1, 1, 2]], 4),
                ([art(lambda x, y: x // 2 <= y), art(lambda x, y: x // 2 + 8 <= y)],
                 [[2, 3, 0, 0], [1, 1, 2, 3]], 2)]:
            self.write("a.tmj", make.tmj(rows, tilesets=self.sheet(full, *tiles)))
            for mode in ("hull", "outline"):
                (chain,) = every(self.export("a.tmj", "--trace", mode, "--shape=chains"), "chains")
                corners = points(chain)
                self.assertEqual((len(corners), area(corners)), (4, 2 * top), corners)  # Box2D needs 4.
            self.program("export", "a.tmj", "--trace=outline", "--shape=polygons", "-o", "a.json")
            slope = math.atan2(top, 4)
            body = {"x": 0.5 + 0.26 * math.sin(slope), "y": top / 8 - 0.26 * math.cos(slope), "size": 0.5,
                    "angle": slope, "steps": 60, "traced": True}
            for engine in engines.each(self):
                (report,) = engine.move(self.folder / "a.json", [body])
                x, y = report["path"][-1]
                self.assertAlmostEqual(math.hypot(x - body["x"], y - body["y"]), 5 * math.sin(slope),
                                       delta=0.15)

    def test_flat_tops_stay_flat_and_holes_stay_open(self):
        rounded = art(lambda x, y: 2 <= x < 14 and 4 <= y < 12) - {(2, 4), (13, 4), (2, 11), (13, 11)}
        frame = art(lambda x, y: not (4 <= x < 12 and 4 <= y < 12))
        self.sheet(rounded, frame, art(lambda x, y: x == 5), set(SQUARE) - {(7, 7)})
        traced = self.traced()
        self.assertLessEqual({(3, 4), (13, 4)}, set(points(traced[0][0])))
        self.assertEqual(sum(map(area, outlines_of(traced[1]))), len(frame))
        self.assertEqual((traced[2], traced[3]), ([make.box(5, 0, 1, 16)], [make.box(0, 0, 16, 16)]))

    def test_which_tiles_are_traced(self):
        half = art(lambda x, y: y >= 8)
        tilesets = self.sheet(half, set(SQUARE), set(), half, half, margin=2, spacing=3,
                              transparentcolor="#ff00ff", colours=(picture.WHITE, b"\xff\0\xff\xff"),
                              tiles=[{"id": 3, **make.tile(make.box(0, 0, 4, 4))}])
        document = make.tmj([[1, 0, 2, 0, 3, 0, 4, 0, 5]], tilesets=tilesets)
        flags = ["--trace=box", "--ppm=1", "--tile-shape=4=0,0 2,0 2,2 0,2"]
        self.assertEqual(extents(self.built(document, *flags)),
                         [(0, 8, 16, 8), (32, 0, 16, 16), (64, 0, 16, 16), (96, 0, 4, 4), (128, 0, 2, 2)])
        self.assertEqual(extents(self.built(document, *flags, "--full-cells"))[0], (0, 0, 16, 16))
        self.assertEqual(self.traced("--tiles=1-2"), {1: [make.box(0, 0, 16, 16)], 2: []})

    def test_alpha_and_the_foot(self):
        self.sheet(art(lambda x, y: y < 12 and (y < 8 or 6 <= x < 10)),
                   colours=(picture.WHITE, b"\0\0\0\x7f"))
        self.assertEqual(self.traced("--foot=25%"), {0: [make.box(6, 9, 4, 3)]})
        self.assertEqual(self.traced("--foot=0.25", "--trace-alpha=127"), {0: [make.box(0, 12, 16, 4)]})
        self.write("tmxcollider.json", {"trace": "box", "tiles": ["7"]})
        self.assertEqual(self.traced(), {0: [make.box(0, 0, 16, 12)]})

    def test_tile_objects_of_a_collection(self):
        tree = Image.drawn(32, 48, lambda x, y: (0, 0, 0, 255 * (4 <= x < 12 and y >= 8)))
        self.write("tree.png", tree.png())
        tileset = make.tileset({"image": "tree.png"}, {"image": "tree.png", **make.box(0, 32, 16, 16)})
        self.write("a.tmj", make.tmj(make.objects(
            "Props", make.box(0, 96, 64, 96, id=1, gid=1), make.box(100, 48, 32, 48, id=2, gid=1 | FLIPS[4]),
            make.box(200, 16, 16, 16, id=3, gid=2)), tilesets=[tileset]))
        self.assertEqual(extents(self.export("a.tmj", "--objects=Props", "--trace=outline", "--ppm=1")),
                         [(8, 16, 16, 80), (120, 8, 8, 40), (204, 0, 8, 16)])

    def test_shapes_of_an_isometric_tileset_are_in_its_grid(self):
        grid = {"orientation": "isometric", "width": 16, "height": 8}
        tilesets = self.sheet(art(lambda x, y: 4 <= x < 12 and y >= 6), grid=grid)
        document = make.tmj([[1]], orientation="isometric", tileheight=8, tilesets=tilesets)
        wanted = extents(self.built(document, "--trace=box"))
        drawn = [make.polygon(0, 0, points(shape)) for shape in self.traced()[0]]
        self.sheet(set(), grid=grid, tiles=[{"id": 0, **make.tile(*drawn)}])
        self.assertEqual((extents(self.built(document)), len(wanted)), (wanted, 1))

    def test_images_are_dependencies_and_must_be_readable(self):
        self.write("a.tmj", make.tmj([[1]], tilesets=self.sheet({(1, 1)})))
        self.program("export", "a.tmj", "--trace=box", "-o", "a.json", "--depfile", "a.d")
        self.assertIn("art/a.png", self.read("a.d"))
        self.write("art/a.png", "not a picture")
        for words in (["export", "a.tmj"], ["update", "a.tmj"], ["trace", "art/a.tsj"]):
            self.refused(3, r"cannot be traced \(art/a.png: this is not a PNG file", *words, "--trace=box")
        self.assertIn("warning: the art of", self.program("info", "a.tmj", "--trace=box").stderr)
        self.program("export", "a.tmj")

    def test_a_scratch_copy_finds_its_images_from_the_origin(self):
        self.write("scratch/copy.tsx", (ROOT / "maps/slopes.tsx").read_bytes())
        self.refused(3, "slopes.png", "trace", "scratch/copy.tsx")
        self.assertEqual(self.traced("--origin", ROOT / "maps/slopes.tmx", tileset="scratch/copy.tsx"),
                         self.traced(tileset=ROOT / "maps/slopes.tsx"))

    def test_wrong_use_and_the_limit(self):
        self.sheet({(1, 1)})
        for words, pattern in [([], "one tileset"), (["art/a.tsj", "--foot=0"], "--foot is"),
                               (["art/a.tsj", "--y-up"], "does not take --y-up"),
                               (["art/a.tsj", "--tiles=9"], "tiles that the tileset has")]:
            self.refused(2, pattern, "trace", *words)
        self.refused(3, "tileset", "trace", self.write("a.tmx", make.tmx(["#"])))
        self.write("art/a.png", picture.png({y: int("01" * 100, 2) << picture.LEFT + y % 2
                                             for y in range(200)}, 200, 200))
        self.write("art/a.tsj", {"type": "tileset", **make.tileset({"image": "a.png"})})
        self.refused(3, "over the limit of 16384 runs", "trace", "art/a.tsj")
