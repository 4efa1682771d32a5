"""Hashes of what a program writes for each map, and the tables that pin those of release 0.1.0.

To write the tables again from any program (on Linux):

    TMXCOLLIDER_CORPUS=FOLDER python3 -B tests/release/pins.py PROGRAM

Without the variable, corpus.tsv is left as it is. Read the diff: only the rows of maps whose result was
meant to change may differ. That is a corrected fault, a map that was refused, a picture that shows more,
or a concave area that is cut into other pieces, as it may be by another version of GEOS.

A table's first line names the version of GEOS. Then it has a row for each map. The column `input` is the
hash of the map itself. Each other column is a group of runs, with their hashes in the order listed below.
`-` stands for a run that refused the map, and `~` marks a result that needs GEOS.
"""

import ctypes
import ctypes.util
import hashlib
import json
import os
import pathlib
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

HERE = pathlib.Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SAMPLE_FOLDERS = ("maps", "tests/unit/maps")
REFUSED = "-"
NEEDS_GEOS = "~"

# ---- The runs. Changing one changes its hash in every row, so add a new one instead. ----

# The flags that MARKED stands for, by the start of a map's path. Other maps get --allow-empty.
FLARE = "--material 'low=*collision*:1,3;category=2' --allow-empty"
MARKINGS = {
    "tmwa-client-data/": "--layer Collision --tiles collision:1",
    "polymorphable/": FLARE,
    "flare-mod-noname/": FLARE,
    "phaser-3-tilemap-blog-posts/": "--tile-property collides",
    "map-starter-kit/": "--tile-property collides",
    "arcade/": "--layer Platforms --layer 'Blocking Sprites' --allow-empty",
    "bevy_ecs_tiled/": "--objects 'Colli*' --allow-empty",
    "DotTiled/": "--objects Collisions --allow-empty",
    "Tuxemon/": "--object-class 'collision*' --detect none",
    "tests/unit/maps/art.tmx": "--layer Solid --objects Things",
    "tests/unit/maps/hexagons.tmj": "--layer Art --objects Things",
}

# Each of these takes many maps at once.
CORPUS_RUNS = {
    "no flags": ["export", "update"],
    "formats": [f"export MARKED --format {name}" for name in ("json", "lua", "c", "csv", "labels")],
    "merges": [f"export MARKED --merge {name}" for name in ("vertical", "best", "optimal", "none")],
    "chains": ["export MARKED --shape chains",
               "export MARKED --shape chains --connectivity 8 --y-up --format csv"],
    "options": ["export MARKED --y-up --ppm 100", "export MARKED --connectivity 8 --full-cells"],
    "materials": ["export MARKED --group-by tile --group-by class --group-by layer",
                  "export MARKED --material 'ice=*:0-3;friction=0.02' --shape chains"],
    "objects": ["export MARKED --objects '*'", "export MARKED --objects '*' --shape chains --ppm 1"],
    "update": ["update MARKED", "update MARKED --shape chains"],
    "reports": ["update MARKED --plan", "info MARKED --json"],
}

SAMPLE_RUNS = {
    **CORPUS_RUNS,
    "formats of chains": [f"export MARKED --shape chains --group-by tile --format {name}"
                          for name in ("json", "lua", "c", "csv")],
    "every layer": ["export --layer '*' --objects '*' --group-by layer --allow-empty",
                    "update --layer '*' --objects '*' --group-by tile --merge optimal --allow-empty",
                    "update MARKED --shape chains --group-by tile --plan"],
    "standard output": ["export -o -", "export MARKED --format c -o -", "update MARKED -o -"],
    # Art and PNG files are left out, because their bytes depend on zlib. Pictures may come to show more.
    "previews": [f"preview MARKED --no-art --format svg {flags}".strip()
                 for flags in ("", "--y-up", "--compare", "--compare --y-up", "--shape chains")],
    "atlases": ["atlas MARKED", "atlas MARKED --mask --shape chains --y-up"],
}

# ---- Reports and plans ----


def keys(names, **nested):
    return {**dict.fromkeys(names.split()), **nested}


# JSON reports and plans may gain keys, so only the keys of the release are hashed. `why` is left out,
# because it is wording. A key that maps to None is hashed with all that is in it.
COUNTS = "boxCount polygonCount circleCount chainCount"
CHOICE = keys(f"{COUNTS} chainPointCount", seams=keys("floors walls ceilings"))
OBJECT = keys("index id newId shape x y width height points properties")
RELEASE_KEYS = {
    "tmxcollider-plan": keys(
        "format version file upToDate idCounter firstNewId updateOnSave",
        layer=keys("id name position idCounter color properties"),
        keep=OBJECT, change=OBJECT, remove=OBJECT, add=OBJECT),
    "tmxcollider-info": keys(
        f"format version file rule cellCount buildingCount {COUNTS}",
        map=keys("orientation width height tileWidth tileHeight infinite"),
        choices=dict.fromkeys(("horizontal", "vertical", "best", "optimal", "none", "chains"), CHOICE),
        materials=keys("name properties"),
        tilesets=keys("name source firstGid"),
        layers=keys("name path kind visible offset solid objectCount generated cellCount",
                    tiles=keys("tileset id cellCount hasShapes solid"))),
}


def only(known, value):
    """The value without the keys that `known` lacks."""
    if known and isinstance(value, list):
        return [only(known, item) for item in value]
    if known and isinstance(value, dict):
        return {key: only(inner, value[key]) for key, inner in known.items() if key in value}
    return value


# ---- Running ----


def short_hash(data):
    return hashlib.sha256(data).hexdigest()[:6]


