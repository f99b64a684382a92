#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#ifdef VOLUME
#include "dryhull.glsl" // dryhull
#endif

layout(location = 0) in vec3 position;
layout(location = 0) out vec4 color;

void main() {
#ifdef VOLUME
    if (dryhull_dry_seen(position, eye)) discard; // dryhull
#endif
    color = shade_water(position);
}
