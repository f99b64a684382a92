// dryhull.glsl as WGSL. That file has the comments. Join this one to your shader's text, and add:
//
//     @group(0) @binding(0) var<storage> frame: array<vec4u>;
//     @group(0) @binding(1) var<storage> hulls: array<vec4u>;
//     fn dryhull_frame(index: u32) -> vec4u { return frame[index]; }
//     fn dryhull_hulls(index: u32) -> vec4u { return hulls[index]; }
//
// Written by naga. To update it: DRYHULL_WRITE_WGSL=1 cargo test --test embedding the_wgsl

// In place of defining DRYHULL_GAP_PASS, set this to 1 at the top of your entry point.
var<private> dryhull_gap_pass: i32 = 0;

struct dh_Local {
    at: vec3<f32>,
    to_eye: vec3<f32>,
    size: vec3<f32>,
    grid: u32,
    boat: u32,
}

struct dh_Leaf {
    label: u32,
    exit: f32,
    flags: u32,
    is_near_cap: bool,
    is_past_plain_wall: bool,
    is_in_wall: bool,
    exit_rate: f32,
    clearance: f32,
}

fn dh_floats(record: u32) -> vec4<f32> {
    var record_1: u32;

    record_1 = record;
    let _e3 = record_1;
    let _e4 = dryhull_frame(_e3);
    return bitcast<vec4<f32>>(_e4);
}

fn dh_least(v: vec3<f32>) -> f32 {
    var v_1: vec3<f32>;

    v_1 = v;
    let _e3 = v_1;
    let _e5 = v_1;
    let _e7 = v_1;
    return min(_e3.x, min(_e5.y, _e7.z));
}

fn dh_most(v_2: vec3<f32>) -> f32 {
    var v_3: vec3<f32>;

    v_3 = v_2;
    let _e3 = v_3;
    let _e5 = v_3;
    let _e7 = v_3;
    return max(_e3.x, max(_e5.y, _e7.z));
}

fn dh_height(p: vec3<f32>) -> f32 {
    var p_1: vec3<f32>;

    p_1 = p;
    let _e3 = p_1;
    let _e5 = dh_floats(4u);
    return dot(_e3, _e5.xyz);
}

fn dryhull_matches() -> bool {
    let _e2 = dryhull_frame(0u);
    return (_e2.w == 3u);
}

fn dh_chequerboard(p_2: vec3<f32>) -> f32 {
    var p_3: vec3<f32>;
    var local: f32;

    p_3 = p_2;
    let _e4 = p_3;
    let _e7 = p_3;
    let _e13 = p_3;
    if (fract((0.5f * ((floor(_e4.x) + floor((_e7.y + 0.5f))) + floor((_e13.z + 0.25f))))) > 0.25f) {
        local = -1f;
    } else {
        local = 1f;
    }
    let _e27 = local;
    return _e27;
}

fn dh_boat(index_4: u32) -> u32 {
    var index_5: u32;

    index_5 = index_4;
    let _e4 = dryhull_frame(4u);
    let _e6 = index_5;
    return (_e4.w + (_e6 * 7u));
}

fn dh_from_above(v_4: vec3<f32>) -> vec2<f32> {
    var v_5: vec3<f32>;

    v_5 = v_4;
    let _e3 = v_5;
    let _e5 = dh_floats(2u);
    let _e8 = v_5;
    let _e10 = dh_floats(3u);
    return vec2<f32>(dot(_e3, _e5.xyz), dot(_e8, _e10.xyz));
}

fn dh_list(cell: vec2<i32>) -> u32 {
    var cell_1: vec2<i32>;

    cell_1 = cell;
    let _e4 = cell_1;
    let _e7 = cell_1;
    let _e11 = dryhull_frame(2u);
    let _e16 = dryhull_frame(3u);
    return (14u + ((u32(_e4.x) + (u32(_e7.y) * _e11.w)) & _e16.w));
}

fn dh_squares(low: vec2<i32>, high: vec2<i32>) -> u32 {
    var low_1: vec2<i32>;
    var high_1: vec2<i32>;
    var first: vec2<i32>;
    var last: vec2<i32>;
    var columns: u32;

    low_1 = low;
    high_1 = high;
    let _e5 = low_1;
    first = clamp(_e5, vec2<i32>(0i, 0i), vec2<i32>(3i, 3i));
    let _e14 = high_1;
    last = clamp(_e14, vec2<i32>(0i, 0i), vec2<i32>(3i, 3i));
    let _e24 = last;
    let _e29 = first;
    columns = (((2u << u32(_e24.x)) - (1u << u32(_e29.x))) * 4369u);
    let _e37 = columns;
    let _e40 = last;
    let _e47 = first;
    return (_e37 & ((16u << u32((4i * _e40.y))) - (1u << u32((4i * _e47.y)))));
}

fn dh_find(p_4: vec3<f32>) -> vec2<u32> {
    var p_5: vec3<f32>;
    var square: vec2<i32>;

    p_5 = p_4;
    let _e4 = p_5;
    let _e5 = dh_from_above(_e4);
    square = vec2<i32>(floor((4f * _e5)));
    let _e10 = square;
    let _e15 = dh_list((_e10 >> vec2(2u)));
    let _e17 = square;
    let _e22 = square;
    return vec2<u32>(_e15, (1u << u32(((_e17.x & 3i) + (4i * (_e22.y & 3i))))));
}

fn dh_find_if_near(p_6: vec3<f32>) -> vec2<u32> {
    var p_7: vec3<f32>;
    var is_near: bool;
    var local_1: vec2<u32>;

    p_7 = p_6;
    let _e3 = p_7;
    let _e5 = dh_floats(0u);
    let _e9 = dh_floats(1u);
    let _e11 = p_7;
    let _e14 = dh_least(min((_e3 - _e5.xyz), (_e9.xyz - _e11)));
    let _e17 = dryhull_matches();
    is_near = ((_e14 >= 0f) && _e17);
    let _e20 = is_near;
    if _e20 {
        let _e21 = p_7;
        let _e22 = dh_find(_e21);
        local_1 = _e22;
    } else {
        local_1 = vec2<u32>(0u, 0u);
    }
    let _e27 = local_1;
    return _e27;
}

fn dh_local(boat: u32, p_8: vec3<f32>, to_eye: vec3<f32>) -> dh_Local {
    var boat_1: u32;
    var p_9: vec3<f32>;
    var to_eye_1: vec3<f32>;
    var x: vec4<f32>;
    var y: vec4<f32>;
    var z: vec4<f32>;
    var grid: vec4<u32>;
    var here: dh_Local;

    boat_1 = boat;
    p_9 = p_8;
    to_eye_1 = to_eye;
    let _e7 = boat_1;
    let _e8 = dh_floats(_e7);
    x = _e8;
    let _e10 = boat_1;
    let _e13 = dh_floats((_e10 + 1u));
    y = _e13;
    let _e15 = boat_1;
    let _e18 = dh_floats((_e15 + 2u));
    z = _e18;
    let _e20 = boat_1;
    let _e23 = dryhull_frame((_e20 + 3u));
    grid = _e23;
    let _e27 = x;
    let _e29 = p_9;
    let _e31 = x;
    let _e34 = y;
    let _e36 = p_9;
    let _e38 = y;
    let _e41 = z;
    let _e43 = p_9;
    let _e45 = z;
    here.at = vec3<f32>((dot(_e27.xyz, _e29) + _e31.w), (dot(_e34.xyz, _e36) + _e38.w), (dot(_e41.xyz, _e43) + _e45.w));
    let _e50 = x;
    let _e52 = to_eye_1;
    let _e54 = y;
    let _e56 = to_eye_1;
    let _e58 = z;
    let _e60 = to_eye_1;
    here.to_eye = vec3<f32>(dot(_e50.xyz, _e52), dot(_e54.xyz, _e56), dot(_e58.xyz, _e60));
    let _e64 = grid;
    here.size = bitcast<vec3<f32>>(_e64.xyz);
    let _e68 = grid;
    here.grid = _e68.w;
    let _e71 = boat_1;
    here.boat = _e71;
    let _e72 = here;
    return _e72;
}

fn dh_beyond(here_1: dh_Local) -> f32 {
    var here_2: dh_Local;

    here_2 = here_1;
    let _e3 = here_2;
    let _e6 = here_2;
    let _e8 = here_2;
    let _e12 = dh_most(max(-(_e3.at), (_e6.at - _e8.size)));
    return _e12;
}

fn dh_cell(here_3: dh_Local) -> u32 {
    var here_4: dh_Local;
    var cell_2: vec3<f32>;

    here_4 = here_3;
    let _e3 = here_4;
    cell_2 = floor(_e3.at);
    let _e7 = cell_2;
    let _e9 = here_4;
    let _e12 = cell_2;
    let _e14 = here_4;
    let _e17 = cell_2;
    return u32((_e7.x + (_e9.size.x * (_e12.y + (_e14.size.y * _e17.z)))));
}

fn dh_is_uniform(record_2: vec4<u32>) -> bool {
    var record_3: vec4<u32>;

    record_3 = record_2;
    let _e3 = record_3;
    let _e5 = record_3;
    return ((_e3.x | (_e5.y << 16u)) == 0u);
}

fn dh_per_cell(here_5: dh_Local) -> f32 {
    var here_6: dh_Local;

    here_6 = here_5;
    let _e3 = here_6;
    let _e5 = here_6;
    return inverseSqrt(dot(_e3.to_eye, _e5.to_eye));
}

