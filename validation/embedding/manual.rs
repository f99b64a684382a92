//! The manual's GLSL. Its Rust is compiled as doctests, and its C by `c_api`.

use dryhull::mask::SHADER_INCLUDE;
use shaderc::{ShaderKind, SourceLanguage};

use crate::engine::compile;

/// What the listings take for granted.
const PRELUDE: &str = r#"#version 450
#include "dryhull.glsl"
vec3 position, eye, start, end, color, fog;
float density, hint, reach;
uint boat, space;
mat4 view_projection;
"#;

#[test]
fn every_glsl_listing_compiles() {
    for page in [include_str!("../../README.md"), include_str!("../../docs/embedding.md")] {
        let listings: Vec<_> = page.split("```glsl\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
        assert!(!listings.is_empty());
        for listing in listings {
            // The include's guard leaves nothing of a listing's own `#include`.
            let source = match listing.starts_with("#extension") {
                true => format!("#version 450\n{listing}void main() {{}}\n"),
                false => format!("{PRELUDE}void main() {{\n{listing}}}\n"),
            };
            compile(&source, ShaderKind::Fragment, SourceLanguage::GLSL, &[("dryhull.glsl", SHADER_INCLUDE)])
                .unwrap_or_else(|error| panic!("{listing}{error}"));
        }
    }
}
