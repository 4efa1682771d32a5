"""Shapes lie where Tiled itself draws their tiles, to within a pixel."""

import itertools
import random

import mapmaker as make
import picture
from rasterizer import NO_LINES, OBJECTS, DrawnCase
from specimens import (FLAGS, H, HEXAGONAL, ISOMETRIC, ORTHOGONAL, SHAPES, SIZE, STAGGERED, STEEP_ISOMETRIC,
                       V, Sheet, box, cell_outline, grid, outline, polygon)

HOOK = SHAPES["concave polygon"]
ONE_OF_EACH = (ORTHOGONAL, ISOMETRIC, STAGGERED[2], HEXAGONAL[1])
ALIGNMENTS = ("unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom",
              "bottomright")
# The flags, size and rotation of a tile object.
POSES = [(0, SIZE, 0), (H, SIZE, 0), (H | V, SIZE, -150), (V, (30, 32), 0), (0, (18, 44), 90),
         (H, (30, 50), 35)]


def every_shape(layout, flags=FLAGS):
    sheet = Sheet(layout)
    for name, gid in zip(SHAPES, sheet.strip(SHAPES.values())):
        sheet.place(name, gid, flags=flags)
    return sheet


def offsets(layout):
    """A sheet and its map, with layers that are offset in three ways, each with and without `tileoffset`."""
    sheet = Sheet(layout, spot=96)
    (plain,), (shifted,) = sheet.strip([HOOK]), sheet.strip([HOOK], tileoffset={"x": 5, "y": -9})
    for layer, name in enumerate(("no layer offset", "layer offset", "layer and group offsets")):
        sheet.place(name, plain, layer, FLAGS[::2])
        sheet.place(name + ", tileoffset", shifted, layer, FLAGS[::2])
    return sheet, sheet.document(lambda first, second, third: [
        first, {**second, "offsetx": -7, "offsety": 4},
        make.group("Outer", make.group("Inner", {**third, "offsetx": 3.25, "offsety": -6},
                                       offsetx=-14, offsety=3), offsetx=4, offsety=10.5)])


def whole_cells(layout, infinite=False):
    """A sheet and its map, a random field of tiles that have no shapes and look like their cell."""
    sheet = Sheet(layout)
    sheet.strip([None], (layout["tilewidth"], layout["tileheight"]), [cell_outline(layout)])
    rows = make.random_rows(random.Random(1), 16, 16, 0.6)
    chunks = [(x, y, rows) for x in (-16, 0) for y in (-16, 0)] if infinite else None
    # The rasterizer cuts off the right of an infinite isometric map, unless an offset makes room.
    return sheet, sheet.map_of([make.tiles(rows, "Art", chunks=chunks, offsetx=9, offsety=7),
                                make.objects("Room", offsetx=300)], 16, 16)


def in_offset_group(layer):
    return [make.group("Group", {**layer, "offsetx": 6, "offsety": -3}, offsetx=-2, offsety=8)]


def tile_objects(layout, poses=POSES):
    sheet = Sheet(layout, spot=128)
    shapes = itertools.cycle(SHAPES)
    for number, alignment in enumerate(ALIGNMENTS):
        offset = {"x": -8, "y": 12} if number % 2 else {"x": 0, "y": 0}
        gids = dict(zip(SHAPES, sheet.strip(SHAPES.values(), objectalignment=alignment, tileoffset=offset)))
        for (flags, (width, height), rotation), name in zip(poses, shapes):
            sheet.place_object(f"{name}, {alignment}, tileoffset {offset}, flags {flags >> 28:04b}, "
                               f"{width}x{height}, turned {rotation}",
                               gid=gids[name] | flags, width=width, height=height, rotation=rotation)
    return sheet


