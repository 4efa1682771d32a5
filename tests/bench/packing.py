"""How full the packer's sheets are and how long it takes, beside two packers from npm."""

import json
import math
import os
import pathlib
import random
import statistics
import subprocess
import sys

RIVALS = pathlib.Path(__file__).resolve().parents[1] / "pictures" / "rivals.mjs"


def pack(build, sizes):
    """The width and height in use, and the seconds."""
    text = subprocess.check_output([build / "tests/pack", "0", "0", "0", "0"], text=True,
                                   input="".join(f"{width} {height}\n" for width, height in sizes))
    return [float(word) for word in text.split()[:3]]


def buildings(build, path):
    colliders = json.loads(subprocess.run(
        [build / "src/tmxcollider", "export", path, "--full-cells", "--layer", "Collision"],
        capture_output=True, check=True).stdout)
    tile = colliders["map"]
    return [(building["bounds"][2] * tile["tileWidth"], building["bounds"][3] * tile["tileHeight"])
            for building in colliders["buildings"]]


def area(sizes):
    return sum(width * height for width, height in sizes)


def bench_real(build, title, lists):
    results = {"tmxcollider": [pack(build, sizes) for sizes in lists],
               **json.loads(subprocess.check_output(["node", RIVALS], input=json.dumps(lists).encode()))}
    print(f"\n{title:34}{'mean fill':>10}{'worst':>8}{'time':>11}")
    for name, sheets in results.items():
        fills = [area(sizes) / (width * height) for sizes, (width, height, _) in zip(lists, sheets)]
        print(f"{name:34}{statistics.mean(fills):10.1%}{min(fills):8.1%}"
              f"{sum(sheet[2] for sheet in sheets) * 1000:8.1f} ms")


def bench_growth(build):
    print(f"\n{'Random items':12}{'fill':>8}{'time':>12}{'time / n log n':>16}")
    draw, unit = random.Random(1), None
    for count in (15000, 30000, 60000, 120000):
        sizes = [(draw.randint(1, 200), draw.randint(1, 200)) for _ in range(count)]
        width, height, seconds = sorted((pack(build, sizes) for _ in range(3)), key=lambda run: run[2])[1]
        each = seconds / (count * math.log(count))
        unit = unit or each
        print(f"{count:<12}{area(sizes) / (width * height):8.1%}{seconds * 1000:9.0f} ms{each / unit:16.2f}")


def bench_packing(build, _folder):
    corpus = os.environ.get("TMXCOLLIDER_CORPUS")
    if corpus:
        lists = [buildings(build, path) for path in sorted(pathlib.Path(corpus).glob("tmwa-*/maps/*.tmx"))]
        lists = [sizes for sizes in lists if sizes]
        bench_real(build, f"{sum(map(len, lists))} buildings, one sheet", [sum(lists, [])])
        bench_real(build, f"A sheet for each of {len(lists)} maps", lists)
    else:
        print("\nSkipped the packing of real buildings: TMXCOLLIDER_CORPUS is not set")
    bench_growth(build)


if __name__ == "__main__":
    bench_packing(pathlib.Path(sys.argv[1]).resolve(), None)
