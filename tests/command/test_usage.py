"""The command line itself."""

import mapmaker as make
import shipping
from support import Case


class Usage(Case):
    def test_help_and_version(self):
        self.assertRegex(self.program("--version").stdout, r"^tmxcollider \d+\.\d+\.\d+\n$")
        everything = self.program("--help")
        self.assertEqual((everything.stderr, everything.stdout), ("", self.program("help").stdout))
        self.assertIn("--plan", everything.stdout)
        self.assertNotIn("--plan", self.program("export", "-h").stdout)
        self.assertLessEqual(len(everything.stdout.splitlines()), 40)
        for command in [[], *([name] for name in shipping.commands())]:
            self.assertLessEqual(max(map(len, self.program(*command, "-h").stdout.splitlines())), 80)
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

    def test_an_option_that_is_given_twice_with_different_values(self):
        self.write("a.tmx", make.tmx(["#"]))
        for line, name, used, lost in [("-o a.json --output=a.lua", "output", "a.lua", "a.json"),
                                       ("--ppm 2 --ppm 4", "ppm", "4", "2"),
                                       ("--merge none --merge best", "merge", "best", "none"),
                                       ("--y-up --no-y-up", "y-up", "false", "true")]:
            self.assertEqual(self.program("export", "a.tmx", "-q", *line.split()).stderr,
                             f'tmxcollider: warning: --{name} is given twice, so "{used}" is used and '
                             f'"{lost}" is not; give it once\n')
        self.assertEqual(sorted(self.files()), ["a.lua", "a.tmx"])
        line = "-q -q -j1 -j1 --ppm 2 --ppm 2.0 --y-up --y-up=1 --layer Collision --layer C* --exclude=b"
        self.assertEqual(self.program("export", "a.tmx", *line.split(), "--exclude=c").stderr, "")

    def test_a_long_list_gives_the_closest_names(self):
        names = [f"Art {number}" for number in range(20)]
        layers = [make.tiles(["#"], name) for name in names]
        self.write("a.tmx", make.tmx(*layers, make.group("Town", make.tiles(["#"], "Walls")), tilesets=[
            make.tileset(name=name, firstgid=gid) for gid, name in enumerate([*names, "dungeon"], 1)]))
        for status, line, words in [
                (2, "export a.tmx --conectivity=8", r"one of --connectivity(, --\S+){3} and \d+ more, or"),
                (2, "update a.tmx --unset merg", r"one of merge(, \S+){3} and \d+ more$"),
                (2, "exprot a.tmx", r"one of export(, \S+){3} and \d+ more, or"),
                (3, "export a.tmx --layer WALL", '"Town/Walls", ("[^"]*",? ){3}and 17 more;'),
                (3, "preview a.tmx --layer Walls --art-layer wals -o a.svg", 'are "Town/Walls", .* 17 more;'),
                (0, "export a.tmx --layer Walls --ignore-tiles dungon:1", r'\("dungeon", .* and 17 more\)')]:
            self.assertRegex(self.program(*line.split(), status=status).stderr, words)
