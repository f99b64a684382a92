// One vertex of a horizontal plane that reaches the horizon. See grid.rs.
#include "frame.glsl"

layout(push_constant) uniform Plane {
    vec4 edges;     // The lowest x and z of all tiles, then the highest.
    vec2 anchor;    // What tiles are relative to.
    float height;   // Relative to the eye.
    float eye_gap;  // The least distance from the eye to the surface.
} plane;

layout(location = 0) in vec4 tile;  // Its corner, its cell, and the distance at which it has become the next level.
layout(location = 1) in vec4 morph; // One over the distance that this takes.

float grid_distance(vec2 at) { return length(vec3(at, plane.eye_gap)); }

// Corners and cells are small multiples of powers of two, so tiles agree on a shared vertex to the bit.
vec2 grid_vertex() {
    ivec2 index = ivec2(gl_VertexIndex % int(TILE_CELLS + 1), gl_VertexIndex / int(TILE_CELLS + 1));
    precise vec2 at = tile.xy + vec2(index) * tile.z;
    float coarse = 1.0 - clamp((tile.w - grid_distance(at + plane.anchor)) * morph.x, 0.0, 1.0);
    at -= vec2(index & 1) * tile.z * coarse;
    // The outermost vertices go straight away from the eye, so no triangle spans a wide angle.
    bool on_edge = any(lessThanEqual(at, plane.edges.xy)) || any(greaterThanEqual(at, plane.edges.zw));
    precise vec2 placed = (at + plane.anchor) * (on_edge ? HORIZON_STRETCH : 1.0);
    return placed;
}
