#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

layout(location = 0) in vec3 rest;
layout(location = 0) out vec3 position;

void main() {
    position = rest + vec3(0.0, waves(rest.xz).x, 0.0);
    gl_Position = view_projection * vec4(position, 1.0);
}
