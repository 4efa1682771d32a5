"""A page in headless Chromium, which posts its results as JSON to the server that it came from."""

import contextlib
import functools
import http.server
import json
import os
import queue
import shutil
import signal
import subprocess
import tempfile
import threading

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update",
           "--disable-sync",
           "--no-first-run", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class Handler(http.server.SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript"}

    def do_POST(self):
        self.server.results.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        reply = json.dumps(self.server.replies.get()).encode()
        self.send_response(200)
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *_):
        pass


class Page(contextlib.ExitStack):
    """Serves a folder and opens an address in it, until it is closed."""

    def __init__(self, folder, address):
        super().__init__()
        handler = functools.partial(Handler, directory=folder)
        self.server = self.enter_context(http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler))
        self.server.results, self.server.replies = queue.Queue(), queue.Queue()
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.callback(self.server.shutdown)
        profile = tempfile.mkdtemp(prefix="tmxcollider-")
        self.callback(shutil.rmtree, profile, ignore_errors=True)
        command = [CHROMIUM, "--headless", "--disable-gpu", *OFFLINE, *["--no-sandbox"] * (os.geteuid() == 0),
                   f"--user-data-dir={profile}", f"http://127.0.0.1:{self.server.server_port}/{address}"]
        browser = self.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL,
                                                      stderr=subprocess.DEVNULL, start_new_session=True))
        self.callback(os.killpg, browser.pid, signal.SIGKILL)

    def result(self):
        """What the page posts next."""
        return self.server.results.get(timeout=300)

    def ask(self, request):
        """Replies to the page's last post, and gives its next one."""
        self.server.replies.put(request)
        return self.result()
