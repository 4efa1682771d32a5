"""The npm package and the extension's zip, as make-npm writes them, installed outside the checkout."""

import functools
import re
import shutil
import unittest
import zipfile

import shipping
from support import ROOT, Case

NODE = shutil.which("node")
DRIVERS = ROOT / "tests/npm"


@functools.cache
def archives():
    """The package and the zip."""
    if not shutil.which("micromamba"):
        raise unittest.SkipTest("micromamba is not installed, and this needs it for Emscripten")
    folder = shipping.lasting_folder()
    shipping.run(ROOT / "src/packaging/make-npm", folder)
    return next(folder.glob("*.tgz")), next(folder.glob("*.zip"))


@functools.cache
def project():
    """A project that has only the package."""
    package, _ = archives()
    folder = shipping.lasting_folder()
    (folder / "package.json").write_text('{"type": "module"}', encoding="utf-8")
    shipping.run("npm", "install", "--offline", "--no-audit", "--no-fund", package, cwd=folder)
    return folder


def command():
    return project() / "node_modules/.bin/tmxcollider"


def page_files():
    """What a page downloads, if no bundler shrinks it."""
    folder = project() / "node_modules/tmxcollider/lib"
    found = {folder / "page.mjs", folder / "core.wasm"}
    for _ in folder.iterdir():
        found |= {folder / name for path in found if path.suffix == ".mjs"
                  for name in re.findall(r'from "\./(.*)";', path.read_text(encoding="utf-8"))}
    return found


def unpack_extension(extensions):
    with zipfile.ZipFile(archives()[1]) as file:
        file.extractall(extensions)


class WithPackage(Case):
    """Its folder is a project that has the package."""

    def setUp(self):
        super().setUp()
        shutil.copytree(project(), self.folder, symlinks=True, dirs_exist_ok=True)

    def link(self, *packages):
        for package in packages:
            (self.folder / "node_modules" / package.name).symlink_to(package)
