// What the draws of a model share.
#include "frame.glsl"

// The twins of these are in pipelines.rs.
const uint OPAQUE = 0;
const uint CUT_OUT = 1;
const uint MIRRORED = 2;
const uint GLASS = 3;
const uint SUNK_GLASS = 4;
const uint OVERLAY = 5;

layout(push_constant) uniform Material {
    vec4 colour;
    float roughness;
    float cutoff;
} material;
