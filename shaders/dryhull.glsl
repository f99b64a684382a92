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
// hulls. A lookup finds the boats near a point in a horizontal grid, moves the point into each one's hull,
// reads that hull's own grid, and follows a few planes down to a label: sea, solid or a space.

#ifndef DRYHULL_GLSL
#define DRYHULL_GLSL

// The layout of the records that this file reads. Word 3 of the frame is the library's.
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
#define DH_FRACT frac
#define DH_MIX lerp
#define DH_RSQRT rsqrt
#else
// The records are 32 bits wide, whatever the host's default. A host that wants less says so after this file.
precision highp float;
precision highp int;
#define DH_FLOAT uintBitsToFloat
#define DH_FRACT fract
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

// build.rs hands these numbers to the library. Those of the planes are checked against the file format's own.
//
// The frame's first records.
#define DH_LOW 0u           // xyz: the box around all boats. w: the layout's version.
#define DH_HIGH 1u          // w: the number of boats.
#define DH_ACROSS 2u        // xyz: the horizontal grid's axes, in cells per world unit. w: the stride of its rows.
#define DH_ALONG 3u         // w: the number of its lists, less one.
#define DH_UP 4u            // xyz: the direction of the sky. w: the first boat's record.
#define DH_OTHERS 5u        // xyz: the middle of the box around all boats but the nearest. Its half sides follow.
#define DH_NEAREST 7u       // A copy of the boat that looks largest from the origin, of those that mask all their volume.
#define DH_FIRST_LIST 14u
// A boat's records. The first three are the rows of the map from the world to its hull's grid.
#define DH_GRID 3u          // xyz: the grid's size. w: its first record among the hulls.
#define DH_WATER 4u         // x, y: the lowest cap in the world and in the grid. z: space 0's water, or 0. w: its volume.
#define DH_PUSH 5u          // The push-down's depth, spread, sharpness and fade.
#define DH_OUTLINE 6u       // x: the push-down outline's first record. y: its texels per cell. z: most cells per world unit.
#define DH_BOAT_RECORDS 7u
// A shape is stored as a boat whose grid starts at record 0. It is that grid's box, with rounded edges.
#define DH_SHAPE 5u         // x: their radius. y: its label.

// A cell of the horizontal grid has 4x4 squares. Each link of its list has in x a bit for each square that
// its boat's volume reaches, then one for each that it pushes down. y is the boat's record, z the next
// link or 0, and w is DH_TOWARD_EYE unless the boat is see-through. A boat's shapes come just before it. For a
// wet one, w is the first link after that boat.
#define DH_VOLUME 0xffffu
#define DH_PUSH_DOWN_SHIFT 16u
// No link is at this record, so it stands for one that is yet to be found.
#define DH_UNFOUND 1u

// Labels. No hull has that of a wet shape. From DH_FIRST_RECORD up, a plane's child is another record.
#define DH_SEA 0u
#define DH_SOLID 1u
#define DH_FIRST_SPACE 2u
#define DH_WET_SHAPE 65535u
#define DH_FIRST_RECORD 65536u
// The length of a stored normal, and the bits of the least tolerance.
#define DH_UNIT 32767.0
#define DH_LEAST_TOLERANCE 0x39800000u
// A plane's flags. DH_AT_CAP: it is a cap, or lies beside one. DH_WALL: it stands for triangles.
#define DH_AT_CAP 1u
#define DH_WALL 2u
// A ray that leaves a leaf is looked up again this many cells further on.
#define DH_STEP_PAST 0.001
// A wall's tolerance moves a point at most this share of the way to the eye. A wall that is seen edge on hides nothing.
#define DH_TOWARD_EYE 0.125
// The most leaves that a ray is followed through in search of a cap, by dryhull_dry_seen and by dryhull_gap.
#define DH_MOST_GAP_STEPS 96u
#define DH_MOST_DEPTH_STEPS 256u
// How far behind a wall a gap's depth is put, as a share of its distance, and the least cosine allowed for.
#define DH_DEPTH_BIAS 0.00003
#define DH_LEAST_COSINE 0.001
// And at least this many world units along the ray, so that what stands right at a cap has no fringe of sea.
#define DH_GAP_MARGIN 0.0095
// A ray that grazes a cap goes on until it is this share of that margin clear of it, since a cap may dip under its rim.
#define DH_CAP_SHARE 0.5
// One that is back in its space within this many margins has only grazed such a dip.
#define DH_DIP_MARGINS 10.0
// Two hulls that meet mouth to mouth may be this many cells apart, and dryhull_gap follows a ray through this many.
#define DH_JOINT 0.05
#define DH_MOST_JOINTS 8u
// The push-down outline's byte on the outline, and its steps in a texel. With two, a byte reaches the
// middle of a hull that is as wide as it is long.
#define DH_OUTLINE_ZERO 127.5
#define DH_OUTLINE_STEPS 2.0
// A smaller hint is not trusted. At a triangle's edge, a rasteriser may give the far vertex a small negative weight.
#define DH_SURE_HINT 0.05
// It stands for infinity, which shaders need not support.
#define DH_FAR 1e30

