#version 450
#include "frame.glsl"

layout(set = 0, binding = 0, std430) readonly buffer Heap { uvec4 words[]; } heap[3];

// dryhull: read the engine's own buffers. The include then declares none.
#define DRYHULL_FRAME(index) heap[heap[0].words[0].x].words[index]
#define DRYHULL_HULLS(index) heap[heap[0].words[0].y].words[index]
#include "dryhull.glsl"

layout(location = 0) in vec3 position;
layout(location = 0) out vec4 color;

void main() {
    if (dryhull_dry_seen(position, eye)) discard; // dryhull
    color = shade_water(position);
}
