// dryhull.glsl as WGSL. That file has the comments. Join this one to your shader's text, and add:
//
//     @group(0) @binding(0) var<storage> frame: array<vec4u>;
//     @group(0) @binding(1) var<storage> hulls: array<vec4u>;
//     fn dryhull_frame(index: u32) -> vec4u { return frame[index]; }
//     fn dryhull_hulls(index: u32) -> vec4u { return hulls[index]; }
//
// Written by naga. To update it: DRYHULL_WRITE_WGSL=1 cargo test --test embedding the_wgsl

struct dh_Local {
    at: vec3<f32>,
    to_eye: vec3<f32>,
    size: vec3<f32>,
    grid: u32,
}

struct dh_Leaf {
    label: u32,
    exit: f32,
    flags: u32,
    passed: u32,
    wall_rate: f32,
    clearance: f32,
}

fn dh_floats(record: u32) -> vec4<f32> {
    var record_1: u32;

    record_1 = record;
    let _e2 = record_1;
    let _e3 = dryhull_frame(_e2);
    return bitcast<vec4<f32>>(_e3);
}

fn dh_least(v: vec3<f32>) -> f32 {
    var v_1: vec3<f32>;

    v_1 = v;
    let _e2 = v_1;
    let _e4 = v_1;
    let _e6 = v_1;
    return min(_e2.x, min(_e4.y, _e6.z));
}

fn dh_most(v_2: vec3<f32>) -> f32 {
    var v_3: vec3<f32>;

    v_3 = v_2;
    let _e2 = v_3;
    let _e4 = v_3;
    let _e6 = v_3;
    return max(_e2.x, max(_e4.y, _e6.z));
}

fn dh_height(p: vec3<f32>) -> f32 {
    var p_1: vec3<f32>;

    p_1 = p;
    let _e2 = p_1;
    let _e4 = dh_floats(4u);
    return dot(_e2, _e4.xyz);
}

fn dryhull_matches() -> bool {
    let _e1 = dryhull_frame(0u);
    return (_e1.w == 3u);
}

fn dh_boat(index_4: u32) -> u32 {
    var index_5: u32;

    index_5 = index_4;
    let _e3 = dryhull_frame(4u);
    let _e5 = index_5;
    return (_e3.w + (_e5 * 7u));
}

fn dh_level(v_4: vec3<f32>) -> vec2<f32> {
    var v_5: vec3<f32>;

    v_5 = v_4;
    let _e2 = v_5;
    let _e4 = dh_floats(2u);
    let _e7 = v_5;
    let _e9 = dh_floats(3u);
    return vec2<f32>(dot(_e2, _e4.xyz), dot(_e7, _e9.xyz));
}

fn dh_list(cell: vec2<i32>) -> u32 {
    var cell_1: vec2<i32>;

    cell_1 = cell;
    let _e3 = cell_1;
    let _e6 = cell_1;
    let _e10 = dryhull_frame(2u);
    let _e15 = dryhull_frame(3u);
    return (5u + ((u32(_e3.x) + (u32(_e6.y) * _e10.w)) & _e15.w));
}

fn dh_is_near_boats(p_2: vec3<f32>, reach: f32) -> bool {
    var p_3: vec3<f32>;
    var reach_1: f32;

    p_3 = p_2;
    reach_1 = reach;
    let _e4 = p_3;
    let _e6 = dh_floats(0u);
    let _e10 = dh_floats(1u);
    let _e12 = p_3;
    let _e15 = dh_least(min((_e4 - _e6.xyz), (_e10.xyz - _e12)));
    let _e16 = reach_1;
    let _e19 = dryhull_matches();
    return ((_e15 >= -(_e16)) && _e19);
}

fn dh_find(p_4: vec3<f32>) -> vec2<u32> {
    var p_5: vec3<f32>;
    var square: vec2<i32>;

    p_5 = p_4;
    let _e3 = p_5;
    let _e4 = dh_level(_e3);
    square = vec2<i32>(floor((4f * _e4)));
    let _e9 = square;
    let _e14 = dh_list((_e9 >> vec2(2u)));
    let _e16 = square;
    let _e21 = square;
    return vec2<u32>(_e14, (1u << u32(((_e16.x & 3i) + (4i * (_e21.y & 3i))))));
}

fn dh_local(boat: u32, p_6: vec3<f32>, to_eye: vec3<f32>) -> dh_Local {
    var boat_1: u32;
    var p_7: vec3<f32>;
    var to_eye_1: vec3<f32>;
    var x: vec4<f32>;
    var y: vec4<f32>;
    var z: vec4<f32>;
    var grid: vec4<u32>;
    var here: dh_Local;

    boat_1 = boat;
    p_7 = p_6;
    to_eye_1 = to_eye;
    let _e6 = boat_1;
    let _e7 = dh_floats(_e6);
    x = _e7;
    let _e9 = boat_1;
    let _e12 = dh_floats((_e9 + 1u));
    y = _e12;
    let _e14 = boat_1;
    let _e17 = dh_floats((_e14 + 2u));
    z = _e17;
    let _e19 = boat_1;
    let _e22 = dryhull_frame((_e19 + 3u));
    grid = _e22;
    let _e26 = x;
    let _e28 = p_7;
    let _e30 = x;
    let _e33 = y;
    let _e35 = p_7;
    let _e37 = y;
    let _e40 = z;
    let _e42 = p_7;
    let _e44 = z;
    here.at = vec3<f32>((dot(_e26.xyz, _e28) + _e30.w), (dot(_e33.xyz, _e35) + _e37.w), (dot(_e40.xyz, _e42) + _e44.w));
    let _e49 = x;
    let _e51 = to_eye_1;
    let _e53 = y;
    let _e55 = to_eye_1;
    let _e57 = z;
    let _e59 = to_eye_1;
    here.to_eye = vec3<f32>(dot(_e49.xyz, _e51), dot(_e53.xyz, _e55), dot(_e57.xyz, _e59));
    let _e63 = grid;
    here.size = bitcast<vec3<f32>>(_e63.xyz);
    let _e67 = grid;
    here.grid = _e67.w;
    let _e69 = here;
    return _e69;
}

fn dh_beyond(here_1: dh_Local) -> f32 {
    var here_2: dh_Local;

    here_2 = here_1;
    let _e2 = here_2;
    let _e5 = here_2;
    let _e7 = here_2;
    let _e11 = dh_most(max(-(_e2.at), (_e5.at - _e7.size)));
    return _e11;
}

