#version 450
#define DRYHULL_BINDING 3
#include "dryhull.glsl"

struct Question { vec4 point; vec4 other; vec4 truths; vec4 lengths; };
layout(set = 0, binding = 0, std430) buffer Questions { Question questions[]; };
layout(local_size_x = 8) in;

void main() {
    uint at = gl_GlobalInvocationID.x;
    vec3 point = questions[at].point.xyz, other = questions[at].other.xyz;
    bool in_space = dryhull_in_space(uint(questions[at].point.w), uint(questions[at].other.w), point, other);
    questions[at].truths = vec4(dryhull_dry(point), dryhull_dry_seen(point, other), in_space, 0.0);
    questions[at].lengths = vec4(dryhull_wet_length(point, other), dryhull_push_down(point), 0.0, 0.0);
}
