// Baking, files, the CPU's questions, and structs from older and newer headers.
#include "check.h"

static const double origin[3] = {0, 0, 0};

static bool is_dry(const DryhullFleet *fleet, double x, double y) {
    const double point[3] = {x, y, 0};
    bool dry;
    OK(dryhull_fleet_is_dry(fleet, point, &dry));
    return dry;
}

static void bad_meshes_are_refused(void) {
    const DryhullMesh good = tub_mesh();
    DryhullMesh mesh;
    DryhullHull *hull = (DryhullHull *)&mesh;
#define REFUSED(change, code, words)                                                                                   \
    mesh = good, change;                                                                                               \
    FAILS(dryhull_hull_bake(&mesh, NULL, &hull), code, words)
    REFUSED(mesh.struct_size = 0, ARGUMENT, "struct_size");
    CHECK(hull == NULL);
    REFUSED(mesh.positions = NULL, ARGUMENT, "positions is null");
    REFUSED(mesh.indices = NULL, ARGUMENT, "indices is null");
    REFUSED(mesh.index_count = 29, ARGUMENT, "multiple of 3");
    REFUSED(mesh.index_size = 3, ARGUMENT, "index_size");
    REFUSED(mesh.vertex_stride = 5, ARGUMENT, "vertex_stride");
    REFUSED(mesh.vertex_count = SIZE_MAX, ARGUMENT, "more than");
    REFUSED(mesh.vertex_count = 7, BAKE, "the model");
    REFUSED(mesh.index_count = 6, BAKE, "encloses nothing");
    FAILS(dryhull_hull_bake(NULL, NULL, &hull), ARGUMENT, "mesh is null");
    FAILS(dryhull_hull_bake(&good, NULL, NULL), ARGUMENT, "null");
    DryhullBakeOptions options = {.struct_size = sizeof options, .up = 2};
    FAILS(dryhull_hull_bake(&good, &options, &hull), ARGUMENT, "up is 2");
}

static void a_hull_is_measured_saved_and_loaded(void) {
    DryhullHull *baked = bake_tub(), *loaded;
    OK(dryhull_hull_save(baked, "tub.dryhull"));
    FAILS(dryhull_hull_save(baked, "no such folder/tub.dryhull"), FILE, "no such folder");
    dryhull_hull_destroy(baked);
    FAILS(dryhull_hull_load("missing.dryhull", &loaded), FILE, "missing.dryhull");
    FAILS(dryhull_hull_load(NULL, &loaded), ARGUMENT, "null");
    OK(dryhull_hull_load("tub.dryhull", &loaded));
    dryhull_hull_destroy(loaded);

    static char bytes[1 << 20];
    FILE *file = fopen("tub.dryhull", "rb");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    FAILS(dryhull_hull_from_bytes(bytes, size - 1, &loaded), FILE, "cut short");
    OK(dryhull_hull_from_bytes(bytes, size, &loaded));

    DryhullHullInfo info = {sizeof info};
    OK(dryhull_hull_info(loaded, &info));
    CHECK(info.struct_size == sizeof info && info.space_count == 1 && info.opening_count == 1);
    NEAR(info.enclosed_volume, 8, 0.4);
    NEAR(info.rim_height, 0.5, 0.01);
    DryhullSpaceInfo space = {sizeof space};
    OK(dryhull_hull_space(loaded, 0, &space));
    NEAR(space.capacity, 8, 0.4);
    FAILS(dryhull_hull_space(loaded, 1, &space), ARGUMENT, "no space 1");

    // A caller with an older, shorter struct gets nothing past its end.
    DryhullHullInfo older = {.struct_size = offsetof(DryhullHullInfo, gpu_bytes), .gpu_bytes = 77};
    OK(dryhull_hull_info(loaded, &older));
    CHECK(older.space_count == 1 && older.gpu_bytes == 77);
    dryhull_hull_destroy(loaded);
    dryhull_hull_destroy(NULL);
}

