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

void test_sea(void) {
    waves_follow_their_formula();
}
