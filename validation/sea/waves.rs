//! The wave definition, its queries and the spectrum.

use std::f64::consts::TAU;

use dryhull::sea::{Sample, Wave, WaveError, Waves, Wind};
use fastrand::Rng;
use glam::{DVec3, Vec3};

use crate::assert_within;

/// Up to a dozen waves whose chop sums to `fold`.
fn chop(random: &mut Rng, fold: f64) -> Waves {
    let count = random.u32(1..12);
    let wave = |_| {
        let wavelength = 0.5 + 60.0 * random.f64().powi(2);
        let amplitude = wavelength * (0.002 + 0.03 * random.f64());
        let steepness = fold / f64::from(count) * wavelength / (TAU * amplitude);
        Wave { amplitude, wavelength, direction: 360.0 * random.f64(), phase: 360.0 * random.f64(), steepness }
    };
    Waves::new(Vec::from_iter((0..count).map(wave))).unwrap()
}

#[test]
fn a_wave_follows_the_documented_formula() {
    let waves = Waves::new([Wave { amplitude: 0.3, wavelength: 8.0, direction: 90.0, phase: 40.0, steepness: 0.5 }]);
    let k = TAU / 8.0;
    let angle = k * 3.0 - (9.81 * k).sqrt() * 1.5 + 40f64.to_radians();
    let expected = DVec3::new(7.0, 0.3 * angle.sin(), 3.0 + 0.15 * angle.cos());
    assert!(expected.abs_diff_eq(waves.unwrap().vertex([7.0, 3.0], 1.5).into(), 1e-12));
}

#[test]
fn queries_find_the_vertices_in_rough_chop_far_out_and_late() {
    let mut random = Rng::with_seed(1);
    for round in 0..120 {
        let waves = chop(&mut random, [0.0, 0.5, 0.9, 0.99][round % 4]);
        let (reach, time) = [(30.0, 0.0), (1e4, 600.0), (1e6, 86_400.0)][round % 3];
        let rests: Vec<[f64; 2]> = (0..61).map(|_| [(); 2].map(|()| reach * (2.0 * random.f64() - 1.0))).collect();
        let vertices: Vec<[f64; 3]> = rests.iter().map(|&rest| waves.vertex(rest, time)).collect();
        let places: Vec<[f64; 2]> = vertices.iter().map(|&[x, _, z]| [x, z]).collect();
        let mut batch = vec![Sample::default(); places.len()];
        waves.sample_many(&places, time, &mut batch);

        for at in 0..places.len() {
            let [before, later] = [-1e-3, 1e-3].map(|step| DVec3::from(waves.vertex(rests[at], time + step)));
            for sample in [waves.sample(places[at], time), batch[at]] {
                assert!((sample.height - vertices[at][1]).abs() < 1e-3, "round {round}: {sample:?} {:?}", vertices[at]);
                assert!(
                    (f64::from(sample.acceleration) - (before.y + later.y - 2.0 * vertices[at][1]) / 1e-6).abs() < 0.05
                );
                assert!(Vec3::from(sample.velocity).as_dvec3().abs_diff_eq((later - before) / 2e-3, 5e-3));
            }
        }
    }
}

#[test]
fn shader_terms_give_the_same_sea_wherever_the_camera_is() {
    let (waves, time) = (chop(&mut Rng::with_seed(2), 0.9), 86_400.0);
    let rest = [1e6 + 3.0, -2e5];
    for camera in [[0.0, 0.0], [25.0, -10.0], [-200.0, 90.0]] {
        let near = camera.map(|offset: f64| -offset as f32);
        let terms = waves.terms([rest[0] + camera[0], rest[1] + camera[1]], time);
        let height: f32 = terms
            .map(|term| {
                term.amplitude * (term.wave_vector[0] * near[0] + term.wave_vector[1] * near[1] + term.phase).sin()
            })
            .sum();
        assert!((f64::from(height) - waves.vertex(rest, time)[1]).abs() < 1e-4);
    }
}

#[test]
fn a_sea_that_would_fold_is_refused() {
    let wave = |steepness| Wave { amplitude: 0.5, wavelength: TAU, steepness, ..Wave::default() };
    assert!(Waves::new([wave(1.0), wave(1.0)]).is_ok());
    assert!(matches!(Waves::new([wave(1.0), wave(1.01)]), Err(WaveError::Folds { .. })));
    assert!(matches!(Waves::new([wave(f64::NAN)]), Err(WaveError::OutOfRange { key: "steepness", .. })));
}

#[test]
fn a_wind_raises_the_height_that_its_spectrum_gives() {
    let significant_height =
        |wind: Wind| 4.0 * wind.waves().unwrap().iter().map(|wave| wave.amplitude.powi(2) / 2.0).sum::<f64>().sqrt();
    for speed in [3.0, 10.0, 25.0] {
        let developed = Wind { speed, ..Wind::default() };
        assert_within(0.02, significant_height(developed), 0.21 * speed * speed / 9.81);
        assert!(significant_height(Wind { fetch: Some(1e3), ..developed }) < significant_height(developed));
        assert!(Waves::new(Wind { steepness: 9.0, ..developed }.waves().unwrap()).is_ok());
    }
}
