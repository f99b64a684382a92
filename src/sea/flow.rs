//! What a step of flooding reports, for particles and sound.

/// A way that water takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    /// An index into [`Hull::openings`](crate::hull::Hull::openings).
    Opening(usize),
    /// An index into [`Leaks::breaches`](super::Leaks::breaches).
    Breach(usize),
}

/// The water that passes one opening or breach, in the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flow {
    /// What it passes.
    pub passage: Passage,
    /// The space on the inner side.
    pub space: usize,
    /// The space on the other side, or `None` for the sea.
    pub beyond: Option<usize>,
    /// The cubic metres a second that enter `space`. It is negative when they leave.
    pub rate: f64,
    /// Where most of it passes.
    pub position: [f64; 3],
    /// Its velocity there, relative to the boat.
    pub velocity: [f64; 3],
}

/// Water that leaves an opening or a breach into the air, and falls. A long rim has several.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jet {
    /// The space that it falls into, or `None` if it falls overboard.
    pub space: Option<usize>,
    /// In cubic metres a second.
    pub rate: f64,
    /// The middle of where it starts, in the world.
    pub position: [f64; 3],
    /// From one side of it to the other.
    pub width: [f64; 3],
    /// From its lower edge to its upper.
    pub height: f64,
    /// Its velocity at the start, relative to the boat.
    pub velocity: [f64; 3],
    /// The world height of the water or the floor on which it lands.
    pub landing: f64,
}
