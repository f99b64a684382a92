#version 450
#include "waves.glsl"

layout(location = 0) out vec3 position;
layout(location = 1) out vec2 rest;
layout(location = 2) out vec3 shape;

// Masked and plain tiles have different pipelines, and must meet.
invariant gl_Position;

void main() {
    SeaVertex vertex = sea_vertex();
    position = vertex.position;
    rest = vertex.rest;
    shape = vertex.shape;
    gl_Position = project(position);
}
