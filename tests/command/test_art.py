"""The frames of an atlas have the pixels that tmxrasterizer draws on their cells, and no others."""

import random
import re
import subprocess

import mapmaker as make
import picture
from images import Image, read_atlas
from rasterizer import DrawnCase

LAYOUTS = [
    *({"orientation": "orthogonal", "renderorder": order}
      for order in ("right-down", "right-up", "left-down", "left-up")),
    {"orientation": "isometric", "tilewidth": 32},
    *({"orientation": kind, "tilewidth": 32, "staggeraxis": axis, "staggerindex": index, "hexsidelength": 8}
      for kind in ("staggered", "hexagonal") for axis in "xy" for index in ("odd", "even")),
]
REAL = ["tmwa-client-data/maps/009-1.tmx",
        *(f"phaser-3-tilemap-blog-posts/examples/post-{post}/assets/tilemaps/{name}.json"
          for post, name in [(1, "tuxemon-town"), (2, "platformer"), (2, "platformer-simple"), (5, "level"),
                             (4, "simple-map"), (4, "simple-map-collision-mapped")])]


def noise(draw, width, height, alphas=(255, 255, 255, 0)):
    return Image.drawn(width, height, lambda x, y: (*draw.randbytes(3), draw.choice(alphas)))


def distance(ours, theirs):
    """The most that a level differs, as it shows over black."""
    return max(abs(a[3] - b[3]) if level == 3 else abs(a[level] * a[3] - b[level] * b[3]) / 255
               for a, b in zip(zip(*[iter(ours)] * 4), zip(*[iter(theirs)] * 4)) if a != b
               for level in range(4))


