#version 450
// probe.hlsl and probe.wgsl ask the same.
precision mediump float;
precision mediump int;

#if defined(BINDLESS)
layout(push_constant) uniform Places { highp uvec2 places; };
layout(set = 0, binding = 3, std430) readonly buffer Heap { highp uvec4 words[]; } heap[3];
#define DRYHULL_FRAME(index) heap[places.x].words[index]
#define DRYHULL_HULLS(index) heap[places.y].words[index]
#elif defined(ADDRESS)
#extension GL_EXT_buffer_reference : require
layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Records { highp uvec4 words[]; };
layout(push_constant) uniform Addresses { Records frame; Records hulls; };
// Mesa 22's lavapipe misreads one component of a record by its address, so this loads the whole.
highp uvec4 load(Records records, highp uint index) { return records.words[index]; }
#define DRYHULL_FRAME(index) load(frame, index)
#define DRYHULL_HULLS(index) load(hulls, index)
#else
#define DRYHULL_BINDING 3
#if __VERSION__ < 440
#define DRYHULL_NEXT_BINDING 4
#endif
#endif
#include "dryhull.glsl"

struct Question { vec4 point; vec4 other; vec4 dx; vec4 dy; vec4 truths; vec4 lengths; vec4 gaps; };
layout(set = 0, binding = 0, std430) buffer Questions { Question questions[]; };
layout(local_size_x = 8) in;

void main() {
    uint index = gl_GlobalInvocationID.x;
    Question asked = questions[index];
    vec3 at = asked.point.xyz, other = asked.other.xyz;
    bool in_space = dryhull_in_space(uint(asked.point.w), uint(asked.other.w), at, other);
    float hint = dryhull_hint(at, other, length(asked.dx.xyz));
    bool hinted = dryhull_dry_hinted(at + asked.dx.xyz, other, hint);
    uint samples = dryhull_sea_samples(at, asked.dx.xyz, asked.dy.xyz, other, 4u);
    vec3 furthest;
    uint gap_samples = dryhull_gap_samples(at, asked.dx.xyz, asked.dy.xyz, other, 4u, furthest);
    questions[index].gaps = vec4(dryhull_gap(at, other), gap_samples, distance(furthest, other), 0.0);
    questions[index].truths = vec4(dryhull_dry(at), dryhull_dry_seen(at, other), in_space, hinted);
    questions[index].lengths = vec4(dryhull_wet_length(at, other), dryhull_push_down(at), hint, samples);
}
