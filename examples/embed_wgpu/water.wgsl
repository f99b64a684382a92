// dryhull: the two arrays, and the functions through which dryhull.wgsl reads them.
@group(0) @binding(0) var<storage> frame: array<vec4u>;
@group(0) @binding(1) var<storage> hulls: array<vec4u>;
fn dryhull_frame(index: u32) -> vec4u { return frame[index]; }
fn dryhull_hulls(index: u32) -> vec4u { return hulls[index]; }

// The camera looks at the origin.
const EYE = vec3f(0.0, 4.0, 2.0);

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
}

@vertex
fn project(@location(0) position: vec3f) -> Fragment {
    let forward = normalize(-EYE);
    let up = cross(vec3f(1.0, 0.0, 0.0), forward);
    let depth = dot(position - EYE, forward);
    return Fragment(vec4f(1.7 * position.x, 1.7 * dot(position, up), depth - 0.1, depth), position);
}

@fragment
fn wood(fragment: Fragment) -> @location(0) vec4f {
    let normal = normalize(cross(dpdx(fragment.position), dpdy(fragment.position)));
    return vec4f(vec3f(0.8, 0.5, 0.25) * (0.4 + 0.6 * abs(dot(normal, vec3f(0.6, 0.64, 0.48)))), 1.0);
}

@fragment
fn water(fragment: Fragment) -> @location(0) vec4f {
    if dryhull_dry_seen(fragment.position, EYE) { discard; } // dryhull
    return vec4f(0.1, 0.35, 0.55, 1.0);
}
