//! The `dryhull` program: shows, bakes, checks, compares and times the techniques.

mod bake;
mod bench;
mod check;
mod compare;
mod device;
mod info;
mod input;
mod look;
mod output;
mod picture;
mod render;
mod scene_flags;
mod sheet;
mod simulate;
mod terminal;
mod trial;
mod values;
mod viewer;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const AFTER_HELP: &str = "\
Examples:
  dryhull view boat.glb                   See your boat afloat
  dryhull check boat.glb                  Count its wrong pixels
  dryhull bake boat.glb -o boat.dryhull   Write the hull to ship with your game
  dryhull render storm -o storm.png       Draw a built-in scene, with no display

Exit codes: 0 success, 1 failure, 2 wrong usage.";

/// Keeps the sea out of open boats. With no command, opens the viewer.
#[derive(Parser)]
#[command(name = "dryhull", version, after_help = AFTER_HELP)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Open the viewer
    View(viewer::Args),
    /// Render a picture or an animation, with no display
    Render(render::Args),
    /// Bake a model into a hull, and say what was found
    Bake(bake::Args),
    /// Count wrong pixels against the reference. Exits with 1 if the chosen technique has any
    Check(check::Args),
    /// Draw techniques against situations on one labelled sheet
    Compare(compare::Args),
    /// Float and flood a scene's boats with no picture, and say where they and their water are
    Simulate(simulate::Args),
    /// Time the techniques, and the methods that other engines use
    Bench(bench::Args),
    /// List the devices and what this machine lacks, or describe a model or a hull
    Info(info::Args),
}

/// A mistake on the command line that only shows once the input is known.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct WrongUsage(String);

fn main() -> ExitCode {
    let result = match CommandLine::parse_from(arguments()).command {
        Command::View(args) => viewer::run(&args),
        Command::Render(args) => render::run(&args),
        Command::Bake(args) => bake::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Simulate(args) => simulate::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Info(args) => info::run(&args),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    terminal::note(format_args!("error: {}", terminal::describe(&error)));
    ExitCode::from(if error.is::<WrongUsage>() { 2 } else { 1 })
}

/// The arguments, with `view` put in where they start with nothing, an input or a flag of the viewer's.
/// Any other word stays a mistyped command.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    let is_for_viewer = |first: &OsString| match first.to_str() {
        Some("-h" | "--help" | "-V" | "--version" | "help") => false,
        Some(word) if CommandLine::command().find_subcommand(word).is_some() => false,
        word => {
            word.is_some_and(|word| word.starts_with("--") || input::is_built_in(word)) || Path::new(first).is_file()
        }
    };
    if arguments.get(1).is_none_or(is_for_viewer) {
        arguments.insert(arguments.len().min(1), "view".into());
    }
    arguments
}
