#version 450
// Sea inside a hull whose ray goes on to leave by an open top or end that is under water. It is drawn at the
// depth of that place, so that whatever is in the boat hides it.
#include "surface.glsl"

// Depth is reversed, so this says that it only moves away, and the depth test can still reject early.
layout(depth_less) out float gl_FragDepth;

void main() {
    Surface surface = read_surface(true);
    vec3 furthest;
    uint kept = dryhull_gap_samples(position, dFdx(position), dFdy(position), EYE, SAMPLES, furthest);
    if (kept == 0u) discard;
    gl_SampleMask[0] = int(kept);
    gl_FragDepth = min(gl_FragCoord.z, frame.near / dot(furthest, frame.forward));
    result = shade_surface(surface, true, 1.0);
}
