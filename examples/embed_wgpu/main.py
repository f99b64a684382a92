"""A wgpu host. dryhull hands it bytes through the C API, and WGSL to read them with.

    pip install wgpu
    python3 main.py path/to/libdryhull.so

It writes wgpu.ppm. The lines that are dryhull's are marked.
"""

import sys
from array import array
from ctypes import byref, c_float, c_size_t, c_uint64, c_void_p, cast, sizeof, string_at
from pathlib import Path

import wgpu

from dryhull import Boat, FleetBytes, Mesh, Vector, load

SIZE = 256
# An open boat: four triangles from a keel point up to a rim around it.
KEEL, RIM = (0, -0.8, 0), [(-2, 0.4, 0), (0, 0.3, 0.9), (2, 0.4, 0), (0, 0.3, -0.9)]
BOAT = [part for side in range(4) for corner in (KEEL, RIM[side - 1], RIM[side]) for part in corner]
SEA = [part for corner in [(-50, 0, 4), (50, 0, 4), (0, 0, -50)] for part in corner]
IDENTITY = tuple(float(at % 5 == 0) for at in range(16))

# dryhull: bake the boat's own triangles, and place it. A fleet needs no device.
dryhull = load(sys.argv[1])
fleet, hull, hull_id = c_void_p(), c_void_p(), c_uint64()
positions = (c_float * len(BOAT))(*BOAT)
dryhull.dryhull_hull_bake(byref(Mesh(sizeof(Mesh), cast(positions, c_void_p), len(BOAT) // 3)), None, byref(hull))
dryhull.dryhull_fleet_create(None, byref(fleet))
dryhull.dryhull_fleet_add_hull(fleet, hull, byref(hull_id))
dryhull.dryhull_hull_destroy(hull)
dryhull.dryhull_fleet_set_boats(fleet, Vector(), byref(Boat(sizeof(Boat), hull_id, IDENTITY)), c_size_t(1))

# dryhull: upload its two arrays. A game writes the first for each frame, and the second when it changes.
device = wgpu.gpu.request_adapter_sync().request_device_sync()
held = FleetBytes(sizeof(FleetBytes))
dryhull.dryhull_fleet_bytes(fleet, byref(held))
arrays = string_at(held.frame, held.frame_size), string_at(held.hulls, held.hulls_size)
buffers = [device.create_buffer_with_data(data=data, usage="STORAGE") for data in arrays]
dryhull.dryhull_fleet_destroy(fleet)

# dryhull: WGSL has no #include, so the two texts are joined.
source = Path(__file__).with_name("water.wgsl").read_text() + dryhull.dryhull_shader_include_wgsl().decode()
shader = device.create_shader_module(code=source)


def pipeline(fragment: str) -> wgpu.GPURenderPipeline:
    corners = {"array_stride": 12, "attributes": [{"format": "float32x3", "offset": 0, "shader_location": 0}]}
    return device.create_render_pipeline(
        layout="auto",
        vertex={"module": shader, "entry_point": "project", "buffers": [corners]},
        depth_stencil={"format": "depth32float", "depth_write_enabled": True, "depth_compare": "less"},
        fragment={"module": shader, "entry_point": fragment, "targets": [{"format": "rgba8unorm"}]},
    )


def draw(target: wgpu.GPURenderPassEncoder, drawn: wgpu.GPURenderPipeline, corners: list[float]) -> None:
    target.set_pipeline(drawn)
    target.set_vertex_buffer(0, device.create_buffer_with_data(data=array("f", corners), usage="VERTEX"))
    target.draw(len(corners) // 3)


colour = device.create_texture(size=(SIZE, SIZE, 1), format="rgba8unorm", usage="RENDER_ATTACHMENT|COPY_SRC")
depth = device.create_texture(size=(SIZE, SIZE, 1), format="depth32float", usage="RENDER_ATTACHMENT")
commands = device.create_command_encoder()
frame = commands.begin_render_pass(
    color_attachments=[{"view": colour.create_view(), "load_op": "clear", "store_op": "store"}],
    depth_stencil_attachment={
        "view": depth.create_view(),
        "depth_clear_value": 1,
        "depth_load_op": "clear",
        "depth_store_op": "discard",
    },
)
draw(frame, pipeline("wood"), BOAT)
water = pipeline("water")
entries = [{"binding": binding, "resource": {"buffer": buffer}} for binding, buffer in enumerate(buffers)]
frame.set_bind_group(0, device.create_bind_group(layout=water.get_bind_group_layout(0), entries=entries))  # dryhull
draw(frame, water, SEA)
frame.end()
device.queue.submit([commands.finish()])

pixels = bytearray(device.queue.read_texture({"texture": colour}, {"bytes_per_row": 4 * SIZE}, (SIZE, SIZE, 1)))
del pixels[3::4]
Path("wgpu.ppm").write_bytes(b"P6 %d %d 255\n" % (SIZE, SIZE) + pixels)

# The middle row crosses the sea, the boat from end to end, and the sea again.
row = "".join("~" if pixels[at + 2] > pixels[at] else "#" for at in range(3 * SIZE**2 // 2, len(pixels), 3))[:SIZE]
if row[0] + row[-1] != "~~" or set(row.strip("~")) != {"#"}:
    sys.exit(f"the boat is wet, or the sea is missing: {row}")
print("the boat in wgpu.ppm is dry")
