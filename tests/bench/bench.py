"""The whole benchmark: `bench.py BUILD-FOLDER`."""

import pathlib
import statistics
import sys
import tempfile

from batch import bench_batch
from outputs import bench_outputs
from packing import bench_packing
from physics import bench_physics, bench_snags
from rules import bench_rules
from slopes import bench_slopes
from speed import bench_speed, make_town
from tilemap import bench_tilemap
from tracing import bench_tracing
from webassembly import bench_webassembly

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "command"))
from editor import Editor  # noqa: E402


def bench_editor(build, folder):
    editor = Editor(folder / "home")
    editor.install(build / "src/tmxcollider")
    print(f"\n{'In Tiled':10}{'objects':>9}{'Generate':>12}{'Tiled alone':>13}{'ratio':>7}{'no change':>12}")
    for size in (140, 512):
        make_town(size, folder / f"{size}.tmx")
        rounds, _ = editor.play("measure", folder / f"{size}.tmx")
        objects, action, alone, again = (statistics.median(entry[key] for entry in rounds)
                                         for key in ("objects", "action", "alone", "again"))
        print(f"{size}x{size:<6}{objects:9}{action:9} ms{alone:10} ms{action / max(alone, 1):7.2f}"
              f"{again:9} ms")


def main(build):
    with tempfile.TemporaryDirectory() as folder:
        for bench in (bench_speed, bench_slopes, bench_tracing, bench_batch, bench_outputs, bench_editor,
                      bench_physics, bench_snags, bench_rules, bench_packing, bench_tilemap,
                      bench_webassembly):
            bench(pathlib.Path(build).resolve(), pathlib.Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
