// The look of foam.
#ifndef FOAM_GLSL
#define FOAM_GLSL
#include "sky.glsl"

// A lace from 0 to 1 that rides on the water. It takes derivatives, so call it before any discard.
float foam_lace(vec2 rest) {
    vec4 coarse = texture(noise_map, layer_at(CELLS, rest));
    vec4 fine = texture(noise_map, layer_at(CELLS + 1, rest));
    return 0.36 * coarse.a + 0.26 * fine.a + 0.38 * coarse.b + 0.2 * fine.b - 0.1;
}

// How much of the water foam covers. A little foam is only the lace's threads, and more fills its holes.
float foam_cover(float amount, float lace) {
    return smoothstep(0.0, 0.3, lace - 0.78 + 0.72 * amount) * smoothstep(0.0, 0.25, amount);
}

vec3 foam_colour(float sun) {
    return 0.8 * (ambient(vec3(0, 1, 0)) + frame.sunlight * sun * max(frame.sun.y, 0.0));
}

#endif
