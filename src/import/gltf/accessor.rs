//! Typed elements of a buffer view. They are checked once and then read in place, so primitives that
//! share one large vertex array each pay only for the vertices that they use.

use std::borrow::Cow;

use ::gltf::json::accessor::ComponentType;
use ::gltf::json::validation::Checked::Valid;
use ::gltf::json::{self, Index};

use super::buffers::Buffers;
use super::document::{get, size};
use crate::import::Result;

pub struct Accessor<'a> {
    pub count: usize,
    /// `None` stands for zeros.
    dense: Option<Elements<'a>>,
    /// The indices of the elements that are replaced, in rising order, and their values.
    sparse: Option<(Vec<u32>, Elements<'a>)>,
    format: Format,
}

#[derive(Clone, Copy)]
struct Format {
    component: ComponentType,
    components: usize,
    normalized: bool,
}

struct Elements<'a> {
    bytes: Cow<'a, [u8]>,
    stride: usize,
}

impl<'a> Accessor<'a> {
    pub fn open(buffers: &'a Buffers, index: Index<json::Accessor>) -> Result<Self> {
        let source = get(&buffers.document.accessors, index, "accessor")?;
        let format = Format::of(source)?;
        let elements = |view, offset: usize, count: usize, format: Format| {
            let bytes = buffers.view(view)?;
            let width = format.component.size() * format.components;
            let stride =
                buffers.document.buffer_views[view.value()].byte_stride.map_or(0, |stride| stride.0).max(width);
            let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(width));
            match bytes.get(offset..offset.saturating_add(length)) {
                Some(bytes) => Ok(Elements { bytes: bytes.into(), stride }),
                None => Err(format!("accessor {index} claims {count} elements, more than its buffer view holds")),
            }
        };
        let count = size(source.count);
        let dense = source.buffer_view.map(|view| elements(view, source.byte_offset.map_or(0, size), count, format));
        let sparse = source.sparse.as_ref().map(|json::accessor::sparse::Sparse { count, indices, values, .. }| {
            let Valid(component) = indices.component_type else {
                return Err(format!("accessor {index} has sparse indices of an unknown type"));
            };
            let count = size(*count);
            let scalar = Format { component: component.0, components: 1, normalized: false };
            let dense = Some(elements(indices.buffer_view, size(indices.byte_offset), count, scalar)?);
            let indices = Self { count, dense, sparse: None, format: scalar }.integers().collect();
            Ok((indices, elements(values.buffer_view, size(values.byte_offset), count, format)?))
        });
        Ok(Self { count, dense: dense.transpose()?, sparse: sparse.transpose()?, format })
    }

    /// Values that a codec has decoded, which stand for the elements of `source`.
    pub fn decoded(source: &json::Accessor, count: usize, read: impl Fn(usize) -> Vec<f32>) -> Result<Self> {
        let stored = Format::of(source)?;
        let values: Vec<f32> = read(stored.components).into_iter().map(|raw| stored.scale(raw.into())).collect();
        let bytes = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        let format = Format { component: ComponentType::F32, normalized: false, ..stored };
        Ok(Self { count, dense: Some(Elements { bytes, stride: 4 * format.components }), sparse: None, format })
    }

    /// How many elements the file spells out. The rest are zeros, which cost a file nothing to claim.
    pub fn stored(&self) -> usize {
        if self.dense.is_some() { self.count } else { self.sparse.as_ref().map_or(0, |(indices, _)| indices.len()) }
    }

    /// An element below `count`. Components that it lacks are 1, as a colour's alpha is.
    pub fn get<const N: usize>(&self, element: usize) -> [f32; N] {
        let bytes = self.bytes(element);
        let component = |index| bytes.map_or(0.0, |bytes| self.format.scale(self.format.raw(bytes, index)));
        std::array::from_fn(|index| if index < self.format.components { component(index) } else { 1.0 })
    }

    pub fn integers(&self) -> impl Iterator<Item = u32> {
        (0..self.count).map(|element| self.bytes(element).map_or(0, |bytes| self.format.raw(bytes, 0) as u32))
    }

    fn bytes(&self, element: usize) -> Option<&[u8]> {
        let sparse = self.sparse.as_ref();
        let replaced =
            sparse.and_then(|(indices, values)| Some((values, indices.binary_search(&(element as u32)).ok()?)));
        let (elements, index) = replaced.or(self.dense.as_ref().map(|dense| (dense, element)))?;
        Some(&elements.bytes[index * elements.stride..])
    }
}

impl Format {
    fn of(source: &json::Accessor) -> Result<Self> {
        let (Valid(component), Valid(shape)) = (source.component_type, source.type_) else {
            return Err("an accessor has an unknown type".into());
        };
        Ok(Self { component: component.0, components: shape.multiplicity(), normalized: source.normalized })
    }

    fn raw(self, element: &[u8], component: usize) -> f64 {
        let bytes = &element[component * self.component.size()..];
        match self.component {
            ComponentType::I8 => bytes[0].cast_signed().into(),
            ComponentType::U8 => bytes[0].into(),
            ComponentType::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            ComponentType::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            ComponentType::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
            ComponentType::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        }
    }

    fn scale(self, raw: f64) -> f32 {
        let full: f64 = match self.component {
            ComponentType::I8 if self.normalized => i8::MAX.into(),
            ComponentType::U8 if self.normalized => u8::MAX.into(),
            ComponentType::I16 if self.normalized => i16::MAX.into(),
            ComponentType::U16 if self.normalized => u16::MAX.into(),
            _ => return raw as f32,
        };
        (raw / full).max(-1.0) as f32
    }
}
