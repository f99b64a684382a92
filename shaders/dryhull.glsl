// dryhull: is this point inside a boat? This file compiles as GLSL and as HLSL, in any stage.
//
//     #define DRYHULL_SET 1        // where the set from Mask::prepare is bound; 0 by default
//     #define DRYHULL_BINDING 0    // the first of five bindings, as in MaskOptions; 0 by default
//     #include "dryhull.glsl"
//     ...
//     if (dryhull_dry_seen(position, eye)) discard;
//
// Positions are in the host's world axes, less the origin given to Mask::set_boats. Names that
// start with dryhull_ are public, and names that start with dh_ are not.
#ifndef DRYHULL_GLSL
#define DRYHULL_GLSL

#ifndef DRYHULL_SET
#define DRYHULL_SET 0
#endif
#ifndef DRYHULL_BINDING
#define DRYHULL_BINDING 0
#endif

// glslang defines GLSL's macros for HLSL too, but gives it version 500.
#if !defined(GL_core_profile) && !defined(GL_ES)
#define DH_HLSL
#elif __VERSION__ == 500
#define DH_HLSL
#endif

#ifdef DH_HLSL
#define vec2 float2
#define vec3 float3
#define vec4 float4
#define uvec2 uint2
#define ivec3 int3
#define inversesqrt rsqrt
#endif

struct dh_Frame {
    vec4 low;       // The box around all boats.
    vec4 high;
    vec4 up;
    vec4 across;    // The axes of the level grid, in grid cells per world unit.
    vec4 along;
    vec4 texel;     // One over the atlas's size.
    float zero;     // How the atlas encodes distances.
    float near_codes;
    float near_cells_per_code;
    float far_cells_per_code;
    float footprint_cells_per_code;
    float short_share;  // Of a sample's offset, where it might leave through an open top.
    float brim_reach;   // How many cells from a top its brim has a say.
    float brim_cells_per_code;
    float brim_rows_per_cell;
    uint stride;    // Cell (i, j) is link 1 + ((i + j * stride) & wrap).
    uint wrap;
    uint boats;
};

struct dh_Boat {
    vec4 x;         // The rows of the map from the world to the hull's nodes.
    vec4 y;
    vec4 z;
    uint corner;    // Where the distances lie in the atlas.
    uint last;      // A byte for each axis of the last node, then the layer at which tops come near.
    float seen_offset;
    uint levels;    // The link that holds space 0's water level, or 0 with no flooding.
    uint labels;    // Where the labels lie in the atlas, if there are several spaces.
    uint spaces;
    uint footprint; // Where the push-down outline lies in the atlas.
    float push_depth;
    float push_spread;
    float push_sharpness;
    float push_fade;
    uint brim;      // Where the brim lies in the atlas.
};

// A brim has a top's level, its rise over an even and over an odd level, then the walls' distances
// at and under that top.
#define DH_NO_BRIM 0xffffffffu
#define DH_NO_LEVEL 255.0
#define DH_RISE_ROW 1.0
#define DH_WALL_ROW 3.0
#define DH_LAST_ROW 5.0

// One boat in the list of one cell. A cell has 4x4 squares, and `squares` has a bit for each that the
// boat's volume reaches, then one for each that it pushes down. A water level is stored as a link
// too: its height in `boat`, and in `next` whether the space is open to the sea.
struct dh_Link {
    uint squares;
    uint boat;
    uint next;      // 0 ends the list.
};
#define DH_VOLUME 0xffffu
#define DH_PUSH_DOWN_SHIFT 16u
#define DH_FAR 1e30

