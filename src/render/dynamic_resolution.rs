//! Dynamic resolution, which keeps a window interactive on a software driver.

use std::time::Duration;

use super::{Quality, Settings};
use crate::gpu::DeviceInfo;

/// The shares of the window's width and height to draw at.
const SCALES: [f32; 5] = [1.0, 0.75, 0.6, 0.45, 0.33];
/// The longest that a frame should take.
const BUDGET: Duration = Duration::from_millis(50);
/// The resolution rises only if frames would then take under this share of the budget, so that it does not oscillate.
const HEADROOM: f32 = 0.9;
/// Frames to take the median of, so that one that builds a pipeline changes nothing.
const MEDIAN_FRAMES: usize = 5;

/// On a software driver, lowers the quality, and then the resolution until frames come quickly enough.
/// On a GPU it changes nothing.
#[derive(Clone, Debug)]
pub struct DynamicResolution {
    is_software: bool,
    step: usize,
    recent: Vec<Duration>,
}

impl DynamicResolution {
    /// Starts at full resolution.
    pub fn new(device: &DeviceInfo) -> Self {
        Self { is_software: device.is_software(), step: 0, recent: Vec::new() }
    }

    /// Takes note of how long a frame took.
    pub fn observe(&mut self, frame: Duration) {
        self.recent.push(frame);
        if self.recent.len() < MEDIAN_FRAMES {
            return;
        }
        self.recent.sort();
        let median = self.recent[MEDIAN_FRAMES / 2];
        self.recent.clear();
        let finer = self.step.saturating_sub(1);
        if median > BUDGET {
            self.step = (self.step + 1).min(SCALES.len() - 1);
        } else if median.mul_f32((SCALES[finer] / SCALES[self.step]).powi(2)) < BUDGET.mul_f32(HEADROOM) {
            self.step = finer;
        }
    }

    /// `settings`, lowered as far as needed for a window of this size, or for their area of it.
    pub fn lower(&self, settings: &Settings, window: [u32; 2]) -> Settings {
        if !self.is_software {
            return settings.clone();
        }
        let size = settings.area.unwrap_or(window).map(|side| (side as f32 * SCALES[self.step]).ceil() as u32);
        Settings { size: Some(size), quality: Quality::Low, ..settings.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_size_settles_within_the_budget_and_comes_back() {
        let mut resolution = DynamicResolution { is_software: true, step: 0, recent: Vec::new() };
        let mut settle = |nanos_a_pixel: u32| {
            let mut widths = Vec::new();
            for _ in 0..60 {
                let [width, height] = resolution.lower(&Settings::default(), [1000, 500]).size.unwrap();
                resolution.observe(Duration::from_nanos(nanos_a_pixel.into()) * width * height);
                widths.push(width);
            }
            assert!(widths[30..].iter().all(|width| *width == widths[59]), "it hunts: {widths:?}");
            widths[59]
        };
        assert!((590..=610).contains(&settle(250)));
        assert_eq!(settle(50), 1000);
    }
}
