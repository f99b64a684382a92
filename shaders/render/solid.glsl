// What the draws of a model share.
#include "frame.glsl"

layout(push_constant) uniform Material {
    vec4 colour;
    float roughness;
    float cutoff;
} material;
