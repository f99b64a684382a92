// The look of a water surface. A fragment shader calls read_surface, masks, then calls shade_surface.
#include "foam.glsl"
#include "shadow.glsl"
#include "water.glsl"

layout(set = FRAME_SET, binding = 4) uniform sampler2D reflection_map;
// What was drawn before the sea. Alpha is its distance, negative if it is fogged already.
layout(set = FRAME_SET, binding = 5) uniform sampler2D refraction_map;

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 rest;
layout(location = 2) in vec3 vertex_shape;

layout(location = 0) out vec4 result;

struct Surface {
    vec3 normal;
    float roughness; // What is too small for the normal to show.
    float squeeze;   // How far chop has pressed the surface together, up to 1 at a cusp.
    float lace;
    float patches;
    bool is_roofed;  // It mirrors a dim ceiling in place of the sky.
};

vec2 ripple_slope(uint layer) {
    vec2 slope = 2.0 * texture(noise_map, layer_at(layer, rest), -0.7).rg - 256.0 / 255.0;
    return turn(slope, normalize(frame.layers[layer].xy * vec2(1, -1)));
}

// All that needs derivatives, which are undefined after a discard.
Surface read_surface(bool is_open_sea) {
    Surface surface = Surface(vec3(0, 1, 0), 0.0, 0.0, 0.0, 0.0, false);
    if (FLAT) return surface;
    float footprint = length(fwidth(rest));
    vec3 shape = vertex_shape;
    float lost = 0.0;
    for (int i = 0; i < (FINE && is_open_sea ? LEADING : 0); i++) {
        Wave wave = frame.leading[i];
        float weight = clamp(1.5 - 3.0 * footprint / wave.wavelength, 0.0, 1.0);
        vec2 turned = cos_sin(dot(wave.wave_vector, rest) + wave.phase);
        vec2 slope = wave.wave_vector * wave.amplitude;
        shape += weight * vec3(slope * turned.x, dot(wave.chop, wave.wave_vector) * turned.y);
        lost += (1.0 - weight) * dot(slope, slope);
    }
    // Gusts roughen the water in patches, which also hides that the ripples repeat.
    vec4 broad = texture(noise_map, layer_at(LAYER_GUSTS, rest));
    surface.patches = broad.b;
    vec2 ripples = 0.7 * ripple_slope(LAYER_RIPPLES) + ripple_slope(LAYER_RIPPLES + 1);
    if (FINE) ripples += 0.8 * ripple_slope(LAYER_RIPPLES + 2) + 0.5 * ripple_slope(LAYER_RIPPLES + 3);
    ripples += (broad.rg - 0.5) * min(footprint + 1.2 * frame.breaking.z, 1.4);
    vec2 slope = shape.xy / max(1.0 - shape.z, 0.3) + ripples * min(frame.ripple, 0.28) * (0.3 + 1.4 * broad.b);
    surface.normal = normalize(vec3(-slope.x, 1, -slope.y));
    float blurred = frame.ripple * footprint / (footprint + 0.25);
    surface.roughness = sqrt(0.00008 + 0.5 * lost + 0.3 * blurred * blurred);
    surface.squeeze = is_open_sea ? shape.z : 0.0;
    surface.lace = foam_lace(rest);
    return surface;
}

// What lies behind this pixel, shifted by the surface's slope unless that would fetch something else.
vec4 refracted(vec2 uv, vec2 bend, float range, bool by_hull) {
    vec4 straight = texelFetch(refraction_map, ivec2(gl_FragCoord.xy), 0);
    if (!FINE) return straight;
    float thickness = clamp(abs(straight.a) - range, 0.0, 1.2);
    vec2 shifted = clamp(uv + bend * 0.3 * thickness / (range + thickness), 0.0, 0.9999);
    ivec2 texel = ivec2(shifted / frame.per_pixel);
    vec4 bent = texelFetch(refraction_map, texel, 0);
    // Only a solid can be a boat's inside, so open water needs no second lookup.
    if (by_hull && texel != ivec2(gl_FragCoord.xy) && abs(bent.a) > range && abs(bent.a) < NO_HIT) {
        if (dryhull_dry_seen(normalize(ray_through(shifted)) * range, EYE)) return straight;
    }
    return abs(bent.a) > range ? bent : straight;
}

vec3 from_below(Surface surface, vec3 direction, float range, vec4 behind) {
    // Outside Snell's window the surface is a mirror for the deep.
    vec3 outward = refract(direction, -surface.normal, 1.333);
    float mirror = fresnel(dot(outward, surface.normal), 0.02);
    vec3 deep = water_colour(vec3(0, 0.35 + 3.0 * dot(surface.normal.xz, direction.xz), 0), 0.0);
    vec3 sky = cloudy_sky(outward, 1.0, false) + frame.sunlight * 3.0 * exp(300.0 * (dot(outward, frame.sun) - 1.0));
    bool has_solid = abs(behind.a) < NO_HIT;
    vec3 colour = fogged(has_solid ? deep : mix(sky, deep, mirror), direction, 0.0, range);
    return has_solid ? mix(behind.rgb, colour, max(mirror, 0.3)) : colour;
}

