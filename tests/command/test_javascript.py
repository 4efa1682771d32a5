"""The npm package's interface: in Node, in TypeScript, and with Vite in Chromium."""

import json
import queue
import shutil
import subprocess
import threading

import mapmaker as make
import shipping
from browser import CHROMIUM, Page
from npm_package import DRIVERS, NODE, WithPackage
from support import ROOT, SAMPLES, covered

TOOLS = ROOT / "src/packaging/npm/node_modules"
PATIENCE = 120
# Stands in for a server: it has the files of the current folder, and notes what is asked of it.
SERVER = """
    const asked = [];
    async function fetch(address) {
        asked.push(address);
        const path = "." + decodeURIComponent(new URL(address).pathname);
        const { readFile } = await import("node:fs/promises");
        return readFile(path).then((bytes) => new Response(bytes), () => new Response("", { status: 404 }));
    }
"""


def using(source, rows=("...", "###")):
    return make.tmx(list(rows), tilesets=[{"firstgid": 1, "source": source}])


def slab(top):
    """A tileset whose tile is solid from this height down."""
    return make.tileset(make.tile(make.box(0, top, 16, 16 - top)))


class InNode(WithPackage):
    def call(self, code):
        shutil.copy(DRIVERS / "calls.mjs", self.folder)
        result = subprocess.run([NODE, "--expose-gc", "calls.mjs", code], cwd=self.folder,
                                capture_output=True, encoding="utf-8", timeout=PATIENCE, check=False)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.said = result.stderr
        return json.loads(result.stdout)

    def test_it_gives_what_the_command_exports(self):
        self.copy_samples()
        self.write("tmxcollider.json", {"ppm": 8})
        self.write("all.world", {"maps": [{"fileName": "town.tmx", "x": x, "y": 0} for x in (0, 4096)]})
        found = self.call(f"""
            const settings = {{ shape: "polygons", "y-up": true, border: null,
                               "group-by": ["tile", "layer"] }};
            const url = (await import("node:url")).pathToFileURL("town.tmx");
            return Promise.all([...{list(SAMPLES)}.map((name) => build(name, settings)),
                                build(url, {{ ppm: 3 }}, {{ format: "grid" }}), build("all.world")]);""")
        flags = ["--shape=polygons", "--y-up", "--group-by=tile", "--group-by=layer"]
        self.assertEqual(found, [*(self.export(name, *flags) for name in SAMPLES),
                                 self.export("town.tmx", "--ppm=3", "--format=grid"),
                                 self.export("all.world", "--stitch")])

    def test_a_grid_as_rows_or_as_one_array(self):
        found = self.call("""
            const settings = { merge: "vertical", ppm: 2 };
            return Promise.all([
                buildGrid({ cells: [[1, 0, 256], [true, true, 0.5]], tileWidth: 16 }, settings),
                buildGrid({ cells: Int32Array.of(1, 0, 256, 1, 1, -1), width: 3, tileWidth: 16 }, settings),
                buildGrid({ cells: [] })]);""")
        wanted = self.export(self.write("a.tmx", make.tmx(["#.#", "###"])), "--merge=vertical", "--ppm=2")
        self.assertEqual(found[:2], [wanted, wanted])
        self.assertEqual(found[2]["buildings"], [])

    def test_errors_are_thrown_with_their_diagnostic(self):
        self.write("a.tmx", make.tmx(make.tiles(["#"], "Art")))
        refusal = self.program("export", "a.tmx", "--layer=Walls", "--diagnostics=json", status=3)
        wanted = json.loads(refusal.stderr)
        self.assertEqual(self.call('await build("a.tmx", { layer: "Walls" })'),
                         {"name": "ColliderError", "code": "layer-missing", "diagnostic": wanted,
                          "thrown": f"a.tmx: {wanted['message']}"})
        mistakes = {'build("b.tmx")': "^b.tmx: no such file", "build()": "name the map",
                    'build("a.tmx", { shap: 1 })': "shap", 'build("a.tmx", { output: "x" })': "output",
                    'build("a.tmx", { ppm: 0 })': "ppm", 'build("a.tmx", { layer: {} })': "layer takes text",
                    'build("a.tmx", {}, { format: "lua" })': "make it",
                    "buildGrid({ cells: [[1], [1, 1]] })": "every row",
                    'buildGrid({ cells: ["#."] })': "every row",
                    "buildGrid({ cells: [1, 1, 1], width: 2 })": "width",
                    "buildGrid({ cells: [1] })": "width",
                    "buildGrid({ cells: [[1]], tileWidth: 0.5 })": "whole numbers"}
        found = self.call(f"return Promise.all([{', '.join(mistakes)}].map((call) => call.catch(String)));")
        for text, pattern in zip(found, mistakes.values()):
            self.assertRegex(text.removeprefix("ColliderError: "), pattern)
            self.assertRegex(text, "^ColliderError: ")

    def test_warnings_go_to_the_console_or_to_a_listener(self):
        line = make.objects("Lines", make.polygon(0, 0, [(0, 0), (9, 3)], "polyline", id=1))
        self.write("a.tmx", make.tmx(["#"], line))
        self.assertEqual(self.call("""
            const [settings, codes] = [{ objects: "Lines", layer: "Collision" }, []];
            await build("a.tmx", { ...settings, ignore: "@name:x" });
            await build("a.tmx", settings, { format: "grid", onDiagnostic: ({ code }) => codes.push(code) });
            return codes;"""), ["lines-not-in-grid"])
        self.assertRegex(self.said, '^tmxcollider: a.tmx: .*"@name:x".*\n$')

    def test_a_url_has_its_tilesets_and_templates_fetched_from_its_own_server(self):
        self.write("art/a #1.tsx", '<tileset><tile><objectgroup><object template="../s.tx"/>'
                                   '</objectgroup></tile></tileset>')
        self.write("s.tx", '<template><object width="4" height="4"/></template>')
        self.write("levels/é.tmx", using("../art/a #1.tsx"))
        self.write("levels/far.tmx", using("//elsewhere.invalid/t.tsx"))
        file, asked, failures = self.call(SERVER + """
            const file = await build("http://game.invalid/levels/é.tmx?v=2", {}, { fetch });
            const failures = await Promise.all([fetch, async () => new Response("", { status: 500 })].map(
                (fetch) => build("http://game.invalid/levels/far.tmx", {}, { fetch })
                    .catch(({ code }) => code)));
            return [file, asked, failures];""")
        self.assertEqual(file, self.export("levels/é.tmx"))
        self.assertEqual([address.removeprefix("http://game.invalid/") for address in asked],
                         ["levels/%C3%A9.tmx?v=2", "art/a%20%231.tsx", "s.tx", "levels/far.tmx",
                          "elsewhere.invalid/t.tsx"])
        self.assertEqual(failures, ["tileset-unreadable", "file-unreadable"])

    def test_a_thousand_calls_do_not_grow_the_cores_memory(self):
        self.copy_samples()
        before, after = self.call("""
            const instantiate = WebAssembly.instantiate, instances = [];
            WebAssembly.instantiate = async (...values) =>
                instances[instances.length] = await instantiate(...values);
            const { readdirSync } = await import("node:fs");
            async function sizesAfter(count) {
                for (let round = 0; round < count; round += 4) {
                    await build("slopes.tmx", { shape: "polygons" });
                    await build("town.tmx", { layer: "none".repeat(500) }).catch(() => {});
                    await build("platformer.tmj");
                    await buildGrid({ cells: new Uint8Array(10000).fill(1), width: 100 });
                }
                gc();
                const memory = Object.values(instances[0].exports).find((item) => item.buffer);
                return [instances.length, memory.buffer.byteLength, readdirSync("/proc/self/fd").length,
                        process.memoryUsage().heapUsed];
            }
            return [await sizesAfter(100), await sizesAfter(1000)];""")
        self.assertEqual(after[:3], before[:3])
        self.assertLess(after[3], before[3] + 500_000)

    def test_every_javascript_loader_is_exported_with_its_types(self):
        engines = sorted({path.parent.name for path in ROOT.glob("plugin/*/tmxcollider.mjs")} - {"tiled"})
        kinds = self.call(f"""return Promise.all({engines}.map(
            async (engine) => typeof (await import(`tmxcollider/${{engine}}`)).addColliders));""")
        self.assertEqual(kinds, ["function"] * len(engines))
        for engine in engines:
            self.assertIn("export function addColliders(",
                          self.read(f"node_modules/tmxcollider/loaders/{engine}/tmxcollider.d.mts"))

    def test_a_typescript_sample_compiles_under_strict(self):
        self.link(TOOLS / "vite", TOOLS / "@types", ROOT / "plugin/node_modules/planck")
        shutil.copy(DRIVERS / "sample.ts", self.folder)
        shipping.run(TOOLS / ".bin/tsc", "--strict", "--noEmit", "--target", "es2022", "--module", "nodenext",
                     "sample.ts", cwd=self.folder)


