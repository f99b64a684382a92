#include "check.h"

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

int main(void) {
    CHECK(strcmp(dryhull_last_error(), "") == 0);
    test_hulls();
    test_masks();
    test_sea();
    printf("dryhull %s passed\n", dryhull_version());
    return 0;
}
