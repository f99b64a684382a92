//! A folder to run the program in, with a boat and a scene to start from.

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;
use std::process::{Command, Output};

use dryhull::render::{Id, Picture};
use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_dryhull");
pub const LEAK: [u8; 4] = [255, 0, 255, 255];
pub const GAP: [u8; 4] = [0, 255, 255, 255];
pub const HOLE: [u8; 4] = [255, 255, 0, 255];

/// An open box, 4 by 1 by 2, with its floor at y = -0.5.
pub const TUB: &str = "o tub\nv -2 -0.5 -1\nv 2 -0.5 -1\nv 2 -0.5 1\nv -2 -0.5 1\nv -2 0.5 -1\nv 2 0.5 -1\nv 2 0.5 1\n\
    v -2 0.5 1\nf 1 2 3 4\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n";
/// The tub from above, where the middle of the picture is its floor.
pub const SCENE: &str = "size = [160, 120]\n[camera]\neye = [0.5, 5, 2]\ntarget = [0, 0, 0]\n\
    [[boat]]\nmodel = 'tub.obj'\nmotion = 'fixed'\ncells = 32\n";

pub struct Folder(TempDir);

impl Folder {
    /// It holds `tub.obj` and `tub.toml`.
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().expect("a temporary folder"));
        folder.write("tub.obj", TUB);
        folder.write("tub.toml", SCENE);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).expect("a writable folder");
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).expect("the file was written")
    }

    /// Another program, in this folder and with no display.
    pub fn tool(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    /// The program with these arguments, which have spaces between them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.tool(PROGRAM);
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Runs the program after a line of shell, such as one that sets a limit.
    pub fn run_after(&self, shell: &str, arguments: &str) -> Run {
        Run::of(self.tool("sh").args(["-c", &format!("{shell}; exec \"$0\" {arguments}"), PROGRAM]))
    }

    /// What `render` draws, under validation.
    #[track_caller]
    pub fn render(&self, arguments: &str) -> Picture {
        self.run(&format!("render {arguments} --validate -o rendered.png")).succeeds();
        self.picture("rendered.png")
    }

    #[track_caller]
    pub fn picture(&self, name: &str) -> Picture {
        self.pictures(name).swap_remove(0)
    }

    /// Each frame of a PNG file.
    #[track_caller]
    pub fn pictures(&self, name: &str) -> Vec<Picture> {
        let mut reader = png::Decoder::new(Cursor::new(self.read(name))).read_info().expect("a PNG file");
        let count = reader.info().animation_control.map_or(1, |animation| animation.num_frames);
        let mut rgb = vec![0; reader.output_buffer_size().expect("a small picture")];
        let frame = |_| {
            let info = reader.next_frame(&mut rgb).expect("a whole frame");
            let rgba = rgb.as_chunks().0.iter().flat_map(|&[red, green, blue]| [red, green, blue, 255]).collect();
            Picture { size: [info.width, info.height], rgba }
        };
        (0..count).map(frame).collect()
    }
}

#[derive(Debug)]
pub struct Run {
    /// `None` after a signal.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn of(command: &mut Command) -> Self {
        let output =
            command.output().unwrap_or_else(|error| panic!("{command:?} is needed; see `./run test`: {error}"));
        let Output { status, stdout, stderr } = output;
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { code: status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.ends(0, &[])
    }

    /// Asserts the exit code, and that stderr holds each of `words`.
    #[track_caller]
    pub fn ends(self, code: i32, words: &[&str]) -> Self {
        let is_right = self.code == Some(code) && words.iter().all(|word| self.stderr.contains(word));
        assert!(is_right, "expected exit {code} and {words:?}, not {:?}:\n{}{}", self.code, self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).expect("stdout is JSON and nothing else")
    }
}

pub fn count(picture: &Picture, id: Id) -> usize {
    picture.ids().filter(|&found| found == id).count()
}

pub fn painted(picture: &Picture, colour: [u8; 4]) -> usize {
    picture.pixels().iter().filter(|&&pixel| pixel == colour).count()
}

pub fn pixel(picture: &Picture, [x, y]: [u32; 2]) -> [u8; 4] {
    picture.pixels()[(y * picture.size[0] + x) as usize]
}

/// How many pixels differ by more than rounding would explain. With another size, all do.
pub fn difference(a: &Picture, b: &Picture) -> usize {
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 2);
    if a.size == b.size { a.pixels().iter().zip(b.pixels()).filter(differs).count() } else { a.pixels().len() }
}