fn dh_leaf(here_7: dh_Local, tolerant: f32) -> dh_Leaf {
    var here_8: dh_Local;
    var tolerant_1: f32;
    var leaf: dh_Leaf;
    var shape: vec2<u32>;
    var radius: f32;
    var beyond: vec3<f32>;
    var outside: f32;
    var local_2: u32;
    var just_past: f32;
    var child: u32;
    var record_4: vec4<u32>;
    var normal: vec3<f32>;
    var tolerance: f32;
    var rate: f32;
    var side: f32;
    var back: u32;
    var front: u32;
    var local_3: u32;
    var local_4: u32;
    var local_5: f32;
    var ahead: f32;
    var both: u32;
    var local_6: u32;
    var passed: u32;
    var local_7: u32;
    var flags: u32;
    var local_8: f32;
    var local_9: u32;
    var local_10: u32;
    var local_11: bool;
    var local_12: f32;
    var local_13: f32;
    var like_cells: f32;
    var within: vec3<f32>;
    var to_face: vec3<f32>;

    here_8 = here_7;
    tolerant_1 = tolerant;
    leaf.label = 0u;
    leaf.exit = 1000000000000000000000000000000f;
    leaf.flags = 0u;
    leaf.is_near_cap = false;
    leaf.is_past_plain_wall = false;
    leaf.is_in_wall = false;
    leaf.exit_rate = 1000000000000000000000000000000f;
    leaf.clearance = 1000000000000000000000000000000f;
    let _e22 = here_8;
    let _e23 = dh_beyond(_e22);
    if (_e23 < 0f) {
        {
            let _e26 = here_8;
            if (_e26.grid == 0u) {
                {
                    let _e30 = here_8;
                    let _e34 = dryhull_frame((_e30.boat + 5u));
                    shape = _e34.xy;
                    let _e37 = shape;
                    radius = bitcast<f32>(_e37.x);
                    let _e41 = here_8;
                    let _e44 = here_8;
                    let _e46 = here_8;
                    let _e50 = radius;
                    beyond = (max(-(_e41.at), (_e44.at - _e46.size)) + vec3(_e50));
                    let _e54 = beyond;
                    let _e59 = radius;
                    outside = (length(max(_e54, vec3(0f))) - _e59);
                    let _e63 = outside;
                    if (_e63 <= 0f) {
                        let _e66 = shape;
                        local_2 = _e66.y;
                    } else {
                        local_2 = 0u;
                    }
                    let _e70 = local_2;
                    leaf.label = _e70;
                    let _e72 = outside;
                    let _e73 = beyond;
                    let _e74 = dh_most(_e73);
                    leaf.clearance = abs((_e72 + min(_e74, 0f)));
                }
            } else {
                {
                    let _e82 = here_8;
                    let _e83 = dh_per_cell(_e82);
                    just_past = (0.002f * _e83);
                    let _e87 = here_8;
                    let _e88 = dh_cell(_e87);
                    child = (65536u + _e88);
                    loop {
                        let _e91 = child;
                        if !((_e91 >= 65536u)) {
                            break;
                        }
                        {
                            let _e95 = here_8;
                            let _e99 = child;
                            let _e101 = dryhull_hulls(((_e95.grid - 65536u) + _e99));
                            record_4 = _e101;
                            let _e103 = record_4;
                            let _e112 = record_4;
                            let _e118 = record_4;
                            normal = vec3<f32>(f32((i32((_e103.x << 16u)) >> 16u)), f32((i32(_e112.x) >> 16u)), f32((i32((_e118.y << 16u)) >> 16u)));
                            let _e132 = record_4;
                            tolerance = bitcast<f32>((((_e132.w & 252u) << 20u) + 964689920u));
                            let _e143 = normal;
                            let _e144 = here_8;
                            rate = dot(_e143, _e144.to_eye);
                            let _e148 = normal;
                            let _e149 = here_8;
                            let _e152 = record_4;
                            let _e156 = rate;
                            let _e157 = tolerant_1;
                            let _e159 = tolerance;
                            let _e161 = tolerance;
                            side = ((dot(_e148, _e149.at) + bitcast<f32>(_e152.z)) + clamp((_e156 * _e157), -(_e159), _e161));
                            let _e165 = record_4;
                            back = (_e165.y >> 16u);
                            let _e171 = record_4;
                            front = (_e171.w >> 8u);
                            let _e177 = side;
                            if (_e177 >= 0f) {
                                let _e180 = front;
                                local_4 = _e180;
                            } else {
                                let _e181 = back;
                                if (_e181 == 65535u) {
                                    let _e184 = front;
                                    local_3 = (_e184 + 1u);
                                } else {
                                    let _e187 = back;
                                    local_3 = _e187;
                                }
                                let _e189 = local_3;
                                local_4 = _e189;
                            }
                            let _e191 = local_4;
                            child = _e191;
                            let _e192 = side;
                            let _e193 = rate;
                            if (_e193 == 0f) {
                                local_5 = 0.00000000000000000001f;
                            } else {
                                let _e197 = rate;
                                local_5 = _e197;
                            }
                            let _e199 = local_5;
                            ahead = (_e192 / _e199);
                            let _e202 = record_4;
                            both = (_e202.w & 3u);
                            let _e209 = ahead;
                            let _e211 = just_past;
                            if (abs(_e209) <= _e211) {
                                let _e213 = both;
                                local_6 = _e213;
                            } else {
                                local_6 = 0u;
                            }
                            let _e216 = local_6;
                            passed = _e216;
                            let _e218 = both;
                            if (_e218 == 1u) {
                                let _e221 = both;
                                local_7 = _e221;
                            } else {
                                let _e222 = passed;
                                local_7 = (_e222 & 2u);
                            }
                            let _e226 = local_7;
                            flags = _e226;
                            let _e229 = ahead;
                            if (_e229 > 0f) {
                                let _e232 = leaf;
                                let _e234 = ahead;
                                local_8 = min(_e232.exit, _e234);
                            } else {
                                let _e236 = leaf;
                                local_8 = _e236.exit;
                            }
                            let _e239 = local_8;
                            leaf.exit = _e239;
                            let _e241 = record_4;
                            let _e242 = dh_is_uniform(_e241);
                            if _e242 {
                                let _e243 = record_4;
                                local_10 = _e243.y;
                            } else {
                                let _e245 = passed;
                                if (_e245 == 1u) {
                                    local_9 = 0u;
                                } else {
                                    let _e249 = leaf;
                                    local_9 = _e249.flags;
                                }
                                let _e252 = local_9;
                                local_10 = _e252;
                            }
                            let _e254 = local_10;
                            let _e255 = flags;
                            leaf.flags = (_e254 | _e255);
                            let _e258 = leaf;
                            let _e260 = both;
                            leaf.is_near_cap = (_e258.is_near_cap || ((_e260 & 1u) != 0u));
                            let _e267 = passed;
                            if (_e267 != 0u) {
                                let _e270 = passed;
                                local_11 = (_e270 == 2u);
                            } else {
                                let _e273 = leaf;
                                local_11 = _e273.is_past_plain_wall;
                            }
                            let _e276 = local_11;
                            leaf.is_past_plain_wall = _e276;
                            let _e278 = leaf;
                            let _e280 = both;
                            let _e283 = ahead;
                            let _e287 = side;
                            let _e290 = tolerance;
                            leaf.is_in_wall = (_e278.is_in_wall || (((_e280 >= 2u) && (_e283 > 0f)) && (abs(_e287) < (2f * _e290))));
                            let _e296 = passed;
                            if (_e296 != 0u) {
                                let _e299 = leaf;
                                let _e301 = rate;
                                local_12 = min(_e299.exit_rate, abs(_e301));
                            } else {
                                let _e304 = leaf;
                                local_12 = _e304.exit_rate;
                            }
                            let _e307 = local_12;
                            leaf.exit_rate = _e307;
                            let _e309 = record_4;
                            let _e310 = dh_is_uniform(_e309);
                            if _e310 {
                                let _e311 = leaf;
                                local_13 = _e311.clearance;
                            } else {
                                let _e313 = leaf;
                                let _e315 = side;
                                local_13 = min(_e313.clearance, (abs(_e315) / 32767f));
                            }
                            let _e321 = local_13;
                            leaf.clearance = _e321;
                        }
                    }
                    let _e322 = leaf;
                    like_cells = f32((_e322.flags >> 16u));
                    let _e330 = leaf;
                    leaf.flags = (_e330.flags & 3u);
                    let _e336 = here_8;
                    within = fract(_e336.at);
                    let _e340 = within;
                    let _e345 = here_8;
                    to_face = abs(((_e340 - vec3(1f)) + step(vec3(0f), _e345.to_eye)));
                    let _e353 = child;
                    leaf.label = _e353;
                    let _e355 = leaf;
                    let _e357 = to_face;
                    let _e358 = like_cells;
                    let _e361 = here_8;
                    let _e368 = dh_least(((_e357 + vec3(_e358)) / max(abs(_e361.to_eye), vec3(0.00000000000000000001f))));
                    leaf.exit = min(_e355.exit, _e368);
                    let _e371 = leaf;
                    let _e374 = like_cells;
                    let _e376 = within;
                    let _e381 = dh_most(abs((_e376 - vec3(0.5f))));
                    leaf.clearance = min(_e371.clearance, ((0.5f + _e374) - _e381));
                }
            }
        }
    }
    let _e384 = leaf;
    return _e384;
}

fn dh_is_sea(label: u32) -> bool {
    var label_1: u32;

    label_1 = label;
    let _e3 = label_1;
    return ((_e3 - 1u) >= 65534u);
}

fn dh_water(boat_2: u32, label_2: u32) -> f32 {
    var boat_3: u32;
    var label_3: u32;
    var local_14: f32;
    var height: f32;
    var first_1: u32;

    boat_3 = boat_2;
    label_3 = label_2;
    let _e5 = label_3;
    let _e6 = dh_is_sea(_e5);
    if _e6 {
        local_14 = 1000000000000000000000000000000f;
    } else {
        local_14 = -1000000000000000000000000000000f;
    }
    let _e11 = local_14;
    height = _e11;
    let _e13 = label_3;
    if ((_e13 - 2u) < 65533u) {
        {
            let _e20 = boat_3;
            let _e23 = dryhull_frame((_e20 + 4u));
            first_1 = _e23.z;
            let _e26 = first_1;
            if (_e26 != 0u) {
                let _e29 = first_1;
                let _e30 = label_3;
                let _e34 = dh_floats(((_e29 + _e30) - 2u));
                height = _e34.x;
            }
        }
    }
    let _e36 = height;
    return _e36;
}

fn dh_masks(boat_4: u32, label_4: u32) -> bool {
    var boat_5: u32;
    var label_5: u32;

    boat_5 = boat_4;
    label_5 = label_4;
    let _e5 = boat_5;
    let _e6 = label_5;
    let _e7 = dh_water(_e5, _e6);
    return (_e7 < 500000000000000000000000000000f);
}

fn dh_next(link: vec4<u32>, leaf_1: dh_Leaf) -> u32 {
    var link_1: vec4<u32>;
    var leaf_2: dh_Leaf;
    var local_15: u32;

    link_1 = link;
    leaf_2 = leaf_1;
    let _e5 = leaf_2;
    if (_e5.label == 65535u) {
        let _e9 = link_1;
        local_15 = _e9.w;
    } else {
        let _e11 = link_1;
        local_15 = _e11.z;
    }
    let _e14 = local_15;
    return _e14;
}

fn dh_may_leave(boat_6: u32, height_1: f32, eye_height: f32) -> bool {
    var boat_7: u32;
    var height_2: f32;
    var eye_height_1: f32;

    boat_7 = boat_6;
    height_2 = height_1;
    eye_height_1 = eye_height;
    let _e7 = height_2;
    let _e8 = boat_7;
    let _e11 = dh_floats((_e8 + 4u));
    let _e14 = eye_height_1;
    let _e15 = height_2;
    return ((_e7 > _e11.x) && (_e14 > _e15));
}

