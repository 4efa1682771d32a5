"""The extension in the real Tiled: `in_tiled.py BUILD-FOLDER`."""

import json
import pathlib
import re
import statistics
import sys
import tempfile

from speed import make_town

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "command"))
from editor import Editor  # noqa: E402


def time_town(editor, size):
    """The medians of tests/editor/timing.mjs, and the time of the first Generate."""
    (editor.home / "town").mkdir(exist_ok=True)
    make_town(size, editor.home / "town/town.tmx")
    output = editor.drive_each("timing.mjs", editor.home, ["town"])
    found = re.search(r"TIMES (.*)", output)
    if not found:
        sys.exit(output)
    times = json.loads(found[1])
    rounds = times["rounds"]
    return {"first": rounds[0]["action"], "stroke": statistics.median(times["strokes"]),
            **{key: statistics.median(entry[key] for entry in rounds) for key in rounds[0]}}


def bench_editor(build, folder):
    editor = Editor(folder / "home")
    editor.install(build / "src/tmxcollider")
    print(f"\n{'In Tiled':10}{'objects':>9}{'Generate':>12}{'Tiled alone':>13}{'ratio':>7}{'no change':>12}"
          f"{'after a stroke':>16}")
    for size in (140, 512):
        times = time_town(editor, size)
        print(f"{size}x{size:<6}{times['objects']:9}{times['action']:9} ms{times['alone']:10} ms"
              f"{times['action'] / max(times['alone'], 1):7.2f}{times['again']:9} ms{times['stroke']:13} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        bench_editor(pathlib.Path(sys.argv[1]).resolve(), pathlib.Path(scratch))
