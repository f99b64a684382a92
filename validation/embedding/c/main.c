#define _GNU_SOURCE // For feenableexcept.
#include "check.h"

#include <fenv.h>

DryhullMesh tub_mesh(void) {
    static const struct Vertex {
        float uv[2], position[3];
    } vertices[8] = {{{9, 9}, {-2, -0.5f, -1}}, {{9, 9}, {2, -0.5f, -1}}, {{9, 9}, {2, -0.5f, 1}},
                     {{9, 9}, {-2, -0.5f, 1}},  {{9, 9}, {-2, 0.5f, -1}}, {{9, 9}, {2, 0.5f, -1}},
                     {{9, 9}, {2, 0.5f, 1}},    {{9, 9}, {-2, 0.5f, 1}}};
    static const uint16_t indices[30] = {0, 1, 2, 0, 2, 3, 0, 1, 5, 0, 5, 4, 1, 2, 6,
                                         1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7};
    DryhullMesh mesh = {sizeof mesh, vertices[0].position, 8, sizeof vertices[0], indices, 30, sizeof indices[0]};
    return mesh;
}

DryhullHull *bake_tub(void) {
    DryhullMesh mesh = tub_mesh();
    DryhullBakeOptions options = {.struct_size = sizeof options, .cells = 64};
    DryhullHull *hull;
    OK(dryhull_hull_bake(&mesh, &options, &hull));
    return hull;
}

DryhullBoat boat_at(DryhullHullId hull, double x) {
    DryhullBoat boat = {sizeof boat, hull, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1}};
    return boat;
}

static void a_hull_is_the_same_in_any_rounding_mode(void) {
    DryhullHull *usual = bake_tub();
    CHECK(fesetround(FE_UPWARD) == 0);
    DryhullHull *upward = bake_tub();
    volatile double one = 1, tiny = 1e-30;
    CHECK(one + tiny > one);
    CHECK(fesetround(FE_TONEAREST) == 0);
    CHECK(same_hulls(usual, upward));
    dryhull_hull_destroy(usual);
    dryhull_hull_destroy(upward);
}

int main(void) {
    CHECK(strcmp(dryhull_last_error(), "") == 0);
    a_hull_is_the_same_in_any_rounding_mode();

    // These run as a debug build of a game does, where a NaN or an infinity is a crash.
    const int traps = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW;
    feclearexcept(FE_ALL_EXCEPT);
    const bool has_traps = feenableexcept(traps) != -1; // Most Arm processors have none.
    test_bakes();
    test_bytes();
    test_edits();
    test_hulls();
    test_sea();
#ifdef __x86_64__
    // fegetexcept reads only the x87's mode. These are the same three masks for SSE.
    CHECK(has_traps && (__builtin_ia32_stmxcsr() >> 7 & traps) == 0);
#endif
    CHECK(!has_traps || fegetexcept() == traps);

    // Last, since a driver may need the default mode, and may keep threads that the bakes would count.
    fedisableexcept(traps);
    test_masks();
    printf("dryhull %s passed\n", dryhull_version());
    return 0;
}