fn dh_is_under_caps(here_9: dh_Local) -> bool {
    var here_10: dh_Local;

    here_10 = here_9;
    let _e3 = here_10;
    let _e8 = here_10;
    let _e11 = here_10;
    let _e15 = dh_floats((_e11.boat + 4u));
    return ((_e3.to_eye.y >= 0f) && (_e8.at.y < _e15.y));
}

fn dryhull_dry(p_10: vec3<f32>) -> bool {
    var p_11: vec3<f32>;
    var dry: bool = false;
    var found: vec2<u32>;
    var link_2: vec4<u32>;
    var leaf_3: dh_Leaf;

    p_11 = p_10;
    let _e5 = p_11;
    let _e6 = dh_find_if_near(_e5);
    found = _e6;
    loop {
        let _e8 = found;
        let _e12 = dry;
        if !(((_e8.x != 0u) && !(_e12))) {
            break;
        }
        {
            let _e16 = found;
            let _e18 = dryhull_frame(_e16.x);
            link_2 = _e18;
            let _e21 = link_2;
            found.x = _e21.z;
            let _e23 = link_2;
            let _e25 = found;
            if ((_e23.x & _e25.y) != 0u) {
                {
                    let _e30 = link_2;
                    let _e32 = p_11;
                    let _e37 = dh_local(_e30.y, _e32, vec3<f32>(0f, 0f, 0f));
                    let _e39 = dh_leaf(_e37, 0f);
                    leaf_3 = _e39;
                    let _e42 = link_2;
                    let _e43 = leaf_3;
                    let _e44 = dh_next(_e42, _e43);
                    found.x = _e44;
                    let _e45 = link_2;
                    let _e47 = leaf_3;
                    let _e49 = dh_water(_e45.y, _e47.label);
                    let _e50 = p_11;
                    let _e51 = dh_height(_e50);
                    dry = (_e49 <= _e51);
                }
            }
        }
    }
    let _e53 = dry;
    return _e53;
}

fn dh_settle_quickly(p_12: vec3<f32>, reach: f32) -> f32 {
    var p_13: vec3<f32>;
    var reach_1: f32;
    var here_11: dh_Local;
    var local_16: f32;
    var cells: f32;
    var clearance: f32;
    var label_6: u32 = 0u;
    var record_5: vec4<u32>;
    var local_17: f32;
    var like_cells_1: f32;
    var local_18: f32;
    var local_19: f32;
    var under_caps: f32;
    var past_others: f32;
    var local_20: f32;
    var local_21: f32;
    var local_22: f32;

    p_13 = p_12;
    reach_1 = reach;
    let _e6 = p_13;
    let _e11 = dh_local(7u, _e6, vec3<f32>(0f, 0f, 0f));
    here_11 = _e11;
    let _e13 = reach_1;
    if (_e13 > 0f) {
        let _e16 = reach_1;
        let _e20 = dh_floats(13u);
        local_16 = (_e16 * _e20.z);
    } else {
        local_16 = 0f;
    }
    let _e25 = local_16;
    cells = _e25;
    let _e27 = here_11;
    let _e28 = dh_beyond(_e27);
    clearance = _e28;
    let _e32 = clearance;
    if (_e32 < 0f) {
        {
            let _e35 = here_11;
            let _e37 = here_11;
            let _e38 = dh_cell(_e37);
            let _e40 = dryhull_hulls((_e35.grid + _e38));
            record_5 = _e40;
            let _e42 = reach_1;
            if (_e42 > 0f) {
                let _e46 = record_5;
                let _e53 = here_11;
                let _e60 = dh_most(abs((fract(_e53.at) - vec3(0.5f))));
                local_17 = ((0.5f + f32((_e46.y >> 16u))) - _e60);
            } else {
                local_17 = 0f;
            }
            let _e64 = local_17;
            like_cells_1 = _e64;
            let _e66 = record_5;
            let _e67 = dh_is_uniform(_e66);
            if _e67 {
                let _e68 = like_cells_1;
                local_18 = _e68;
            } else {
                local_18 = -1f;
            }
            let _e72 = local_18;
            clearance = _e72;
            let _e73 = record_5;
            label_6 = (_e73.w >> 8u);
        }
    }
    let _e78 = dryhull_gap_pass;
    if (_e78 != 0i) {
        local_19 = 0f;
    } else {
        let _e85 = dh_floats(11u);
        let _e87 = p_13;
        let _e88 = dh_height(_e87);
        let _e90 = reach_1;
        local_19 = ((_e85.x - _e88) - _e90);
    }
    let _e93 = local_19;
    under_caps = _e93;
    let _e95 = p_13;
    let _e97 = dh_floats(5u);
    let _e104 = dh_floats(6u);
    let _e107 = dh_most((abs((_e95 - _e97.xyz)) - _e104.xyz));
    let _e108 = reach_1;
    past_others = (_e107 - _e108);
    let _e111 = clearance;
    let _e112 = cells;
    let _e114 = label_6;
    if (_e114 == 0u) {
        let _e117 = past_others;
        local_20 = _e117;
    } else {
        let _e118 = under_caps;
        local_20 = _e118;
    }
    let _e120 = local_20;
    if (min((_e111 - _e112), _e120) < 0f) {
        local_22 = 0f;
    } else {
        let _e125 = label_6;
        if (_e125 == 0u) {
            local_21 = 1f;
        } else {
            local_21 = -1f;
        }
        let _e132 = local_21;
        local_22 = _e132;
    }
    let _e134 = local_22;
    return _e134;
}

fn dh_search(p_14: vec3<f32>, eye: vec3<f32>) -> bool {
    var p_15: vec3<f32>;
    var eye_1: vec3<f32>;
    var local_23: vec2<u32>;
    var found_1: vec2<u32>;
    var past: f32 = 0f;
    var state: u32 = 0u;
    var link_3: vec4<u32>;
    var next: u32;
    var here_12: dh_Local;
    var leaf_4: dh_Leaf;
    var local_24: u32;
    var masking: u32;
    var local_25: u32;
    var local_26: u32;
    var water: vec4<u32>;
    var height_3: f32;
    var may_leave: f32;
    var local_27: f32;
    var is_open: f32;
    var local_28: f32;
    var is_over_caps: f32;
    var steps: u32;
    var local_29: f32;
    var has_steps: f32;
    var local_30: f32;
    var goes_on: f32;
    var flood: f32;
    var per_cell: f32;
    var local_31: f32;
    var local_32: u32;

    p_15 = p_14;
    eye_1 = eye;
    let _e5 = dryhull_gap_pass;
    if (_e5 == 0i) {
        local_23 = vec2<u32>(1u, 0u);
    } else {
        let _e11 = p_15;
        let _e12 = dh_find(_e11);
        local_23 = _e12;
    }
    let _e14 = local_23;
    found_1 = _e14;
    loop {
        {
            let _e20 = dryhull_gap_pass;
            let _e23 = found_1;
            if ((_e20 == 0i) && (_e23.x == 1u)) {
                let _e28 = p_15;
                let _e29 = past;
                let _e30 = p_15;
                let _e33 = past;
                let _e34 = eye_1;
                let _e37 = dh_find(((_e28 + (_e29 * _e30)) - (_e33 * _e34)));
                found_1 = _e37;
            }
            let _e38 = found_1;
            let _e40 = dryhull_frame(_e38.x);
            link_3 = _e40;
            let _e42 = link_3;
            next = _e42.z;
            let _e45 = link_3;
            let _e47 = found_1;
            if ((_e45.x & _e47.y) != 0u) {
                {
                    let _e52 = link_3;
                    let _e54 = p_15;
                    let _e59 = dh_local(_e52.y, _e54, vec3<f32>(0f, 0f, 0f));
                    here_12 = _e59;
                    let _e62 = link_3;
                    let _e64 = eye_1;
                    let _e69 = dh_local(_e62.y, _e64, vec3<f32>(0f, 0f, 0f));
                    let _e71 = here_12;
                    here_12.to_eye = (_e69.at - _e71.at);
                    let _e75 = here_12;
                    let _e77 = past;
                    let _e78 = here_12;
                    here_12.at = (_e75.at - (_e77 * _e78.to_eye));
                    let _e82 = here_12;
                    let _e83 = link_3;
                    let _e86 = dh_leaf(_e82, bitcast<f32>(_e83.w));
                    leaf_4 = _e86;
                    let _e88 = dryhull_gap_pass;
                    if (_e88 == 0i) {
                        let _e91 = state;
                        local_24 = (_e91 >> 16u);
                    } else {
                        local_24 = 0u;
                    }
                    let _e97 = local_24;
                    masking = _e97;
                    let _e99 = leaf_4;
                    if (_e99.label == 65535u) {
                        let _e103 = link_3;
                        local_26 = _e103.w;
                    } else {
                        let _e105 = masking;
                        if (_e105 == 0u) {
                            let _e108 = next;
                            local_25 = _e108;
                        } else {
                            local_25 = 0u;
                        }
                        let _e111 = local_25;
                        local_26 = _e111;
                    }
                    let _e113 = local_26;
                    next = _e113;
                    let _e114 = masking;
                    let _e117 = leaf_4;
                    let _e119 = dh_is_sea(_e117.label);
                    if ((_e114 != 0u) || !(_e119)) {
                        {
                            let _e122 = link_3;
                            let _e126 = dryhull_frame((_e122.y + 4u));
                            water = _e126;
                            let _e128 = p_15;
                            let _e129 = dh_height(_e128);
                            let _e130 = eye_1;
                            let _e131 = dh_height(_e130);
                            let _e132 = past;
                            height_3 = mix(_e129, _e131, -(_e132));
                            let _e136 = height_3;
                            let _e137 = water;
                            let _e141 = eye_1;
                            let _e142 = dh_height(_e141);
                            let _e143 = height_3;
                            may_leave = min((_e136 - bitcast<f32>(_e137.x)), (_e142 - _e143));
                            let _e147 = leaf_4;
                            let _e149 = masking;
                            let _e151 = state;
                            let _e154 = leaf_4;
                            if ((_e147.label == _e149) || (((_e151 & 1u) | _e154.flags) == 1u)) {
                                local_27 = 1f;
                            } else {
                                local_27 = 0f;
                            }
                            let _e163 = local_27;
                            is_open = _e163;
                            let _e165 = leaf_4;
                            if (_e165.label == 0u) {
                                local_28 = 1f;
                            } else {
                                let _e170 = here_12;
                                let _e174 = here_12;
                                let _e177 = water;
                                local_28 = max(-(_e170.to_eye.y), (_e174.at.y - bitcast<f32>(_e177.y)));
                            }
                            let _e183 = local_28;
                            is_over_caps = _e183;
                            let _e185 = state;
                            steps = (_e185 & 65534u);
                            let _e189 = leaf_4;
                            if (_e189.label == 1u) {
                                local_29 = 0f;
                            } else {
                                let _e197 = steps;
                                local_29 = f32(i32((192u - _e197)));
                            }
                            let _e202 = local_29;
                            has_steps = _e202;
                            let _e204 = masking;
                            if (_e204 == 0u) {
                                let _e207 = may_leave;
                                local_30 = _e207;
                            } else {
                                let _e208 = is_open;
                                local_30 = _e208;
                            }
                            let _e210 = local_30;
                            let _e211 = is_over_caps;
                            let _e212 = has_steps;
                            let _e214 = dh_least(vec3<f32>(_e210, _e211, _e212));
                            goes_on = _e214;
                            flood = 0f;
                            let _e218 = masking;
                            let _e221 = water;
                            let _e226 = leaf_4;
                            if (((_e218 == 0u) && (_e221.z != 0u)) && (_e226.label != 1u)) {
                                {
                                    let _e231 = water;
                                    let _e233 = leaf_4;
                                    let _e238 = dh_floats(((_e231.z + _e233.label) - 2u));
                                    flood = _e238.x;
                                }
                            }
                            let _e240 = flood;
                            if (_e240 < 500000000000000000000000000000f) {
                                {
                                    state = 65536u;
                                    next = 0u;
                                    let _e250 = dryhull_gap_pass;
                                    let _e253 = goes_on;
                                    if ((_e250 == 0i) && (_e253 > 0f)) {
                                        {
                                            let _e257 = here_12;
                                            let _e258 = dh_per_cell(_e257);
                                            per_cell = _e258;
                                            let _e260 = past;
                                            let _e261 = leaf_4;
                                            if (_e261.label == 0u) {
                                                let _e266 = per_cell;
                                                local_31 = (0.05f * _e266);
                                            } else {
                                                let _e268 = leaf_4;
                                                let _e271 = per_cell;
                                                local_31 = (_e268.exit + (0.001f * _e271));
                                            }
                                            let _e275 = local_31;
                                            past = (_e260 + _e275);
                                            let _e277 = leaf_4;
                                            if (_e277.label == 0u) {
                                                local_32 = 1u;
                                            } else {
                                                let _e282 = found_1;
                                                local_32 = _e282.x;
                                            }
                                            let _e285 = local_32;
                                            next = _e285;
                                            let _e286 = leaf_4;
                                            let _e291 = steps;
                                            let _e295 = leaf_4;
                                            state = (((_e286.label << 16u) | (_e291 + 2u)) | (_e295.flags & 1u));
                                        }
                                    }
                                }
                            }
                        }
                    }
                }
            }
            let _e301 = next;
            found_1.x = _e301;
        }
        let _e302 = found_1;
        if !((_e302.x != 0u)) {
            break;
        }
    }
    let _e307 = state;
    return ((_e307 >> 16u) != 0u);
}