class Comparison(DrawnCase):
    """The comparison itself would notice a mistake in any one specimen."""

    def all_differ(self, sheet, one, other):
        noticed = {sheet.label_at(x, y) for x, y in picture.strays(one, other)}
        self.assertEqual(set(sheet.labels) - noticed, set())

    def test_two_pixels_are_too_many(self):
        for sheet in (every_shape(HEXAGONAL[0]), tile_objects(ISOMETRIC)):
            art = self.drawn(self.write_sheet(sheet, sheet.document()))
            self.same(sheet, picture.moved(art, 1, -1), art, "one pixel")
            for step in ((2, 0), (0, 2)):
                self.all_differ(sheet, picture.moved(art, *step), art)

    def test_each_flag_shows(self):
        for layout, bits in ((ORTHOGONAL, (8, 4, 2)), (HEXAGONAL[0], (8, 4, 2, 1))):
            sheets = [every_shape(layout, [flag ^ bit << 28 for flag in FLAGS]) for bit in (0, *bits)]
            right, *wrong = [self.drawn(self.write_sheet(sheet, sheet.document())) for sheet in sheets]
            for other in wrong:
                self.all_differ(sheets[0], other, right)


class TileShapes(DrawnCase):
    def test_orthogonal(self):
        self.check(every_shape(ORTHOGONAL))

    def test_isometric(self):
        for layout in (ISOMETRIC, STEEP_ISOMETRIC):
            self.check(every_shape(layout))

    def test_staggered(self):
        for layout in STAGGERED:
            self.check(every_shape(layout, FLAGS[::2]))

    def test_hexagonal(self):
        for layout in HEXAGONAL:
            self.check(every_shape(layout))

    def test_tile_layer_and_group_offsets(self):
        for layout in ONE_OF_EACH:
            self.check(*offsets(layout))

    def test_neighbours_that_merge(self):
        sheet, rng = Sheet(grid("orthogonal", 16, 16)), random.Random(2)
        shapes = [None, box(0, 8, 16, 8), polygon(0, 16, [(0, 0), (16, -16), (16, 0)]),
                  polygon(0, 8, [(0, 0), (16, -8), (16, 8), (0, 8)])]
        gids = sheet.strip(shapes, (16, 16), [outline(shape or box(0, 0, 16, 16)) for shape in shapes])
        rows = [[rng.choice(gids) | rng.choice(FLAGS) if rng.random() < 0.8 else 0 for _ in range(24)]
                for _ in range(16)]
        self.check(sheet, sheet.map_of([make.tiles(rows, "Art")], 24, 16))

    def test_image_collections_go_by_the_size_of_each_file(self):
        for layout in (ORTHOGONAL, ISOMETRIC, HEXAGONAL[2]):
            sheet = Sheet(layout, spot=96)
            gids = sheet.collection({9: (HOOK, (22, 46)), 2: (SHAPES["circle"], (38, 20)),
                                     40: (SHAPES["rectangle"], (14, 28)), 17: (HOOK, (29, 37))})
            for name, gid in zip(("tall", "wide", "small", "recorded with a wrong size"), gids):
                sheet.place(name, gid)
            names = self.write_both(sheet, sheet.document())
            # Only now, since Tiled corrects the size when it saves.
            self.edit("a.tmx", 'width="29" height="37"', 'width="20" height="44"')
            self.edit("a.tmj", '"imagewidth": 29', '"imagewidth": 20')
            self.edit("a.tmj", '"imageheight": 37', '"imageheight": 44')
            self.exports_match(sheet, names)

    def test_an_isometric_tileset_grid(self):
        # The rasterizer draws no collision shapes, so the art is projected here as the editor shows it.
        def project(x, y):
            return (x - y) * 36 / (2 * 20) + 36 / 2, (x + y) / 2 + 44 - 20

        shapes = {"rectangle": box(1, 7, 16, 11), "ellipse": box(-12, -6, 15, 15, ellipse=True),
                  "rotated rectangle": box(-8, -14, 17, 11, rotation=30),
                  "polygon": polygon(-12, -14, [(0, 0), (17, 0), (27, 14), (21, 24), (13, 13), (1, 12)])}
        art = [outline(shape, project) for shape in shapes.values()]
        for layout in (ISOMETRIC, ORTHOGONAL):
            sheet = Sheet(layout, spot=96)
            gids = sheet.strip(shapes.values(), (40, 44), art,
                               grid={"orientation": "isometric", "width": 36, "height": 20})
            for name, gid in zip(shapes, gids):
                sheet.place(name, gid, flags=FLAGS[::2])
            self.check(sheet)

    def test_shapes_from_templates(self):
        self.write("sets/shapes/hook.tj", {"type": "template", "object": {**HOOK, "x": 0, "y": 0}})
        self.write("sets/shapes/egg.tx", '<template><object width="10" height="19" rotation="25">'
                                         "<ellipse/></object></template>")
        egg = {"template": "shapes/egg.tx", "x": 12, "y": 3}
        whole = box(12, 3, 10, 19, ellipse=True, rotation=25)
        cases = {"polygon": ({"template": "shapes/hook.tj", "x": 3, "y": 2}, HOOK),
                 "ellipse": (egg, whole),
                 "own size": ({**egg, "width": 12, "height": 28}, {**whole, "width": 12, "height": 28}),
                 "own rotation": ({**egg, "rotation": 0}, {**whole, "rotation": 0})}
        sheet = Sheet(ORTHOGONAL)
        written, meant = zip(*cases.values())
        for name, gid in zip(cases, sheet.strip(written, art=map(outline, meant))):
            sheet.place(name, gid, flags=FLAGS[::2])
        # In a folder of its own, since a template's path starts at the tileset.
        self.write("sets/a.tsj", {**sheet.tilesets[0], "type": "tileset", "image": "../strip0.png"})
        sheet.tilesets[0] = {"firstgid": 1, "source": "sets/a.tsj"}
        names = self.write_both(sheet, sheet.document())
        self.convert("--export-tileset", "tsx", "sets/a.tsj", "sets/a.tsx")
        self.assertIn('template="shapes/hook.tj"', self.read("sets/a.tsx"))
        self.edit("a.tmx", "a.tsj", "a.tsx")
        self.exports_match(sheet, names)


