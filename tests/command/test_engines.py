"""The drivers build every kind of shape, and the check of collider files can fail."""

import engines
import shape_rules
from support import Case

SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1)]


def box(cx=0, cy=0, hw=1, hh=1, material=0):
    return "boxes", {"cx": cx, "cy": cy, "hw": hw, "hh": hh, "material": material}


def circle(cx=0, cy=0, radius=1):
    return "circles", {"cx": cx, "cy": cy, "radius": radius, "material": 0}


def polygon(points):
    return "polygons", {"points": [{"x": x, "y": y} for x, y in points], "material": 0}


def chain(points, loop=True, **more):
    return "chains", {"points": [{"x": x, "y": y} for x, y in points], "loop": loop, "hole": False,
                      "materials": [0] * (len(points) - (not loop)), **more}


def colliders(*shapes, materials=({}, {"sensor": True}, {"mask": "2"}, {"friction": -1})):
    """A building for each shape."""
    return {"yUp": False, "materials": [{"properties": values} for values in materials], "buildings": [
        {"id": str(index), "boxes": [], "polygons": [], "circles": [], "chains": [], kind: [shape]}
        for index, (kind, shape) in enumerate(shapes)]}


class Engines(Case):
    def file(self, *shapes, **more):
        return self.folder / self.write("a.json", colliders(*shapes, **more))

    def test_a_body_lands_on_every_kind_of_shape(self):
        path = self.file(box(0, 1), circle(3, 1), polygon([(5, 0), (7, 0), (6, 1)]),
                         chain([(8, 0), (10, 0), (10, 1), (8, 1)]), chain([(11, 0), (13, 0)], loop=False),
                         chain([(16, 0), (14, 0)], loop=False),
                         chain([(17, -3), (17, 0), (19, 0), (19, -3)], hole=True))
        engines.accept(self, [path])
        bodies = [{"x": x, "y": -2, "size": 1, "steps": 90} for x in range(0, 19, 3)]
        for engine in engines.each(self):
            self.assertEqual([round(report["path"][-1][1], 1) for report in engine.move(path, bodies)],
                             [-0.5] * 7, engine.name)
            self.assertEqual(engine.query(path, [(3, 1.9), (3.9, 1.9), (6, 0.9), (5.5, 0.9)]),
                             [["1"], [], ["2"], []], engine.name)

    def test_filters_and_restitution_reach_the_engine(self):
        materials = [{"category": str(2 ** 63 + 1)}, {"category": "0"}, {"mask": "2"}, {"restitution": 1}]
        boxes = [box(4 * index, 1, material=index) for index in range(4)]
        loops = [chain([(x + 16 + 4 * index - 0.5, y) for x, y in SQUARE], materials=[index] * 4)
                 for index in range(4)]
        path = self.file(*boxes, *loops, materials=materials)
        bodies = [{"x": 4 * index, "y": -1.5, "size": 1, "vy": 4, "steps": 45} for index in range(8)]
        for engine in engines.each(self):
            ends = [report["path"][-1][1] for report in engine.move(path, bodies, gravity=0)]
            self.assertEqual(["passed" if y > 0 else "bounced" if y < -1 else "stopped" for y in ends],
                             ["stopped", "passed", "passed", "bounced"] * 2, engine.name)

    def test_what_the_format_forbids(self):
        for words, shape in [
                ("too many points", polygon([(x, x * x) for x in range(9)])),
                ("no positive area", polygon(SQUARE[::-1])),
                ("not convex", polygon([(0, 0), (4, 0), (1, 1), (0, 4)])),
                ("not convex", polygon([(0, 0), (1, 0), (2, 0), (0, 1)])),
                ("too few points", chain(SQUARE[:3])),
                ("wrong way", chain(SQUARE[::-1])),
                ("wrong way", chain(SQUARE, hole=True)),
                ("touches itself", chain(SQUARE + SQUARE[:1])),
                ("touches itself", chain([(0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (1, 2), (1, 1), (0, 1)])),
                ("touches itself", chain([(0, 0), (4, 0), (4, 2), (2, 0), (0, 2)])),
                ("one material a segment", chain(SQUARE, materials=[0])),
                ("one material a segment", chain(SQUARE, loop=False, materials=[0] * 4)),
                ("a sensor", chain(SQUARE, materials=[1] * 4)),
                ("several filters", chain(SQUARE, materials=[0, 0, 2, 2])),
                ("negative friction", box(material=3)),
                ("unknown material", box(material=4))]:
            self.assertRegex("\n".join(shape_rules.faults(colliders(shape))), words)

    def test_what_each_engine_refuses(self):
        for_both = [box(hw=0), circle(radius=0), polygon(SQUARE[:2]), polygon([(0, 0), (1, 1), (2, 2)]),
                    polygon([(0, 0), (1, 0), (1, 0.002), (0, 1)]), polygon([(0, 0), (4, 0), (1, 1), (0, 4)]),
                    chain([(0, 0), (1, 0), (1, 0.004), (0, 1)]), chain([(0, 0), (0.004, 0)], loop=False)]
        for_v3 = [polygon([(0, 0), (1, 0), (1, 0.015), (0, 1)]), chain(SQUARE[:3]), box(cx=2e5),
                  polygon([(0, 0), (1, -0.005), (2, 0), (1, 1)])]
        path = self.file(*for_both, *for_v3, polygon(SQUARE))
        for engine in engines.each(self):
            count = len(for_both + for_v3 if "v3" in engine.name else for_both)
            self.assertEqual([int(fault.split()[0]) for fault in engine.faults(path)],
                             list(range(count)), engine.name)

    def test_a_refusal_names_the_file_and_the_shape(self):
        good = self.write("good.json", colliders(box()))
        for shape in [chain(SQUARE[::-1])] + [box(hw=0)] * bool(engines.each(self)):
            with self.assertRaisesRegex(AssertionError, rf"refuses 1 shapes:\n.*a.json: 1 {shape[0]}\[0\]"):
                engines.accept(self, [good, self.file(box(), shape)])
