#version 450
#include "water.glsl"

layout(location = 0) in vec3 rest;
layout(location = 0) out vec3 position;

void main() {
    position = rest + vec3(0.0, sea_height(rest.xz), 0.0);
    gl_Position = view_projection * vec4(position, 1.0);
}
