//! Reading and writing scene files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use serde::Deserialize;
use toml::de::{DeTable, DeValue};

use super::check;
use super::problem::{Key, Problem};
use super::{BoatEntry, Scene, SceneError, builtin};
use crate::atomic_file;

/// Room for the most boats that a scene may hold.
const MAX_BYTES: u64 = 64 << 20;

impl Scene {
    /// The most pixels along a side of a picture.
    pub const MAX_SIDE: u32 = 16_384;

    /// Reads and checks a scene file. Its paths come back joined to the file's folder.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        let path = path.as_ref();
        let bytes = read(path).map_err(|error| SceneError::file(path, error))?;
        Self::parse(&String::from_utf8_lossy(&bytes), path)
    }

    /// Reads and checks a scene's text, as if it were in the file `path`.
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self, SceneError> {
        let path = path.as_ref();
        let error = |offset: Option<usize>, cause: String| {
            let line = offset.map(|offset| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count());
            SceneError::File { path: path.into(), line, cause }
        };
        if text.contains('\0') {
            return Err(error(None, "it is not UTF-8 text: a scene file is TOML, saved as UTF-8".into()));
        }
        let parser_error = |fault: toml::de::Error| {
            let offset = fault.span().map(|span| span.start);
            error(offset, explain(fault.message(), offset.map_or("", |offset| line_at(text, offset))))
        };
        let root = DeTable::parse(text).map_err(parser_error)?;
        if let Some((offset, cause)) = miscounted(root.get_ref(), 2) {
            return Err(error(Some(offset), cause));
        }
        let mut scene = Self::deserialize(toml::Deserializer::from(root)).map_err(parser_error)?;
        check::scene(&scene)
            .and_then(|()| scene.find_files(path.parent().unwrap_or(Path::new(""))))
            .map_err(|problem| error(locate(text, &problem.keys), problem.to_string()))?;
        Ok(scene)
    }

    /// Writes a scene file, with its paths made relative to it. A failure leaves an earlier file whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SceneError> {
        let path = path.as_ref();
        let write = || -> io::Result<()> {
            let folder = std::path::absolute(path)?.parent().map_or(Ok(PathBuf::new()), Path::canonicalize)?;
            let mut scene = self.clone();
            for (_, file) in scene.boats.iter_mut().flat_map(BoatEntry::files_mut) {
                *file = relative(&real_folder(file)?, &folder);
            }
            atomic_file::write(path, toml::to_string(&scene).map_err(io::Error::other)?.as_bytes())
        };
        write().map_err(|error| SceneError::file(path, error))
    }

    fn find_files(&mut self, folder: &Path) -> Result<(), Problem> {
        for (index, boat) in self.boats.iter_mut().enumerate() {
            for (key, file) in boat.files_mut() {
                *file = find(file, folder).map_err(|cause| Problem::new(key, cause).in_entry("boat", index))?;
            }
        }
        Ok(())
    }
}

impl BoatEntry {
    fn files_mut(&mut self) -> impl Iterator<Item = (&'static str, &mut PathBuf)> {
        let model = builtin::name(&self.model).is_none().then_some(&mut self.model);
        let (hull, lid, dry) = (self.hull.as_mut(), self.lid_mesh.as_mut(), self.dry_mesh.as_mut());
        let files = [("model", model), ("hull", hull), ("lid_mesh", lid), ("dry_mesh", dry)];
        files.into_iter().filter_map(|(key, file)| Some((key, file?)))
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(io::Error::other(format!("it is over {} MiB, the limit for a scene file", MAX_BYTES >> 20)));
    }
    Ok(bytes)
}

const BACKSLASHES: &str =
    "between double quotes a backslash starts an escape, so write a path with / or in 'single quotes'";

/// The file that a path in a scene stands for. Scenes written on Windows have backslashes.
fn find(written: &Path, folder: &Path) -> Result<PathBuf, String> {
    let text = written.to_string_lossy();
    let [literal, slashed] = [folder.join(written), folder.join(text.replace('\\', "/"))];
    if literal.exists() {
        Ok(literal)
    } else if slashed.exists() {
        Ok(slashed)
    } else if text.contains(char::is_control) {
        Err(format!("there is no file {text:?}: {BACKSLASHES}"))
    } else {
        Err(format!("there is no file {}", slashed.display()))
    }
}

/// The first list of the wrong length, with its offset. The parser would drop extra numbers in silence,
/// and decimal commas make those. `size` is the length of that key's list in this table.
fn miscounted(table: &DeTable, size: usize) -> Option<(usize, String)> {
    table.iter().find_map(|(key, value)| {
        let (key, items) = (&**key.get_ref(), value.get_ref().as_array().map_or(&[][..], |items| items));
        let (lists, wanted) = match key {
            "size" => (std::slice::from_ref(value), size),
            "eye" | "target" | "position" | "velocity" | "spin" | "centre" | "center" => {
                (std::slice::from_ref(value), 3)
            }
            "rotation" => (std::slice::from_ref(value), 4),
            "wake" => (items, 5),
            "droplets" => (items, 9),
            _ => return items.iter().chain([value]).find_map(|item| miscounted(item.get_ref().as_table()?, 3)),
        };
        lists.iter().find_map(|list| {
            let found = list.get_ref().as_array()?.len();
            let what = if key == "rotation" { ", a quaternion x, y, z, w," } else { "" };
            (found != wanted)
                .then(|| (list.span().start, format!("`{key}` needs {wanted} numbers{what} and has {found}")))
        })
    })
}

/// The parser's message, with the line that it is about, since it may not name the key.
fn explain(message: &str, line: &str) -> String {
    let advice = match line.trim() {
        "[boat]" | "[wave]" | "[boat.breach]" | "[boat.event]" => {
            format!("; there can be several, so write `[{}]`", line.trim())
        }
        _ if line.contains('\\') && line.contains('"') => format!("; {BACKSLASHES}"),
        _ => String::new(),
    };
    let quoted: String = line.trim().chars().filter(|letter| !letter.is_control()).take(80).collect();
    if quoted.is_empty() { message.into() } else { format!("{message}, in `{quoted}`{advice}") }
}

fn line_at(text: &str, offset: usize) -> &str {
    let start = text.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
    text[start..].lines().next().unwrap_or("")
}

/// Where the value under `keys` starts, or else the nearest table that should hold it.
fn locate(text: &str, keys: &[Key]) -> Option<usize> {
    let root = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    let found = keys.iter().scan(&root, |value, key| {
        let next = match *key {
            Key::Name(name) => value.get(name),
            Key::Index(index) => value.get(index),
        }?;
        *value = next.get_ref();
        Some(next.span().start)
    });
    found.last()
}

/// An absolute path to a file with no link among its folders. The file itself may be one, since a
/// model's textures lie beside its name.
fn real_folder(file: &Path) -> io::Result<PathBuf> {
    let file = std::path::absolute(file)?;
    match (file.parent(), file.file_name()) {
        (Some(folder), Some(name)) => Ok(folder.canonicalize()?.join(name)),
        _ => Ok(file),
    }
}

/// The way from `folder` to `file`, both absolute.
fn relative(file: &Path, folder: &Path) -> PathBuf {
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return file.into();
    }
    folder.components().skip(shared).map(|_| Component::ParentDir).chain(file.components().skip(shared)).collect()
}
