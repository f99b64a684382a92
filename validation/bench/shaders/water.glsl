// The water of the embedding examples. For the score, it is flat and has the id picture's colours.
#include "../../../examples/engine/frame.glsl"

layout(constant_id = 0) const bool ID = false;

float sea_height(vec2 p) { return ID ? 0.0 : waves(p).x; }
vec4 sea_color(vec3 p) { return ID ? vec4(0.0, 0.0, 1.0, 1.0) : shade_water(p); }
