//! Any bytes give an error, or a hull that the rest of the library can use. Inputs are `.dryhull` files of any version.
#![no_main]

#[path = "../support/hull_checks.rs"]
mod checks;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(hull) = dryhull::hull::Hull::from_bytes(&checks::with_valid_header(bytes)) {
        checks::use_hull(&hull);
    }
});
