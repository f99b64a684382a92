#version 450
#include "solid.glsl"
#include "shadow.glsl"
#include "water.glsl"

layout(set = MATERIAL_SET, binding = 0) uniform sampler2D base_colour;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 smooth_normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 tint;
layout(location = 4) in vec2 water; // The height above the mirror, and a clearance that is negative for no fog.

layout(location = 0) out vec4 result;

void main() {
    // Under MSAA a sliver's colour is extrapolated to the middle of the pixel.
    vec4 base = clamp(tint, 0.0, 2.0);
    if (!FLAT || MODE == SOLID_CUT_OUT) base *= texture(base_colour, uv);
    vec3 face = cross(dFdy(position) / frame.pixel, dFdx(position) / frame.pixel);
    if ((MODE == SOLID_CUT_OUT || MODE == SOLID_MIRRORED) && base.a < material.cutoff) discard;
    if (MODE == SOLID_MIRRORED && water.x < 0.0) discard;
    if (FLAT) {
        result = ID_SOLID;
        return;
    }

    // Every triangle is two-sided, and may be wound either way.
    vec3 direction = normalize(position);
    face = dot(face, face) > 1e-30 ? normalize(face) : -direction;
    face = MODE == SOLID_MIRRORED ? -face : faceforward(face, direction, face);
    vec3 normal = dot(smooth_normal, smooth_normal) > 1e-4 ? normalize(smooth_normal) : face;
    if (dot(normal, face) < 0.0) normal = -normal;
    float facing = abs(dot(normal, direction));
    if (MODE == SOLID_OVERLAY) {
        float alpha = base.a * (0.9 + 2.2 * pow(max(1.0 - facing, 0.0), 3.0));
        result = vec4(base.rgb * (0.8 + 0.8 * facing) * alpha, alpha);
        return;
    }

    // A step off a hull's own wall tells its wet side from its dry one.
    bool has_fog = SUBMERGED && water.y >= 0.0;
    float height = has_fog ? position.y - surface_height(position.xz) : 1.0;
    bool is_in_flood = has_fog && length(position) < 1.001 * flood_reach(direction);
    float depth = is_in_flood ? max(frame.flood_depth - position.y, -height) : -height;
    bool is_wet = has_fog && depth > 0.0 && !dryhull_dry(position - direction * min(water.y, length(position)));
    vec3 sun = frame.sunlight * sunlit(position, face);
    // Only a diver sees caustics on a hull, so they fade in as the eye goes under.
    if (is_wet) sun *= mix(1.0, caustics(position, depth), clamp(-3.0 * frame.eye_height, 0.0, 1.0));
    vec3 diffuse = base.rgb * (ambient(normal) + sun * max(dot(normal, frame.sun), 0.0));
    float smoothness = 1.0 - material.roughness;
    float mirror = mix(0.04, fresnel(facing, 0.04), smoothness) * smoothness;
    vec3 shine = sun * 0.04 * highlight(normal, direction, max(material.roughness * material.roughness, 0.03));
    shine += mirror * clear_sky(reflect(direction, normal));

    bool is_glass = MODE == SOLID_GLASS || MODE == SOLID_SUNK_GLASS;
    float alpha = is_glass ? clamp(mix(base.a, 1.0, mirror), 0.01, 1.0) : 1.0;
    result = vec4(through_air(diffuse + shine / max(alpha, 0.25), direction, length(position)), MODE == SOLID_MIRRORED ? 1 : 0);
    if (is_wet) result.rgb *= sunk_light(depth);
    if (has_fog) {
        // The sea's surface will cover this glass, and so must find it among what it refracts.
        bool is_sunk = height * frame.eye_height < 0.0 && !dryhull_dry_seen(crossing(position, height), EYE);
        if (MODE == SOLID_SUNK_GLASS && !is_sunk) discard;
        result = submerged(result.rgb, position, height);
    } else if (MODE == SOLID_SUNK_GLASS) {
        discard;
    }
    // Fog is affine, so blending fogged glass over a fogged background is exact.
    if (is_glass) result = vec4(result.rgb * alpha, alpha);
}
