//! Buffers and their views, each read or decompressed once, and only if something needs it.

use std::cell::OnceCell;

use ::gltf::json::{self, Index};

use super::document::{Document, extension, get, size};
use super::meshopt::Compressed;
use crate::import::{Files, Result};

pub struct Buffers<'a> {
    pub document: &'a Document,
    pub files: &'a Files,
    /// A GLB file's binary chunk.
    chunk: Option<&'a [u8]>,
    loaded: Vec<OnceCell<Result<Vec<u8>>>>,
    decompressed: Vec<OnceCell<Result<Vec<u8>>>>,
}

impl<'a> Buffers<'a> {
    pub fn new(document: &'a Document, chunk: Option<&'a [u8]>, files: &'a Files) -> Self {
        let loaded = vec![OnceCell::new(); document.buffers.len()];
        Self { document, files, chunk, loaded, decompressed: vec![OnceCell::new(); document.buffer_views.len()] }
    }

    pub fn view(&self, index: Index<json::buffer::View>) -> Result<&[u8]> {
        let view = get(&self.document.buffer_views, index, "buffer view")?;
        let extensions = view.extensions.as_ref().map(|extensions| &extensions.others);
        let compressed = extension::<Compressed>(extensions, "EXT_meshopt_compression")?;
        let Some(compressed) = compressed.or(extension(extensions, "KHR_meshopt_compression")?) else {
            return self.range(view.buffer, view.byte_offset.map_or(0, size), size(view.byte_length));
        };
        let source = self.range(compressed.buffer, compressed.byte_offset, compressed.byte_length)?;
        let bytes = self.decompressed[index.value()].get_or_init(|| compressed.decode(source));
        bytes.as_deref().map_err(|cause| format!("buffer view {index}: {cause}"))
    }

    fn range(&self, index: Index<json::Buffer>, offset: usize, length: usize) -> Result<&[u8]> {
        let bytes = match &get(&self.document.buffers, index, "buffer")?.uri {
            None => self.chunk.ok_or_else(|| format!("buffer {index} has no data"))?,
            Some(uri) => {
                let bytes = self.loaded[index.value()].get_or_init(|| self.files.read_uri(uri));
                bytes.as_deref().map_err(|cause| format!("buffer {}: {cause}", self.name(index)))?
            }
        };
        bytes.get(offset..offset.saturating_add(length)).ok_or_else(|| {
            let (name, held) = (self.name(index), bytes.len());
            format!("buffer {name} is cut short: it holds {held} bytes, and a view claims {length} from {offset}")
        })
    }

    fn name(&self, index: Index<json::Buffer>) -> String {
        let uri = self.document.buffers[index.value()].uri.as_ref().filter(|uri| !uri.starts_with("data:"));
        uri.map_or_else(|| index.to_string(), |uri| format!("{uri:?}"))
    }
}