class WithVite(WithPackage):
    def setUp(self):
        if not CHROMIUM:
            self.skipTest("Chromium is not installed; tests/run --all installs it")
        super().setUp()
        self.link(TOOLS / "vite")

    def vite_build(self, **options):
        return shipping.run(TOOLS / ".bin/vite", "build", cwd=self.folder, **options)

    def test_in_a_built_phaser_game_a_body_lands_on_each_level(self):
        self.link(ROOT / "tests/pictures/node_modules/phaser")
        shutil.copytree(DRIVERS / "game", self.folder, dirs_exist_ok=True)
        self.write("levels/tmxcollider.json", {"merge": "none"})
        self.write("levels/imported.tmx", using("t.tsj"))
        self.write("levels/t.tsj", slab(4))
        self.write("public/levels/fetched é.tmx", using("../t.tsj", ["...", "...", "###"]))
        self.write("public/t.tsj", slab(8))
        self.vite_build()
        with Page(self.folder / "dist", "") as page:
            result = page.result()
        self.assertNotIn("error", result)
        self.assertEqual([round(height) for height in result["heights"]], [20, 40, 16])
        self.assertEqual((result["imported"], result["fetched"], result["missing"]),
                         (self.export("levels/imported.tmx"),
                          self.export("public/levels/fetched é.tmx", "--shape=polygons"), "file-missing"))

    def test_a_broken_map_fails_the_build(self):
        shutil.copy(DRIVERS / "game/vite.config.mjs", self.folder)
        self.write("index.html", '<script type="module">import "./a.json?colliders";</script>')
        self.write("a.json", make.tmj(["#"], tilesets=[{"firstgid": 1, "source": "gone.tsx"}]))
        self.assertRegex(self.vite_build(status="fails"), r"\[tmxcollider\].*gone.tsx")

    def test_the_page_follows_each_save_and_shows_errors(self):
        shutil.copy(DRIVERS / "develop.mjs", self.folder)
        self.write("index.html", "")
        self.write("show.mjs", 'import level from "./a.json?ppm=2&y-up&colliders"; import { build } from '
                               '"tmxcollider"; post({ level, built: await build("/b.tmx") });')
        document = make.tmj(["##"], tilesets=[{"firstgid": 1, "source": "t.tsj"}])
        self.write("a.json", document)
        self.write("t.tsj", slab(4))
        self.write("public/b.tmx", make.tmx(["#."]))
        server = self.enterContext(subprocess.Popen([NODE, "develop.mjs"], cwd=self.folder, text=True,
                                                    stdout=subprocess.PIPE))
        self.addCleanup(server.kill)
        self.write("start/index.html", f'<meta http-equiv="refresh" content="0; {server.stdout.readline()}">')
        posts = queue.Queue()
        threading.Thread(target=lambda: [posts.put(json.loads(line)) for line in server.stdout],
                         daemon=True).start()

        def shows_the_level():
            wanted = self.export("a.json", "--ppm=2", "--y-up", "--merge=none")
            while (post := posts.get(timeout=PATIENCE)).get("level") != wanted:
                pass
            self.assertEqual(covered(post["built"]), [(0, 0)])

        with Page(self.folder / "start", ""):
            shows_the_level()
            for name, content in [("t.tsj", slab(8)), ("tmxcollider.json", {"full-cells": True}),
                                  ("a.json", make.tmj(["#.#"]))]:
                self.write(name, content)
                shows_the_level()
            self.write("a.json", {**document, "tilesets": [{"firstgid": 1, "source": "new.tsj"}]})
            self.write("tmxcollider.json", {})
            while "new.tsj" not in posts.get(timeout=PATIENCE).get("overlay", ""):
                pass
            self.write("new.tsj", slab(2))
            shows_the_level()
