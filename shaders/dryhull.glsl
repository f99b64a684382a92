// dryhull: is this point inside a boat? This file compiles as GLSL 4.30, GLSL ES 3.10, HLSL and Slang, in
// any stage. dryhull.wgsl is made from it.
//
//     #define DRYHULL_SET 1        // where the set from Mask::prepare is bound; 0 by default
//     #define DRYHULL_BINDING 0    // the first of two bindings, as in MaskOptions; 0 by default
//     #include "dryhull.glsl"
//     ...
//     if (dryhull_dry_seen(position, eye)) discard;
//
// Positions are in the host's world axes, less the origin given to set_boats. Names that start with
// dryhull_ are public, and names that start with dh_ are not.
//
// It reads two arrays of uvec4 records, which docs/layout.md describes: the frame's boats, and the
// hulls. A lookup finds the boats near a point in a level grid, moves the point into each one's hull,
// reads that hull's own grid, and follows a few planes down to a label: sea, solid or a space.

#ifndef DRYHULL_GLSL
#define DRYHULL_GLSL

// The layout of the records that this file reads. The frame's first word is the library's.
#define DRYHULL_LAYOUT_VERSION 3u

// A host that knows its library's layout when it compiles this file defines DRYHULL_LIBRARY_LAYOUT as that.
#ifdef DRYHULL_LIBRARY_LAYOUT
#if DRYHULL_LIBRARY_LAYOUT != 3
#error dryhull.glsl is from another release than the dryhull library. Take both from the same one.
#endif
#endif

// A host that draws gaps in a pass of its own, with dryhull_gap, defines this as 1 or as a specialisation
// constant. The other functions then discard those fragments, and follow no ray.
#ifndef DRYHULL_GAP_PASS
#define DRYHULL_GAP_PASS 0
#endif

#ifndef DRYHULL_SET
#define DRYHULL_SET 0
#endif
// Before GLSL 4.40, on ES and for DXIL, a binding must be a literal. There, a host that moves the first
// names the next too.
#ifndef DRYHULL_NEXT_BINDING
#ifdef DRYHULL_BINDING
#define DRYHULL_NEXT_BINDING DRYHULL_BINDING + 1
#define DH_NEXT_IS_A_SUM
#else
#define DRYHULL_NEXT_BINDING 1
#endif
#endif
#ifndef DRYHULL_BINDING
#define DRYHULL_BINDING 0
#endif

// DXC and Slang name themselves. glslang defines GLSL's macros for HLSL too, but gives it version 500.
// Any other compiler of HLSL needs DRYHULL_HLSL defined.
#ifndef DRYHULL_HLSL
#if defined(__HLSL_VERSION) || defined(__SLANG__)
#define DRYHULL_HLSL
#elif defined(GL_core_profile)
#if __VERSION__ == 500
#define DRYHULL_HLSL
#endif
#endif
#endif

#ifdef DRYHULL_HLSL
// GLSL's names for its types, until the end of this file. Those that the host defines are left alone.
#ifndef vec2
#define vec2 float2
#define DH_OWNS_VEC2
#endif
#ifndef vec3
#define vec3 float3
#define DH_OWNS_VEC3
#endif
#ifndef vec4
#define vec4 float4
#define DH_OWNS_VEC4
#endif
#ifndef uvec2
#define uvec2 uint2
#define DH_OWNS_UVEC2
#endif
#ifndef uvec4
#define uvec4 uint4
#define DH_OWNS_UVEC4
#endif
#ifndef ivec2
#define ivec2 int2
#define DH_OWNS_IVEC2
#endif
#define DH_FLOAT asfloat
#define DH_MIX lerp
#define DH_RSQRT rsqrt
#else
// The records are 32 bits wide, whatever the host's default. A host that wants less says so after this file.
precision highp float;
precision highp int;
#define DH_FLOAT uintBitsToFloat
#define DH_MIX mix
#define DH_RSQRT inversesqrt
#endif

