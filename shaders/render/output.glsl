// Resolves, tone-maps and scales the scene, or shows its depth or its stencil.
#include "scene.glsl"

layout(push_constant) uniform OutputConstants {
    vec2 scale;    // Pixels of the scene for each of the target.
    float focus;   // The depth that is mid-grey.
    float gain;
    uint linear;   // Whether the target encodes sRGB by itself.
} constants;

// An S-curve on each channel, which lets a highlight run to white as film does.
vec3 tone_map(vec3 light) {
    light = clamp(light, 0.0, 1000.0);
    vec3 lifted = light * (light + 0.2) * 1.9;
    return lifted / (lifted + 0.3 * light + 0.4);
}

vec3 encode(vec3 linear) {
    return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}

vec3 decode(vec3 encoded) {
    return mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, lessThan(encoded, vec3(0.04045)));
}

// Each sample is tone-mapped first. Otherwise one bright sample would outshine a dark edge, and fringe it.
vec3 resolve(vec2 at) {
    vec3 sum = vec3(0);
    for (int i = 0; i < int(SAMPLES); i++) {
#ifdef MSAA
        vec3 light = texelFetch(scene_colour, ivec2(at), i).rgb;
#else
        vec3 light = MODE == OUTPUT_IDS ? texelFetch(scene_colour, ivec2(at), 0).rgb : textureLod(scene_colour, at * frame.per_pixel, 0.0).rgb;
#endif
        sum += MODE == OUTPUT_IDS ? light : tone_map(light);
    }
    return sum / float(SAMPLES);
}

// Most of the greys go to the depths around the focus, and contours show the shape of what is there.
float readable(float depth) {
    if (depth == 0.0) return 0.0;
    float beyond = log2(frame.near / depth / constants.focus) * constants.gain;
    return 0.54 - 0.44 * beyond / (0.5 + abs(beyond)) + 0.06 * (fract(beyond * 10.0) - 0.5) / (1.0 + beyond * beyond);
}

float depth_at(ivec2 pixel) {
    return texelFetch(scene_depth, clamp(pixel, ivec2(0), ivec2(1.0 / frame.per_pixel - 0.5)), 0).r;
}

// Across a plane the depth buffer is linear, so where it bends there is an edge or a crease.
float outline(ivec2 pixel) {
    float depth = depth_at(pixel);
    float across = depth_at(pixel + ivec2(1, 0)) + depth_at(pixel - ivec2(1, 0)) - 2.0 * depth;
    float down = depth_at(pixel + ivec2(0, 1)) + depth_at(pixel - ivec2(0, 1)) - 2.0 * depth;
    return smoothstep(0.3, 3.0, (abs(across) + abs(down)) / max(depth * frame.pixel, 1e-20));
}

void main() {
    vec2 at = gl_FragCoord.xy * constants.scale;
    vec3 colour;
    if (MODE == OUTPUT_DEPTH_BITS) {
        result = unpackUnorm4x8(floatBitsToUint(depth_at(ivec2(at))));
        return;
    } else if (MODE == OUTPUT_DEPTH) {
        colour = vec3(readable(depth_at(ivec2(at))) * (1.0 - 0.55 * outline(ivec2(at))));
    } else if (MODE == OUTPUT_STENCIL) {
        colour = vec3(texelFetch(scene_stencil, ivec2(at), 0).r) / 128.0;
    } else {
        colour = MODE == OUTPUT_IDS ? resolve(at) : encode(resolve(at));
    }
    result = vec4(constants.linear != 0u ? decode(colour) : colour, 1);
}
