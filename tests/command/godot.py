"""The real Godot 4, without a screen, through the driver in tests/godot.

A job has a `scene`, as a path in the project's folder, and any of these. Lengths are in pixels.

    tree      True, to get all its nodes as `tree`, once the bodies of all jobs have moved
    points    [x, y] of each point whose materials come as `hits`
    bodies    Squares to move, which come back as `bodies`; mover.gd reads their keys
    area      Left, top, right and bottom of where to count its `shapes`
    timings   How many times to load it, for `seconds`
    tiles     A TileMapLayer to save as that scene first; tile_scene.gd reads its keys
"""

import json
import os
import shutil
import subprocess

from support import ROOT

DRIVER = ROOT / "tests/godot"


class Missing(Exception):
    """Its text says why Godot cannot be had."""


def find():
    """The program that TMXCOLLIDER_GODOT names, or else Debian's, which is fetched once."""
    if os.environ.get("TMXCOLLIDER_GODOT"):
        return os.environ["TMXCOLLIDER_GODOT"]
    result = subprocess.run([ROOT / "tests/from-sid", "godot"], capture_output=True, encoding="utf-8",
                            check=False)
    if result.returncode:
        raise Missing(f"no Godot 4: {' '.join(result.stderr.split())}")
    return result.stdout.strip()


def run(program, folder, jobs, seconds=300):
    """Gives an answer for each job, and Godot's errors and warnings. An error in a script would
    make Godot wait for ever, hence the time limit."""
    for script in DRIVER.glob("*.gd"):
        shutil.copy(script, folder)
    (folder / "project.godot").write_text("config_version=5\n", encoding="utf-8")
    (folder / "jobs.json").write_text(json.dumps(jobs), encoding="utf-8")
    home = {name: str(folder / ".home")
            for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME")}
    command = [program, "--headless", "--fixed-fps", "60", "--path", folder, "--script", "driver.gd"]
    result = subprocess.run(["timeout", str(seconds), *command], env={**os.environ, **home},
                            capture_output=True, encoding="utf-8", errors="replace", check=False)
    assert result.returncode == 0, f"Godot ended with {result.returncode}: {result.stderr[-3000:]}"
    # Godot leaves some control characters in its JSON as they are.
    return json.loads((folder / "answers.json").read_bytes(), strict=False), result.stderr
