#version 450
#include "solid.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 colour;
layout(location = 4) in mat3x4 rows;
layout(location = 7) in vec4 water; // The plane that mirrors the boat, then its clearance. See instance.rs.

layout(location = 0) out vec3 out_position;
layout(location = 1) out vec3 out_normal;
layout(location = 2) out vec2 out_uv;
layout(location = 3) out vec4 out_colour;
layout(location = 4) out vec2 out_water;

// A model may be drawn twice, and must pass the depth test against itself.
invariant gl_Position;

void main() {
    vec3 p = vec4(position, 1) * rows;
    float above_mirror = p.y - dot(water.xyz, vec3(p.xz, 1));
    out_position = p;
    out_normal = vec4(normal, 0) * rows / length(rows[0].xyz);
    out_uv = uv;
    out_colour = colour * material.colour;
    out_water = vec2(above_mirror, water.w);
    if (MODE == SOLID_MIRRORED) p.y -= 2.0 * above_mirror;
    gl_Position = project(p);
}
