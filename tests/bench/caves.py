"""Writes the seeded maps of slopes.py: `caves.py FOLDER`.

A map's cells are bytes. As one big integer, they can all be shifted and added at once.
"""

import pathlib
import random
import sys

from town import ORTHOGONAL, as_numbers, as_tmx, make_noise, make_town, shaped_tiles

SIDE = 1000
TOWN_SIDE = 4096
# Each larger map has ten times the cells of the smaller.
ROW_LENGTHS = (3000, 30000)
FIELD_SIDES = (100, 316)
LATTICES = {"orthogonal": ORTHOGONAL,
            "staggered": 'orientation="staggered" staggeraxis="y" staggerindex="odd"',
            "hexagonal": 'orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="odd"'}

# The slopes are named by the corner that is cut off.
WHOLE, TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT, POST, INSET = range(1, 8)
TILES = shaped_tiles("0,16 16,0 16,16", "0,0 16,16 0,16", "0,0 16,0 16,16", "0,0 16,0 0,16",
                     "6,0 10,0 10,16 6,16", "1,1 15,1 15,15 1,15")


def sum_around(cells, weights):
    """For each cell, the weighted sum of the cells at some steps (x, y) from it. The map wraps around."""
    total = 0
    for (x, y), weight in weights.items():
        step = y * SIDE + x
        total += int.from_bytes(cells[step:] + cells[:step], "big") * weight
    return total.to_bytes(len(cells), "big")


def make_plain_cave():
    """Smoothed noise, about 60% solid: each cell follows the majority of the 5x5 around it, twice."""
    cells = random.Random(1).randbytes(SIDE * SIDE).translate(bytes(value < 133 for value in range(256)))
    around = {(x, y): 1 for x in range(-2, 3) for y in range(-2, 3)}
    for _ in range(2):
        cells = sum_around(cells, around).translate(bytes(count >= 13 for count in range(256)))
    return cells


def slope_corners(cells):
    """Puts a slope in every outer corner: a solid cell with solid ones on just two adjacent sides."""
    left, right, above, below, itself = 1, 2, 4, 8, 16
    slopes = {right + below: TOP_LEFT, left + below: TOP_RIGHT, right + above: BOTTOM_LEFT,
              left + above: BOTTOM_RIGHT}
    sides = sum_around(cells, {(-1, 0): left, (1, 0): right, (0, -1): above, (0, 1): below, (0, 0): itself})
    return sides.translate(bytes(slopes.get(code - itself, WHOLE) if code & itself else 0
                                 for code in range(256)))


def write_maps(folder):
    def write(name, width, cells, lattice=ORTHOGONAL):
        (folder / f"{name}.tmx").write_text(as_tmx(
            width, len(cells) // width, 'encoding="csv"', as_numbers(cells, width, ",", ",\n"), TILES,
            lattice), encoding="utf-8")

    folder.mkdir(parents=True, exist_ok=True)
    cave = make_plain_cave()
    write("plain-cave", SIDE, cave)
    write("cave", SIDE, slope_corners(cave))
    for name, lattice in LATTICES.items():
        write(name, SIDE, make_town(SIDE), lattice)
    noise = bytearray(make_noise(SIDE))
    write("noise", SIDE, noise)
    noise[noise.index(b"\0\1\1", len(noise) // 2 + SIDE // 2) + 1] = TOP_LEFT
    write("noise-slope", SIDE, noise)
    write("town", TOWN_SIDE, make_town(TOWN_SIDE))
    for length in ROW_LENGTHS:
        write(f"triangles-{length}", length, bytes([TOP_LEFT]) * length)
        write(f"posts-{length}", length, bytes([POST]) * length)
    for side in FIELD_SIDES:
        write(f"inset-{side}", side, bytes([INSET]) * side * side)


if __name__ == "__main__":
    write_maps(pathlib.Path(sys.argv[1]))
