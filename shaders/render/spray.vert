#version 450
// A droplet faces the eye, and is drawn out along its path as a shutter would.
#include "frame.glsl"

layout(location = 0) in vec4 sphere; // Its radius is negative if it pours through an opening.
layout(location = 1) in vec4 flight; // Its velocity, and how opaque it is.

layout(location = 0) out vec3 position;
layout(location = 1) out vec4 place;
layout(location = 2) flat out uint is_poured;

// In the lit picture a droplet stands for a puff of finer ones, this many times as wide.
const float MIST = 2.6;

void main() {
    vec2 corner = vec2(gl_VertexIndex & 2, (gl_VertexIndex & 1) * 2) - 1.0;
    vec3 path = flight.xyz - frame.forward * dot(flight.xyz, frame.forward) + 1e-3 * frame.up;
    vec3 along = normalize(path);
    // One that is smaller than a pixel would flicker, so it is drawn larger and fainter.
    float size = (FLAT ? 1.0 : MIST) * abs(sphere.w);
    is_poured = uint(sphere.w < 0.0);
    float radius = max(size, length(sphere.xyz) * frame.pixel);
    position = sphere.xyz + corner.x * radius * cross(along, frame.forward) + corner.y * (radius * along + 0.012 * path);
    place = vec4(corner, flight.w * size / radius, fract(sphere.w * 9173.0));
    gl_Position = project(position);
}
