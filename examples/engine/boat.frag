#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

layout(location = 0) in vec3 position;
layout(location = 0) out vec4 color;

void main() {
    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
    normal = faceforward(normal, position - eye, normal);
    float shelter = smoothstep(-1.0, 0.3, position.y);
    color = vec4(vec3(0.55, 0.27, 0.1) * shelter * (0.3 + 0.7 * max(dot(normal, SUN), 0.0)), 1.0);
}
