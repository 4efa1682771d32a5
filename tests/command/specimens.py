"""Maps full of specimens: tiles whose art is exactly their collision shape.

Nothing here knows where a tile ends up to better than a cell. That is for Tiled to say.
"""

import math

import mapmaker as make
import picture
from mapmaker import box, polygon

FLAGS = [bits << 28 for bits in range(16)]
H, V = 0x80000000, 0x40000000
SIZE = (24, 40)


# Each lies off the centre of its tile, so that every flip shows, and has blunt corners, since a
# sharp one ends more than a pixel before its point.
HOOK = [(0, 0), (17, 2), (16, 10), (8, 9), (9, 22), (13, 24), (11, 31), (-1, 29)]
SHAPES = {"concave polygon": polygon(3, 2, HOOK),
          "polygon wound back": polygon(5, 7, HOOK[::-1]),
          "rectangle": box(2, 5, 11, 20),
          "rotated rectangle": box(12, 3, 10, 19, rotation=25),
          "ellipse": box(1, 13, 14, 25, ellipse=True),
          "rotated ellipse": box(1, 10, 12, 22, ellipse=True, rotation=-20),
          "circle": box(9, 3, 14, 14, ellipse=True)}


def grid(orientation, width, height, **more):
    return {"orientation": orientation, "tilewidth": width, "tileheight": height, **more}


ORTHOGONAL = grid("orthogonal", 16, 12)
ISOMETRIC = grid("isometric", 32, 16)
STEEP_ISOMETRIC = grid("isometric", 24, 18)
STAGGERS = [{"staggeraxis": axis, "staggerindex": index} for axis in "xy" for index in ("odd", "even")]
STAGGERED = [grid("staggered", 28, 16, **stagger) for stagger in STAGGERS]
HEXAGONAL = [grid("hexagonal", 24, 20, hexsidelength=8, **stagger) for stagger in STAGGERS]


def outline(shape, project=lambda x, y: (x, y)):
    """A shape in its tile's pixels. It turns about its own position, after the projection."""
    if "polygon" in shape:
        points = [(point["x"], point["y"]) for point in shape["polygon"]]
    else:
        draw = picture.ellipse if shape.get("ellipse") else picture.rectangle
        points = draw(0, 0, shape["width"], shape["height"])
    angle = math.radians(shape.get("rotation", 0))
    pivot = complex(*project(shape["x"], shape["y"]))
    turned = [pivot + (complex(*project(shape["x"] + x, shape["y"] + y)) - pivot)
              * complex(math.cos(angle), math.sin(angle)) for x, y in points]
    return picture.positive([(point.real, point.imag) for point in turned])


def cell_outline(layout):
    width, height = layout["tilewidth"], layout["tileheight"]
    if layout["orientation"] == "orthogonal":
        return picture.rectangle(0, 0, width, height)
    side = layout.get("hexsidelength", 0)
    across, down = (side, 0) if layout.get("staggeraxis") == "x" else (0, side)
    x, y = (width - across) / 2, (height - down) / 2
    return [(0, y + down), (0, y), (x, 0), (x + across, 0), (width, y), (width, y + down),
            (x + across, height), (x, height)]


def tile(number, shape):
    if not shape:
        return {"id": number}
    return {"id": number, "objectgroup": make.objects("", {"id": 1, "visible": True, **shape})}


