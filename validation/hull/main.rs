//! Tests: hull.
