//! Hulls made from a few numbers, with the faults that downloaded models have.

use dryhull::hull::Mesh;
use glam::{Vec3, vec3};

/// An open boat along X, with its keel at y = 0. Every measure is a share of its length.
#[derive(Clone, Copy, Debug)]
pub struct Lines {
    pub beam: f32,
    /// From the keel to the lowest point of the rim.
    pub depth: f32,
    /// How much higher the rim is at the ends.
    pub sheer: f32,
    /// The width at the stern, as a share of the beam.
    pub transom: f32,
    /// The width at the bow, as a share of the beam.
    pub bow: f32,
    /// How far the stem leans forward.
    pub rake: f32,
    /// The section: 1 is a V, 2 is round, and more is boxy.
    pub fullness: f32,
    pub wall: f32,
    pub benches: u32,
    /// Panels along each side, and from the keel to the rim.
    pub panels: [u32; 2],
}

impl Lines {
    /// At a length of 4 m its walls are 2 cm thick.
    pub const ROWBOAT: Self = Self {
        beam: 0.36,
        depth: 0.13,
        sheer: 0.03,
        transom: 0.6,
        bow: 0.0,
        rake: 0.06,
        fullness: 2.6,
        wall: 0.005,
        benches: 2,
        panels: [24, 8],
    };

    pub fn random(random: &mut fastrand::Rng) -> Self {
        let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
        Self {
            beam: between(0.2, 0.55),
            depth: between(0.07, 0.22),
            sheer: between(-0.02, 0.06).max(0.0),
            transom: between(-0.3, 1.0).max(0.0),
            bow: between(-1.0, 0.6).max(0.0),
            rake: between(-0.04, 0.14).max(0.0),
            fullness: between(1.3, 5.0),
            wall: between(-0.008, 0.014).max(0.0),
            benches: between(0.0, 3.9) as u32,
            panels: [between(5.0, 40.0) as u32, between(2.0, 12.0) as u32],
        }
    }

    pub fn mesh(&self, length: f32) -> Mesh {
        let mut mesh = Mesh::default();
        let [along, around] = self.panels;
        let point = |i: u32, j: u32, inset: f32| {
            self.point(2.0 * i as f32 / along as f32 - 1.0, j as f32 / around as f32 - 1.0, inset)
        };
        let skins: &[f32] = if self.wall > 0.0 { &[0.0, self.wall] } else { &[0.0] };
        for &inset in skins {
            for (i, j) in (0..along).flat_map(|i| (0..2 * around).map(move |j| (i, j))) {
                quad(&mut mesh, [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)].map(|(i, j)| point(i, j, inset)));
            }
            for (i, j) in [0, along].into_iter().flat_map(|i| (0..around).map(move |j| (i, j))) {
                quad(&mut mesh, [j, j + 1, 2 * around - j - 1, 2 * around - j].map(|j| point(i, j, inset)));
            }
        }
        if self.wall > 0.0 {
            let rim: Vec<_> = (0..=along).map(|i| (i, 0)).chain((0..=along).rev().map(|i| (i, 2 * around))).collect();
            for (&(i, j), &(k, l)) in rim.iter().zip(rim.iter().cycle().skip(1)) {
                quad(&mut mesh, [point(i, j, 0.0), point(k, l, 0.0), point(k, l, self.wall), point(i, j, self.wall)]);
            }
        }
        for bench in 0..self.benches {
            let x = -0.35 + 0.3 * bench as f32;
            let [aft, fore] = [x - 0.06, x + 0.06].map(|x| self.point(x, 0.8, self.wall / 2.0));
            let half_width = 0.97 * aft.z.min(fore.z);
            mesh.append(&cuboid([aft.x, aft.y, -half_width], [fore.x, aft.y + 0.006, half_width], true));
        }
        mesh.mapped(|position| position.map(|coordinate| coordinate * length))
    }

    /// `along` runs from -1 at the stern to 1 at the bow, and `around` from rim to rim.
    fn point(&self, along: f32, around: f32, inset: f32) -> Vec3 {
        let end = if along < 0.0 { self.transom } else { self.bow };
        let half_beam = (self.beam / 2.0 * (1.0 - (1.0 - end) * along.abs().powf(2.4)) - inset).max(0.0);
        let (sin, cos) = (around.abs() * std::f32::consts::FRAC_PI_2).sin_cos();
        let [out, up] = [sin.powf(2.0 / self.fullness), 1.0 - cos.max(0.0).powf(2.0 / self.fullness)];
        let up = if around.abs() == 1.0 { 1.0 } else { up };
        let rim = self.depth + self.sheer * along * along;
        let x = along * (0.5 - 2.0 * inset) - self.rake * (1.0 - up) * along.max(0.0).powi(2);
        vec3(x, inset + (rim - inset) * up, (half_beam * out).copysign(around))
    }
}

pub fn quad(mesh: &mut Mesh, corners: [Vec3; 4]) {
    mesh.append(&Mesh { positions: corners.map(Into::into).to_vec(), triangles: vec![[0, 1, 2], [0, 2, 3]] });
}

/// A box with walls of no thickness. Without its top it is a tub.
pub fn cuboid(min: [f32; 3], max: [f32; 3], with_top: bool) -> Mesh {
    let corner = |bits: usize| Vec3::from_array([0, 1, 2].map(|axis| [min, max][bits >> axis & 1][axis]));
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3]];
    let mut mesh = Mesh::default();
    faces.iter().take(if with_top { 6 } else { 5 }).for_each(|face| quad(&mut mesh, face.map(corner)));
    mesh
}

/// Flips some triangles, doubles others, and shuffles them all.
pub fn mangle(mesh: &mut Mesh, random: &mut fastrand::Rng) {
    for index in 0..mesh.triangles.len() {
        match random.u8(..8) {
            0 | 1 => mesh.triangles[index].reverse(),
            2 => mesh.triangles.push(mesh.triangles[index]),
            _ => {}
        }
    }
    random.shuffle(&mut mesh.triangles);
}
