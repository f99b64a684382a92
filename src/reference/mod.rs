//! The judge: it counts the wrong pixels of an id picture by casting rays against the models' own
//! triangles. It never reads a baked volume or lid, so it checks the bake and the renderer together.
//!
//! A *leak* shows sea that must be dry, and a *hole* lacks sea that must be there. A pixel counts
//! only if its answer survives moving its ray by a tenth of a pixel, and the sea up and down by
//! half a millimetre, or by 2 cm with waves.

mod berth;
mod boats;
mod surface;
mod views;

use std::sync::OnceLock;

use glam::DVec3;
use rayon::prelude::*;

pub use views::{HardView, hard_views};

use crate::scene::{Camera, World};
use boats::{Boats, Must, Probes};
use surface::Surface;

const SEA: [u8; 3] = [0, 0, 255];
const FOAM: [u8; 3] = [0, 255, 0];
const LEAK_PAINT: [u8; 4] = [255, 0, 255, 255];
const HOLE_PAINT: [u8; 4] = [255, 255, 0, 255];

/// A move of a pixel's ray, in pixels, and of the sea, in tolerances.
type Nudge = ([f64; 2], f64);
const STILL: Nudge = ([0.0; 2], 0.0);
const NUDGES: [Nudge; 6] =
    [([0.0; 2], 1.0), ([0.0; 2], -1.0), ([0.1, 0.0], 0.0), ([-0.1, 0.0], 0.0), ([0.0, 0.1], 0.0), ([0.0, -0.1], 0.0)];

/// The wrong pixels of one picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// Pixels that show sea which must be dry.
    pub leaks: usize,
    /// Pixels that lack sea which must be there.
    pub holes: usize,
}

impl Verdict {
    fn new(faults: &[Option<Must>]) -> Self {
        let count = |must| faults.iter().filter(|&&fault| fault == Some(must)).count();
        Self { leaks: count(Must::Dry), holes: count(Must::Sea) }
    }

    /// Leaks and holes together.
    pub fn wrong(&self) -> usize {
        self.leaks + self.holes
    }
}

/// What one view of a world must show. It serves any number of pictures of that view.
pub struct Reference {
    rays: Rays,
    /// For each pixel, whether it has sea that must not be drawn.
    at_stake: Vec<bool>,
    /// For each pixel, whether it must show sea. It is worked out when a picture first lacks sea there.
    needs_sea: Vec<OnceLock<bool>>,
}

impl Reference {
    /// Casts the rays of a picture of `size`.
    pub fn new(world: &World, size: [u32; 2]) -> Self {
        let rays = Rays {
            camera: world.camera,
            size,
            seabed: world.seabed.map(|seabed| -seabed.depth),
            surface: Surface::new(world),
            boats: Boats::new(world),
        };
        let at_stake = rays.each_pixel(|probes, pixel| rays.insists(probes, pixel, Must::Dry));
        Self { rays, needs_sea: vec![OnceLock::new(); at_stake.len()], at_stake }
    }

    /// The pixels that would leak with no mask.
    pub fn at_stake(&self) -> usize {
        self.at_stake.iter().filter(|&&at_stake| at_stake).count()
    }

    /// Counts the wrong pixels of an RGBA id picture.
    ///
    /// # Panics
    /// If the picture has another size.
    pub fn judge(&self, id: &[u8]) -> Verdict {
        Verdict::new(&self.faults(id))
    }

    /// Counts the wrong pixels of an id picture, and paints them onto another RGBA picture: leaks
    /// magenta, holes yellow.
    ///
    /// # Panics
    /// If the id picture has another size.
    pub fn paint(&self, id: &[u8], picture: &mut [u8]) -> Verdict {
        let faults = self.faults(id);
        for (pixel, fault) in picture.as_chunks_mut().0.iter_mut().zip(&faults) {
            match fault {
                Some(Must::Dry) => *pixel = LEAK_PAINT,
                Some(Must::Sea) => *pixel = HOLE_PAINT,
                None => {}
            }
        }
        Verdict::new(&faults)
    }

    /// For each wrong pixel, what it should have been.
    fn faults(&self, id: &[u8]) -> Vec<Option<Must>> {
        let (pixels, _) = id.as_chunks::<4>();
        assert_eq!(pixels.len(), self.at_stake.len(), "the picture and the reference differ in size");
        self.rays.each_pixel(|probes, pixel| {
            let [red, green, blue, _] = pixels[pixel];
            match [red, green, blue] {
                SEA => self.at_stake[pixel].then_some(Must::Dry),
                // Spray may rightly fly in front of anything.
                FOAM => None,
                _ if self.at_stake[pixel] => None,
                _ => self.needs_sea[pixel]
                    .get_or_init(|| self.rays.insists(probes, pixel, Must::Sea))
                    .then_some(Must::Sea),
            }
        })
    }
}

struct Rays {
    camera: Camera,
    size: [u32; 2],
    seabed: Option<f64>,
    surface: Surface,
    boats: Boats,
}

impl Rays {
    fn each_pixel<T: Send>(&self, f: impl Fn(&mut Probes, usize) -> T + Sync) -> Vec<T> {
        let [width, height] = self.size.map(|side| side as usize);
        let row = |y: usize| {
            let (mut probes, f) = (self.boats.probes(), &f);
            (y * width..(y + 1) * width).map(move |pixel| f(&mut probes, pixel))
        };
        (0..height).into_par_iter().flat_map_iter(row).collect()
    }

    fn insists(&self, probes: &mut Probes, pixel: usize, must: Must) -> bool {
        [STILL].iter().chain(&NUDGES).all(|&nudge| self.holds(probes, pixel, nudge, must))
    }

    fn holds(&self, probes: &mut Probes, pixel: usize, ([dx, dy], lift): Nudge, must: Must) -> bool {
        let width = self.size[0] as usize;
        let at = [(pixel % width) as f64 + 0.5 + dx, (pixel / width) as f64 + 0.5 + dy];
        let direction = DVec3::from(self.camera.ray(self.size, at));
        let near = Camera::NEAR / direction.dot(self.camera.axes()[2].into());

        let passed = self.boats.along(direction);
        if must == Must::Dry && passed.is_empty() {
            return false;
        }
        let seabed = self.seabed.map(|y| (y - self.camera.eye[1]) / direction.y).filter(|&distance| distance > near);
        let solid = passed.first_hit(near).min(seabed.unwrap_or(f64::INFINITY));
        let mut crossings = self.surface.crossings(direction, near..solid, lift).peekable();
        match must {
            Must::Sea => crossings.any(|distance| passed.must_be_sea(probes, distance)),
            Must::Dry => {
                crossings.peek().is_some()
                    && !passed.meets_flood(solid)
                    && crossings.all(|distance| passed.must_be_dry(probes, distance))
            }
        }
    }
}
