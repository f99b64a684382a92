#version 450
// A model with no fragment shader: into a shadow cascade, or into the stencil as a window mask.

layout(push_constant) uniform Projection { mat4 projection; };

layout(location = 0) in vec3 position;
layout(location = 1) in mat3x4 rows;

void main() {
    gl_Position = projection * vec4(vec4(position, 1) * rows, 1);
}
