// What every shader of the renderer knows. Positions are relative to the eye, in the world's axes.
//
// Words that these shaders share:
//   rest      where a point of the sea lies before the waves move it sideways
//   chop      that sideways motion, as in a Gerstner wave
//   squeeze   how much chop compresses the surface: about one minus its Jacobian
//   leading   the highest waves, which are in the uniform buffer so that fragments can sum them too
//   lace      the noise that foam is thresholded against
// Bare numbers in the shading code set only the look. No mask depends on them.
#ifndef FRAME_GLSL
#define FRAME_GLSL
#include "constants.glsl"

// `create` in pipelines.rs sets these, in this order.
layout(constant_id = 0) const bool FLAT = false;      // Ids in place of light.
layout(constant_id = 1) const bool FINE = true;       // High quality.
layout(constant_id = 2) const bool SUBMERGED = false; // Water may be seen with no surface before it.
layout(constant_id = 3) const uint SAMPLES = 1;
layout(constant_id = 4) const uint MODE = 0;          // What one shader is used for, where it has several uses.
layout(constant_id = 5) const int LEADING = 0;        // How many of the leading waves are in use.
layout(constant_id = 6) const int GAP_PASS = 1;       // 0 if the mask's one line closes gaps, and sea_gap.frag does not.

const vec4 ID_SOLID = vec4(1, 0, 0, 1);
const vec4 ID_FOAM = vec4(0, 1, 0, 1);
const vec4 ID_SEA = vec4(0, 0, 1, 1);
const vec3 EYE = vec3(0);
const float PI = 3.14159265;

struct Wave {
    vec2 wave_vector;
    float phase;
    float amplitude;
    vec2 chop;
    float fade_from;  // The distance at which the mesh becomes too coarse for it.
    float wavelength;
};

layout(set = FRAME_SET, binding = 0, std140) uniform Globals {
    mat4 view_projection;
    mat4 cascades[2];
    vec3 right;             // Right and up reach the picture's edges from one metre ahead.
    float near;
    vec3 up;
    float pixel;            // The angle of one pixel.
    vec3 forward;
    float overcast;
    vec3 sun;
    float sea_level;
    vec3 sunlight;
    float eye_height;       // Above the surface.
    vec3 zenith;
    float wave_height;      // A typical crest's.
    vec3 horizon;
    float ripple;
    vec2 per_pixel;
    vec2 shadow_texels;     // In metres, for each cascade.
    vec2 foam_centre;
    float foam_scale;
    float foam;             // 1 if the scene has foam.
    uint wave_count;
    float silt;             // How much of what is just under the surface it hides from above.
    vec2 shadow_step;       // One texel of the shadow map.
    vec4 breaking;          // One over the usual squeeze, the multiple of it that breaks, and how much foam lingers.
    vec4 flood_box[3];      // The rows that map the box of the hull whose water the eye is in to a cube from -1 to 1.
    float flood_depth;      // How far that water's surface is above the eye. It is 0 if the eye is in none.
    uint sees_air;          // 0 if no ray can pass through a hull's air under the sea.
    uvec2 room;             // The boat and the dry space that the eye is in. The boat is out of range if there is none.
    vec4 layers[LAYER_COUNT]; // How each layer of noise is turned and scaled, then where it has drifted.
    Wave leading[LEADING_WAVES]; // The highest waves, which pixels can afford.
} frame;

layout(set = FRAME_SET, binding = 2) uniform sampler2D noise_map; // Slope in x and z, clouds, cells.

// Vulkan only promises an accurate cosine and sine within half a turn of zero, so all angles come through here.
vec2 cos_sin(float angle) {
    float reduced = (fract(angle / (2.0 * PI) + 0.5) - 0.5) * 2.0 * PI;
    return vec2(cos(reduced), sin(reduced));
}

vec2 turn(vec2 v, vec2 by) { return vec2(v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x); }
vec2 layer_at(uint layer, vec2 xz) { return turn(xz, frame.layers[layer].xy) + frame.layers[layer].zw; }

// A horizontal camera often has vertices exactly beside it, and SwiftShader mis-draws a triangle with a w of zero.
vec4 project(vec3 p) {
    vec4 clip = frame.view_projection * vec4(p, 1);
    return vec4(clip.xyz, abs(clip.w) < 1e-5 ? -3e-4 : clip.w);
}

vec3 ray_through(vec2 uv) {
    return frame.forward + frame.right * (2.0 * uv.x - 1.0) + frame.up * (1.0 - 2.0 * uv.y);
}

#endif
