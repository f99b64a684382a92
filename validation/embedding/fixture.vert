#version 450
#ifdef MULTIVIEW
#extension GL_EXT_multiview : require
#define VIEW gl_ViewIndex
#else
#define VIEW 0
#endif
layout(push_constant) uniform Views { mat4 view_projection[2]; };

layout(location = 0) in vec3 corner;
layout(location = 0) out vec3 position;
layout(location = 1) flat out vec3 eye;

void main() {
    vec4 vanishing = inverse(view_projection[VIEW]) * vec4(0.0, 0.0, 1.0, 0.0);
    eye = vanishing.xyz / vanishing.w;
    position = corner;
    gl_Position = view_projection[VIEW] * vec4(corner, 1.0);
}
