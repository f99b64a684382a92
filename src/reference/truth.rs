//! What the judge may be told about a model, in place of what the ray rule finds.

use std::ops::Range;

/// What a point must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Must {
    /// No sea may be drawn there.
    Dry,
    /// The sea must be drawn there.
    Sea,
}

/// The spaces of a model that are known for certain, such as those of a generated one. Points and directions are in
/// the model's upright frame.
pub trait Truth: Send + Sync {
    /// What a point must be, or `None` where it may be either.
    fn must_be(&self, point: [f64; 3]) -> Option<Must>;

    /// The parts of `span` on which the line `from + t * direction` is so near an open top or an open end that the
    /// cap may lie there. Windows and doorways have none.
    fn open_spans(&self, from: [f64; 3], direction: [f64; 3], span: Range<f64>) -> Vec<Range<f64>>;
}
