//! A little Vulkan engine that knows nothing of dryhull. It stands in for yours.

mod canvas;
mod gpu;
mod objects;
mod pipeline;
mod scene;

pub use canvas::{Canvas, Pass, Picture};
pub use gpu::{Gpu, Setup};
pub use objects::{Buffer, Objects};
pub use pipeline::{Pipeline, Shaders, compile};
pub use scene::{Scene, Shot, boat_mesh, projection};
