#version 450
#include "grid.glsl"

layout(location = 0) out vec3 position;

void main() {
    vec2 at = grid_vertex();
    position = vec3(at.x, plane.height, at.y);
    gl_Position = project(position);
}
