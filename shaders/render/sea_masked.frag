#version 450
// Sea that may be inside a hull.
#include "surface.glsl"

void main() {
    Surface surface = read_surface(true);
    if (dryhull_dry_seen(position, EYE)) discard;
    result = shade_surface(surface, true, 1.0);
}
