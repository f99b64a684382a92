"""Compiles a compute shader with DXC: dxc.py spirv|dxil INPUT OUTPUT"""

import sys
from pathlib import Path

import compushady
from compushady.backends import dxc
from compushady.shaders import hlsl  # noqa: F401. Importing it loads DXC's library.

TARGETS: dict[str, int] = {"spirv": compushady.SHADER_BINARY_TYPE_SPIRV, "dxil": compushady.SHADER_BINARY_TYPE_DXIL}

target, source, output = sys.argv[1:]
Path(output).write_bytes(dxc.compile(Path(source).read_text(), "main", TARGETS[target], "cs_6_0"))
