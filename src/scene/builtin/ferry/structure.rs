//! Walls, decks, stairs and rails. A wall or a deck is a box, less the boxes of its doorways, windows and stairwells.

use glam::{Vec3, vec3};

use super::plan::{CEILING, PLATE, TINTED, WHITE};
use crate::scene::builtin::builder::{MeshBuilder, SIDES, spaced};
use crate::scene::builtin::paint::Paint;

/// The lowest and the highest corner of a box.
type Corners = [Vec3; 2];

const DOORWAY_HEIGHT: f32 = 2.05;
/// The wall that is left under a doorway stands this far proud of the deck, so that the two never share a plane.
const THRESHOLD: f32 = 0.02;
/// A cut reaches this far each way from the middle of its wall.
const CUT_DEPTH: f32 = 0.12;
const RISER: f32 = 0.19;
const GOING: f32 = 0.27;
const STAIR_WIDTH: f32 = 1.3;
/// The deck is cut away over each step that would have less headroom than this.
const HEADROOM: f32 = 2.2;

fn between(a: Vec3, b: Vec3) -> Corners {
    [a.min(b), a.max(b)]
}

/// Collects slabs and cuts in any order.
#[derive(Default)]
pub struct Structure {
    /// With the paint of the top, the sides and the underside.
    slabs: Vec<(Corners, [Paint; 3])>,
    cuts: Vec<Corners>,
}

impl Structure {
    pub fn wall(&mut self, paint: Paint, a: Vec3, b: Vec3) {
        self.slabs.push((between(a, b), [paint; 3]));
    }

    pub fn deck(&mut self, floor: Paint, height: f32, [aft, fore]: [f32; 2], half_width: f32) {
        self.slabs
            .push(([vec3(aft, height - PLATE, -half_width), vec3(fore, height, half_width)], [floor, WHITE, CEILING]));
    }

    /// A rectangular hole through the wall that runs `along` a horizontal axis, by the middle of its sill.
    pub fn cut(&mut self, sill: Vec3, along: Vec3, [width, height]: [f32; 2]) {
        let half = along * width / 2.0 + along.cross(Vec3::Y) * CUT_DEPTH;
        self.cuts.push(between(sill - half, sill + half + Vec3::Y * height));
    }

    pub fn doorway(&mut self, builder: &mut MeshBuilder, frame: Paint, sill: Vec3, along: Vec3, width: f32) {
        self.cut(sill + Vec3::Y * THRESHOLD, along, [width, DOORWAY_HEIGHT - THRESHOLD]);
        let (deep, head) = (along.cross(Vec3::Y) * 0.19, Vec3::Y * (DOORWAY_HEIGHT + 0.03));
        let feet = SIDES.map(|side| sill + along * side * (width / 2.0 + 0.03));
        feet.iter().for_each(|&foot| builder.plank(frame, [foot, foot + head - Vec3::Y * 0.04], along * 0.08, deep));
        builder.plank(frame, [feet[0] + head - along * 0.04, feet[1] + head + along * 0.04], Vec3::Y * 0.08, deep);
    }

    pub fn window(&mut self, builder: &mut MeshBuilder, sill: Vec3, along: Vec3, size @ [width, height]: [f32; 2]) {
        self.cut(sill, along, size);
        builder.sheet(TINTED, [1, 1], |u, v| sill + along * width * (u - 0.5) + Vec3::Y * height * v);
    }

    /// A straight flight from the middle of its foot up to the deck at `top`, with its stairwell and rails.
    pub fn stairs(&mut self, builder: &mut MeshBuilder, foot: Vec3, way: Vec3, top: f32) {
        let steps = ((top - foot.y) / RISER).round();
        let (step, across) = (way * GOING + Vec3::Y * (top - foot.y) / steps, way.cross(Vec3::Y) * STAIR_WIDTH / 2.0);
        for tread in (1..steps as u32).map(|index| foot + step * index as f32 - way * GOING / 2.0 - Vec3::Y * 0.02) {
            builder.plank(Paint::OAK, [tread - across, tread + across], way * (GOING + 0.03), Vec3::Y * 0.04);
        }
        let head = foot + step * steps - way * GOING;
        let far = head - way * GOING * ((HEADROOM + PLATE) / step.y).min(steps);
        self.cuts.push(between(far - across + Vec3::Y * 0.01, head + across - Vec3::Y * (PLATE + 0.01)));
        for side in SIDES.map(|side| across * side) {
            let ends = [foot + side, head + side - Vec3::Y * step.y];
            builder.plank(Paint::STEEL, ends, across.normalize() * 0.04, Vec3::Y * 0.3);
            builder.rope(Paint::BRASS, ends.map(|end| end + Vec3::Y * 1.05), 0.025);
            ends.iter().for_each(|&end| builder.rope(Paint::BRASS, [end, end + Vec3::Y * 1.05], 0.025));
        }
        let beside = across * 1.1;
        railing(builder, &[head + beside, far + beside - way * 0.06, far - beside - way * 0.06, head - beside]);
    }

    pub fn build(self, builder: &mut MeshBuilder) {
        for (slab, [top, sides, underside]) in self.slabs {
            let pieces = self
                .cuts
                .iter()
                .fold(vec![slab], |pieces, cut| pieces.into_iter().flat_map(|it| without(it, cut)).collect());
            for ([min, max], axis) in pieces.into_iter().flat_map(|piece| (0..3).map(move |axis| (piece, axis))) {
                let [u, v] = [1, 2].map(|next| Vec3::AXES[(axis + next) % 3] * (max - min));
                // The light in a closed room has no direction, so walls at right angles differ in shade.
                let paint = sides.shaded(if axis == 0 { 0.88 } else { 1.0 });
                builder.sheet(if axis == 1 { underside } else { paint }, [1, 1], |s, t| min + v * s + u * t);
                builder.sheet(if axis == 1 { top } else { paint }, [1, 1], |s, t| max - u * s - v * t);
            }
        }
    }
}

/// Boxes that make up what is left of one without another.
fn without([mut min, mut max]: Corners, &[low, high]: &Corners) -> Vec<Corners> {
    const TOUCHING: f32 = 1e-4;
    if (max.min(high) - min.max(low)).min_element() < TOUCHING {
        return vec![[min, max]];
    }
    let mut pieces = Vec::new();
    for axis in [0, 2, 1] {
        let moved = |corner: Vec3, to: Vec3| Vec3::select(Vec3::AXES[axis].cmpgt(Vec3::ZERO), to, corner);
        if low[axis] > min[axis] + TOUCHING {
            pieces.push([min, moved(max, low)]);
            min = moved(min, low);
        }
        if high[axis] < max[axis] - TOUCHING {
            pieces.push([moved(min, high), max]);
            max = moved(max, high);
        }
    }
    pieces
}

/// Guard rails through points on a deck.
pub fn railing(builder: &mut MeshBuilder, points: &[Vec3]) {
    for &[from, to] in points.array_windows() {
        for (height, radius) in [(0.38, 0.015), (0.74, 0.015), (1.1, 0.03)] {
            builder.rope(WHITE, [from, to].map(|end| end + Vec3::Y * height), radius);
        }
        for foot in spaced(0.0, 1.0, (from.distance(to) / 2.0) as usize + 2).map(|share| from.lerp(to, share)) {
            builder.rope(WHITE, [foot, foot + Vec3::Y * 1.1], 0.025);
        }
    }
}
