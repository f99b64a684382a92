#version 450
#include "water.glsl"
#include "cascades.glsl"

layout(set = 2, binding = 0) uniform sampler2D clip;
layout(location = 0) in vec3 position;
layout(location = 0) out vec4 color;

void main() {
    // The finest cascade that holds the point with a texel to spare.
    vec2 away = abs(position.xz - eye.xz) / (FINEST_WIDTH * (0.5 - 1.0 / TEXELS));
    float cascade = max(0.0, float(floatBitsToInt(max(away.x, away.y)) >> 23) - 126.0);
    float clipped = textureLod(clip, in_texture(in_cascade(position.xz, cascade), cascade), 0.0).r;
    if (cascade < CASCADES && clipped > 0.5) discard;
    color = sea_color(position);
}
