//! One hull, as the rooms, walls and holes that it is made of. Everything is in metres, before the sheer.
//!
//! A room is the convex inside of a shell, cut down to an axis-aligned cell. So both the triangles and the
//! class of any point follow from the same few planes.

use glam::DVec3;

use super::convex::{Aabb, Convex, Plane, Polygon, Polyhedron, distance};
use super::form::Sheer;

/// How far from a cap a point may be either wet or dry, in metres.
pub const CAP_ALLOWANCE: f64 = 0.01;
/// A hole takes at most this share of the wall or deck that it is in, so that it clearly parts two rooms.
const LARGEST_HOLE: f64 = 0.3;
/// The least wall that is left beside a hole, in metres.
const HOLE_MARGIN: f64 = 0.08;
/// How far from a wall a point is taken to learn what is on that side, in metres.
const BESIDE: f64 = 0.002;

/// What is at a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// The air of the space with this index.
    Space(usize),
    /// The inside of a wall, a deck or a plank.
    Solid,
    Sea,
    /// Within 1 cm of a cap or of a crack. A cap through a thick wall may lie anywhere in that thickness.
    Free,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An open top, or a hatch to the sky.
    Top,
    /// An open stern or bow, or the mouth of a tunnel.
    End,
    /// The open underside of a diving bell.
    Bottom,
    /// A plain hole in an outer wall.
    Window,
    Glass,
    /// A doorway or a hatch between two spaces.
    Doorway,
}

/// How walls are modelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// One sheet with no thickness.
    Sheets,
    /// An outer and an inner skin, joined at each rim.
    Skins,
    /// A closed slab for each wall, overlapping its neighbours.
    Slabs,
}

/// The outer walls of a hull or a deckhouse.
#[derive(Clone, Debug)]
pub struct Shell {
    pub outer: Polyhedron,
    pub inner: Polyhedron,
    /// The sides that have no wall, and the cap that closes a room there. A deckhouse's floor has none.
    pub open: Vec<(Plane, Option<Kind>)>,
}

impl Shell {
    pub fn is_open(&self, plane: Plane) -> bool {
        self.open.iter().any(|&(open, _)| open == plane)
    }
}

/// A part of a shell between the middles of its walls.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub shell: usize,
    pub bounds: Aabb,
}

/// A bulkhead or a deck across a cell.
#[derive(Clone, Copy, Debug)]
pub struct Wall {
    pub cell: Cell,
    pub axis: usize,
    pub at: f64,
}

#[derive(Clone, Debug)]
pub struct Room {
    pub cell: Cell,
    pub air: Polyhedron,
    pub bounds: Aabb,
}

#[derive(Clone, Debug)]
pub struct Cap {
    pub kind: Kind,
    pub room: usize,
    pub beyond: Option<usize>,
    /// On the room's own face, anticlockwise about `plane`'s normal, which points out of the room.
    pub outline: Polygon,
    pub plane: Plane,
    /// The thickness of the wall that it is cut through. A side with no wall has none.
    pub tunnel: Option<f64>,
    /// The points that may be either wet or dry.
    pub free: Vec<Plane>,
    pub bounds: Aabb,
}

impl Cap {
    fn new(kind: Kind, sides: (usize, Option<usize>), outline: Polygon, plane: Plane, tunnel: Option<f64>) -> Self {
        let depth = tunnel.unwrap_or(0.0);
        let [near, far] = if kind == Kind::Glass { [depth / 2.0; 2] } else { [0.0, depth] };
        let slab = [plane.grown(near).flipped(), plane.grown(far)];
        let free = slab.into_iter().chain(outline.prism(plane.normal)).map(|side| side.grown(CAP_ALLOWANCE)).collect();
        let ends = outline.vertices().flat_map(|vertex| [vertex, vertex + plane.normal * depth]);
        let bounds = Aabb::around(ends).grown(CAP_ALLOWANCE);
        Self { kind, room: sides.0, beyond: sides.1, outline, plane, tunnel, free, bounds }
    }
}

/// The outline of a hole.
#[derive(Clone, Copy, Debug)]
pub enum Outline {
    /// Its width and height. It may stand on the floor.
    Rectangle([f64; 2]),
    Round {
        diameter: f64,
        sides: u32,
    },
}

