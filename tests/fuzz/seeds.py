"""The first inputs of each target, and the files in its scratch folder: the sample maps, and small
maps that have every part of the formats between them."""

import json
import pathlib
import random
import re
import shutil
import subprocess
import sys
import zlib

ROOT = pathlib.Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests" / "command"))

import mapmaker as make  # noqa: E402
import specimens  # noqa: E402
from mapmaker import box, polygon, tile  # noqa: E402

SAMPLES = [path for folder in ("maps", "tests/unit/maps") for path in sorted((ROOT / folder).iterdir())
           if path.is_file()]
ROWS = [[1, 1, 2, 0], [1, 0, 3, 0x80000002], [4, 5, 6, 7]]
HOOK = [(0, 0), (12, 0), (12, 4), (4, 5), (5, 14), (0, 14)]
PARTS = make.tileset(
    tile(solid=True, kind="rock"), tile(polygon(0, 0, [(0, 16), (16, 0), (16, 16)]), friction=0.5),
    tile(box(0, 8, 16, 8), oneway=True), tile(box(2, 2, 9, 9, ellipse=True), sensor=True, mask="3"),
    tile(polygon(0, 0, HOOK, "polyline"), box(1, 1, 5, 9, rotation=30)),
    {**tile({"template": "hook.tx"}), "type": "Wall"}, {**tile(box(0, 0, 8, 8)), "image": "tile.png"},
    name="parts", tileoffset={"x": 0, "y": 0},
    wangsets=[{"colors": [{"name": "Sand"}], "wangtiles": [{"tileid": 0, "wangid": [0, 1] * 4}]}])
PROJECT = {"propertyTypes": [
    {"name": "Wall", "type": "class", "useAs": ["tile", "object", "layer"],
     "members": [*make.properties(solid=True, friction=0.25), {"name": "door", "type": "object"}]}]}
SETTINGS = [
    {"layer": ["Collision", "Group/*"], "merge": "optimal", "connectivity": 8, "ppm": 32, "y-up": True},
    {"tiles": ["parts:0-3,5"], "ignore-tiles": ["plain:*"], "shape": "chains", "snap": 1.5},
    {"tile-property": ["kind=rock", "friction"], "group-by": ["class", "layer", "tile", "property:kind"]},
    {"layer": ["*/*"], "tile-shape": ["plain:1=0,16 16,0 16,16"], "object-layer": "Walls", "$comment": ""},
    {"material": ["ice=parts:0;friction=0.1;restitution=1;density=2;category=0x2;mask=1;sensor;oneway"]},
    {"objects": ["Things"], "object-class": ["Wall"], "tile-class": ["Wall"], "full-cells": True},
    {"solid": ["@map", "@layer:Group & plain:1-2", "@class:w*", "@terrain:Sand"],
     "clear": ["@layer:Collision"],
     "ignore": [r"@name:a\&b", "Rocks & Trees:0"], "border": "left,top", "fill-closed-lines": True},
    {"solid": ["@layer:*"], "clear": ["@property:sensor=true", "@name:dock"], "join": ["@layer:Things"],
     "separate": ["parts:0,2"], "material": ["door=@class:Wall & @layer:Things;sensor"], "shape": "polygons",
     "importer": "yati"},
    {"detect": "shapes", "allow-empty": True, "importer": "supertiled2unity", "update-on-save": False}]
WORLD = {"maps": [{"fileName": "town.tmx", "x": 0}], "type": "world",
         "patterns": [{"regexp": r"^(?:c|[s-t])(\w+?)-?\d{0,2}\.tm[^y]$"}]}


def things():
    link = [{"name": "door", "type": "object", "value": 1},
            {"name": "wall", "type": "class", "propertytype": "Wall", "value": {"door": 2}}]
    return make.objects("Things", box(0, 60, 20, 9, id=1, type="Wall", properties=link),
                        polygon(30, 60, HOOK, id=2, rotation=10), box(60, 60, 30, 9, id=3, capsule=True),
                        box(70, 30, 16, 16, id=4, gid=2), {"id": 5, "template": "hook.tx", "x": 90},
                        {"id": 6, "point": True})


def documents():
    for encoding in make.ENCODINGS:
        yield make.tmj(make.tiles(["##.#", "#.##"], encoding=encoding))
    yield make.tmj(make.tiles(["."], chunks=[(-2, 0, ["##", "#."]), (0, 0, ["#.", "##"])]))
    yield make.tmj(make.group("Group", make.tiles(ROWS, "Art", offsetx=3), make.tiles(ROWS), opacity=0.5),
                   make.layer("imagelayer", "Sky", image="tile.png"), tilesets=[PARTS])
    for layout in (specimens.ORTHOGONAL, specimens.ISOMETRIC, specimens.STAGGERED[0], specimens.HEXAGONAL[3],
                   specimens.grid("oblique", 16, 16, skewx=4)):
        yield make.tmj(ROWS, things(), tilesets=[{"firstgid": 1, "source": "parts.tsx"}], nextobjectid=7,
                       **layout)


