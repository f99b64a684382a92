#version 450
#include "foam.glsl"
#include "water.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 place; // Within the droplet, then its opacity and a random number.
layout(location = 0) out vec4 result;

void main() {
    float shape = 1.0 - dot(place.xy, place.xy);
    float clumps = texture(noise_map, place.xy * 0.16 + place.w * vec2(1, 7)).b;
    if (shape <= 0.0 || dryhull_dry_seen(position, EYE)) discard;
    if (FLAT) {
        result = ID_FOAM;
        return;
    }
    float alpha = place.z * smoothstep(0.0, 0.9, shape * clumps * 2.2 - 0.25);
    vec3 colour = through_air(1.1 * foam_colour(1.0), normalize(position), length(position));
    if (SUBMERGED) colour = submerged(colour, position, position.y - surface_height(position.xz)).rgb;
    result = vec4(colour * alpha, alpha);
}
