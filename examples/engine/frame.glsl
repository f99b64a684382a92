layout(push_constant) uniform Frame {
    mat4 view_projection;
    mat3x4 boat_rows;
    vec3 eye;
    float time;
};

const vec3 SUN = vec3(0.36, 0.8, -0.48);

// The sea's height, then its slope along x and z.
vec3 waves(vec2 p) {
    vec2 a = vec2(1.1, 0.5), b = vec2(-1.3, 2.9);
    vec2 phase = vec2(dot(p, a) - 1.7 * time, dot(p, b) - 2.9 * time);
    // Vulkan only promises an accurate sine within half a turn of zero.
    phase = mod(phase + radians(180.0), radians(360.0)) - radians(180.0);
    return vec3(dot(vec2(0.05, 0.02), sin(phase)), 0.05 * cos(phase.x) * a + 0.02 * cos(phase.y) * b);
}

vec4 shade_water(vec3 p) {
    vec3 wave = waves(p.xz);
    vec3 normal = normalize(vec3(-wave.y, 0.5, -wave.z));
    float glancing = pow(1.0 - abs(dot(normal, normalize(eye - p))), 3.0);
    return vec4(mix(vec3(0.01, 0.11, 0.2), vec3(0.4, 0.58, 0.8), glancing), 1.0);
}
