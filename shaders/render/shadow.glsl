// Two cascades, side by side in one map.
#ifndef SHADOW_GLSL
#define SHADOW_GLSL
#include "frame.glsl"

layout(set = FRAME_SET, binding = 3) uniform sampler2DShadow shadow_map;

// How much of the sun reaches p, from 0 to 1.
float sunlit(vec3 p, vec3 normal) {
    vec3 inner = (frame.cascades[0] * vec4(p + normal * 2.5 * frame.shadow_texels.x, 1)).xyz;
    vec3 outer = (frame.cascades[1] * vec4(p + normal * 2.5 * frame.shadow_texels.y, 1)).xyz;
    bool is_inner = max(abs(inner.x), abs(inner.y)) < 0.99;
    vec3 at = is_inner ? inner : outer;
    float edge = max(abs(at.x), abs(at.y));
    // What lies beyond the map's far plane is behind all that is in it.
    at = vec3(0.25 * at.x + (is_inner ? 0.25 : 0.75), 0.5 * at.y + 0.5, clamp(at.z + 0.0004, 0.0, 1.0));
    float lit = 0.0;
    if (FINE) {
        vec2 step = frame.shadow_step;
        lit += textureLod(shadow_map, at + vec3(step * vec2(0.9, 0.4), 0), 0.0);
        lit += textureLod(shadow_map, at + vec3(step * vec2(-0.4, 0.9), 0), 0.0);
        lit += textureLod(shadow_map, at + vec3(step * vec2(-0.9, -0.4), 0), 0.0);
        lit += textureLod(shadow_map, at + vec3(step * vec2(0.4, -0.9), 0), 0.0);
        lit *= 0.25;
    } else {
        lit = textureLod(shadow_map, at, 0.0);
    }
    return edge < 0.99 ? lit : 1.0;
}

#endif
