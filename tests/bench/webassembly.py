"""The npm package, and the extension's built-in core: `webassembly.py BUILD-FOLDER`."""

import gzip
import os
import pathlib
import statistics
import subprocess
import sys
import tempfile
import unittest

from in_tiled import time_town
from speed import Case, compare, export, make_town, measure, print_heading

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "command"))
import npm_package  # noqa: E402
from editor import Editor  # noqa: E402


def print_sizes():
    package, extension = npm_package.archives()
    page = sum(len(gzip.compress(path.read_bytes())) for path in npm_package.page_files())
    print(f"\n{'Downloads':36}{'size':>9}{'target':>9}")
    for title, size, target in [("the npm archive", package.stat().st_size, "2.5 MB"),
                                ("what a page needs, gzipped", page, "1 MB"),
                                ("the extension's zip", extension.stat().st_size, "")]:
        print(f"{title:36}{size / 1e6:6.2f} MB{target:>9}".rstrip())
    print()


def bench_node(program, usual, town):
    # Certificates that are named there would be read at each start, and flatter the ratio.
    options = {"env": {key: value for key, value in os.environ.items() if not key.startswith("NODE_")}}
    bare = Case("node -e 0", [npm_package.NODE, "-e", "0"], usual, options=options)
    target = 1.5 + 0.1 / statistics.median(measure(bare)[0] for _ in range(5))
    print_heading()
    small, large = (export(npm_package.command(), *row)._replace(options=options) for row in [
        ("in Node, 140x140", usual, f"{target:.1f}"), ("in Node, the town", town, "4")])
    compare(bare, small)
    compare(export(program, "native, the town", town), large, rounds=7)


def bench_core(folder, usual):
    plain, extended = Editor(folder / "plain-home"), Editor(folder / "core-home")
    npm_package.unpack_extension(extended.extensions)
    starts = [Case("", [editor.tiled, "--export-formats"], usual,
                   options={"env": editor.environment, "stderr": subprocess.DEVNULL})
              for editor in (plain, extended)]
    added = statistics.median(measure(starts[1])[0] - measure(starts[0])[0] for _ in range(15))
    times = time_town(extended, 140)
    print(f"\n{'In Tiled, with no program':36}{'time':>9}{'target':>9}")
    for title, milliseconds, target in [
            ("added to Tiled's start", added * 1000, 50),
            ("the first Generate, 140x140", times["first"], 3000),
            ("later ones", times["action"], 300),
            ("after a stroke", times["stroke"], 300)]:
        print(f"{title:36}{milliseconds:6.0f} ms{target:6} ms")


def bench_webassembly(build, folder):
    try:
        print_sizes()
    except unittest.SkipTest as reason:
        print(f"\nThe npm package: left out, because {reason}")
        return
    usual, town = folder / "usual.tmx", folder / "town.tmx"
    make_town(140, usual)
    make_town(4096, town)
    bench_node(build / "src/tmxcollider", usual, town)
    bench_core(folder, usual)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        bench_webassembly(pathlib.Path(sys.argv[1]).resolve(), pathlib.Path(scratch))
