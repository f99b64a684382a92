//! Any edits give an error, or a hull that the rest of the library can use and that a fresh bake agrees with.
#![no_main]

#[path = "../edit/wild.rs"]
mod wild;

/// Longer inputs only take longer.
const MOST_EDITS: usize = 16;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    wild::play(&bytes[..bytes.len().min(MOST_EDITS * wild::EDIT_BYTES)]);
});
