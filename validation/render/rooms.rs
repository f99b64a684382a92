//! Models with glass.

use std::sync::{Arc, LazyLock};

use dryhull::hull::{BakeOptions, Mesh};
use dryhull::import::{Material, Model, Node};
use dryhull::scene::{Asset, Camera, World};

use crate::fixture::fixed_at;
use crate::support::awkward;

/// 4 by 2 by 2 m, with a plain window from 0.8 to 1.2 m up its +X wall.
pub static CABIN: LazyLock<Arc<Asset>> = LazyLock::new(|| awkward::asset(awkward::cabin().0, BakeOptions::default()));

/// The same with glass in the window.
pub static GLAZED_CABIN: LazyLock<Arc<Asset>> = LazyLock::new(|| {
    let (walls, glass) = awkward::cabin();
    glazed(walls, glass, [0.8, 0.9, 1.0, 0.1])
});

pub fn glazed(opaque: Mesh, glass: Mesh, base_colour: [f32; 4]) -> Arc<Asset> {
    let materials = vec![Material::default(), Material { base_colour, translucent: true, ..Material::default() }];
    let mut model = Model { materials, nodes: vec![Node::default()], ..Model::default() };
    for (material, mesh) in [opaque, glass].into_iter().enumerate().filter(|(_, mesh)| !mesh.triangles.is_empty()) {
        model.add(&mesh.into(), material, 0);
    }
    Asset::new("a glazed model", model, BakeOptions::default()).expect("the model bakes")
}

/// The cabin with its floor at this height.
pub fn cabin_at(floor: f64, camera: Camera) -> World {
    World::new(camera, vec![fixed_at(&CABIN, [0.0, floor, 0.0])])
}
