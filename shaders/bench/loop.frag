#version 450
// Every fragment tests every hull in view, after a bounds check. The test is the include's own, with
// no flooding and no gaps to pay for. The loop never breaks, which keeps its loads uniform.
#include "water.glsl"
#include <dryhull.glsl>

struct Circle {
    vec2 centre;
    float radius_squared;
    uint boat;
};
layout(set = 1, binding = 0, std430) readonly buffer Circles { uvec4 count; Circle circles[]; };

layout(location = 0) in vec3 position;
layout(location = 0) out vec4 color;

void main() {
    bool dry = false;
    for (uint at = 0u; at < count.x; at++) {
        vec2 offset = position.xz - circles[at].centre;
        if (dot(offset, offset) < circles[at].radius_squared) {
            if (dh_leaf(dh_local(dh_boat(circles[at].boat), position, eye - position), DH_TOWARD_EYE).label != DH_SEA) dry = true;
        }
    }
    if (dry) discard;
    color = sea_color(position);
}
