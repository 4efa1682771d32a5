"""Two-colour pictures, drawn from outlines or read from Tiled, and where two of them differ.

A picture is a dictionary of rows by their y. A row is an integer with a bit for each pixel, which
keeps large pictures quick in plain Python. An outline is a list of (x, y).
"""

import collections
import math
import re
import struct
import zlib

LEFT = 4096  # The bit of x = 0, since pixels may lie to its left.
RED, GREEN, BLUE = range(3)
WHITE, CLEAR = b"\xff\xff\xff\xff", b"\0\0\0\0"
ORIGIN = b"\0\xc8\0\xff"  # A green that nothing else in a picture has.


def edges(outline):
    return zip(outline, outline[1:] + outline[:1])


def positive(outline):
    """The outline, wound so that its area is positive."""
    return outline if sum(a[0] * b[1] - b[0] * a[1] for a, b in edges(outline)) > 0 else outline[::-1]


def rectangle(x, y, width, height):
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def ellipse(x, y, width, height):
    angles = [step * math.tau / 32 for step in range(32)]
    return [(x + width * (1 + math.cos(angle)) / 2, y + height * (1 + math.sin(angle)) / 2)
            for angle in angles]


def filled(outlines):
    """The pixels whose centres have a positive winding number: what is wound wrongly goes missing."""
    crossings = collections.defaultdict(list)
    for outline in outlines:
        for (x0, y0), (x1, y1) in edges(outline):
            for y in range(math.ceil(min(y0, y1) - 0.5), math.ceil(max(y0, y1) - 0.5)):
                x = x0 + (x1 - x0) * (y + 0.5 - y0) / (y1 - y0)
                crossings[y].append((math.ceil(x - 0.5), 1 if y1 < y0 else -1))
    picture = {}
    for y, found in crossings.items():
        row = winding = start = 0
        for x, turn in sorted(found):
            if winding > 0:
                row |= (1 << x - start) - 1 << LEFT + start
            winding, start = winding + turn, x
        picture[y] = row
    return picture


def outline_of(shape):
    """Any shape of a collider file."""
    if "points" in shape:
        return [(point["x"], point["y"]) for point in shape["points"]]
    across, down = (shape.get(key, shape.get("radius")) for key in ("hw", "hh"))
    draw = ellipse if "radius" in shape else rectangle
    return draw(shape["cx"] - across, shape["cy"] - down, 2 * across, 2 * down)


def of_colliders(buildings):
    """What the buildings of a collider file cover."""
    return filled(outline_of(shape) for building in buildings
                  for kind in ("boxes", "circles", "polygons", "chains") for shape in building[kind])


def moved(picture, right, down):
    return {y + down: row << LEFT + right >> LEFT for y, row in picture.items()}


def grown(picture):
    wide = {y: row | row << 1 | row >> 1 for y, row in picture.items()}
    return {y: wide.get(y - 1, 0) | wide.get(y, 0) | wide.get(y + 1, 0)
            for y in {y + step for y in wide for step in (-1, 0, 1)}}


def strays(picture, other):
    """The first pixel of each run that is in one picture and more than a pixel from the other."""
    for ours, near in ((picture, grown(other)), (other, grown(picture))):
        for y, row in ours.items():
            for run in re.finditer("1+", f"{(row & ~near.get(y, 0)):b}"[::-1]):
                yield run.start() - LEFT, y


def png(picture, width, height, colour=WHITE):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    lines = [b"\0" + b"".join(colour if picture.get(y, 0) >> LEFT + x & 1 else CLEAR for x in range(width))
             for y in range(height)]
    header = struct.pack(">II5B", width, height, 8, 6, 0, 0, 0)
    return b"".join([b"\x89PNG\r\n\x1a\n", chunk(b"IHDR" + header),
                     chunk(b"IDAT" + zlib.compress(b"".join(lines))), chunk(b"IEND")])


def from_ppm(data, channel, levels):
    """The pixels whose channel has one of these levels, counted from the pixel of the colour ORIGIN.

    PPM rather than PNG, because undoing PNG's filters in Python takes seconds a picture.
    """
    header = re.match(rb"P6\s(\d+)\s(\d+)\s255\s", data)
    width, height = int(header[1]), int(header[2])
    top, left = divmod(data[header.end() + GREEN::3].index(ORIGIN[GREEN]), width)
    digits = data[header.end() + channel::3].translate(bytes(b"01"[level in levels] for level in range(256)))
    lines = (digits[y * width:(y + 1) * width] for y in range(height))
    return {y - top: int(line[::-1], 2) << LEFT - left for y, line in enumerate(lines) if b"1" in line}
