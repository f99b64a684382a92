"""As much of dryhull.h as the example uses. A struct may stop short of the header's, since it states its size."""

from ctypes import CDLL, Structure, c_char_p, c_double, c_size_t, c_uint64, c_void_p

Vector = c_double * 3


class Mesh(Structure):
    _fields_ = [("struct_size", c_size_t), ("positions", c_void_p), ("vertex_count", c_size_t)]


class Boat(Structure):
    _fields_ = [("struct_size", c_size_t), ("hull", c_uint64), ("transform", c_double * 16)]


class FleetBytes(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("frame", c_void_p),
        ("frame_size", c_size_t),
        ("hulls", c_void_p),
        ("hulls_size", c_size_t),
    ]


def load(path: str) -> CDLL:
    """The library, with calls that raise an error when they fail."""
    library = CDLL(path)
    library.dryhull_last_error.restype = library.dryhull_shader_include_wgsl.restype = c_char_p

    def check(result: int, *_: object) -> None:
        if result != 0:
            raise RuntimeError(library.dryhull_last_error().decode())

    for name in "hull_bake", "fleet_create", "fleet_add_hull", "fleet_set_boats", "fleet_bytes":
        getattr(library, f"dryhull_{name}").errcheck = check
    return library