// A host that binds the records in its own way defines both of these to read one.
#ifndef DRYHULL_FRAME
#ifdef DRYHULL_HLSL
// The attribute is for SPIR-V, and the register for DXIL.
#if defined(__hlsl_dx_compiler) && !defined(DH_NEXT_IS_A_SUM)
#define DH_PASTE(letters, number) letters##number
#define DH_REGISTER(binding, set) : register(DH_PASTE(t, binding), DH_PASTE(space, set))
#else
#define DH_REGISTER(binding, set)
#endif
[[vk::binding(DRYHULL_BINDING, DRYHULL_SET)]]
StructuredBuffer<uint4> dh_frame DH_REGISTER(DRYHULL_BINDING, DRYHULL_SET);
[[vk::binding(DRYHULL_NEXT_BINDING, DRYHULL_SET)]]
StructuredBuffer<uint4> dh_hulls DH_REGISTER(DRYHULL_NEXT_BINDING, DRYHULL_SET);
#else
// OpenGL has no sets.
#if !defined(VULKAN) && (defined(GL_core_profile) || defined(GL_ES))
#define DH_IN_SET std430
#else
#define DH_IN_SET std430, set = DRYHULL_SET
#endif
layout(DH_IN_SET, binding = DRYHULL_BINDING) restrict readonly buffer dh_Frame { uvec4 dh_frame[]; };
layout(DH_IN_SET, binding = DRYHULL_NEXT_BINDING) restrict readonly buffer dh_Hulls { uvec4 dh_hulls[]; };
#endif
#define DRYHULL_FRAME(index) dh_frame[index]
#define DRYHULL_HULLS(index) dh_hulls[index]
#endif

// The frame's first records.
#define DH_LOW 0u           // xyz: the box around all boats. w: the layout's version.
#define DH_HIGH 1u          // w: the number of boats.
#define DH_ACROSS 2u        // xyz: the level grid's axes, in cells per world unit. w: the stride of its rows.
#define DH_ALONG 3u         // w: the number of its lists, less one.
#define DH_UP 4u            // xyz: the direction of the sky. w: the first boat's record.
#define DH_FIRST_LIST 5u
// A boat's records. The first three are the rows of the map from the world to its hull's grid.
#define DH_GRID 3u          // xyz: the grid's size. w: its first record among the hulls.
#define DH_WATER 4u         // x, y: the lowest cap in the world and in the grid. z: space 0's water, or 0. w: its volume.
#define DH_PUSH 5u          // The push-down's depth, spread, sharpness and fade.
#define DH_OUTLINE 6u       // x: the push-down outline's first record among the hulls. y: its texels per cell.
#define DH_BOAT_RECORDS 7u

// A cell of the level grid has 4x4 squares. Each link of its list has in x a bit for each square that
// its boat's volume reaches, then one for each that it pushes down. y is the boat's record, z the next
// link or 0, and w is 1.0 unless the boat is see-through.
#define DH_VOLUME 0xffffu
#define DH_PUSH_DOWN_SHIFT 16u

// Labels. From DH_FIRST_RECORD up, a plane's child is another record.
#define DH_SEA 0u
#define DH_SOLID 1u
#define DH_FIRST_SPACE 2u
#define DH_FIRST_RECORD 65536u
// The length of a stored normal, and the bits of the least tolerance.
#define DH_UNIT 32767.0
#define DH_LEAST_TOLERANCE 0x39800000u
// A plane's flags: it is a cap or lies beside one, and it stands for triangles.
#define DH_AT_CAP 1u
#define DH_WALL 2u
// A ray that leaves a leaf is looked up again this many cells further on.
#define DH_STEP_PAST 0.001
// The most leaves that a ray is followed through in search of a cap.
#define DH_MOST_GAP_STEPS 96u
#define DH_MOST_DEPTH_STEPS 256u
// How far behind a wall a gap's depth is put, as a share of its distance, and the least cosine allowed for.
#define DH_DEPTH_BIAS 0.00003
#define DH_LEAST_COSINE 0.001
// And at least this many world units along the ray, so that what stands right at a cap has no fringe of sea.
#define DH_GAP_MARGIN 0.0095
// Two hulls that meet mouth to mouth may be this many cells apart, and this many may lie in a row.
#define DH_JOINT 0.05
#define DH_MOST_JOINTS 8u
// The push-down outline's byte on the outline, and its steps in a texel.
#define DH_OUTLINE_ZERO 127.5
#define DH_OUTLINE_STEPS 2.0
#define DH_FAR 1e30

vec4 dh_floats(uint record) { return DH_FLOAT(DRYHULL_FRAME(record)); }
float dh_least(vec3 v) { return min(v.x, min(v.y, v.z)); }
float dh_most(vec3 v) { return max(v.x, max(v.y, v.z)); }
float dh_height(vec3 p) { return dot(p, dh_floats(DH_UP).xyz); }

