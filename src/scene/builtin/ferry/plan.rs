//! The ferry's general arrangement and colours. Heights are those of each deck's upper face.

use crate::scene::builtin::paint::{Finish, Paint};

pub const HALF_BEAM: f32 = 8.2;
pub const KEEL: f32 = -5.0;
/// The two decks of cabins. The sea runs across the ports of the upper one.
pub const LOWER_DECK: f32 = -3.8;
pub const UPPER_DECK: f32 = -1.2;
pub const CAR_DECK: f32 = 1.5;
pub const SALOON_DECK: f32 = 6.5;
pub const LOUNGE_DECK: f32 = 9.3;
pub const BRIDGE_DECK: f32 = 12.1;
pub const BRIDGE_ROOF: f32 = 14.9;

pub const TRANSOM: f32 = -60.0;
pub const STEM: f32 = 60.0;
/// The bulkheads between which the sides are flat: aft of the engine room, and behind the bow.
pub const AFT_BULKHEAD: f32 = -42.0;
pub const FORE_BULKHEAD: f32 = 30.0;
/// The stair halls lie between these two distances from amidships, and the cabins within the first.
pub const HALLS: [f32; 2] = [24.0, 30.0];
pub const CABIN_WIDTH: f32 = 3.0;
pub const HALF_CORRIDOR: f32 = 1.3;

/// The thickness of the sides and the decks, and of the other walls.
pub const PLATE: f32 = 0.15;
pub const PARTITION: f32 = 0.1;
/// Decks and bulkheads end just inside the outer skin, so that they never show through it.
pub const INSIDE: f32 = HALF_BEAM - 0.004;

pub const ANTIFOULING: Paint = Paint::new(Finish::Waxed, 0x8f2f26);
pub const NAVY: Paint = Paint::new(Finish::Gloss, 0x173f73);
pub const WHITE: Paint = Paint::new(Finish::Gloss, 0xf4f4ef);
pub const ORANGE: Paint = Paint::new(Finish::Gloss, 0xf0661c);
pub const CREAM: Paint = Paint::new(Finish::Matt, 0xffe8c0);
pub const CEILING: Paint = Paint::new(Finish::Matt, 0xffe9c4);
pub const VENEER: Paint = Paint::new(Finish::Matt, 0xf0c088);
pub const DECK_GREEN: Paint = Paint::new(Finish::Matt, 0x4f7f68);
pub const ASPHALT: Paint = Paint::new(Finish::Matt, 0x6a7076);
pub const TEAL: Paint = Paint::new(Finish::Matt, 0x2f7f8c);
pub const WINE: Paint = Paint::new(Finish::Matt, 0x9c4048);
pub const TINTED: Paint = Paint::new(Finish::ThickGlass, 0x2a4d66);