#ifdef DH_HLSL
[[vk::binding(DRYHULL_BINDING, DRYHULL_SET)]] cbuffer dh_FrameBlock { dh_Frame dh_frame; };
[[vk::binding(DRYHULL_BINDING + 1, DRYHULL_SET)]] StructuredBuffer<dh_Boat> dh_boats;
[[vk::binding(DRYHULL_BINDING + 2, DRYHULL_SET)]] StructuredBuffer<dh_Link> dh_links;
[[vk::binding(DRYHULL_BINDING + 3, DRYHULL_SET)]] Texture3D<float> dh_atlas;
[[vk::binding(DRYHULL_BINDING + 4, DRYHULL_SET)]] SamplerState dh_sampler;
float dh_filter(vec3 at) { return dh_atlas.SampleLevel(dh_sampler, at, 0.0); }
float dh_texel(ivec3 at) { return dh_atlas.Load(int4(at, 0)); }
float dh_float(uint bits) { return asfloat(bits); }
uint dh_bits(float value) { return asuint(value); }
#else
layout(set = DRYHULL_SET, binding = DRYHULL_BINDING, std140) uniform dh_FrameBlock { dh_Frame dh_frame; };
layout(set = DRYHULL_SET, binding = DRYHULL_BINDING + 1, std430) readonly buffer dh_Boats { dh_Boat dh_boats[]; };
layout(set = DRYHULL_SET, binding = DRYHULL_BINDING + 2, std430) readonly buffer dh_Links { dh_Link dh_links[]; };
layout(set = DRYHULL_SET, binding = DRYHULL_BINDING + 3) uniform texture3D dh_atlas;
layout(set = DRYHULL_SET, binding = DRYHULL_BINDING + 4) uniform sampler dh_sampler;
float dh_filter(vec3 at) { return textureLod(sampler3D(dh_atlas, dh_sampler), at, 0.0).r; }
float dh_texel(ivec3 at) { return texelFetch(sampler3D(dh_atlas, dh_sampler), at, 0).r; }
float dh_float(uint bits) { return uintBitsToFloat(bits); }
uint dh_bits(float value) { return floatBitsToUint(value); }
#endif

float dh_least(vec3 v) { return min(v.x, min(v.y, v.z)); }
float dh_most(vec3 v) { return max(v.x, max(v.y, v.z)); }
vec3 dh_unpack(uint bits) { return vec3(ivec3(bits & 0xffu, (bits >> 8) & 0xfffu, bits >> 20)); }

// A whole number as an integer, right in its low 23 bits. Drivers on a CPU convert lane by lane.
uint dh_whole(float value) {
    const float range = 8388608.0;
    return dh_bits(value - range * floor(value / range) + range);
}

// Where a point is in the level grid, in cells.
vec2 dh_level(vec3 v) { return vec2(dot(v, dh_frame.across.xyz), dot(v, dh_frame.along.xyz)); }

// The link at which the list of a cell starts.
uint dh_cell_link(vec2 cell) { return 1u + ((dh_whole(cell.x) + dh_whole(cell.y) * dh_frame.stride) & dh_frame.wrap); }

// The first link of the boats that may hold p, or 0.
uint dh_first_link(vec3 p) {
    bool near_boats = dh_least(min(p - dh_frame.low.xyz, dh_frame.high.xyz - p)) >= 0.0;
    return near_boats ? dh_cell_link(floor(dh_level(p))) : 0u;
}

// The bit of the square that holds a point of the level grid.
uint dh_square(vec2 at) {
    vec2 square = min(floor(4.0 * (at - floor(at))), 3.0);
    return 1u << (dh_whole(square.x + 4.0 * square.y) & 15u);
}

vec3 dh_last(dh_Boat boat) { return vec3(ivec3(boat.last & 0xffu, (boat.last >> 8) & 0xffu, (boat.last >> 16) & 0xffu)); }
bool dh_is_high(dh_Boat boat, float y) { return y >= float(int(boat.last >> 24)); }
vec3 dh_turn(dh_Boat boat, vec3 v) { return vec3(dot(boat.x.xyz, v), dot(boat.y.xyz, v), dot(boat.z.xyz, v)); }
vec3 dh_node(dh_Boat boat, vec3 p) { return dh_turn(boat, p) + vec3(boat.x.w, boat.y.w, boat.z.w); }
vec3 dh_clamp(dh_Boat boat, vec3 node) { return clamp(node, vec3(0.0, 0.0, 0.0), dh_last(boat)); }

// How many cells a point lies beyond the hull's box. It is negative inside.
float dh_beyond(dh_Boat boat, vec3 node) { return dh_most(max(-node, node - dh_last(boat))); }

float dh_code(uint corner, vec3 node) {
    return 255.0 * dh_filter((dh_unpack(corner) + node + 0.5) * dh_frame.texel.xyz);
}

bool dh_encloses(dh_Boat boat, vec3 node) {
    if (dh_beyond(boat, node) >= 0.0) return false;
    return dh_code(boat.corner, node) < dh_frame.zero;
}

// The signed distance in cells, negative where it is enclosed, and never an overestimate.
float dh_distance(dh_Boat boat, vec3 node) {
    float code = dh_code(boat.corner, dh_clamp(boat, node)) - dh_frame.zero;
    float near_part = clamp(code, -dh_frame.near_codes, dh_frame.near_codes);
    return near_part * dh_frame.near_cells_per_code + (code - near_part) * dh_frame.far_cells_per_code;
}

uint dh_space(dh_Boat boat, vec3 node) {
    if (boat.spaces < 2u) return 0u;
    return min(uint(dh_code(boat.labels, floor(dh_clamp(boat, node) + 0.5)) + 0.5), boat.spaces - 1u);
}

