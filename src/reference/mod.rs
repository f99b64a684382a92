//! The ray-cast judge.
