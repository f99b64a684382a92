//! The hard views of a large ship, at its true size and from where a person would stand. Lengths are metres.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{DVec3, Vec3, dvec3};

use crate::scene::escape::Escape;
use crate::scene::{Asset, Boat, Camera, Pose, World};

/// The lengths of a large ship. A longer model is in some other unit.
const SHIP: RangeInclusive<f64> = 20.0..=1000.0;
/// The headroom of a cabin, and the least room between its walls.
const HEADROOM: RangeInclusive<f64> = 1.8..=4.5;
const ELBOW_ROOM: f64 = 1.2;
/// The side of a square that has the area of a port.
const PORT: RangeInclusive<f64> = 0.1..=2.0;
const EYE_HEIGHT: f64 = 1.6;
/// With no port to show its scale, a ship has this share of its box in rooms of that height. A rowboat that is modelled
/// in centimetres has planks as thick, but far less of them.
const LEAST_IN_ROOMS: f64 = 0.1;
/// Cabins are looked for at this many points along the ship, up it and across it.
const LATTICE: [u32; 3] = [48, 12, 16];

/// From a cabin, from just inside a port, and along the side. In each, the sea is at the height of what is looked at.
pub(super) fn ship_views(asset: &Arc<Asset>, scale: f64) -> [Option<World>; 3] {
    let bounds = asset.hull_bounds();
    if !SHIP.contains(&(f64::from(bounds.length()) * scale)) {
        return Default::default();
    }
    let [x, _, z] = bounds.size();
    let (along, across) = if x >= z { (DVec3::X, DVec3::Z) } else { (DVec3::Z, DVec3::X) };
    let ship = Ship { asset, scale, along, across, centre: Vec3::from(bounds.centre()).as_dvec3() * scale };
    let (rooms, port) = (ship.rooms(), ship.port());
    if port.is_none() && (rooms.len() as f64) < LEAST_IN_ROOMS * f64::from(LATTICE.iter().product::<u32>()) {
        return Default::default();
    }
    let cabin = rooms.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, floor)| floor);
    let side = port.or_else(|| ship.side_of(cabin?));
    [
        cabin.map(|floor| {
            let ahead = ship.outboard(floor) + along * 0.6 - DVec3::Y * 0.6;
            ship.view(floor + DVec3::Y * EYE_HEIGHT / 2.0, DVec3::Y * EYE_HEIGHT / 2.0, ahead)
        }),
        port.map(|(centre, outward)| {
            let eye = DVec3::Y * 0.35 - outward * 0.7 + along * 0.1;
            ship.view(centre, eye, -eye)
        }),
        side.map(|(wall, outward)| {
            let eye = DVec3::Y * EYE_HEIGHT + outward * 1.5 - along * 3.0;
            ship.view(wall, eye, along - eye)
        }),
    ]
}

/// Its points are those of the upright frame, times `scale`.
struct Ship<'a> {
    asset: &'a Arc<Asset>,
    scale: f64,
    along: DVec3,
    across: DVec3,
    centre: DVec3,
}

impl Ship<'_> {
    /// With the point `origin` of the ship at the world's origin.
    fn view(&self, origin: DVec3, eye: DVec3, ahead: DVec3) -> World {
        let boat = Boat::fixed(self.asset, Pose { position: (-origin).into(), scale: self.scale, ..Pose::default() });
        World::new(Camera { eye: eye.into(), target: (eye + ahead).into(), fov_y: 65.0 }, vec![boat])
    }

    fn outboard(&self, point: DVec3) -> DVec3 {
        self.across * self.across.dot(point - self.centre).signum()
    }

    /// How far a ray gets.
    fn reach(&self, from: DVec3, direction: DVec3) -> f64 {
        let caster = self.asset.caster();
        let hit = caster.first_hit(caster.to_local(from / self.scale), direction.as_vec3(), f32::INFINITY);
        hit.map_or(f64::INFINITY, |hit| f64::from(hit.distance) * caster.scale() * self.scale)
    }

    /// For each point of the lattice in a dry room that a person can stand in: its floor's area and middle.
    fn rooms(&self) -> Vec<(f64, DVec3)> {
        let (caster, size) = (self.asset.caster(), Vec3::from(self.asset.hull_bounds().size()).as_dvec3() * self.scale);
        let mut escape = Escape::new(caster);
        let room = |index: u32| {
            let [along, up, _] = LATTICE;
            let share = (dvec3((index % along).into(), (index / along % up).into(), (index / along / up).into()) + 0.5)
                / DVec3::from(LATTICE.map(f64::from))
                - 0.5;
            let mut point = self.centre + size * (self.along * share.x + DVec3::Y * share.y + self.across * share.z);
            let (below, above) = (self.reach(point, DVec3::NEG_Y), self.reach(point, DVec3::Y));
            if !HEADROOM.contains(&(below + above)) {
                return None;
            }
            point.y += EYE_HEIGHT - below;
            let mut area = 1.0;
            for axis in [self.along, self.across] {
                let [back, forth] = [-axis, axis].map(|direction| self.reach(point, direction));
                if !(ELBOW_ROOM..f64::INFINITY).contains(&(back + forth)) {
                    return None;
                }
                (point, area) = (point + axis * (forth - back) / 2.0, area * (back + forth));
            }
            let is_dry = escape.must_be_dry(caster.to_local((point - DVec3::Y * EYE_HEIGHT / 2.0) / self.scale));
            is_dry.then_some((area, point - DVec3::Y * EYE_HEIGHT))
        };
        (0..LATTICE.iter().product()).filter_map(room).collect()
    }

    /// The middle of the lowest port in a side, and the horizontal direction out of it. The model's own glass is
    /// tried too, so that a port which the bake has lost is still looked at.
    fn port(&self) -> Option<(DVec3, DVec3)> {
        let glass = &self.asset.options().translucent;
        let openings = self.asset.hull().map_or(&[][..], |hull| hull.openings());
        let windows = openings.iter().filter(|opening| opening.kind.is_window());
        let windows = windows.map(|opening| (Vec3::from(opening.centre), Vec3::from(opening.normal), opening.area));
        let mesh = &self.asset.model().mesh;
        let panes = glass.iter().filter_map(|&triangle| mesh.triangles.get(triangle as usize)).map(|corners| {
            let [a, b, c] =
                corners.map(|at| Vec3::from(self.asset.options().up.to_upright(mesh.positions[at as usize])));
            let normal = (b - a).cross(c - a);
            ((a + b + c) / 3.0, normal.normalize_or_zero(), normal.length())
        });
        let ports = windows.chain(panes).filter_map(|(centre, normal, area)| {
            let (centre, side) = (centre.as_dvec3() * self.scale, f64::from(area).sqrt() * self.scale);
            let is_in_side = PORT.contains(&side) && normal.as_dvec3().dot(self.across).abs() > 0.7;
            let outward = self.outboard(centre);
            (is_in_side && self.reach(centre + outward * side, outward).is_infinite()).then_some(centre)
        });
        let centre = ports.min_by(|a, b| a.y.total_cmp(&b.y))?;
        Some((centre, self.outboard(centre)))
    }

    /// The outside of the hull abreast of a cabin, and the direction out of it.
    fn side_of(&self, floor: DVec3) -> Option<(DVec3, DVec3)> {
        let outward = self.outboard(floor);
        let beyond = floor + DVec3::Y * EYE_HEIGHT / 2.0 + outward * *SHIP.end();
        let reach = self.reach(beyond, -outward);
        reach.is_finite().then(|| (beyond - outward * reach, outward))
    }
}