// How far p lies under the water that is inside the boat. It is negative above it.
float dh_flood_depth(dh_Boat boat, vec3 node, vec3 p) {
    if (boat.levels == 0u) return -DH_FAR;
    return dh_float(dh_links[boat.levels + dh_space(boat, node)].boat) - dot(p, dh_frame.up.xyz);
}

bool dh_swamped(dh_Boat boat, vec3 node) {
    if (boat.levels == 0u) return false;
    return dh_links[boat.levels + dh_space(boat, node)].next != 0u;
}

// No opaque wall stands between a visible fragment and the eye, so a point nearer to the eye is on
// the same side of the wall, and usually further from it. The field's error hides behind the hull.
vec3 dh_offset(vec3 to_eye, float cells) {
    return to_eye * min(1.0, cells * inversesqrt(max(dot(to_eye, to_eye), 1e-12)));
}

// That point, for a question that has no use for the brim.
vec3 dh_seen_node(dh_Boat boat, vec3 p, vec3 eye) {
    vec3 node = dh_node(boat, p);
    float share = dh_is_high(boat, node.y) ? dh_frame.short_share : 1.0;
    return node + dh_offset(dh_turn(boat, eye - p), share * boat.seen_offset);
}

// How many cells a point lies under the open top in its column.
float dh_under_top(dh_Boat boat, vec3 node) {
    if (boat.brim == DH_NO_BRIM) return DH_FAR;
    vec3 column = dh_clamp(boat, vec3(node.x, 0.0, node.z));
    float level = floor(255.0 * dh_texel(ivec3(dh_unpack(boat.brim) + column)) + 0.5);
    column.y = DH_RISE_ROW + level - 2.0 * floor(0.5 * level);
    float top = 2.0 * level - 2.0 + dh_code(boat.brim, column) * dh_frame.brim_cells_per_code;
    return level == DH_NO_LEVEL ? DH_FAR : top - node.y;
}

// The boat is read anew in each branch, so that most fragments load less of it.
bool dh_keeps_sea_out(uint index, vec3 p, vec3 eye) {
    dh_Boat boat = dh_boats[index];
    vec3 node = dh_node(boat, p);
    vec3 to_eye = dh_turn(boat, eye - p);
    vec3 offset = dh_offset(to_eye, boat.seen_offset);
    uint corner = boat.corner;
    float row = node.y + offset.y;
    bool is_over_top = false;
    if (dh_is_high(boat, node.y)) {
        boat.brim = dh_boats[index].brim;
        float depth = dh_under_top(boat, node);
        bool by_top = abs(depth) < dh_frame.brim_reach;
        is_over_top = by_top && depth <= 0.0;
        // Over the rim no wall would keep the sample on its side, so it stops half-way to the top.
        offset = by_top ? offset * depth / max(2.0 * offset.y, max(depth, 1e-6))
            : dh_offset(to_eye, dh_frame.short_share * boat.seen_offset);
        float wall_row = DH_WALL_ROW + (min(depth, dh_frame.brim_reach) - offset.y) * dh_frame.brim_rows_per_cell;
        bool in_brim = by_top && wall_row < DH_LAST_ROW;
        corner = in_brim ? boat.brim : corner;
        row = in_brim ? wall_row : node.y + offset.y;
    }
    node += offset;
    if (is_over_top || dh_beyond(boat, node) >= 0.0) return false;
    if (dh_code(corner, vec3(node.x, row, node.z)) >= dh_frame.zero) return false;
    return !dh_swamped(dh_boats[index], node);
}

// Whether p is in the air inside a hull. It depends on no view, and Fleet::is_dry agrees with it.
bool dryhull_dry(vec3 p) {
    bool dry = false;
    uint square = dh_square(dh_level(p));
    for (uint at = dh_first_link(p); at != 0u && !dry; at = dh_links[at].next) {
        if ((dh_links[at].squares & square) == 0u) continue;
        dh_Boat boat = dh_boats[dh_links[at].boat];
        vec3 node = dh_node(boat, p);
        if (dh_encloses(boat, node)) dry = dh_flood_depth(boat, node, p) <= 0.0;
    }
    return dry;
}

// Whether to discard a fragment of sea, foam or spray at p, seen from eye. A partly flooded space
// still keeps the sea's surface out, since its water has a surface of its own.
bool dryhull_dry_seen(vec3 p, vec3 eye) {
    bool dry = false;
    uint at = dh_first_link(p);
    // Recent lavapipe skips an `if` that no lane takes, but runs the rest of a loop that all have left.
    if (at != 0u) {
        uint square = dh_square(dh_level(p));
        do {
            if ((dh_links[at].squares & square) != 0u) {
                dry = dh_keeps_sea_out(dh_links[at].boat, p, eye);
            }
            at = dh_links[at].next;
        } while (at != 0u && !dry);
    }
    return dry;
}