fn dryhull_dry_seen(p_16: vec3<f32>, eye_2: vec3<f32>) -> bool {
    var p_17: vec3<f32>;
    var eye_3: vec3<f32>;
    var local_33: f32;
    var settled: f32;
    var local_34: f32;

    p_17 = p_16;
    eye_3 = eye_2;
    let _e5 = dryhull_matches();
    if _e5 {
        let _e6 = p_17;
        let _e8 = dh_settle_quickly(_e6, 0f);
        local_33 = _e8;
    } else {
        let _e9 = p_17;
        let _e10 = dh_chequerboard(_e9);
        local_33 = _e10;
    }
    let _e12 = local_33;
    settled = _e12;
    let _e14 = settled;
    if (_e14 == 0f) {
        let _e17 = p_17;
        let _e18 = eye_3;
        let _e19 = dh_search(_e17, _e18);
        if _e19 {
            local_34 = -1f;
        } else {
            local_34 = 1f;
        }
        let _e24 = local_34;
        settled = _e24;
    }
    let _e25 = settled;
    return (_e25 < 0f);
}

fn dh_cross_box(start: vec3<f32>, direction: vec3<f32>, low_2: vec3<f32>, high_2: vec3<f32>) -> vec2<f32> {
    var start_1: vec3<f32>;
    var direction_1: vec3<f32>;
    var low_3: vec3<f32>;
    var high_3: vec3<f32>;
    var per_unit: vec3<f32>;
    var a: vec3<f32>;
    var b: vec3<f32>;

    start_1 = start;
    direction_1 = direction;
    low_3 = low_2;
    high_3 = high_2;
    let _e11 = direction_1;
    let _e18 = direction_1;
    per_unit = (((2f * step(vec3(0f), _e11)) - vec3(1f)) / max(abs(_e18), vec3(0.000000000001f)));
    let _e25 = low_3;
    let _e26 = start_1;
    let _e28 = per_unit;
    a = ((_e25 - _e26) * _e28);
    let _e31 = high_3;
    let _e32 = start_1;
    let _e34 = per_unit;
    b = ((_e31 - _e32) * _e34);
    let _e37 = a;
    let _e38 = b;
    let _e40 = dh_most(min(_e37, _e38));
    let _e41 = a;
    let _e42 = b;
    let _e44 = dh_least(max(_e41, _e42));
    return vec2<f32>(_e40, _e44);
}

fn dh_cross_ball(start_2: vec3<f32>, direction_2: vec3<f32>, radius_1: f32, side_1: f32) -> vec2<f32> {
    var start_3: vec3<f32>;
    var direction_3: vec3<f32>;
    var radius_2: f32;
    var side_2: f32;
    var per_length: f32;
    var nearest: f32;
    var offset: vec3<f32>;
    var overlap: f32;

    start_3 = start_2;
    direction_3 = direction_2;
    radius_2 = radius_1;
    side_2 = side_1;
    let _e10 = direction_3;
    let _e11 = direction_3;
    per_length = (1f / max(dot(_e10, _e11), 0.000000000000000000000001f));
    let _e17 = start_3;
    let _e18 = direction_3;
    let _e21 = per_length;
    nearest = (-(dot(_e17, _e18)) * _e21);
    let _e24 = start_3;
    let _e25 = nearest;
    let _e26 = direction_3;
    offset = (_e24 + (_e25 * _e26));
    let _e30 = radius_2;
    let _e31 = radius_2;
    let _e33 = offset;
    let _e34 = offset;
    overlap = ((_e30 * _e31) - dot(_e33, _e34));
    let _e38 = nearest;
    let _e39 = side_2;
    let _e40 = overlap;
    let _e43 = per_length;
    let _e48 = overlap;
    return vec2<f32>((_e38 + (_e39 * sqrt((max(_e40, 0f) * _e43)))), _e48);
}

fn dh_cross_shape(here_13: dh_Local, is_inside: bool) -> f32 {
    var here_14: dh_Local;
    var is_inside_1: bool;
    var radius_3: f32;
    var span: vec2<f32>;
    var local_35: f32;
    var crossing: vec2<f32>;
    var local_36: f32;
    var side_3: f32;
    var start_4: vec3<f32>;
    var along: f32;
    var is_ahead: bool;
    var local_37: f32;

    here_14 = here_13;
    is_inside_1 = is_inside;
    let _e5 = here_14;
    let _e9 = dh_floats((_e5.boat + 5u));
    radius_3 = _e9.x;
    let _e12 = here_14;
    let _e14 = here_14;
    let _e21 = here_14;
    let _e23 = dh_cross_box(_e12.at, -(_e14.to_eye), vec3<f32>(0f, 0f, 0f), _e21.size);
    span = _e23;
    let _e25 = is_inside_1;
    if _e25 {
        let _e26 = span;
        local_35 = _e26.y;
    } else {
        let _e28 = span;
        local_35 = _e28.x;
    }
    let _e31 = local_35;
    let _e32 = span;
    let _e34 = span;
    crossing = vec2<f32>(_e31, (_e32.y - _e34.x));
    let _e39 = radius_3;
    if (_e39 > 0f) {
        {
            let _e42 = is_inside_1;
            if _e42 {
                local_36 = 1f;
            } else {
                local_36 = -1f;
            }
            let _e47 = local_36;
            side_3 = _e47;
            let _e49 = here_14;
            let _e51 = radius_3;
            start_4 = (_e49.at - vec3(_e51));
            let _e55 = start_4;
            let _e58 = start_4;
            let _e61 = here_14;
            let _e66 = here_14;
            let _e71 = radius_3;
            let _e72 = side_3;
            let _e73 = dh_cross_ball(vec3<f32>(_e55.x, 0f, _e58.z), vec3<f32>(-(_e61.to_eye.x), 0f, -(_e66.to_eye.z)), _e71, _e72);
            along = _e73.x;
            let _e77 = start_4;
            let _e79 = start_4;
            let _e81 = along;
            let _e82 = here_14;
            let _e88 = here_14;
            let _e92 = radius_3;
            start_4.y = (_e77.y - clamp((_e79.y - (_e81 * _e82.to_eye.y)), 0f, (_e88.size.y - (2f * _e92))));
            let _e97 = start_4;
            let _e98 = here_14;
            let _e101 = radius_3;
            let _e102 = side_3;
            let _e103 = dh_cross_ball(_e97, -(_e98.to_eye), _e101, _e102);
            crossing = _e103;
        }
    }
    let _e104 = crossing;
    let _e108 = crossing;
    let _e112 = here_14;
    let _e113 = dh_per_cell(_e112);
    is_ahead = ((_e104.y > 0f) && (_e108.x > (-0.05f * _e113)));
    let _e118 = is_inside_1;
    let _e119 = is_ahead;
    if (_e118 || _e119) {
        let _e121 = crossing;
        local_37 = max(_e121.x, 0f);
    } else {
        local_37 = 1000000000000000000000000000000f;
    }
    let _e127 = local_37;
    return _e127;
}

