"""The rules of the collider file that Box2D relies on but does not check.

They hold for the numbers as written, so the sums here are exact, in whole nanometres.
"""


def corners(shape):
    return [(round(point["x"] * 1e9), round(point["y"] * 1e9)) for point in shape["points"]]


def edges(points):
    return list(zip(points, points[1:] + points[:1]))


def side(start, end, point):
    """Positive if the three make a triangle of positive area."""
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])


def area(points):
    return sum(side((0, 0), start, end) for start, end in edges(points)) / 2


def meet(one, other):
    """Whether two edges whose bounding boxes overlap have a point in common."""
    return all(side(*line, start) * side(*line, end) <= 0
               for line, (start, end) in [(one, other), (other, one)])


def touches_itself(points):
    """A sweep from left to right, since a cave's outline is too long for trying every pair."""
    count, active = len(points), []
    for left, right, top, bottom, index, edge in sorted(
            (*sorted((start[0], end[0])), *sorted((start[1], end[1])), index, (start, end))
            for index, (start, end) in enumerate(edges(points))):
        active = [entry for entry in active if entry[0] >= left]
        if any(low <= bottom and top <= high and 1 < (index - at) % count < count - 1 and meet(edge, other)
               for _, low, high, at, other in active):
            return True
        active.append((right, top, bottom, index, edge))
    return False


def polygon_faults(polygon):
    points = corners(polygon)
    if not 3 <= len(points) <= 8:
        yield "has too few or too many points"
    elif area(points) <= 0:
        yield "has no positive area"
    elif any(side(*edge, point) <= 0 for edge in edges(points) for point in points if point not in edge):
        yield "is not convex"


def loop_faults(loop, materials):
    points = corners(loop)
    if len(points) < 4:
        yield "has too few points"
    elif touches_itself(points):
        yield "touches itself"
    elif area(points) * (-1 if loop["hole"] else 1) <= 0:
        yield "is wound the wrong way"
    # A chain of Box2D v3 has one filter, and cannot be a sensor.
    if any(material.get("sensor") for material in materials):
        yield "is a sensor"
    if len({(material.get("category"), material.get("mask")) for material in materials}) > 1:
        yield "has several filters"


def shape_faults(kind, shape, materials):
    indices = shape["materials"] if kind == "chains" else [shape["material"]]
    if not all(0 <= index < len(materials) for index in indices):
        yield "has an unknown material"
        return
    used = [materials[index]["properties"] for index in set(indices)]
    if any(material.get(key, 0) < 0 for material in used for key in ("friction", "restitution", "density")):
        yield "has a negative friction, restitution or density"
    if kind == "polygons":
        yield from polygon_faults(shape)
    elif kind == "chains":
        if len(indices) != len(shape["points"]) - (not shape["loop"]):
            yield "has not one material a segment"
        if shape["loop"]:
            yield from loop_faults(shape, used)


def faults(colliders):
    """A line for each broken rule."""
    return [f"{building['id']} {kind}[{index}] {fault}" for building in colliders["buildings"]
            for kind in ("boxes", "polygons", "circles", "chains")
            for index, shape in enumerate(building[kind])
            for fault in shape_faults(kind, shape, colliders["materials"])]
