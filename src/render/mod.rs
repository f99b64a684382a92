//! The reference renderer.
