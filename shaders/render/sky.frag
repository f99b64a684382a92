#version 450
#include "water.glsl"

layout(location = 0) out vec4 result;

void main() {
    vec3 direction = normalize(ray_through(gl_FragCoord.xy * frame.per_pixel));
    float disc = smoothstep(0.9998, 0.99993, dot(direction, frame.sun)) * smoothstep(0.5, 1.0, 1.0 - frame.overcast);
    result = vec4(cloudy_sky(direction, 0.0, true) + frame.sunlight * 20.0 * disc, 0);
    if (SUBMERGED) {
        vec3 p = direction * NO_HIT;
        result = submerged(result.rgb, p, p.y + frame.eye_height);
    }
}
