//! Seeded ships whose spaces and openings are known by construction.
//!
//! `design` lays out each `vessel` as convex rooms, and `faces` turns the same planes into polygons. Everything
//! public here is in the model's own coordinates and units, with +Y up, as in a baked hull.

mod convex;
mod design;
mod faces;
mod form;
mod vessel;

use std::f64::consts::{FRAC_PI_2, TAU};
use std::ops::Range;

use dryhull::hull::Mesh;
use fastrand::Rng;
use glam::{DAffine3, DQuat, DVec3, dvec3};

use convex::{Aabb, Convex, Plane, Polygon, Polyhedron};
use design::Design;
pub use design::between;
pub use vessel::{CAP_ALLOWANCE, Class, Kind};
use vessel::{Cap, Vessel};

#[derive(Clone, Debug)]
pub struct Ship {
    pub mesh: Mesh,
    /// The indices of the triangles that are glass.
    pub translucent: Vec<u32>,
    pub metres_per_unit: f64,
    /// In no order.
    pub spaces: Vec<Space>,
    pub openings: Vec<Opening>,
    /// Its size, style and features, in words.
    pub description: String,
    /// The length, depth and beam of the main hull, in metres.
    pub size: DVec3,
    /// Into metres, with the main hull along X, its bow at +X, and the middle of its keel at the origin.
    pub to_metres: DAffine3,
    vessels: Vec<Part>,
}

#[derive(Clone, Debug)]
pub struct Space {
    /// Without the holes in its thick walls, which a bake may add to it.
    pub volume: f64,
    /// The volume of those holes.
    pub slack: f64,
    /// A point well inside it.
    pub inside: DVec3,
}

#[derive(Clone, Debug)]
pub struct Opening {
    pub kind: Kind,
    /// The space on the inner side, and the one beyond, where that is not the sea.
    pub sides: (usize, Option<usize>),
    /// Half-way through the wall, as are `sill` and `outline`.
    pub centre: DVec3,
    /// The unit direction out of the first side. For a top with sheer it is straight up.
    pub normal: DVec3,
    /// Without the well, if one comes up through it.
    pub area: f64,
    /// The height of its lowest point.
    pub sill: f64,
    pub outline: Vec<DVec3>,
    /// The thickness of the wall that it goes through.
    pub depth: f64,
}

/// A stretch of a ray on which it is within the allowance of a cap.
#[derive(Clone, Debug)]
pub struct Passage {
    pub opening: usize,
    /// In multiples of the ray's direction.
    pub span: Range<f64>,
}

/// A vessel, and where its rooms and caps start in the ship's lists.
#[derive(Clone, Debug)]
struct Part {
    vessel: Vessel,
    first_space: usize,
    first_opening: usize,
    /// In the vessel's frame, with its sheer.
    reach: Aabb,
}

impl Ship {
    /// A boat or a ship of 2 to 400 m, at times with boats alongside.
    pub fn generate(seed: u64) -> Self {
        // Neighbouring seeds start the generator on similar numbers, so it is seeded through itself.
        let random = &mut Rng::with_seed(seed).fork();
        let length = 2.0 * 200f64.powf(random.f64());
        let Design { form, vessel, mut features, .. } = Design::random(random, length);
        let (style, mut vessels) = (vessel.style, vec![vessel]);
        if random.u8(..4) == 0 {
            features.push("boats alongside");
            for side in [-1.0, 1.0].into_iter().take(random.usize(1..=2)) {
                let length = between(random, 2.0, length.min(7.0));
                let Design { form: boat, mut vessel, .. } = Design::random(random, length);
                let z = side * ((form.beam + boat.beam) / 2.0 + between(random, 0.15, 1.5));
                vessel.position = dvec3(between(random, -0.3, 0.3) * form.length, (form.depth - boat.depth) / 2.0, z);
                vessels.push(vessel);
            }
        }

        let units = [1.0, 1.0, 0.01, 0.001, 0.0254, 0.3048, 10f64.powf(between(random, -3.0, 3.0))];
        let metres_per_unit = units[random.usize(..units.len())];
        let heading = if random.bool() { FRAC_PI_2 * f64::from(random.u8(..4)) } else { between(random, 0.0, TAU) };
        let origin = DVec3::from_array([(); 3].map(|()| between(random, -length, length))) * f64::from(random.u8(..2));
        let to_metres = DAffine3::from_scale_rotation_translation(
            DVec3::splat(metres_per_unit),
            DQuat::from_rotation_y(heading),
            origin,
        );
        let is_mangled = random.bool();
        features.extend(is_mangled.then_some("flipped and doubled faces"));
        let description =
            format!("{length:.1} m, {style:?}, {:.0} degrees: {}", heading.to_degrees(), features.join(", "));
        let mut ship = Self::assemble(vessels, dvec3(length, form.depth, form.beam), to_metres, description);
        if is_mangled {
            ship.mangle(random);
        }
        ship
    }