fn dh_leaf(here_3: dh_Local, way: vec3<f32>) -> dh_Leaf {
    var here_4: dh_Local;
    var way_1: vec3<f32>;
    var leaf: dh_Leaf;
    var cell_2: vec3<f32>;
    var clear_cells: f32 = 0f;
    var child: u32;
    var record_2: vec4<u32>;
    var normal: vec3<f32>;
    var tolerance: f32;
    var side: f32;
    var back: u32;
    var front: u32;
    var local: u32;
    var local_1: u32;
    var rate: f32;
    var ahead: f32;
    var local_2: f32;
    var off_centre: vec3<f32>;

    here_4 = here_3;
    way_1 = way;
    leaf.exit = 1000000000000000000000000000000f;
    leaf.flags = 0u;
    leaf.passed = 0u;
    leaf.wall_rate = 32767f;
    leaf.clearance = 1000000000000000000000000000000f;
    let _e15 = here_4;
    cell_2 = floor(_e15.at);
    let _e22 = cell_2;
    let _e24 = here_4;
    let _e27 = cell_2;
    let _e29 = here_4;
    let _e32 = cell_2;
    child = (65536u + u32(i32((_e22.x + (_e24.size.x * (_e27.y + (_e29.size.y * _e32.z)))))));
    loop {
        {
            let _e42 = here_4;
            let _e44 = child;
            let _e48 = dryhull_hulls(((_e42.grid + _e44) - 65536u));
            record_2 = _e48;
            let _e50 = record_2;
            let _e59 = record_2;
            let _e65 = record_2;
            normal = vec3<f32>(f32((i32((_e50.x << 16u)) >> 16u)), f32((i32(_e59.x) >> 16u)), f32((i32((_e65.y << 16u)) >> 16u)));
            let _e79 = record_2;
            tolerance = bitcast<f32>((((_e79.w & 252u) << 20u) + 964689920u));
            let _e90 = normal;
            let _e91 = here_4;
            let _e94 = record_2;
            side = (dot(_e90, _e91.at) + bitcast<f32>(_e94.z));
            let _e99 = side;
            let _e100 = normal;
            let _e101 = here_4;
            let _e104 = tolerance;
            let _e106 = tolerance;
            side = (_e99 + clamp(dot(_e100, _e101.to_eye), -(_e104), _e106));
            let _e109 = record_2;
            back = (_e109.y >> 16u);
            let _e115 = record_2;
            front = (_e115.w >> 8u);
            let _e121 = side;
            if (_e121 >= 0f) {
                let _e124 = front;
                local_1 = _e124;
            } else {
                let _e125 = back;
                if (_e125 == 65535u) {
                    let _e128 = front;
                    local = (_e128 + 1u);
                } else {
                    let _e131 = back;
                    local = _e131;
                }
                let _e133 = local;
                local_1 = _e133;
            }
            let _e135 = local_1;
            child = _e135;
            let _e136 = record_2;
            let _e138 = record_2;
            if ((_e136.x | (_e138.y << 16u)) == 0u) {
                {
                    let _e146 = back;
                    clear_cells = f32(i32(_e146));
                }
            } else {
                {
                    let _e149 = normal;
                    let _e150 = way_1;
                    rate = dot(_e149, _e150);
                    let _e153 = side;
                    let _e155 = rate;
                    let _e157 = rate;
                    let _e158 = rate;
                    ahead = ((-(_e153) * _e155) / max((_e157 * _e158), 0.000000000001f));
                    let _e165 = ahead;
                    if (_e165 > 0f) {
                        let _e168 = leaf;
                        let _e170 = ahead;
                        local_2 = min(_e168.exit, _e170);
                    } else {
                        let _e172 = leaf;
                        local_2 = _e172.exit;
                    }
                    let _e175 = local_2;
                    leaf.exit = _e175;
                    let _e177 = leaf;
                    let _e179 = record_2;
                    leaf.flags = (_e177.flags | _e179.w);
                    let _e182 = side;
                    let _e187 = rate;
                    if (abs(_e182) <= (0.002f * abs(_e187))) {
                        {
                            let _e192 = leaf;
                            let _e195 = record_2;
                            leaf.passed = (_e192.passed | (1u << (_e195.w & 3u)));
                            let _e203 = record_2;
                            if ((_e203.w & 2u) != 0u) {
                                let _e210 = leaf;
                                let _e212 = rate;
                                leaf.wall_rate = min(_e210.wall_rate, abs(_e212));
                            }
                        }
                    }
                    let _e216 = leaf;
                    let _e218 = side;
                    leaf.clearance = min(_e216.clearance, (abs(_e218) / 32767f));
                }
            }
        }
        let _e223 = child;
        if !((_e223 >= 65536u)) {
            break;
        }
    }
    let _e227 = here_4;
    let _e229 = cell_2;
    off_centre = ((_e227.at - _e229) - vec3(0.5f));
    let _e236 = child;
    leaf.label = _e236;
    let _e238 = leaf;
    let _e241 = clear_cells;
    let _e243 = off_centre;
    let _e244 = way_1;
    let _e249 = way_1;
    let _e255 = dh_least(((vec3((0.5f + _e241)) - (_e243 * sign(_e244))) / max(abs(_e249), vec3(0.000000000001f))));
    leaf.exit = min(_e238.exit, _e255);
    let _e258 = leaf;
    let _e261 = clear_cells;
    let _e263 = off_centre;
    let _e265 = dh_most(abs(_e263));
    leaf.clearance = min(_e258.clearance, ((0.5f + _e261) - _e265));
    let _e268 = leaf;
    return _e268;
}

fn dh_label(here_5: dh_Local) -> u32 {
    var here_6: dh_Local;
    var label: u32 = 0u;

    here_6 = here_5;
    let _e4 = here_6;
    let _e5 = dh_beyond(_e4);
    if (_e5 < 0f) {
        let _e8 = here_6;
        let _e13 = dh_leaf(_e8, vec3<f32>(0f, 0f, 0f));
        label = _e13.label;
    }
    let _e15 = label;
    return _e15;
}

fn dh_water(boat_2: u32, label_1: u32) -> f32 {
    var boat_3: u32;
    var label_2: u32;
    var first: u32;
    var height: f32 = -1000000000000000000000000000000f;

    boat_3 = boat_2;
    label_2 = label_1;
    let _e4 = boat_3;
    let _e7 = dryhull_frame((_e4 + 4u));
    first = _e7.z;
    let _e13 = first;
    let _e16 = label_2;
    if ((_e13 != 0u) && (_e16 >= 2u)) {
        let _e20 = first;
        let _e21 = label_2;
        let _e25 = dh_floats(((_e20 + _e21) - 2u));
        height = _e25.x;
    }
    let _e27 = height;
    return _e27;
}

fn dh_may_leave(boat_4: u32, here_7: dh_Local, p_8: vec3<f32>, eye: vec3<f32>) -> bool {
    var boat_5: u32;
    var here_8: dh_Local;
    var p_9: vec3<f32>;
    var eye_1: vec3<f32>;
    var lowest: vec2<f32>;

    boat_5 = boat_4;
    here_8 = here_7;
    p_9 = p_8;
    eye_1 = eye;
    let _e8 = boat_5;
    let _e11 = dh_floats((_e8 + 4u));
    lowest = _e11.xy;
    let _e14 = p_9;
    let _e15 = dh_height(_e14);
    let _e16 = lowest;
    let _e19 = eye_1;
    let _e20 = dh_height(_e19);
    let _e21 = p_9;
    let _e22 = dh_height(_e21);
    let _e25 = here_8;
    let _e28 = lowest;
    let _e31 = here_8;
    return (((_e15 > _e16.x) && (_e20 > _e22)) && ((_e25.at.y >= _e28.y) || (_e31.to_eye.y < 0f)));
}

fn dh_to_cap(here_9: dh_Local, label_3: u32, tolerant: f32, lowest_cap: f32) -> f32 {
    var here_10: dh_Local;
    var label_4: u32;
    var tolerant_1: f32;
    var lowest_cap_1: f32;
    var per_cell: f32;
    var way_2: vec3<f32>;
    var cells: f32 = 0f;
    var flags: u32 = 0u;
    var goes_on: bool;
    var steps: u32 = 0u;
    var leaf_1: dh_Leaf;
    var is_open: bool;
    var local_3: u32;
    var local_4: f32;
    var stride: f32;
    var local_5: f32;

    here_10 = here_9;
    label_4 = label_3;
    tolerant_1 = tolerant;
    lowest_cap_1 = lowest_cap;
    let _e8 = here_10;
    let _e10 = here_10;
    per_cell = inverseSqrt(dot(_e8.to_eye, _e10.to_eye));
    let _e15 = here_10;
    let _e18 = per_cell;
    way_2 = (-(_e15.to_eye) * _e18);
    let _e22 = here_10;
    let _e24 = tolerant_1;
    here_10.to_eye = (_e22.to_eye * _e24);
    loop {
        {
            let _e33 = here_10;
            let _e34 = way_2;
            let _e35 = dh_leaf(_e33, _e34);
            leaf_1 = _e35;
            let _e37 = flags;
            let _e38 = leaf_1;
            let _e45 = leaf_1;
            is_open = ((((_e37 | _e38.flags) & 1u) != 0u) && (_e45.passed < 4u));
            let _e53 = leaf_1;
            let _e55 = label_4;
            let _e57 = is_open;
            if ((_e53.label == _e55) || _e57) {
                let _e59 = leaf_1;
                local_3 = _e59.label;
            } else {
                local_3 = 1u;
            }
            let _e63 = local_3;
            label_4 = _e63;
            let _e64 = leaf_1;
            flags = _e64.flags;
            let _e66 = label_4;
            let _e69 = way_2;
            let _e73 = here_10;
            let _e76 = lowest_cap_1;
            goes_on = ((_e66 >= 2u) && ((_e69.y > 0f) || (_e73.at.y >= _e76)));
            let _e80 = goes_on;
            if _e80 {
                let _e81 = leaf_1;
                local_4 = (_e81.exit + 0.001f);
            } else {
                local_4 = 0.05f;
            }
            let _e87 = local_4;
            stride = _e87;
            let _e90 = here_10;
            let _e92 = way_2;
            let _e93 = stride;
            here_10.at = (_e90.at + (_e92 * _e93));
            let _e96 = cells;
            let _e97 = stride;
            cells = (_e96 + _e97);
            let _e99 = steps;
            steps = (_e99 + 1u);
        }
        let _e102 = goes_on;
        let _e103 = here_10;
        let _e104 = dh_beyond(_e103);
        let _e108 = steps;
        if !(((_e102 && (_e104 < 0f)) && (_e108 < 96u))) {
            break;
        }
    }
    let _e113 = label_4;
    if (_e113 == 0u) {
        let _e116 = cells;
        let _e117 = per_cell;
        local_5 = (_e116 * _e117);
    } else {
        local_5 = -1f;
    }
    let _e122 = local_5;
    return _e122;
}

