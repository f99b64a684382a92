#version 450
// Rippled sand with patches of weed.
#include "shadow.glsl"
#include "water.glsl"

layout(location = 0) in vec3 position;
layout(location = 0) out vec4 result;

void main() {
    if (FLAT) {
        result = ID_SOLID;
        return;
    }
    vec2 at = layer_at(LAYER_SAND, position.xz);
    float weed = texture(noise_map, at).b;
    vec4 grain = texture(noise_map, at * 9.0);
    vec3 normal = normalize(vec3(0.5 - grain.r, 1.1, 0.5 - grain.g));
    vec3 base = mix(vec3(0.36, 0.31, 0.21), vec3(0.05, 0.075, 0.035), smoothstep(0.53, 0.68, weed + 0.35 * (grain.b - 0.5)));
    float depth = frame.sea_level - position.y;
    vec3 sun = frame.sunlight * sunlit(position, vec3(0, 1, 0)) * caustics(position, depth);
    result = vec4(base * (ambient(normal) + sun * max(dot(normal, frame.sun), 0.0)), 0);
    if (SUBMERGED) result = submerged(result.rgb * sunk_light(depth), position, -depth);
}
