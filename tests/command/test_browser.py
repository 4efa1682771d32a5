"""The real Phaser and Pixi, in headless Chromium, load an atlas and put its buildings back."""

import base64
import functools
import http.server
import json
import os
import queue
import shutil
import signal
import subprocess
import threading

from images import CLEAR, Image
from rasterizer import DrawnCase
from support import ROOT, covered, extents

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
MODULES = ROOT / "tests/pictures/node_modules"
SCRIPTS = {"page.mjs": ROOT / "tests/pictures/page.mjs", "matter.mjs": ROOT / "plugin/matter/tmxcollider.mjs",
           "phaser.js": MODULES / "phaser/dist/phaser.js", "pixi.mjs": MODULES / "pixi.js/dist/pixi.mjs"}
OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update",
           "--disable-sync",
           "--no-first-run", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class Handler(http.server.SimpleHTTPRequestHandler):
    extensions_map = {".mjs": "text/javascript"}

    def do_POST(self):
        self.server.results.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


class Browser(DrawnCase):
    def setUp(self):
        super().setUp()
        if not CHROMIUM or not MODULES.exists():
            self.skipTest("Chromium or Phaser is not installed; tests/run --all installs them")
        self.copy_samples()
        for name, path in SCRIPTS.items():
            shutil.copy(path, self.folder / name)
        self.write("index.html", '<!doctype html><body><script src="phaser.js"></script>'
                                 '<script type="module" src="page.mjs"></script>')

    def visit(self, query):
        handler = functools.partial(Handler, directory=self.folder)
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            server.results = queue.Queue()
            threading.Thread(target=server.serve_forever, daemon=True).start()
            command = [CHROMIUM, "--headless", "--disable-gpu", *OFFLINE,
                       *["--no-sandbox"] * (os.geteuid() == 0),
                       f"--user-data-dir={self.folder}/profile",
                       f"http://127.0.0.1:{server.server_port}/?{query}"]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                                  start_new_session=True) as browser:
                try:
                    result = server.results.get(timeout=300)
                finally:
                    os.killpg(browser.pid, signal.SIGKILL)
                    server.shutdown()
        self.assertNotIn("error", result)
        return result

    def check(self, engine, *flags):
        """The page shows Tiled's picture on the solid cells, and nothing elsewhere."""
        self.program("atlas", "town.tmx", "-o", "sheet.png", *flags)
        wanted = self.rasterize("town.tmx", "--hide-layer", "Spawns")
        result = self.visit(f"{engine},{wanted.width},{wanted.height}")
        shown = Image.read(self.folder / self.write("shown.png", base64.b64decode(result["picture"])))
        solid = set(covered(self.export("town.tmx")))
        wrong = [(x, y) for y in range(wanted.height // 16) for x in range(wanted.width // 16)
                 if shown.part(16 * x, 16 * y, 16, 16).data
                 != (wanted.part(16 * x, 16 * y, 16, 16).data if (x, y) in solid else CLEAR * 256)]
        self.assertEqual(wrong, [])
        return result

    def test_phaser_shows_the_buildings_with_their_bodies(self):
        bodies = self.check("phaser")["bodies"]
        self.assertEqual(sorted(map(tuple, bodies)), sorted(extents(self.export("town.tmx", "--ppm=1"))))

    def test_phaser_loads_several_pages(self):
        self.check("phaser", "--max-size=256", "--power-of-two")
        self.assertIn("sheet-3.png", self.files())

    def test_pixi_finds_the_other_pages_by_itself(self):
        self.check("pixi", "--max-size=256")