fn dh_to_sea(here_11: dh_Local, lowest_cap_2: f32, margin: f32) -> vec2<f32> {
    var here_12: dh_Local;
    var lowest_cap_3: f32;
    var margin_1: f32;
    var per_cell_1: f32;
    var way_3: vec3<f32>;
    var found: vec2<f32> = vec2<f32>(-1f, -1f);
    var cells_1: f32 = 0f;
    var flags_1: u32 = 0u;
    var goes_on_1: bool;
    var steps_1: u32 = 0u;
    var leaf_2: dh_Leaf;
    var bias: f32;

    here_12 = here_11;
    lowest_cap_3 = lowest_cap_2;
    margin_1 = margin;
    let _e6 = here_12;
    let _e8 = here_12;
    per_cell_1 = inverseSqrt(dot(_e6.to_eye, _e8.to_eye));
    let _e13 = here_12;
    let _e16 = per_cell_1;
    way_3 = (-(_e13.to_eye) * _e16);
    loop {
        {
            let _e32 = here_12;
            let _e33 = way_3;
            let _e34 = dh_leaf(_e32, _e33);
            leaf_2 = _e34;
            let _e36 = leaf_2;
            let _e40 = flags_1;
            let _e41 = leaf_2;
            let _e49 = leaf_2;
            if (((_e36.label == 0u) && (((_e40 | _e41.flags) & 1u) != 0u)) && ((_e49.passed & 4u) == 0u)) {
                {
                    let _e60 = cells_1;
                    let _e61 = per_cell_1;
                    let _e65 = leaf_2;
                    bias = ((0.00003f * (1f + (_e60 * _e61))) / max((_e65.wall_rate / 32767f), 0.001f));
                    let _e73 = bias;
                    let _e74 = margin_1;
                    let _e75 = per_cell_1;
                    let _e78 = per_cell_1;
                    bias = max(_e73, (min(_e74, _e75) - (0.001f * _e78)));
                    let _e82 = cells_1;
                    let _e83 = per_cell_1;
                    let _e85 = bias;
                    let _e87 = cells_1;
                    let _e90 = per_cell_1;
                    found = vec2<f32>(((_e82 * _e83) + _e85), ((_e87 + 0.05f) * _e90));
                }
            }
            let _e93 = leaf_2;
            flags_1 = _e93.flags;
            let _e95 = leaf_2;
            let _e99 = way_3;
            let _e103 = here_12;
            let _e106 = lowest_cap_3;
            goes_on_1 = ((_e95.label != 0u) && ((_e99.y > 0f) || (_e103.at.y >= _e106)));
            let _e111 = here_12;
            let _e113 = way_3;
            let _e114 = leaf_2;
            here_12.at = (_e111.at + (_e113 * (_e114.exit + 0.001f)));
            let _e120 = cells_1;
            let _e121 = leaf_2;
            cells_1 = (_e120 + (_e121.exit + 0.001f));
            let _e126 = steps_1;
            steps_1 = (_e126 + 1u);
        }
        let _e129 = goes_on_1;
        let _e130 = here_12;
        let _e131 = dh_beyond(_e130);
        let _e135 = steps_1;
        if !(((_e129 && (_e131 < 0f)) && (_e135 < 256u))) {
            break;
        }
    }
    let _e140 = found;
    return _e140;
}

fn dh_mask(boat_6: u32, tolerant_2: f32, p_10: vec3<f32>, eye_2: vec3<f32>) -> f32 {
    var boat_7: u32;
    var tolerant_3: f32;
    var p_11: vec3<f32>;
    var eye_3: vec3<f32>;
    var here_13: dh_Local;
    var seen: dh_Local;
    var label_5: u32;
    var outcome: f32 = 0f;
    var local_6: f32;

    boat_7 = boat_6;
    tolerant_3 = tolerant_2;
    p_11 = p_10;
    eye_3 = eye_2;
    let _e8 = boat_7;
    let _e9 = p_11;
    let _e10 = eye_3;
    let _e11 = p_11;
    let _e13 = dh_local(_e8, _e9, (_e10 - _e11));
    here_13 = _e13;
    let _e15 = here_13;
    seen = _e15;
    let _e18 = seen;
    let _e20 = tolerant_3;
    seen.to_eye = (_e18.to_eye * _e20);
    let _e22 = seen;
    let _e23 = dh_label(_e22);
    label_5 = _e23;
    let _e27 = label_5;
    if (_e27 != 0u) {
        {
            let _e30 = boat_7;
            let _e31 = label_5;
            let _e32 = dh_water(_e30, _e31);
            if (_e32 < 1000000000000000000000000000000f) {
                local_6 = -1f;
            } else {
                local_6 = 0f;
            }
            let _e39 = local_6;
            outcome = _e39;
            let _e43 = outcome;
            let _e47 = boat_7;
            let _e48 = here_13;
            let _e49 = p_11;
            let _e50 = eye_3;
            let _e51 = dh_may_leave(_e47, _e48, _e49, _e50);
            if ((true && (_e43 < 0f)) && _e51) {
                {
                    let _e53 = here_13;
                    let _e54 = label_5;
                    let _e55 = tolerant_3;
                    let _e56 = boat_7;
                    let _e59 = dh_floats((_e56 + 4u));
                    let _e61 = dh_to_cap(_e53, _e54, _e55, _e59.y);
                    outcome = _e61;
                }
            }
        }
    }
    let _e62 = outcome;
    return _e62;
}

fn dryhull_dry(p_12: vec3<f32>) -> bool {
    var p_13: vec3<f32>;
    var dry: bool = false;
    var found_1: vec2<u32>;
    var link: vec4<u32>;
    var label_6: u32;

    p_13 = p_12;
    let _e4 = p_13;
    let _e6 = dh_is_near_boats(_e4, 0f);
    if _e6 {
        {
            let _e7 = p_13;
            let _e8 = dh_find(_e7);
            found_1 = _e8;
            loop {
                {
                    let _e10 = found_1;
                    let _e12 = dryhull_frame(_e10.x);
                    link = _e12;
                    let _e14 = link;
                    let _e16 = found_1;
                    if ((_e14.x & _e16.y) != 0u) {
                        {
                            let _e21 = link;
                            let _e23 = p_13;
                            let _e28 = dh_local(_e21.y, _e23, vec3<f32>(0f, 0f, 0f));
                            let _e29 = dh_label(_e28);
                            label_6 = _e29;
                            let _e31 = label_6;
                            let _e34 = link;
                            let _e36 = label_6;
                            let _e37 = dh_water(_e34.y, _e36);
                            let _e38 = p_13;
                            let _e39 = dh_height(_e38);
                            dry = ((_e31 != 0u) && (_e37 <= _e39));
                        }
                    }
                    let _e43 = link;
                    found_1.x = _e43.z;
                }
                let _e45 = found_1;
                let _e49 = dry;
                if !(((_e45.x != 0u) && !(_e49))) {
                    break;
                }
            }
        }
    }
    let _e53 = dry;
    return _e53;
}