// Vulkan's standard sample locations, from the pixel's centre. Each digit is a sixteenth of a pixel.
vec2 dh_sample_offset(uint samples, uint index) {
    uvec2 digits = uvec2(0x88888888u, 0x88888888u);
    if (samples == 2u) digits = uvec2(0x4cu, 0x4cu);
    if (samples == 4u) digits = uvec2(0xa2e6u, 0xea62u);
    if (samples == 8u) digits = uvec2(0xfb135d79u, 0x1f7d39b5u);
    return vec2((digits >> (4u * (index & 7u))) & 15u) / 16.0 - 0.5;
}

// dryhull_dry_seen for each sample of a pixel, with a bit set where the sea stays. Write it to
// gl_SampleMask[0] or SV_Coverage. dx and dy are p's screen derivatives.
uint dryhull_sea_samples(vec3 p, vec3 dx, vec3 dy, vec3 eye, uint samples) {
    uint kept = (1u << samples) - 1u;
    uint at = dh_first_link(p);
    if (at != 0u) {
        vec2 level = dh_level(p);
        vec2 spread = 0.5 * (abs(dh_level(dx)) + abs(dh_level(dy)));
        // The squares at the pixel's corners, or all of them for a pixel that is wider than one.
        uint squares = dh_square(level - spread) | dh_square(level + spread)
            | dh_square(level + vec2(spread.x, -spread.y)) | dh_square(level + vec2(-spread.x, spread.y));
        if (max(spread.x, spread.y) > 0.125) squares = DH_VOLUME;

        // One lookup settles a pixel that is clear of every wall.
        bool settled = true;
        do {
            if ((dh_links[at].squares & squares) != 0u) {
                dh_Boat boat = dh_boats[dh_links[at].boat];
                vec3 node = dh_seen_node(boat, p, eye);
                float reach = 0.5 * (length(dh_turn(boat, dx)) + length(dh_turn(boat, dy)));
                if (dh_is_high(boat, node.y + reach + boat.seen_offset)) reach += dh_frame.brim_reach;
                if (dh_beyond(boat, node) <= reach) {
                    float cells = dh_distance(boat, node);
                    if (abs(cells) <= reach) settled = false;
                    else if (cells < 0.0 && !dh_swamped(boat, node)) kept = 0u;
                }
            }
            at = dh_links[at].next;
        } while (at != 0u);

        if (!settled && kept != 0u) {
            uint index = 0u;
            do {
                vec2 offset = dh_sample_offset(samples, index);
                if (dryhull_dry_seen(p + offset.x * dx + offset.y * dy, eye)) kept &= ~(1u << index);
            } while (++index < samples);
        }
    }
    return kept;
}

// Whether a fragment at p belongs to one space of one boat: it clips the water inside that space.
// boat_index counts the boats as they were given to Mask::set_boats, and that boat must be flooded.
bool dryhull_in_space(uint boat_index, uint space, vec3 p, vec3 eye) {
    if (boat_index >= dh_frame.boats) return false;
    dh_Boat boat = dh_boats[boat_index];
    vec3 node = dh_seen_node(boat, p, eye);
    if (boat.levels == 0u || !dh_encloses(boat, node)) return false;
    return dh_space(boat, node) == space;
}

// How far to lower a vertex of the sea at p, for the boats that push it down.
float dryhull_push_down(vec3 p) {
    float drop = 0.0;
    uint square = dh_square(dh_level(p)) << DH_PUSH_DOWN_SHIFT;
    for (uint at = dh_first_link(p); at != 0u; at = dh_links[at].next) {
        if ((dh_links[at].squares & square) == 0u) continue;
        dh_Boat boat = dh_boats[dh_links[at].boat];
        vec3 node = dh_node(boat, p);
        vec3 held = dh_clamp(boat, node);
        float code = dh_code(boat.footprint, vec3(held.x, 0.0, held.z)) - dh_frame.zero;
        float outside = code * dh_frame.footprint_cells_per_code + length((node - held).xz);
        float edge = smoothstep(0.0, 1.0, (boat.push_spread - outside) * boat.push_sharpness);
        // A boat in the air or far under water leaves no pit.
        float fade = max(0.0, 1.0 - abs(node.y - held.y) * boat.push_fade);
        drop = max(drop, boat.push_depth * edge * fade);
    }
    return drop;
}

