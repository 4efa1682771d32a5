"""One map at a time: `speed.py BUILD-FOLDER`. Whole processes, measured in turn, as medians."""

import base64
import os
import pathlib
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import typing

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "command"))
from editor import TILED, Editor  # noqa: E402

HERE = pathlib.Path(__file__).resolve().parent
ROUNDS = 15
MIB = 1 << 20


class Case(typing.NamedTuple):
    title: str
    command: list
    path: pathlib.Path
    target: str = ""  # For its time over that of the first case.
    before: typing.Callable = None  # It runs first, and is not timed.
    options: dict = {}


def make_town(size, *paths):
    # In a process of its own, because a child's peak memory starts from its parent's.
    subprocess.run([sys.executable, HERE / "town.py", str(size), *paths], check=True)


def measure(case):
    """The seconds and the peak bytes of one run."""
    if case.before:
        case.before()
    start = time.perf_counter()
    with subprocess.Popen(case.command, stdout=subprocess.DEVNULL, **case.options) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {case.command}")
    return time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def print_heading():
    print(f"{'file':>45}{'time':>11}{'ratio':>7}{'target':>8}{'memory - file':>15}", end="")


def compare(*cases, rounds=ROUNDS):
    """Prints each case beside the first. A peak that is not above this script's own cannot be told."""
    runs = zip(*([measure(case) for case in cases] for _ in range(rounds)))
    _, least = measure(Case("", ["true"], None))
    first = None
    print()
    for case, results in zip(cases, runs):
        seconds = statistics.median(taken for taken, _ in results)
        first = first or seconds
        size = case.path.stat().st_size / MIB
        peak = max(peak for _, peak in results)
        over = f"{peak / MIB - size:+11.0f} MiB" if peak > least + MIB else ""
        print(f"{case.title:36}{size:5.1f} MiB{seconds * 1000:8.1f} ms{seconds / first:7.2f}"
              f"{case.target:>8}{over}".rstrip(), flush=True)


def export(program, title, path, target="", flags=""):
    return Case(title, [program, "export", "-q", path, *flags.split()], path, target)


def xmllint(title, path):
    return Case(title, ["xmllint", "--noout", "--huge", path], path)


def bench_formats(build, program, csv, packed, array):
    raw = packed.with_suffix(".z")
    raw.write_bytes(base64.b64decode(re.search('"zlib">([^<]*)', packed.read_text(encoding="utf-8"))[1]))
    compare(xmllint("xmllint --noout --huge, CSV", csv), export(program, "export, CSV", csv, "2"))
    compare(Case("zlib's inflate alone", [build / "tests/bench_inflate", raw], raw),
            export(program, "export, zlib", packed, "1.5"))
    compare(export(program, "export, CSV", csv), export(program, "export, TMJ array", array, "1.5"),
            *(export(program, f"export {flags}", csv, target, flags)
              for flags, target in [("--merge optimal", "2"), ("--shape chains", "2"), ("--ppm 30", "")]))


def bench_update(program, csv):
    updated, stale, copy = (csv.with_name(f"{name}.tmx") for name in ("updated", "stale", "copy"))
    subprocess.run([program, "update", "-q", csv, "-o", updated], check=True)

    def repaint():
        shutil.copy(updated, stale)
        with open(stale, "r+b") as file:
            file.seek(file.read(4096).index(b"0,0,0,0,0,0,0,0,"))
            file.write(b"1")
            file.flush()
            os.fsync(file.fileno())

    compare(xmllint("xmllint, updated CSV", updated),
            Case("update --check", [program, "update", "--check", "-q", updated], updated, "2"),
            Case("update, after painting one cell", [program, "update", "-q", stale], updated, "", repaint),
            Case("dd conv=fsync, of that map",
                 ["dd", f"if={updated}", f"of={copy}", "bs=1048576", "conv=fsync"], updated,
                 options={"stderr": subprocess.DEVNULL}),
            export(program, "export", updated), rounds=7)


def bench_growth(program, folder):
    """Each larger side is the root of ten times the smaller."""
    for name, sides, choices in [("town", (1296, 4096), [""]), ("spiral", (1296, 4096), [""]),
                                 ("mosaic", (1296, 4096), [""]), ("chequerboard", (648, 2048), [""]),
                                 ("shapes", (648, 2048), ["", "--shape chains"]),
                                 ("noise", (648, 2048), ["", "--shape chains", "--merge optimal"])]:
        paths = [folder / f"{name}{side}.tmx" for side in sides]
        for side, path in zip(sides, paths):
            make_town(side, path)
        for flags in choices:
            compare(*(export(program, f"{name}, {side}x{side} {flags}", path, target, flags)
                      for side, path, target in zip(sides, paths, ["", "12"])), rounds=5)


def bench_usual_map(program, folder):
    if not TILED:
        print("\nA usual map against Tiled: left out, because Tiled is not installed")
        return
    path = folder / "usual.tmx"
    make_town(140, path)
    compare(Case("tiled --export-map, 140x140", [TILED, "--export-map", "json", path, folder / "usual.tmj"],
                 path, options={"env": Editor(folder / "speed-home").environment,
                                "stderr": subprocess.DEVNULL}),
            export(program, "export, 140x140", path, "0.1"),
            Case("--version", [program, "--version"], path))


def print_stages(build, paths):
    for index, path in enumerate(paths):
        runs = [dict(line.split() for line in subprocess.check_output(
            [build / "tests/bench_stages", path], text=True).splitlines()) for _ in range(ROUNDS)]
        if not index:
            print(f"\n{'ms by stage':16}" + "".join(f"{stage:>9}" for stage in runs[0]))
        print(f"{path.name:16}" + "".join(
            f"{statistics.median(float(run[stage]) for run in runs) * 1000:9.1f}" for stage in runs[0]))


def bench_speed(build, folder):
    program = build / "src/tmxcollider"
    towns = [folder / name for name in ("town.tmx", "town.zlib.tmx", "town.tmj")]
    make_town(4096, *towns)
    print_heading()
    bench_formats(build, program, *towns)
    bench_update(program, towns[0])
    bench_usual_map(program, folder)
    bench_growth(program, folder)
    print_stages(build, towns)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        bench_speed(pathlib.Path(sys.argv[1]).resolve(), pathlib.Path(scratch))
