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

An engine that is slow to start has one process for all tests, which takes and gives objects in JSON.
A request has the driver's `name`, the file's `text`, the `frame` of an atlas to load alone at its place,
the `env` and the lines of `bodies`. The answer has the lines above as its `output`, or else an `error`.
"""

import atexit
import collections
import functools
import json
import os
import pathlib
import shutil
import subprocess
import unittest

import browser
from support import BUILD, ROOT

DRIVERS = ROOT / "tests/engines"
BOX2D3 = os.environ.get("TMXCOLLIDER_BOX2D3")
PYMUNK = ROOT / "build/conda/pymunk-7.1-python-3.13"  # As tests/setup.sh installs it.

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


def output_of(command, lines, env):
    """A command is a program and its arguments; or a function that takes requests, a file and a frame."""
    if not callable(command[0]):
        return run(*command, input=lines, env={**os.environ, **env})
    ask, path, frame = (*command, None)[:3]
    answer = ask({"text": path.read_text("utf-8"), "frame": frame, "env": env, "bodies": lines})
    assert "error" not in answer, answer["error"]
    return answer["output"]


def drive(command, bodies=(), env=None):
    lines = "".join(" ".join(map(str, body)) + "\n" for body in bodies)
    found = collections.defaultdict(list)
    for line in output_of(command, lines, env or {}).splitlines():
        kind, *fields = line.split("\t")
        found[kind].append(fields)
    ((count, error),) = found["world"]
    shapes = [Shape(building, material, [*map(float, values.split()[:3]), *map(int, values.split()[3:])],
                    list(map(float, numbers.split())), list(map(int, cells.split())), int(record))
              for building, material, values, numbers, cells, record in found["shape"]]
    trips = [Trip(pairs(list(map(float, path.split()))), sensed == "1") for path, sensed in found["body"]]
    assert len(trips) == len(bodies)
    return World(int(count), error, shapes, trips)


def need(is_there, what):
    if not is_there:
        raise unittest.SkipTest(f"{what} is not installed; tests/run --all installs it")


def need_package(folder, package):
    need((ROOT / "tests" / folder / "node_modules" / package).exists(), f"npm's {package}")


@functools.cache
def python_with(library):
    """The interpreter that has pymunk or pygame."""
    if library == "pymunk":
        need((PYMUNK / "complete").exists(), "pymunk, which comes through micromamba,")
        return PYMUNK / "bin/python"
    # Debian's Python need not be the one that runs the tests.
    for program in filter(shutil.which, ["/usr/bin/python3", "python3"]):
        if not subprocess.run([program, "-c", "import pygame"], capture_output=True, check=False).returncode:
            return program
    return need(False, library)


@functools.cache
def lasting(*command):
    """Starts a driver that answers requests. Its last argument is its name."""
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8",
                               env={**os.environ, "PYGAME_HIDE_SUPPORT_PROMPT": "1"})
    atexit.register(process.communicate)

    def ask(request):
        print(json.dumps({**request, "name": command[-1]}), file=process.stdin, flush=True)
        return json.loads(process.stdout.readline() or '{"error": "the driver has ended"}')
    return [ask]


def node(name, folder, package):
    need_package(folder, package)
    return lasting("node", DRIVERS / "node/main.mjs", name)


def python(library):
    return lasting(python_with(library), "-B", DRIVERS / "python/main.py", library)


@functools.cache
def arcade_page():
    page = browser.Page(ROOT, "tests/engines/browser/index.html")
    atexit.register(page.close)
    page.result()
    return page


def arcade(folder):
    """With the Phaser of that folder of tests/."""
    need(browser.CHROMIUM, "Chromium")
    need_package(folder, "phaser")
    return [lambda request: arcade_page().ask({**request, "name": folder})]


def love():
    need(shutil.which("love"), "LÖVE")
    return ["love", DRIVERS / "love"]


def box2d2(source="header"):
    program = BUILD / f"tests/engines/box2d2_from_{source}"
    need(program.exists(), "Box2D 2.4")
    return [program]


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
