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

void test_sea(void) {
    waves_follow_their_formula();
    DryhullHull *hull = bake_tub();
    a_tub_settles_at_the_draught_of_archimedes_on_the_hosts_sea(hull);
    a_breach_fills_a_tub_to_the_sea_and_bailing_empties_it(hull);
    dryhull_hull_destroy(hull);
}
