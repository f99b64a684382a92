#version 450
#include "frame.glsl"
#include "dryhull.glsl" // dryhull

layout(location = 0) in vec3 position;
layout(location = 0) out vec4 color;

void main() {
    if (dryhull_dry_seen(position, eye)) discard; // dryhull

    color = shade_water(position);
}