    /// A liner in metres with this many cabins, each with a doorway and a glazed port.
    ///
    /// # Panics
    /// If they do not fit. 300 m hold 500 with room to spare.
    pub fn liner(length: f64, cabins: usize) -> Self {
        let random = &mut Rng::with_seed(0);
        let Design { form, vessel, .. } = Design::liner(random, length, cabins);
        let description = format!("{length} m liner with {cabins} cabins");
        Self::assemble(vec![vessel], dvec3(length, form.depth, form.beam), DAffine3::IDENTITY, description)
    }

    fn assemble(vessels: Vec<Vessel>, size: DVec3, to_metres: DAffine3, description: String) -> Self {
        let (mesh, translucent, spaces, openings, parts) = Default::default();
        let metres_per_unit = to_metres.matrix3.y_axis.y;
        let mut ship =
            Self { mesh, translucent, metres_per_unit, spaces, openings, description, size, to_metres, vessels: parts };
        vessels.into_iter().for_each(|vessel| ship.add(vessel));
        ship
    }

    fn add(&mut self, vessel: Vessel) {
        let to_model = self.to_metres.inverse() * DAffine3::from_translation(vessel.position);
        let mut corners = Vec::new();
        for (polygons, is_glass) in [(faces::opaque(&vessel), false), (faces::glass(&vessel), true)] {
            let first = self.mesh.triangles.len() as u32;
            for piece in polygons.iter().flat_map(|polygon| vessel.sheer.bend_polygon(polygon)) {
                let positions = piece.vertices().map(|at| to_model.transform_point3(at).as_vec3().into()).collect();
                let triangles = (2..piece.0.len() as u32).map(|last| [0, last - 1, last]).collect();
                self.mesh.append(&Mesh { positions, triangles });
                corners.extend(piece.0);
            }
            self.translucent.extend((first..self.mesh.triangles.len() as u32).filter(|_| is_glass));
        }

        let (first_space, first_opening) = (self.spaces.len(), self.openings.len());
        self.spaces.extend((0..vessel.rooms.len()).map(|room| Space::new(&vessel, room, to_model)));
        self.openings.extend(vessel.caps.iter().map(|cap| Opening::new(&vessel, cap, first_space, to_model)));
        let reach = Aabb::around(corners).grown(2.0 * CAP_ALLOWANCE);
        self.vessels.push(Part { vessel, first_space, first_opening, reach });
    }

    /// Flips a quarter of the triangles, and doubles an eighth.
    fn mangle(&mut self, random: &mut Rng) {
        for index in 0..self.mesh.triangles.len() {
            match random.u8(..8) {
                0 | 1 => self.mesh.triangles[index].reverse(),
                2 if !self.translucent.contains(&(index as u32)) => {
                    self.mesh.triangles.push(self.mesh.triangles[index])
                }
                _ => {}
            }
        }
    }

    /// The vessels that a point is near, each with the point in its own frame.
    fn near(&self, point: DVec3) -> impl Iterator<Item = (&Part, DVec3)> {
        let point = self.to_metres.transform_point3(point);
        let placed = self.vessels.iter().map(move |part| (part, point - part.vessel.position));
        let near = placed.filter(|(part, point)| part.reach.holds(*point));
        near.map(|(part, point)| (part, point - part.vessel.sheer.lift(point.x)))
    }

    pub fn classify(&self, point: DVec3) -> Class {
        let class = |(part, point): (&Part, DVec3)| match part.vessel.classify(point) {
            Class::Sea => None,
            Class::Space(room) => Some(Class::Space(part.first_space + room)),
            other => Some(other),
        };
        self.near(point).find_map(class).unwrap_or(Class::Sea)
    }

    /// Whether a point is at the cap between two spaces. It is free to be in either, and dry in both.
    pub fn is_in_doorway(&self, point: DVec3) -> bool {
        self.near(point).any(|(part, point)| {
            let mut doorways =
                part.vessel.caps.iter().filter(|cap| cap.kind == Kind::Doorway && cap.bounds.holds(point));
            doorways.any(|cap| convex::distance(&cap.free, point) <= 0.0)
        })
    }

