// One vertex of the sea.
#include "grid.glsl"
#define DRYHULL_SET MASK_SET
#include <dryhull.glsl>

layout(set = FRAME_SET, binding = 1, std430) readonly buffer Waves { Wave waves[]; };

struct SeaVertex {
    vec2 rest;
    vec3 position;
    vec3 shape;  // The slope in x and z and the squeeze, of the waves that pixels leave to vertices.
    float drop;
};

void add_wave(inout SeaVertex vertex, Wave wave, float range, bool with_shape) {
    // It depends on the distance alone, so levels of detail agree where they meet.
    float weight = 1.0 - smoothstep(1.0, 2.0, range / wave.fade_from);
    vec2 turned = weight * cos_sin(dot(wave.wave_vector, vertex.rest) + wave.phase);
    vertex.position += vec3(wave.chop * turned.x, wave.amplitude * turned.y).xzy;
    if (with_shape) vertex.shape += vec3(wave.wave_vector * wave.amplitude * turned.x, dot(wave.chop, wave.wave_vector) * turned.y);
}

SeaVertex sea_vertex() {
    SeaVertex vertex = SeaVertex(grid_vertex(), vec3(0), vec3(0), 0.0);
    float range = grid_distance(vertex.rest);
    for (int i = 0; i < LEADING; i++) add_wave(vertex, frame.leading[i], range, !FINE);
    for (uint i = LEADING; i < frame.wave_count; i++) add_wave(vertex, waves[i], range, true);
    vertex.position += vec3(vertex.rest.x, plane.height, vertex.rest.y);
    vertex.drop = MODE == SEA_PUSHED ? dryhull_push_down(vertex.position) : 0.0;
    if (MODE == SEA_PUSHED && !FLAT) {
        float step = 0.5 * tile.z;
        vec2 beside = vec2(dryhull_push_down(vertex.position + vec3(step, 0, 0)), dryhull_push_down(vertex.position + vec3(0, 0, step)));
        vertex.shape.xy += (vertex.drop - beside) / step;
    }
    vertex.position.y -= vertex.drop;
    return vertex;
}