fn dryhull_dry_seen(p_14: vec3<f32>, eye_4: vec3<f32>) -> bool {
    var p_15: vec3<f32>;
    var eye_5: vec3<f32>;
    var outcome_1: f32 = 0f;
    var found_2: vec2<u32>;
    var joints: u32 = 0u;
    var link_1: vec4<u32>;

    p_15 = p_14;
    eye_5 = eye_4;
    let _e6 = dryhull_matches();
    if !(_e6) {
        {
            let _e8 = p_15;
            let _e11 = p_15;
            let _e17 = p_15;
            outcome_1 = -(f32((i32(((floor(_e8.x) + floor((_e11.y + 0.5f))) + floor((_e17.z + 0.25f)))) & 1i)));
        }
    } else {
        let _e28 = p_15;
        let _e30 = dh_is_near_boats(_e28, 0f);
        if _e30 {
            {
                let _e31 = p_15;
                let _e32 = dh_find(_e31);
                found_2 = _e32;
                loop {
                    {
                        let _e36 = found_2;
                        let _e38 = dryhull_frame(_e36.x);
                        link_1 = _e38;
                        let _e41 = link_1;
                        found_2.x = _e41.z;
                        let _e43 = link_1;
                        let _e45 = found_2;
                        if ((_e43.x & _e45.y) != 0u) {
                            {
                                let _e50 = link_1;
                                let _e52 = link_1;
                                let _e55 = p_15;
                                let _e56 = eye_5;
                                let _e57 = dh_mask(_e50.y, bitcast<f32>(_e52.w), _e55, _e56);
                                outcome_1 = _e57;
                                let _e58 = outcome_1;
                                let _e61 = joints;
                                if ((_e58 > 0f) && ((_e61 + 1u) < 8u)) {
                                    {
                                        let _e67 = p_15;
                                        let _e68 = p_15;
                                        let _e69 = eye_5;
                                        let _e71 = outcome_1;
                                        p_15 = (_e67 + ((_e68 - _e69) * _e71));
                                        let _e74 = p_15;
                                        let _e75 = dh_find(_e74);
                                        found_2 = _e75;
                                        let _e76 = joints;
                                        joints = (_e76 + 1u);
                                    }
                                }
                            }
                        }
                    }
                    let _e79 = found_2;
                    let _e83 = outcome_1;
                    if !(((_e79.x != 0u) && (_e83 >= 0f))) {
                        break;
                    }
                }
            }
        }
    }
    let _e88 = outcome_1;
    return (_e88 < 0f);
}

fn dryhull_gap(p_16: vec3<f32>, eye_6: vec3<f32>) -> f32 {
    var p_17: vec3<f32>;
    var eye_7: vec3<f32>;
    var gap: f32 = -1f;
    var local_7: vec2<u32>;
    var found_3: vec2<u32>;
    var range: f32;
    var scale: f32 = 1f;
    var joints_1: u32 = 0u;
    var link_2: vec4<u32>;
    var here_14: dh_Local;
    var seen_1: dh_Local;
    var label_7: u32;
    var local_8: u32;
    var ahead_1: vec2<f32>;
    var local_9: f32;
    var local_10: vec2<u32>;

    p_17 = p_16;
    eye_7 = eye_6;
    let _e7 = p_17;
    let _e9 = dh_is_near_boats(_e7, 0f);
    if _e9 {
        let _e10 = p_17;
        let _e11 = dh_find(_e10);
        local_7 = _e11;
    } else {
        local_7 = vec2<u32>(0u, 0u);
    }
    let _e16 = local_7;
    found_3 = _e16;
    let _e18 = p_17;
    let _e19 = eye_7;
    range = distance(_e18, _e19);
    loop {
        let _e26 = found_3;
        if !((_e26.x != 0u)) {
            break;
        }
        {
            let _e31 = found_3;
            let _e33 = dryhull_frame(_e31.x);
            link_2 = _e33;
            let _e36 = link_2;
            found_3.x = _e36.z;
            let _e38 = link_2;
            let _e40 = found_3;
            if ((_e38.x & _e40.y) != 0u) {
                {
                    let _e45 = link_2;
                    let _e47 = p_17;
                    let _e48 = eye_7;
                    let _e49 = p_17;
                    let _e51 = dh_local(_e45.y, _e47, (_e48 - _e49));
                    here_14 = _e51;
                    let _e53 = here_14;
                    seen_1 = _e53;
                    let _e56 = seen_1;
                    let _e58 = link_2;
                    seen_1.to_eye = (_e56.to_eye * bitcast<f32>(_e58.w));
                    let _e62 = seen_1;
                    let _e63 = dh_label(_e62);
                    label_7 = _e63;
                    let _e65 = label_7;
                    let _e66 = joints_1;
                    if (_e66 == 0u) {
                        local_8 = 1u;
                    } else {
                        local_8 = 2u;
                    }
                    let _e72 = local_8;
                    let _e74 = link_2;
                    let _e76 = label_7;
                    let _e77 = dh_water(_e74.y, _e76);
                    if ((_e65 >= _e72) && (_e77 < 1000000000000000000000000000000f)) {
                        {
                            ahead_1 = vec2<f32>(-1f, -1f);
                            let _e87 = link_2;
                            let _e89 = here_14;
                            let _e90 = p_17;
                            let _e91 = eye_7;
                            let _e92 = dh_may_leave(_e87.y, _e89, _e90, _e91);
                            if _e92 {
                                {
                                    let _e93 = here_14;
                                    let _e94 = link_2;
                                    let _e98 = dh_floats((_e94.y + 4u));
                                    let _e101 = range;
                                    let _e102 = scale;
                                    let _e105 = dh_to_sea(_e93, _e98.y, (0.0095f / (_e101 * _e102)));
                                    ahead_1 = _e105;
                                }
                            }
                            let _e106 = ahead_1;
                            if (_e106.x < 0f) {
                                local_9 = -1f;
                            } else {
                                let _e112 = range;
                                let _e113 = scale;
                                let _e116 = scale;
                                let _e117 = ahead_1;
                                local_9 = (_e112 * ((_e113 - 1f) + (_e116 * _e117.x)));
                            }
                            let _e123 = local_9;
                            gap = _e123;
                            let _e124 = scale;
                            let _e125 = scale;
                            let _e126 = ahead_1;
                            scale = (_e124 + (_e125 * _e126.y));
                            let _e130 = p_17;
                            let _e131 = p_17;
                            let _e132 = eye_7;
                            let _e134 = ahead_1;
                            p_17 = (_e130 + ((_e131 - _e132) * _e134.y));
                            let _e138 = joints_1;
                            joints_1 = (_e138 + 1u);
                            let _e141 = ahead_1;
                            let _e145 = joints_1;
                            if ((_e141.x >= 0f) && (_e145 < 8u)) {
                                let _e149 = p_17;
                                let _e150 = dh_find(_e149);
                                local_10 = _e150;
                            } else {
                                local_10 = vec2<u32>(0u, 0u);
                            }
                            let _e155 = local_10;
                            found_3 = _e155;
                        }
                    }
                }
            }
        }
    }
    let _e156 = gap;
    return _e156;
}

fn dh_most_stretch(boat_8: u32) -> f32 {
    var boat_9: u32;
    var x_1: vec3<f32>;
    var y_1: vec3<f32>;
    var z_1: vec3<f32>;
    var shear: vec3<f32>;

    boat_9 = boat_8;
    let _e2 = boat_9;
    let _e3 = dh_floats(_e2);
    x_1 = _e3.xyz;
    let _e6 = boat_9;
    let _e9 = dh_floats((_e6 + 1u));
    y_1 = _e9.xyz;
    let _e12 = boat_9;
    let _e15 = dh_floats((_e12 + 2u));
    z_1 = _e15.xyz;
    let _e18 = x_1;
    let _e19 = y_1;
    let _e21 = y_1;
    let _e22 = z_1;
    let _e24 = z_1;
    let _e25 = x_1;
    shear = abs(vec3<f32>(dot(_e18, _e19), dot(_e21, _e22), dot(_e24, _e25)));
    let _e30 = x_1;
    let _e31 = x_1;
    let _e33 = y_1;
    let _e34 = y_1;
    let _e36 = z_1;
    let _e37 = z_1;
    let _e40 = shear;
    let _e42 = shear;
    let _e45 = dh_most(((vec3<f32>(dot(_e30, _e31), dot(_e33, _e34), dot(_e36, _e37)) + _e40) + _e42.zxy));
    return sqrt(_e45);
}

