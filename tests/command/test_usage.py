"""The command line itself."""

import mapmaker as make
from support import Case


class Usage(Case):
    def test_help_and_version(self):
        self.assertRegex(self.program("--version").stdout, r"^tmxcollider \d+\.\d+\.\d+\n$")
        everything = self.program("--help")
        self.assertEqual((everything.stderr, everything.stdout), ("", self.program("help").stdout))
        self.assertIn("--plan", everything.stdout)
        self.assertNotIn("--plan", self.program("export", "-h").stdout)
        self.assertLessEqual(max(map(len, everything.stdout.splitlines())), 80)
        self.refused(2, "Usage:")

    def test_wrong_usage(self):
        self.write("a.tmx", make.tmx(["#"]))
        for line, words in [("a.tmx", 'no command "a.tmx"'), ("export", "no map is named"),
                            ("export a.tmx --nope", "no option --nope"), ("info a.tmx -x", "-x"),
                            ("export a.tmx --no-merge", "no option --no-merge"),
                            ("export a.tmx --merge", "needs a value"),
                            ("update a.tmx --layer --check", "needs a value"),
                            ("export a.tmx --merge fast", r"horizontal\|vertical"),
                            ("export a.tmx --ppm 0", "ppm"), ("export a.tmx --ppm 1,5", "ppm"),
                            ("export a.tmx --connectivity 6", r"4\|8"),
                            ("export a.tmx --format doc", "json"), ("export a.tmx --plan", "--plan"),
                            ("export a.tmx --check", "name it with -o"),
                            ("export a.tmx --check -o /dev/stdout", "name it with -o"),
                            ("update a.tmx --check=no", "takes no value"),
                            ("update a.tmx --plan -o b", "leave out -o"),
                            ("update a.tmx --unset nope", 'no setting "nope"'),
                            ("update a.tmx --object-layer=", "one line of text"),
                            ("info a.tmx a.tmx --origin b", "one map")]:
            self.refused(2, f"^tmxcollider: .*{words}", *line.split())

    def test_flags_stand_anywhere_and_a_double_dash_ends_them(self):
        self.write("-a.tmx", make.tmx(["#"]))
        result = self.program("-q", "--ppm=2", "export", "-oout.json", "--", "-a.tmx")
        self.assertEqual(result.stderr, "")
        self.assertIn('"pixelsPerMeter": 2,', self.read("out.json"))