// Whether the bytes come from the release that this file does. If not, dryhull_dry_seen cuts the whole
// sea into a chequerboard, and the other functions find no boat.
bool dryhull_matches() { return DRYHULL_FRAME(DH_LOW).w == DRYHULL_LAYOUT_VERSION; }

// The first record of a boat, by its place among those given to set_boats.
uint dh_boat(uint index) { return DRYHULL_FRAME(DH_UP).w + index * DH_BOAT_RECORDS; }

// Where a point is in the level grid, in cells.
vec2 dh_level(vec3 v) { return vec2(dot(v, dh_floats(DH_ACROSS).xyz), dot(v, dh_floats(DH_ALONG).xyz)); }

// The link at which the list of a cell starts.
uint dh_list(ivec2 cell) {
    return DH_FIRST_LIST + ((uint(cell.x) + uint(cell.y) * DRYHULL_FRAME(DH_ACROSS).w) & DRYHULL_FRAME(DH_ALONG).w);
}

bool dh_is_near_boats(vec3 p, float reach) {
    return dh_least(min(p - dh_floats(DH_LOW).xyz, dh_floats(DH_HIGH).xyz - p)) >= -reach && dryhull_matches();
}

// The first link of the boats that may hold p, and the bit of its square.
uvec2 dh_find(vec3 p) {
    ivec2 square = ivec2(floor(4.0 * dh_level(p)));
    return uvec2(dh_list(square >> 2), 1u << uint((square.x & 3) + 4 * (square.y & 3)));
}

// A point and a direction in the grid of one boat's hull.
struct dh_Local {
    vec3 at;
    vec3 to_eye;
    vec3 size;
    uint grid;
};

dh_Local dh_local(uint boat, vec3 p, vec3 to_eye) {
    vec4 x = dh_floats(boat);
    vec4 y = dh_floats(boat + 1u);
    vec4 z = dh_floats(boat + 2u);
    uvec4 grid = DRYHULL_FRAME(boat + DH_GRID);
    dh_Local here;
    here.at = vec3(dot(x.xyz, p) + x.w, dot(y.xyz, p) + y.w, dot(z.xyz, p) + z.w);
    here.to_eye = vec3(dot(x.xyz, to_eye), dot(y.xyz, to_eye), dot(z.xyz, to_eye));
    here.size = DH_FLOAT(grid.xyz);
    here.grid = grid.w;
    return here;
}

// How many cells a point lies beyond the hull's grid. It is negative inside.
float dh_beyond(dh_Local here) { return dh_most(max(-here.at, here.at - here.size)); }

// What a lookup learns. Each caller uses a part, and the compiler drops the rest.
struct dh_Leaf {
    uint label;
    float exit;         // How far the ray goes on before the label may change, in multiples of its direction.
    uint flags;         // Those of all the planes on the way down the tree.
    uint passed;        // Bit n is set if the ray has just come through a plane whose flags are n.
    float wall_rate;    // How fast it leaves the wall that it has just come through. DH_UNIT is head on.
    float clearance;    // How many cells in any direction have the same label, at least.
};

