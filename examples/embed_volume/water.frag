#version 450
#include "frame.glsl"
#include "dryhull.glsl" // dryhull

layout(location = 0) in vec3 position;
layout(location = 0) out vec4 color;

void main() {
    // dryhull: keep the samples that are outside every hull. With one sample a pixel, the line is
    // `if (dryhull_dry_seen(position, eye)) discard;`.
    gl_SampleMask[0] = int(dryhull_sea_samples(position, dFdx(position), dFdy(position), eye, 4u));

    color = shade_water(position);
}