fn dh_to_sea(here_15: dh_Local, margin: f32) -> vec2<f32> {
    var here_16: dh_Local;
    var margin_1: f32;
    var per_cell_1: f32;
    var found_2: vec2<f32> = vec2<f32>(-1f, -1f);
    var start_5: vec3<f32>;
    var past_1: f32 = 0f;
    var end: f32 = 1000000000000000000000000000000f;
    var inside: u32 = 0u;
    var was_near_cap: bool = false;
    var has_left: bool = false;
    var goes_on_1: bool;
    var steps_1: u32 = 0u;
    var leaf_5: dh_Leaf;
    var cosine: f32;
    var least: f32;

    here_16 = here_15;
    margin_1 = margin;
    let _e5 = here_16;
    let _e6 = dh_per_cell(_e5);
    per_cell_1 = _e6;
    let _e14 = here_16;
    start_5 = _e14.at;
    loop {
        {
            let _e30 = here_16;
            let _e32 = dh_leaf(_e30, 0.125f);
            leaf_5 = _e32;
            let _e34 = here_16;
            let _e35 = dh_is_under_caps(_e34);
            goes_on_1 = !(_e35);
            let _e37 = leaf_5;
            if (_e37.label != 0u) {
                {
                    let _e41 = found_2;
                    let _e45 = leaf_5;
                    let _e47 = inside;
                    if ((_e41.x < 0f) || (_e45.label == _e47)) {
                        {
                            found_2 = vec2<f32>(-1f, -1f);
                            end = 1000000000000000000000000000000f;
                            let _e56 = leaf_5;
                            inside = _e56.label;
                        }
                    } else {
                        {
                            goes_on_1 = false;
                        }
                    }
                }
            } else {
                let _e59 = found_2;
                let _e63 = leaf_5;
                if ((_e59.x < 0f) && !(_e63.is_in_wall)) {
                    {
                        let _e67 = has_left;
                        let _e68 = was_near_cap;
                        let _e69 = leaf_5;
                        let _e72 = leaf_5;
                        has_left = (_e67 || ((_e68 || _e69.is_near_cap) && !(_e72.is_past_plain_wall)));
                        let _e77 = has_left;
                        if _e77 {
                            {
                                let _e78 = leaf_5;
                                let _e80 = per_cell_1;
                                cosine = clamp(((_e78.exit_rate * _e80) / 32767f), 0.001f, 1f);
                                let _e88 = margin_1;
                                let _e91 = cosine;
                                let _e95 = per_cell_1;
                                let _e98 = per_cell_1;
                                least = (min((_e88 * max(1f, (0.5f / _e91))), _e95) - (0.001f * _e98));
                                let _e102 = past_1;
                                let _e105 = past_1;
                                let _e108 = cosine;
                                let _e110 = least;
                                let _e113 = per_cell_1;
                                found_2 = (vec2(_e102) + vec2<f32>(max(((0.00003f * (1f + _e105)) / _e108), _e110), (0.05f * _e113)));
                                let _e118 = past_1;
                                let _e120 = margin_1;
                                let _e122 = per_cell_1;
                                end = (_e118 + min((10f * _e120), _e122));
                            }
                        } else {
                            {
                                goes_on_1 = false;
                            }
                        }
                    }
                }
            }
            let _e126 = leaf_5;
            was_near_cap = _e126.is_near_cap;
            let _e128 = past_1;
            let _e129 = leaf_5;
            let _e132 = per_cell_1;
            past_1 = (_e128 + (_e129.exit + (0.001f * _e132)));
            let _e137 = start_5;
            let _e138 = past_1;
            let _e139 = here_16;
            here_16.at = (_e137 - (_e138 * _e139.to_eye));
            let _e143 = steps_1;
            steps_1 = (_e143 + 1u);
        }
        let _e146 = goes_on_1;
        let _e147 = past_1;
        let _e148 = end;
        let _e151 = steps_1;
        if !(((_e146 && (_e147 <= _e148)) && (_e151 < 256u))) {
            break;
        }
    }
    let _e156 = found_2;
    return _e156;
}

fn dryhull_gap(p_18: vec3<f32>, eye_4: vec3<f32>) -> f32 {
    var p_19: vec3<f32>;
    var eye_5: vec3<f32>;
    var gap: f32 = -1f;
    var range: f32;
    var found_3: vec2<u32>;
    var joints: u32 = 0u;
    var link_4: vec4<u32>;
    var here_17: dh_Local;
    var leaf_6: dh_Leaf;
    var is_wall: bool;
    var margin_2: f32;
    var ahead_1: vec2<f32>;
    var local_38: f32;
    var local_39: vec2<u32>;

    p_19 = p_18;
    eye_5 = eye_4;
    let _e8 = p_19;
    let _e9 = eye_5;
    range = distance(_e8, _e9);
    let _e12 = p_19;
    let _e13 = dh_find_if_near(_e12);
    found_3 = _e13;
    loop {
        let _e17 = found_3;
        if !((_e17.x != 0u)) {
            break;
        }
        {
            let _e22 = found_3;
            let _e24 = dryhull_frame(_e22.x);
            link_4 = _e24;
            let _e27 = link_4;
            found_3.x = _e27.z;
            let _e29 = link_4;
            let _e31 = found_3;
            if ((_e29.x & _e31.y) != 0u) {
                {
                    let _e36 = link_4;
                    let _e38 = p_19;
                    let _e39 = eye_5;
                    let _e40 = p_19;
                    let _e42 = dh_local(_e36.y, _e38, (_e39 - _e40));
                    here_17 = _e42;
                    let _e44 = here_17;
                    let _e45 = link_4;
                    let _e48 = dh_leaf(_e44, bitcast<f32>(_e45.w));
                    leaf_6 = _e48;
                    let _e51 = link_4;
                    let _e52 = leaf_6;
                    let _e53 = dh_next(_e51, _e52);
                    found_3.x = _e53;
                    let _e54 = leaf_6;
                    let _e58 = here_17;
                    is_wall = ((_e54.label == 1u) && (_e58.grid != 0u));
                    let _e64 = link_4;
                    let _e66 = leaf_6;
                    let _e68 = dh_masks(_e64.y, _e66.label);
                    let _e69 = joints;
                    let _e72 = is_wall;
                    if (_e68 && ((_e69 == 0u) || !(_e72))) {
                        {
                            let _e77 = p_19;
                            let _e78 = eye_5;
                            margin_2 = (0.0095f / distance(_e77, _e78));
                            ahead_1 = vec2<f32>(-1f, -1f);
                            let _e88 = link_4;
                            let _e90 = p_19;
                            let _e91 = dh_height(_e90);
                            let _e92 = eye_5;
                            let _e93 = dh_height(_e92);
                            let _e94 = dh_may_leave(_e88.y, _e91, _e93);
                            if _e94 {
                                {
                                    let _e95 = here_17;
                                    if (_e95.grid == 0u) {
                                        let _e99 = here_17;
                                        let _e101 = dh_cross_shape(_e99, true);
                                        let _e102 = margin_2;
                                        let _e104 = here_17;
                                        let _e105 = dh_per_cell(_e104);
                                        ahead_1 = (vec2(_e101) + vec2<f32>(_e102, (0.05f * _e105)));
                                    } else {
                                        let _e110 = here_17;
                                        let _e111 = margin_2;
                                        let _e112 = dh_to_sea(_e110, _e111);
                                        ahead_1 = _e112;
                                    }
                                }
                            }
                            let _e113 = ahead_1;
                            if (_e113.x < 0f) {
                                local_38 = -1f;
                            } else {
                                let _e119 = p_19;
                                let _e120 = eye_5;
                                let _e123 = ahead_1;
                                let _e127 = range;
                                local_38 = ((distance(_e119, _e120) * (1f + _e123.x)) - _e127);
                            }
                            let _e130 = local_38;
                            gap = _e130;
                            let _e131 = p_19;
                            let _e132 = p_19;
                            let _e133 = eye_5;
                            let _e135 = ahead_1;
                            p_19 = (_e131 + ((_e132 - _e133) * _e135.y));
                            let _e139 = joints;
                            joints = (_e139 + 1u);
                            let _e142 = ahead_1;
                            let _e146 = joints;
                            if ((_e142.x >= 0f) && (_e146 < 8u)) {
                                let _e150 = p_19;
                                let _e151 = dh_find(_e150);
                                local_39 = _e151;
                            } else {
                                local_39 = vec2<u32>(0u, 0u);
                            }
                            let _e156 = local_39;
                            found_3 = _e156;
                        }
                    }
                }
            }
        }
    }
    let _e157 = gap;
    return _e157;
}

fn dh_settle_list(next_1: u32, squares: u32, p_20: vec3<f32>, eye_6: vec3<f32>, reach_2: f32) -> f32 {
    var next_2: u32;
    var squares_1: u32;
    var p_21: vec3<f32>;
    var eye_7: vec3<f32>;
    var reach_3: f32;
    var settled_1: f32 = 1f;
    var link_5: vec4<u32>;
    var cells_1: f32;
    var here_18: dh_Local;
    var leaf_7: dh_Leaf;
    var lowest_cap: vec2<f32>;
    var may_leave_1: vec3<f32>;
    var local_40: f32;

    next_2 = next_1;
    squares_1 = squares;
    p_21 = p_20;
    eye_7 = eye_6;
    reach_3 = reach_2;
    loop {
        {
            let _e13 = next_2;
            let _e14 = dryhull_frame(_e13);
            link_5 = _e14;
            let _e16 = link_5;
            next_2 = _e16.z;
            let _e18 = link_5;
            let _e20 = squares_1;
            if ((_e18.x & _e20) != 0u) {
                {
                    let _e24 = reach_3;
                    let _e25 = link_5;
                    let _e29 = dh_floats((_e25.y + 6u));
                    cells_1 = (_e24 * _e29.z);
                    let _e33 = link_5;
                    let _e35 = p_21;
                    let _e36 = eye_7;
                    let _e37 = p_21;
                    let _e39 = dh_local(_e33.y, _e35, (_e36 - _e37));
                    here_18 = _e39;
                    let _e41 = here_18;
                    let _e42 = dh_beyond(_e41);
                    let _e43 = cells_1;
                    if (_e42 < _e43) {
                        {
                            let _e46 = here_18;
                            let _e60 = here_18;
                            here_18.at = clamp(_e46.at, vec3<f32>(0.001f, 0.001f, 0.001f), (_e60.size - vec3(0.001f)));
                            let _e66 = here_18;
                            let _e67 = link_5;
                            let _e70 = dh_leaf(_e66, bitcast<f32>(_e67.w));
                            leaf_7 = _e70;
                            let _e72 = link_5;
                            let _e73 = leaf_7;
                            let _e74 = dh_next(_e72, _e73);
                            next_2 = _e74;
                            let _e75 = leaf_7;
                            let _e77 = cells_1;
                            if (_e75.clearance < (_e77 + 0.002f)) {
                                {
                                    settled_1 = 0f;
                                }
                            } else {
                                let _e84 = link_5;
                                let _e86 = leaf_7;
                                let _e88 = dh_masks(_e84.y, _e86.label);
                                if _e88 {
                                    {
                                        let _e89 = link_5;
                                        let _e93 = dh_floats((_e89.y + 4u));
                                        lowest_cap = _e93.xy;
                                        let _e96 = p_21;
                                        let _e97 = dh_height(_e96);
                                        let _e98 = lowest_cap;
                                        let _e101 = reach_3;
                                        let _e103 = eye_7;
                                        let _e104 = dh_height(_e103);
                                        let _e105 = p_21;
                                        let _e106 = dh_height(_e105);
                                        let _e108 = reach_3;
                                        let _e110 = here_18;
                                        let _e113 = lowest_cap;
                                        let _e116 = here_18;
                                        let _e121 = cells_1;
                                        may_leave_1 = vec3<f32>(((_e97 - _e98.x) + _e101), ((_e104 - _e106) + _e108), (max((_e110.at.y - _e113.y), -(_e116.to_eye.y)) + _e121));
                                        let _e125 = dryhull_gap_pass;
                                        let _e128 = leaf_7;
                                        let _e133 = may_leave_1;
                                        let _e134 = dh_least(_e133);
                                        if (((_e125 == 0i) && (_e128.label != 1u)) && (_e134 > 0f)) {
                                            local_40 = 0f;
                                        } else {
                                            local_40 = -1f;
                                        }
                                        let _e142 = local_40;
                                        settled_1 = _e142;
                                    }
                                }
                            }
                        }
                    }
                }
            }
        }
        let _e143 = next_2;
        let _e146 = settled_1;
        if !(((_e143 != 0u) && (_e146 > 0f))) {
            break;
        }
    }
    let _e151 = settled_1;
    return _e151;
}

