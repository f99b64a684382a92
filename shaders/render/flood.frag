#version 450
// The water inside a boat, clipped to its space.
#include "surface.glsl"

layout(location = 3) flat in uvec2 place;

void main() {
    Surface surface = read_surface(false);
    if (!dryhull_in_space(place.x, place.y, position, EYE)) discard;
    result = shade_surface(surface, false, 6.0);
}
