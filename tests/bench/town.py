"""Writes a seeded town of any size: `town.py SIZE FILE...`.

Each 24x24 lot holds a hall with wings, sometimes around a courtyard. The file's name tells the
format: .tmj is a JSON array, .zlib.tmx is compressed, and any other is CSV. A name that begins
with another key of PATTERNS gets that pattern instead.
"""

import base64
import json
import os
import random
import re
import sys
import zlib

LOT = 24
ORTHOGONAL = 'orientation="orthogonal"'


def shaped_tiles(*polygons):
    """Tile 0 is whole, and those after it have these polygons."""
    return "".join(f"""
  <tile id="{number}"><objectgroup><object><polygon points="{points}"/></object></objectgroup></tile>"""
                   for number, points in enumerate(polygons, 1))


# A slope up, a slope down and a half-height slab.
ROOF_TILES = shaped_tiles("0,16 16,0 16,16", "0,0 16,16 0,16", "0,8 16,8 16,16 0,16")


def paint(cells, size, x, y, width, height, value):
    for row in range(y, y + height):
        cells[row * size + x:row * size + x + width] = bytes([value]) * width


def make_town(size):
    rng = random.Random(1)
    cells = bytearray(size * size)
    for y in range(0, size - LOT + 1, LOT):
        for x in range(0, size - LOT + 1, LOT):
            if rng.random() < 0.03:
                continue
            width, height = rng.randint(6, 12), rng.randint(6, 12)
            paint(cells, size, x + 5, y + 5, width, height, 1)
            for _ in range(rng.randint(1, 3)):
                paint(cells, size, x + rng.randint(1, 4 + width), y + rng.randint(1, 4 + height),
                      rng.randint(5, 7), rng.randint(5, 7), 1)
            if rng.random() < 0.15:
                paint(cells, size, x + 7, y + 7, width - 4, height - 4, 0)
    return cells


def make_noise(size):
    """Solid with a chance of 90%: one huge cave full of holes."""
    return random.Random(1).randbytes(size * size).translate(bytes(value < 230 for value in range(256)))


def make_chequerboard(size):
    row = b"\1\0" * (size // 2 + 1)
    return b"".join(row[y % 2:y % 2 + size] for y in range(size))


def make_spiral(size):
    """One wall, a cell thick, that winds inward."""
    cells = bytearray(size * size)
    for near in range(0, size // 2 - 2, 2):
        side = size - 2 * near
        paint(cells, size, max(near - 2, 0), near, side + min(near, 2), 1, 1)
        paint(cells, size, near + side - 1, near, 1, side, 1)
        paint(cells, size, near, near + side - 1, side, 1, 1)
        paint(cells, size, near, near + 2, 1, side - 2, 1)
    return cells


def make_shapes(size):
    """The town, with tile shapes: each flat roof gets slabs between two slopes."""
    cells = make_town(size)
    bare = int.from_bytes(cells[size:], "big") & ~int.from_bytes(cells[:-size], "big")
    for roof in re.finditer(b"\1{3,}", bare.to_bytes(len(cells) - size, "big")):
        cells[roof.start():roof.end()] = b"\2" + b"\4" * (len(roof[0]) - 2) + b"\3"
    return cells


def make_mosaic(size):
    """The town, in which each cell is any of 200 tiles, so that the text has no runs."""
    tiles = random.Random(1).randbytes(size * size).translate(bytes(5 + value % 200 for value in range(256)))
    solid = int.from_bytes(make_town(size), "big") * 255
    return (solid & int.from_bytes(tiles, "big")).to_bytes(size * size, "big")


PATTERNS = {"town": make_town, "noise": make_noise, "chequerboard": make_chequerboard, "spiral": make_spiral,
            "shapes": make_shapes, "mosaic": make_mosaic}


def as_numbers(cells, size, comma, row_end):
    digits = [str(value) for value in range(256)]
    return row_end.join(comma.join(map(digits.__getitem__, cells[at:at + size]))
                        for at in range(0, len(cells), size))


def as_tmx(width, height, attributes, data, tiles=ROOF_TILES, lattice=ORTHOGONAL):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" {lattice} renderorder="right-down" width="{width}" \
height="{height}" tilewidth="16" tileheight="16" infinite="0" nextlayerid="2" nextobjectid="1">
 <tileset firstgid="1" name="marker" tilewidth="16" tileheight="16" tilecount="256" columns="16">
  <image source="marker.png" width="256" height="256"/>{tiles}
 </tileset>
 <layer id="1" name="Collision" width="{width}" height="{height}">
  <data {attributes}>
{data}
</data>
 </layer>
</map>
"""


def as_text(cells, size, name):
    if name.endswith(".tmj"):
        layer = {"data": "CELLS", "height": size, "id": 1, "name": "Collision", "opacity": 1,
                 "type": "tilelayer", "visible": True, "width": size}
        tileset = {"firstgid": 1, "name": "marker", "tilewidth": 16, "tileheight": 16,
                   "tiles": [{"id": 0}]}
        return json.dumps({"height": size, "layers": [layer], "orientation": "orthogonal",
                           "tileheight": 16, "tilesets": [tileset], "tilewidth": 16, "type": "map",
                           "width": size}, indent=1).replace(
            '"CELLS"', "[" + as_numbers(cells, size, ", ", ",\n") + "]")
    if name.endswith(".zlib.tmx"):
        gids = bytearray(len(cells) * 4)
        gids[::4] = cells
        return as_tmx(size, size, 'encoding="base64" compression="zlib"',
                      base64.b64encode(zlib.compress(gids)).decode())
    return as_tmx(size, size, 'encoding="csv"', as_numbers(cells, size, ",", ",\n"))


def main(size, *names):
    cells = PATTERNS.get(re.match("[a-z]*", os.path.basename(names[0]))[0], make_town)(int(size))
    for name in names:
        with open(name, "w", encoding="utf-8") as file:
            file.write(as_text(cells, int(size), name))


if __name__ == "__main__":
    main(*sys.argv[1:])
