#version 450
// Sea that touches no hull. It has no discard, so the depth test can run early.
#include "surface.glsl"

void main() {
    result = shade_surface(read_surface(true), false, 1.0);
}
