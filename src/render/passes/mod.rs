//! The draws of a frame. One that has nothing to draw records nothing, and is not listed.

pub mod flood;
pub mod foam;
pub mod lids;
pub mod models;
pub mod output;
pub mod overlays;
pub mod reflection;
pub mod refraction;
pub mod sea;
pub mod shadows;
pub mod sky;
pub mod solids;
pub mod spray;
pub mod window;