static void a_fleet_knows_what_is_dry(void) {
    DryhullMesh mesh = tub_mesh();
    DryhullShape well = {.struct_size = sizeof well, .centre = {1, 0, 0}, .size = {0.5f, 2, 0.5f}};
    DryhullBakeOptions options = {.struct_size = sizeof options, .cells = 64, .shapes = &well, .shape_count = 1};
    DryhullHull *hull;
    DryhullFleet *fleet;
    DryhullHullId id;
    OK(dryhull_hull_bake(&mesh, &options, &hull));
    OK(dryhull_fleet_create(NULL, &fleet));
    OK(dryhull_fleet_add_hull(fleet, hull, &id));
    dryhull_hull_destroy(hull);

    const double level = 0.1, in_water[3] = {10, 0, 0}, low[3] = {3, -1, -1}, high[3] = {7, 1, 1};
    DryhullBoat boats[3] = {boat_at(id, 0), boat_at(id, 10), boat_at(id, 20)};
    boats[1].flood = &level, boats[1].flood_count = 1;
    boats[2].flags = DRYHULL_BOAT_NO_VOLUME;
    OK(dryhull_fleet_set_boats(fleet, origin, boats, 3));
    CHECK(is_dry(fleet, 0, 0) && !is_dry(fleet, 1, 0) && !is_dry(fleet, 3, 0) && !is_dry(fleet, 20, 0));
    CHECK(is_dry(fleet, 10, 0.2) && !is_dry(fleet, 10, 0));
    DryhullPlace place = {sizeof place};
    OK(dryhull_fleet_locate(fleet, in_water, &place));
    CHECK(place.found && !place.dry && place.boat == 1 && place.space == 0);
    OK(dryhull_fleet_locate(fleet, low, &place));
    CHECK(!place.found && place.struct_size == sizeof place);
    uint32_t cover;
    OK(dryhull_fleet_cover(fleet, low, high, &cover));
    CHECK(cover == DRYHULL_COVER_SEA);
    OK(dryhull_fleet_cover(fleet, origin, high, &cover));
    CHECK(cover == DRYHULL_COVER_MIXED);
    OK(dryhull_fleet_cover(fleet, origin, origin, &cover));
    CHECK(cover == DRYHULL_COVER_DRY);

    // A malformed array changes nothing, and a boat that cannot be placed spoils no other.
    boats[2].lid = 9;
    FAILS(dryhull_fleet_set_boats(fleet, origin, boats + 1, 2), ARGUMENT, "lid is 9");
    CHECK(is_dry(fleet, 0, 0));
    boats[2] = boat_at(id, 20), boats[0].transform[5] = NAN;
    FAILS(dryhull_fleet_set_boats(fleet, origin, boats, 3), BOAT, "boat 0");
    CHECK(!is_dry(fleet, 0, 0) && is_dry(fleet, 20, 0));

    struct Older {
        size_t struct_size;
        DryhullHullId hull;
        double transform[16];
    } older[2];
    struct Newer {
        DryhullBoat boat;
        uint64_t added;
    } newer[2];
    memset(newer, 0, sizeof newer);
    for (int at = 0; at < 2; at++) {
        DryhullBoat boat = boat_at(id, 30 + 10 * at);
        memcpy(&older[at], &boat, sizeof older[at]);
        older[at].struct_size = sizeof older[at];
        newer[at].boat = boat_at(id, 50 + 10 * at);
        newer[at].boat.struct_size = sizeof newer[at];
    }
    OK(dryhull_fleet_set_boats(fleet, origin, (const DryhullBoat *)older, 2));
    CHECK(is_dry(fleet, 30, 0) && is_dry(fleet, 40, 0));
    OK(dryhull_fleet_set_boats(fleet, origin, &newer[0].boat, 2));
    CHECK(is_dry(fleet, 50, 0) && is_dry(fleet, 60, 0));
    newer[1].added = 1;
    FAILS(dryhull_fleet_set_boats(fleet, origin, &newer[0].boat, 2), ARGUMENT, "newer than this library");

    OK(dryhull_fleet_remove_hull(fleet, id));
    CHECK(!is_dry(fleet, 50, 0));
    FAILS(dryhull_fleet_remove_hull(fleet, id), ARGUMENT, "was removed");
    OK(dryhull_fleet_set_boats(fleet, origin, NULL, 0));
    FAILS(dryhull_fleet_set_boats(fleet, origin, NULL, 1), ARGUMENT, "boats is null");
    bool dry;
    FAILS(dryhull_fleet_is_dry(fleet, NULL, &dry), ARGUMENT, "point is null");
    FAILS(dryhull_fleet_is_dry(NULL, origin, &dry), ARGUMENT, "fleet is null");
    dryhull_fleet_destroy(fleet);
}

void test_hulls(void) {
    bad_meshes_are_refused();
    a_hull_is_measured_saved_and_loaded();
    a_fleet_knows_what_is_dry();
}