vec4 dh_floats(uint record) { return DH_FLOAT(DRYHULL_FRAME(record)); }
float dh_least(vec3 v) { return min(v.x, min(v.y, v.z)); }
float dh_most(vec3 v) { return max(v.x, max(v.y, v.z)); }
float dh_height(vec3 p) { return dot(p, dh_floats(DH_UP).xyz); }

// Whether the bytes come from the release that this file does. If not, the functions that mask a fragment
// or a sample cut the whole sea into a chequerboard, and the rest find no boat.
bool dryhull_matches() { return DRYHULL_FRAME(DH_LOW).w == DRYHULL_LAYOUT_VERSION; }
float dh_chequerboard(vec3 p) { return DH_FRACT(0.5 * (floor(p.x) + floor(p.y + 0.5) + floor(p.z + 0.25))) > 0.25 ? -1.0 : 1.0; }

// The first record of a boat, by its place among those given to set_boats.
uint dh_boat(uint index) { return DRYHULL_FRAME(DH_UP).w + index * DH_BOAT_RECORDS; }

// Where a point is in the horizontal grid, in cells.
vec2 dh_from_above(vec3 v) { return vec2(dot(v, dh_floats(DH_ACROSS).xyz), dot(v, dh_floats(DH_ALONG).xyz)); }

// The link at which the list of a cell starts.
uint dh_list(ivec2 cell) {
    return DH_FIRST_LIST + ((uint(cell.x) + uint(cell.y) * DRYHULL_FRAME(DH_ACROSS).w) & DRYHULL_FRAME(DH_ALONG).w);
}

// The bits of a cell's squares from one corner to another.
uint dh_squares(ivec2 low, ivec2 high) {
    ivec2 first = clamp(low, ivec2(0, 0), ivec2(3, 3));
    ivec2 last = clamp(high, ivec2(0, 0), ivec2(3, 3));
    uint columns = ((2u << uint(last.x)) - (1u << uint(first.x))) * 0x1111u;
    return columns & ((16u << uint(4 * last.y)) - (1u << uint(4 * first.y)));
}

// The first link of the boats that may hold p, and the bit of its square.
uvec2 dh_find(vec3 p) {
    ivec2 square = ivec2(floor(4.0 * dh_from_above(p)));
    return uvec2(dh_list(square >> 2), 1u << uint((square.x & 3) + 4 * (square.y & 3)));
}

// The same with no link, and so no read, for a point that is far from every boat.
uvec2 dh_find_if_near(vec3 p) {
    bool is_near = dh_least(min(p - dh_floats(DH_LOW).xyz, dh_floats(DH_HIGH).xyz - p)) >= 0.0 && dryhull_matches();
    return is_near ? dh_find(p) : uvec2(0u, 0u);
}

// A point and the way back to the eye, in the grid of one boat's hull.
struct dh_Local {
    vec3 at;
    vec3 to_eye;
    vec3 size;
    uint grid;
    uint boat;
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
    here.boat = boat;
    return here;
}

// How many cells a point lies beyond the hull's grid. It is negative inside.
float dh_beyond(dh_Local here) { return dh_most(max(-here.at, here.at - here.size)); }

// The index of the cell that holds a point of the grid.
uint dh_cell(dh_Local here) {
    vec3 cell = floor(here.at);
    return uint(cell.x + here.size.x * (cell.y + here.size.y * cell.z));
}

// A cell with one label has no normal. In place of a label behind, it has how many cells in every direction
// have that label too.
bool dh_is_uniform(uvec4 record) { return (record.x | record.y << 16) == 0u; }

// What a lookup learns. Each caller uses a part, and the compiler drops the rest.
struct dh_Leaf {
    uint label;
    float exit;       // How far the ray goes on before the label may change, in multiples of the way from the eye.
    uint flags;       // DH_AT_CAP if a plane that is no wall says that a cap is in this cell or beside it, and
                      // DH_WALL if the ray has just come through one. Where a cap meets a wall, the later plane counts.
    bool is_near_cap; // Whether any plane says so.
    bool is_past_plain_wall;  // Whether the wall is far from any cap.
    bool is_in_wall;  // Whether the point is within the tolerance of a wall that the ray has yet to come through.
                      // The planes beside that wall were not fitted to such a point.
    float exit_rate;  // How fast the ray leaves the wall or the cap that it has come through.
    float clearance;  // How many cells in any direction have the same label, at least.
};