// Looks up a point that is in the grid. `way` is the direction of a ray through it.
dh_Leaf dh_leaf(dh_Local here, vec3 way) {
    dh_Leaf leaf;
    leaf.exit = DH_FAR;
    leaf.flags = 0u;
    leaf.passed = 0u;
    leaf.wall_rate = DH_UNIT;
    leaf.clearance = DH_FAR;
    vec3 cell = floor(here.at);
    float clear_cells = 0.0;
    uint child = DH_FIRST_RECORD + uint(int(cell.x + here.size.x * (cell.y + here.size.y * cell.z)));
    do {
        uvec4 record = DRYHULL_HULLS(here.grid + child - DH_FIRST_RECORD);
        vec3 normal = vec3(int(record.x << 16) >> 16, int(record.x) >> 16, int(record.y << 16) >> 16);
        float tolerance = DH_FLOAT(((record.w & 0xfcu) << 20) + DH_LEAST_TOLERANCE);
        // No opaque wall stands between a visible fragment and the eye. So within a wall's tolerance,
        // the point is on the side that it is seen from, and the plane's error hides behind the wall.
        float side = dot(normal, here.at) + DH_FLOAT(record.z);
        side += clamp(dot(normal, here.to_eye), -tolerance, tolerance);
        uint back = record.y >> 16;
        uint front = record.w >> 8;
        child = side >= 0.0 ? front : back == 0xffffu ? front + 1u : back;

        // A cell with one label has no normal. In place of a label behind, it counts the like cells around it.
        if ((record.x | record.y << 16) == 0u) {
            clear_cells = float(int(back));
        } else {
            float rate = dot(normal, way);
            float ahead = -side * rate / max(rate * rate, 1e-12);
            leaf.exit = ahead > 0.0 ? min(leaf.exit, ahead) : leaf.exit;
            leaf.flags |= record.w;
            if (abs(side) <= 2.0 * DH_STEP_PAST * abs(rate)) {
                leaf.passed |= 1u << (record.w & (DH_AT_CAP | DH_WALL));
                if ((record.w & DH_WALL) != 0u) leaf.wall_rate = min(leaf.wall_rate, abs(rate));
            }
            leaf.clearance = min(leaf.clearance, abs(side) / DH_UNIT);
        }
    } while (child >= DH_FIRST_RECORD);
    vec3 off_centre = here.at - cell - 0.5;
    leaf.label = child;
    leaf.exit = min(leaf.exit, dh_least((0.5 + clear_cells - off_centre * sign(way)) / max(abs(way), 1e-12)));
    leaf.clearance = min(leaf.clearance, 0.5 + clear_cells - dh_most(abs(off_centre)));
    return leaf;
}

uint dh_label(dh_Local here) {
    uint label = DH_SEA;
    if (dh_beyond(here) < 0.0) label = dh_leaf(here, vec3(0.0, 0.0, 0.0)).label;
    return label;
}

// The world height of the water where a boat has this label. It is DH_FAR in a space that is one with the sea.
float dh_water(uint boat, uint label) {
    uint first = DRYHULL_FRAME(boat + DH_WATER).z;
    float height = -DH_FAR;
    if (first != 0u && label >= DH_FIRST_SPACE) height = dh_floats(first + label - DH_FIRST_SPACE).x;
    return height;
}

// Whether the ray from the eye, on its way down past a dry point, could reach one of the boat's caps.
bool dh_may_leave(uint boat, dh_Local here, vec3 p, vec3 eye) {
    vec2 lowest = dh_floats(boat + DH_WATER).xy;
    return dh_height(p) > lowest.x && dh_height(eye) > dh_height(p) && (here.at.y >= lowest.y || here.to_eye.y < 0.0);
}

// Follows that ray. If it leaves for the sea by a cap before it meets the boat, this is how far past
// the point it does so, in multiples of the way from the eye. Otherwise it is negative.
float dh_to_cap(dh_Local here, uint label, float tolerant, float lowest_cap) {
    float per_cell = DH_RSQRT(dot(here.to_eye, here.to_eye));
    vec3 way = -here.to_eye * per_cell;
    here.to_eye *= tolerant;
    float cells = 0.0;
    uint flags = 0u;
    bool goes_on;
    uint steps = 0u;
    do {
        dh_Leaf leaf = dh_leaf(here, way);
        bool is_open = ((flags | leaf.flags) & DH_AT_CAP) != 0u && leaf.passed < 1u << DH_WALL;
        label = leaf.label == label || is_open ? leaf.label : DH_SOLID;
        flags = leaf.flags;
        goes_on = label >= DH_FIRST_SPACE && (way.y > 0.0 || here.at.y >= lowest_cap);
        float stride = goes_on ? leaf.exit + DH_STEP_PAST : DH_JOINT;
        here.at += way * stride;
        cells += stride;
        steps++;
    } while (goes_on && dh_beyond(here) < 0.0 && steps < DH_MOST_GAP_STEPS);
    return label == DH_SEA ? cells * per_cell : -1.0;
}

