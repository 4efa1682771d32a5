"""--watch. A test waits for the program's next line, and never for a set time."""

import json
import queue
import signal
import subprocess
import threading

import mapmaker as make
from support import PROGRAM, Case

PATIENCE = 60


def using(source, rows=("#",)):
    return make.tmx(list(rows), tilesets=[{"firstgid": 1, "source": source}])


def template(width):
    return f'<template><object width="{width}" height="4"/></template>'


class Watcher(Case):
    command = [PROGRAM]

    def watch(self, *arguments):
        """Starts the program, and gives what it says before it begins to wait."""
        self.process = subprocess.Popen([*self.command, *arguments, "--watch"], cwd=self.folder,
                                        stderr=subprocess.PIPE, encoding="utf-8")
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        self.lines = queue.Queue()
        threading.Thread(target=self.listen, daemon=True).start()
        said = []
        while "press Ctrl-C" not in (line := self.lines.get(timeout=PATIENCE)):
            self.assertTrue(line, said)
            said.append(line)
        return said

    def listen(self):
        with self.process.stderr as stream:
            for line in stream:
                if "hint: no Tiled project" not in line:  # One comes only later.
                    self.lines.put(line)
        self.lines.put("")

    def save(self, name, content):
        """In one step, so that the program sees the old file or the new one."""
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / self.write(".saving", content)).replace(self.folder / name)

    def says(self, *patterns):
        for pattern in patterns:
            self.assertRegex(self.lines.get(timeout=PATIENCE), pattern)

    def end(self, number=signal.SIGINT):
        self.process.send_signal(number)
        self.says("^$")
        self.assertEqual(self.process.wait(PATIENCE), 0)


class Watch(Watcher):
    def setUp(self):
        super().setUp()
        self.write("m/a.tmx", using("../t.tsx"))
        self.write("m/b.tmx", make.tmx(["#"]))
        self.write("t.tsx", '<tileset><tile type="Wall"><objectgroup><object template="s.tx"/></objectgroup>'
                            "</tile></tileset>")
        self.write("s.tx", template(4))

    def test_every_generated_layer_follows_a_save(self):
        self.program("update", "m/b.tmx")
        self.program("update", "m/b.tmx", "--object-layer", "Second")
        self.watch("update", "m/b.tmx")
        self.save("m/b.tmx", self.read("m/b.tmx").replace("   1\n", "   0\n"))
        self.says('"Colliders": .*1 removed.*"Second": .*1 removed')
        self.end()
        self.untouched("m/b.tmx")

    def test_only_the_maps_that_a_change_touches_are_done_again(self):
        self.assertEqual(len(self.watch("export", "m", "-o", "{dir}/{name}.json")), 2)
        self.save("s.tx", template(8))
        self.says("^m/a.tmx: .*wrote m/a.json")
        self.save("m/b.tmx", make.tmx(["##"]))
        self.says("^m/b.tmx: 2 cells.*wrote")
        self.save("game.tiled-project", {"propertyTypes": [{"name": "Wall", "useAs": ["tile"], "members": [
            {"name": "friction", "value": 0.25}]}]})
        self.says("^m/a.tmx: .*wrote", "^m/b.tmx: .*up to date")
        self.save("t.tsx", "<tileset/>")
        self.says("^m/a.tmx: .*wrote")
        (self.folder / "m/b.json").unlink()
        self.says("^m/b.tmx: .*wrote")
        self.end()
        self.program("export", "m", "-o", "{dir}/{name}.json", "--check")

    def test_settings_that_appear_change_and_go(self):
        self.watch("export", "m/b.tmx", "-o", "b.json")
        for name, ppm in [("tmxcollider.json", 2), ("tmxcollider.json", 3), ("m/tmxcollider.json", 4)]:
            self.save(name, {"ppm": ppm})
            self.says("wrote b.json")
            self.assertEqual(json.loads(self.read("b.json"))["pixelsPerMeter"], ppm)
        (self.folder / name).unlink()
        self.says("wrote b.json")
        self.end(signal.SIGTERM)

    def test_an_update_does_not_answer_its_own_save(self):
        self.watch("update", "m", "--depfile", "m/all.d")
        for name in ("m/a.tmx", "m/b.tmx", "m/a.tmx"):
            self.save(name, make.tmx(["#.#"]))
            self.says(f"^{name}: .* 2 added")
        self.end()
        self.program("update", "m", "--check")
        self.assertNotIn("t.tsx", self.read("m/all.d"))

    def test_maps_come_and_go(self):
        self.write("w/all.world", {"maps": [{"fileName": "x.tmx"}], "patterns": [{"regexp": r"(\d)-(\d)"}]})
        self.assertRegex(self.watch("update", "m", "w/all.world", "-o", "m/out/{path}.{ext}")[0],
                         "x.tmx is missing")
        (self.folder / "m/a.tmx").unlink()
        for name in ("m/new/c.tmx", "w/1-2.tmx", "w/x.tmx"):
            self.save(name, make.tmx(["#"]))
            while "warning" in (line := self.lines.get(timeout=PATIENCE)):
                pass
            self.assertRegex(line, f"^{name}: .*wrote")
        self.save("w/y.tmx", make.tmx(["#"]))
        self.save("w/all.world", {"maps": [{"fileName": "y.tmx"}]})
        self.says("^w/y.tmx: .*wrote")
        self.end()

    def test_it_survives_errors_and_half_saved_files(self):
        (self.folder / "s.tx").unlink()
        self.write("m/c.json", "{")
        self.assertRegex(self.watch("export", "m", "-o", "out/{name}.json")[0], "s.tx: no such file")
        self.save("s.tx", template(4))
        self.says("^m/a.tmx: .*wrote")
        self.save("m/b.tmx", make.tmx(["##"])[:150])
        self.says("^m/b.tmx:2: the file is cut off")
        with open(self.folder / "m/b.tmx", "a", encoding="utf-8") as file:
            file.write(make.tmx(["##"])[150:])
        self.says("^m/b.tmx: 2 cells")
        with open(self.folder / "m/c.json", "a", encoding="utf-8") as file:
            file.write(json.dumps(make.tmj(["#"]))[1:])
        self.says("^m/c.json: .*wrote")
        self.save("m/c.tmx", make.tmx(["#"]))
        self.says("would both be written to .*out/c.json")
        (self.folder / "m/c.json").unlink()
        self.says("^m/a.tmx", "^m/b.tmx", "^m/c.tmx")
        self.end()

    def test_wrong_usage_ends_it_at_once(self):
        self.refused(2, "several maps need a file each", "export", "m", "--watch")
        self.refused(2, "give one of them", "update", "m", "--watch", "--check")
        self.refused(2, "no map is named", "settings", "--watch")
