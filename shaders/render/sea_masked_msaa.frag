#version 450
// Sea that may be inside a hull, sample by sample: a discard would drop the whole pixel and leave a fringe.
#include "surface.glsl"

void main() {
    Surface surface = read_surface(true);
    uint kept = dryhull_sea_samples(position, dFdx(position), dFdy(position), EYE, SAMPLES);
    if (kept == 0u) discard;
    gl_SampleMask[0] = int(kept);
    result = shade_surface(surface, true, 1.0);
}