fn dh_settle(p_18: vec3<f32>, eye_8: vec3<f32>, reach_2: f32) -> f32 {
    var p_19: vec3<f32>;
    var eye_9: vec3<f32>;
    var reach_3: f32;
    var settled: f32 = 1f;
    var level: vec2<f32>;
    var spread: f32;
    var low: vec2<i32>;
    var high: vec2<i32>;
    var corner: u32 = 0u;
    var local_11: i32;
    var local_12: i32;
    var cell_3: vec2<i32>;
    var first_1: vec2<i32>;
    var last: vec2<i32>;
    var squares: u32;
    var at: u32;
    var link_3: vec4<u32>;
    var cells_2: f32;
    var here_15: dh_Local;
    var beyond: f32;
    var seen_2: dh_Local;
    var leaf_3: dh_Leaf;
    var is_masked: bool;
    var may_leave: bool;
    var local_13: u32;
    var local_14: u32;
    var local_15: f32;

    p_19 = p_18;
    eye_9 = eye_8;
    reach_3 = reach_2;
    let _e8 = p_19;
    let _e9 = reach_3;
    let _e10 = dh_is_near_boats(_e8, _e9);
    if _e10 {
        {
            let _e12 = p_19;
            let _e13 = dh_level(_e12);
            level = (4f * _e13);
            let _e17 = reach_3;
            let _e20 = dh_floats(2u);
            spread = ((4f * _e17) * length(_e20.xyz));
            let _e25 = level;
            let _e26 = spread;
            low = vec2<i32>(floor((_e25 - vec2(_e26))));
            let _e32 = level;
            let _e33 = spread;
            high = vec2<i32>(floor((_e32 + vec2(_e33))));
            let _e39 = spread;
            if (_e39 > 2f) {
                settled = 0f;
            }
            loop {
                let _e45 = corner;
                let _e48 = settled;
                if !(((_e45 < 4u) && (_e48 > 0f))) {
                    break;
                }
                {
                    let _e53 = corner;
                    if ((_e53 & 1u) == 0u) {
                        let _e58 = low;
                        local_11 = _e58.x;
                    } else {
                        let _e60 = high;
                        local_11 = _e60.x;
                    }
                    let _e63 = local_11;
                    let _e64 = corner;
                    if ((_e64 & 2u) == 0u) {
                        let _e69 = low;
                        local_12 = _e69.y;
                    } else {
                        let _e71 = high;
                        local_12 = _e71.y;
                    }
                    let _e74 = local_12;
                    cell_3 = (vec2<i32>(_e63, _e74) >> vec2(2u));
                    let _e81 = low;
                    let _e83 = cell_3;
                    first_1 = max((_e81 - (4i * _e83)), vec2(0i));
                    let _e90 = high;
                    let _e92 = cell_3;
                    last = min((_e90 - (4i * _e92)), vec2(3i));
                    let _e100 = last;
                    let _e105 = first_1;
                    squares = (((2u << u32(_e100.x)) - (1u << u32(_e105.x))) * 4369u);
                    let _e113 = squares;
                    let _e116 = last;
                    let _e123 = first_1;
                    squares = (_e113 & ((16u << u32((4i * _e116.y))) - (1u << u32((4i * _e123.y)))));
                    let _e130 = cell_3;
                    let _e131 = dh_list(_e130);
                    at = _e131;
                    loop {
                        {
                            let _e133 = at;
                            let _e134 = dryhull_frame(_e133);
                            link_3 = _e134;
                            let _e136 = link_3;
                            at = _e136.z;
                            let _e138 = link_3;
                            let _e140 = squares;
                            if ((_e138.x & _e140) != 0u) {
                                {
                                    let _e144 = reach_3;
                                    let _e145 = link_3;
                                    let _e147 = dh_most_stretch(_e145.y);
                                    cells_2 = (_e144 * _e147);
                                    let _e150 = link_3;
                                    let _e152 = p_19;
                                    let _e153 = eye_9;
                                    let _e154 = p_19;
                                    let _e156 = dh_local(_e150.y, _e152, (_e153 - _e154));
                                    here_15 = _e156;
                                    let _e158 = here_15;
                                    let _e159 = dh_beyond(_e158);
                                    beyond = _e159;
                                    let _e161 = beyond;
                                    let _e162 = cells_2;
                                    if (_e161 < _e162) {
                                        {
                                            let _e164 = here_15;
                                            seen_2 = _e164;
                                            let _e167 = seen_2;
                                            let _e169 = link_3;
                                            seen_2.to_eye = (_e167.to_eye * bitcast<f32>(_e169.w));
                                            let _e174 = here_15;
                                            let _e180 = here_15;
                                            seen_2.at = clamp(_e174.at, vec3<f32>(0f, 0f, 0f), (_e180.size - vec3(0.001f)));
                                            let _e186 = seen_2;
                                            let _e191 = dh_leaf(_e186, vec3<f32>(0f, 0f, 0f));
                                            leaf_3 = _e191;
                                            let _e195 = here_15;
                                            let _e198 = cells_2;
                                            here_15.at.y = (_e195.at.y + _e198);
                                            let _e202 = here_15;
                                            let _e205 = cells_2;
                                            here_15.to_eye.y = (_e202.to_eye.y - _e205);
                                            let _e207 = link_3;
                                            let _e209 = leaf_3;
                                            let _e211 = dh_water(_e207.y, _e209.label);
                                            let _e214 = leaf_3;
                                            is_masked = ((_e211 < 1000000000000000000000000000000f) && (_e214.label != 0u));
                                            let _e220 = link_3;
                                            let _e222 = here_15;
                                            let _e223 = p_19;
                                            let _e225 = dh_floats(4u);
                                            let _e227 = reach_3;
                                            let _e230 = eye_9;
                                            let _e232 = dh_floats(4u);
                                            let _e236 = reach_3;
                                            let _e239 = dh_may_leave(_e220.y, _e222, (_e223 + (_e225.xyz * _e227)), (_e230 + ((_e232.xyz * 2f) * _e236)));
                                            may_leave = _e239;
                                            let _e241 = leaf_3;
                                            let _e243 = cells_2;
                                            let _e248 = is_masked;
                                            let _e250 = may_leave;
                                            if ((_e241.clearance < _e243) || ((true && _e248) && _e250)) {
                                                settled = 0f;
                                            } else {
                                                let _e254 = is_masked;
                                                if _e254 {
                                                    settled = -1f;
                                                }
                                            }
                                        }
                                    }
                                }
                            }
                        }
                        let _e257 = at;
                        let _e260 = settled;
                        if !(((_e257 != 0u) && (_e260 > 0f))) {
                            break;
                        }
                    }
                    let _e265 = corner;
                    let _e266 = low;
                    let _e271 = high;
                    if ((_e266.x >> 2u) == (_e271.x >> 2u)) {
                        local_13 = 2u;
                    } else {
                        local_13 = 1u;
                    }
                    let _e280 = local_13;
                    corner = (_e265 + _e280);
                    let _e282 = corner;
                    let _e283 = corner;
                    let _e286 = low;
                    let _e291 = high;
                    if ((_e283 >= 2u) && ((_e286.y >> 2u) == (_e291.y >> 2u))) {
                        local_14 = 2u;
                    } else {
                        local_14 = 0u;
                    }
                    let _e301 = local_14;
                    corner = (_e282 + _e301);
                }
            }
        }
    }
    let _e303 = dryhull_matches();
    if _e303 {
        let _e304 = settled;
        local_15 = _e304;
    } else {
        local_15 = 0f;
    }
    let _e307 = local_15;
    return _e307;
}

