#version 450
#include "water.glsl"

layout(location = 0) in vec3 rest; // y is for sea_hinted.vert.
layout(location = 0) out vec3 position;

void main() {
    position = vec3(rest.x, sea_height(rest.xz), rest.z);
    gl_Position = view_projection * vec4(position, 1.0);
}
