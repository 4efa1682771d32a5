"""Writes small maps in every format, and reads object layers back, without the program's help.

A map is made as a TMJ document, in plain dictionaries, and may then be written as TMX.
"""

import base64
import gzip
import json
import struct
import subprocess
import zlib
from xml.etree import ElementTree
from xml.sax.saxutils import quoteattr

ENCODINGS = ("csv", "base64", "zlib", "gzip", "zstd")
TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup", "group": "group",
        "imagelayer": "imagelayer"}
MARKERS = ("ellipse", "capsule", "point", "text")
TYPES = {bool: "bool", int: "int", float: "float", str: "string", dict: "class"}


def gids(rows):
    """Rows are text, where # is tile 1 and . is empty, or lists of gids."""
    return [{"#": 1, ".": 0}.get(cell, cell) for row in rows for cell in row]


def solid_cells(rows, x=0, y=0):
    return sorted((x + i, y + j) for j, row in enumerate(rows)
                  for i, gid in enumerate(gids([row])) if gid & 0x0FFFFFFF)


def random_rows(random, width, height, density=0.5):
    return ["".join("#" if random.random() < density else "." for _ in range(width))
            for _ in range(height)]


def encode(rows, encoding):
    cells = gids(rows)
    if encoding == "csv":
        return cells
    data = struct.pack(f"<{len(cells)}I", *cells)
    if encoding == "zstd":
        data = subprocess.run(["zstd", "-c"], input=data, capture_output=True, check=True).stdout
    elif encoding != "base64":
        data = (zlib if encoding == "zlib" else gzip).compress(data)
    return base64.b64encode(data).decode()


def properties(**values):
    return [{"name": name, "type": TYPES[type(value)], "value": value}
            for name, value in values.items()]


def layer(kind, name, **more):
    return {"name": name, "type": kind, "visible": True, "opacity": 1, **more}


def tiles(rows, name="Collision", encoding="csv", chunks=None, **more):
    """A tile layer; with `chunks`, a list of (x, y, rows), one of an infinite map."""
    result = layer("tilelayer", name, width=len(rows[0]), height=len(rows), **more)
    if encoding != "csv":
        result.update(encoding="base64", compression="" if encoding == "base64" else encoding)
    if chunks is None:
        result["data"] = encode(rows, encoding)
    else:
        result["chunks"] = [{"x": x, "y": y, "width": len(part[0]), "height": len(part),
                             "data": encode(part, encoding)} for x, y, part in chunks]
    return result


def group(name, *layers, **more):
    return layer("group", name, layers=list(layers), **more)


def objects(name, *items, **more):
    return layer("objectgroup", name, objects=list(items), **more)


def box(x, y, width, height, **more):
    return {"x": x, "y": y, "width": width, "height": height, **more}


def polygon(x, y, points, kind="polygon", **more):
    return {"x": x, "y": y, kind: [{"x": across, "y": down} for across, down in points], **more}


def tile(*shapes, **values):
    """A tile with these collision shapes and properties."""
    return {"properties": properties(**values), **({"objectgroup": {"objects": shapes}} if shapes else {})}


def tileset(*tiles, name="tiles", firstgid=1, **more):
    """Its tiles have the ids 0, 1, and so on."""
    return {"firstgid": firstgid, "name": name, "tilewidth": 16, "tileheight": 16,
            "tiles": [{"id": number, **item} for number, item in enumerate(tiles)], **more}


def walk(layers):
    for item in layers:
        yield item
        yield from walk(item.get("layers", []))


def tmj(*layers, **more):
    """A map of these layers; a layer may be given as just its rows."""
    layers = [tiles(item) if isinstance(item, list) else item for item in layers]
    every = list(walk(layers))
    for number, item in enumerate(every, 1):
        item.setdefault("id", number)
    sized = next((item for item in every if "width" in item), {"width": 1, "height": 1})
    return {"type": "map", "orientation": "orthogonal", "width": sized["width"],
            "height": sized["height"], "tilewidth": 16, "tileheight": 16,
            "infinite": any("chunks" in item for item in every),
            "nextlayerid": len(every) + 1, "nextobjectid": 1, "layers": layers,
            "tilesets": [{"firstgid": 1, "name": "tiles", "tilewidth": 16, "tileheight": 16}],
            **more}


def element(tag, values, children=(), skip=()):
    """The lines of an element whose attributes are the plain values of a dictionary."""
    start = "<" + tag + "".join(
        f" {name}={quoteattr(str(int(value) if isinstance(value, bool) else value))}"
        for name, value in values.items()
        if not isinstance(value, (list, dict)) and name not in skip)
    lines = []
    if values.get("properties"):
        lines = element("properties", {}, map(property_lines, values["properties"]))
    lines += [line for child in children for line in child]
    return [start + ">", *(" " + line for line in lines), f"</{tag}>"] if lines else [start + "/>"]


def property_lines(item):
    if item["type"] == "class":
        return element("property", {**item, "properties": properties(**item.get("value", {}))})
    if item["type"] == "bool":
        return element("property", {**item, "value": json.dumps(item["value"])})
    return element("property", item)