fn dryhull_hint(p_20: vec3<f32>, eye_10: vec3<f32>, reach_4: f32) -> f32 {
    var p_21: vec3<f32>;
    var eye_11: vec3<f32>;
    var reach_5: f32;

    p_21 = p_20;
    eye_11 = eye_10;
    reach_5 = reach_4;
    let _e6 = p_21;
    let _e7 = eye_11;
    let _e8 = reach_5;
    let _e9 = dh_settle(_e6, _e7, _e8);
    return _e9;
}

fn dryhull_dry_hinted(p_22: vec3<f32>, eye_12: vec3<f32>, hint: f32) -> bool {
    var p_23: vec3<f32>;
    var eye_13: vec3<f32>;
    var hint_1: f32;
    var dry_1: bool;

    p_23 = p_22;
    eye_13 = eye_12;
    hint_1 = hint;
    let _e6 = hint_1;
    dry_1 = (_e6 < 0f);
    let _e10 = hint_1;
    if (abs(_e10) < 0.001f) {
        let _e14 = p_23;
        let _e15 = eye_13;
        let _e16 = dryhull_dry_seen(_e14, _e15);
        dry_1 = _e16;
    }
    let _e17 = dry_1;
    return _e17;
}

fn dh_sample_offset(samples: u32, index_6: u32) -> vec2<f32> {
    var samples_1: u32;
    var index_7: u32;
    var digits: vec2<u32> = vec2<u32>(2290649224u, 2290649224u);

    samples_1 = samples;
    index_7 = index_6;
    let _e8 = samples_1;
    if (_e8 == 2u) {
        digits = vec2<u32>(76u, 76u);
    }
    let _e14 = samples_1;
    if (_e14 == 4u) {
        digits = vec2<u32>(41702u, 60002u);
    }
    let _e20 = samples_1;
    if (_e20 == 8u) {
        digits = vec2<u32>(4212350329u, 528300469u);
    }
    let _e26 = digits;
    let _e28 = index_7;
    return ((vec2<f32>(((_e26 >> vec2((4u * (_e28 & 7u)))) & vec2(15u))) / vec2(16f)) - vec2(0.5f));
}

fn dryhull_sea_samples(p_24: vec3<f32>, dx: vec3<f32>, dy: vec3<f32>, eye_14: vec3<f32>, samples_2: u32) -> u32 {
    var p_25: vec3<f32>;
    var dx_1: vec3<f32>;
    var dy_1: vec3<f32>;
    var eye_15: vec3<f32>;
    var samples_3: u32;
    var settled_1: f32;
    var local_16: u32;
    var kept: u32;
    var index_8: u32 = 0u;
    var offset: vec2<f32>;

    p_25 = p_24;
    dx_1 = dx;
    dy_1 = dy;
    eye_15 = eye_14;
    samples_3 = samples_2;
    let _e10 = p_25;
    let _e11 = eye_15;
    let _e13 = dx_1;
    let _e15 = dy_1;
    let _e19 = dh_settle(_e10, _e11, (0.5f * (length(_e13) + length(_e15))));
    settled_1 = _e19;
    let _e21 = settled_1;
    if (_e21 < 0f) {
        local_16 = 0u;
    } else {
        let _e26 = samples_3;
        local_16 = ((1u << _e26) - 1u);
    }
    let _e31 = local_16;
    kept = _e31;
    let _e33 = settled_1;
    if (_e33 == 0f) {
        {
            loop {
                let _e38 = index_8;
                let _e39 = samples_3;
                if !((_e38 < _e39)) {
                    break;
                }
                {
                    let _e45 = samples_3;
                    let _e46 = index_8;
                    let _e47 = dh_sample_offset(_e45, _e46);
                    offset = _e47;
                    let _e49 = p_25;
                    let _e50 = offset;
                    let _e52 = dx_1;
                    let _e55 = offset;
                    let _e57 = dy_1;
                    let _e60 = eye_15;
                    let _e61 = dryhull_dry_seen(((_e49 + (_e50.x * _e52)) + (_e55.y * _e57)), _e60);
                    if _e61 {
                        let _e62 = kept;
                        let _e64 = index_8;
                        kept = (_e62 & ~((1u << _e64)));
                    }
                }
                continuing {
                    let _e42 = index_8;
                    index_8 = (_e42 + 1u);
                }
            }
        }
    }
    let _e68 = kept;
    return _e68;
}

fn dryhull_gap_samples(p_26: vec3<f32>, dx_2: vec3<f32>, dy_2: vec3<f32>, eye_16: vec3<f32>, samples_4: u32, furthest: ptr<function, vec3<f32>>) -> u32 {
    var p_27: vec3<f32>;
    var dx_3: vec3<f32>;
    var dy_3: vec3<f32>;
    var eye_17: vec3<f32>;
    var samples_5: u32;
    var kept_1: u32 = 0u;
    var index_9: u32 = 0u;
    var offset_1: vec2<f32>;
    var at_1: vec3<f32>;
    var gap_1: f32;

    p_27 = p_26;
    dx_3 = dx_2;
    dy_3 = dy_2;
    eye_17 = eye_16;
    samples_5 = samples_4;
    let _e13 = eye_17;
    (*furthest) = _e13;
    loop {
        let _e16 = index_9;
        let _e17 = samples_5;
        if !((_e16 < _e17)) {
            break;
        }
        {
            let _e23 = samples_5;
            let _e24 = index_9;
            let _e25 = dh_sample_offset(_e23, _e24);
            offset_1 = _e25;
            let _e27 = p_27;
            let _e28 = offset_1;
            let _e30 = dx_3;
            let _e33 = offset_1;
            let _e35 = dy_3;
            at_1 = ((_e27 + (_e28.x * _e30)) + (_e33.y * _e35));
            let _e39 = at_1;
            let _e40 = eye_17;
            let _e41 = dryhull_gap(_e39, _e40);
            gap_1 = _e41;
            let _e43 = gap_1;
            if (_e43 >= 0f) {
                {
                    let _e46 = kept_1;
                    let _e48 = index_9;
                    kept_1 = (_e46 | (1u << _e48));
                    let _e51 = at_1;
                    let _e52 = eye_17;
                    let _e54 = gap_1;
                    let _e56 = (*furthest);
                    let _e57 = eye_17;
                    if ((distance(_e51, _e52) + _e54) > distance(_e56, _e57)) {
                        let _e60 = at_1;
                        let _e61 = gap_1;
                        let _e62 = at_1;
                        let _e63 = eye_17;
                        (*furthest) = (_e60 + (_e61 * normalize((_e62 - _e63))));
                    }
                }
            }
        }
        continuing {
            let _e20 = index_9;
            index_9 = (_e20 + 1u);
        }
    }
    let _e68 = kept_1;
    return _e68;
}

fn dryhull_in_space(boat_index: u32, space: u32, p_28: vec3<f32>, eye_18: vec3<f32>) -> bool {
    var boat_index_1: u32;
    var space_1: u32;
    var p_29: vec3<f32>;
    var eye_19: vec3<f32>;
    var inside: bool = false;
    var boat_10: u32;
    var found_4: vec2<u32>;
    var link_4: vec4<u32>;
    var label_8: u32;

    boat_index_1 = boat_index;
    space_1 = space;
    p_29 = p_28;
    eye_19 = eye_18;
    let _e10 = boat_index_1;
    let _e12 = dryhull_frame(1u);
    let _e15 = dryhull_matches();
    if ((_e10 < _e12.w) && _e15) {
        {
            let _e17 = boat_index_1;
            let _e18 = dh_boat(_e17);
            boat_10 = _e18;
            let _e20 = boat_10;
            let _e21 = p_29;
            let _e22 = eye_19;
            let _e23 = p_29;
            let _e25 = dh_local(_e20, _e21, (_e22 - _e23));
            let _e26 = dh_label(_e25);
            let _e27 = space_1;
            inside = (_e26 == (_e27 + 2u));
            let _e31 = p_29;
            let _e32 = dh_find(_e31);
            found_4 = _e32;
            loop {
                let _e34 = inside;
                let _e35 = found_4;
                if !((_e34 && (_e35.x != 0u))) {
                    break;
                }
                {
                    let _e41 = found_4;
                    let _e43 = dryhull_frame(_e41.x);
                    link_4 = _e43;
                    let _e45 = link_4;
                    let _e47 = found_4;
                    let _e52 = link_4;
                    let _e56 = dh_floats((_e52.y + 4u));
                    let _e58 = boat_10;
                    let _e61 = dh_floats((_e58 + 4u));
                    if (((_e45.x & _e47.y) != 0u) && (_e56.w < _e61.w)) {
                        {
                            let _e65 = link_4;
                            let _e67 = p_29;
                            let _e68 = eye_19;
                            let _e69 = p_29;
                            let _e71 = dh_local(_e65.y, _e67, (_e68 - _e69));
                            let _e72 = dh_label(_e71);
                            label_8 = _e72;
                            let _e74 = label_8;
                            let _e77 = link_4;
                            let _e79 = label_8;
                            let _e80 = dh_water(_e77.y, _e79);
                            inside = ((_e74 == 0u) || (_e80 >= 1000000000000000000000000000000f));
                        }
                    }
                    let _e85 = link_4;
                    found_4.x = _e85.z;
                }
            }
        }
    }
    let _e87 = inside;
    return _e87;
}

