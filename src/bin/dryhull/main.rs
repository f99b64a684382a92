//! The `dryhull` program.

fn main() {}