def cell_lines(block, as_elements):
    data, width = block["data"], block["width"]
    if isinstance(data, str):
        return [data]
    if as_elements:
        return [f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in data]
    return ",\n".join(",".join(map(str, data[at:at + width]))
                      for at in range(0, len(data), width)).split("\n")


def object_lines(item):
    markers = [element(kind, {}) for kind in MARKERS if item.get(kind)]
    lines = [element(kind, {"points": " ".join(f"{point['x']},{point['y']}" for point in item[kind])})
             for kind in ("polygon", "polyline") if kind in item]
    return element("object", item, markers + lines, skip=MARKERS)


def wang_set_lines(item):
    return element("wangset", item, [
        *(element("wangcolor", colour) for colour in item["colors"]),
        *(element("wangtile", {**entry, "wangid": ",".join(map(str, entry["wangid"]))})
          for entry in item["wangtiles"])])


def tileset_lines(item):
    children = [element(tag, item[tag]) for tag in ("tileoffset", "grid") if tag in item]
    for entry in item.get("tiles", []):
        shapes = entry.get("objectgroup")
        inside = [element("objectgroup", shapes, map(object_lines, shapes["objects"]))] if shapes else []
        if "animation" in entry:
            inside.append(element("animation", {}, [element("frame", frame) for frame in entry["animation"]]))
        children.append(element("tile", entry, inside))
    if "wangsets" in item:
        children.append(element("wangsets", {}, map(wang_set_lines, item["wangsets"])))
    return element("tileset", item, children)


def layer_lines(item, as_elements):
    children = [layer_lines(inner, as_elements) for inner in item.get("layers", [])]
    children += [object_lines(inner) for inner in item.get("objects", [])]
    if item["type"] == "tilelayer":
        coding = {} if as_elements else {"encoding": item.get("encoding", "csv")}
        if item.get("compression"):
            coding["compression"] = item["compression"]
        children = [element("data", coding, [cell_lines(item, as_elements)] if "data" in item else [
            element("chunk", chunk, [cell_lines(chunk, as_elements)], skip=["data"])
            for chunk in item["chunks"]])]
    return element(TAGS[item["type"]], item, children,
                   skip=["type", "data", "encoding", "compression"])


def as_tmx(document, as_elements=False):
    children = [tileset_lines(item) for item in document["tilesets"]]
    children += [layer_lines(item, as_elements) for item in document["layers"]]
    lines = element("map", document, children, skip=["type"])
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *lines, ""])


def tmx(*layers, **more):
    return as_tmx(tmj(*layers, **more))


def both(document):
    """The map's file name and text in each format."""
    return [("a.tmx", as_tmx(document)), ("a.tmj", json.dumps(document, indent=2))]


def from_xml(node):
    kinds = {tag: kind for kind, tag in TAGS.items()}
    result = dict(node.attrib)
    for name in ("id", "x", "y", "width", "height", "nextlayerid", "nextobjectid"):
        if name in result:
            result[name] = float(result[name])
    result["properties"] = [
        {"name": item.get("name"),
         "value": json.loads(item.get("value")) if item.get("type") in ("int", "float", "bool")
         else item.get("value", item.text)} for item in node.findall("properties/property")]
    result.update({kind: True for kind in MARKERS if node.find(kind) is not None})
    for line in node.findall("*[@points]"):
        result[line.tag] = [dict(zip("xy", map(float, pair.split(","))))
                            for pair in line.get("points").split()]
    result["objects"] = [from_xml(item) for item in node.findall("object")]
    result["layers"] = [{**from_xml(item), "type": kinds[item.tag]}
                        for item in node if item.tag in kinds]
    return result


def parse(text):
    """A map of either format, much as TMJ has it, but for the cells."""
    text = text.lstrip("\ufeff \r\n")
    return json.loads(text) if text.startswith("{") else from_xml(ElementTree.fromstring(text))


def values(owner):
    found = owner.get("properties", [])
    return found if isinstance(found, dict) else {item["name"]: item["value"] for item in found}


def generated_layers(text):
    return [item for item in walk(parse(text)["layers"]) if "tmxcollider" in values(item)]


def generated(text):
    (only,) = generated_layers(text)
    return only


def shapes(item):
    """Id, x, y, width, height and building of each object of a layer."""
    return [(*(thing.get(key, 0) for key in ("id", "x", "y", "width", "height")),
             values(thing).get("building")) for thing in item.get("objects", [])]


def figures(item):
    """All that `update` writes of each object of a layer, with numbers as Tiled rounds them."""
    def short(*numbers):
        return [float(f"{number:.6g}") for number in numbers]

    return [(thing["id"], short(*(thing.get(key, 0) for key in ("x", "y", "width", "height"))),
             thing.get("ellipse", False), values(thing),
             [[short(point["x"], point["y"]) for point in thing.get(kind, [])]
              for kind in ("polygon", "polyline")]) for thing in item["objects"]]