// The same through all that is dry, for a host whose depth test finds what the ray meets on the way. x is
// where to put the depth, and y where to look for another hull.
vec2 dh_to_sea(dh_Local here, float lowest_cap, float margin) {
    float per_cell = DH_RSQRT(dot(here.to_eye, here.to_eye));
    vec3 way = -here.to_eye * per_cell;
    vec2 found = vec2(-1.0, -1.0);
    float cells = 0.0;
    uint flags = 0u;
    bool goes_on;
    uint steps = 0u;
    do {
        dh_Leaf leaf = dh_leaf(here, way);
        if (leaf.label == DH_SEA && ((flags | leaf.flags) & DH_AT_CAP) != 0u && (leaf.passed & 1u << DH_WALL) == 0u) {
            float bias = DH_DEPTH_BIAS * (1.0 + cells * per_cell) / max(leaf.wall_rate / DH_UNIT, DH_LEAST_COSINE);
            bias = max(bias, min(margin, per_cell) - DH_STEP_PAST * per_cell);
            found = vec2(cells * per_cell + bias, (cells + DH_JOINT) * per_cell);
        }
        flags = leaf.flags;
        goes_on = leaf.label != DH_SEA && (way.y > 0.0 || here.at.y >= lowest_cap);
        here.at += way * (leaf.exit + DH_STEP_PAST);
        cells += leaf.exit + DH_STEP_PAST;
        steps++;
    } while (goes_on && dh_beyond(here) < 0.0 && steps < DH_MOST_DEPTH_STEPS);
    return found;
}

// What one boat does to a fragment: 0 if nothing, negative if it discards it, and otherwise as dh_to_cap.
float dh_mask(uint boat, float tolerant, vec3 p, vec3 eye) {
    dh_Local here = dh_local(boat, p, eye - p);
    dh_Local seen = here;
    seen.to_eye *= tolerant;
    uint label = dh_label(seen);
    float outcome = 0.0;
    if (label != DH_SEA) {
        outcome = dh_water(boat, label) < DH_FAR ? -1.0 : 0.0;
        if (DRYHULL_GAP_PASS == 0 && outcome < 0.0 && dh_may_leave(boat, here, p, eye)) {
            outcome = dh_to_cap(here, label, tolerant, dh_floats(boat + DH_WATER).y);
        }
    }
    return outcome;
}

// Whether p is in the air inside a hull, or in one of its walls. It depends on no view, and
// Fleet::is_dry agrees with it.
bool dryhull_dry(vec3 p) {
    bool dry = false;
    if (dh_is_near_boats(p, 0.0)) {
        uvec2 found = dh_find(p);
        do {
            uvec4 link = DRYHULL_FRAME(found.x);
            if ((link.x & found.y) != 0u) {
                uint label = dh_label(dh_local(link.y, p, vec3(0.0, 0.0, 0.0)));
                dry = label != DH_SEA && dh_water(link.y, label) <= dh_height(p);
            }
            found.x = link.z;
        } while (found.x != 0u && !dry);
    }
    return dry;
}

// Whether to discard a fragment of sea, foam or spray at p, seen from eye. A partly flooded space still
// keeps the sea's surface out, since its water has a surface of its own.
//
// A fragment stays if the ray would go on to leave by an open top or end that is under water. It then
// covers just the pixels that a wall of water there would, and no void shows under the sea.
bool dryhull_dry_seen(vec3 p, vec3 eye) {
    float outcome = 0.0;
    if (!dryhull_matches()) {
        outcome = -float(int(floor(p.x) + floor(p.y + 0.5) + floor(p.z + 0.25)) & 1);
    } else if (dh_is_near_boats(p, 0.0)) {
        uvec2 found = dh_find(p);
        uint joints = 0u;
        do {
            uvec4 link = DRYHULL_FRAME(found.x);
            found.x = link.z;
            if ((link.x & found.y) != 0u) {
                outcome = dh_mask(link.y, DH_FLOAT(link.w), p, eye);
                if (outcome > 0.0 && joints + 1u < DH_MOST_JOINTS) {
                    // The ray may leave one hull straight into another.
                    p += (p - eye) * outcome;
                    found = dh_find(p);
                    joints++;
                }
            }
        } while (found.x != 0u && outcome >= 0.0);
    }
    return outcome < 0.0;
}

