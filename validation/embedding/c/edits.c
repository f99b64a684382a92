// A hull of parts is edited, swapped, flooded, saved and loaded.
#include "check.h"

static uint32_t add_tub(DryhullAssembly *assembly, double x) {
    DryhullMesh mesh = tub_mesh();
    uint32_t part;
    OK(dryhull_assembly_add(assembly, &mesh, boat_at(0, x).transform, &part));
    return part;
}

static size_t space_count(const DryhullHull *hull) {
    DryhullHullInfo info = {sizeof info};
    OK(dryhull_hull_info(hull, &info));
    return info.space_count;
}

static bool is_dry(const DryhullFleet *fleet, double x) {
    const double point[3] = {x, 0, 0}, eye[3] = {x, 5, 0};
    bool dry;
    OK(dryhull_fleet_is_dry_seen(fleet, point, eye, &dry));
    return dry;
}

void test_edits(void) {
    DryhullAssembly *assembly, *loaded;
    DryhullHull *one, *two, *again;
    OK(dryhull_assembly_create(NULL, &assembly));
    const uint32_t first = add_tub(assembly, 0);
    OK(dryhull_assembly_bake(assembly, &one));

    const double origin[3] = {0, 0, 0};
    DryhullFleet *fleet;
    DryhullHullId id;
    OK(dryhull_fleet_create(NULL, &fleet));
    OK(dryhull_fleet_add_hull(fleet, one, &id));
    DryhullBoat boat = boat_at(id, 100);
    OK(dryhull_fleet_set_boats(fleet, origin, &boat, 1));

    // The end of a second tub divides the first, and the end of the first divides the second.
    const uint32_t second = add_tub(assembly, 30);
    OK(dryhull_assembly_set_transform(assembly, second, boat_at(0, 3).transform));
    OK(dryhull_assembly_bake(assembly, &two));
    CHECK(space_count(one) == 1 && space_count(two) == 3 && !is_dry(fleet, 104));
    OK(dryhull_fleet_replace_hull(fleet, id, two));
    CHECK(is_dry(fleet, 100) && is_dry(fleet, 104));

    DryhullFlooding *flooding;
    double fill[3] = {0.5}, spilled, water = 0;
    OK(dryhull_flooding_create(one, NULL, &flooding));
    OK(dryhull_flooding_carry_over(flooding, two, fill, fill, &spilled));
    for (size_t at = 0; at < 3; at++) {
        DryhullSpaceInfo space = {sizeof space};
        OK(dryhull_hull_space(two, at, &space));
        water += fill[at] * space.capacity;
    }
    NEAR(water, 4, 1e-3);
    NEAR(spilled, 0, 1e-9);

    static char bytes[1 << 20];
    size_t size;
    uint32_t before, after;
    OK(dryhull_assembly_to_bytes(assembly, bytes, sizeof bytes, &size));
    OK(dryhull_assembly_from_bytes(bytes, size, 1, &loaded));
    OK(dryhull_assembly_remove(loaded, second));
    OK(dryhull_assembly_bake(loaded, &again));
    OK(dryhull_hull_space_id(one, 0, &before));
    OK(dryhull_hull_space_id(again, 0, &after));
    CHECK(space_count(again) == 1 && before == after);

    FAILS(dryhull_assembly_remove(loaded, second), ARGUMENT, "no part 1");
    FAILS(dryhull_assembly_set_transform(loaded, first, boat_at(0, 1e9).transform), ARGUMENT, "from the origin");
    FAILS(dryhull_hull_opening_id(again, 1, &after), ARGUMENT, "no opening 1");
    dryhull_assembly_destroy(loaded);
    OK(dryhull_hull_to_bytes(two, bytes, sizeof bytes, &size));
    FAILS(dryhull_assembly_from_bytes(bytes, size, 1, &loaded), FILE, "no parts");

    dryhull_assembly_destroy(assembly);
    dryhull_flooding_destroy(flooding);
    dryhull_fleet_destroy(fleet);
    dryhull_hull_destroy(one);
    dryhull_hull_destroy(two);
    dryhull_hull_destroy(again);
}
