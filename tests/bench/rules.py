"""What selectors cost: `rules.py BUILD-FOLDER`."""

import math
import pathlib
import sys
import tempfile

from speed import compare, export, make_town, print_heading

SIZE = 4096
RULES = """--solid @layer:Collision --solid @layer:Things --solid @property:blocks --ignore @class:decor
    --ignore marker:200-210 --clear @class:bridge --material stone=@layer:Collision&marker:0;friction=0.6
    --material door=@class:door;sensor --join @class:wall --separate @property:breakable"""


def as_object(number, x, y, kind="wall"):
    return f'<object id="{number}" type="{kind}" x="{x}" y="{y}" width="16" height="16"/>\n'


def furnish(town, path):
    """The town, with something for each rule to reach: a few tiles among its walls, and objects."""
    tiles = "".join(f'<tile id="{number}" {more}</tile>' for number, more in [
        (10, 'type="decor">'), (11, 'type="bridge">'),
        (12, '><properties><property name="breakable" value="true"/></properties>'),
        (13, '><properties><property name="blocks" value="true"/></properties>')])
    things = "".join(as_object(at + 1, 640 * at, 640 * at + 8, ("wall", "door", "bridge")[at % 3])
                     for at in range(99))
    with town.open() as lines, path.open("w") as out:
        for at, line in enumerate(lines):
            line = line.replace("0,1,1,1,1,1,", "0,11,12,13,14,201,", 4 * (at % 24 == 0))
            out.write(line.replace("</tileset>", tiles + "</tileset>")
                      .replace("</map>", f'<objectgroup name="Things">{things}</objectgroup></map>'))


def make_objects(count, path):
    """Tables of ten boxes each, which touch."""
    side = math.isqrt(count // 10) + 1
    things = "".join(as_object(at + 1, 128 * (at // 10 % side) + 16 * (at % 5), 64 * (at // 10 // side)
                               + 16 * (at % 10 // 5)) for at in range(count))
    path.write_text('<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">'
                    f'<objectgroup name="Collision">{things}</objectgroup></map>')
    return path


def bench_rules(build, folder):
    program = build / "src/tmxcollider"
    town = folder / "furnished.tmx"
    make_town(SIZE, folder / "town-for-rules.tmx")
    furnish(folder / "town-for-rules.tmx", town)
    print()
    print_heading()
    compare(export(program, f"The town, {SIZE}x{SIZE}", town),
            export(program, "with ten rules", town, "1.3", RULES))
    few, many = (make_objects(count, folder / f"{count}-objects.tmx") for count in (5000, 50000))
    for shape in ("boxes", "polygons"):
        flags = f"--join @layer:Collision --shape {shape}"
        compare(export(program, f"5,000 objects joined, {shape}", few, flags=flags),
                export(program, "50,000", many, "12", flags), rounds=5)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        bench_rules(pathlib.Path(sys.argv[1]).resolve(), pathlib.Path(scratch))