    /// Where a ray passes the caps of these kinds within `span`, whatever walls are in its way, nearest first.
    pub fn passages(&self, from: DVec3, direction: DVec3, span: Range<f64>, kinds: &[Kind]) -> Vec<Passage> {
        let (from, direction) = (self.to_metres.transform_point3(from), self.to_metres.transform_vector3(direction));
        let mut passages: Vec<Passage> = Vec::new();
        for Part { vessel, first_opening, reach, .. } in &self.vessels {
            let from = from - vessel.position;
            let Some(span) = clip(&reach.planes(), from, direction, span.clone()) else { continue };
            let unbent = |at: f64| from + direction * at - vessel.sheer.lift(from.x + direction.x * at);
            // Between two knots of the sheer, the ray is straight in the vessel's own frame too.
            for &[near, far] in vessel.sheer.breaks(from, direction, [span.start, span.end]).array_windows() {
                let (bounds, slope) =
                    (Aabb::around([near, far].map(unbent)), (unbent(far) - unbent(near)) / (far - near));
                let start = unbent(near) - slope * near;
                for (opening, cap) in (*first_opening..).zip(&vessel.caps) {
                    if !kinds.contains(&cap.kind) || !cap.bounds.meets(&bounds) {
                        continue;
                    }
                    let Some(span) = clip(&cap.free, start, slope, near..far) else { continue };
                    match passages.iter_mut().find(|last| last.opening == opening && last.span.end == span.start) {
                        Some(last) => last.span.end = span.end,
                        None if [span.start, span.end].iter().all(|&at| vessel.is_in_well(unbent(at))) => {}
                        None => passages.push(Passage { opening, span }),
                    }
                }
            }
        }
        passages.sort_by(|a, b| a.span.start.total_cmp(&b.span.start));
        passages
    }
}

/// The part of a line's `span` that is inside all of `planes`.
fn clip(planes: &[Plane], from: DVec3, direction: DVec3, span: Range<f64>) -> Option<Range<f64>> {
    planes.iter().try_fold(span, |Range { start, end }, plane| {
        let (outside, rate) = (plane.distance(from), plane.normal.dot(direction));
        let span = match rate {
            0.0 => start..if outside > 0.0 { start } else { end },
            ..0.0 => start.max(-outside / rate)..end,
            _ => start..end.min(-outside / rate),
        };
        (!span.is_empty()).then_some(span)
    })
}

impl Space {
    fn new(vessel: &Vessel, room: usize, to_model: DAffine3) -> Self {
        let obstacles =
            vessel.planks.iter().map(|plank| plank.planes.clone()).chain(vessel.trunk().map(|it| it.planes()));
        let pieces = obstacles.fold(vec![vessel.rooms[room].air.clone()], |pieces, obstacle| {
            pieces.iter().flat_map(|piece| piece.without(&obstacle)).collect()
        });
        let measures: Vec<(f64, DVec3)> = pieces.iter().map(Polyhedron::measure).collect();
        let largest = measures.iter().max_by(|a, b| a.0.total_cmp(&b.0)).expect("a room has air");
        let holes = vessel.caps.iter().filter(|cap| cap.room == room || cap.beyond == Some(room));
        let per_cubic_metre = to_model.matrix3.determinant();
        Self {
            volume: measures.iter().map(|&(volume, _)| volume).sum::<f64>() * per_cubic_metre,
            slack: holes.map(|cap| cap.outline.area() * cap.tunnel.unwrap_or(0.0)).sum::<f64>() * per_cubic_metre,
            inside: to_model.transform_point3(vessel.sheer.bend(largest.1)),
        }
    }
}

impl Opening {
    fn new(vessel: &Vessel, cap: &Cap, first_space: usize, to_model: DAffine3) -> Self {
        let depth = cap.tunnel.unwrap_or(0.0);
        let middle = cap.outline.mapped(|vertex| vertex + cap.plane.normal * depth / 2.0);
        let flat = vessel.trunk().map_or(vec![middle.clone()], |trunk| middle.without(&trunk.planes()));
        let bent = flat.iter().flat_map(|piece| vessel.sheer.bend_polygon(piece));
        let pieces: Vec<Polygon> = bent.map(|piece| piece.mapped(|at| to_model.transform_point3(at))).collect();
        let area: f64 = pieces.iter().map(Polygon::area).sum();
        let edge = |(a, b): (DVec3, DVec3)| {
            let breaks = vessel.sheer.breaks(a, b - a, [0.0, 1.0]).into_iter().filter(|&share| share < 1.0);
            breaks.map(move |share| to_model.transform_point3(vessel.sheer.bend(a.lerp(b, share))))
        };
        let outline: Vec<DVec3> = middle.edges().flat_map(edge).collect();
        Self {
            kind: cap.kind,
            sides: (first_space + cap.room, cap.beyond.map(|room| first_space + room)),
            centre: pieces.iter().map(|piece| piece.centroid() * piece.area()).sum::<DVec3>() / area,
            normal: to_model.transform_vector3(cap.plane.normal).normalize(),
            area,
            sill: outline.iter().map(|vertex| vertex.y).fold(f64::INFINITY, f64::min),
            outline,
            depth: depth * to_model.matrix3.y_axis.y,
        }
    }
}
