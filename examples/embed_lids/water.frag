#version 450
// Lids need no change to the water shader.
#include "frame.glsl"

layout(location = 0) in vec3 position;
layout(location = 0) out vec4 color;

void main() {
    color = shade_water(position);
}
