#version 450
#include "water.glsl"
#include <dryhull.glsl>

layout(location = 0) in vec3 position;
layout(location = 0) out vec4 color;

void main() {
    if (dryhull_dry_seen(position, eye)) discard;
    color = sea_color(position);
}
