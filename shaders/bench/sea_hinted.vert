#version 450
#include "water.glsl"
#include <dryhull.glsl>

layout(location = 0) in vec3 rest; // y is the longest side of the vertex's triangles, at rest.
layout(location = 0) out vec3 position;
layout(location = 1) out float hint;

void main() {
    position = vec3(rest.x, sea_height(rest.xz), rest.z);
    hint = dryhull_hint(position, eye, rest.y * stretch);
    gl_Position = view_projection * vec4(position, 1.0);
}
