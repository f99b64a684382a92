#version 450
#include "foam.glsl"
#include "water.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 place; // Within the droplet, then its opacity and a random number.
layout(location = 2) flat in uint is_poured;
layout(location = 0) out vec4 result;

void main() {
    float shape = 1.0 - dot(place.xy, place.xy);
    vec4 noise = texture(noise_map, place.xy * 0.14 + place.w * vec2(1, 7), -1.5);
    if (shape <= 0.0 || is_poured == 0u && dryhull_dry_seen(position, EYE)) discard;
    if (FLAT) {
        result = ID_FOAM;
        return;
    }
    float alpha = place.z * (0.13 * shape * shape + 0.75 * smoothstep(0.9, 1.15, noise.r + noise.g - 0.55 + 0.35 * shape));
    vec3 colour = through_air(1.1 * foam_colour(1.0), normalize(position), length(position));
    if (SUBMERGED) colour = submerged(colour, position, position.y - surface_height(position.xz)).rgb;
    result = vec4(colour * alpha, alpha);
}
