#define DRYHULL_BINDING 3
#include "dryhull.glsl"

struct Question { float4 at; float4 other; float4 truths; float4 lengths; };
[[vk::binding(0, 0)]] RWStructuredBuffer<Question> questions;

[numthreads(8, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    float3 at = questions[id.x].at.xyz, other = questions[id.x].other.xyz;
    bool in_space = dryhull_in_space(uint(questions[id.x].at.w), uint(questions[id.x].other.w), at, other);
    questions[id.x].truths = float4(dryhull_dry(at), dryhull_dry_seen(at, other), in_space, 0.0);
    questions[id.x].lengths = float4(dryhull_wet_length(at, other), dryhull_push_down(at), 0.0, 0.0);
}
