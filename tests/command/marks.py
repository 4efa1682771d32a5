"""Finds what a map marks as colliding, without the program's help. It reads no classes or templates."""

import base64
import json
import struct
import subprocess
import zlib
from xml.etree import ElementTree

from mapmaker import TAGS, walk

NAMES = ("collision", "collisions", "collider", "colliders", "solid")
PROPERTIES = ("solid", "collides", "collidable", "collider")


def from_xml(node):
    """An element, much as TMJ has it."""
    result = {**node.attrib, **{child.tag: True for child in node if child.tag in ("point", "text")}}
    result["properties"] = [dict(item.attrib) for item in node.findall("properties//property")]
    for key, path in [("tilesets", "tileset"), ("tiles", "tile"), ("objects", "object"),
                      ("chunks", "data/chunk")]:
        result[key] = [from_xml(item) for item in node.findall(path)]
    result["layers"] = [from_xml(item) for item in node if item.tag in TAGS.values()]
    if node.tag == "tile" and result["layers"]:
        result["objectgroup"] = result["layers"][0]
    data = node if node.tag == "chunk" else node.find("data")
    if data is not None:
        result["data"] = [int(item.get("gid", 0)) for item in data.findall("tile")] or data.text or ""
        result.update({key: data.get(key) for key in ("encoding", "compression")})
    return result


def load(path):
    content = path.read_bytes()
    is_json = content.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{")
    return json.loads(content) if is_json else from_xml(ElementTree.fromstring(content))


def gids_in(layer, data):
    if isinstance(data, list):
        return data
    if layer.get("encoding") != "base64" or not data.strip():
        return [int(gid) for gid in data.replace(",", " ").split()]
    data = base64.b64decode(data)
    if layer.get("compression") == "zstd":
        data = subprocess.run(["zstd", "-dc"], input=data, capture_output=True, check=True).stdout
    elif layer.get("compression"):
        data = zlib.decompress(data, 47)
    return struct.unpack(f"<{len(data) // 4}I", data)


def mark_of(owner):
    """True, False or None."""
    found = owner.get("properties") or []
    pairs = found.items() if isinstance(found, dict) else [(item["name"], item.get("value"))
                                                           for item in found]
    words = {str(value).strip().lower() for name, value in pairs if name.lower() in PROPERTIES}
    return bool(words & {"true", "yes", "on", "1"}) or (False if words & {"false", "no", "off", "0"}
                                                        else None)


def find(path):
    """Each marked thing as its layer's number, and its tileset and tile id or else its building's id."""
    document = load(path)
    tilesets = {}
    for entry in document.get("tilesets", []):
        file = path.parent / entry.get("source", "")
        if "source" not in entry or file.is_file():
            content = load(file) if "source" in entry else entry
            described = content.get("tiles", [])
            described = described.items() if isinstance(described, dict) else [(t["id"], t)
                                                                               for t in described]
            tilesets[int(entry["firstgid"])] = (content, {int(number): tile for number, tile in described})

    def decide(own, around, gid):
        first = max((first for first in tilesets if first <= gid), default=0)
        tileset, described = tilesets.get(first, ({}, {}))
        tile = described.get(gid - first, {})
        nearest = [mark for mark in [*own, mark_of(tile), *around, mark_of(tileset)] if mark is not None]
        has_shapes = bool((tile.get("objectgroup") or {}).get("objects"))
        return nearest[0] if nearest else has_shapes, (tileset.get("name"), gid - first)

    found, above = [], {}
    for index, layer in enumerate(walk(document["layers"])):
        groups = above.get(id(layer), [])
        above.update({id(inner): [mark_of(layer), *groups] for inner in layer.get("layers", [])})
        around = [mark_of(layer), layer.get("name", "").strip().lower() in NAMES or None, *groups]
        for block in layer.get("chunks") or [layer]:
            for gid in {gid & 0x0FFFFFFF for gid in gids_in(layer, block.get("data", []))} - {0}:
                is_marked, tile = decide([], around, gid)
                found += [(index, tile)] * (is_marked and tile[0] is not None)
        for item in layer.get("objects", []):
            by_class = (item.get("class") or item.get("type", "")).lower().startswith("collision") or None
            is_marked, _ = decide([mark_of(item), by_class], around, int(item.get("gid", 0)) & 0x0FFFFFFF)
            if is_marked and not item.get("point") and not item.get("text"):
                found.append((index, f"object:{item.get('id', 0)}"))
    return found
