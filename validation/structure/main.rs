//! The files of `src` depend on each other in one direction.
//!
//! A file depends on each file that defines something that it names by a path, whatever re-exports lie between.
//! What a file takes from the modules above it does not count, so a folder's `mod.rs` may hold the types that
//! its files share.

mod paths;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;

use paths::{Mention, mentions};

/// The names from a crate's root down to a module.
type Module = Vec<String>;

/// Each module of a crate, with the paths that its file mentions.
#[derive(Default)]
struct Crate(BTreeMap<Module, Vec<Mention>>);

impl Crate {
    fn read(folder: &Path) -> Self {
        let mut modules = Self::default();
        modules.add_folder(folder, &[]);
        modules
    }

    fn add_folder(&mut self, folder: &Path, parent: &[String]) {
        for entry in fs::read_dir(folder).expect("it is a folder") {
            let path = entry.expect("it can be listed").path();
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            let is_root = ["lib", "main", "mod"].contains(&&*name);
            let module = if is_root { parent.to_vec() } else { [parent, &[name.to_string()]].concat() };
            if path.is_dir() && name != "bin" {
                self.add_folder(&path, &module);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                self.0.insert(module, mentions(&fs::read_to_string(&path).expect("it is text")));
            }
        }
    }

    /// The module that defines what `path` names in `from`. Other crates' items and local ones give `from`.
    fn resolve(&self, from: &[String], path: &[String]) -> Module {
        let Some((first, rest)) = path.split_first() else { return from.to_vec() };
        let child = [from, &path[..1]].concat();
        match first.as_str() {
            "crate" => self.resolve(&[], rest),
            "super" => self.resolve(&from[..from.len().saturating_sub(1)], rest),
            "self" => self.resolve(from, rest),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest),
            _ => match self.0[from].iter().find(|it| it.imported_as.as_ref() == Some(first) && it.path[0] != *first) {
                Some(import) => self.resolve(from, &[&import.path, rest].concat()),
                None => from.to_vec(),
            },
        }
    }

    fn dependencies(&self, module: &Module) -> BTreeSet<Module> {
        let used = self.0[module].iter().map(|mention| self.resolve(module, &mention.path));
        used.filter(|other| !module.starts_with(other)).collect()
    }

    /// The shortest cycle through each module that is on one, such as `a -> b::c -> a`.
    fn cycles(&self) -> BTreeSet<String> {
        let graph: BTreeMap<_, _> = self.0.keys().map(|module| (module, self.dependencies(module))).collect();
        let shortest = |start: &Module| {
            let (mut routes, mut reached) = (VecDeque::from([vec![start]]), BTreeSet::new());
            while let Some(mut route) = routes.pop_front() {
                let next = &graph[route[route.len() - 1]];
                if next.contains(start) {
                    // So that each member gives the same text.
                    let first = (0..route.len()).min_by_key(|&index| route[index])?;
                    route.rotate_left(first);
                    return Some(Vec::from_iter(route.iter().chain(&route[..1]).map(|it| it.join("::"))).join(" -> "));
                }
                routes.extend(next.iter().filter(|&it| reached.insert(it)).map(|it| [&route[..], &[it]].concat()));
            }
            None
        };
        self.0.keys().filter_map(shortest).collect()
    }
}

#[test]
fn no_file_depends_on_itself_through_others() {
    let roots =
        ["src", "src/bin/dryhull"].map(|folder| Crate::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)));
    assert!(roots.iter().all(|root| root.0.len() > 10));
    let cycles = Vec::from_iter(roots.iter().flat_map(Crate::cycles));
    assert!(cycles.is_empty(), "move what these files share into a file of its own:\n{}", cycles.join("\n"));
}

#[test]
fn a_cycle_is_found_through_re_exports_and_inline_paths_but_not_comments() {
    let cycles = |wheel: &str| {
        let files = [
            ("", "mod car; pub use car::{Axle, wheel::Wheel as Tyre};"),
            ("car", "pub use axle::Axle; pub struct Car;"),
            ("car/axle", "use {super::Car, crate::Tyre};"),
            ("car/wheel", wheel),
        ];
        let module = |name: &str| name.split_terminator('/').map(String::from).collect();
        Vec::from_iter(Crate(files.into_iter().map(|(name, text)| (module(name), mentions(text))).collect()).cycles())
    };
    for wheel in ["use super::{Axle, Car};", "fn spin() { crate::Axle::turn() }", "use super::axle::{self};"] {
        assert_eq!(cycles(wheel), ["car::axle -> car::wheel -> car::axle"], "{wheel}");
    }
    assert!(cycles("use super::Car; /// See [`crate::Axle`].").is_empty());
}