// One cell along the ray, in multiples of the way from the eye.
float dh_per_cell(dh_Local here) { return DH_RSQRT(dot(here.to_eye, here.to_eye)); }

// Looks up a point. `tolerant` scales the way to the eye where that settles the side of a wall: 0 ignores it.
dh_Leaf dh_leaf(dh_Local here, float tolerant) {
    dh_Leaf leaf;
    leaf.label = DH_SEA;
    leaf.exit = DH_FAR;
    leaf.flags = 0u;
    leaf.is_near_cap = false;
    leaf.is_past_plain_wall = false;
    leaf.is_in_wall = false;
    leaf.exit_rate = DH_FAR;
    leaf.clearance = DH_FAR;
    if (dh_beyond(here) < 0.0) {
        if (here.grid == 0u) {
            uvec2 shape = DRYHULL_FRAME(here.boat + DH_SHAPE).xy;
            float radius = DH_FLOAT(shape.x);
            vec3 beyond = max(-here.at, here.at - here.size) + radius;
            float outside = length(max(beyond, 0.0)) - radius;
            leaf.label = outside <= 0.0 ? shape.y : DH_SEA;
            leaf.clearance = abs(outside + min(dh_most(beyond), 0.0));
        } else {
            float just_past = 2.0 * DH_STEP_PAST * dh_per_cell(here);
            uint child = DH_FIRST_RECORD + dh_cell(here);
            // The test comes first. After a do-while, SwiftShader gives a lane that left early the last turn's values.
            while (child >= DH_FIRST_RECORD) {
                uvec4 record = DRYHULL_HULLS(here.grid - DH_FIRST_RECORD + child);
                vec3 normal = vec3(int(record.x << 16) >> 16, int(record.x) >> 16, int(record.y << 16) >> 16);
                float tolerance = DH_FLOAT(((record.w & 0xfcu) << 20) + DH_LEAST_TOLERANCE);
                // No opaque wall stands between a visible fragment and the eye. So within a wall's tolerance,
                // the point is on the side that it is seen from, and the plane's error hides behind the wall.
                float rate = dot(normal, here.to_eye);
                float side = dot(normal, here.at) + DH_FLOAT(record.z) + clamp(rate * tolerant, -tolerance, tolerance);
                uint back = record.y >> 16;
                uint front = record.w >> 8;
                child = side >= 0.0 ? front : back == 0xffffu ? front + 1u : back;

                float ahead = side / (rate == 0.0 ? 1e-20 : rate);
                uint both = record.w & (DH_AT_CAP | DH_WALL);
                uint passed = abs(ahead) <= just_past ? both : 0u;
                uint flags = both == DH_AT_CAP ? both : passed & DH_WALL;
                leaf.exit = ahead > 0.0 ? min(leaf.exit, ahead) : leaf.exit;
                // A uniform cell's count rides in the high half, which saves a register.
                leaf.flags = (dh_is_uniform(record) ? record.y : passed == DH_AT_CAP ? 0u : leaf.flags) | flags;
                leaf.is_near_cap = leaf.is_near_cap || (both & DH_AT_CAP) != 0u;
                leaf.is_past_plain_wall = passed != 0u ? passed == DH_WALL : leaf.is_past_plain_wall;
                leaf.is_in_wall = leaf.is_in_wall || (both >= DH_WALL && ahead > 0.0 && abs(side) < 2.0 * tolerance);
                leaf.exit_rate = passed != 0u ? min(leaf.exit_rate, abs(rate)) : leaf.exit_rate;
                leaf.clearance = dh_is_uniform(record) ? leaf.clearance : min(leaf.clearance, abs(side) / DH_UNIT);
            }
            float like_cells = float(leaf.flags >> 16);
            leaf.flags &= DH_AT_CAP | DH_WALL;
            vec3 within = DH_FRACT(here.at);
            vec3 to_face = abs(within - 1.0 + step(0.0, here.to_eye));
            leaf.label = child;
            leaf.exit = min(leaf.exit, dh_least((to_face + like_cells) / max(abs(here.to_eye), 1e-20)));
            leaf.clearance = min(leaf.clearance, 0.5 + like_cells - dh_most(abs(within - 0.5)));
        }
    }
    return leaf;
}

bool dh_is_sea(uint label) { return label - DH_SOLID >= DH_WET_SHAPE - DH_SOLID; }

