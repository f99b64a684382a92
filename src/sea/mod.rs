//! Waves and floating.
