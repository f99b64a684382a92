//! Compiles every shader stage under `shaders/`, and the benchmark's, to `$OUT_DIR/<folder>/<file>.spv`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use shaderc::{CompileOptions, Compiler, IncludeType, ResolvedInclude, ShaderKind};

const SHADERS: &str = "shaders";
const BENCH_SHADERS: &str = "validation/bench/shaders";

fn main() -> ExitCode {
    for input in [SHADERS, BENCH_SHADERS, "examples/engine/frame.glsl"] {
        println!("cargo::rerun-if-changed={input}");
    }
    match compile_all() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // shaderc's messages start with the file and the line.
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn compile_all() -> Result<(), Box<dyn Error>> {
    let compiler = Compiler::new()?;
    let mut options = CompileOptions::new()?;
    options.set_target_env(shaderc::TargetEnv::Vulkan, shaderc::EnvVersion::Vulkan1_2 as u32);
    options.set_warnings_as_errors();
    options.set_include_callback(resolve_include);
    if has_feature("SHADER_DEBUG") {
        options.set_generate_debug_info();
    } else {
        options.set_optimization_level(shaderc::OptimizationLevel::Performance);
    }

    // A folder's shaders are only built with the feature that uses them.
    compile_folder(&compiler, &options, "shaders/mask", "mask")?;
    if has_feature("RENDER") {
        compile_folder(&compiler, &options, "shaders/render", "render")?;
    }
    if has_feature("CLI") {
        compile_folder(&compiler, &options, BENCH_SHADERS, "bench")?;
    }
    Ok(())
}

fn compile_folder(
    compiler: &Compiler,
    options: &CompileOptions,
    folder: &str,
    out: &str,
) -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?).join(out);
    fs::create_dir_all(&out)?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        let kind = match path.extension().and_then(|extension| extension.to_str()) {
            Some("vert") => ShaderKind::Vertex,
            Some("frag") => ShaderKind::Fragment,
            Some("comp") => ShaderKind::Compute,
            _ => continue,
        };
        let source = fs::read_to_string(&path)?;
        let spirv = compiler.compile_into_spirv(&source, kind, &path.to_string_lossy(), "main", Some(options))?;
        fs::write(out.join(entry.file_name()).with_added_extension("spv"), spirv.as_binary_u8())?;
    }
    Ok(())
}

/// `"name"` is relative to the including file, and `<name>` to `shaders/`.
fn resolve_include(name: &str, kind: IncludeType, from: &str, _depth: usize) -> Result<ResolvedInclude, String> {
    let path = match kind {
        IncludeType::Relative => Path::new(from).with_file_name(name),
        IncludeType::Standard => Path::new(SHADERS).join(name),
    };
    let content = fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(ResolvedInclude { resolved_name: path.to_string_lossy().into_owned(), content })
}

fn has_feature(name: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{name}")).is_some()
}
