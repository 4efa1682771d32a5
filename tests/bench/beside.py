"""This program beside another build of it, such as a release: `beside.py PROGRAM OTHER`.

Each row is run by both in turn. The best time of each is shown, since noise only ever adds."""

import pathlib
import subprocess
import sys
import tempfile

from speed import MIB, Case, make_town, measure

ROWS = [("town.tmx", 4096, ["export", "export --merge optimal", "export --shape chains", "export --ppm 30",
                            "info", "update -o -"]),
        ("town.zlib.tmx", 4096, ["export"]), ("town.tmj", 4096, ["export"]),
        ("updated.tmx", 4096, ["update --check", "export"]), ("usual.tmx", 140, ["export"]),
        ("spiral.tmx", 4096, ["export"]), ("mosaic.tmx", 4096, ["export"]),
        ("chequerboard.tmx", 2048, ["export"]), ("shapes.tmx", 2048, ["export", "export --shape chains"]),
        ("noise.tmx", 2048, ["export", "export --shape chains", "export --merge optimal"])]


def main(*programs):
    print(f"{'':52}{'this':>10}{'other':>10}{'ratio':>7}{'peak memory':>16}")
    with tempfile.TemporaryDirectory() as folder:
        for name, side, commands in ROWS:
            path = pathlib.Path(folder) / name
            make_town(side, path)
            if name == "updated.tmx":
                subprocess.run([programs[0], "update", "-q", path], check=True)
            for command in commands:
                cases = [Case(name, [program, *command.split(), "-q", path], path) for program in programs]
                rounds = max(5, min(200, int(2 / measure(cases[0])[0])))
                runs = zip(*([measure(case) for case in cases] for _ in range(rounds)))
                (this, this_peak), (other, other_peak) = map(min, runs)
                print(f"{f'{name}, {side}x{side}':28}{command:24}{this * 1000:7.1f} ms{other * 1000:7.1f} ms"
                      f"{this / other:7.2f}{this_peak / MIB:6.0f} /{other_peak / MIB:4.0f} MiB", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:3])