// The world height of the water where a boat has this label. It is DH_FAR in the sea, and in a space that is one with it.
float dh_water(uint boat, uint label) {
    float height = dh_is_sea(label) ? DH_FAR : -DH_FAR;
    if (label - DH_FIRST_SPACE < DH_WET_SHAPE - DH_FIRST_SPACE) {
        uint first = DRYHULL_FRAME(boat + DH_WATER).z;
        if (first != 0u) height = dh_floats(first + label - DH_FIRST_SPACE).x;
    }
    return height;
}

// Whether the sea's surface is kept out where a boat has this label. Compilers round DH_FAR in different ways.
bool dh_masks(uint boat, uint label) { return dh_water(boat, label) < DH_FAR / 2.0; }

// The link to read after one whose boat or shape has been looked up.
uint dh_next(uvec4 link, dh_Leaf leaf) { return leaf.label == DH_WET_SHAPE ? link.w : link.z; }

// Whether a ray from the eye, on its way down past a height, could still reach one of a boat's caps.
bool dh_may_leave(uint boat, float height, float eye_height) {
    return height > dh_floats(boat + DH_WATER).x && eye_height > height;
}

// The same by the hull's own vertical.
bool dh_is_under_caps(dh_Local here) { return here.to_eye.y >= 0.0 && here.at.y < dh_floats(here.boat + DH_WATER).y; }

// Whether p is in the air inside a hull, or in one of its walls. It depends on no view, and
// Fleet::is_dry agrees with it.
bool dryhull_dry(vec3 p) {
    bool dry = false;
    uvec2 found = dh_find_if_near(p);
    while (found.x != 0u && !dry) {
        uvec4 link = DRYHULL_FRAME(found.x);
        found.x = link.z;
        if ((link.x & found.y) != 0u) {
            dh_Leaf leaf = dh_leaf(dh_local(link.y, p, vec3(0.0, 0.0, 0.0)), 0.0);
            found.x = dh_next(link, leaf);
            dry = dh_water(link.y, leaf.label) <= dh_height(p);
        }
    }
    return dry;
}

// Settles all points within `reach` of p with one read at most, if it can: 1 to keep them, -1 to discard them, and
// otherwise 0. Most of the masked pixels in a picture are of the nearest boat, whose record needs no search.
float dh_settle_quickly(vec3 p, float reach) {
    dh_Local here = dh_local(DH_NEAREST, p, vec3(0.0, 0.0, 0.0));
    float cells = reach > 0.0 ? reach * dh_floats(DH_NEAREST + DH_OUTLINE).z : 0.0;
    float clearance = dh_beyond(here);
    uint label = DH_SEA;
    if (clearance < 0.0) {
        uvec4 record = DRYHULL_HULLS(here.grid + dh_cell(here));
        float like_cells = reach > 0.0 ? 0.5 + float(record.y >> 16) - dh_most(abs(DH_FRACT(here.at) - 0.5)) : 0.0;
        clearance = dh_is_uniform(record) ? like_cells : -1.0;
        label = record.w >> 8;
    }
    float under_caps = DRYHULL_GAP_PASS != 0 ? 0.0 : dh_floats(DH_NEAREST + DH_WATER).x - dh_height(p) - reach;
    float past_others = dh_most(abs(p - dh_floats(DH_OTHERS).xyz) - dh_floats(DH_OTHERS + 1u).xyz) - reach;
    return min(clearance - cells, label == DH_SEA ? past_others : under_caps) < 0.0 ? 0.0 : label == DH_SEA ? 1.0 : -1.0;
}

