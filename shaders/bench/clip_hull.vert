#version 450
#include "water.glsl"
#include "cascades.glsl"
#include "instances.glsl"

layout(location = 0) in vec3 model;
layout(location = 0) out vec3 position;
layout(location = 1) out float row;

void main() {
    Instance instance = instances[gl_InstanceIndex];
    position = vec4(model, 1.0) * instance.rows;
    vec2 within = in_cascade(position.xz, float(instance.cascade));
    row = within.y;
    gl_Position = vec4(2.0 * in_texture(within, float(instance.cascade)) - 1.0, 0.5, 1.0);
}
