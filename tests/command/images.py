"""Images in colour, read and written by Netpbm, and the pages of an atlas."""

import json
import re
import subprocess

CLEAR = bytes(4)


class Image:
    """Four bytes a pixel: red, green, blue and alpha."""

    def __init__(self, width, height, data):
        self.width, self.height, self.data = width, height, data

    @classmethod
    def read(cls, path):
        pam = subprocess.check_output(["pngtopam", "-alphapam", path])
        header = re.match(rb"P7\nWIDTH (\d+)\nHEIGHT (\d+)\nDEPTH 4\nMAXVAL 255\n.*\nENDHDR\n", pam)
        return cls(int(header[1]), int(header[2]), pam[header.end():])

    @classmethod
    def drawn(cls, width, height, colour_at):
        return cls(width, height, b"".join(bytes(colour_at(x, y)) for y in range(height)
                                           for x in range(width)))

    def png(self, *options):
        header = f"P7\nWIDTH {self.width}\nHEIGHT {self.height}\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\n"
        return subprocess.check_output(["pamtopng", *options], input=f"{header}ENDHDR\n".encode() + self.data)

    def row(self, x, y, length):
        start = 4 * (y * self.width + x)
        return self.data[start:start + 4 * length]

    def at(self, x, y):
        return tuple(self.row(x, y, 1))

    def part(self, x, y, width, height):
        return Image(width, height, b"".join(self.row(x, y + down, width) for down in range(height)))


def read_atlas(path):
    """The frames of all pages by name, each with its `image`; and the first page's `meta`."""
    first = json.loads(path.with_suffix(".json").read_bytes())
    others = first["meta"].get("related_multi_packs", [])
    frames = {}
    for page in [first, *(json.loads(path.with_name(name).read_bytes()) for name in others)]:
        sheet = Image.read(path.with_name(page["meta"]["image"]))
        assert {"w": sheet.width, "h": sheet.height} == page["meta"]["size"]
        for name, frame in page["frames"].items():
            assert name not in frames
            frames[name] = {**frame, "image": sheet.part(*frame["frame"].values()), "page": page["meta"]}
    return frames, first["meta"]