fn dryhull_hint(p_22: vec3<f32>, eye_8: vec3<f32>, reach_4: f32) -> f32 {
    var p_23: vec3<f32>;
    var eye_9: vec3<f32>;
    var reach_5: f32;
    var settled_2: f32 = 0f;
    var spread: f32;
    var corner: u32 = 0u;
    var middle: vec2<f32>;
    var low_4: vec2<i32>;
    var high_4: vec2<i32>;
    var local_41: i32;
    var local_42: i32;
    var cell_3: vec2<i32>;
    var local_43: u32;
    var local_44: u32;
    var of_cell: f32;
    var local_45: f32;

    p_23 = p_22;
    eye_9 = eye_8;
    reach_5 = reach_4;
    let _e9 = dryhull_matches();
    if _e9 {
        {
            let _e10 = p_23;
            let _e11 = reach_5;
            let _e12 = dh_settle_quickly(_e10, _e11);
            settled_2 = _e12;
            let _e14 = reach_5;
            let _e17 = dh_floats(2u);
            spread = ((4f * _e14) * length(_e17.xyz));
            let _e22 = settled_2;
            let _e25 = spread;
            if ((_e22 == 0f) && (_e25 <= 2f)) {
                {
                    settled_2 = 1f;
                    loop {
                        {
                            let _e33 = p_23;
                            let _e34 = dh_from_above(_e33);
                            middle = (4f * _e34);
                            let _e37 = middle;
                            let _e38 = spread;
                            low_4 = vec2<i32>(floor((_e37 - vec2(_e38))));
                            let _e44 = middle;
                            let _e45 = spread;
                            high_4 = vec2<i32>(floor((_e44 + vec2(_e45))));
                            let _e51 = corner;
                            if ((_e51 & 1u) == 0u) {
                                let _e56 = low_4;
                                local_41 = _e56.x;
                            } else {
                                let _e58 = high_4;
                                local_41 = _e58.x;
                            }
                            let _e61 = local_41;
                            let _e62 = corner;
                            if ((_e62 & 2u) == 0u) {
                                let _e67 = low_4;
                                local_42 = _e67.y;
                            } else {
                                let _e69 = high_4;
                                local_42 = _e69.y;
                            }
                            let _e72 = local_42;
                            cell_3 = (vec2<i32>(_e61, _e72) >> vec2(2u));
                            let _e79 = corner;
                            let _e80 = low_4;
                            let _e85 = high_4;
                            if ((_e80.x >> 2u) == (_e85.x >> 2u)) {
                                local_43 = 2u;
                            } else {
                                local_43 = 1u;
                            }
                            let _e94 = local_43;
                            corner = (_e79 + _e94);
                            let _e96 = corner;
                            let _e97 = corner;
                            let _e100 = low_4;
                            let _e105 = high_4;
                            if ((_e97 >= 2u) && ((_e100.y >> 2u) == (_e105.y >> 2u))) {
                                local_44 = 2u;
                            } else {
                                local_44 = 0u;
                            }
                            let _e115 = local_44;
                            corner = (_e96 + _e115);
                            let _e117 = cell_3;
                            let _e118 = dh_list(_e117);
                            let _e119 = low_4;
                            let _e121 = cell_3;
                            let _e124 = high_4;
                            let _e126 = cell_3;
                            let _e129 = dh_squares((_e119 - (4i * _e121)), (_e124 - (4i * _e126)));
                            let _e130 = p_23;
                            let _e131 = eye_9;
                            let _e132 = reach_5;
                            let _e133 = dh_settle_list(_e118, _e129, _e130, _e131, _e132);
                            of_cell = _e133;
                            let _e135 = of_cell;
                            if (_e135 > 0f) {
                                let _e138 = settled_2;
                                local_45 = _e138;
                            } else {
                                let _e139 = of_cell;
                                local_45 = _e139;
                            }
                            let _e141 = local_45;
                            settled_2 = _e141;
                        }
                        let _e142 = corner;
                        let _e145 = settled_2;
                        if !(((_e142 < 4u) && (_e145 != 0f))) {
                            break;
                        }
                    }
                }
            }
        }
    }
    let _e150 = settled_2;
    return _e150;
}

fn dryhull_dry_hinted(p_24: vec3<f32>, eye_10: vec3<f32>, hint: f32) -> bool {
    var p_25: vec3<f32>;
    var eye_11: vec3<f32>;
    var hint_1: f32;
    var dry_1: bool;

    p_25 = p_24;
    eye_11 = eye_10;
    hint_1 = hint;
    let _e7 = hint_1;
    dry_1 = (_e7 < 0f);
    let _e11 = hint_1;
    if (abs(_e11) < 0.05f) {
        let _e15 = p_25;
        let _e16 = eye_11;
        let _e17 = dryhull_dry_seen(_e15, _e16);
        dry_1 = _e17;
    }
    let _e18 = dry_1;
    return _e18;
}

fn dh_sample_offset(samples: u32, index_6: u32) -> vec2<f32> {
    var samples_1: u32;
    var index_7: u32;
    var digits: vec2<u32> = vec2<u32>(2290649224u, 2290649224u);

    samples_1 = samples;
    index_7 = index_6;
    let _e9 = samples_1;
    if (_e9 == 2u) {
        digits = vec2<u32>(76u, 76u);
    }
    let _e15 = samples_1;
    if (_e15 == 4u) {
        digits = vec2<u32>(41702u, 60002u);
    }
    let _e21 = samples_1;
    if (_e21 == 8u) {
        digits = vec2<u32>(4212350329u, 528300469u);
    }
    let _e27 = digits;
    let _e29 = index_7;
    return ((vec2<f32>(((_e27 >> vec2((4u * (_e29 & 7u)))) & vec2(15u))) / vec2(16f)) - vec2(0.5f));
}

fn dryhull_sea_samples(p_26: vec3<f32>, dx: vec3<f32>, dy: vec3<f32>, eye_12: vec3<f32>, samples_2: u32) -> u32 {
    var p_27: vec3<f32>;
    var dx_1: vec3<f32>;
    var dy_1: vec3<f32>;
    var eye_13: vec3<f32>;
    var samples_3: u32;
    var local_46: f32;
    var settled_3: f32;
    var local_47: u32;
    var kept: u32;
    var index_8: u32 = 0u;
    var offset_1: vec2<f32>;

    p_27 = p_26;
    dx_1 = dx;
    dy_1 = dy;
    eye_13 = eye_12;
    samples_3 = samples_2;
    let _e11 = dryhull_matches();
    if _e11 {
        let _e12 = p_27;
        let _e13 = eye_13;
        let _e15 = dx_1;
        let _e17 = dy_1;
        let _e21 = dryhull_hint(_e12, _e13, (0.5f * (length(_e15) + length(_e17))));
        local_46 = _e21;
    } else {
        let _e22 = p_27;
        let _e23 = dh_chequerboard(_e22);
        local_46 = _e23;
    }
    let _e25 = local_46;
    settled_3 = _e25;
    let _e27 = settled_3;
    if (_e27 < 0f) {
        local_47 = 0u;
    } else {
        let _e32 = samples_3;
        local_47 = ((1u << _e32) - 1u);
    }
    let _e37 = local_47;
    kept = _e37;
    let _e39 = settled_3;
    if (_e39 == 0f) {
        {
            loop {
                let _e44 = index_8;
                let _e45 = samples_3;
                if !((_e44 < _e45)) {
                    break;
                }
                {
                    let _e51 = samples_3;
                    let _e52 = index_8;
                    let _e53 = dh_sample_offset(_e51, _e52);
                    offset_1 = _e53;
                    let _e55 = p_27;
                    let _e56 = offset_1;
                    let _e58 = dx_1;
                    let _e61 = offset_1;
                    let _e63 = dy_1;
                    let _e66 = eye_13;
                    let _e67 = dh_search(((_e55 + (_e56.x * _e58)) + (_e61.y * _e63)), _e66);
                    if _e67 {
                        let _e68 = kept;
                        let _e70 = index_8;
                        kept = (_e68 & ~((1u << _e70)));
                    }
                }
                continuing {
                    let _e48 = index_8;
                    index_8 = (_e48 + 1u);
                }
            }
        }
    }
    let _e74 = kept;
    return _e74;
}

fn dryhull_sea_samples_hinted(p_28: vec3<f32>, dx_2: vec3<f32>, dy_2: vec3<f32>, eye_14: vec3<f32>, samples_4: u32, hint_2: f32) -> u32 {
    var p_29: vec3<f32>;
    var dx_3: vec3<f32>;
    var dy_3: vec3<f32>;
    var eye_15: vec3<f32>;
    var samples_5: u32;
    var hint_3: f32;
    var local_48: u32;
    var kept_1: u32;

    p_29 = p_28;
    dx_3 = dx_2;
    dy_3 = dy_2;
    eye_15 = eye_14;
    samples_5 = samples_4;
    hint_3 = hint_2;
    let _e13 = hint_3;
    if (_e13 < 0f) {
        local_48 = 0u;
    } else {
        let _e18 = samples_5;
        local_48 = ((1u << _e18) - 1u);
    }
    let _e23 = local_48;
    kept_1 = _e23;
    let _e25 = hint_3;
    if (abs(_e25) < 0.05f) {
        let _e29 = p_29;
        let _e30 = dx_3;
        let _e31 = dy_3;
        let _e32 = eye_15;
        let _e33 = samples_5;
        let _e34 = dryhull_sea_samples(_e29, _e30, _e31, _e32, _e33);
        kept_1 = _e34;
    }
    let _e35 = kept_1;
    return _e35;
}