// dryhull_dry_seen by the lists alone. Each turn of its loop looks up one point of the ray in one boat: first the
// fragment in each boat of its list, and then, if one masks it and has a cap under water, each leaf that the ray
// goes on through. One loop for both keeps the code short, and few registers live.
bool dh_search(vec3 p, vec3 eye) {
    uvec2 found = DRYHULL_GAP_PASS == 0 ? uvec2(DH_UNFOUND, 0u) : dh_find(p);
    // How far the ray has gone past p, in multiples of the way from the eye.
    float past = 0.0;
    // The label that masks the ray, or DH_SEA, is in the high half. Below that are its steps so far, and then the last
    // leaf's DH_AT_CAP. One word takes one register.
    uint state = 0u;
    do {
        if (DRYHULL_GAP_PASS == 0 && found.x == DH_UNFOUND) found = dh_find(p + past * p - past * eye);
        uvec4 link = DRYHULL_FRAME(found.x);
        uint next = link.z;
        if ((link.x & found.y) != 0u) {
            // The eye is moved on its own, since `eye - p` would stay in three registers.
            dh_Local here = dh_local(link.y, p, vec3(0.0, 0.0, 0.0));
            here.to_eye = dh_local(link.y, eye, vec3(0.0, 0.0, 0.0)).at - here.at;
            here.at -= past * here.to_eye;
            dh_Leaf leaf = dh_leaf(here, DH_FLOAT(link.w));
            uint masking = DRYHULL_GAP_PASS == 0 ? state >> 16 : DH_SEA;
            next = leaf.label == DH_WET_SHAPE ? link.w : masking == DH_SEA ? next : 0u;
            if (masking != DH_SEA || !dh_is_sea(leaf.label)) {
                uvec4 water = DRYHULL_FRAME(link.y + DH_WATER);
                float height = DH_MIX(dh_height(p), dh_height(eye), -past);
                // Each of these is over 0 if the ray may go on.
                float may_leave = min(height - DH_FLOAT(water.x), dh_height(eye) - height);
                float is_open = leaf.label == masking || ((state & DH_AT_CAP) | leaf.flags) == DH_AT_CAP ? 1.0 : 0.0;
                float is_over_caps = leaf.label == DH_SEA ? 1.0 : max(-here.to_eye.y, here.at.y - DH_FLOAT(water.y));
                uint steps = state & 0xfffeu;
                float has_steps = leaf.label == DH_SOLID ? 0.0 : float(int(2u * DH_MOST_GAP_STEPS - steps));
                float goes_on = dh_least(vec3(masking == DH_SEA ? may_leave : is_open, is_over_caps, has_steps));
                float flood = 0.0;
                if (masking == DH_SEA && water.z != 0u && leaf.label != DH_SOLID) {
                    flood = dh_floats(water.z + leaf.label - DH_FIRST_SPACE).x;
                }
                if (flood < DH_FAR / 2.0) {
                    // Masked, unless the ray goes on below.
                    state = DH_SOLID << 16;
                    next = 0u;
                    if (DRYHULL_GAP_PASS == 0 && goes_on > 0.0) {
                        // If it has left by a cap, it may be straight into another hull.
                        float per_cell = dh_per_cell(here);
                        past += leaf.label == DH_SEA ? DH_JOINT * per_cell : leaf.exit + DH_STEP_PAST * per_cell;
                        next = leaf.label == DH_SEA ? DH_UNFOUND : found.x;
                        state = (leaf.label << 16) | (steps + 2u) | (leaf.flags & DH_AT_CAP);
                    }
                }
            }
        }
        found.x = next;
    } while (found.x != 0u);
    return state >> 16 != DH_SEA;
}

// Whether to discard a fragment of sea, foam or spray at p, seen from eye. A partly flooded space still
// keeps the sea's surface out, since its water has a surface of its own.
//
// A fragment stays if the ray would go on to leave by an open top or end that is under water. It then
// covers just the pixels that a wall of water there would, and no void shows under the sea.
bool dryhull_dry_seen(vec3 p, vec3 eye) {
    float settled = dryhull_matches() ? dh_settle_quickly(p, 0.0) : dh_chequerboard(p);
    if (settled == 0.0) settled = dh_search(p, eye) ? -1.0 : 1.0;
    return settled < 0.0;
}

// Where the line from start along direction enters and leaves a box.
vec2 dh_cross_box(vec3 start, vec3 direction, vec3 low, vec3 high) {
    vec3 per_unit = (2.0 * step(0.0, direction) - 1.0) / max(abs(direction), 1e-12);
    vec3 a = (low - start) * per_unit;
    vec3 b = (high - start) * per_unit;
    return vec2(dh_most(min(a, b)), dh_least(max(a, b)));
}

// Where a line enters, for a `side` of -1, or leaves a ball around the origin. If it misses, y is negative and x is
// where it comes nearest.
vec2 dh_cross_ball(vec3 start, vec3 direction, float radius, float side) {
    float per_length = 1.0 / max(dot(direction, direction), 1e-24);
    float nearest = -dot(start, direction) * per_length;
    vec3 offset = start + nearest * direction;
    float overlap = radius * radius - dot(offset, offset);
    return vec2(nearest + side * sqrt(max(overlap, 0.0) * per_length), overlap);
}

