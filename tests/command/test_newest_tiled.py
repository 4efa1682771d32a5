"""The editor's scenarios once more, in the Tiled of Debian's sid. It has the form of Collider Settings."""

import unittest

from editor import Editor, newest_tiled
from support import variants


class InNewestTiled:
    def new_editor(self):
        return Editor(self.folder / "home", newest_tiled())


def load_tests(*_):
    return unittest.TestSuite(variants(InNewestTiled, "test_extension", "test_authoring", "test_screen"))
