"""`build` with three outputs against one: `outputs.py BUILD-FOLDER`."""

import functools
import json
import pathlib
import shutil
import sys
import tempfile

from speed import Case, compare, make_town, print_heading

ONE = [{"to": "out/{name}.json"}]
FORMATS = [*ONE, {"to": "out/{name}.lua"}, {"to": "out/{name}.h"}]
SETTINGS = [*ONE, {"to": "out/{name}.lua", "ppm": 1}, {"to": "out/{name}.h", "y-up": True}]


def case(program, title, path, outputs, target=""):
    """Each run has to write all its files anew."""
    def prepare():
        (path.parent / "tmxcollider.json").write_text(json.dumps({"maps": path.name, "outputs": outputs}))
        shutil.rmtree(path.parent / "out", ignore_errors=True)

    return Case(title, [program, "build", "-q", path.parent], path, target, prepare)


def bench_outputs(build, folder):
    print()
    print_heading()
    (folder / "project").mkdir()
    for size in (140, 4096):
        path = folder / "project" / f"{size}.tmx"
        make_town(size, path)
        make = functools.partial(case, build / "src/tmxcollider")
        compare(make(f"build {size}x{size}, one output", path, ONE),
                make("three formats", path, FORMATS, "1.8"),
                make("three formats, each with its units", path, SETTINGS, "1.8"))
    shutil.rmtree(folder / "project")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        bench_outputs(pathlib.Path(sys.argv[1]).resolve(), pathlib.Path(scratch))