// For a fragment of sea that a hull masks, how far beyond p its ray leaves for the sea by an open top or
// end. It is negative for any other fragment. Draw the sea a second time, keep just these fragments,
// and write the depth of that place: the depth test then hides them behind whatever is in the boat.
float dryhull_gap(vec3 p, vec3 eye) {
    float gap = -1.0;
    uvec2 found = dh_is_near_boats(p, 0.0) ? dh_find(p) : uvec2(0u, 0u);
    float range = distance(p, eye);
    float scale = 1.0;
    uint joints = 0u;
    while (found.x != 0u) {
        uvec4 link = DRYHULL_FRAME(found.x);
        found.x = link.z;
        if ((link.x & found.y) != 0u) {
            dh_Local here = dh_local(link.y, p, eye - p);
            dh_Local seen = here;
            seen.to_eye *= DH_FLOAT(link.w);
            uint label = dh_label(seen);
            // Only a space carries on from another hull's mouth.
            if (label >= (joints == 0u ? DH_SOLID : DH_FIRST_SPACE) && dh_water(link.y, label) < DH_FAR) {
                vec2 ahead = vec2(-1.0, -1.0);
                if (dh_may_leave(link.y, here, p, eye)) {
                    ahead = dh_to_sea(here, dh_floats(link.y + DH_WATER).y, DH_GAP_MARGIN / (range * scale));
                }
                gap = ahead.x < 0.0 ? -1.0 : range * (scale - 1.0 + scale * ahead.x);
                scale += scale * ahead.y;
                p += (p - eye) * ahead.y;
                joints++;
                found = ahead.x >= 0.0 && joints < DH_MOST_JOINTS ? dh_find(p) : uvec2(0u, 0u);
            }
        }
    }
    return gap;
}

// The most cells of a boat's grid that one world unit may span. It is exact unless the grid is sheared.
float dh_most_stretch(uint boat) {
    vec3 x = dh_floats(boat).xyz;
    vec3 y = dh_floats(boat + 1u).xyz;
    vec3 z = dh_floats(boat + 2u).xyz;
    vec3 shear = abs(vec3(dot(x, y), dot(y, z), dot(z, x)));
    return sqrt(dh_most(vec3(dot(x, x), dot(y, y), dot(z, z)) + shear + shear.zxy));
}

// Whether dryhull_dry_seen gives one answer for all points within `reach` of p. It is 1 if that is to
// keep them, -1 if it is to discard them, and 0 if they may differ.
float dh_settle(vec3 p, vec3 eye, float reach) {
    float settled = 1.0;
    if (dh_is_near_boats(p, reach)) {
        vec2 level = 4.0 * dh_level(p);
        float spread = 4.0 * reach * length(dh_floats(DH_ACROSS).xyz);
        ivec2 low = ivec2(floor(level - spread));
        ivec2 high = ivec2(floor(level + spread));
        // It looks in up to 2x2 cells of the level grid.
        if (spread > 2.0) settled = 0.0;
        uint corner = 0u;
        while (corner < 4u && settled > 0.0) {
            ivec2 cell = ivec2((corner & 1u) == 0u ? low.x : high.x, (corner & 2u) == 0u ? low.y : high.y) >> 2;
            ivec2 first = max(low - 4 * cell, 0);
            ivec2 last = min(high - 4 * cell, 3);
            uint squares = ((2u << uint(last.x)) - (1u << uint(first.x))) * 0x1111u;
            squares &= (16u << uint(4 * last.y)) - (1u << uint(4 * first.y));
            uint at = dh_list(cell);
            do {
                uvec4 link = DRYHULL_FRAME(at);
                at = link.z;
                if ((link.x & squares) != 0u) {
                    float cells = reach * dh_most_stretch(link.y);
                    dh_Local here = dh_local(link.y, p, eye - p);
                    float beyond = dh_beyond(here);
                    if (beyond < cells) {
                        dh_Local seen = here;
                        seen.to_eye *= DH_FLOAT(link.w);
                        seen.at = clamp(here.at, vec3(0.0, 0.0, 0.0), here.size - DH_STEP_PAST);
                        dh_Leaf leaf = dh_leaf(seen, vec3(0.0, 0.0, 0.0));
                        here.at.y += cells;
                        here.to_eye.y -= cells;
                        bool is_masked = dh_water(link.y, leaf.label) < DH_FAR && leaf.label != DH_SEA;
                        bool may_leave = dh_may_leave(link.y, here, p + dh_floats(DH_UP).xyz * reach, eye + dh_floats(DH_UP).xyz * 2.0 * reach);
                        if (leaf.clearance < cells || (DRYHULL_GAP_PASS == 0 && is_masked && may_leave)) settled = 0.0;
                        else if (is_masked) settled = -1.0;
                    }
                }
            } while (at != 0u && settled > 0.0);
            // A corner that lies in a cell already seen is passed over.
            corner += (low.x >> 2) == (high.x >> 2) ? 2u : 1u;
            corner += corner >= 2u && (low.y >> 2) == (high.y >> 2) ? 2u : 0u;
        }
    }
    return dryhull_matches() ? settled : 0.0;
}

