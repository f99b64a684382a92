//! Hulls of plain shapes, so that the right answer is known exactly.

use std::f32::consts::PI;
use std::sync::{Arc, LazyLock};

use dryhull::hull::{BakeOptions, Hull, Mesh, Up};
use dryhull::mask::{BoatShape, BoatShapeForm};
use glam::{BVec3, DMat4, DQuat, DVec3, Vec3, vec3};

pub type Triangles = Vec<[[f32; 3]; 3]>;

/// An open box with thick walls, afloat at y = 0.
pub struct Tub {
    pub half: Vec3,
    pub hull: Arc<Hull>,
}

pub static LONG_TUB: LazyLock<Tub> = LazyLock::new(|| Tub::new(vec3(2.0, 0.4, 0.8), Up::Y));
pub static WIDE_TUB: LazyLock<Tub> = LazyLock::new(|| Tub::new(vec3(0.9, 0.4, 1.5), Up::Y));
/// The long tub, modelled with Z up.
pub static Z_UP_TUB: LazyLock<Tub> = LazyLock::new(|| Tub::new(LONG_TUB.half, Up::Z));

/// The half sides of [`CABIN`].
pub const CABIN_HALF: Vec3 = vec3(2.0, 0.75, 1.0);
/// A closed box with walls of no thickness.
pub static CABIN: LazyLock<Arc<Hull>> = LazyLock::new(|| bake(faces(-CABIN_HALF, CABIN_HALF), BakeOptions::default()));
/// Two closed boxes: space 0 from x = -2 to 0.2, and space 1 from 0.8 to 2.
pub static TWO_CABINS: LazyLock<Arc<Hull>> = LazyLock::new(|| {
    bake(
        [faces(-CABIN_HALF, CABIN_HALF.with_x(0.2)), faces((-CABIN_HALF).with_x(0.8), CABIN_HALF)].concat(),
        BakeOptions::default(),
    )
});

/// [`CABIN`] with no wall at its +X end.
pub static DOCK: LazyLock<Arc<Hull>> = LazyLock::new(|| {
    let mut walls = faces(-CABIN_HALF, CABIN_HALF);
    walls.retain(|corners| corners.iter().any(|corner| corner[0] < 0.0));
    bake(walls, BakeOptions::default())
});

/// A closed, curved hull: the ellipsoid that fits in [`CABIN`].
pub static POD: LazyLock<Arc<Hull>> = LazyLock::new(|| bake(pod_walls(), BakeOptions::default()));

pub fn pod_walls() -> Triangles {
    let point = |along: u32, around: u32| {
        let [(girth, x), (y, z)] = [along, around % 128].map(|step| (step as f32 * PI / 64.0).sin_cos());
        CABIN_HALF * vec3(x, girth * y, girth * z)
    };
    let panel = |(i, j)| quad([point(i, j), point(i + 1, j), point(i + 1, j + 1), point(i, j + 1)]);
    (0..64 * 128).map(|at| (at / 128, at % 128)).flat_map(panel).collect()
}

/// An open hopper with flared walls of no thickness. Its rim has the outline of [`CABIN`]'s roof, and rises toward +X.
pub static HOPPER: LazyLock<Arc<Hull>> = LazyLock::new(|| {
    let corner = |at: usize| CABIN_HALF * vec3([1.0, 1.0, -1.0, -1.0][at % 4], 1.0, [1.0, -1.0, -1.0, 1.0][at % 4]);
    let rim = |at| corner(at) + Vec3::Y * 0.02 * corner(at).x;
    let side = |at| [rim(at), rim(at + 1), -Vec3::Y * CABIN_HALF].map(Vec3::into);
    bake((0..4).map(side).collect(), BakeOptions::default())
});

impl Tub {
    pub const WALL: f32 = 0.1;

    fn new(half: Vec3, up: Up) -> Self {
        // An exact lid, so that any wrong pixel is the mask's and not the bake's.
        let lid = mesh(ring(half - Self::WALL / 2.0, Vec3::ZERO, half.y), up);
        Self { half, hull: bake(Self::walls(half), BakeOptions { up, lid: Some(lid), ..BakeOptions::default() }) }
    }

