//! Reads and bakes a file on another thread, so that the scene on screen keeps running.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};

use crate::input::{Input, Loaded};

pub struct Loading {
    pub name: String,
    /// The bits of the share that is done.
    progress: Arc<AtomicU32>,
    thread: JoinHandle<Result<(Input, Loaded)>>,
}

impl Loading {
    pub fn start(input: Input) -> Self {
        let name = input.path().display().to_string();
        let progress = Arc::new(AtomicU32::new(0));
        let reported = Arc::clone(&progress);
        let thread = thread::spawn(move || {
            let loaded = input.load(&|share| reported.store(share.to_bits(), Ordering::Relaxed))?;
            loaded.decode_textures();
            Ok((input, loaded))
        });
        Self { name, progress, thread }
    }

    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.load(Ordering::Relaxed))
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn finish(self) -> Result<(Input, Loaded)> {
        self.thread.join().map_err(|_| anyhow!("{}: loading it failed unexpectedly", self.name))?
    }
}