// For the sea's vertex shader, which hands the result down to dryhull_dry_hinted. `reach` is at least
// the longest side of any triangle that the vertex is in, as displaced.
float dryhull_hint(vec3 p, vec3 eye, float reach) { return dh_settle(p, eye, reach); }

// The same as dryhull_dry_seen, but most fragments read nothing. One vertex that is sure settles its
// whole triangle, so the sign of the interpolated hint is enough. Under MSAA, interpolate it at the centroid.
bool dryhull_dry_hinted(vec3 p, vec3 eye, float hint) {
    bool dry = hint < 0.0;
    if (abs(hint) < 0.001) dry = dryhull_dry_seen(p, eye);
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
    float settled = dh_settle(p, eye, 0.5 * (length(dx) + length(dy)));
    uint kept = settled < 0.0 ? 0u : (1u << samples) - 1u;
    if (settled == 0.0) {
        for (uint index = 0u; index < samples; index++) {
            vec2 offset = dh_sample_offset(samples, index);
            if (dryhull_dry_seen(p + offset.x * dx + offset.y * dy, eye)) kept &= ~(1u << index);
        }
    }
    return kept;
}

// dryhull_gap for each sample of a pixel, with a bit set where the sea closes a gap. `furthest` is the place
// whose depth to write.
uint dryhull_gap_samples(vec3 p, vec3 dx, vec3 dy, vec3 eye, uint samples, out vec3 furthest) {
    uint kept = 0u;
    furthest = eye;
    for (uint index = 0u; index < samples; index++) {
        vec2 offset = dh_sample_offset(samples, index);
        vec3 at = p + offset.x * dx + offset.y * dy;
        float gap = dryhull_gap(at, eye);
        if (gap >= 0.0) {
            kept |= 1u << index;
            if (distance(at, eye) + gap > distance(furthest, eye)) furthest = at + gap * normalize(at - eye);
        }
    }
    return kept;
}

// Whether a fragment at p belongs to one space of one boat: it clips the water inside that space. That
// water stays out of any smaller boat that floats in it. boat_index counts the boats as they were given
// to set_boats.
bool dryhull_in_space(uint boat_index, uint space, vec3 p, vec3 eye) {
    bool inside = false;
    if (boat_index < DRYHULL_FRAME(DH_HIGH).w && dryhull_matches()) {
        uint boat = dh_boat(boat_index);
        inside = dh_label(dh_local(boat, p, eye - p)) == space + DH_FIRST_SPACE;
        uvec2 found = dh_find(p);
        while (inside && found.x != 0u) {
            uvec4 link = DRYHULL_FRAME(found.x);
            if ((link.x & found.y) != 0u && dh_floats(link.y + DH_WATER).w < dh_floats(boat + DH_WATER).w) {
                uint label = dh_label(dh_local(link.y, p, eye - p));
                inside = label == DH_SEA || dh_water(link.y, label) >= DH_FAR;
            }
            found.x = link.z;
        }
    }
    return inside;
}

float dh_outline_texel(uint first, int index) {
    uvec4 record = DRYHULL_HULLS(first + uint(index >> 4));
    uvec2 pair = (index & 8) == 0 ? record.xy : record.zw;
    return float((((index & 4) == 0 ? pair.x : pair.y) >> uint(8 * (index & 3))) & 0xffu);
}