fn dh_outline_texel(first_2: u32, index_10: i32) -> f32 {
    var first_3: u32;
    var index_11: i32;
    var record_3: vec4<u32>;
    var local_17: vec2<u32>;
    var pair: vec2<u32>;
    var local_18: u32;

    first_3 = first_2;
    index_11 = index_10;
    let _e4 = first_3;
    let _e5 = index_11;
    let _e11 = dryhull_hulls((_e4 + u32((_e5 >> 4u))));
    record_3 = _e11;
    let _e13 = index_11;
    if ((_e13 & 8i) == 0i) {
        let _e18 = record_3;
        local_17 = _e18.xy;
    } else {
        let _e20 = record_3;
        local_17 = _e20.zw;
    }
    let _e23 = local_17;
    pair = _e23;
    let _e25 = index_11;
    if ((_e25 & 4i) == 0i) {
        let _e30 = pair;
        local_18 = _e30.x;
    } else {
        let _e32 = pair;
        local_18 = _e32.y;
    }
    let _e35 = local_18;
    let _e37 = index_11;
    return f32(((_e35 >> u32((8i * (_e37 & 3i)))) & 255u));
}

fn dryhull_push_down(p_30: vec3<f32>) -> f32 {
    var p_31: vec3<f32>;
    var drop: f32 = 0f;
    var local_19: vec2<u32>;
    var found_5: vec2<u32>;
    var link_5: vec4<u32>;
    var here_16: dh_Local;
    var push: vec4<f32>;
    var outline: vec4<u32>;
    var density: f32;
    var held: vec3<f32>;
    var texel: vec2<f32>;
    var blend: vec2<f32>;
    var row: i32;
    var index_12: i32;
    var nearer: f32;
    var further: f32;
    var outside: f32;
    var edge: f32;

    p_31 = p_30;
    let _e4 = p_31;
    let _e6 = dh_is_near_boats(_e4, 0f);
    if _e6 {
        let _e7 = p_31;
        let _e8 = dh_find(_e7);
        local_19 = _e8;
    } else {
        local_19 = vec2<u32>(0u, 0u);
    }
    let _e13 = local_19;
    found_5 = _e13;
    loop {
        let _e15 = found_5;
        if !((_e15.x != 0u)) {
            break;
        }
        {
            let _e20 = found_5;
            let _e22 = dryhull_frame(_e20.x);
            link_5 = _e22;
            let _e25 = link_5;
            found_5.x = _e25.z;
            let _e27 = link_5;
            let _e29 = found_5;
            let _e36 = link_5;
            let _e40 = dh_floats((_e36.y + 5u));
            if (((_e27.x & (_e29.y << 16u)) != 0u) && (_e40.x > 0f)) {
                {
                    let _e45 = link_5;
                    let _e47 = p_31;
                    let _e52 = dh_local(_e45.y, _e47, vec3<f32>(0f, 0f, 0f));
                    here_16 = _e52;
                    let _e54 = link_5;
                    let _e58 = dh_floats((_e54.y + 5u));
                    push = _e58;
                    let _e60 = link_5;
                    let _e64 = dryhull_frame((_e60.y + 6u));
                    outline = _e64;
                    let _e66 = outline;
                    density = bitcast<f32>(_e66.y);
                    let _e70 = here_16;
                    let _e76 = here_16;
                    held = clamp(_e70.at, vec3<f32>(0f, 0f, 0f), (_e76.size - vec3(0.001f)));
                    let _e83 = held;
                    let _e85 = density;
                    texel = floor((_e83.xz * _e85));
                    let _e89 = held;
                    let _e91 = density;
                    let _e93 = texel;
                    blend = ((_e89.xz * _e91) - _e93);
                    let _e96 = here_16;
                    let _e99 = density;
                    row = (i32(ceil((_e96.size.x * _e99))) + 1i);
                    let _e106 = texel;
                    let _e109 = row;
                    let _e110 = texel;
                    index_12 = (i32(_e106.x) + (_e109 * i32(_e110.y)));
                    let _e116 = outline;
                    let _e118 = index_12;
                    let _e119 = dh_outline_texel(_e116.x, _e118);
                    let _e120 = outline;
                    let _e122 = index_12;
                    let _e125 = dh_outline_texel(_e120.x, (_e122 + 1i));
                    let _e126 = blend;
                    nearer = mix(_e119, _e125, _e126.x);
                    let _e130 = outline;
                    let _e132 = index_12;
                    let _e133 = row;
                    let _e135 = dh_outline_texel(_e130.x, (_e132 + _e133));
                    let _e136 = outline;
                    let _e138 = index_12;
                    let _e139 = row;
                    let _e143 = dh_outline_texel(_e136.x, ((_e138 + _e139) + 1i));
                    let _e144 = blend;
                    further = mix(_e135, _e143, _e144.x);
                    let _e148 = nearer;
                    let _e149 = further;
                    let _e150 = blend;
                    let _e156 = density;
                    outside = ((mix(_e148, _e149, _e150.y) - 127.5f) / (2f * _e156));
                    let _e162 = push;
                    let _e164 = outside;
                    let _e166 = here_16;
                    let _e168 = held;
                    let _e173 = push;
                    edge = smoothstep(0f, 1f, (((_e162.y - _e164) - length((_e166.at - _e168).xz)) * _e173.z));
                    let _e178 = drop;
                    let _e179 = push;
                    let _e181 = edge;
                    let _e185 = here_16;
                    let _e188 = held;
                    let _e192 = push;
                    drop = max(_e178, ((_e179.x * _e181) * max(0f, (1f - (abs((_e185.at.y - _e188.y)) * _e192.w)))));
                }
            }
        }
    }
    let _e199 = drop;
    return _e199;
}

fn dh_cross_box(start: vec3<f32>, direction: vec3<f32>, low_1: vec3<f32>, high_1: vec3<f32>) -> vec2<f32> {
    var start_1: vec3<f32>;
    var direction_1: vec3<f32>;
    var low_2: vec3<f32>;
    var high_2: vec3<f32>;
    var per_unit: vec3<f32>;
    var a: vec3<f32>;
    var b: vec3<f32>;

    start_1 = start;
    direction_1 = direction;
    low_2 = low_1;
    high_2 = high_1;
    let _e10 = direction_1;
    let _e17 = direction_1;
    per_unit = (((2f * step(vec3(0f), _e10)) - vec3(1f)) / max(abs(_e17), vec3(0.000000000001f)));
    let _e24 = low_2;
    let _e25 = start_1;
    let _e27 = per_unit;
    a = ((_e24 - _e25) * _e27);
    let _e30 = high_2;
    let _e31 = start_1;
    let _e33 = per_unit;
    b = ((_e30 - _e31) * _e33);
    let _e36 = a;
    let _e37 = b;
    let _e39 = dh_most(min(_e36, _e37));
    let _e40 = a;
    let _e41 = b;
    let _e43 = dh_least(max(_e40, _e41));
    return vec2<f32>(_e39, _e43);
}

