//! The constants that the renderer shares with its shaders.
//!
//! They are written and explained in `shaders/render/constants.glsl`, which `build.rs` translates.

include!(concat!(env!("OUT_DIR"), "/render/constants.rs"));