def words_of(run, name):
    """The arguments of a run for one map, without the map and the output."""
    marking = next((flags for start, flags in MARKINGS.items() if name.startswith(start)), "--allow-empty")
    return tuple(shlex.split(run.replace("MARKED", marking)))


def hash_batch(program, folder, words, names, environment):
    """Runs the program once. Gives a hash for each map that it did not refuse."""
    with tempfile.TemporaryDirectory(prefix="tmxcollider-") as scratch:
        out = pathlib.Path(scratch)
        is_report = "--plan" in words or "--json" in words
        if is_report or "-o" in words:
            output = []
        else:
            output = ["-o", out / ("atlas.png" if words[0] == "atlas" else "{dir}/{name}.{ext}.out")]
        # Maps are named relative to the folder, so no output holds a path of the machine.
        result = subprocess.run([program, *words, *names, *output, "-q"], cwd=folder, env=environment,
                                capture_output=True, timeout=600, check=False)
        if is_report:
            reports = map(json.loads, result.stdout.splitlines())
            found = {report["file"]: short_hash(json.dumps(only(RELEASE_KEYS[report["format"]], report),
                                                           sort_keys=True).encode()) for report in reports}
        elif "-o" in words:
            found = {names[0]: short_hash(result.stdout)} if result.stdout else {}
        else:
            files = {name: out / ("atlas.json" if words[0] == "atlas" else f"{name}.out") for name in names}
            found = {name: short_hash(path.read_bytes() + result.stdout)
                     for name, path in files.items() if path.exists()}
    if result.returncode not in ((0,) if set(found) == set(names) else (2, 3, 4)):
        raise AssertionError(f"{shlex.join(words)} did {len(found)} of {len(names)} maps from {names[0]} on, "
                             f"with status {result.returncode}:\n{result.stderr.decode()[-4000:]}")
    return found


def hash_all(program, folder, pairs, environment=None):
    """Gives a hash for each pair of a map and a run."""
    batches = {}
    for name, run in pairs:
        words = words_of(run, name)
        alone = words[0] == "atlas" or "-o" in words
        batches.setdefault((run, words, name if alone else None), []).append(name)

    def work(batch):
        (run, words, _), maps = batch
        found = hash_batch(program, folder, words, maps, environment)
        return {(name, run): found.get(name, REFUSED) for name in maps}

    # Much of a run is spent waiting for the disk.
    with ThreadPoolExecutor(3) as pool:
        return {key: value for found in pool.map(work, batches.items()) for key, value in found.items()}


def copy_samples(folder):
    """A copy is out of reach of any tmxcollider.json or Tiled project above the checkout."""
    for name in SAMPLE_FOLDERS:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("game"))
    return folder


def geos_version():
    """The version of the GEOS that the program would load, such as "3.11.1"."""
    try:
        version = ctypes.CDLL(ctypes.util.find_library("geos_c") or "libgeos_c.so.1").GEOSversion
    except OSError:
        return "none"
    version.restype = ctypes.c_char_p
    return version().decode().split("-")[0]


# ---- The tables ----


def read_table(name, groups):
    """Gives the version of GEOS, the hash of each map, and the hashes by (map, run)."""
    first, header, *lines = (HERE / name).read_text(encoding="utf-8").splitlines()
    inputs, hashes = {}, {}
    for line in lines:
        row = dict(zip(header.split("\t"), line.split("\t"), strict=True))
        inputs[row["map"]] = row["input"]
        for group, runs in groups.items():
            hashes.update({(row["map"], run): value
                           for run, value in zip(runs, row[group].split(), strict=True)})
    return first.split()[-1], inputs, hashes


def is_map(path):
    if path.suffix == ".json":
        return re.search(rb'"layers"\s*:', path.read_bytes())
    return path.suffix in (".tmx", ".tmj")


def write_table(name, groups, program, folder):
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if is_map(path))
    pairs = [(path, run) for path in names for runs in groups.values() for run in runs]
    hashes = hash_all(program, folder, pairs)
    # A result needs GEOS if it changes when another library takes the place of GEOS.
    with tempfile.TemporaryDirectory() as decoy:
        libraries = subprocess.check_output(["ldd", program], text=True)
        os.symlink(re.search(r"/\S*libz\.so\S*", libraries)[0], f"{decoy}/libgeos_c.so.1")
        without = hash_all(program, folder, pairs, {**os.environ, "LD_LIBRARY_PATH": decoy})
    marked = {key: value if value == without[key] else NEEDS_GEOS + value for key, value in hashes.items()}
    rows = [[f"# GEOS {geos_version()}"], ["map", "input", *groups]]
    rows += [[path, short_hash((folder / path).read_bytes()),
              *(" ".join(marked[path, run] for run in runs) for runs in groups.values())] for path in names]
    (HERE / name).write_bytes("".join("\t".join(row) + "\n" for row in rows).encode())
    print(f"{name}: {len(names)} maps")


def main(program):
    with tempfile.TemporaryDirectory() as scratch:
        write_table("samples.tsv", SAMPLE_RUNS, program, copy_samples(pathlib.Path(scratch)))
    if os.environ.get("TMXCOLLIDER_CORPUS"):
        write_table("corpus.tsv", CORPUS_RUNS, program, pathlib.Path(os.environ["TMXCOLLIDER_CORPUS"]))


if __name__ == "__main__":
    if len(sys.argv) != 2 or not shutil.which(sys.argv[1]):
        sys.exit(__doc__)
    main(os.path.abspath(shutil.which(sys.argv[1])))
