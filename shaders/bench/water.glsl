// A water shader so cheap that it hides nothing. For the score, it has the id picture's colours.

// `View` in view.rs fills these.
layout(push_constant) uniform View {
    mat4 view_projection;
    vec4 waves[2]; // The wave vector, and the amplitude.
    vec3 eye;
    float stretch; // The most that the waves lengthen a side of a triangle by.
};

layout(constant_id = 0) const bool ID = false;
layout(constant_id = 1) const uint SAMPLES = 1u;

// The sea's height, then its slope along x and z.
vec3 sea_shape(vec2 p) {
    vec2 phase = vec2(dot(p, waves[0].xy), dot(p, waves[1].xy));
    // Vulkan only promises an accurate sine within half a turn of zero.
    phase = mod(phase + radians(180.0), radians(360.0)) - radians(180.0);
    vec2 amplitude = vec2(waves[0].z, waves[1].z);
    vec2 rise = amplitude * cos(phase);
    return vec3(dot(amplitude, sin(phase)), rise.x * waves[0].xy + rise.y * waves[1].xy);
}

float sea_height(vec2 p) { return sea_shape(p).x; }

vec4 sea_color(vec3 p) {
    if (ID) return vec4(0.0, 0.0, 1.0, 1.0);
    vec3 shape = sea_shape(p.xz);
    vec3 normal = normalize(vec3(-shape.y, 0.5, -shape.z));
    float glancing = pow(1.0 - abs(dot(normal, normalize(eye - p))), 3.0);
    return vec4(mix(vec3(0.01, 0.11, 0.2), vec3(0.4, 0.58, 0.8), glancing), 1.0);
}
