"""Slopes, polygons and other lattices against whole cells: `slopes.py BUILD-FOLDER`.

`caves.py FOLDER` writes the maps alone.
"""

import pathlib
import subprocess
import sys
import tempfile

from caves import FIELD_SIDES, ROW_LENGTHS
from speed import HERE, MIB, Case, compare, export, measure, print_heading

ROUNDS = 7
CHAINS, POLYGONS = "--shape chains", "--shape polygons"


def bench_slopes(build, folder):
    program, maps = build / "src/tmxcollider", folder / "slopes"
    # In a process of its own, because a child's peak memory starts from its parent's.
    subprocess.run([sys.executable, "-B", HERE / "caves.py", maps], check=True)

    def exported(name, flags="", target=""):
        return export(program, f"{name} {flags}", maps / f"{name}.tmx", target, flags)

    def described(name, target=""):
        return Case(f"info, {name}", [program, "info", "-q", maps / f"{name}.tmx"], maps / f"{name}.tmx",
                    target)

    one_slope = exported("noise-slope", CHAINS, "1.5")
    print()
    print_heading()
    for cases in [
            (exported("town"), exported("town", POLYGONS, "3")),
            (exported("plain-cave"), exported("cave", "", "10")),
            (exported("plain-cave", CHAINS), exported("cave", CHAINS, "6"), exported("cave", POLYGONS, "6")),
            (exported("noise", CHAINS), one_slope),
            (described("plain-cave"), described("cave", "6")),
            (exported("orthogonal"), exported("hexagonal", "", "8"), exported("staggered", "", "8")),
            *((exported(f"{name}-{small}", CHAINS), exported(f"{name}-{large}", CHAINS, "12"))
              for name, (small, large) in [("triangles", ROW_LENGTHS), ("posts", ROW_LENGTHS),
                                           ("inset", FIELD_SIDES)])]:
        compare(*cases, rounds=ROUNDS)
    print(f"\nPeak memory, {one_slope.title}: {measure(one_slope)[1] / MIB:.0f} MiB; the target is 64")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        bench_slopes(pathlib.Path(sys.argv[1]).resolve(), pathlib.Path(scratch))
