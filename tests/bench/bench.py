"""The benchmark: `bench.py BUILD-FOLDER`. Whole processes, measured in turn, as medians."""

import os
import pathlib
import statistics
import subprocess
import sys
import tempfile
import time

from batch import bench_batch
from packing import bench_packing
from physics import bench_physics

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "command"))
from editor import Editor  # noqa: E402

HERE = pathlib.Path(__file__).resolve().parent
ROUNDS = 15
MIB = 1 << 20


def make_town(size, *paths):
    # In a process of its own, because a child's peak memory starts from its parent's.
    subprocess.run([sys.executable, HERE / "town.py", str(size), *paths], check=True)


def measure(command):
    """The seconds and the peak bytes of one run."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def compare(cases, rounds=ROUNDS):
    """Prints each (title, command, file) beside the first."""
    runs = [[measure(command) for _, command, _ in cases] for _ in range(rounds)]
    times = [statistics.median(run[index][0] for run in runs) for index in range(len(cases))]
    print(f"\n{'':34}{'file':>9}{'time':>10}{'ratio':>7}{'peak memory':>13}")
    for index, (title, _, path) in enumerate(cases):
        peak = max(run[index][1] for run in runs)
        print(f"{title:34}{path.stat().st_size / MIB:5.1f} MiB{times[index] * 1000:7.1f} ms"
              f"{times[index] / times[0]:7.2f}{peak / MIB:9.0f} MiB")


def print_stages(build, paths):
    for index, path in enumerate(paths):
        runs = [dict(line.split() for line in subprocess.check_output(
            [build / "tests/bench_stages", path], text=True).splitlines()) for _ in range(ROUNDS)]
        if not index:
            print(f"\n{'ms by stage':16}" + "".join(f"{stage:>9}" for stage in runs[0]))
        print(f"{path.name:16}" + "".join(
            f"{statistics.median(float(run[stage]) for run in runs) * 1000:9.1f}" for stage in runs[0]))


def bench_command(build, folder):
    program = build / "src/tmxcollider"
    csv, packed, array, updated = (folder / name for name in (
        "town.tmx", "town.zlib.tmx", "town.tmj", "updated.tmx"))
    make_town(4096, csv, packed, array)
    subprocess.run([program, "update", csv.name, "-o", updated.name], cwd=folder, check=True)
    xmllint = ["xmllint", "--noout", "--huge"]
    compare([("xmllint --noout --huge, CSV", [*xmllint, csv], csv),
             ("export, CSV", [program, "export", "-q", csv], csv),
             ("export, zlib", [program, "export", "-q", packed], packed),
             ("export, TMJ array", [program, "export", "-q", array], array)])
    compare([("xmllint, updated CSV", [*xmllint, updated], updated),
             ("update --check, updated CSV", [program, "update", "--check", "-q", updated], updated)])
    make_town(2048, folder / "noise.tmx")
    for path, rounds in [(csv, ROUNDS), (folder / "noise.tmx", 5)]:
        compare([(f"{path.stem}, {flag}", [program, "export", "-q", path, *flag.split()], path)
                 for flag in ("--merge horizontal", "--merge optimal", "--shape chains")], rounds)
    print_stages(build, [csv, packed, array])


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
        for bench in (bench_command, bench_batch, bench_editor, bench_physics, bench_packing):
            bench(pathlib.Path(build).resolve(), pathlib.Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