fn dh_stride(p_32: vec3<f32>, direction_2: vec3<f32>, behind: f32) -> f32 {
    var p_33: vec3<f32>;
    var direction_3: vec3<f32>;
    var behind_1: f32;
    var at_2: vec2<f32>;
    var heading: vec2<f32>;
    var to_edge: vec2<f32>;
    var wet: f32;
    var dry_2: f32 = 0f;
    var next: u32;
    var link_6: vec4<u32>;
    var here_17: dh_Local;
    var way_4: vec3<f32>;
    var past: f32;
    var span: vec2<f32>;
    var leaf_4: dh_Leaf;
    var local_20: f32;
    var depth: f32;
    var rise: f32;
    var local_21: f32;
    var stride_1: f32;
    var local_22: f32;

    p_33 = p_32;
    direction_3 = direction_2;
    behind_1 = behind;
    let _e6 = p_33;
    let _e7 = dh_level(_e6);
    at_2 = _e7;
    let _e9 = direction_3;
    let _e10 = dh_level(_e9);
    heading = _e10;
    let _e12 = at_2;
    let _e15 = heading;
    let _e19 = at_2;
    let _e25 = heading;
    to_edge = ((abs(((floor(_e12) + step(vec2(0f), _e15)) - _e19)) + vec2(0.001f)) / max(abs(_e25), vec2(0.000000000001f)));
    let _e32 = to_edge;
    let _e34 = to_edge;
    wet = min(_e32.x, _e34.y);
    let _e40 = at_2;
    let _e43 = dh_list(vec2<i32>(floor(_e40)));
    next = _e43;
    loop {
        {
            let _e45 = next;
            let _e46 = dryhull_frame(_e45);
            link_6 = _e46;
            let _e48 = link_6;
            next = _e48.z;
            let _e50 = link_6;
            if ((_e50.x & 65535u) != 0u) {
                {
                    let _e56 = link_6;
                    let _e58 = p_33;
                    let _e59 = direction_3;
                    let _e60 = dh_local(_e56.y, _e58, _e59);
                    here_17 = _e60;
                    let _e62 = here_17;
                    way_4 = _e62.to_eye;
                    let _e66 = way_4;
                    let _e67 = way_4;
                    past = (0.001f * inverseSqrt(dot(_e66, _e67)));
                    let _e72 = here_17;
                    let _e73 = dh_beyond(_e72);
                    if (_e73 >= 0f) {
                        {
                            let _e76 = here_17;
                            let _e78 = way_4;
                            let _e83 = here_17;
                            let _e85 = dh_cross_box(_e76.at, _e78, vec3<f32>(0f, 0f, 0f), _e83.size);
                            span = _e85;
                            let _e87 = span;
                            let _e91 = span;
                            let _e93 = span;
                            if ((_e87.y > 0f) && (_e91.x <= _e93.y)) {
                                let _e97 = wet;
                                let _e98 = span;
                                let _e102 = past;
                                wet = min(_e97, (max(_e98.x, 0f) + _e102));
                            }
                        }
                    } else {
                        {
                            let _e106 = here_17;
                            let _e108 = behind_1;
                            here_17.to_eye = (_e106.to_eye * -(_e108));
                            let _e111 = here_17;
                            let _e112 = way_4;
                            let _e113 = dh_leaf(_e111, _e112);
                            leaf_4 = _e113;
                            let _e115 = leaf_4;
                            if (_e115.label == 0u) {
                                local_20 = 1000000000000000000000000000000f;
                            } else {
                                let _e120 = link_6;
                                let _e122 = leaf_4;
                                let _e124 = dh_water(_e120.y, _e122.label);
                                let _e125 = p_33;
                                let _e126 = dh_height(_e125);
                                local_20 = (_e124 - _e126);
                            }
                            let _e129 = local_20;
                            depth = _e129;
                            let _e131 = direction_3;
                            let _e132 = dh_height(_e131);
                            rise = _e132;
                            let _e134 = leaf_4;
                            let _e136 = depth;
                            let _e137 = rise;
                            let _e141 = depth;
                            if (((_e136 * _e137) > 0f) && (abs(_e141) < 500000000000000000000000000000f)) {
                                let _e148 = depth;
                                let _e149 = rise;
                                local_21 = (_e148 / _e149);
                            } else {
                                local_21 = 1000000000000000000000000000000f;
                            }
                            let _e153 = local_21;
                            let _e155 = past;
                            stride_1 = (min(_e134.exit, _e153) + _e155);
                            let _e158 = depth;
                            if (_e158 <= 0f) {
                                let _e161 = dry_2;
                                let _e162 = stride_1;
                                dry_2 = max(_e161, _e162);
                            } else {
                                let _e164 = wet;
                                let _e165 = stride_1;
                                wet = min(_e164, _e165);
                            }
                        }
                    }
                }
            }
        }
        let _e167 = next;
        if !((_e167 != 0u)) {
            break;
        }
    }
    let _e171 = dry_2;
    if (_e171 > 0f) {
        let _e174 = dry_2;
        local_22 = -(_e174);
    } else {
        let _e176 = wet;
        local_22 = _e176;
    }
    let _e178 = local_22;
    return _e178;
}

fn dryhull_wet_length(start_2: vec3<f32>, end: vec3<f32>) -> f32 {
    var start_3: vec3<f32>;
    var end_1: vec3<f32>;
    var whole: f32;
    var direction_4: vec3<f32>;
    var low_3: vec3<f32>;
    var high_3: vec3<f32>;
    var span_1: vec2<f32>;
    var local_23: f32;
    var stop: f32;
    var t: f32;
    var wet_1: f32;
    var steps_2: i32 = 0i;
    var stride_2: f32;
    var reached: f32;
    var local_24: f32;

    start_3 = start_2;
    end_1 = end;
    let _e4 = start_3;
    let _e5 = end_1;
    whole = distance(_e4, _e5);
    let _e8 = end_1;
    let _e9 = start_3;
    let _e11 = whole;
    direction_4 = ((_e8 - _e9) / vec3(max(_e11, 0.00000000000000000001f)));
    let _e18 = dh_floats(0u);
    low_3 = _e18.xyz;
    let _e22 = dh_floats(1u);
    high_3 = _e22.xyz;
    let _e25 = start_3;
    let _e26 = direction_4;
    let _e27 = low_3;
    let _e28 = high_3;
    let _e29 = dh_cross_box(_e25, _e26, _e27, _e28);
    span_1 = _e29;
    let _e31 = low_3;
    let _e33 = high_3;
    let _e36 = dryhull_matches();
    if ((_e31.x <= _e33.x) && _e36) {
        let _e38 = span_1;
        let _e40 = whole;
        local_23 = min(_e38.y, _e40);
    } else {
        local_23 = 0f;
    }
    let _e44 = local_23;
    stop = _e44;
    let _e46 = span_1;
    let _e49 = whole;
    t = clamp(_e46.x, 0f, _e49);
    let _e52 = t;
    wet_1 = _e52;
    loop {
        let _e56 = t;
        let _e57 = stop;
        let _e59 = steps_2;
        if !(((_e56 < _e57) && (_e59 < 1024i))) {
            break;
        }
        {
            let _e64 = start_3;
            let _e65 = t;
            let _e66 = direction_4;
            let _e69 = direction_4;
            let _e70 = t;
            let _e71 = dh_stride((_e64 + (_e65 * _e66)), _e69, _e70);
            stride_2 = _e71;
            let _e73 = t;
            let _e74 = stride_2;
            let _e77 = t;
            let _e81 = stop;
            reached = min((_e73 + max(abs(_e74), (0.000001f * _e77))), _e81);
            let _e84 = wet_1;
            let _e85 = stride_2;
            if (_e85 > 0f) {
                let _e88 = reached;
                let _e89 = t;
                local_24 = (_e88 - _e89);
            } else {
                local_24 = 0f;
            }
            let _e93 = local_24;
            wet_1 = (_e84 + _e93);
            let _e95 = reached;
            t = _e95;
            let _e96 = steps_2;
            steps_2 = (_e96 + 1i);
        }
    }
    let _e99 = wet_1;
    let _e100 = whole;
    let _e101 = t;
    return (_e99 + (_e100 - _e101));
}