// How far a ray goes on before it leaves a shape that it is in, or else before it may enter it. A rounded
// shape is a capsule along y: the ray crosses its cylinder, and then the ball at that height.
float dh_cross_shape(dh_Local here, bool is_inside) {
    float radius = dh_floats(here.boat + DH_SHAPE).x;
    vec2 span = dh_cross_box(here.at, -here.to_eye, vec3(0.0, 0.0, 0.0), here.size);
    vec2 crossing = vec2(is_inside ? span.y : span.x, span.y - span.x);
    if (radius > 0.0) {
        float side = is_inside ? 1.0 : -1.0;
        vec3 start = here.at - radius;
        float along = dh_cross_ball(vec3(start.x, 0.0, start.z), vec3(-here.to_eye.x, 0.0, -here.to_eye.z), radius, side).x;
        start.y -= clamp(start.y - along * here.to_eye.y, 0.0, here.size.y - 2.0 * radius);
        crossing = dh_cross_ball(start, -here.to_eye, radius, side);
    }
    // Rounding may leave a point outside when its ray has just come in.
    bool is_ahead = crossing.y > 0.0 && crossing.x > -DH_JOINT * dh_per_cell(here);
    return is_inside || is_ahead ? max(crossing.x, 0.0) : DH_FAR;
}

// Follows a ray through all that is dry in one hull. If it leaves by a cap, x is where to put its depth and y where
// to look for another hull, in multiples of the way from the eye. Otherwise they are negative.
vec2 dh_to_sea(dh_Local here, float margin) {
    float per_cell = dh_per_cell(here);
    vec2 found = vec2(-1.0, -1.0);
    vec3 start = here.at;
    float past = 0.0;
    // Once the ray is out, it is followed only this far.
    float end = DH_FAR;
    uint inside = DH_SEA;
    bool was_near_cap = false;
    bool has_left = false;
    bool goes_on;
    uint steps = 0u;
    do {
        dh_Leaf leaf = dh_leaf(here, DH_TOWARD_EYE);
        goes_on = !dh_is_under_caps(here);
        if (leaf.label != DH_SEA) {
            if (found.x < 0.0 || leaf.label == inside) {
                found = vec2(-1.0, -1.0);
                end = DH_FAR;
                inside = leaf.label;
            } else {
                goes_on = false;
            }
        } else if (found.x < 0.0 && !leaf.is_in_wall) {
            has_left = has_left || ((was_near_cap || leaf.is_near_cap) && !leaf.is_past_plain_wall);
            if (has_left) {
                float cosine = clamp(leaf.exit_rate * per_cell / DH_UNIT, DH_LEAST_COSINE, 1.0);
                float least = min(margin * max(1.0, DH_CAP_SHARE / cosine), per_cell) - DH_STEP_PAST * per_cell;
                found = past + vec2(max(DH_DEPTH_BIAS * (1.0 + past) / cosine, least), DH_JOINT * per_cell);
                end = past + min(DH_DIP_MARGINS * margin, per_cell);
            } else {
                goes_on = false;
            }
        }
        was_near_cap = leaf.is_near_cap;
        past += leaf.exit + DH_STEP_PAST * per_cell;
        here.at = start - past * here.to_eye;
        steps++;
    } while (goes_on && past <= end && steps < DH_MOST_DEPTH_STEPS);
    return found;
}

// For a fragment of sea that a hull masks, how far beyond p its ray leaves for the sea by an open top or
// end, or by the side of a dry shape. It is negative for any other fragment. Draw the sea a second time, keep just
// these fragments, and write the depth of that place: the depth test then hides them behind whatever is in the boat.
float dryhull_gap(vec3 p, vec3 eye) {
    float gap = -1.0;
    float range = distance(p, eye);
    uvec2 found = dh_find_if_near(p);
    uint joints = 0u;
    while (found.x != 0u) {
        uvec4 link = DRYHULL_FRAME(found.x);
        found.x = link.z;
        if ((link.x & found.y) != 0u) {
            dh_Local here = dh_local(link.y, p, eye - p);
            dh_Leaf leaf = dh_leaf(here, DH_FLOAT(link.w));
            found.x = dh_next(link, leaf);
            // A wall does not carry on from another hull's mouth.
            bool is_wall = leaf.label == DH_SOLID && here.grid != 0u;
            if (dh_masks(link.y, leaf.label) && (joints == 0u || !is_wall)) {
                float margin = DH_GAP_MARGIN / distance(p, eye);
                vec2 ahead = vec2(-1.0, -1.0);
                if (dh_may_leave(link.y, dh_height(p), dh_height(eye))) {
                    if (here.grid == 0u) ahead = dh_cross_shape(here, true) + vec2(margin, DH_JOINT * dh_per_cell(here));
                    else ahead = dh_to_sea(here, margin);
                }
                gap = ahead.x < 0.0 ? -1.0 : distance(p, eye) * (1.0 + ahead.x) - range;
                p += (p - eye) * ahead.y;
                joints++;
                found = ahead.x >= 0.0 && joints < DH_MOST_JOINTS ? dh_find(p) : uvec2(0u, 0u);
            }
        }
    }
    return gap;
}

