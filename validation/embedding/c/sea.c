// Waves, floating and flooding, against values that are known on paper.
#include "check.h"

static void waves_follow_their_formula(void) {
    DryhullWave swell = {.struct_size = sizeof swell, .amplitude = 0.5, .wavelength = 8, .direction = 90};
    DryhullWaves *waves;
    OK(dryhull_waves_create(&swell, 1, NULL, &waves));
    const double places[3][2] = {{5, 0}, {5, 2}, {5, 6}};
    DryhullSample samples[3];
    OK(dryhull_waves_sample(waves, 0, places[0], 3, samples));
    NEAR(samples[0].height, 0, 1e-4);
    NEAR(samples[1].height, 0.5, 1e-4);
    NEAR(samples[2].height, -0.5, 1e-4);
    NEAR(samples[0].velocity[1], -0.5 * sqrt(9.81 * acos(-1) / 4), 1e-3);
    float terms[8];
    OK(dryhull_waves_terms(waves, 0, 0, 2, terms, 1));
    NEAR(terms[3] * sin(terms[2]), 0.5, 1e-4);
    FAILS(dryhull_waves_terms(waves, 0, 0, 2, terms, 0), ARGUMENT, "room for 0");
    dryhull_waves_destroy(waves);

    DryhullWind wind = {.struct_size = sizeof wind, .speed = 8, .steepness = 0.8};
    DryhullWavesInfo info = {sizeof info};
    OK(dryhull_waves_create(&swell, 1, &wind, &waves));
    OK(dryhull_waves_info(waves, &info));
    CHECK(info.wave_count == 17 && info.max_height > 0.5 && info.max_shift > 0);
    dryhull_waves_destroy(waves);
    swell.steepness = 9;
    FAILS(dryhull_waves_create(&swell, 1, NULL, &waves), ARGUMENT, "fold");
}

static void level_sea(void *height, const double *places, size_t count, DryhullSample *samples) {
    (void)places;
    for (size_t at = 0; at < count; at++) samples[at].height = *(const double *)height;
}