class Art(DrawnCase):
    def check_frames(self, name, *flags, theirs=None, origin=(0, 0), slack=0):
        theirs = theirs or self.rasterize(name)
        self.program("atlas", name, "--full-cells", *flags, "-o", "ours.png")
        frames, _ = read_atlas(self.folder / "ours.png")
        buildings = self.export(name, "--full-cells", "--ppm", "1")["buildings"]
        self.assertEqual(list(frames), [building["id"] for building in buildings])
        seen = 0
        for building, frame in zip(buildings, frames.values()):
            image, left, top = frame["image"], frame["place"]["x"], frame["place"]["y"]
            cells = picture.moved(picture.of_colliders([building]), -left, -top)
            self.assertEqual(sorted(y for y in cells if cells[y]), list(range(image.height)))
            for y in range(image.height):
                wanted = bytearray(4 * image.width)
                for run in re.finditer("1+", f"{cells[y] >> picture.LEFT:b}"[::-1]):
                    wanted[4 * run.start():4 * run.end()] = theirs.row(
                        left + run.start() - origin[0], top + y - origin[1], len(run[0]))
                ours = image.row(0, y, image.width)
                self.assertEqual(len(ours), len(wanted))
                if ours != wanted:
                    self.assertLessEqual(distance(ours, wanted), slack, f"{name}: {building['id']}, row {y}")
                seen += any(ours)
        self.assertGreater(seen, 10)

    def scene(self, draw, layout, flags, alphas=(255, 255, 255, 0), **top):
        """Two layers of tiles of three sizes, over and around hidden collision cells."""
        self.write("small.png", noise(draw, 55, 38, alphas).png())
        self.write("tall.png", noise(draw, 96, 40, alphas).png())
        self.write("lone.png", noise(draw, 50, 22, alphas).png())
        tilesets = [make.tileset(image="small.png", margin=1, spacing=2),
                    make.tileset(firstgid=7, image="tall.png", tilewidth=48, tileheight=40,
                                 tileoffset={"x": -5, "y": 3}),
                    make.tileset({"image": "lone.png", "imagewidth": 50, "imageheight": 22}, firstgid=9)]

        def rows(chance):
            return [[draw.randint(1, 9) | draw.choice(flags) << 28 if draw.random() < chance else 0
                     for _ in range(9)] for _ in range(9)]

        return make.tmj(make.tiles(rows(0.9), "Ground"),
                        make.group("Top", make.tiles(rows(0.3), "Roof", offsetx=3, **top), offsety=5, **top),
                        make.tiles(rows(0.5), "Hidden", visible=False),
                        make.tiles(make.random_rows(draw, 9, 9), visible=False), tilesets=tilesets, **layout)

    def test_every_orientation_order_and_flip(self):
        for seed, layout in enumerate(LAYOUTS):
            with self.subTest(**layout):
                flags = [0, 4, 8, 12] if layout["orientation"] == "hexagonal" else range(0, 16, 2)
                self.write("a.tmj", self.scene(random.Random(seed), layout, flags))
                theirs = self.rasterize("a.tmj")
                self.check_frames("a.tmj", theirs=theirs)
                if seed % 4 == 0:
                    self.check_frames(self.convert("--export-map", "tmx", "a.tmj", "a.tmx"), theirs=theirs)

    def test_translucent_tiles(self):
        self.write("a.tmj", self.scene(random.Random(1), LAYOUTS[0], [0], range(256)))
        self.check_frames("a.tmj", slack=2)

    def test_opacity_and_tint(self):
        for look in ({"opacity": 0.8}, {"tintcolor": "#ff9040"}):
            self.write("a.tmj", self.scene(random.Random(1), LAYOUTS[0], [0], **look))
            self.check_frames("a.tmj", slack=2)
            self.check_frames(self.convert("--export-map", "tmx", "a.tmj", "a.tmx"), slack=2)

    def test_a_faint_layer_over_solid_ground_is_exact(self):
        draw = random.Random(5)
        self.write("a.png", noise(draw, 32, 16, [255]).png())
        for opacity in (0.35, 0.5, 0.9):
            self.write("a.tmj", make.tmj(make.tiles([[2]], "Ground"),
                                         {**make.tiles(["#"]), "opacity": opacity},
                                         tilesets=[make.tileset(image="a.png")]))
            self.check_frames("a.tmj")

    def test_art_layer_chooses_hidden_layers_too(self):
        self.write("a.tmj", self.scene(random.Random(2), LAYOUTS[0], [0]))
        self.edit("a.tmj", '"visible": false', '"visible": true')
        theirs = self.rasterize("a.tmj", "--hide-layer", "Ground")
        self.edit("a.tmj", '"Hidden",\n      "type": "tilelayer",\n      "visible": true',
                  '"Hidden", "type": "tilelayer", "visible": false')
        self.check_frames("a.tmj", "--art-layer", "hidden", "--art-layer", "Top/*", theirs=theirs)

    def test_infinite_map_with_overlapping_chunks(self):
        draw = random.Random(3)
        self.write("small.png", noise(draw, 48, 32).png())
        chunks = [(x, y, [[draw.randint(0, 6) for _ in range(16)] for _ in range(16)])
                  for x, y in [(0, 0), (-16, -16), (-8, -8)]]
        self.write("a.tmj", make.tmj(make.tiles(["."], chunks=chunks),
                                     tilesets=[make.tileset(image="small.png")]))
        self.check_frames("a.tmj", origin=(-256, -256))

    def test_animation_and_transparent_colour(self):
        self.write("a.png", Image.drawn(32, 16, lambda x, y: (255, x // 3 * 9, 255, 255)).png())
        frames = [{"tileid": 1, "duration": 90}, {"tileid": 0, "duration": 90}]
        self.write("a.tmj", make.tmj([[1, 2, 0, 1]], tilesets=[
            make.tileset({"animation": frames}, image="a.png", transparentcolor="#ff36ff")]))
        for name in ("a.tmj", self.convert("--export-map", "tmx", "a.tmj", "a.tmx")):
            self.check_frames(name)

    def test_every_kind_of_png(self):
        draw = random.Random(4)
        self.write("a.tmj", make.tmj(["#"], tilesets=[make.tileset(image="a.png")]))
        grey = b"P5 16 16 255\n" + draw.randbytes(256)
        few = b"P6 16 16 255\n" + b"".join(draw.choices([b"\xff\0\0", b"\x10\x20\x30", b"abc"], k=256))
        deep = b"P6 16 16 65535\n" + b"".join(bytes([level] * 2) for level in draw.randbytes(768))
        for source, *options in [(grey, "-force"), (b"P4 16 16\n" + draw.randbytes(32),), (few,),
                                 (few, "-transparent", "red"), (few, "-force", "-transparent", "red"),
                                 (few, "-force", "-interlace"), (few, "-gamma", "1.0"), (deep, "-force")]:
            with self.subTest(kind=source[:14], options=options):
                self.write("a.png", subprocess.check_output(["pnmtopng", "-quiet", *options], input=source))
                self.check_frames("a.tmj")

    def test_real_maps(self):
        for name in REAL:
            with self.subTest(map=name):
                path = self.corpus() / name
                # Objects and image layers are no part of a frame.
                layers = make.walk(make.parse(path.read_text(encoding="utf-8"))["layers"])
                hidden = [word for layer in layers if layer["type"] in ("objectgroup", "imagelayer")
                          for word in ("--hide-layer", layer["name"])]
                self.check_frames(path, theirs=self.rasterize(path, *hidden))
