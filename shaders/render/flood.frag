#version 450
// The water inside a boat, clipped to its space.
#include "surface.glsl"

layout(location = 3) flat in uvec3 place;

// In metres. It is far more than the rounding of a level, and far less than a plank.
const float UNDER_SURFACE = 0.002;

void main() {
    Surface surface = read_surface(false);
    if (!dryhull_in_space(place.x, place.y, position, EYE)) discard;
    // Air just under this surface can only be that of a boat which floats in it.
    if ((place.z & FLOOD_HOLDS_BOAT) != 0u && dryhull_dry(position - vec3(0, UNDER_SURFACE, 0))) discard;
    surface.is_roofed = (place.z & FLOOD_ROOFED) != 0u;
    result = shade_surface(surface, false, 6.0);
}