#[derive(Clone, Debug)]
pub struct Vessel {
    pub style: Style,
    pub thickness: f64,
    pub shells: Vec<Shell>,
    pub walls: Vec<Wall>,
    pub rooms: Vec<Room>,
    pub caps: Vec<Cap>,
    /// A column of sea through the whole hull.
    pub well: Option<Aabb>,
    /// Thwarts and masts.
    pub planks: Vec<Polyhedron>,
    /// Slices that are missing from every wall.
    pub cracks: Vec<Aabb>,
    pub sheer: Sheer,
    /// Where its origin is in the ship.
    pub position: DVec3,
}

impl Vessel {
    pub fn new(style: Style, thickness: f64) -> Self {
        let thickness = if style == Style::Sheets { 0.0 } else { thickness };
        let (shells, walls, rooms, caps, well, planks, cracks, sheer, position) = Default::default();
        Self { style, thickness, shells, walls, rooms, caps, well, planks, cracks, sheer, position }
    }

    pub fn add_shell(&mut self, planes: &[Plane], open: Vec<(Plane, Option<Kind>)>) -> Cell {
        let inset = |&plane: &Plane| {
            if open.iter().any(|&(open, _)| open == plane) { plane } else { plane.grown(-self.thickness) }
        };
        let [outer, inner] = [planes.to_vec(), planes.iter().map(inset).collect()]
            .map(|planes| Polyhedron::new(&planes).expect("a shell has an inside"));
        self.shells.push(Shell { outer, inner, open });
        Cell { shell: self.shells.len() - 1, bounds: Aabb::ALL }
    }

    pub fn air(&self, cell: Cell) -> Option<Polyhedron> {
        self.shells[cell.shell].inner.within(&cell.bounds.grown(-self.thickness / 2.0).planes())
    }

    /// Puts a wall across a cell, and returns the low side and the high side.
    pub fn split(&mut self, cell: Cell, axis: usize, at: f64) -> [Cell; 2] {
        self.walls.push(Wall { cell, axis, at });
        let Aabb { min, max } = cell.bounds;
        [[min[axis], at], [at, max[axis]]].map(|[low, high]| Cell { bounds: cell.bounds.with(axis, low, high), ..cell })
    }

    /// Makes a room of a cell, with a cap wherever it reaches an open side of its shell.
    pub fn add_room(&mut self, cell: Cell) -> usize {
        let (air, index) = (self.air(cell).expect("a room has air"), self.rooms.len());
        let is_decked = cell.bounds.max.y.is_finite();
        for &(side, kind) in &self.shells[cell.shell].open {
            let kind = kind.filter(|&kind| kind != Kind::Top || !is_decked);
            if let Some((kind, (plane, face))) = kind.zip(air.faces().find(|&(plane, _)| plane == side)) {
                self.caps.push(Cap::new(kind, (index, None), face.clone(), plane, None));
            }
        }
        self.rooms.push(Room { cell, bounds: air.bounds(), air });
        index
    }

    /// The well with its walls.
    pub fn trunk(&self) -> Option<Aabb> {
        self.well.map(|well| well.grown(self.thickness))
    }

    /// Cuts a hole where a ray from inside a room meets its wall. It does nothing, and returns false, unless the
    /// hole fits in one flat face with wall all round it, and leads to the sea or to one other room as `kind` says.
    pub fn pierce(&mut self, room: usize, from: DVec3, direction: DVec3, outline: Outline, kind: Kind) -> bool {
        let cap = self.fit(room, from, direction, outline, kind);
        cap.map(|cap| self.caps.push(cap)).is_some()
    }

