struct Question { at: vec4f, other: vec4f, dx: vec4f, dy: vec4f, truths: vec4f, lengths: vec4f, gaps: vec4f }
@group(0) @binding(0) var<storage, read_write> questions: array<Question>;
@group(0) @binding(3) var<storage> frame: array<vec4u>;
@group(0) @binding(4) var<storage> hulls: array<vec4u>;

fn dryhull_frame(index: u32) -> vec4u { return frame[index]; }
fn dryhull_hulls(index: u32) -> vec4u { return hulls[index]; }

@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let asked = questions[id.x];
    let at = asked.at.xyz;
    let other = asked.other.xyz;
    let in_space = dryhull_in_space(u32(asked.at.w), u32(asked.other.w), at, other);
    let hint = dryhull_hint(at, other, length(asked.dx.xyz));
    let hinted = dryhull_dry_hinted(at + asked.dx.xyz, other, hint);
    let samples = dryhull_sea_samples(at, asked.dx.xyz, asked.dy.xyz, other, 4u);
    var furthest: vec3f;
    let gap_samples = dryhull_gap_samples(at, asked.dx.xyz, asked.dy.xyz, other, 4u, &furthest);
    questions[id.x].gaps = vec4f(dryhull_gap(at, other), f32(gap_samples), distance(furthest, other), 0.0);
    questions[id.x].truths = vec4f(vec4(dryhull_dry(at), dryhull_dry_seen(at, other), in_space, hinted));
    questions[id.x].lengths = vec4f(dryhull_wet_length(at, other), dryhull_push_down(at), hint, f32(samples));
}
