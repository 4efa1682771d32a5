"""Reads the cells and objects of a real map, without the program's help.

A map or tileset becomes a dictionary in the form of TMJ, as far as the tests need it.
"""

import base64
import collections
import functools
import json
import struct
import subprocess
import zlib
from xml.etree import ElementTree

from mapmaker import TAGS, walk

Tile = collections.namedtuple("Tile", "tileset id properties shapes")
LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects", "chunk": "chunks"}


def from_xml(node):
    result = dict(node.attrib, visible=node.get("visible") != "0")
    for child in node:
        if child.tag == "properties":
            result["properties"] = [item.attrib for item in child]
        elif child.tag == "data":
            result.update(from_xml(child))
        elif child.tag in TAGS.values() and node.tag != "tile":
            result.setdefault("layers", []).append(from_xml(child))
        elif child.tag in LISTS:
            result.setdefault(LISTS[child.tag], []).append(from_xml(child))
        else:
            result[child.tag] = from_xml(child)
    if node.tag in ("data", "chunk") and "chunks" not in result:
        result["data"] = [int(tile.get("gid", 0)) for tile in result.get("tiles", [])] or node.text
    return result


@functools.cache
def read(path):
    text = path.read_bytes()
    return json.loads(text) if text.lstrip().startswith(b"{") else from_xml(ElementTree.fromstring(text))


def properties(owner):
    """In lower case, and all values as text."""
    found = owner.get("properties", [])
    if isinstance(found, list):
        found = {item["name"]: item.get("value") for item in found}
    return {name.lower(): str(value).lower() for name, value in found.items()}


def gids(layer, data):
    if isinstance(data, list):
        return data
    if layer["encoding"] == "csv":
        return map(int, data.split(","))
    packed = base64.b64decode(data)
    if layer.get("compression") == "zstd":
        packed = subprocess.run(["zstd", "-dc"], input=packed, capture_output=True, check=True).stdout
    elif layer.get("compression"):
        packed = zlib.decompress(packed, wbits=zlib.MAX_WBITS + 32)  # Either zlib or gzip.
    return struct.unpack(f"<{len(packed) // 4}I", packed)


class Map:
    def __init__(self, path):
        self.path, self.document = path, read(path)
        self.layers = list(walk(self.document.get("layers", [])))
        self.tile = functools.cache(self.find_tile)

    def find_tile(self, gid):
        entry = max((entry for entry in self.document["tilesets"] if int(entry["firstgid"]) <= gid),
                    key=lambda entry: int(entry["firstgid"]))
        tileset = read(self.path.parent / entry["source"]) if "source" in entry else entry
        number = gid - int(entry["firstgid"])
        tiles = tileset.get("tiles", [])
        if isinstance(tiles, dict):  # Before Tiled 1.2.
            tile = {**tiles.get(str(number), {}),
                    "properties": tileset.get("tileproperties", {}).get(str(number), {})}
        else:
            tile = next((tile for tile in tiles if int(tile["id"]) == number), {})
        return Tile(tileset["name"], number, properties(tile), tile.get("objectgroup", {}).get("objects", []))

    def cells(self, takes_layer):
        """Each painted cell of the tile layers that it takes, with its tile."""
        for layer in self.layers:
            if ("data" in layer or "chunks" in layer) and takes_layer(layer):
                for block in layer.get("chunks") or [{**layer, "x": 0, "y": 0}]:
                    left, top, width = (int(block[key]) for key in ("x", "y", "width"))
                    for index, gid in enumerate(gids(layer, block.get("data") or [])):
                        if gid:
                            yield (left + index % width, top + index // width), self.tile(gid & 0x0FFFFFFF)

    def objects(self, takes_layer):
        return [thing for layer in self.layers if takes_layer(layer) for thing in layer.get("objects", [])]
