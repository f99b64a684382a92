#version 450
// Paints the sea that is pushed down, with a line every 10 cm and a check that shows the mesh stretch.

layout(location = 0) in vec4 position;
layout(location = 1) in vec2 rest;
layout(location = 0) out vec4 result;

void main() {
    float line = step(0.8, fract(position.w * 10.0));
    float check = mod(floor(rest.x * 2.0) + floor(rest.y * 2.0), 2.0);
    float alpha = smoothstep(0.0, 0.02, position.w) * (0.4 + 0.3 * line + 0.08 * check);
    result = vec4(vec3(0.6, 0.02, 0.45) * alpha, alpha);
}