fn dryhull_gap_samples(p_30: vec3<f32>, dx_4: vec3<f32>, dy_4: vec3<f32>, eye_16: vec3<f32>, samples_6: u32, furthest: ptr<function, vec3<f32>>) -> u32 {
    var p_31: vec3<f32>;
    var dx_5: vec3<f32>;
    var dy_5: vec3<f32>;
    var eye_17: vec3<f32>;
    var samples_7: u32;
    var kept_2: u32 = 0u;
    var index_9: u32 = 0u;
    var offset_2: vec2<f32>;
    var at: vec3<f32>;
    var gap_1: f32;

    p_31 = p_30;
    dx_5 = dx_4;
    dy_5 = dy_4;
    eye_17 = eye_16;
    samples_7 = samples_6;
    let _e14 = eye_17;
    (*furthest) = _e14;
    loop {
        let _e17 = index_9;
        let _e18 = samples_7;
        if !((_e17 < _e18)) {
            break;
        }
        {
            let _e24 = samples_7;
            let _e25 = index_9;
            let _e26 = dh_sample_offset(_e24, _e25);
            offset_2 = _e26;
            let _e28 = p_31;
            let _e29 = offset_2;
            let _e31 = dx_5;
            let _e34 = offset_2;
            let _e36 = dy_5;
            at = ((_e28 + (_e29.x * _e31)) + (_e34.y * _e36));
            let _e40 = at;
            let _e41 = eye_17;
            let _e42 = dryhull_gap(_e40, _e41);
            gap_1 = _e42;
            let _e44 = gap_1;
            if (_e44 >= 0f) {
                {
                    let _e47 = kept_2;
                    let _e49 = index_9;
                    kept_2 = (_e47 | (1u << _e49));
                    let _e52 = at;
                    let _e53 = eye_17;
                    let _e55 = gap_1;
                    let _e57 = (*furthest);
                    let _e58 = eye_17;
                    if ((distance(_e52, _e53) + _e55) > distance(_e57, _e58)) {
                        let _e61 = at;
                        let _e62 = gap_1;
                        let _e63 = at;
                        let _e64 = eye_17;
                        (*furthest) = (_e61 + (_e62 * normalize((_e63 - _e64))));
                    }
                }
            }
        }
        continuing {
            let _e21 = index_9;
            index_9 = (_e21 + 1u);
        }
    }
    let _e69 = kept_2;
    return _e69;
}

fn dryhull_in_space(boat_index: u32, space: u32, p_32: vec3<f32>, eye_18: vec3<f32>) -> bool {
    var boat_index_1: u32;
    var space_1: u32;
    var p_33: vec3<f32>;
    var eye_19: vec3<f32>;
    var inside_1: bool = false;
    var boat_8: u32;
    var found_4: vec2<u32>;
    var link_6: vec4<u32>;
    var leaf_8: dh_Leaf;

    boat_index_1 = boat_index;
    space_1 = space;
    p_33 = p_32;
    eye_19 = eye_18;
    let _e11 = boat_index_1;
    let _e13 = dryhull_frame(1u);
    let _e16 = dryhull_matches();
    if ((_e11 < _e13.w) && _e16) {
        {
            let _e18 = boat_index_1;
            let _e19 = dh_boat(_e18);
            boat_8 = _e19;
            let _e21 = boat_8;
            let _e22 = p_33;
            let _e23 = eye_19;
            let _e24 = p_33;
            let _e26 = dh_local(_e21, _e22, (_e23 - _e24));
            let _e28 = dh_leaf(_e26, 0.125f);
            let _e30 = space_1;
            inside_1 = (_e28.label == (_e30 + 2u));
            let _e34 = p_33;
            let _e35 = dh_find(_e34);
            found_4 = _e35;
            loop {
                let _e37 = inside_1;
                let _e38 = found_4;
                if !((_e37 && (_e38.x != 0u))) {
                    break;
                }
                {
                    let _e44 = found_4;
                    let _e46 = dryhull_frame(_e44.x);
                    link_6 = _e46;
                    let _e49 = link_6;
                    found_4.x = _e49.z;
                    let _e51 = link_6;
                    let _e53 = found_4;
                    let _e58 = link_6;
                    let _e62 = dh_floats((_e58.y + 4u));
                    let _e64 = boat_8;
                    let _e67 = dh_floats((_e64 + 4u));
                    if (((_e51.x & _e53.y) != 0u) && (_e62.w < _e67.w)) {
                        {
                            let _e71 = link_6;
                            let _e73 = p_33;
                            let _e74 = eye_19;
                            let _e75 = p_33;
                            let _e77 = dh_local(_e71.y, _e73, (_e74 - _e75));
                            let _e79 = dh_leaf(_e77, 0.125f);
                            leaf_8 = _e79;
                            let _e82 = link_6;
                            let _e83 = leaf_8;
                            let _e84 = dh_next(_e82, _e83);
                            found_4.x = _e84;
                            let _e85 = link_6;
                            let _e87 = leaf_8;
                            let _e89 = dh_masks(_e85.y, _e87.label);
                            inside_1 = !(_e89);
                        }
                    }
                }
            }
        }
    }
    let _e91 = inside_1;
    return _e91;
}

fn dh_outline_texel(first_2: u32, index_10: i32) -> f32 {
    var first_3: u32;
    var index_11: i32;
    var record_6: vec4<u32>;
    var local_49: vec2<u32>;
    var pair: vec2<u32>;
    var local_50: u32;

    first_3 = first_2;
    index_11 = index_10;
    let _e5 = first_3;
    let _e6 = index_11;
    let _e12 = dryhull_hulls((_e5 + u32((_e6 >> 4u))));
    record_6 = _e12;
    let _e14 = index_11;
    if ((_e14 & 8i) == 0i) {
        let _e19 = record_6;
        local_49 = _e19.xy;
    } else {
        let _e21 = record_6;
        local_49 = _e21.zw;
    }
    let _e24 = local_49;
    pair = _e24;
    let _e26 = index_11;
    if ((_e26 & 4i) == 0i) {
        let _e31 = pair;
        local_50 = _e31.x;
    } else {
        let _e33 = pair;
        local_50 = _e33.y;
    }
    let _e36 = local_50;
    let _e38 = index_11;
    return f32(((_e36 >> u32((8i * (_e38 & 3i)))) & 255u));
}

fn dryhull_push_down(p_34: vec3<f32>) -> f32 {
    var p_35: vec3<f32>;
    var drop: f32 = 0f;
    var found_5: vec2<u32>;
    var link_7: vec4<u32>;
    var here_19: dh_Local;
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
    var outside_1: f32;
    var edge: f32;

    p_35 = p_34;
    let _e5 = p_35;
    let _e6 = dh_find_if_near(_e5);
    found_5 = _e6;
    loop {
        let _e8 = found_5;
        if !((_e8.x != 0u)) {
            break;
        }
        {
            let _e13 = found_5;
            let _e15 = dryhull_frame(_e13.x);
            link_7 = _e15;
            let _e18 = link_7;
            found_5.x = _e18.z;
            let _e20 = link_7;
            let _e22 = found_5;
            let _e29 = link_7;
            let _e33 = dh_floats((_e29.y + 5u));
            if (((_e20.x & (_e22.y << 16u)) != 0u) && (_e33.x > 0f)) {
                {
                    let _e38 = link_7;
                    let _e40 = p_35;
                    let _e45 = dh_local(_e38.y, _e40, vec3<f32>(0f, 0f, 0f));
                    here_19 = _e45;
                    let _e47 = link_7;
                    let _e51 = dh_floats((_e47.y + 5u));
                    push = _e51;
                    let _e53 = link_7;
                    let _e57 = dryhull_frame((_e53.y + 6u));
                    outline = _e57;
                    let _e59 = outline;
                    density = bitcast<f32>(_e59.y);
                    let _e63 = here_19;
                    let _e69 = here_19;
                    held = clamp(_e63.at, vec3<f32>(0f, 0f, 0f), (_e69.size - vec3(0.001f)));
                    let _e76 = held;
                    let _e78 = density;
                    texel = floor((_e76.xz * _e78));
                    let _e82 = held;
                    let _e84 = density;
                    let _e86 = texel;
                    blend = ((_e82.xz * _e84) - _e86);
                    let _e89 = here_19;
                    let _e92 = density;
                    row = (i32(ceil((_e89.size.x * _e92))) + 1i);
                    let _e99 = texel;
                    let _e102 = row;
                    let _e103 = texel;
                    index_12 = (i32(_e99.x) + (_e102 * i32(_e103.y)));
                    let _e109 = outline;
                    let _e111 = index_12;
                    let _e112 = dh_outline_texel(_e109.x, _e111);
                    let _e113 = outline;
                    let _e115 = index_12;
                    let _e118 = dh_outline_texel(_e113.x, (_e115 + 1i));
                    let _e119 = blend;
                    nearer = mix(_e112, _e118, _e119.x);
                    let _e123 = outline;
                    let _e125 = index_12;
                    let _e126 = row;
                    let _e128 = dh_outline_texel(_e123.x, (_e125 + _e126));
                    let _e129 = outline;
                    let _e131 = index_12;
                    let _e132 = row;
                    let _e136 = dh_outline_texel(_e129.x, ((_e131 + _e132) + 1i));
                    let _e137 = blend;
                    further = mix(_e128, _e136, _e137.x);
                    let _e141 = nearer;
                    let _e142 = further;
                    let _e143 = blend;
                    let _e149 = density;
                    outside_1 = ((mix(_e141, _e142, _e143.y) - 127.5f) / (2f * _e149));
                    let _e155 = push;
                    let _e157 = outside_1;
                    let _e159 = here_19;
                    let _e161 = held;
                    let _e166 = push;
                    edge = smoothstep(0f, 1f, (((_e155.y - _e157) - length((_e159.at - _e161).xz)) * _e166.z));
                    let _e171 = drop;
                    let _e172 = push;
                    let _e174 = edge;
                    let _e178 = here_19;
                    let _e181 = held;
                    let _e185 = push;
                    drop = max(_e171, ((_e172.x * _e174) * max(0f, (1f - (abs((_e178.at.y - _e181.y)) * _e185.w)))));
                }
            }
        }
    }
    let _e192 = drop;
    return _e192;
}

