#version 450
// The sea's own tiles again, a hair nearer, for what is laid on it.
#include "waves.glsl"

layout(location = 0) out vec4 position; // Then how far it was pushed down.
layout(location = 1) out vec2 rest;

void main() {
    SeaVertex vertex = sea_vertex();
    position = vec4(vertex.position, vertex.drop);
    rest = vertex.rest;
    gl_Position = project(vertex.position) * vec4(1, 1, 1.0005, 1);
}
