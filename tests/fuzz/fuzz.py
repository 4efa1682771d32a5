"""Runs libFuzzer's targets in turn: fuzz.py BUILD [SECONDS] [TARGET...], or BUILD TARGET FILE...

Without SECONDS, each makes a fixed number of runs from a fixed seed. With them, it also starts
from what earlier runs kept in BUILD/work/TARGET/corpus. FILEs are only replayed.
"""

import os
import pathlib
import re
import shutil
import subprocess
import sys

import seeds

PROGRAMS = {"tmx": "map", "tmj": "map", "cells": "cells", "tileset": "tileset", "settings": "settings",
            "project": "project"}
SHORT_RUNS = 2000
LIMITS = ["-max_len=16384", "-timeout=60", "-rss_limit_mb=3000", "-malloc_limit_mb=1100"]


def fresh(folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def start(build, target, arguments, **options):
    scratch = build / "work" / target / "scratch"
    environment = {"UBSAN_OPTIONS": "print_stacktrace=1", **os.environ, "TMXCOLLIDER_SCRATCH": str(scratch)}
    return subprocess.run([build / "tests" / "fuzz" / PROGRAMS[target], *LIMITS, *arguments],
                          env=environment, check=False, **options).returncode == 0


def fuzz(build, target, seconds, files):
    work = build / "work" / target
    seeds.fill_scratch(fresh(work / "scratch"))
    if files:
        return start(build, target, files)
    first = fresh(work / "seeds")
    for number, text in enumerate(seeds.inputs(target, work / "scratch", build / "src" / "tmxcollider")):
        (first / f"{number:03}").write_bytes(text)
    corpus = work / "corpus" if seconds else fresh(work / "short")
    corpus.mkdir(exist_ok=True)
    length = [f"-max_total_time={seconds}"] if seconds else ["-seed=1", f"-runs={SHORT_RUNS}", "-reload=0"]
    with open(work / "log", "w+", encoding="utf-8", errors="replace") as log:
        passed = start(build, target, [*length, f"-artifact_prefix={work}/", corpus, first], stderr=log)
        log.seek(0)
        said = log.read()
    if passed:
        runs, edges = re.search(r"#(\d+)\s+DONE\s+cov: (\d+)", said).groups()
        print(f"{target}: {runs} runs reached {edges} edges")
    else:
        print(re.sub(r"(?m)^(#\d+\t|\tNEW_FUNC).*\n", "", said))
        print(f"{target}: FAILED; replay the input with tests/run --fuzz {target} FILE")
    sys.stdout.flush()
    return passed


def main(build, *arguments):
    seconds = int(arguments[0]) if arguments and arguments[0].isdigit() else None
    words = arguments[seconds is not None:]
    targets = [word for word in words if word in PROGRAMS]
    files = [word for word in words if word not in PROGRAMS]
    if files and (len(targets) != 1 or not all(map(os.path.isfile, files))):
        sys.exit(f"Name targets ({', '.join(PROGRAMS)}), or one target and files to replay.")
    results = [fuzz(pathlib.Path(build), target, seconds, files) for target in targets or PROGRAMS]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
