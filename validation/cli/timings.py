"""Times the program as users meet it, on a small and a large hull that it makes in each format.

    xvfb-run python3 validation/cli/timings.py target/release/dryhull FOLDER [WORD]

The models are kept in FOLDER for the next run. With WORD, only commands that hold it are timed.
"""

import json
import math
import os
import statistics
import struct
import subprocess
import sys
import time
from array import array
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from pathlib import Path

RUNS = 3
# Panels along the hull and around it, of two triangles each.
SIZES = {"10k": (100, 50), "2m": (2000, 500)}
FORMATS = [".glb", ".obj", ".stl", "-text.stl"]
COMMANDS = [
    *(f"info {size}{suffix}" for size in SIZES for suffix in FORMATS),
    *(f"bake {size}.glb -o {size}.dryhull" for size in SIZES),
    "info 2m.dryhull",
    "view --size 960x540 --frames 1",
    "render -o out.png",
    *(f"render {size}.glb -o out.png" for size in SIZES),
    *(f"check {size}.glb" for size in SIZES),
    "compare 10k.glb -o out.png",
]

Point = tuple[float, float, float]
Triangle = tuple[int, int, int]


def hull(along: int, around: int) -> tuple[list[Point], list[Triangle]]:
    def point(row: int, column: int) -> Point:
        x, angle = 2 * row / along - 1, math.pi * column / around
        width = (1 - x * x) ** 0.4
        return 2 * x, 0.1 * x * x - 0.6 * math.sqrt(width) * abs(math.sin(angle)) ** 0.7, 0.8 * width * math.cos(angle)

    points = [point(row, column) for row in range(along + 1) for column in range(around + 1)]
    corners = (row * (around + 1) + column for row in range(along) for column in range(around))
    quads = (((at, at + 1, at + around + 2), (at, at + around + 2, at + around + 1)) for at in corners)
    return points, list(chain.from_iterable(quads))


def glb(points: list[Point], triangles: list[Triangle]) -> bytes:
    positions, indices = array("f", chain(*points)).tobytes(), array("I", chain(*triangles)).tobytes()
    text = json.dumps({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "count": len(points), "type": "VEC3", "componentType": 5126},
            {"bufferView": 1, "count": 3 * len(triangles), "type": "SCALAR", "componentType": 5125},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": len(positions)},
            {"buffer": 0, "byteOffset": len(positions), "byteLength": len(indices)},
        ],
        "buffers": [{"byteLength": len(positions + indices)}],
    }).encode()
    chunks = [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", positions + indices)]
    body = b"".join(struct.pack("<I", len(data)) + kind + data for kind, data in chunks)
    return b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body


def write_models(name: str) -> None:
    points, triangles = hull(*SIZES[name])
    words = [f"{x:.6f} {y:.6f} {z:.6f}" for x, y, z in points]
    packed = [struct.pack("<3f", *point) for point in points]
    with open(f"{name}.obj", "w") as obj, open(f"{name}-text.stl", "w") as text, open(f"{name}.stl", "wb") as binary:
        obj.writelines(f"v {word}\n" for word in words)
        text.write("solid hull\n")
        binary.write(bytes(80) + struct.pack("<I", len(triangles)))
        for a, b, c in triangles:
            obj.write(f"f {a + 1} {b + 1} {c + 1}\n")
            corners = f"vertex {words[a]}\nvertex {words[b]}\nvertex {words[c]}\n"
            text.write(f"facet normal 0 0 0\nouter loop\n{corners}endloop\nendfacet\n")
            binary.write(bytes(12) + packed[a] + packed[b] + packed[c] + bytes(2))
        text.write("endsolid hull\n")
    Path(f"{name}.glb").write_bytes(glb(points, triangles))


def measure(arguments: list[str]) -> tuple[float, float, float]:
    """Seconds on the clock, seconds on all processors, and the peak of memory in MiB."""
    start = time.perf_counter()
    child = subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    # `check` ends with 1 when it has counted wrong pixels.
    if os.waitstatus_to_exitcode(status) not in (0, int(arguments[1] == "check")):
        sys.exit(f"this failed: {' '.join(arguments)}")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(program: str, folder: str, word: str = "") -> None:
    program = os.path.abspath(program)
    os.makedirs(folder, exist_ok=True)
    os.chdir(folder)
    # In another process, since a child's peak of memory starts from its parent's.
    with ProcessPoolExecutor() as pool:
        list(pool.map(write_models, (name for name in SIZES if not Path(f"{name}.glb").exists())))
    print(f"| Command | Seconds, median of {RUNS} | Processor seconds | MiB |\n|---|---|---|---|")
    for command in (command for command in COMMANDS if word in command):
        runs = [measure([program, *command.split()]) for _ in range(RUNS)]
        clock, processor, memory = map(statistics.median, zip(*runs))
        print(f"| `dryhull {command}` | {clock:.2f} | {processor:.2f} | {memory:.0f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
