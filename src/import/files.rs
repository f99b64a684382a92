//! The one way in which importers read anything: local, regular files, up to a total size.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fs::{self, File};
use std::hash::Hash;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{MAX_BYTES, Model, Result, Texture, Wrap};

pub struct Files {
    folder: PathBuf,
    bytes_left: Cell<u64>,
    paths: RefCell<Vec<PathBuf>>,
}

impl Files {
    /// References are relative to the folder of `model`.
    pub fn beside(model: &Path) -> Self {
        let folder = model.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        Self { folder: folder.into(), bytes_left: MAX_BYTES.into(), paths: RefCell::default() }
    }

    /// Every file that was read, the model first.
    pub fn into_paths(self) -> Vec<PathBuf> {
        self.paths.into_inner()
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        // Before opening it, since opening a pipe waits for a writer.
        let metadata = fs::metadata(path).map_err(|error| error.to_string())?;
        if !metadata.is_file() {
            return Err("not a regular file".into());
        }
        let length = metadata.len();
        let mut bytes = self.reserve(length)?;
        File::open(path)
            .and_then(|file| file.take(length).read_to_end(&mut bytes))
            .map_err(|error| error.to_string())?;
        self.paths.borrow_mut().push(path.into());
        if bytes.is_empty() {
            return Err("the file is empty".into());
        }
        if bytes.trim_ascii_start().starts_with(b"version https://git-lfs") {
            return Err("this is a Git LFS pointer, not the file itself: run `git lfs pull`".into());
        }
        Ok(bytes)
    }

    /// Takes an embedded file out of another. It counts again, since many can claim the same bytes.
    pub fn copy(&self, embedded: &[u8]) -> Result<Vec<u8>> {
        let mut bytes = self.reserve(embedded.len() as u64)?;
        bytes.extend_from_slice(embedded);
        Ok(bytes)
    }

    fn reserve(&self, length: u64) -> Result<Vec<u8>> {
        let left = self.bytes_left.get().checked_sub(length);
        self.bytes_left.set(left.ok_or_else(|| format!("a model's files may hold {} GiB in all", MAX_BYTES >> 30))?);
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(length as usize).map_err(|error| error.to_string())?;
        Ok(bytes)
    }

    /// Reads what a glTF file's URI names.
    pub fn read_uri(&self, uri: &str) -> Result<Vec<u8>> {
        if let Ok(url) = data_url::DataUrl::process(uri) {
            return url.decode_to_vec().map(|(bytes, _)| bytes).map_err(|error| format!("damaged base64: {error}"));
        }
        // Not every exporter escapes a percent sign in a name.
        let decoded = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        self.read(&self.locate(&decoded).or_else(|_| self.locate(uri))?)
    }

    /// Finds a file by a path that may have been written on another machine.
    pub fn locate(&self, reference: &str) -> Result<PathBuf> {
        let reference = reference.trim_matches('"').replace('\\', "/");
        let reference = reference.strip_prefix("file://").unwrap_or(&reference);
        if reference.contains("://") {
            return Err("only local files are read: download it, and refer to it by its path".into());
        }
        // Windows takes two leading slashes as a network share.
        let as_written = self.folder.join(reference);
        if !reference.starts_with("//") && as_written.exists() {
            return Ok(as_written);
        }
        let name = reference.rsplit('/').next().unwrap_or_default();
        let folders = ["", "textures", "Textures"].map(|folder| self.folder.join(folder));
        let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
        let matches = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
        matches.map(|entry| entry.path()).min().ok_or_else(|| "the file is missing".into())
    }
}

/// Reads each of a model's images once, and adds it to the model once for each way in which it is wrapped.
pub struct Textures<Key> {
    images: HashMap<Key, Option<Texture>>,
    indices: HashMap<(Key, [Wrap; 2]), usize>,
}

impl<Key> Default for Textures<Key> {
    fn default() -> Self {
        Self { images: HashMap::new(), indices: HashMap::new() }
    }
}

impl<Key: Copy + Eq + Hash> Textures<Key> {
    /// The image that `key` stands for, or else a warning. The first time, `read` gives its name and bytes.
    pub fn image(
        &mut self,
        key: Key,
        warnings: &mut Vec<String>,
        read: impl FnOnce() -> (String, Result<Vec<u8>>),
    ) -> Option<&Texture> {
        let image = self.images.entry(key).or_insert_with(|| {
            let (name, bytes) = read();
            let texture = bytes.and_then(|bytes| Texture::encoded(&name, bytes));
            texture.inspect_err(|cause| warnings.push(format!("texture {name:?} is left out: {cause}"))).ok()
        });
        image.as_ref()
    }

    /// The index among the model's textures of an [`image`](Self::image) that is wrapped this way.
    pub fn add(
        &mut self,
        key: Key,
        wrap: [Wrap; 2],
        model: &mut Model,
        read: impl FnOnce() -> (String, Result<Vec<u8>>),
    ) -> Option<usize> {
        let texture = self.image(key, &mut model.warnings, read)?.with_wrap(wrap);
        Some(*self.indices.entry((key, wrap)).or_insert_with(|| {
            model.textures.push(texture);
            model.textures.len() - 1
        }))
    }
}
