//! The `dryhull` program, run as a user runs it.

#![cfg(target_os = "linux")]

mod bake;
mod bench;
mod check;
mod desktop;
mod faults;
mod files;
mod folder;
mod models;
mod render;
mod renderdoc;
mod simulate;
mod usage;
mod viewer;
