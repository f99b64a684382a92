#version 450
// A cone around the eye. Its rim hangs just under the horizon, so pixels that the sea will cover are
// not shaded. Under water a second cone closes it from below.
#include "frame.glsl"

void main() {
    int face = gl_VertexIndex / 3;
    int corner = gl_VertexIndex % 3;
    const vec2 RIM[SKY_CONE_FACES] = vec2[](vec2(1, 0), vec2(0, 1), vec2(-1, 0), vec2(0, -1));
    vec2 rim = RIM[(face + corner) % SKY_CONE_FACES];
    vec3 p = corner == 2 ? vec3(0, face < SKY_CONE_FACES ? 1 : -1, 0) : vec3(rim.x, -0.02, rim.y);
    gl_Position = project(100.0 * p);
}
