#version 450
#include "water.glsl"
#include "instances.glsl"

layout(location = 0) in vec3 model;

void main() {
    gl_Position = view_projection * vec4(vec4(model, 1.0) * instances[gl_InstanceIndex].rows, 1.0);
}
