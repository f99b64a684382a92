//! Waves from a wind: the Pierson-Moskowitz spectrum (1964), and with a fetch, JONSWAP (Hasselmann
//! and others, 1973).

use std::f64::consts::TAU;

use super::{GRAVITY, Wave, WaveError, Waves};

/// A wind of fewer metres a second raises ripples under a millimetre high.
const CALM: f64 = 0.25;
/// The degrees by which a wave at the spectrum's peak may stray from the wind, and the most for any wave.
const SPREAD: [f64; 2] = [25.0, 70.0];

/// A steady wind, from which [`Wind::waves`] draws a sea.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "scene", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
pub struct Wind {
    /// In metres a second.
    pub speed: f64,
    /// Where it blows to, in degrees: 0 is along +X and 90 along +Z.
    pub direction: f64,
    /// The metres of open water that it has crossed. Without one, the sea is fully developed.
    pub fetch: Option<f64>,
    /// The waves' steepness, lowered where the sea would otherwise come near to folding.
    pub steepness: f64,
    /// How many waves stand for the spectrum.
    pub waves: u32,
    /// Chooses their phases, and their exact lengths and directions.
    pub seed: u32,
}

impl Default for Wind {
    fn default() -> Self {
        Self { speed: 5.0, direction: 0.0, fetch: None, steepness: 0.8, waves: 16, seed: 0 }
    }
}

/// The band that the waves cover, as multiples of the peak frequency. It holds 99% of the energy.
const BAND: (f64, f64) = (0.65, 3.6);
/// The most that a drawn sea's [`Waves::fold`] may be.
const MAX_FOLD: f64 = 0.8;

impl Wind {
    /// The waves that the wind raises, longest first. The same wind always gives the same waves.
    pub fn waves(&self) -> Result<Vec<Wave>, WaveError> {
        let fields = [
            ("speed", self.speed, 0.0..=100.0),
            ("direction", self.direction, -1e5..=1e5),
            ("fetch", self.fetch.unwrap_or(10.0), 10.0..=1e8),
            ("steepness", self.steepness, 0.0..=1e6),
            ("waves", self.waves.into(), 1.0..=Waves::MAX as f64),
        ];
        WaveError::check(None, fields)?;
        if self.speed < CALM {
            return Ok(Vec::new());
        }
        let spectrum = Spectrum::new(self.speed, self.fetch);
        let edge = |at: f64| spectrum.peak * BAND.0 * (BAND.1 / BAND.0).powf(at / f64::from(self.waves));
        let mut random = fastrand::Rng::with_seed(self.seed.into());
        let draw = |band: f64| {
            let frequency = edge(band + 0.2 + 0.6 * random.f64());
            // Short waves stray further from the wind. Golden-ratio steps spread a few of them evenly.
            let spread = (SPREAD[0] * frequency / spectrum.peak).min(SPREAD[1]);
            let side = 2.0 * (band * 0.618_034 + 0.15 * random.f64()).fract() - 1.0;
            Wave {
                amplitude: (2.0 * spectrum.variance(edge(band), edge(band + 1.0))).sqrt(),
                wavelength: TAU * GRAVITY / (frequency * frequency),
                direction: self.direction + side * spread,
                phase: 360.0 * random.f64(),
                steepness: 0.0,
            }
        };
        let waves: Vec<Wave> = (0..self.waves).map(f64::from).map(draw).collect();
        let slope: f64 = waves.iter().map(|wave| wave.amplitude * TAU / wave.wavelength).sum();
        let steepness = self.steepness.min(MAX_FOLD / slope);
        Ok(waves.into_iter().map(|wave| Wave { steepness, ..wave }).collect())
    }
}

struct Spectrum {
    /// Phillips' constant.
    alpha: f64,
    /// In radians a second.
    peak: f64,
    /// How far the peak stands above that of a fully developed sea.
    gamma: f64,
}

impl Spectrum {
    fn new(speed: f64, fetch: Option<f64>) -> Self {
        let developed = Self { alpha: 0.0081, peak: 0.877 * GRAVITY / speed, gamma: 1.0 };
        let Some(fetch) = fetch else { return developed };
        let reach = GRAVITY * fetch / (speed * speed);
        let young = Self { alpha: 0.076 * reach.powf(-0.22), peak: 22.0 * GRAVITY / speed / reach.cbrt(), gamma: 3.3 };
        // JONSWAP's fit grows without end, but a real sea stops at the developed one.
        if young.total() < developed.total() { young } else { developed }
    }

    fn density(&self, frequency: f64) -> f64 {
        let ratio = frequency / self.peak;
        let width = if ratio < 1.0 { 0.07 } else { 0.09 };
        let sharpening = self.gamma.powf((-0.5 * ((ratio - 1.0) / width).powi(2)).exp());
        self.alpha * GRAVITY * GRAVITY / frequency.powi(5) * (-1.25 / ratio.powi(4)).exp() * sharpening
    }

    /// The variance of the surface's height that lies between two frequencies.
    fn variance(&self, low: f64, high: f64) -> f64 {
        const STEPS: u32 = 64;
        let step = (high - low) / f64::from(STEPS);
        (0..STEPS).map(|i| self.density(low + (f64::from(i) + 0.5) * step) * step).sum()
    }

    fn total(&self) -> f64 {
        self.variance(BAND.0 * self.peak, BAND.1 * self.peak)
    }
}
