//! Files that a command writes: whole or not at all, and never over something that it read.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use dryhull::atomic_file;

use crate::terminal;

/// A place that has been checked, before the work that fills it.
pub struct Output {
    path: PathBuf,
    resolved: PathBuf,
    is_stdout: bool,
}

impl Output {
    pub fn new(path: &Path) -> Result<Self> {
        let name = path.display();
        ensure!(!path.is_dir(), "{name}: this is a folder. Name a file in it");
        let resolved =
            atomic_file::destination(path).with_context(|| format!("{name}: its folder cannot be opened"))?;
        let is_stdout = is_stdout(path);
        if is_stdout {
            terminal::report_on_stderr();
        }
        Ok(Self { path: path.into(), resolved, is_stdout })
    }

    /// Fails if this is one of `inputs`, however either is spelled.
    pub fn spare(&self, inputs: &[PathBuf]) -> Result<()> {
        let is_input = inputs.iter().flat_map(atomic_file::destination).any(|input| input == self.resolved);
        ensure!(
            !is_input,
            "{}: this command uses that file already, so it will not write over it",
            self.path.display()
        );
        Ok(())
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        // Past the limit on a file's size, this signal would end the program with its temporary file left.
        // SAFETY: no handler is installed.
        #[cfg(unix)]
        unsafe {
            libc::signal(libc::SIGXFSZ, libc::SIG_IGN)
        };
        let written = if self.is_stdout {
            io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())
        } else {
            atomic_file::write(&self.path, bytes)
        };
        written.with_context(|| format!("{}: cannot write it", self.path.display()))
    }
}

/// Has `write` fill a file in the current folder, under a name that no file had.
pub fn write_new(stem: &str, extension: &str, write: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let mut number = 1;
    let path = loop {
        let path = PathBuf::from(format!("{stem}-{number}.{extension}"));
        match File::create_new(&path) {
            Ok(_) => break path,
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(error).with_context(|| format!("{}: cannot write it", path.display())),
        }
    };
    // The file is still empty after a failure, and that failure is the one to report.
    write(&path).inspect_err(|_| drop(std::fs::remove_file(&path)))?;
    Ok(path)
}

/// Parses the path of an output. Under another format's name it would mislead whatever opens it.
pub fn path(extension: &'static str) -> impl TypedValueParser<Value = PathBuf> {
    const FORMATS: [&str; 17] = [
        "bmp", "dryhull", "exr", "fbx", "gif", "glb", "gltf", "jpeg", "jpg", "mp4", "obj", "png", "stl", "tga", "tiff",
        "toml", "webp",
    ];
    PathBufValueParser::new().try_map(move |path| {
        let given = path.extension().unwrap_or_default();
        let misleads = FORMATS.iter().any(|&format| format != extension && given.eq_ignore_ascii_case(format));
        if misleads { Err(format!("this output is a .{extension} file")) } else { Ok(path) }
    })
}

/// Whether the standard output is this file or pipe. A terminal or the null device can take both.
#[cfg(unix)]
fn is_stdout(path: &Path) -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    let stdout = io::stdout().as_fd().try_clone_to_owned().and_then(|stdout| File::from(stdout).metadata());
    let (Ok(stdout), Ok(file)) = (stdout, path.metadata()) else { return false };
    (stdout.dev(), stdout.ino()) == (file.dev(), file.ino()) && !file.file_type().is_char_device()
}

#[cfg(not(unix))]
fn is_stdout(_: &Path) -> bool {
    false
}
