#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

layout(location = 0) in vec3 model;
layout(location = 0) out vec3 position;

void main() {
    position = vec4(model, 1.0) * boat_rows;
    gl_Position = view_projection * vec4(position, 1.0);
}
