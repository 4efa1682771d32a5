"""The extension with real keys and dialogs, under Xvfb."""

import shutil
import subprocess
import time

import mapmaker as make
from test_extension import InEditor
from test_update import ours, rectangle

# Keys for actions, which have none or a different one in each version of Tiled.
KEYS = """
for (const [key, action] of [["F6", "SaveAs"], ["F7", "tmxcollider.settings"], ["F9", "SaveAll"]]) {
    tiled.registerAction(key, () => tiled.trigger(action)).shortcut = key;
    tiled.extendMenu("Map", [{ action: key }]);
}
tiled.registerAction("F8", () => {
    tiled.mapEditor.tilesetsView.selectedTiles = [tiled.activeAsset.tilesets[0].tile(0)];
    tiled.trigger("tmxcollider.material");
}).shortcut = "F8";
tiled.extendMenu("Map", [{ action: "F8" }]);
"""


class Screen(InEditor):
    def tearDown(self):
        # Tiled is still running, and may be updating the map.
        self.until(lambda: not list(self.editor.scratch.glob("tmxcollider*")))

    def start(self, command, **options):
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def open(self, name):
        if not shutil.which("Xvfb") or not shutil.which("xdotool"):
            self.skipTest("Xvfb or xdotool is not installed")
        # Without -noreset the server resets whenever xdotool leaves, and drops a Tiled that is connecting.
        server = self.start(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                             "-screen", "0", "1280x800x24"], stdout=subprocess.PIPE, text=True)
        self.editor.environment.update(DISPLAY=":" + server.stdout.readline().strip(),
                                       QT_QPA_PLATFORM="xcb")
        (self.editor.extensions / "zz.js").write_text(KEYS, encoding="utf-8")
        self.start([self.editor.tiled, "--new-instance", name], env=self.editor.environment, cwd=self.folder,
                   stdout=subprocess.DEVNULL)

    def xdotool(self, *arguments):
        return subprocess.run([shutil.which("xdotool"), *arguments], env=self.editor.environment,
                              capture_output=True, text=True, timeout=60, check=False).stdout

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not (result := condition()):
            self.assertLess(time.monotonic(), deadline, "nothing happened")
            time.sleep(0.05)
        return result

    def press(self, title, *keys, text=""):
        """Waits for a window with this title, and types into it."""
        window = self.until(lambda: self.xdotool("search", "--onlyvisible", "--name", title).split())[0]
        self.xdotool("windowfocus", "--sync", window)
        time.sleep(0.3)
        self.xdotool("type", text)
        self.xdotool("key", *keys)

    def save(self, name="a.tmx"):
        """Waits until the map is modified, saves it, and waits until its colliders are right."""
        self.press(r"\*.*" + name.split("/")[-1], "ctrl+s")
        self.until(lambda: self.program("update", "--check", name, status=(0, 1, 3)).returncode == 0)

    def test_the_shortcut_and_the_question_about_a_designers_work(self):
        self.open(self.small_map(["#"], ours(rectangle(1, 32, 0, 8, 8, "0,0", name="x")), nextobjectid=2))
        self.press("a.tmx", "ctrl+alt+g")
        self.press("^tmxcollider", "alt+y")
        self.save()
        self.assertEqual(make.shapes(self.layer()), [(2, 0, 0, 16, 16, "0,0")])

    def test_the_settings_form(self):
        self.open(self.small_map(make.tiles(["##"], "Art")))
        self.press("a.tmx", "F7")
        if self.editor.is_1_8:
            self.press("^Collider Settings", "Return", text="layer = Art")
        else:
            self.press("^Collider Settings", "shift+Tab", "shift+Tab", "space", text="Art")
        self.save()
        self.assertEqual(make.values(self.layer()), {"tmxcollider": 1, "tmxcollider.layer": '["Art"]',
                                                     "tmxcollider.readable-layer": True})

    def test_a_new_material_and_a_prompt_that_keeps_a_mistake(self):
        self.copy_samples()
        self.program("update", "town.tmx")
        self.open("town.tmx")
        self.press("town.tmx", "F8")
        self.press("^Set Material", "Return")
        self.press("^Set Material", "Return", text="ice")
        self.press("^Set Material", "Return", text="0.25x")
        self.press("^Set Material", "End", "BackSpace", "Return")
        self.press("^Set Material", "Return")
        self.press(r"\*.*town.tmx", "F9")
        self.until(lambda: "ice" in self.read("town.tsx") and "ice" in self.read("town.tmx"))
        self.untouched("town.tmx")
        [material] = self.export("town.tmx")["materials"]
        self.assertEqual((material["name"], material["properties"]), ("ice", {"friction": 0.25}))

    def test_save_as_into_another_project_is_followed(self):
        self.program("update", self.small_map(["##"]), "--update-on-save")
        self.write("other/tmxcollider.json", {"merge": "none"})
        self.open("a.tmx")
        self.press("a.tmx", "F6")
        self.press("^Save File As", "Return", text="other/b.tmx")
        self.save("other/b.tmx")
        self.assertEqual(len(self.layer("other/b.tmx")["objects"]), 2)