class Sheet:
    """A map whose specimens stand apart, each in a square spot of the picture, known by a label."""

    COLUMNS = 16

    def __init__(self, layout, spot=80):
        self.layout, self.spot = layout, spot
        self.files = {"origin.png": picture.png({0: 1 << picture.LEFT}, 1, 1, picture.ORIGIN)}
        self.tilesets, self.labels, self.placed, self.objects = [], [], [], []
        self.corner = (0, 0)

    def add_tileset(self, size, tiles, **more):
        first = 100 * len(self.tilesets) + 1
        self.tilesets.append({"firstgid": first, "name": f"set{first}", "tilewidth": size[0],
                              "tileheight": size[1], "tilecount": len(tiles), "tiles": tiles, **more})
        return [first + item["id"] for item in tiles]

    def strip(self, shapes, size=SIZE, art=None, **more):
        """Adds a tileset of one image, and gives its gids. `art` has an outline for each tile."""
        name, (width, height) = f"strip{len(self.tilesets)}.png", size
        outlines = [[(x + number * width, y) for x, y in points]
                    for number, points in enumerate(art or map(outline, shapes))]
        self.files[name] = picture.png(picture.filled(outlines), width * len(shapes), height)
        return self.add_tileset(size, [tile(*item) for item in enumerate(shapes)], columns=len(shapes),
                                image=name, imagewidth=width * len(shapes), imageheight=height, **more)

    def collection(self, images, **more):
        """Adds an image collection, given as {id: (shape, size)}, and gives its gids."""
        tiles = []
        for number, (shape, size) in images.items():
            name = f"image{len(self.tilesets)}-{number}.png"
            self.files[name] = picture.png(picture.filled([outline(shape)]), *size)
            tiles.append({**tile(number, shape), "image": name,
                          "imagewidth": size[0], "imageheight": size[1]})
        largest = [max(size[axis] for _, size in images.values()) for axis in (0, 1)]
        return self.add_tileset(largest, tiles, columns=0, **more)

    def place(self, label, gid, layer=0, flags=FLAGS):
        """Paints a tile once for each value of the flags."""
        for flag in flags:
            self.placed.append((len(self.labels), layer, gid | flag))
            self.labels.append(f"{label}, flags {flag >> 28:04b}")

    def place_object(self, label, **values):
        self.objects.append((len(self.labels), values))
        self.labels.append(label)

    def label_at(self, x, y):
        column, row = (x - self.corner[0]) // self.spot, (y - self.corner[1]) // self.spot
        known = 0 <= column < self.COLUMNS and 0 <= row * self.COLUMNS + column < len(self.labels)
        return self.labels[int(row * self.COLUMNS + column)] if known else "a shape"

    def pitch(self):
        """How far apart columns and rows of cells are."""
        width, height = self.layout["tilewidth"], self.layout["tileheight"]
        side, axis = self.layout.get("hexsidelength", 0), self.layout.get("staggeraxis")
        return (width + side) / 2 if axis == "x" else width, (height + side) / 2 if axis == "y" else height

    def cell_at(self, number, across, down, map_height):
        """Where a point of a spot is, in cells and parts of cells."""
        row, column = divmod(number, self.COLUMNS)
        x = (self.corner[0] + (column + across) * self.spot) / self.pitch()[0]
        y = (self.corner[1] + (row + down) * self.spot) / self.pitch()[1]
        if self.layout["orientation"] == "isometric":
            return y + x - map_height / 2, y - x + map_height / 2
        return x, y

    def size(self):
        """A map size in cells that holds every spot."""
        width = math.ceil(self.COLUMNS * self.spot / self.pitch()[0])
        height = math.ceil(math.ceil(len(self.labels) / self.COLUMNS) * self.spot / self.pitch()[1])
        if self.layout["orientation"] != "isometric":
            return width, height
        if not self.placed:
            return max(width, height) + 3, max(width, height)
        # The spots go inside the diamond. It is not square, since its height alone sets the origin.
        self.corner = (height * self.pitch()[0] / 2, width * self.pitch()[1] / 2)
        return width + height + 3, width + height

    def document(self, arrange=lambda *layers: layers):
        """The map. `arrange` is given the tile layers, all called Art, and may offset or group them."""
        width, height = self.size()
        if self.objects:
            unit = self.layout["tileheight"]
            units = (unit, unit) if self.layout["orientation"] == "isometric" else self.pitch()
            items = []
            for number, values in self.objects:
                x, y = self.cell_at(number, 0.5, 0.5, height)
                items.append({**values, "id": number + 2, "visible": True,
                              "x": round(x * units[0]), "y": round(y * units[1])})
            return self.map_of(arrange(make.objects("Art", *items)), width, height)
        layers = {layer: [[0] * width for _ in range(height)] for _, layer, _ in self.placed}
        for number, layer, gid in self.placed:
            x, y = self.cell_at(number, 0.4, 0.65, height)
            layers[layer][int(y)][int(x)] = gid
        return self.map_of(arrange(*(make.tiles(rows, "Art") for rows in layers.values())), width, height)

    def map_of(self, layers, width, height):
        # The rasterizer shifts its picture to make room for layer offsets and negative cells, so an
        # image layer marks the origin. Generated objects are drawn later, and must keep clear of it.
        origin = make.layer("imagelayer", "Origin", image="origin.png")
        # Against blue, the black shadows of objects can be told from nothing at all.
        backdrop = make.objects("Backdrop", {"id": 1, "visible": True, **box(-4000, -4000, 12000, 12000)},
                                color="#0000ff")
        return make.tmj(backdrop, *layers, origin, **self.layout, width=width, height=height,
                        tilesets=self.tilesets, nextobjectid=len(self.objects) + 2)
