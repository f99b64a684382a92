//! Checks on other people's models, which are not part of this repository.
//!
//! `DRYHULL_CORPUS` names a folder that holds `boats/` and `formats/`.

mod boats;
mod formats;
mod orientation;

use std::path::PathBuf;

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("DRYHULL_CORPUS").expect("DRYHULL_CORPUS names the folder of test models"))
        .join(path)
}
