"""Loads a tmxcollider file into pymunk 7, or as pygame's Rects. MIT licence; copy it into your game.

    file = tmxcollider.read("level.json")
    bodies = tmxcollider.add_colliders(space, file)  # For pymunk
    level = tmxcollider.Rects(file)                  # For pygame

Both work in pixels, and each needs only its own library. What they cannot hold raises ValueError.
"""

from __future__ import annotations

import json
import os
import weakref
from typing import TYPE_CHECKING, Any, Dict, Iterator, NamedTuple, Tuple

if TYPE_CHECKING:
    import pymunk
    from pygame.rect import Rect
    Pairs = set[tuple[pymunk.Shape, pymunk.Shape]]

Json = Dict[str, Any]
Point = Tuple[float, float]

ONE_WAY = 0x746D7863  # The collision_type of one-way shapes in pymunk.


class Hit(NamedTuple):
    """What a shape was made from."""

    building: Json
    material: Json
    cells: list[int] | None  # Its block of whole cells, if it is one.
    object: Json | None  # With --object-data: its own record, or else its building's.
    facing: tuple[int, int] | None  # The way that a one-way shape faces, in the file's axes.


def read(path: str | os.PathLike[str]) -> Json:
    with open(path, encoding="utf-8") as stream:
        file: Json = json.load(stream)
    return file


def _shapes(file: Json, building: Json) -> Iterator[tuple[str, list[Point], Hit]]:
    """The kind, points in pixels and hit of each shape. A box or a circle has two corners of its bounds.
    Each segment of a chain is a shape: a "line" of two points, or in a "chain" also its two neighbours."""
    if file["version"] != 1:
        raise ValueError(f"this loader reads version 1, not {file['version']}; copy the program's own")
    scale = file["pixelsPerMeter"]
    up = 1 if file["yUp"] else -1
    ways = {"up": (0, up), "down": (0, -up), "left": (-1, 0), "right": (1, 0)}

    def hit(shape: Json, index: int) -> Hit:
        material = file["materials"][index]
        keys = material["properties"]
        is_one_way = keys.get("oneway") and not keys.get("sensor")
        return Hit(building, material, shape.get("cells"), shape.get("object", building.get("object")),
                   ways[keys.get("onewayDirection", "up")] if is_one_way else None)

    def bounds(shape: Json, hw: float, hh: float) -> list[Point]:
        return [((shape["cx"] + side * hw) * scale, (shape["cy"] + side * hh) * scale) for side in (-1, 1)]

    def points(shape: Json) -> list[Point]:
        return [(point["x"] * scale, point["y"] * scale) for point in shape["points"]]

    for box in building["boxes"]:
        yield "box", bounds(box, box["hw"], box["hh"]), hit(box, box["material"])
    for polygon in building["polygons"]:
        yield "polygon", points(polygon), hit(polygon, polygon["material"])
    for circle in building["circles"]:
        yield "circle", bounds(circle, circle["radius"], circle["radius"]), hit(circle, circle["material"])
    for chain in building["chains"]:
        kind, steps = ("chain", [0, 1, -1, 2]) if chain["loop"] else ("line", [0, 1])
        corners = points(chain)
        for at, index in enumerate(chain["materials"]):
            yield kind, [corners[(at + step) % len(corners)] for step in steps], hit(chain, index)


def _filter(material: Json) -> tuple[int, int]:
    """The category and the mask, as signed numbers, so that -1 has all bits."""
    keys = material["properties"]
    category, mask = ((int(bits) + 2 ** 63) % 2 ** 64 - 2 ** 63
                      for bits in (keys.get("category", 1), keys.get("mask", -1)))
    return category, mask


# ---- pymunk ----

_hits: weakref.WeakKeyDictionary[pymunk.Shape, Hit] = weakref.WeakKeyDictionary()


def hit_of(shape: pymunk.Shape) -> Hit | None:
    """None for a shape that is no level's."""
    return _hits.get(shape)


def _pymunk_shape(body: pymunk.Body, kind: str, points: list[Point], hit: Hit, scale: float) -> pymunk.Shape:
    import pymunk

    (left, top), (right, bottom) = points[:2]
    shape: pymunk.Shape
    if kind == "box":
        shape = pymunk.Poly(body, [(left, top), (right, top), (right, bottom), (left, bottom)])
    elif kind == "polygon":
        shape = pymunk.Poly(body, points)
    elif kind == "circle":
        shape = pymunk.Circle(body, (right - left) / 2, ((left + right) / 2, (top + bottom) / 2))
    else:
        shape = segment = pymunk.Segment(body, points[0], points[1], 0.5)  # With no radius, joins would snag.
        if kind == "chain":
            segment.set_neighbors(points[2], points[3])
    keys = hit.material["properties"]
    category, mask = _filter(hit.material)
    # A mask that has all of the upper 32 bits means "and everything else", and loses nothing here.
    for key, bits, lowest in [("category", category, -1), ("mask", mask, -2 ** 32)]:
        if not lowest <= bits < 2 ** 32:
            raise ValueError(f'material "{hit.material["name"]}" has the {key} {keys[key]}, '
                             "but pymunk has 32 filter bits; use lower ones")
    shape.filter = pymunk.ShapeFilter(categories=category % 2 ** 32, mask=mask % 2 ** 32)
    shape.friction = keys.get("friction", 1)  # pymunk multiplies two frictions, so its own 0 would be ice.
    shape.elasticity = keys.get("restitution", 0)
    if keys.get("density"):
        shape.density = keys["density"] / scale ** 2
    shape.sensor = keys.get("sensor", False)
    if hit.facing:
        shape.collision_type = ONE_WAY
    _hits[shape] = hit
    return shape


