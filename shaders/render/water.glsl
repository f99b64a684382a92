// What water does to light: fog, absorption and caustics, on the wet part of a ray only.
#ifndef WATER_GLSL
#define WATER_GLSL
#include "sky.glsl"
#define DRYHULL_SET MASK_SET
#define DRYHULL_GAP_PASS GAP_PASS
#include <dryhull.glsl>

const vec3 EXTINCTION = vec3(0.29, 0.11, 0.09); // For each metre.
const float FOG_RANGE = 90.0;                     // Beyond this nothing shows.
const float SHORT_OF_WALL = 0.99;                 // A share of the way to a fragment, where the air before it is.

// The colour of endless water, looking along `direction` from this depth.
vec3 water_colour(vec3 direction, float depth) {
    vec3 light = ambient(vec3(0, 1, 0)) + frame.sunlight * max(frame.sun.y, 0.0);
    vec3 tint = mix(vec3(0.002, 0.032, 0.056), vec3(0.012, 0.06, 0.072), frame.overcast);
    return light * tint * exp(1.3 * direction.y - 0.3 * EXTINCTION * depth) * 1.5;
}

vec3 through_water(vec3 colour, vec3 water, float wet_length) {
    return mix(water, colour, exp(-EXTINCTION * wet_length));
}

// The share of daylight that reaches this far under the surface.
vec3 sunk_light(float depth) { return exp(-0.55 * EXTINCTION * depth) * mix(vec3(1), vec3(0.66, 0.8, 0.8), min(12.0 * depth, 1.0)); }

// Ripples focus the sun into a moving net, which this many metres of water blur again.
float caustics(vec3 p, float depth) {
    vec2 entry = p.xz + frame.sun.xz * 0.7 * depth;
    float blur = log2(max(length(p) * frame.pixel * 60.0, 1.0 + 0.2 * depth));
    vec4 first = textureLod(noise_map, layer_at(LAYER_CAUSTICS, entry), blur);
    float second = textureLod(noise_map, layer_at(LAYER_CAUSTICS + 1, entry) + 0.05 * first.b, blur).a;
    float net = first.a * first.a * (0.4 + 2.4 * second * second) + 0.4 * second * second;
    return 1.0 + min(depth * 1.5, 1.0) * exp(-0.1 * depth) * (1.2 * net - 0.3);
}

// The surface's height over a point, from the leading waves. High quality corrects once for their chop.
float surface_height(vec2 at) {
    vec2 rest = at;
    for (int i = 0; i < (FINE ? LEADING : 0); i++) {
        rest -= frame.leading[i].chop * cos_sin(dot(frame.leading[i].wave_vector, at) + frame.leading[i].phase).x;
    }
    float height = frame.sea_level;
    for (int i = 0; i < LEADING; i++) {
        height += frame.leading[i].amplitude * cos_sin(dot(frame.leading[i].wave_vector, rest) + frame.leading[i].phase).y;
    }
    return height;
}

// Where the ray to p meets the surface, for a p on the other side of it from the eye.
vec3 crossing(vec3 p, float p_height) { return p * frame.eye_height / (frame.eye_height - p_height); }

// Fogs `colour` by the water between two points of the ray from the eye, less the air in any hull.
vec3 fogged(vec3 colour, vec3 direction, float from, float to) {
    float wet_length = min(to - from, FOG_RANGE);
    if (frame.sees_air != 0u) {
        // A ray that ends in the room that it starts in has met no water, and one lookup shows that.
        bool stays_in = dryhull_in_space(frame.room.x, frame.room.y, direction * to * SHORT_OF_WALL, EYE);
        wet_length = stays_in ? 0.0 : dryhull_wet_length(direction * from, direction * (from + wet_length));
    }
    return through_water(colour, water_colour(direction, max(-frame.eye_height, 0.0)), wet_length);
}

// How far along a ray the eye's own flood water may reach: up to its surface, and no further than its hull's box.
float flood_reach(vec3 direction) {
    if (frame.flood_depth <= 0.0) return 0.0;
    float reach = frame.flood_depth / max(direction.y, 1e-6);
    for (int axis = 0; axis < 3; axis++) {
        float rate = dot(frame.flood_box[axis].xyz, direction);
        reach = min(reach, (1.0 - sign(rate) * frame.flood_box[axis].w) / max(abs(rate), 1e-9));
    }
    return reach;
}

// What the eye sees of `colour` at p, which is p_height above the sea's surface. Alpha says whether any of
// the way was under water, so that a surface does not fog it a second time.
vec4 submerged(vec3 colour, vec3 p, float p_height) {
    bool eye_under = frame.eye_height < 0.0;
    bool p_under = p_height < 0.0;
    float range = length(p);
    float flooded = min(flood_reach(p / range), range);
    if (!eye_under && !p_under && flooded == 0.0) return vec4(colour, 0);
    float surface = eye_under == p_under ? range : length(crossing(p, p_height));
    vec2 sea = vec2(eye_under ? 0.0 : surface, p_under ? range : surface);
    // The eye's flood and the sea are one stretch of water where they meet, and otherwise two.
    bool is_one = flooded > 0.0 && (sea.x <= flooded || sea.x == sea.y);
    if (is_one) sea = vec2(0, sea.x == sea.y ? flooded : max(flooded, sea.y));
    colour = fogged(colour, p / range, sea.x, sea.y);
    if (flooded > 0.0 && !is_one) colour = through_water(colour, water_colour(p / range, 0.0), flooded);
    return vec4(colour, 1);
}

#endif