// The tub's bottom is 8 square metres, half a metre under its origin.
static DryhullAfloat tub_afloat(const DryhullHull *hull, double mass) {
    DryhullAfloat afloat = {sizeof afloat, hull, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    afloat.mass = mass;
    return afloat;
}

static void a_tub_settles_at_the_draught_of_archimedes_on_the_hosts_sea(const DryhullHull *hull) {
    double sea = 0.2, step = 1.0 / 60;
    DryhullAfloat afloat = tub_afloat(hull, 1025 * 8 * 0.4);
    afloat.sample_sea = level_sea, afloat.user = &sea;
    DryhullForces forces = {sizeof forces};
    for (int frame = 0; frame < 900; frame++) {
        OK(dryhull_afloat_forces(&afloat, step, &forces));
        afloat.velocity[1] += (forces.force[1] / afloat.mass - 9.81) * step;
        afloat.centre_of_mass[1] = afloat.transform[13] += afloat.velocity[1] * step;
    }
    NEAR(sea - (afloat.transform[13] - 0.5), 0.4, 0.008);
    DryhullTrim trim = {sizeof trim};
    OK(dryhull_hull_trim(hull, 8 * 0.4, &trim));
    NEAR(trim.waterline, -0.1, 0.008);

    DryhullSplash splashes[4] = {{sizeof splashes[0]}};
    size_t count;
    OK(dryhull_afloat_splashes(&afloat, splashes, 4, &count));
    CHECK(count == 0);
    afloat.velocity[1] = -5;
    OK(dryhull_afloat_splashes(&afloat, splashes, 4, &count));
    CHECK(count >= 4 && splashes[3].struct_size == sizeof splashes[3] && splashes[3].flow > 0);
    NEAR(splashes[3].speed, 5, 0.01);

    afloat.velocity[1] = NAN;
    FAILS(dryhull_afloat_forces(&afloat, step, &forces), ARGUMENT, "not finite");
    afloat = tub_afloat(hull, 1), afloat.transform[0] = 0;
    FAILS(dryhull_afloat_forces(&afloat, step, &forces), ARGUMENT, "singular");
    afloat = tub_afloat(NULL, 1);
    FAILS(dryhull_afloat_forces(&afloat, step, &forces), ARGUMENT, "hull is null");
}

static void a_breach_fills_a_tub_to_the_sea_and_bailing_empties_it(const DryhullHull *hull) {
    const float breach[4] = {0, -0.5f, 0, 0.05f};
    double fill = 0, level;
    DryhullAfloat afloat = tub_afloat(hull, 0);
    afloat.fill = &fill, afloat.fill_count = 1;
    DryhullLeaks leaks = {.struct_size = sizeof leaks, .breaches = breach, .breach_count = 1};
    for (int step = 0; step < 3000; step++) OK(dryhull_afloat_flood(&afloat, &leaks, 0.1, &fill));
    OK(dryhull_afloat_levels(&afloat, &level, 1));
    NEAR(fill, 0.5, 0.03);
    NEAR(level, 0, 0.01);

    leaks.breach_count = 0, leaks.bail = 5;
    OK(dryhull_afloat_flood(&afloat, &leaks, 1, &fill));
    OK(dryhull_afloat_levels(&afloat, &level, 1));
    CHECK(fill == 0 && level == -INFINITY);
    FAILS(dryhull_afloat_levels(&afloat, &level, 2), ARGUMENT, "1 spaces");
    fill = 2;
    FAILS(dryhull_afloat_flood(&afloat, NULL, 1, &fill), ARGUMENT, "from 0 to 1");
}

// The tub with a lid, which is a door.
static DryhullHull *bake_lidded_tub(void) {
    float corners[8][3];
    for (int at = 0; at < 8; at++) {
        corners[at][0] = at & 1 ? 2 : -2, corners[at][1] = at & 2 ? 0.5f : -0.5f, corners[at][2] = at & 4 ? 1 : -1;
    }
    const uint32_t indices[] = {2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5,
                                0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4};
    const uint32_t lid[] = {0, 1};
    DryhullMesh mesh = {sizeof mesh, corners, 8, 0, indices, 36};
    DryhullDoor door = {sizeof door, lid, 2};
    DryhullBakeOptions options = {.struct_size = sizeof options, .doors = &door, .door_count = 1};
    DryhullHull *hull;
    OK(dryhull_hull_bake(&mesh, &options, &hull));
    return hull;
}

static void an_airtight_box_keeps_the_sea_out_until_its_door_opens(void) {
    DryhullHull *hull = bake_lidded_tub();
    DryhullOpeningInfo opening = {sizeof opening};
    OK(dryhull_hull_opening(hull, 0, &opening));
    CHECK(opening.kind == DRYHULL_OPENING_DOOR && opening.door == 0 && opening.beyond == DRYHULL_SEA);
    FAILS(dryhull_hull_opening(hull, 1, &opening), ARGUMENT, "no opening 1");

    DryhullFloodingOptions options = {.struct_size = sizeof options, .airtight = 1};
    DryhullFlooding *flooding;
    OK(dryhull_flooding_create(hull, &options, &flooding));
    const float breach[4] = {0, -0.5f, 0, 0.05f};
    double fill = 0, pascals;
    DryhullAfloat afloat = tub_afloat(hull, 0);
    afloat.fill = &fill, afloat.fill_count = 1;
    DryhullLeaks leaks = {.struct_size = sizeof leaks, .breaches = breach, .breach_count = 1};
    OK(dryhull_flooding_step(flooding, &afloat, &leaks, 0, &fill));
    DryhullFlow flow = {sizeof flow};
    DryhullJet jet = {sizeof jet};
    size_t count;
    OK(dryhull_flooding_flows(flooding, &flow, 1, &count));
    CHECK(count == 1 && flow.is_breach && flow.velocity[1] > 3);
    NEAR(flow.rate, 0.6 * 0.05 * sqrt(9.81), 1e-3);
    OK(dryhull_flooding_jets(flooding, &jet, 1, &count));
    CHECK(count == 1 && jet.space == 0 && jet.rate == flow.rate);

    for (int step = 0; step < 100; step++) OK(dryhull_flooding_step(flooding, &afloat, &leaks, 1, &fill));
    OK(dryhull_flooding_pressure(flooding, 0, &pascals));
    NEAR(pascals, 1025 * 9.81 * (0.5 - fill), 20);
    CHECK(fill < 0.05);
    OK(dryhull_flooding_set_door(flooding, 0, 1));
    for (int step = 0; step < 200; step++) OK(dryhull_flooding_step(flooding, &afloat, &leaks, 1, &fill));
    NEAR(fill, 0.5, 0.01);

    double before = fill;
    FAILS(dryhull_flooding_step(flooding, &afloat, &leaks, NAN, &fill), ARGUMENT, "seconds");
    FAILS(dryhull_flooding_set_door(flooding, 1, 1), ARGUMENT, "door 1");
    FAILS(dryhull_flooding_set_door(flooding, 0, 2), ARGUMENT, "from 0 to 1");
    FAILS(dryhull_flooding_set_pump(flooding, 1, 1), ARGUMENT, "no space 1");
    FAILS(dryhull_flooding_set_pressure(flooding, 0, -1), ARGUMENT, "negative");
    CHECK(fill == before);
    OK(dryhull_flooding_set_pump(flooding, 0, 5));
    OK(dryhull_flooding_step(flooding, &afloat, NULL, 1, &fill));
    CHECK(fill == 0);
    dryhull_flooding_destroy(flooding);
    dryhull_hull_destroy(hull);
}

void test_sea(void) {
    an_airtight_box_keeps_the_sea_out_until_its_door_opens();
    waves_follow_their_formula();
    DryhullHull *hull = bake_tub();
    a_tub_settles_at_the_draught_of_archimedes_on_the_hosts_sea(hull);
    a_breach_fills_a_tub_to_the_sea_and_bailing_empties_it(hull);
    dryhull_hull_destroy(hull);
}