    fn walls(half: Vec3) -> Triangles {
        let inner = half - Self::WALL;
        let mut triangles = ring(half, inner, half.y);
        for (low, high) in [(-half, half), (-inner, inner.with_y(half.y))] {
            triangles.extend(faces(low, high).iter().filter(|corners| corners.iter().any(|corner| corner[1] < half.y)));
        }
        triangles
    }

    /// The tub, the sea that belongs around it, and the sea that does not belong in it. The two
    /// seas meet within the wall.
    pub fn meshes(&self) -> [Triangles; 3] {
        let seam = self.half - Self::WALL / 2.0;
        [Self::walls(self.half), ring(self.half + 0.5, seam, 0.0), ring(seam, Vec3::ZERO, 0.0)]
    }
}

fn quad([a, b, c, d]: [Vec3; 4]) -> [[[f32; 3]; 3]; 2] {
    [[a, b, c], [a, c, d]].map(|corners| corners.map(Vec3::into))
}

fn ring(outer: Vec3, inner: Vec3, y: f32) -> Triangles {
    let corner = |half: Vec3, at: usize| {
        vec3([1.0, 1.0, -1.0, -1.0][at % 4] * half.x, y, [1.0, -1.0, -1.0, 1.0][at % 4] * half.z)
    };
    (0..4)
        .flat_map(|at| quad([corner(outer, at), corner(outer, at + 1), corner(inner, at + 1), corner(inner, at)]))
        .collect()
}

pub fn faces(low: Vec3, high: Vec3) -> Triangles {
    let corner = |axis: usize, mut bits: [bool; 3]| {
        bits.rotate_right(axis);
        Vec3::select(BVec3::from_array(bits), high, low)
    };
    let around = [(false, false), (true, false), (true, true), (false, true)];
    (0..6).flat_map(|face| quad(around.map(|(u, v)| corner(face / 2, [face % 2 == 1, u, v])))).collect()
}

pub fn mesh(corners: Triangles, up: Up) -> Mesh {
    let triangles = (0..corners.len() as u32).map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner)).collect();
    Mesh { positions: corners.into_flattened(), triangles }.mapped(|point| up.to_model(point))
}

fn bake(corners: Triangles, options: BakeOptions) -> Arc<Hull> {
    Hull::bake(&mesh(corners, options.up), &BakeOptions { cells: Some(64), ..options }).expect("boxes bake").into()
}

pub fn at(position: impl Into<DVec3>) -> [[f64; 4]; 4] {
    DMat4::from_translation(position.into()).to_cols_array_2d()
}

/// A point in the cube from -1 to 1.
pub fn scatter(random: &mut fastrand::Rng) -> DVec3 {
    DVec3::from_array(std::array::from_fn(|_| 2.0 * random.f64() - 1.0))
}

/// Any turn, with uneven scale, some shear and perhaps a mirror.
pub fn any_pose(random: &mut fastrand::Rng, size: f64, position: DVec3) -> DMat4 {
    let turn = |random: &mut fastrand::Rng| DMat4::from_quat(DQuat::from_scaled_axis(3.0 * scatter(random)));
    let scale = size * (1.0 + 0.4 * scatter(random)) * if random.bool() { -1.0 } else { 1.0 };
    DMat4::from_translation(position) * turn(random) * DMat4::from_scale(scale) * turn(random)
}

/// Dry and wet shapes of every form, in and around [`CABIN`].
pub fn any_shapes(random: &mut fastrand::Rng, count: usize) -> Vec<BoatShape> {
    let shape = |_| {
        let [centre, end] = [(); 2].map(|()| (scatter(random).as_vec3() * CABIN_HALF).to_array());
        let (size, radius) = ((scatter(random).as_vec3() + 1.2).into(), 0.2 + 0.8 * random.f32());
        let rotation = DQuat::from_scaled_axis(3.0 * scatter(random)).as_quat().into();
        let forms = [
            BoatShapeForm::Box { centre, size, rotation },
            BoatShapeForm::Sphere { centre, radius },
            BoatShapeForm::Capsule { ends: [centre, end], radius },
        ];
        BoatShape { dry: random.bool(), form: forms[random.usize(..3)] }
    };
    (0..count).map(shape).collect()
}
