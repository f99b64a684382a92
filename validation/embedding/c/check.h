// What the tests in C share. The first check that fails ends the program.
#include <dryhull.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(holds)                                                                                                   \
    do {                                                                                                               \
        if (!(holds)) {                                                                                                \
            fprintf(stderr, "%s:%d: %s\nlast error: %s\n", __FILE__, __LINE__, #holds, dryhull_last_error());          \
            exit(1);                                                                                                   \
        }                                                                                                              \
    } while (0)
#define OK(call) CHECK((call) == DRYHULL_OK)
#define FAILS(call, code, words) CHECK((call) == DRYHULL_ERROR_##code && strstr(dryhull_last_error(), words))
#define NEAR(value, expected, tolerance) CHECK(fabs((value) - (expected)) <= (tolerance))

// An open box from (-2, -0.5, -1) to (2, 0.5, 1), with walls of no thickness.
DryhullMesh tub_mesh(void);
DryhullHull *bake_tub(void);
bool same_hulls(const DryhullHull *first, const DryhullHull *second);
DryhullBoat boat_at(DryhullHullId hull, double x);

void test_bakes(void);
void test_bytes(void);
void test_edits(void);
void test_hulls(void);
void test_masks(void);
void test_sea(void);