def _let_through(arbiter: pymunk.Arbiter, space: pymunk.Space, passing: Pairs) -> None:
    """A one-way platform holds what it pushes the way that it faces, unless that is on its way out, or
    had sunk in by a quarter of its size before this step."""
    platform, other = arbiter.shapes
    hit, contacts = hit_of(platform), arbiter.contact_point_set
    if hit and hit.facing and contacts.points:
        bounds = other.bb
        size = min(bounds.right - bounds.left, bounds.top - bounds.bottom)
        depth = -min(point.distance for point in contacts.points)
        approach = -arbiter.bodies[1].velocity.dot(contacts.normal) * space.current_time_step
        leeway = space.collision_slop if approach < -size / 50 else size / 4 + approach
        # pymunk keeps a refusal until the shapes part. Only our own is taken back, never the game's.
        if contacts.normal.dot(hit.facing) < 0.4 or depth > leeway:
            if arbiter.process_collision:
                passing.add(arbiter.shapes)
            arbiter.process_collision = False
        elif arbiter.shapes in passing:
            passing.remove(arbiter.shapes)
            arbiter.process_collision = True


def _forget(arbiter: pymunk.Arbiter, _: pymunk.Space, passing: Pairs) -> None:
    passing.discard(arbiter.shapes)


def add_colliders(space: pymunk.Space, file: Json, offset: Point = (0, 0)) -> list[pymunk.Body]:
    """Adds a static body for each building, with the file's 0,0 at `offset`. If it raises, it has added
    nothing."""
    import pymunk

    if not hasattr(space, "on_collision"):
        raise ValueError(f"this loader needs pymunk 7 or later, not {pymunk.version}")
    bodies: list[pymunk.Body] = []
    shapes: list[pymunk.Shape] = []
    for building in file["buildings"]:
        body = pymunk.Body(body_type=pymunk.Body.STATIC)
        body.position = pymunk.Vec2d(*offset)
        bodies.append(body)
        shapes += [_pymunk_shape(body, *shape, file["pixelsPerMeter"]) for shape in _shapes(file, building)]
    space.add(*bodies, *shapes)
    space.on_collision(ONE_WAY, None, pre_solve=_let_through, separate=_forget, data=set())
    return bodies


# ---- pygame ----

class Rects:
    """A level as lists of plain Rects, with the file's 0,0 at `offset`. Each edge is at the nearest whole
    pixel, and a line is one pixel thick."""

    def __init__(self, file: Json, offset: Point = (0, 0)) -> None:
        from pygame.rect import Rect

        self.solids: list[Rect] = []
        self.platforms: list[Rect] = []  # The one-way shapes.
        self.sensors: list[Rect] = []
        self._hits: dict[int, tuple[Rect, Hit]] = {}  # By id(), which the Rect keeps taken.
        remedies = {"polygon": "draw upright rectangles, or export with --shape boxes --full-cells",
                    "circle": "draw a rectangle, or export with --full-cells",
                    "chain": "export with --shape boxes", "slanted line": "draw it level or upright"}
        for building in file["buildings"]:
            for kind, points, hit in _shapes(file, building):
                # The file's metres are rounded, so the two sides of a seam first become one number again.
                xs, ys = (sorted(int((round(point[axis], 2) + offset[axis] + 0.5) // 1) for point in points)
                          for axis in (0, 1))
                width, height = xs[-1] - xs[0], ys[-1] - ys[0]
                kind = "slanted line" if kind == "line" and width and height else kind
                if kind in remedies:
                    raise ValueError(f"building {building['id']} has a {kind}, which is no Rect; "
                                     + remedies[kind])
                rect = Rect(xs[0], ys[0], max(width, 1), max(height, 1))
                is_sensor = hit.material["properties"].get("sensor")
                (self.sensors if is_sensor else self.platforms if hit.facing else self.solids).append(rect)
                self._hits[id(rect)] = rect, hit

    def hit_of(self, rect: Rect) -> Hit | None:
        """None for a Rect that is not one of those in the lists."""
        return self._hits[id(rect)][1] if id(rect) in self._hits else None

    def _touching(self, area: Rect, rects: list[Rect], category: int,
                  mask: int) -> Iterator[tuple[Rect, Hit]]:
        for index in area.collidelistall(rects):
            rect, hit = self._hits[id(rects[index])]
            own_category, own_mask = _filter(hit.material)
            if own_category & mask and own_mask & category:
                yield rect, hit

    def sensed(self, rect: Rect, category: int = 1, mask: int = -1) -> list[Hit]:
        """The sensors that `rect` overlaps."""
        return [hit for _, hit in self._touching(rect, self.sensors, category, mask)]

    def move(self, rect: Rect, dx: int, dy: int, category: int = 1,
             mask: int = -1) -> tuple[Hit | None, Hit | None]:
        """Moves `rect` by whole pixels, along x and then along y, as far as it is free to. Gives what
        stopped it along each. A shape that it already overlaps does not stop it."""
        stops: list[Hit | None] = [None, None]
        for axis, distance in enumerate((round(dx), round(dy))):
            sign, free = (1 if distance > 0 else -1), abs(distance)
            x, y = (0, sign) if axis else (sign, 0)
            path = rect.union(rect.move(x * free, y * free))
            for rects in (self.solids, self.platforms):
                for other, hit in self._touching(path, rects, category, mask):
                    first, second = (rect, other) if sign > 0 else (other, rect)
                    gap = second.topleft[axis] - first.bottomright[axis]
                    if 0 <= gap < free and hit.facing in (None, (-x, -y)):
                        free, stops[axis] = gap, hit
            rect.move_ip(x * free, y * free)
        return stops[0], stops[1]