def samples(*extensions):
    return [re.sub(rb"(\.\./)+maps/", b"", path.read_bytes()) for path in SAMPLES
            if path.suffix in extensions]


def maps(extension, scratch, program):
    """Each small map also comes as `update` leaves it."""
    texts = [dict(make.both(document))["a" + extension] for document in documents()]
    if extension == ".tmx":
        texts.append(make.as_tmx(make.tmj(ROWS), as_elements=True))
    else:
        texts = [json.dumps(json.loads(text), indent=None if at % 4 else 1) for at, text in enumerate(texts)]
    yield from samples(extension)
    for at, text in enumerate(texts):
        yield text.encode()
        flags = ["--shape=chains", "--layer=*"] if at % 2 else []
        yield subprocess.run([program, "update", "-", "-o", "-", "--origin=map", *flags], input=text.encode(),
                             cwd=scratch, capture_output=True, check=True).stdout


def tileset_files():
    """By the order of the files in tileset.c."""
    old = {"tilewidth": 16, "tiles": {"1": PARTS["tiles"][1]}, "tileproperties": {"0": {"solid": True}}}
    template = {"object": box(0, 0, 16, 16, gid=2), "tileset": {"firstgid": 1, "source": "parts.tsx"}}
    return [["\n".join(make.tileset_lines(PARTS)).encode(), json.dumps(PARTS).encode(),
             json.dumps(old).encode(),
             *samples(".tsx", ".tsj")],
            [*samples(".tx"), json.dumps(template).encode()],
            [json.dumps(PROJECT).encode()],
            [(ROOT / "maps" / "caves.png").read_bytes(), b"GIF89a\x10\0\x10\0" + bytes(16),
             b"BM" + bytes(12) + b"\x28\0\0\0\x10\0\0\0\x10\0\0\0",
             b"\xff\xd8\xff\xc0\0\x11\x08\0\x10\0\x10" + bytes(16)]]


def settings_files():
    """By the order of the kinds in settings.c."""
    def flags(values):
        return "\n".join(f"{name}={item if isinstance(item, str) else json.dumps(item)}"
                         for name, value in values.items()
                         for item in (value if isinstance(value, list) else [value]))

    return [[json.dumps(values).encode() for values in SETTINGS],
            [flags(values).encode() for values in SETTINGS],
            [json.dumps(WORLD).encode(), *samples(".world")]]


def project_files():
    """As the file itself, and as the one that it extends."""
    files = [
        {"extends": "base.json", "project": "parts.tiled-project", "outputs": [{"to": "out/{path}.json"}]},
        {"extends": False, "maps": ["h*.tm[xj]", "./hill.tmx"], "exclude": ["a*", "**/town.tmx", "../x/"],
         "overrides": [{"maps": ["hill.*", "./?[!a-c]*"], **values} for values in SETTINGS[:2]],
         "outputs": [{"update": True}, {"to": "{dir}/{name}.{ext}.lua"},
                     {"to": "a/../{{{name}", "format": "c"}]},
        {"maps": ["hill.tmx", "*.world"],
         "outputs": [{"to": "{name}.h", "stitch": True}, {"to": "{name}.json"}]},
        *({"maps": "hill.tmx", "outputs": [{"to": "hill.csv", **values}]} for values in SETTINGS)]
    return [[json.dumps(file).encode() for file in files]] * 2


def cell_data(rng):
    """By the order of the forms, and within each of the codings, in cells.c."""
    rows = [[rng.choice([0, 0, 1, 1, 27, 0xA0000001, 123456]) for _ in range(12)] + [5] * 40
            for _ in range(3)]
    texts = [",".join(map(str, make.gids(rows))), *(make.encode(rows, name) for name in make.ENCODINGS[1:])]
    packed = [make.base64.b64decode(text) for text in texts[1:]]
    bare = zlib.compress(packed[0])[2:-4]
    return [[text] for text in (*(rng.randbytes(40) for _ in texts), *(text.encode() for text in texts),
                                b"1, 2.0,\r\n3e2", *packed, b"0,0,", packed[0], bare, bare, packed[3])]


def fill_scratch(scratch):
    for path in SAMPLES:
        if path.suffix != ".tiled-project":
            shutil.copy(path, scratch)
    for name, texts in zip(("parts.tsx", "hook.tx", "parts.tiled-project", "tile.png"), tileset_files()):
        (scratch / name).write_bytes(texts[0])


def inputs(target, scratch, program):
    """A target's first choice is the kind of its text. The others are 0, and then random."""
    rng = random.Random(1)
    kinds = {"tileset": tileset_files, "settings": settings_files, "project": project_files,
             "cells": lambda: cell_data(rng)}.get(
        target, lambda: [maps("." + target, scratch, program)])()
    for kind, texts in enumerate(kinds):
        for text in texts:
            for others in (0, *(rng.randrange(2 ** 32 // len(kinds)) for _ in range(3))):
                yield text + (kind + others * len(kinds)).to_bytes(4, "little")
