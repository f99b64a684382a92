// What water does to light: fog, absorption and caustics, on the wet part of a ray only.
#ifndef WATER_GLSL
#define WATER_GLSL
#include "sky.glsl"
#define DRYHULL_SET 1
#include <dryhull.glsl>

const vec3 EXTINCTION = vec3(0.46, 0.115, 0.095); // For each metre.
const float FOG_RANGE = 90.0;                     // Beyond this nothing shows.

// The colour of endless water, looking along `direction` from this depth.
vec3 water_colour(vec3 direction, float depth) {
    vec3 light = ambient(vec3(0, 1, 0)) + frame.sunlight * max(frame.sun.y, 0.0);
    vec3 tint = mix(vec3(0.0035, 0.03, 0.052), vec3(0.012, 0.04, 0.045), frame.overcast);
    return light * tint * exp(1.3 * direction.y - 0.3 * EXTINCTION * depth) * 1.5;
}

vec3 through_water(vec3 colour, vec3 water, float wet_length) {
    return mix(water, colour, exp(-EXTINCTION * wet_length));
}

// The share of daylight that reaches p, this far under the surface. Ripples focus it into a moving net.
vec3 sunk_light(vec3 p, float depth) {
    vec2 entry = p.xz + frame.sun.xz * 0.6 * depth;
    float blur = log2(max(length(p) * frame.pixel * 60.0, 1.0 + 0.15 * depth));
    float net = textureLod(noise_map, layer_at(CAUSTICS, entry), blur).a;
    net *= textureLod(noise_map, layer_at(CAUSTICS + 1, entry), blur).a;
    float focus = min(depth * 1.5, 1.0) * exp(-0.06 * depth) * (1.0 - frame.overcast);
    return exp(-0.6 * EXTINCTION * depth) * (1.0 + focus * (3.0 * net - 0.45));
}

// The surface's height over a point, from the leading waves with one correction for their chop.
float surface_height(vec2 at) {
    vec2 rest = at;
    for (int i = 0; i < LEADING_WAVES; i++) {
        rest -= frame.leading[i].chop * cos(dot(frame.leading[i].wave_vector, at) + frame.leading[i].phase);
    }
    float height = frame.sea_level;
    for (int i = 0; i < LEADING_WAVES; i++) {
        height += frame.leading[i].amplitude * sin(dot(frame.leading[i].wave_vector, rest) + frame.leading[i].phase);
    }
    return height;
}

// Where the ray to p meets the surface, for a p on the other side of it from the eye.
vec3 crossing(vec3 p, float p_height) { return p * frame.eye_height / (frame.eye_height - p_height); }

// Fogs `colour` by the water between two points of the ray from the eye, less the air in any hull.
vec3 fogged(vec3 colour, vec3 direction, float from, float to) {
    float wet_length = dryhull_wet_length(direction * from, direction * min(to, from + FOG_RANGE));
    return through_water(colour, water_colour(direction, max(-frame.eye_height, 0.0)), wet_length);
}

// What the eye sees of `colour` at p, which is p_height above the surface. Alpha says whether any of
// the way was under the sea, so that the sea's surface does not fog it a second time. `clearance`
// steps off a hull's own wall, to tell its wet side from its dry one.
vec4 submerged(vec3 colour, vec3 p, float p_height, float clearance) {
    bool eye_under = frame.eye_height < 0.0;
    bool p_under = p_height < 0.0;
    if (!eye_under && !p_under) return vec4(colour, 0);
    float range = length(p);
    vec3 direction = p / range;
    if (p_under && !dryhull_dry(p - direction * min(clearance, range))) colour *= sunk_light(p, -p_height);
    float surface = eye_under == p_under ? range : length(crossing(p, p_height));
    return vec4(fogged(colour, direction, eye_under ? 0.0 : surface, p_under ? range : surface), 1);
}

#endif
