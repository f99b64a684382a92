//! Tests: sea.