class WholeCells(DrawnCase):
    def test_orthogonal_and_isometric(self):
        for layout in (ORTHOGONAL, ISOMETRIC, STEEP_ISOMETRIC):
            self.check(*whole_cells(layout))

    def test_staggered_and_hexagonal(self):
        for layout in STAGGERED + HEXAGONAL:
            self.check(*whole_cells(layout))

    def test_negative_cells(self):
        for layout in ONE_OF_EACH[1:]:
            self.check(*whole_cells(layout, infinite=True))


class Objects(DrawnCase):
    def test_tile_objects(self):
        for layout in (ORTHOGONAL, ISOMETRIC):
            sheet = tile_objects(layout)
            self.check(sheet, sheet.document(in_offset_group), OBJECTS)

    def test_shape_objects(self):
        for layout, rotation in ((ORTHOGONAL, 0), (ORTHOGONAL, -140), (ISOMETRIC, 0), (ISOMETRIC, 90)):
            sheet = Sheet(layout, spot=128)
            for name, shape in SHAPES.items():
                sheet.place_object(f"{name}, turned {rotation}", **{**shape, "rotation": rotation})
            document = sheet.document(lambda layer: in_offset_group({**layer, "color": NO_LINES}))
            names = self.write_both(sheet, document)
            self.exports_match(sheet, names, OBJECTS, self.lowered(sheet, self.drawn(names[0]), rotation))


class GeneratedLayer(DrawnCase):
    def test_tile_shapes(self):
        for layout in (ORTHOGONAL, ISOMETRIC, HEXAGONAL[3]):
            sheet = every_shape(layout, FLAGS[::5])
            self.check_layer(sheet, sheet.document(in_offset_group))

    def test_layers_with_different_offsets(self):
        for layout in (ORTHOGONAL, STEEP_ISOMETRIC):
            self.check_layer(*offsets(layout), shapes=["boxes"])

    def test_whole_cells(self):
        # No chains, since Tiled fills the outline of a hole like any other.
        for layout in ONE_OF_EACH:
            self.check_layer(*whole_cells(layout), shapes=["boxes"])

    def test_tile_objects(self):
        # Not scaled: the steps of enlarged art and the soft edge of a shape add up to over a pixel.
        sheet = tile_objects(ISOMETRIC, POSES[:3])
        self.check_layer(sheet, sheet.document(in_offset_group), OBJECTS, ["boxes"])
