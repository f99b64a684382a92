// A lid's vertex, placed by its boat and seen from view VIEW.

// Not an array: push constants may only be indexed by a dynamically uniform value, which gl_ViewIndex is
// not (VUID-RuntimeSpirv-None-04745).
layout(push_constant) uniform Views {
    mat4 first_view_projection;
    mat4 second_view_projection;
};

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 to_world_x;
layout(location = 2) in vec4 to_world_y;
layout(location = 3) in vec4 to_world_z;

void main() {
    vec4 p = vec4(position, 1.0);
    mat4 view_projection = VIEW == 0 ? first_view_projection : second_view_projection;
    gl_Position = view_projection * vec4(dot(to_world_x, p), dot(to_world_y, p), dot(to_world_z, p), 1.0);
}
