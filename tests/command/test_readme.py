"""The README's examples, in a fresh copy of the project."""

import os
import re
import shlex
import shutil

import shipping
from support import PROGRAM, ROOT, Case


def examples():
    """The lines of its shell blocks, then the Meson commands within its sentences."""
    text = "".join(shipping.blocks("README.md", "sh")).replace("\\\n", " ")
    lines = text.splitlines() + re.findall(r"`(meson setup [^`]*)`", (ROOT / "README.md").read_text("utf-8"))
    return [line for line in lines if shlex.split(line, comments=True) and not line.startswith("tests/run")]


def squeezed(text):
    return "".join(text.split())


class Readme(Case):
    def supply_maps(self, project, line):
        """A map or a game that is the reader's own is played by a sample."""
        for word in shlex.split(line, comments=True):
            path = project / word
            path = path / "levels/town.tmx" if word == "../mygame" else path
            if re.fullmatch(r"[\w/]+\.tmx|\.\./mygame", word) and not path.exists():
                shutil.copytree(ROOT / "maps", path.parent, dirs_exist_ok=True,
                                ignore=shutil.ignore_patterns("*.tm?", "*.md", "game"))
                shutil.copy(ROOT / "maps/town.tmx", path)

    def test_the_commands_work_and_print_what_is_shown(self):
        project = shipping.copy_project(self.folder / "tmxcollider")
        home = str(self.folder / "home")
        said = ""
        self.assertTrue(examples())
        for line in examples():
            self.supply_maps(project, line)
            said += shipping.run("sh", "-ec", re.sub(r"\bsudo ", "", line), cwd=project, HOME=home,
                                 XDG_CONFIG_HOME=home, DESTDIR=str(self.folder / "stage"),
                                 PATH=f"{PROGRAM.parent}:{os.environ['PATH']}")
        for block in shipping.blocks("README.md", "json"):
            self.assertTrue(squeezed(block) in squeezed(said), f"no example prints {block}")

    def test_its_links_and_the_manuals_lead_somewhere(self):
        for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
            text = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
            for name, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", text):
                target = page.parent / name if name else page
                with self.subTest(page=page.name, link=f"{name}#{anchor}"):
                    self.assertTrue(target.exists())
                    if anchor:
                        headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
                        self.assertIn(anchor, [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings])