// What one list of boats makes of all points within `reach` of p, as dh_settle_quickly puts it.
float dh_settle_list(uint next, uint squares, vec3 p, vec3 eye, float reach) {
    float settled = 1.0;
    do {
        uvec4 link = DRYHULL_FRAME(next);
        next = link.z;
        if ((link.x & squares) != 0u) {
            float cells = reach * dh_floats(link.y + DH_OUTLINE).z;
            dh_Local here = dh_local(link.y, p, eye - p);
            if (dh_beyond(here) < cells) {
                here.at = clamp(here.at, vec3(0.0, 0.0, 0.0) + DH_STEP_PAST, here.size - DH_STEP_PAST);
                dh_Leaf leaf = dh_leaf(here, DH_FLOAT(link.w));
                next = dh_next(link, leaf);
                if (leaf.clearance < cells + 2.0 * DH_STEP_PAST) {
                    settled = 0.0;
                } else if (dh_masks(link.y, leaf.label)) {
                    // Each of these is over 0 if some ray from the eye may go on to a cap.
                    vec2 lowest_cap = dh_floats(link.y + DH_WATER).xy;
                    vec3 may_leave = vec3(dh_height(p) - lowest_cap.x + reach, dh_height(eye) - dh_height(p) + reach,
                                          max(here.at.y - lowest_cap.y, -here.to_eye.y) + cells);
                    settled = DRYHULL_GAP_PASS == 0 && leaf.label != DH_SOLID && dh_least(may_leave) > 0.0 ? 0.0 : -1.0;
                }
            }
        }
    } while (next != 0u && settled > 0.0);
    return settled;
}

// For the sea's vertex shader, which hands the result down to dryhull_dry_hinted. `reach` is at least
// the longest side of any triangle that the vertex is in, as displaced. It is 1 if all sea within that
// reach stays, -1 if all of it is discarded, and otherwise 0.
float dryhull_hint(vec3 p, vec3 eye, float reach) {
    float settled = 0.0;
    if (dryhull_matches()) {
        settled = dh_settle_quickly(p, reach);
        // In squares. It looks in up to 2x2 cells of the horizontal grid.
        float spread = 4.0 * reach * length(dh_floats(DH_ACROSS).xyz);
        if (settled == 0.0 && spread <= 2.0) {
            settled = 1.0;
            uint corner = 0u;
            do {
                vec2 middle = 4.0 * dh_from_above(p);
                ivec2 low = ivec2(floor(middle - spread));
                ivec2 high = ivec2(floor(middle + spread));
                ivec2 cell = ivec2((corner & 1u) == 0u ? low.x : high.x, (corner & 2u) == 0u ? low.y : high.y) >> 2;
                // A corner that lies in a cell already seen is passed over.
                corner += (low.x >> 2) == (high.x >> 2) ? 2u : 1u;
                corner += corner >= 2u && (low.y >> 2) == (high.y >> 2) ? 2u : 0u;
                float of_cell = dh_settle_list(dh_list(cell), dh_squares(low - 4 * cell, high - 4 * cell), p, eye, reach);
                settled = of_cell > 0.0 ? settled : of_cell;
            } while (corner < 4u && settled != 0.0);
        }
    }
    return settled;
}

// The same as dryhull_dry_seen, but most fragments read nothing. One vertex that is sure settles its
// whole triangle, so the sign of the interpolated hint is enough.
bool dryhull_dry_hinted(vec3 p, vec3 eye, float hint) {
    bool dry = hint < 0.0;
    if (abs(hint) < DH_SURE_HINT) dry = dryhull_dry_seen(p, eye);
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
    float settled = dryhull_matches() ? dryhull_hint(p, eye, 0.5 * (length(dx) + length(dy))) : dh_chequerboard(p);
    uint kept = settled < 0.0 ? 0u : (1u << samples) - 1u;
    if (settled == 0.0) {
        for (uint index = 0u; index < samples; index++) {
            vec2 offset = dh_sample_offset(samples, index);
            if (dh_search(p + offset.x * dx + offset.y * dy, eye)) kept &= ~(1u << index);
        }
    }
    return kept;
}

