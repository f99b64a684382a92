// Copies the scene so far for the sea to look through. See refraction_map in surface.glsl.
#include "scene.glsl"

void main() {
    // At the edge of a gunwale the sea shows in the samples that miss it, so the furthest is the one to keep.
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int furthest = 0;
    float depth = texelFetch(scene_depth, pixel, 0).r;
    for (int i = 1; i < int(SAMPLES); i++) {
        float other = texelFetch(scene_depth, pixel, i).r;
        if (other < depth) furthest = i;
        depth = min(depth, other);
    }
    vec4 colour = texelFetch(scene_colour, pixel, furthest);
    float range = min(length(ray_through(gl_FragCoord.xy * frame.per_pixel)) * frame.near / max(depth, 1e-20), NO_HIT);
    result = vec4(colour.rgb, colour.a > 0.5 ? -range : range);
}
