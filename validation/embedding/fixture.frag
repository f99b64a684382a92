#version 450
#ifdef SAMPLES
#include "dryhull.glsl"
#endif

layout(location = 0) in vec3 position;
layout(location = 1) flat in vec3 eye;
#if COLORS > 0
layout(location = 0) out vec4 color[COLORS];
#endif

void main() {
#if COLORS > 0
    for (int i = 0; i < COLORS; i++) color[i] = vec4(PAINT, 1.0);
#endif
#ifdef SAMPLES
#if SAMPLES > 1
    gl_SampleMask[0] = int(dryhull_sea_samples(position, dFdx(position), dFdy(position), eye, SAMPLES));
#else
    if (dryhull_dry_seen(position, eye)) discard;
#endif
#endif
}
