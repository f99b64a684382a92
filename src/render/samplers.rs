//! The samplers of models' textures: one for each pair of wrap modes.

use std::collections::HashMap;
use std::sync::Arc;

use ash::vk;

use crate::gpu::{Gpu, GpuError, Owned};
use crate::import::Wrap;

const MODES: [(Wrap, vk::SamplerAddressMode); 3] = [
    (Wrap::Repeat, vk::SamplerAddressMode::REPEAT),
    (Wrap::Mirror, vk::SamplerAddressMode::MIRRORED_REPEAT),
    (Wrap::Clamp, vk::SamplerAddressMode::CLAMP_TO_EDGE),
];

pub struct TextureSamplers(HashMap<[Wrap; 2], Owned<vk::Sampler>>);

impl TextureSamplers {
    /// Each is `filtering` with its own address modes.
    ///
    /// # Safety
    /// `filtering` is valid for `gpu`.
    pub unsafe fn new(gpu: &Arc<Gpu>, filtering: vk::SamplerCreateInfo<'_>) -> Result<Self, GpuError> {
        let pairs = MODES.into_iter().flat_map(|u| MODES.map(|v| (u, v)));
        let samplers = pairs.map(|((u, mode_u), (v, mode_v))| {
            let info = filtering.address_mode_u(mode_u).address_mode_v(mode_v);
            // SAFETY: these address modes need no feature.
            Ok(([u, v], unsafe { Owned::new(gpu, &format!("texture: {u:?}, {v:?}"), &info) }?))
        });
        samplers.collect::<Result<_, _>>().map(Self)
    }

    pub fn get(&self, wrap: [Wrap; 2]) -> &vk::Sampler {
        &self.0[&wrap]
    }
}