// `murk` scales the absorption, so that a few centimetres of bilge water can be seen.
vec4 shade_surface(Surface surface, bool by_hull, float murk) {
    if (FLAT) return ID_SEA;
    // Under MSAA the position is extrapolated, wildly so at the horizon. The pixel's own ray is not.
    vec2 uv = gl_FragCoord.xy * frame.per_pixel;
    vec3 direction = normalize(ray_through(uv));
    float range = min(length(position), 0.9 * NO_HIT);
    vec3 normal = surface.normal;
    vec2 across = normalize(frame.right.xz);
    vec2 bend = vec2(dot(normal.xz, across), dot(normal.xz, vec2(-across.y, across.x)));
    vec4 behind = refracted(uv, bend, range, by_hull);
    // Far triangles are so thin that rounding may turn them over.
    if (SUBMERGED && (range < 50.0 ? !gl_FrontFacing : frame.eye_height < 0.0)) {
        return vec4(from_below(surface, direction, range, behind), 1);
    }

    float sun = sunlit(position + vec3(normal.x, 0, normal.z) * 0.15, vec3(0, 1, 0));
    float thickness = abs(behind.a) < NO_HIT ? max(abs(behind.a) - range, 0.0) : NO_HIT;
    vec3 water = water_colour(direction, 0.0);
    vec3 body = behind.rgb;
    if (behind.a > 0.0) {
        float wet_length = min(thickness * murk, FOG_RANGE);
        body *= sunk_light(wet_length * abs(direction.y));
        body = through_water(body, water, wet_length);
    }
    // Ten centimetres of clean water are all but invisible, and a flooded boat must look it.
    body = mix(body, water * (1.0 + 4.0 * exp(-1.5 * thickness)), frame.silt * (1.0 - exp(-22.0 * thickness)));
    // Sunlight scatters in the first metres of water, and shines through a crest that faces the eye.
    float open = 1.0 - exp(-0.6 * thickness * murk);
    float crest = clamp(0.5 + 0.4 * (position.y - frame.sea_level) / frame.wave_height, 0.0, 1.2);
    float glow = crest * crest * max(0.25 - 2.5 * dot(normal.xz, direction.xz), 0.0) * (0.7 + 0.5 * dot(direction, frame.sun));
    body += open * (frame.sunlight * sun + (0.3 + 1.5 * frame.overcast) * frame.horizon) * glow * vec3(0.003, 0.045, 0.036);
    body *= 1.0 - 0.4 * open * (1.0 - sun) * (1.0 - frame.overcast);

    // The facets that show at a grazing angle are those that lean toward the eye.
    float facing = dot(normal, -direction);
    normal = normalize(normal - direction * max(0.9 * surface.roughness - 0.5 * facing, max(0.02 - facing, 0.0)));
    vec3 bounce = reflect(direction, normal);
    bounce.y = abs(bounce.y);
    vec3 mirrored = surface.is_roofed ? vec3(0.25 * ambient(vec3(0, 1, 0)).g) : cloudy_sky(bounce, 2.0, false);
    if (FINE && !surface.is_roofed) {
        vec4 boats = textureLod(reflection_map, uv + bend * vec2(0.1, 0.24) * inversesqrt(1.0 + 0.4 * range), 0.0);
        mirrored = mirrored * (1.0 - boats.a) + boats.rgb;
    }
    vec3 colour = mix(body, mirrored, fresnel(dot(normal, -direction), 0.025));
    float glint = fresnel(dot(normalize(frame.sun - direction), frame.sun), 0.02);
    float width = surface.roughness + 0.3 * frame.overcast;
    colour += frame.sunlight * sun * min(glint * highlight(normal, direction, width), 12.0);

    float breaking = 0.55 * (surface.squeeze * frame.breaking.x - frame.breaking.y) + 2.2 * (surface.patches - 0.5);
    breaking = max(breaking, frame.breaking.z * (0.5 + 2.0 * (surface.patches - 0.5) + 0.1 * surface.squeeze * frame.breaking.x));
    float touching = 0.62 * (1.0 - thickness / (0.1 + 0.1 * frame.wave_height + 0.004 * range));
    vec4 foam = foam_layer(frame.foam * clamp(max(breaking / (1.0 + 0.45 * abs(breaking)), touching), 0.0, 1.0), surface.lace, sun);
    return vec4(through_air(mix(colour, foam.rgb, foam.a), direction, range), 1);
}
