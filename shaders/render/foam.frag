#version 450
#include "foam.glsl"
#include "shadow.glsl"
#include "water.glsl"

layout(set = FRAME_SET, binding = 6) uniform sampler2D foam_map;

layout(location = 0) in vec4 position;
layout(location = 1) in vec2 rest;
layout(location = 0) out vec4 result;

void main() {
    float lace = foam_lace(rest);
    vec2 at = (position.xz - frame.foam_centre) * frame.foam_scale;
    float amount = textureLod(foam_map, 0.5 * at + 0.5, 0.0).r * clamp(10.0 - 10.0 * max(abs(at.x), abs(at.y)), 0.0, 1.0);
    if (amount <= 0.0 || (FLAT && foam_cover(amount, lace) < 0.4) || dryhull_dry_seen(position.xyz, EYE)) discard;
    if (FLAT) {
        result = ID_FOAM;
        return;
    }
    vec4 foam = foam_layer(amount, lace, FINE ? sunlit(position.xyz, vec3(0, 1, 0)) : 0.8);
    vec3 colour = foam.rgb;
    vec3 direction = normalize(position.xyz);
    if (SUBMERGED && !gl_FrontFacing) colour = fogged(0.5 * colour, direction, 0.0, length(position.xyz));
    result = vec4(through_air(colour, direction, length(position.xyz)) * foam.a, foam.a);
}
