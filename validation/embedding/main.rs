//! Tests: embedding.
