"""The whole benchmark: `bench.py BUILD-FOLDER`."""

import pathlib
import sys
import tempfile

from batch import bench_batch
from in_tiled import bench_editor
from outputs import bench_outputs
from packing import bench_packing
from physics import bench_physics, bench_snags
from rules import bench_rules
from slopes import bench_slopes
from speed import bench_speed
from tilemap import bench_tilemap
from tracing import bench_tracing
from webassembly import bench_webassembly


def main(build):
    with tempfile.TemporaryDirectory() as folder:
        for bench in (bench_speed, bench_slopes, bench_tracing, bench_batch, bench_outputs, bench_editor,
                      bench_physics, bench_snags, bench_rules, bench_packing, bench_tilemap,
                      bench_webassembly):
            bench(pathlib.Path(build).resolve(), pathlib.Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
