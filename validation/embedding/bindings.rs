//! A host may bind the mask's buffers in any way, and is told when they are not what the include reads.

use dryhull::mask::{Boat, Fleet, MaskError, MaskOptions, SHADER_INCLUDE};
use glam::DVec3;

use crate::compilers::glsl_probe;
use crate::engine::Setup;
use crate::hulls::{CABIN, at};
use crate::probe::{Binding, Probe, Question};
use crate::seen::{any_view, assert_cpu_agrees};
use crate::{new_mask, on_gpu, on_gpu_with};

fn agrees_with_the_cpu(setup: &Setup, defines: &str, binding: Binding) {
    on_gpu_with(setup, |gpu| {
        let mut probe = Probe::with(gpu, &glsl_probe("450", defines, SHADER_INCLUDE)?, binding, DVec3::Y)?;
        // The later views outgrow the buffer of hulls, so it has to be bound afresh.
        let mut sizes = Vec::new();
        for seed in 0..6 {
            let questions = any_view(&mut probe.mask, seed, 500)?;
            let answers = probe.ask(&questions)?;
            assert_cpu_agrees(probe.mask.fleet(), &questions, &answers);
            assert!(answers.iter().any(|answer| answer.dry_seen));
            sizes.push(probe.mask.buffers(0)?[1].range);
        }
        assert!(sizes.first() < sizes.last(), "{sizes:?}");
        Ok(())
    });
}

#[test]
fn push_descriptors() {
    let setup = Setup { extensions: &[ash::khr::push_descriptor::NAME], ..Setup::default() };
    agrees_with_the_cpu(&setup, "", Binding::PushDescriptors);
}

#[test]
fn a_bindless_array() {
    agrees_with_the_cpu(&Setup { bindless: true, ..Setup::default() }, "#define BINDLESS", Binding::Bindless);
}

#[test]
fn device_addresses() {
    agrees_with_the_cpu(&Setup { bindless: true, ..Setup::default() }, "#define ADDRESS", Binding::Address);
}

#[test]
fn a_host_that_did_not_ask_for_addresses_is_told_so() {
    on_gpu(|gpu| {
        let mut mask = new_mask(gpu, &MaskOptions::default());
        gpu.run(|commands| Ok(unsafe { mask.prepare(commands, 0) }.map(drop)?))?;
        assert_eq!(mask.addresses(0), Err(MaskError::Misuse("the host did not set device_address")));
        Ok(())
    });
}

#[test]
fn an_include_from_another_release_does_not_compile_for_a_host_that_names_its_layout() {
    let compile = |layout: u32| glsl_probe("450", &format!("#define DRYHULL_LIBRARY_LAYOUT {layout}"), SHADER_INCLUDE);
    assert!(compile(Fleet::LAYOUT_VERSION).is_ok());
    assert!(compile(Fleet::LAYOUT_VERSION + 1).is_err_and(|error| error.to_string().contains("another release")));
}

#[test]
fn an_include_from_another_release_cuts_the_sea_into_a_chequerboard_and_finds_no_boat() {
    on_gpu(|gpu| {
        let version = format!("DRYHULL_LAYOUT_VERSION {}u", Fleet::LAYOUT_VERSION);
        let other = SHADER_INCLUDE.replace(&version, "DRYHULL_LAYOUT_VERSION 99u");
        let mut probe = Probe::with(gpu, &glsl_probe("450", "", &other)?, Binding::Set, DVec3::Y)?;
        let hull = probe.mask.add_hull(CABIN.clone())?;
        probe.mask.set_boats([0.0; 3], [Boat::new(hull, at([0.0; 3]))])?;
        let questions = [0.5, 1.5, 100.5, 101.5].map(|x| Question::new([x, 0.0, 0.0], [x, 2.0, 0.0]));
        for (answer, is_cut) in probe.ask(&questions)?.into_iter().zip([false, true, false, true]) {
            assert_eq!([answer.dry_seen, answer.dry_hinted, answer.sea_samples == 0], [is_cut; 3]);
            assert!(!answer.dry && !answer.in_space && answer.wet_length == 2.0, "{answer:?}");
        }
        Ok(())
    });
}
