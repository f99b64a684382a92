//! Spray that is in the air.

/// A particle of spray.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Droplet {
    /// Its middle.
    pub position: [f64; 3],
    /// In metres a second.
    pub velocity: [f32; 3],
    /// In metres.
    pub radius: f32,
    /// Seconds since it was thrown.
    pub age: f32,
    /// The age at which it is gone.
    pub lifetime: f32,
}
