#version 450
#include "water.glsl"
#include <dryhull.glsl>

layout(location = 0) in vec3 position;
layout(location = 1) centroid in float hint;
layout(location = 0) out vec4 color;

void main() {
    gl_SampleMask[0] = int(dryhull_sea_samples_hinted(position, dFdx(position), dFdy(position), eye, SAMPLES, hint));
    color = sea_color(position);
}
