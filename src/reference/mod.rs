//! The judge: it counts the wrong pixels of an id picture by casting rays against the models' own
//! triangles. It never reads a baked volume or lid, so it checks the bake and the renderer together.
//!
//! A *leak* shows sea that must be dry. A *hole* lacks sea that must be there. A *gap* looks under the sea
//! from above it with no surface in between, out through an open top or end that is under water.
//! docs/wrong-pixels.md has the whole rule.

mod blockers;
mod boats;
mod escape_map;
mod placement;
mod rays;
mod rule;
mod ship_views;
mod surface;
mod truth;
mod views;
mod wave_grid;

use std::sync::{Arc, OnceLock};

pub use truth::{Must, Truth};
pub use views::{HardView, hard_views, hard_views_at_scale};

use crate::scene::World;
use rays::{Fault, Rays};

const SEA: [u8; 4] = [0, 0, 255, 255];
const FOAM: [u8; 4] = [0, 255, 0, 255];
const SOLID: [u8; 4] = [255, 0, 0, 255];
const SKY: [u8; 4] = [0, 0, 0, 255];
const LEAK_PAINT: [u8; 4] = [255, 0, 255, 255];
const HOLE_PAINT: [u8; 4] = [255, 255, 0, 255];
const GAP_PAINT: [u8; 4] = [0, 255, 255, 255];

/// The wrong pixels of one picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// Pixels that show sea which must be dry.
    pub leaks: usize,
    /// Pixels that lack sea which must be there.
    pub holes: usize,
    /// Pixels that look under the sea through an open top or end, and lack the sea that must close it.
    pub gaps: usize,
}

impl Verdict {
    fn new(faults: &[Option<Fault>]) -> Self {
        let count = |kind| faults.iter().filter(|&&fault| fault == Some(kind)).count();
        Self { leaks: count(Fault::Leak), holes: count(Fault::Hole), gaps: count(Fault::Gap) }
    }

    /// Leaks, holes and gaps together.
    pub fn wrong(&self) -> usize {
        self.leaks + self.holes + self.gaps
    }
}

impl std::iter::Sum for Verdict {
    fn sum<I: Iterator<Item = Self>>(verdicts: I) -> Self {
        verdicts.fold(Self::default(), |a, b| Self {
            leaks: a.leaks + b.leaks,
            holes: a.holes + b.holes,
            gaps: a.gaps + b.gaps,
        })
    }
}

/// What one view of a world must show. It serves any number of pictures of that view.
pub struct Reference {
    rays: Rays,
    /// For each pixel, whether it has sea that must not be drawn.
    at_stake: Vec<bool>,
    /// For each other pixel, what is wrong if it lacks sea, and if it shows sea. Each is worked out when a picture
    /// first does so.
    faults: Vec<[OnceLock<Option<Fault>>; 2]>,
}

impl Reference {
    /// Casts the rays of a picture of `size`, and judges by the ray rule.
    pub fn new(world: &World, size: [u32; 2]) -> Self {
        Self::of(Rays::new(world, size, None))
    }

    /// The same for a world whose boats all have one model, of which the `truth` is known.
    pub fn with_truth(world: &World, size: [u32; 2], truth: Arc<dyn Truth>) -> Self {
        Self::of(Rays::new(world, size, Some(truth)))
    }

    fn of(rays: Rays) -> Self {
        let at_stake = rays.each_pixel(|rules, pixel| rays.is_at_stake(rules, pixel));
        Self { rays, faults: vec![Default::default(); at_stake.len()], at_stake }
    }

    /// The pixels that would leak with no mask.
    pub fn at_stake(&self) -> usize {
        self.at_stake.iter().filter(|&&at_stake| at_stake).count()
    }

    /// The RGBA id picture that a mask would give, drawn by ray casts with no GPU. `discards` is asked about each
    /// fragment of sea, at its place in the world.
    pub fn draw(&self, discards: impl Fn([f64; 3]) -> bool + Sync) -> Vec<u8> {
        self.draw_by_depth(|point| (!discards(point)).then_some(0.0))
    }

    /// The same for a mask with a gap pass. `pushes` gives how far along its ray a fragment's depth is moved back,
    /// which is 0 for the open sea, or `None` if it is discarded.
    pub fn draw_by_depth(&self, pushes: impl Fn([f64; 3]) -> Option<f64> + Sync) -> Vec<u8> {
        let colour = |pixel: usize| match self.rays.sees(pixel, &pushes) {
            (true, _) => SEA,
            (false, true) => SOLID,
            (false, false) => SKY,
        };
        self.rays.each_pixel(|_, pixel| colour(pixel)).into_flattened()
    }

    /// Counts the wrong pixels of an RGBA id picture.
    ///
    /// # Panics
    /// If the picture has another size.
    pub fn judge(&self, id: &[u8]) -> Verdict {
        Verdict::new(&self.faults(id))
    }

    /// Counts the wrong pixels of an id picture, and paints them onto another RGBA picture: leaks
    /// magenta, holes yellow, gaps cyan.
    ///
    /// # Panics
    /// If the id picture has another size.
    pub fn paint(&self, id: &[u8], picture: &mut [u8]) -> Verdict {
        let faults = self.faults(id);
        for (pixel, fault) in picture.as_chunks_mut().0.iter_mut().zip(&faults) {
            match fault {
                Some(Fault::Leak) => *pixel = LEAK_PAINT,
                Some(Fault::Hole) => *pixel = HOLE_PAINT,
                Some(Fault::Gap) => *pixel = GAP_PAINT,
                None => {}
            }
        }
        Verdict::new(&faults)
    }

    fn faults(&self, id: &[u8]) -> Vec<Option<Fault>> {
        let (pixels, _) = id.as_chunks::<4>();
        assert_eq!(pixels.len(), self.at_stake.len(), "the picture and the reference differ in size");
        // Where a vertex of the model lies on a neighbour's edge, a rasteriser leaves specks through which the open sea
        // shows. Sea that has been moved into a boat is more than one pixel wide and high.
        let is_in_patch = |pixel: usize| {
            let shows_sea = |at: usize| pixels.get(at).is_some_and(|colour| colour[..3] == SEA[..3]);
            [1, self.rays.width()]
                .into_iter()
                .all(|step| shows_sea(pixel + step) || shows_sea(pixel.wrapping_sub(step)))
        };
        self.rays.each_pixel(|rules, pixel| {
            let ([red, green, blue, _], [without_sea, with_sea]) = (pixels[pixel], &self.faults[pixel]);
            match [red, green, blue, 255] {
                SEA if self.at_stake[pixel] => Some(Fault::Leak),
                SEA if !is_in_patch(pixel) => None,
                SEA => *with_sea.get_or_init(|| self.rays.stays_inside(rules, pixel).then_some(Fault::Leak)),
                // Spray may rightly fly in front of anything.
                FOAM => None,
                _ if self.at_stake[pixel] => None,
                _ => *without_sea.get_or_init(|| self.rays.needs_sea(rules, pixel)),
            }
        })
    }
}
