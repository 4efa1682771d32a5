"""Writes a seeded town of any size: `town.py SIZE FILE...`.

Each 24x24 lot holds a hall with wings, sometimes around a courtyard. The file's name tells the
format: .tmj is a JSON array, .zlib.tmx is compressed, and any other is CSV. A name that
begins with "noise" gets 90% noise instead, which is one huge cave full of holes.
"""

import base64
import json
import os
import random
import sys
import zlib

LOT = 24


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
    return random.Random(1).randbytes(size * size).translate(bytes(value < 230 for value in range(256)))


def as_numbers(cells, size, comma, row_end):
    digits = cells.translate(bytes.maketrans(b"\0\1", b"01")).decode()
    return row_end.join(comma.join(digits[at:at + size]) for at in range(0, len(digits), size))


def as_tmx(size, attributes, data):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{size}" \
height="{size}" tilewidth="16" tileheight="16" infinite="0" nextlayerid="2" nextobjectid="1">
 <tileset firstgid="1" name="marker" tilewidth="16" tileheight="16" tilecount="1" columns="0">
  <tile id="0"/>
 </tileset>
 <layer id="1" name="Collision" width="{size}" height="{size}">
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
        return as_tmx(size, 'encoding="base64" compression="zlib"',
                      base64.b64encode(zlib.compress(gids)).decode())
    return as_tmx(size, 'encoding="csv"', as_numbers(cells, size, ",", ",\n"))


def main(size, *names):
    cells = (make_noise if os.path.basename(names[0]).startswith("noise") else make_town)(int(size))
    for name in names:
        with open(name, "w", encoding="utf-8") as file:
            file.write(as_text(cells, int(size), name))


if __name__ == "__main__":
    main(*sys.argv[1:])