fn dh_stride_in_hull(here_20: dh_Local, height_4: f32, rise: f32, behind: f32, stride: f32, steps_2: ptr<function, i32>) -> f32 {
    var here_21: dh_Local;
    var height_5: f32;
    var rise_1: f32;
    var behind_1: f32;
    var stride_1: f32;
    var nudge: f32;
    var span_1: vec2<f32>;
    var t: f32;
    var end_1: f32;
    var starts_dry: bool = false;
    var leaf_9: dh_Leaf;
    var depth: f32;
    var local_51: bool;
    var local_52: f32;
    var onward: f32;
    var local_53: f32;

    here_21 = here_20;
    height_5 = height_4;
    rise_1 = rise;
    behind_1 = behind;
    stride_1 = stride;
    let _e13 = here_21;
    let _e14 = dh_per_cell(_e13);
    nudge = (0.001f * _e14);
    let _e17 = here_21;
    let _e19 = here_21;
    let _e26 = here_21;
    let _e28 = dh_cross_box(_e17.at, -(_e19.to_eye), vec3<f32>(0f, 0f, 0f), _e26.size);
    span_1 = _e28;
    let _e30 = span_1;
    let _e32 = nudge;
    t = max((_e30.x + _e32), 0f);
    let _e37 = span_1;
    let _e39 = stride_1;
    end_1 = min(_e37.y, _e39);
    let _e45 = here_21;
    let _e47 = t;
    let _e48 = here_21;
    here_21.at = (_e45.at - (_e47 * _e48.to_eye));
    loop {
        let _e52 = t;
        let _e53 = end_1;
        let _e55 = (*steps_2);
        if !(((_e52 < _e53) && (_e55 < 1024i))) {
            break;
        }
        {
            let _e60 = here_21;
            let _e61 = behind_1;
            let _e62 = t;
            let _e64 = dh_leaf(_e60, (_e61 + _e62));
            leaf_9 = _e64;
            let _e66 = here_21;
            let _e68 = leaf_9;
            let _e70 = dh_water(_e66.boat, _e68.label);
            let _e71 = height_5;
            let _e73 = t;
            let _e74 = rise_1;
            depth = ((_e70 - _e71) - (_e73 * _e74));
            let _e78 = t;
            if (_e78 == 0f) {
                let _e81 = depth;
                local_51 = (_e81 <= 0f);
            } else {
                let _e84 = starts_dry;
                local_51 = _e84;
            }
            let _e86 = local_51;
            starts_dry = _e86;
            let _e87 = depth;
            let _e90 = starts_dry;
            if ((_e87 <= 0f) != _e90) {
                {
                    let _e92 = t;
                    stride_1 = _e92;
                    let _e93 = t;
                    end_1 = _e93;
                }
            }
            let _e94 = leaf_9;
            let _e96 = depth;
            let _e97 = rise_1;
            let _e101 = depth;
            if (((_e96 * _e97) > 0f) && (abs(_e101) < 500000000000000000000000000000f)) {
                let _e108 = depth;
                let _e109 = rise_1;
                local_52 = (_e108 / _e109);
            } else {
                local_52 = 1000000000000000000000000000000f;
            }
            let _e113 = local_52;
            let _e115 = nudge;
            onward = (min(_e94.exit, _e113) + _e115);
            let _e119 = here_21;
            let _e121 = onward;
            let _e122 = here_21;
            here_21.at = (_e119.at - (_e121 * _e122.to_eye));
            let _e126 = t;
            let _e127 = onward;
            t = (_e126 + _e127);
            let _e129 = (*steps_2);
            (*steps_2) = (_e129 + 1i);
        }
    }
    let _e132 = starts_dry;
    if _e132 {
        let _e133 = stride_1;
        local_53 = -(_e133);
    } else {
        let _e135 = stride_1;
        local_53 = _e135;
    }
    let _e137 = local_53;
    return _e137;
}

fn dh_stride(p_36: vec3<f32>, direction_4: vec3<f32>, behind_2: f32, stride_2: f32, steps_3: ptr<function, i32>) -> f32 {
    var p_37: vec3<f32>;
    var direction_5: vec3<f32>;
    var behind_3: f32;
    var stride_3: f32;
    var at_1: vec2<f32>;
    var heading: vec2<f32>;
    var within_1: vec2<f32>;
    var to_edge: vec2<f32>;
    var onward_1: vec2<f32>;
    var squares_2: u32;
    var is_dry: bool = false;
    var next_3: u32;
    var link_8: vec4<u32>;
    var here_22: dh_Local;
    var leaf_10: dh_Leaf;
    var crossing_1: f32;
    var local_54: f32;

    p_37 = p_36;
    direction_5 = direction_4;
    behind_3 = behind_2;
    stride_3 = stride_2;
    let _e10 = p_37;
    let _e11 = dh_from_above(_e10);
    at_1 = _e11;
    let _e13 = direction_5;
    let _e14 = dh_from_above(_e13);
    heading = _e14;
    let _e16 = at_1;
    within_1 = fract(_e16);
    let _e20 = heading;
    let _e23 = within_1;
    let _e29 = heading;
    to_edge = ((abs((step(vec2(0f), _e20) - _e23)) + vec2(0.001f)) / max(abs(_e29), vec2(0.000000000001f)));
    let _e36 = stride_3;
    let _e37 = to_edge;
    let _e39 = to_edge;
    stride_3 = min(_e36, min(_e37.x, _e39.y));
    let _e43 = within_1;
    let _e44 = stride_3;
    let _e45 = heading;
    onward_1 = (_e43 + (_e44 * _e45));
    let _e50 = within_1;
    let _e51 = onward_1;
    let _e56 = within_1;
    let _e57 = onward_1;
    let _e61 = dh_squares(vec2<i32>((4f * min(_e50, _e51))), vec2<i32>((4f * max(_e56, _e57))));
    squares_2 = _e61;
    let _e65 = at_1;
    let _e68 = dh_list(vec2<i32>(floor(_e65)));
    next_3 = _e68;
    loop {
        {
            let _e70 = next_3;
            let _e71 = dryhull_frame(_e70);
            link_8 = _e71;
            let _e73 = link_8;
            next_3 = _e73.z;
            let _e75 = link_8;
            let _e77 = squares_2;
            if ((_e75.x & _e77) != 0u) {
                {
                    let _e81 = link_8;
                    let _e83 = p_37;
                    let _e84 = direction_5;
                    let _e86 = dh_local(_e81.y, _e83, -(_e84));
                    here_22 = _e86;
                    let _e88 = here_22;
                    if (_e88.grid != 0u) {
                        {
                            let _e92 = here_22;
                            let _e93 = p_37;
                            let _e94 = dh_height(_e93);
                            let _e95 = direction_5;
                            let _e96 = dh_height(_e95);
                            let _e97 = behind_3;
                            let _e98 = stride_3;
                            let _e101 = dh_stride_in_hull(_e92, _e94, _e96, _e97, _e98, steps_3);
                            stride_3 = _e101;
                            let _e102 = is_dry;
                            let _e103 = stride_3;
                            is_dry = (_e102 || (_e103 < 0f));
                            let _e107 = stride_3;
                            stride_3 = abs(_e107);
                        }
                    } else {
                        let _e109 = here_22;
                        if (_e109.size.x > 0f) {
                            {
                                let _e114 = here_22;
                                let _e116 = dh_leaf(_e114, 0f);
                                leaf_10 = _e116;
                                let _e118 = link_8;
                                let _e119 = leaf_10;
                                let _e120 = dh_next(_e118, _e119);
                                next_3 = _e120;
                                let _e121 = is_dry;
                                let _e122 = leaf_10;
                                is_dry = (_e121 || (_e122.label == 1u));
                                let _e127 = here_22;
                                let _e128 = leaf_10;
                                let _e132 = dh_cross_shape(_e127, (_e128.label != 0u));
                                crossing_1 = _e132;
                                let _e134 = stride_3;
                                let _e135 = crossing_1;
                                let _e137 = here_22;
                                let _e138 = dh_per_cell(_e137);
                                stride_3 = min(_e134, (_e135 + (0.001f * _e138)));
                            }
                        }
                    }
                }
            }
        }
        let _e142 = next_3;
        if !((_e142 != 0u)) {
            break;
        }
    }
    let _e146 = is_dry;
    if _e146 {
        let _e147 = stride_3;
        local_54 = -(_e147);
    } else {
        let _e149 = stride_3;
        local_54 = _e149;
    }
    let _e151 = local_54;
    return _e151;
}

fn dryhull_wet_length(start_6: vec3<f32>, end_2: vec3<f32>) -> f32 {
    var start_7: vec3<f32>;
    var end_3: vec3<f32>;
    var whole: f32;
    var direction_6: vec3<f32>;
    var low_5: vec3<f32>;
    var high_5: vec3<f32>;
    var span_2: vec2<f32>;
    var local_55: f32;
    var stop: f32;
    var t_1: f32;
    var wet: f32;
    var steps_4: i32 = 0i;
    var stride_4: f32;
    var local_56: f32;
    var reached: f32;
    var local_57: f32;

    start_7 = start_6;
    end_3 = end_2;
    let _e5 = start_7;
    let _e6 = end_3;
    whole = distance(_e5, _e6);
    let _e9 = end_3;
    let _e10 = start_7;
    let _e12 = whole;
    direction_6 = ((_e9 - _e10) / vec3(max(_e12, 0.00000000000000000001f)));
    let _e19 = dh_floats(0u);
    low_5 = _e19.xyz;
    let _e23 = dh_floats(1u);
    high_5 = _e23.xyz;
    let _e26 = start_7;
    let _e27 = direction_6;
    let _e28 = low_5;
    let _e29 = high_5;
    let _e30 = dh_cross_box(_e26, _e27, _e28, _e29);
    span_2 = _e30;
    let _e32 = low_5;
    let _e34 = high_5;
    let _e37 = dryhull_matches();
    if ((_e32.x <= _e34.x) && _e37) {
        let _e39 = span_2;
        let _e41 = whole;
        local_55 = min(_e39.y, _e41);
    } else {
        local_55 = 0f;
    }
    let _e45 = local_55;
    stop = _e45;
    let _e47 = span_2;
    let _e50 = whole;
    t_1 = clamp(_e47.x, 0f, _e50);
    let _e53 = t_1;
    wet = _e53;
    loop {
        let _e57 = t_1;
        let _e58 = stop;
        let _e60 = steps_4;
        if !(((_e57 < _e58) && (_e60 < 1024i))) {
            break;
        }
        {
            let _e65 = start_7;
            let _e66 = t_1;
            let _e67 = direction_6;
            let _e70 = direction_6;
            let _e71 = t_1;
            let _e72 = stop;
            let _e73 = t_1;
            let _e77 = dh_stride((_e65 + (_e66 * _e67)), _e70, _e71, (_e72 - _e73), (&steps_4));
            stride_4 = _e77;
            let _e79 = stride_4;
            let _e81 = stop;
            let _e82 = t_1;
            if (abs(_e79) >= (_e81 - _e82)) {
                let _e85 = stop;
                local_56 = _e85;
            } else {
                let _e86 = t_1;
                let _e87 = stride_4;
                let _e90 = t_1;
                let _e94 = stop;
                local_56 = min((_e86 + max(abs(_e87), (0.000001f * _e90))), _e94);
            }
            let _e97 = local_56;
            reached = _e97;
            let _e99 = wet;
            let _e100 = stride_4;
            if (_e100 > 0f) {
                let _e103 = reached;
                let _e104 = t_1;
                local_57 = (_e103 - _e104);
            } else {
                local_57 = 0f;
            }
            let _e108 = local_57;
            wet = (_e99 + _e108);
            let _e110 = reached;
            t_1 = _e110;
            let _e111 = steps_4;
            steps_4 = (_e111 + 1i);
        }
    }
    let _e114 = wet;
    let _e115 = whole;
    let _e116 = t_1;
    return (_e114 + (_e115 - _e116));
}