// The same with a hint from the vertex shader, which must be interpolated at the centroid.
uint dryhull_sea_samples_hinted(vec3 p, vec3 dx, vec3 dy, vec3 eye, uint samples, float hint) {
    uint kept = hint < 0.0 ? 0u : (1u << samples) - 1u;
    if (abs(hint) < DH_SURE_HINT) kept = dryhull_sea_samples(p, dx, dy, eye, samples);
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
// water stays out of any dry shape, and of any smaller boat that floats in it. boat_index counts the boats as they
// were given to set_boats.
bool dryhull_in_space(uint boat_index, uint space, vec3 p, vec3 eye) {
    bool inside = false;
    if (boat_index < DRYHULL_FRAME(DH_HIGH).w && dryhull_matches()) {
        uint boat = dh_boat(boat_index);
        inside = dh_leaf(dh_local(boat, p, eye - p), DH_TOWARD_EYE).label == space + DH_FIRST_SPACE;
        uvec2 found = dh_find(p);
        while (inside && found.x != 0u) {
            uvec4 link = DRYHULL_FRAME(found.x);
            found.x = link.z;
            if ((link.x & found.y) != 0u && dh_floats(link.y + DH_WATER).w < dh_floats(boat + DH_WATER).w) {
                dh_Leaf leaf = dh_leaf(dh_local(link.y, p, eye - p), DH_TOWARD_EYE);
                found.x = dh_next(link, leaf);
                inside = !dh_masks(link.y, leaf.label);
            }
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
    uvec2 found = dh_find_if_near(p);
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

// The most lookups along one wet length. What lies past them counts as water.
#ifndef DRYHULL_MAX_STEPS
#define DRYHULL_MAX_STEPS 1024
#endif

// How far a ray, which has come `behind` so far, goes on from p before one hull has it change between air and water,
// if that is less than `stride`. It is negative if the ray starts in that hull's air.
float dh_stride_in_hull(dh_Local here, float height, float rise, float behind, float stride, inout int steps) {
    float nudge = DH_STEP_PAST * dh_per_cell(here);
    vec2 span = dh_cross_box(here.at, -here.to_eye, vec3(0.0, 0.0, 0.0), here.size);
    float t = max(span.x + nudge, 0.0);
    float end = min(span.y, stride);
    bool starts_dry = false;
    here.at -= t * here.to_eye;
    while (t < end && steps < DRYHULL_MAX_STEPS) {
        dh_Leaf leaf = dh_leaf(here, behind + t);
        float depth = dh_water(here.boat, leaf.label) - height - t * rise;
        starts_dry = t == 0.0 ? depth <= 0.0 : starts_dry;
        if ((depth <= 0.0) != starts_dry) {
            stride = t;
            end = t;
        }
        float onward = min(leaf.exit, depth * rise > 0.0 && abs(depth) < DH_FAR / 2.0 ? depth / rise : DH_FAR) + nudge;
        here.at -= onward * here.to_eye;
        t += onward;
        steps++;
    }
    return starts_dry ? -stride : stride;
}

// The same among all the boats and shapes in one cell of the horizontal grid, up to the cell's edge.
float dh_stride(vec3 p, vec3 direction, float behind, float stride, inout int steps) {
    vec2 at = dh_from_above(p);
    vec2 heading = dh_from_above(direction);
    vec2 within = DH_FRACT(at);
    vec2 to_edge = (abs(step(0.0, heading) - within) + DH_STEP_PAST) / max(abs(heading), 1e-12);
    stride = min(stride, min(to_edge.x, to_edge.y));
    vec2 onward = within + stride * heading;
    uint squares = dh_squares(ivec2(4.0 * min(within, onward)), ivec2(4.0 * max(within, onward)));
    bool is_dry = false;
    uint next = dh_list(ivec2(floor(at)));
    do {
        uvec4 link = DRYHULL_FRAME(next);
        next = link.z;
        if ((link.x & squares) != 0u) {
            dh_Local here = dh_local(link.y, p, -direction);
            if (here.grid != 0u) {
                stride = dh_stride_in_hull(here, dh_height(p), dh_height(direction), behind, stride, steps);
                is_dry = is_dry || stride < 0.0;
                stride = abs(stride);
            } else if (here.size.x > 0.0) {
                dh_Leaf leaf = dh_leaf(here, 0.0);
                next = dh_next(link, leaf);
                is_dry = is_dry || leaf.label == DH_SOLID;
                float crossing = dh_cross_shape(here, leaf.label != DH_SEA);
                stride = min(stride, crossing + DH_STEP_PAST * dh_per_cell(here));
            }
        }
    } while (next != 0u);
    return is_dry ? -stride : stride;
}

// How much of a segment that lies below the sea is in water: its length, less the air in any hull.
// End it where the fog is complete.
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
        float stride = dh_stride(start + t * direction, direction, t, stop - t, steps);
        float reached = abs(stride) >= stop - t ? stop : min(t + max(abs(stride), 1e-6 * t), stop);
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
