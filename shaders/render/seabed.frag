#version 450
// Rippled sand with patches of weed.
#include "shadow.glsl"
#include "water.glsl"

layout(location = 0) centroid in vec3 position;
layout(location = 0) out vec4 result;

void main() {
    if (FLAT) {
        result = ID_SOLID;
        return;
    }
    vec2 at = layer_at(SAND, position.xz);
    float weed = texture(noise_map, at).b;
    vec4 grain = texture(noise_map, at * 9.0);
    vec3 normal = normalize(vec3(0.5 - grain.r, 1.1, 0.5 - grain.g));
    vec3 base = mix(vec3(0.52, 0.46, 0.33), vec3(0.1, 0.13, 0.07), smoothstep(0.55, 0.72, weed + 0.25 * (grain.b - 0.5)));
    vec3 sun = frame.sunlight * sunlit(position, vec3(0, 1, 0)) * max(dot(normal, frame.sun), 0.0);
    result = vec4(base * (ambient(normal) + sun), 0);
    if (SUBMERGED) result = submerged(result.rgb, position, position.y - frame.sea_level, 0.0);
}
