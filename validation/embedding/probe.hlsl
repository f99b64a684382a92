// A host that shares code with GLSL has some of these names, in one way or another.
#define vec3 float3
#define mix(a, b, t) lerp(a, b, t)
typedef float4 vec4;

#define DRYHULL_BINDING 3
#ifdef __hlsl_dx_compiler
#define DRYHULL_NEXT_BINDING 4
#endif
#include "dryhull.glsl"

struct Question { vec4 at; vec4 other; vec4 dx; vec4 dy; vec4 truths; vec4 lengths; vec4 gaps; };
[[vk::binding(0, 0)]] RWStructuredBuffer<Question> questions;

[numthreads(8, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    Question asked = questions[id.x];
    vec3 at = asked.at.xyz, other = mix(asked.other.xyz, asked.other.xyz, 0.0);
    bool in_space = dryhull_in_space(uint(asked.at.w), uint(asked.other.w), at, other);
    float hint = dryhull_hint(at, other, length(asked.dx.xyz));
    bool hinted = dryhull_dry_hinted(at + asked.dx.xyz, other, hint);
    uint samples = dryhull_sea_samples(at, asked.dx.xyz, asked.dy.xyz, other, 4u);
    float3 furthest;
    uint gap_samples = dryhull_gap_samples(at, asked.dx.xyz, asked.dy.xyz, other, 4u, furthest);
    questions[id.x].gaps = float4(dryhull_gap(at, other), gap_samples, distance(furthest, other), 0.0);
    questions[id.x].truths = float4(dryhull_dry(at), dryhull_dry_seen(at, other), in_space, hinted);
    questions[id.x].lengths = float4(dryhull_wet_length(at, other), dryhull_push_down(at), hint, samples);
}
