// A game that links the static library beside its own mathematics, and beside another Rust library.
#include "check.h"

#include <errno.h>

// In that library. It panics, catches the panic, and returns twice its argument.
int neighbour_doubles(int value);

int main(void) {
    volatile double negative = -1, zero = 0;
    errno = 0;
    CHECK(isnan(sqrt(negative)) && errno == EDOM);
    errno = 0;
    CHECK(isnan(fmod(negative, zero)) && errno == EDOM);
    CHECK(neighbour_doubles(21) == 42);
    DryhullHull *hull;
    FAILS(dryhull_hull_load("missing.dryhull", &hull), FILE, "missing.dryhull");
    return 0;
}
