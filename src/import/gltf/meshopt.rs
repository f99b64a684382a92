//! Buffer views that meshoptimizer has compressed.

use ::gltf::json::{self, Index};
use ::meshopt::ffi;
use serde::Deserialize;

use crate::import::{MAX_TRIANGLES, Result};

/// The codecs' best case is one byte for 256 elements of 4 bytes.
const MAX_RATIO: usize = 1024;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Compressed {
    pub buffer: Index<json::Buffer>,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: Mode,
    #[serde(default)]
    filter: Filter,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

impl Compressed {
    pub fn decode(&self, source: &[u8]) -> Result<Vec<u8>> {
        let Self { count, byte_stride: stride, mode, filter, .. } = *self;
        // The C++ side asserts these, and an assertion would end the process.
        let allowed = match (mode, filter) {
            (Mode::Attributes, Filter::None | Filter::Exponential) => (4..=256).contains(&stride) && stride % 4 == 0,
            (Mode::Attributes, Filter::Octahedral | Filter::Color) => matches!(stride, 4 | 8),
            (Mode::Attributes, Filter::Quaternion) => stride == 8,
            (Mode::Triangles, Filter::None) => matches!(stride, 2 | 4) && count % 3 == 0,
            (Mode::Indices, Filter::None) => matches!(stride, 2 | 4),
            _ => false,
        };
        if !allowed {
            return Err(format!("meshopt's mode and filter do not allow {count} elements of {stride} bytes"));
        }
        if count > 3 * MAX_TRIANGLES || count.saturating_mul(stride) / MAX_RATIO > source.len() {
            return Err(format!("{} compressed bytes claim {count} elements of {stride} bytes", source.len()));
        }

        let decode = match mode {
            Mode::Attributes => ffi::meshopt_decodeVertexBuffer,
            Mode::Triangles => ffi::meshopt_decodeIndexBuffer,
            Mode::Indices => ffi::meshopt_decodeIndexSequence,
        };
        // Words, because the decoders write whole indices and components.
        let mut words = bytemuck::try_zeroed_vec::<u32>((count * stride).div_ceil(4)).map_err(|()| "out of memory")?;
        let target = words.as_mut_ptr().cast();
        // SAFETY: the target holds `count` elements of `stride` bytes, and the decoders check the source's length.
        if unsafe { decode(target, count, stride, source.as_ptr(), source.len()) } != 0 {
            return Err("the meshopt data is damaged".into());
        }
        // SAFETY: the same target, with a stride that the filter allows.
        unsafe {
            match filter {
                Filter::None => {}
                Filter::Octahedral => ffi::meshopt_decodeFilterOct(target, count, stride),
                Filter::Quaternion => ffi::meshopt_decodeFilterQuat(target, count, stride),
                Filter::Exponential => ffi::meshopt_decodeFilterExp(target, count, stride),
                Filter::Color => ffi::meshopt_decodeFilterColor(target, count, stride),
            }
        }
        Ok(bytemuck::cast_slice(&words)[..count * stride].to_vec())
    }
}
