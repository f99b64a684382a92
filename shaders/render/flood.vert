#version 450
// A horizontal rectangle that is larger than the space whose water it is.
#include "frame.glsl"

layout(location = 0) in vec4 edges; // The lowest x and z, then the highest.
layout(location = 1) in vec4 water; // Its level, its boat, its space, and the FLOOD_ flags.

layout(location = 0) out vec3 position;
layout(location = 1) out vec2 rest;
layout(location = 2) out vec3 shape;
layout(location = 3) flat out uvec3 place;

void main() {
    rest = vec2(gl_VertexIndex < 2 ? edges.x : edges.z, (gl_VertexIndex & 1) == 0 ? edges.y : edges.w);
    position = vec3(rest.x, water.x, rest.y);
    shape = vec3(0);
    place = uvec3(water.yzw);
    gl_Position = project(position);
}
