#version 450
#include "water.glsl"

layout(location = 0) in vec3 position;
layout(location = 0) out vec4 color;

void main() {
    color = sea_color(position);
}