// How far to lower a vertex of the sea at p, for the boats that push it down.
float dryhull_push_down(vec3 p) {
    float drop = 0.0;
    uvec2 found = dh_is_near_boats(p, 0.0) ? dh_find(p) : uvec2(0u, 0u);
    while (found.x != 0u) {
        uvec4 link = DRYHULL_FRAME(found.x);
        found.x = link.z;
        // A boat whose hull has been removed is still in the lists, with no depth and no outline.
        if ((link.x & (found.y << DH_PUSH_DOWN_SHIFT)) != 0u && dh_floats(link.y + DH_PUSH).x > 0.0) {
            dh_Local here = dh_local(link.y, p, vec3(0.0, 0.0, 0.0));
            vec4 push = dh_floats(link.y + DH_PUSH);
            uvec4 outline = DRYHULL_FRAME(link.y + DH_OUTLINE);
            float density = DH_FLOAT(outline.y);
            vec3 held = clamp(here.at, vec3(0.0, 0.0, 0.0), here.size - DH_STEP_PAST);
            vec2 texel = floor(held.xz * density);
            vec2 blend = held.xz * density - texel;
            int row = int(ceil(here.size.x * density)) + 1;
            int index = int(texel.x) + row * int(texel.y);
            float nearer = DH_MIX(dh_outline_texel(outline.x, index), dh_outline_texel(outline.x, index + 1), blend.x);
            float further = DH_MIX(dh_outline_texel(outline.x, index + row), dh_outline_texel(outline.x, index + row + 1), blend.x);
            float outside = (DH_MIX(nearer, further, blend.y) - DH_OUTLINE_ZERO) / (DH_OUTLINE_STEPS * density);
            float edge = smoothstep(0.0, 1.0, (push.y - outside - length((here.at - held).xz)) * push.z);
            // A boat in the air or far under water leaves no pit.
            drop = max(drop, push.x * edge * max(0.0, 1.0 - abs(here.at.y - held.y) * push.w));
        }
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

// How far a ray, which has come `behind` so far, goes on from p through air or through water. It is
// negative in a hull's air.
float dh_stride(vec3 p, vec3 direction, float behind) {
    vec2 at = dh_level(p);
    vec2 heading = dh_level(direction);
    vec2 to_edge = (abs(floor(at) + step(0.0, heading) - at) + DH_STEP_PAST) / max(abs(heading), 1e-12);
    float wet = min(to_edge.x, to_edge.y);
    float dry = 0.0;
    uint next = dh_list(ivec2(floor(at)));
    do {
        uvec4 link = DRYHULL_FRAME(next);
        next = link.z;
        if ((link.x & DH_VOLUME) != 0u) {
            dh_Local here = dh_local(link.y, p, direction);
            vec3 way = here.to_eye;
            float past = DH_STEP_PAST * DH_RSQRT(dot(way, way));
            if (dh_beyond(here) >= 0.0) {
                vec2 span = dh_cross_box(here.at, way, vec3(0.0, 0.0, 0.0), here.size);
                if (span.y > 0.0 && span.x <= span.y) wet = min(wet, max(span.x, 0.0) + past);
            } else {
                here.to_eye *= -behind;
                dh_Leaf leaf = dh_leaf(here, way);
                float depth = leaf.label == DH_SEA ? DH_FAR : dh_water(link.y, leaf.label) - dh_height(p);
                float rise = dh_height(direction);
                float stride = min(leaf.exit, depth * rise > 0.0 && abs(depth) < DH_FAR / 2.0 ? depth / rise : DH_FAR) + past;
                if (depth <= 0.0) dry = max(dry, stride);
                else wet = min(wet, stride);
            }
        }
    } while (next != 0u);
    return dry > 0.0 ? -dry : wet;
}

// How much of a segment that lies below the sea is in water: its length, less the air in any hull.
// End it where the fog is complete. What lies past DRYHULL_MAX_STEPS lookups counts as water.
#ifndef DRYHULL_MAX_STEPS
#define DRYHULL_MAX_STEPS 1024
#endif
float dryhull_wet_length(vec3 start, vec3 end) {
    float whole = distance(start, end);
    vec3 direction = (end - start) / max(whole, 1e-20);
    vec3 low = dh_floats(DH_LOW).xyz;
    vec3 high = dh_floats(DH_HIGH).xyz;
    vec2 span = dh_cross_box(start, direction, low, high);
    float stop = low.x <= high.x && dryhull_matches() ? min(span.y, whole) : 0.0;
    float t = clamp(span.x, 0.0, whole);
    float wet = t;
    int steps = 0;
    while (t < stop && steps < DRYHULL_MAX_STEPS) {
        float stride = dh_stride(start + t * direction, direction, t);
        float reached = min(t + max(abs(stride), 1e-6 * t), stop);
        wet += stride > 0.0 ? reached - t : 0.0;
        t = reached;
        steps++;
    }
    return wet + (whole - t);
}

#ifdef DH_OWNS_VEC2
#undef vec2
#endif
#ifdef DH_OWNS_VEC3
#undef vec3
#endif
#ifdef DH_OWNS_VEC4
#undef vec4
#endif
#ifdef DH_OWNS_UVEC2
#undef uvec2
#endif
#ifdef DH_OWNS_UVEC4
#undef uvec4
#endif
#ifdef DH_OWNS_IVEC2
#undef ivec2
#endif

#endif
