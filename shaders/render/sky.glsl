// The sky and its light.
#ifndef SKY_GLSL
#define SKY_GLSL
#include "frame.glsl"

vec3 clear_sky(vec3 direction) {
    float height = max(direction.y, 0.0);
    vec3 colour = mix(frame.zenith, frame.horizon, 0.55 * exp(-16.0 * height) + 0.45 * exp(-4.0 * height));
    float from_sun = 1.0 - dot(direction, frame.sun);
    return colour + frame.sunlight * (0.03 * exp(-6.0 * from_sun) + 0.12 * exp(-90.0 * from_sun));
}

// Clouds lie on a dome over the eye. Their far side from the sun is in their own shade.
vec3 cloudy_sky(vec3 direction, float blur, bool detailed) {
    float height = max(direction.y, 0.0);
    vec2 at = direction.xz / (height + 0.22) * 0.13 + frame.layers[LAYER_CLOUDS].zw;
    float shape = textureLod(noise_map, at, blur).b;
    float lit = 0.7;
    if (detailed) {
        float wisps = textureLod(noise_map, at * 5.0, 0.0).b - 0.5;
        float sunward = textureLod(noise_map, at + (0.5 * frame.sun.xz - direction.xz) * 0.012, 1.0).b;
        lit = clamp(0.68 + 3.2 * (shape - sunward) + 0.5 * wisps, 0.0, 1.0);
        shape += 0.17 * wisps;
    }
    float thickness = shape - mix(0.53, 0.1, frame.overcast);
    float cover = smoothstep(0.0, detailed ? 0.12 : 0.3, thickness) * smoothstep(0.0, 0.07, height);
    vec3 shade = mix(frame.horizon, frame.zenith, 0.3) * (1.0 - min(1.3 * frame.overcast * thickness, 0.8));
    vec3 cloud = shade * (0.6 + 0.55 * lit) + frame.sunlight * 0.4 * lit * max(1.0 - 1.6 * thickness, 0.2);
    return mix(clear_sky(direction), cloud, cover);
}

// The light that a matt white surface gets from the sky above it and the sea below.
vec3 ambient(vec3 normal) {
    vec3 above = 0.3 * frame.zenith + (0.3 + 0.9 * frame.overcast) * frame.horizon + 0.06 * frame.sunlight;
    // Sunlit clouds and decks fill the side that is turned from the sun.
    vec3 bounced = 0.1 * frame.sunlight * max(-dot(normal.xz, frame.sun.xz), 0.0);
    return mix(above * vec3(0.4, 0.45, 0.42), above, 0.5 + 0.5 * normal.y) + bounced;
}

// The sun's highlight on a surface with this GGX roughness, for a Fresnel factor of 1.
float highlight(vec3 normal, vec3 direction, float roughness) {
    vec3 halfway = normalize(frame.sun - direction);
    float along = max(dot(normal, halfway), 0.0);
    float squared = roughness * roughness;
    float lobe = along * along * (squared - 1.0) + 1.0;
    float facing = max(dot(frame.sun, halfway), 0.3);
    return squared / (4.0 * lobe * lobe * facing * facing) * max(dot(normal, frame.sun), 0.0);
}

float fresnel(float cosine, float head_on) {
    float x = clamp(1.0 - cosine, 0.0, 1.0);
    return head_on + (1.0 - head_on) * x * x * x * x * x;
}

vec3 through_air(vec3 colour, vec3 direction, float range) {
    // Haze lies low, so a ray that falls steeply crosses little of it.
    float hazy = min(range, 300.0 / max(abs(direction.y), 1e-3));
    float haze = 1.0 - exp(-hazy * mix(0.0002, 0.002, frame.overcast));
    return mix(colour, frame.horizon, haze * mix(0.75, 1.0, frame.overcast));
}

#endif
