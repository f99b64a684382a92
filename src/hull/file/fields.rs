//! How each of a hull's types is laid out in the file.

use super::error::FormatError;
use crate::hull::parts::Ids;
use crate::hull::volume::Record;
use crate::hull::{Bounds, Figures, Hull, Mesh, Opening, OpeningKind, Space, Up, Volume};

pub(super) fn ensure(holds: bool, fault: &'static str) -> Result<(), FormatError> {
    if holds { Ok(()) } else { Err(FormatError::Damaged(fault)) }
}

/// Something with a place in the file. One list of fields serves reading and writing.
pub(super) trait Field: Sized {
    fn write(&self, out: &mut Vec<u8>);
    fn read(bytes: &mut &[u8]) -> Result<Self, FormatError>;
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], FormatError> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(FormatError::Damaged("a field runs past the end"))?;
    *bytes = rest;
    Ok(*taken)
}

impl Field for u8 {
    fn write(&self, out: &mut Vec<u8>) {
        out.push(*self);
    }

    fn read(bytes: &mut &[u8]) -> Result<Self, FormatError> {
        take(bytes).map(Self::from_le_bytes)
    }
}

impl Field for u32 {
    fn write(&self, out: &mut Vec<u8>) {
        out.extend(self.to_le_bytes());
    }

    fn read(bytes: &mut &[u8]) -> Result<Self, FormatError> {
        take(bytes).map(Self::from_le_bytes)
    }
}

impl Field for f32 {
    fn write(&self, out: &mut Vec<u8>) {
        self.to_bits().write(out);
    }

    fn read(bytes: &mut &[u8]) -> Result<Self, FormatError> {
        let number = Self::from_bits(u32::read(bytes)?);
        ensure(number.is_finite(), "a number is not finite").map(|()| number)
    }
}

impl Field for [[f64; 4]; 4] {
    fn write(&self, out: &mut Vec<u8>) {
        out.extend(self.as_flattened().iter().flat_map(|number| number.to_le_bytes()));
    }

    fn read(bytes: &mut &[u8]) -> Result<Self, FormatError> {
        let numbers = bytemuck::cast::<[u8; 128], [[[u8; 8]; 4]; 4]>(take(bytes)?);
        Ok(numbers.map(|column| column.map(f64::from_le_bytes)))
    }
}

impl<T: Field> Field for [T; 3] {
    fn write(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|item| item.write(out));
    }

    fn read(bytes: &mut &[u8]) -> Result<Self, FormatError> {
        Ok([T::read(bytes)?, T::read(bytes)?, T::read(bytes)?])
    }
}

/// All bits set stand for none.
impl Field for Option<u32> {
    fn write(&self, out: &mut Vec<u8>) {
        self.unwrap_or(u32::MAX).write(out);
    }

    fn read(bytes: &mut &[u8]) -> Result<Self, FormatError> {
        Ok(Some(u32::read(bytes)?).filter(|&index| index != u32::MAX))
    }
}

impl Field for Record {
    fn write(&self, out: &mut Vec<u8>) {
        self.0.iter().for_each(|word| word.write(out));
    }

    fn read(bytes: &mut &[u8]) -> Result<Self, FormatError> {
        Ok(Self([u32::read(bytes)?, u32::read(bytes)?, f32::read(bytes)?.to_bits(), u32::read(bytes)?]))
    }
}

impl<T: Field> Field for Vec<T> {
    fn write(&self, out: &mut Vec<u8>) {
        (self.len() as u32).write(out);
        self.iter().for_each(|item| item.write(out));
    }

    // The list grows as items are read, so a false count reserves nothing.
    fn read(bytes: &mut &[u8]) -> Result<Self, FormatError> {
        (0..u32::read(bytes)?).map(|_| T::read(bytes)).collect()
    }
}

macro_rules! choices {
    ($type:ident { $($variant:ident = $code:literal),* $(; $indexed:ident = $last:literal)? }) => {
        impl Field for $type {
            fn write(&self, out: &mut Vec<u8>) {
                match self {
                    $(Self::$variant => out.push($code),)*
                    $(Self::$indexed(index) => {
                        out.push($last);
                        index.write(out);
                    })?
                }
            }

            fn read(bytes: &mut &[u8]) -> Result<Self, FormatError> {
                match u8::read(bytes)? {
                    $($code => Ok(Self::$variant),)*
                    $($last => Ok(Self::$indexed(Field::read(bytes)?)),)?
                    _ => Err(FormatError::Damaged("a kind is unknown")),
                }
            }
        }
    };
}

macro_rules! record {
    ($type:ident { $($field:ident),* $(; $($derived:ident),*)? }) => {
        impl Field for $type {
            fn write(&self, out: &mut Vec<u8>) {
                $(self.$field.write(out);)*
            }

            fn read(bytes: &mut &[u8]) -> Result<Self, FormatError> {
                Ok(Self { $($field: Field::read(bytes)?,)* $($($derived: Default::default()),*)? })
            }
        }
    };
}

pub(super) use record;

choices!(Up { Y = 0, Z = 1 });
choices!(OpeningKind { Top = 0, Window = 1, Glass = 2, End = 3, Doorway = 4; Door = 5 });
record!(Bounds { min, max });
record!(Mesh { positions, triangles });
record!(Figures { bounds, enclosed_volume, centroid, rim_height, floor_height });
record!(Volume { origin, heading, cell, size, caps, records });
record!(Space { capacity, centroid, bounds, surround });
record!(Opening { space, beyond, kind, centre, normal, area, sill, rim, pane });
record!(Ids { spaces, openings, next; changes });
record!(Hull { up, figures, volume, flat_lid, sheer_lid, spaces, openings; pieces, ids });
