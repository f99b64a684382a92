#version 450
#include "water.glsl"
#include <dryhull.glsl>

layout(location = 0) in vec3 position;
layout(location = 1) in float hint;
layout(location = 0) out vec4 color;

void main() {
    if (dryhull_dry_hinted(position, eye, hint)) discard;
    color = sea_color(position);
}