// Where the line from start along direction enters and leaves a box.
vec2 dh_cross_box(vec3 start, vec3 direction, vec3 low, vec3 high) {
    vec3 per_unit = (2.0 * step(0.0, direction) - 1.0) / max(abs(direction), 1e-12);
    vec3 a = (low - start) * per_unit;
    vec3 b = (high - start) * per_unit;
    return vec2(dh_most(min(a, b)), dh_least(max(a, b)));
}

// What a ray learns at one point. Lengths are in world units along the ray.
struct dh_Sounding {
    float to_air;   // The signed distance to the air in any hull, negative within it.
    float stride;   // How far it may go before it looks again.
    bool by_wall;   // Whether it is within the field's error of that air.
};

dh_Sounding dh_sound(vec3 p, vec3 direction) {
    vec2 at = dh_level(p);
    vec2 heading = dh_level(direction);
    vec2 cell = floor(at);
    vec2 to_edge = abs(cell + step(0.0, heading) - at) / max(abs(heading), 1e-12);

    dh_Sounding here;
    here.to_air = DH_FAR;
    here.by_wall = false;
    float wet_stride = min(to_edge.x, to_edge.y) + 1e-3 / length(dh_frame.across.xyz);
    float dry_stride = 0.0;
    for (uint link = dh_cell_link(cell); link != 0u; link = dh_links[link].next) {
        if ((dh_links[link].squares & DH_VOLUME) == 0u) continue;
        dh_Boat boat = dh_boats[dh_links[link].boat];
        vec3 node = dh_node(boat, p);
        vec3 way = dh_turn(boat, direction);
        float cell_length = inversesqrt(dot(way, way));
        if (dh_beyond(boat, node) > 0.5) {
            vec2 span = dh_cross_box(node, way, vec3(0.0, 0.0, 0.0), dh_last(boat));
            if (span.x > 0.0 && span.x <= span.y) wet_stride = min(wet_stride, span.x);
            continue;
        }
        float to_wall = dh_distance(boat, node) * cell_length;
        float under = dh_flood_depth(boat, node, p);
        float to_air = max(to_wall, under);
        float stride = max(abs(to_air), 0.5 * cell_length);
        // The field does not show the bulkhead between two spaces with different levels.
        if (boat.levels != 0u && boat.spaces > 1u) stride = max(to_wall, cell_length);
        here.to_air = min(here.to_air, to_air);
        here.by_wall = here.by_wall || (to_wall < 0.5 * cell_length && under <= 0.0);
        if (to_air < 0.0) dry_stride = max(dry_stride, stride);
        else wet_stride = min(wet_stride, stride);
    }
    here.stride = here.to_air < 0.0 ? dry_stride : wet_stride;
    return here;
}

// How much of a segment that lies below the sea is in water: its length, less the air in any hull.
// End it where the fog is complete. What lies past DRYHULL_MAX_STEPS lookups counts as water.
#ifndef DRYHULL_MAX_STEPS
#define DRYHULL_MAX_STEPS 1024
#endif
float dryhull_wet_length(vec3 start, vec3 end) {
    float whole = distance(start, end);
    if (whole <= 0.0 || dh_frame.low.x > dh_frame.high.x) return whole;
    vec3 direction = (end - start) / whole;
    vec2 span = dh_cross_box(start, direction, dh_frame.low.xyz, dh_frame.high.xyz);
    float t = max(span.x, 0.0);
    float stop = min(span.y, whole);
    if (t >= stop) return whole;

    bool always_by_wall = t == 0.0 && stop == whole;
    float dry = 0.0;
    float before = DH_FAR;
    float stride = 0.0;
    for (int steps = 0; steps < DRYHULL_MAX_STEPS; steps++) {
        dh_Sounding here = dh_sound(start + t * direction, direction);
        // The share of the last stride that was dry, taking the distance as linear along it.
        dry += stride * -(min(before, 0.0) + min(here.to_air, 0.0)) / max(abs(before) + abs(here.to_air), 1e-20);
        always_by_wall = always_by_wall && here.by_wall;
        if (t >= stop) break;
        before = here.to_air;
        float reached = min(t + max(here.stride, 1e-6 * t), stop);
        stride = reached - t;
        t = reached;
    }
    // A ray that ends on the inside of a thin wall may poke through the field. That is not water.
    return always_by_wall && dry > 0.0 && t >= stop ? 0.0 : max(whole - dry, 0.0);
}

#ifdef DH_HLSL
#undef vec2
#undef vec3
#undef vec4
#undef uvec2
#undef ivec3
#undef inversesqrt
#endif
#endif
