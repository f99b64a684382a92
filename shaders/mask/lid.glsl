// A lid's vertex, placed by its boat and seen from view VIEW.
layout(push_constant) uniform Views { mat4 view_projection[2]; };

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 to_world_x;
layout(location = 2) in vec4 to_world_y;
layout(location = 3) in vec4 to_world_z;

void main() {
    vec4 p = vec4(position, 1.0);
    gl_Position = view_projection[VIEW] * vec4(dot(to_world_x, p), dot(to_world_y, p), dot(to_world_z, p), 1.0);
}
