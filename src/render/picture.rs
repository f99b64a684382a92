//! A finished picture in memory.

use super::Id;

/// Pixels in rows from the top: sRGB colour and an opaque alpha, a byte each.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    /// Width and height.
    pub size: [u32; 2],
    /// Four bytes for each pixel.
    pub rgba: Vec<u8>,
}

impl Picture {
    /// Each pixel in turn.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    /// What each pixel of an id picture shows. Under MSAA, that is what covers most of it.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = Id> + '_ {
        self.pixels().iter().map(|&[red, green, blue, _]| {
            let sky = 255_u8.saturating_sub(red).saturating_sub(green).saturating_sub(blue);
            let shares = [(red, Id::Solid), (green, Id::Foam), (blue, Id::Sea)];
            shares.into_iter().fold((sky, Id::Sky), |most, next| if next.0 > most.0 { next } else { most }).1
        })
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Picture").field("size", &self.size).finish_non_exhaustive()
    }
}
