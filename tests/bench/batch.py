"""Whole projects: `batch.py BUILD-FOLDER`. One call against Tiled, and one core against two."""

import functools
import os
import pathlib
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

from speed import make_town

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "command"))
from editor import TILED, Editor  # noqa: E402

ROUNDS = 15
TOWNS = 8


def seconds(command, out, **options):
    """Of one run, which has to write all its files anew."""
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True, **options)
    return time.perf_counter() - start


def by_jobs(command, out):
    """Rows of median seconds, measured in turn. Two jobs on one core still wait for the disk together."""
    cases = [("1 job", "1", None), ("2 jobs", "2", None)]
    if hasattr(os, "sched_getaffinity"):
        cores = sorted(os.sched_getaffinity(0))
        cases = [(f"{jobs} on {len(allowed)} core{'s' * (len(allowed) > 1)}", jobs[0],
                  functools.partial(os.sched_setaffinity, 0, allowed))
                 for jobs, allowed in [("1 job", cores[:1]), ("2 jobs", cores[:1]), ("2 jobs", cores[:2])]]
    runs = [[seconds([*command, "--jobs", jobs], out, preexec_fn=pin) for _, jobs, pin in cases]
            for _ in range(ROUNDS)]
    return [(f"export, {case[0]}", statistics.median(times)) for case, times in zip(cases, zip(*runs))]


def print_rows(title, rows):
    print(f"\n{title:44}{'time':>11}{'times faster':>14}")
    for name, taken in rows:
        print(f"{name:44}{taken * 1000:8.1f} ms{rows[0][1] / taken:14.2f}")


def bench_real_maps(program, folder):
    corpus = os.environ.get("TMXCOLLIDER_CORPUS")
    if not corpus or not TILED:
        print("\nA project against Tiled: left out, because it needs TMXCOLLIDER_CORPUS and Tiled")
        return
    source, out = pathlib.Path(corpus) / "tmwa-client-data/maps", folder / "out"
    maps = sorted(source.glob("*.tmx"))
    quietly = {"env": Editor(folder / "batch-home").environment, "stderr": subprocess.DEVNULL}
    tiled = sum(seconds([TILED, "--export-map", "json", path, out / "map.json"], out, **quietly)
                for path in maps)
    rows = by_jobs([program, "export", "-q", source, "-o", out / "{path}.json"], out)
    if len(list(out.iterdir())) != len(maps):
        sys.exit(f"not every map of {source} was exported")
    print_rows(f"{len(maps)} maps of tmwa-client-data", [("tiled --export-map json, of each", tiled), *rows])


def bench_large_maps(program, folder):
    source, out = folder / "towns", folder / "out"
    source.mkdir()
    make_town(4096, source / "0.tmx")
    for number in range(1, TOWNS):
        shutil.copy(source / "0.tmx", source / f"{number}.tmx")
    rows = by_jobs([program, "export", "-q", source, "-o", out / "{path}.json"], out)
    print_rows(f"{TOWNS} towns of 4096x4096", rows)
    shutil.rmtree(source)


def bench_batch(build, folder):
    for bench in (bench_real_maps, bench_large_maps):
        bench(build / "src/tmxcollider", folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        bench_batch(pathlib.Path(sys.argv[1]).resolve(), pathlib.Path(scratch))
