//! What is wrong with a value in a scene, and the checks that say so.

use std::fmt;
use std::ops::RangeInclusive;

use crate::sea::WaveError;

/// Positions stay exact to a micrometre this far out.
pub(super) const PLACE: RangeInclusive<f64> = -1e9..=1e9;

/// A step on the way from the top of a file to a value.
#[derive(Clone, Copy, Debug)]
pub(super) enum Key {
    Name(&'static str),
    Index(usize),
}

/// What is wrong, and under which key.
#[derive(Debug)]
pub(super) struct Problem {
    pub keys: Vec<Key>,
    cause: String,
}

pub(super) type Checked = Result<(), Problem>;

impl Problem {
    pub fn new(key: &'static str, cause: impl ToString) -> Self {
        Self { keys: vec![Key::Name(key)], cause: cause.to_string() }
    }

    /// The same problem, seen from outside one table of an array of tables.
    pub fn in_entry(mut self, table: &'static str, index: usize) -> Self {
        self.keys.splice(0..0, [Key::Name(table), Key::Index(index)]);
        Self { cause: format!("{table} {index}: {}", self.cause), ..self }
    }

    pub fn in_table(mut self, table: &'static str) -> Self {
        self.keys.insert(0, Key::Name(table));
        Self { cause: format!("{table}: {}", self.cause), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.cause)
    }
}

impl From<WaveError> for Problem {
    fn from(error: WaveError) -> Self {
        match error {
            WaveError::OutOfRange { wave: Some(index), key, .. } => Self::new(key, error).in_entry("wave", index),
            WaveError::OutOfRange { wave: None, key, .. } => Self::new(key, error).in_table("wind"),
            _ => Self::new("wave", error),
        }
    }
}

pub(super) fn rotation(quaternion: [f64; 4]) -> Checked {
    within("rotation", quaternion, -1e6..=1e6)?;
    let cause = "`rotation` is a quaternion x, y, z, w and cannot be zero; [0, 0, 0, 1] is no rotation";
    require("rotation", quaternion.iter().any(|part| part.abs() > 1e-6), cause)
}

pub(super) fn each<T>(table: &'static str, entries: &[T], check: impl Fn(&T) -> Checked) -> Checked {
    entries.iter().enumerate().try_for_each(|(index, entry)| check(entry).map_err(|fault| fault.in_entry(table, index)))
}

pub(super) fn within(
    key: &'static str,
    values: impl IntoIterator<Item = impl Into<f64>>,
    range: RangeInclusive<f64>,
) -> Checked {
    values.into_iter().map(Into::into).try_for_each(|value| {
        let cause = format_args!("`{key}` holds {value:?}, but must be from {} to {}", range.start(), range.end());
        require(key, range.contains(&value), cause)
    })
}

pub(super) fn require(key: &'static str, holds: bool, cause: impl fmt::Display) -> Checked {
    if holds { Ok(()) } else { Err(Problem::new(key, cause)) }
}
