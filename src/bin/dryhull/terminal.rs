//! Messages and progress go to stderr, and reports to stdout.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use dryhull::scene::Progress;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

/// A bake that is over sooner than this shows no progress.
const PROGRESS_DELAY: Duration = Duration::from_secs(1);

static STDOUT_IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Keeps reports off stdout, because an output file goes there.
pub fn report_on_stderr() {
    STDOUT_IS_TAKEN.store(true, Ordering::Relaxed);
}

pub fn note(message: impl Display) {
    // With no stderr there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "dryhull: {}", printable(&message.to_string()));
}

pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// An error with its causes, but for those that it quotes itself.
pub fn describe(error: &anyhow::Error) -> String {
    let causes = error.chain().skip(1).map(ToString::to_string);
    causes.fold(error.to_string(), |text, cause| if text.contains(&cause) { text } else { format!("{text}: {cause}") })
}

/// A count with its thousands apart.
pub fn count(number: usize) -> String {
    indicatif::HumanCount(number as u64).to_string()
}

pub fn print(report: &(impl Serialize + Display), json: bool) -> Result<()> {
    let text = if json { serde_json::to_string_pretty(report)? } else { printable(&report.to_string()) };
    let out: &mut dyn Write =
        if STDOUT_IS_TAKEN.load(Ordering::Relaxed) { &mut io::stderr() } else { &mut io::stdout() };
    match writeln!(out, "{}", text.trim_end()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot print the report"),
    }
}

/// Shows a long bake as a bar on a terminal, and as a line for each tenth in a log.
pub fn with_progress<T>(work: impl FnOnce(Progress) -> T) -> T {
    let style = ProgressStyle::with_template("baking {wide_bar} {percent:>3}%");
    let bar = ProgressBar::new(100).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let (start, logged, on_terminal) = (Instant::now(), AtomicU64::new(0), io::stderr().is_terminal());
    let result = work(&|share| {
        let percent = (share * 100.0) as u64;
        if start.elapsed() >= PROGRESS_DELAY {
            bar.set_position(percent);
            if !on_terminal && percent < 100 && logged.fetch_max(percent / 10, Ordering::Relaxed) < percent / 10 {
                note(format_args!("baking: {percent}%"));
            }
        }
    });
    bar.finish_and_clear();
    result
}

/// Names come from files, and must not be able to steer the terminal.
fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}")
}

/// Gives each warning once, however many frames repeat it.
#[derive(Default)]
pub struct Warnings(HashSet<String>);

impl Warnings {
    pub fn give(&mut self, warnings: &[String]) {
        warnings.iter().filter(|&warning| self.0.insert(warning.clone())).for_each(warn);
    }
}
