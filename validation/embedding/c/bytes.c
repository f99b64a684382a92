// A fleet as plain bytes, for a host that has no Vulkan, not even its headers.
#define DRYHULL_NO_VULKAN
#include "check.h"

#ifdef VK_VERSION_1_0
#error The header brought in Vulkan.
#endif

static const double origin[3] = {0, 0, 0};

// Brings a copy of the hulls up to date, and returns the bytes that took.
static size_t upload(const DryhullFleet *fleet, char *copy, uint64_t *revision) {
    DryhullFleetBytes bytes = {sizeof bytes};
    DryhullRange ranges[16] = {{sizeof ranges[0]}};
    size_t count, uploaded = 0;
    OK(dryhull_fleet_bytes(fleet, &bytes));
    OK(dryhull_fleet_hull_changes(fleet, *revision, ranges, 16, &count));
    CHECK(count <= 16);
    for (size_t at = 0; at < count; at++) {
        memcpy(copy + ranges[at].offset, (const char *)bytes.hulls + ranges[at].offset, ranges[at].size);
        uploaded += ranges[at].size;
    }
    CHECK(memcmp(copy, bytes.hulls, bytes.hulls_size) == 0);
    *revision = bytes.hull_revision;
    return uploaded;
}

void test_bytes(void) {
    static char copy[1 << 22];
    uint64_t revision = 0;
    DryhullHull *hull = bake_tub();
    DryhullFleet *fleet;
    DryhullHullId id;
    OK(dryhull_fleet_create(NULL, &fleet));
    OK(dryhull_fleet_add_hull(fleet, hull, &id));
    const size_t first = upload(fleet, copy, &revision);
    OK(dryhull_fleet_add_hull(fleet, hull, &id));
    const size_t second = upload(fleet, copy, &revision);
    CHECK(second > 0 && second <= first);
    dryhull_hull_destroy(hull);

    DryhullBoat boats[2] = {boat_at(id, 10), boat_at(id, 20)};
    boats[0].lid = boats[1].lid = DRYHULL_LID_STENCIL;
    OK(dryhull_fleet_set_boats(fleet, origin, boats, 2));
    CHECK(upload(fleet, copy, &revision) == 0);
    DryhullFleetBytes bytes = {sizeof bytes};
    OK(dryhull_fleet_bytes(fleet, &bytes));
    CHECK(((const uint32_t *)bytes.frame)[3] == dryhull_layout_version());

    // The second boat's lid covers its rim.
    DryhullLidDraw draw = {sizeof draw};
    size_t count;
    OK(dryhull_fleet_lid_draws(fleet, NULL, 0, &count));
    CHECK(count == 1);
    OK(dryhull_fleet_lid_draws(fleet, &draw, 1, &count));
    CHECK(draw.kind == DRYHULL_LID_STENCIL && draw.instance_count == 2 && draw.vertex_count >= 6);
    const float *vertex = (const float *)((const char *)bytes.hulls + draw.vertex_offset);
    const float *rows = (const float *)((const char *)bytes.frame + draw.instance_offset) + 12;
    for (uint32_t at = 0; at < draw.vertex_count; at++, vertex += 3) {
        NEAR(rows[0] * vertex[0] + rows[1] * vertex[1] + rows[2] * vertex[2] + rows[3], 20, 2.05);
        NEAR(rows[4] * vertex[0] + rows[5] * vertex[1] + rows[6] * vertex[2] + rows[7], 0.5, 0.05);
    }

    const double inside[3] = {20, 0, 0}, eye[3] = {20, 5, 1};
    bool dry;
    OK(dryhull_fleet_is_dry_seen(fleet, inside, eye, &dry));
    CHECK(dry);
    OK(dryhull_fleet_is_dry_seen(fleet, origin, eye, &dry));
    CHECK(!dry);

    // A capsule that sticks out of the second boat is dry, and a hole in it is not. A boat from before shapes has none.
    DryhullBoatShape shapes[2] = {{sizeof shapes[0], DRYHULL_FORM_CAPSULE, 1, {0, 0, 0}, {0, 0, 6}, 0.5f},
                                  {sizeof shapes[0], DRYHULL_FORM_BOX, 0, .size = {1, 1, 1}}};
    const double tube[3] = {20, 0, 5}, over_tube[3] = {20, 5, 5};
    double gap;
    boats[1].shapes = shapes;
    boats[1].shape_count = 2;
    OK(dryhull_fleet_set_boats(fleet, origin, boats, 2));
    OK(dryhull_fleet_is_dry(fleet, inside, &dry));
    CHECK(!dry);
    OK(dryhull_fleet_gap(fleet, tube, over_tube, &dry, &gap));
    CHECK(dry);
    NEAR(gap, 0.505, 0.005);
    OK(dryhull_fleet_may_have_gap(fleet, tube, over_tube, &dry));
    CHECK(dry);
    shapes[1].form = 9;
    FAILS(dryhull_fleet_set_boats(fleet, origin, boats, 2), ARGUMENT, "the form of a shape");
    boats[1].struct_size = offsetof(DryhullBoat, shapes);
    OK(dryhull_fleet_set_boats(fleet, origin, &boats[1], 1));
    OK(dryhull_fleet_is_dry(fleet, tube, &dry));
    CHECK(!dry);

    CHECK(strstr(dryhull_shader_include_wgsl(), "fn dryhull_dry_seen("));
    FAILS(dryhull_fleet_hull_changes(fleet, 0, NULL, 1, &count), ARGUMENT, "ranges is null");
    dryhull_fleet_destroy(fleet);
}
