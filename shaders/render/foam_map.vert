#version 450
// A round splat of foam, from above. One on a hull only counts where it is near the surface.
#include "water.glsl"

layout(location = 0) in vec4 sphere;
layout(location = 1) in vec4 splat; // Its strength, and one over how far from the surface it may be.

layout(location = 0) out vec3 place;

void main() {
    vec2 corner = vec2(gl_VertexIndex & 2, (gl_VertexIndex & 1) * 2) - 1.0;
    float strength = splat.x * max(1.0 - abs(sphere.y - surface_height(sphere.xz)) * splat.y, 0.0);
    place = vec3(corner, strength);
    vec2 at = sphere.xz + corner * (strength > 0.0 ? sphere.w : 0.0);
    gl_Position = vec4((at - frame.foam_centre) * frame.foam_scale, 0, 1);
}