    fn fit(&self, room: usize, from: DVec3, direction: DVec3, outline: Outline, kind: Kind) -> Option<Cap> {
        let reach = |plane: &Plane| -plane.distance(from) / plane.normal.dot(direction);
        let ahead = self.rooms[room].air.faces().filter(|(plane, _)| plane.normal.dot(direction) > 1e-6);
        let (plane, face) = ahead.min_by(|a, b| reach(&a.0).total_cmp(&reach(&b.0)))?;
        let (centre, [u, v]) = (from + direction * reach(&plane), plane.axes());
        let rectangle = |half_width: f64, [low, high]: [f64; 2]| {
            let corners = [(half_width, low), (half_width, high), (-half_width, high), (-half_width, low)];
            Polygon(corners.map(|(across, up)| centre + u * across + v * up).into())
        };
        let (polygon, [width, height]) = match outline {
            Outline::Rectangle(size @ [width, height]) => (rectangle(width / 2.0, [-height / 2.0, height / 2.0]), size),
            Outline::Round { diameter, sides } => {
                let corner = |at: u32| (std::f64::consts::TAU * f64::from(at) / f64::from(sides)).sin_cos();
                let corners = (0..sides).map(corner).map(|(sin, cos)| centre + (u * cos + v * sin) * diameter / 2.0);
                (Polygon(corners.collect()), [diameter; 2])
            }
        };

        let stands_on_floor = (polygon.bounds().min.y - self.rooms[room].bounds.min.y).abs() < 1e-9 && v == DVec3::Y;
        let under = if stands_on_floor { -BESIDE } else { HOLE_MARGIN };
        let frame = rectangle(width / 2.0 + HOLE_MARGIN, [-height / 2.0 - under, height / 2.0 + HOLE_MARGIN]);
        let side = |offset: f64| {
            let mut classes = frame.vertices().map(|corner| self.material(corner + plane.normal * offset));
            let first = classes.next()?;
            classes.all(|class| class == first).then_some(first)
        };
        let beyond = match (side(self.thickness + BESIDE)?, kind) {
            (Class::Space(other), Kind::Doorway) if other != room => Some(other),
            (Class::Sea, Kind::Top | Kind::Window | Kind::Glass) => None,
            _ => return None,
        };
        let far_face = beyond.and_then(|other| {
            self.rooms[other].air.faces().find(|(back, _)| back.normal.abs_diff_eq(-plane.normal, 1e-9))
        });
        let is_small =
            far_face.iter().map(|far| far.1).chain([face]).all(|it| polygon.area() <= LARGEST_HOLE * it.area());
        let cap = Cap::new(kind, (room, beyond), polygon, plane, Some(self.thickness));

        let in_the_way = self.caps.iter().filter(|other| other.tunnel.is_some() || other.plane.normal == plane.normal);
        let houses = self.shells[1..].iter().filter(|_| kind == Kind::Top).map(|house| house.outer.bounds());
        let mut obstacles = in_the_way
            .map(|other| other.bounds)
            .chain(self.planks.iter().map(Convex::bounds))
            .chain(self.trunk())
            .chain(houses);
        let is_clear = !obstacles.any(|obstacle| obstacle.meets(&cap.bounds.grown(HOLE_MARGIN)));
        (is_small && is_clear && side(-BESIDE) == Some(Class::Space(room))).then_some(cap)
    }

    /// What is at a point if no wall has a hole.
    fn material(&self, point: DVec3) -> Class {
        let is_in = |body: &Polyhedron| body.planes.iter().all(|plane| plane.distance(point) <= 0.0);
        if self.planks.iter().any(is_in) {
            return Class::Solid;
        }
        if self.well.is_some_and(|well| well.holds(point)) {
            return Class::Sea;
        }
        match self.rooms.iter().position(|room| room.bounds.holds(point) && is_in(&room.air)) {
            Some(room) if !self.trunk().is_some_and(|trunk| trunk.holds(point)) => Class::Space(room),
            _ if self.shells.iter().any(|shell| is_in(&shell.outer)) => Class::Solid,
            _ => Class::Sea,
        }
    }

    /// Whether a point is so far inside the well that it is near no cap.
    pub fn is_in_well(&self, point: DVec3) -> bool {
        self.trunk().is_some_and(|trunk| trunk.grown(-CAP_ALLOWANCE).holds(point))
    }

    pub fn classify(&self, point: DVec3) -> Class {
        for cap in self.caps.iter().filter(|cap| cap.bounds.holds(point) && !self.is_in_well(point)) {
            if distance(&cap.free, point) <= 0.0 {
                return Class::Free;
            }
            // The hole in a thick wall is the room's up to the glass, and the sea's beyond it.
            let depth = cap.plane.distance(point);
            if (0.0..=self.thickness).contains(&depth) && distance(&cap.free[2..], point) <= -CAP_ALLOWANCE {
                return if depth < self.thickness / 2.0 { Class::Space(cap.room) } else { Class::Sea };
            }
        }
        let class = self.material(point);
        let is_near_wall = || {
            let mut around = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
            class == Class::Solid || around.any(|step| self.material(point + step * CAP_ALLOWANCE) != class)
        };
        if self.cracks.iter().any(|crack| crack.grown(CAP_ALLOWANCE).holds(point)) && is_near_wall() {
            return Class::Free;
        }
        class
    }
}
