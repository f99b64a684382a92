//! dryhull keeps the sea out of open boats, in an engine that owns its Vulkan device.
//!
//! [Bake](hull::Hull::bake) a boat's triangles once, give the hull to a [`Mask`](mask::Mask), and add
//! one line to the water's fragment shader. `docs/embedding.md` has the whole recipe.
//!
//! ```
//! use dryhull::hull::{BakeOptions, Hull, Mesh};
//!
//! // An open boat of four triangles, with its keel at y = -1 and its rim at y = 0.
//! let positions = vec![[0., -1., 0.], [-2., 0., 0.], [0., 0., 1.], [2., 0., 0.], [0., 0., -1.]];
//! let triangles = vec![[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 1]];
//! let hull = Hull::bake(&Mesh { positions, triangles }, &BakeOptions::default())?;
//! assert!(hull.volume().is_dry([0.0, -0.5, 0.0]));
//! assert!(!hull.volume().is_dry([1.5, -0.5, 0.0]));
//! # Ok::<(), dryhull::hull::BakeError>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | none | [`hull`], [`mask`] and [`sea`]: all that a host embeds |
//! | `compile-shaders` | The lids' shaders from their GLSL, with shaderc, in place of checked-in SPIR-V |
//! | `ffi` | The C API |
//! | `import` | glTF, FBX, OBJ and STL |
//! | `scene` | Scene files, built-in boats, the simulation and the ray-cast reference |
//! | `render` | The Vulkan backend and the reference renderer |
//! | `cli` | The `dryhull` program |
//! | `shader-debug` | Shaders with their source, for RenderDoc and Nsight |
//!
//! `cli` and `ffi` are the defaults, so a host sets `default-features = false`.

pub mod atomic_file;
#[cfg(feature = "ffi")]
pub mod ffi;
#[cfg(feature = "render")]
pub mod gpu;
pub mod hull;
#[cfg(feature = "import")]
pub mod import;
pub mod mask;
#[cfg(feature = "scene")]
pub mod reference;
#[cfg(feature = "render")]
pub mod render;
#[cfg(feature = "scene")]
pub mod scene;
pub mod sea;

pub use ash;

/// Compiles the Rust in the manual.
#[cfg(all(doctest, feature = "render"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/baking.md")]
#[doc = include_str!("../docs/editing.md")]
#[doc = include_str!("../docs/embedding.md")]
#[doc = include_str!("../docs/floating.md")]
#[doc = include_str!("../docs/models.md")]
#[doc = include_str!("../docs/scene-files.md")]
struct Manual;
