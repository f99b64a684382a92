// The look of foam.
#ifndef FOAM_GLSL
#define FOAM_GLSL
#include "sky.glsl"

// A lace from 0 to 1 that rides on the water. It takes derivatives, so call it before any discard.
float foam_lace(vec2 rest) {
    vec4 coarse = texture(noise_map, layer_at(LAYER_FOAM, rest));
    vec4 fine = texture(noise_map, layer_at(LAYER_FOAM + 1, rest));
    return 0.3 * coarse.a + 0.27 * fine.a + 0.5 * coarse.b + 0.45 * fine.b - 0.25;
}

// How much of the water foam covers. A little foam is only the lace's threads, and more fills its holes.
float foam_cover(float amount, float lace) {
    return smoothstep(0.0, 0.5, lace - 0.76 + 0.8 * amount) * smoothstep(0.0, 0.25, amount);
}

vec3 foam_colour(float sun) {
    return 0.85 * ((1.25 + 0.55 * frame.overcast) * ambient(vec3(0, 1, 0)) + frame.sunlight * mix(0.25, 1.0, sun) * max(frame.sun.y, 0.0));
}

// Its colour and opacity. Bubbles under the surface pale the water between the threads.
vec4 foam_layer(float amount, float lace, float sun) {
    float cover = foam_cover(amount, lace);
    return vec4(foam_colour(sun) * mix(vec3(0.2, 0.6, 0.62), vec3(1), min(2.5 * cover, 1.0)), mix(0.16 * amount * amount, 0.95, cover));
}

#endif
