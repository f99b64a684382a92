//! The overlay of a boat's spaces and openings, drawn over the picture and through the boat's walls.

use dryhull::hull::{Bounds, OpeningKind};
use dryhull::scene::{Boat, Camera};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, vec2};
use glam::{DMat3, DVec3};

pub const LEGEND: &str =
    "spaces are white, open tops orange, open ends yellow, windows green, glass blue, doorways pink";

const RIMS: [(OpeningKind, Color32); 4] = [
    (OpeningKind::Top, Color32::from_rgb(255, 160, 40)),
    (OpeningKind::End, Color32::from_rgb(255, 240, 90)),
    (OpeningKind::Window, Color32::from_rgb(110, 255, 130)),
    (OpeningKind::Glass, Color32::from_rgb(90, 200, 255)),
];
const DOORWAY: Color32 = Color32::from_rgb(255, 130, 200);
/// From inside a space, the rest of a ship fades out over this many metres.
const REACH_INSIDE: f64 = 14.0;
/// A space has a box and a label once its size on screen is this many points.
const LEAST_LABELLED: f64 = 60.0;

pub fn show(painter: &Painter, picture: Rect, camera: &Camera, boat: &Boat) {
    let Some(hull) = boat.asset.hull() else { return };
    let view = View::new(painter, picture, camera, boat);
    let around_eye = hull.volume().space_at(boat.pose.to_upright(camera.eye));
    let strength = |point: [f32; 3]| match around_eye {
        Some(_) => (1.0 - view.to_eye(point).length() / REACH_INSIDE).max(0.0) as f32,
        None => 1.0,
    };
    for (index, space) in hull.spaces().iter().enumerate() {
        let is_around_eye = around_eye == Some(index);
        let colour = Color32::WHITE.gamma_multiply(if is_around_eye { 1.0 } else { strength(space.centroid) });
        let (centre, volume) = (view.to_eye(space.centroid), f64::from(space.capacity) * boat.pose.scale.powi(3));
        let is_large = volume.cbrt() * view.focal_length > LEAST_LABELLED * centre.length();
        if is_around_eye || (is_large && around_eye.is_none()) {
            edges(space.bounds).for_each(|edge| view.line(edge, Stroke::new(1.0, colour)));
        }
        if centre.z > Camera::NEAR {
            painter.circle_filled(view.project(centre), 2.5, colour);
            if is_large {
                let (text, at) =
                    (format!("{index}: {volume:.0$} m³", if volume < 10.0 { 2 } else { 0 }), view.project(centre));
                let shadow = Color32::from_black_alpha(colour.a());
                for (offset, colour) in [(vec2(7.0, 1.0), shadow), (vec2(6.0, 0.0), colour)] {
                    painter.text(at + offset, Align2::LEFT_CENTER, &text, FontId::proportional(13.0), colour);
                }
            }
        }
    }
    // Last, since a straight rim lies on the edge of its space's box.
    for opening in hull.openings() {
        let colour = RIMS.iter().find(|rim| rim.0 == opening.kind).map_or(DOORWAY, |rim| rim.1);
        let stroke = Stroke::new(2.0, colour.gamma_multiply(strength(opening.centre)));
        opening
            .rim
            .iter()
            .zip(opening.rim.iter().cycle().skip(1))
            .for_each(|(&from, &to)| view.line([from, to], stroke));
    }
}

fn edges(Bounds { min, max }: Bounds) -> impl Iterator<Item = [[f32; 3]; 2]> {
    let corner = move |bits: usize| [0, 1, 2].map(|axis| [min, max][bits >> axis & 1][axis]);
    let pairs = (0..8).flat_map(|from| [1, 2, 4].map(|axis| [from, from | axis]));
    pairs.filter(|[from, to]| from != to).map(move |pair| pair.map(corner))
}

struct View<'a> {
    painter: &'a Painter,
    middle: Pos2,
    /// In points.
    focal_length: f64,
    eye: DVec3,
    /// From the world's directions to right, up and forward.
    turn: DMat3,
    boat: &'a Boat,
}

impl<'a> View<'a> {
    fn new(painter: &'a Painter, picture: Rect, camera: &Camera, boat: &'a Boat) -> Self {
        let focal_length = f64::from(picture.height()) / 2.0 / (camera.fov_y.to_radians() / 2.0).tan();
        let turn = DMat3::from_cols_array_2d(&camera.axes()).transpose();
        Self { painter, middle: picture.center(), focal_length, eye: camera.eye.into(), turn, boat }
    }

    fn to_eye(&self, upright: [f32; 3]) -> DVec3 {
        self.turn * (DVec3::from(self.boat.pose.to_world(upright)) - self.eye)
    }

    fn project(&self, point: DVec3) -> Pos2 {
        let on_film = (point * self.focal_length / point.z).as_vec3();
        self.middle + vec2(on_film.x, -on_film.y)
    }

    /// Draws the part of a line that is in front of the near plane.
    fn line(&self, ends: [[f32; 3]; 2], stroke: Stroke) {
        let [a, b] = ends.map(|end| self.to_eye(end));
        if a.z.max(b.z) > Camera::NEAR && stroke.color.a() > 0 {
            let clipped =
                |end: DVec3| if end.z < Camera::NEAR { a.lerp(b, (Camera::NEAR - a.z) / (b.z - a.z)) } else { end };
            self.painter.line_segment([a, b].map(|end| self.project(clipped(end))), stroke);
        }
    }
}
