#version 450
#include "water.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in float row;
layout(location = 0) out float clipped;

void main() {
    if (position.y > sea_height(position.xz) || abs(row - 0.5) > 0.5) discard;
    clipped = gl_FrontFacing ? 0.0 : 1.0;
}
