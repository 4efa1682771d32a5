"""The loaders of plugin/ in their real engines, through the drivers in tests/engines.

A driver takes a collider file in its loader's format, and loads it into a world with a gravity of 10.
Each line of its standard input is a body to let loose there, alone and unable to turn, for steps of
1/60 s. It works in the file's metres and axes, and prints lines whose fields are parted by tabs:

    world   the number of buildings in it   the loader's error, if any
    shape   building   material   friction restitution density sensor category mask   numbers   cells   record
    body    its x and y after each step     whether it touched a sensor

The numbers are the centre and radius of a circle, or the points of a polygon or of one segment.
`cells` are four numbers, and `record` is an object's id; zeros stand for none. LEVEL_X and LEVEL_Y in
the environment move the level.
"""

import collections
import os
import pathlib
import shutil
import subprocess

from support import BUILD, ROOT

DRIVERS = ROOT / "tests/engines"
BOX2D3 = os.environ.get("TMXCOLLIDER_BOX2D3")

Body = collections.namedtuple("Body", "x y size round vx vy friction driven category mask steps",
                              defaults=[0.8, 0, 0, 0, 0, 0, 1, 0xFFFF, 120])
Shape = collections.namedtuple("Shape", "building material values numbers cells record")
Trip = collections.namedtuple("Trip", "path sensed")
World = collections.namedtuple("World", "count error shapes trips")


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, check=False,
                            **options)
    if result.returncode or result.stderr:
        raise AssertionError(f"{command} ended with {result.returncode}: {result.stderr}")
    return result.stdout


def pairs(numbers):
    return list(zip(numbers[::2], numbers[1::2]))


def drive(command, bodies=(), **options):
    lines = "".join(" ".join(map(str, body)) + "\n" for body in bodies)
    found = collections.defaultdict(list)
    for line in run(*command, input=lines, **options).splitlines():
        kind, *fields = line.split("\t")
        found[kind].append(fields)
    ((count, error),) = found["world"]
    shapes = [Shape(building, material, [*map(float, values.split()[:3]), *map(int, values.split()[3:])],
                    list(map(float, numbers.split())), list(map(int, cells.split())), int(record))
              for building, material, values, numbers, cells, record in found["shape"]]
    trips = [Trip(pairs(list(map(float, path.split()))), sensed == "1") for path, sensed in found["body"]]
    assert len(trips) == len(bodies)
    return World(int(count), error, shapes, trips)


def node(name, package):
    """The command of a driver in JavaScript, or None if its engine is not installed."""
    return ["node", DRIVERS / "node/main.mjs", name] if (ROOT / "tests" / package).exists() else None


def love():
    return ["love", DRIVERS / "love"] if shutil.which("love") else None


def box2d2(source="header"):
    program = BUILD / f"tests/engines/box2d2_from_{source}"
    return [program] if program.exists() else None


def compile_box2d3(*arguments):
    run(*arguments, "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror",
        "-isystem", pathlib.Path(BOX2D3, "include"), "-I", ROOT / "plugin/box2d3", "-I", ROOT / "src",
        "-I", BUILD / "tests/engines")


def box2d3():
    program = BUILD / "tests/engines/box2d3_from_header"
    compile_box2d3("cc", "-std=c11", DRIVERS / "native/box2d3.c", "-o", program,
                   pathlib.Path(BOX2D3, "lib/libbox2d.a"), "-lm", "-ldl")
    return [program]


def compile_level(header):
    """A shared library, for the drivers in C and C++, from the header level.h."""
    source = ('#include "level.h"\nconst tmxcollider_level *const level = &level_colliders;\n'
              "#ifdef TMXCOLLIDER_HAS_OBJECTS\n"
              "const void *const objects = &level_colliders_objects;\n#endif\n")
    run("cc", "-shared", "-fPIC", "-xc", "-", "-o", "level.so", input=source, cwd=header.parent)
    return header.with_suffix(".so")
