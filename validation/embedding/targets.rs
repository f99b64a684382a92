//! Every mask gives the right picture in every kind of pass and of world.

use std::f64::consts::FRAC_PI_2;

use ash::vk::{self, Format};
use dryhull::hull::LidShape;
use dryhull::mask::{Lid, LidKind, MaskOptions, Stencil, Target};
use glam::{DMat4, DVec3, dvec3, vec3};

use crate::engine::{Canvas, Gpu, Pass, Setup};
use crate::fixture::{Fixture, Props, SIZE, Setting, Technique, differences, snapped_pixels, stencil_pass, target};
use crate::hulls::{LONG_TUB, Z_UP_TUB};
use crate::{new_mask, on_gpu, on_gpu_with};

fn check_pass(setup: &Setup, pass: impl FnOnce(&Gpu) -> Pass) {
    on_gpu_with(setup, |gpu| {
        let mut mask = new_mask(gpu, &MaskOptions::default());
        Fixture::new(gpu, &mask, pass(gpu))?.check(&mut mask, &LONG_TUB, Setting::default())
    });
}

#[test]
fn several_colour_attachments_and_depth_without_stencil() {
    let colors = &[Format::R8G8B8A8_UNORM, Format::R16G16B16A16_SFLOAT, Format::R8G8_UNORM];
    check_pass(&Setup::default(), |_| Pass { colors, ..Pass::default() });
}

#[test]
fn a_combined_format_whose_stencil_is_not_attached() {
    check_pass(&Setup::default(), |gpu| Pass { stencil: Format::UNDEFINED, ..stencil_pass(gpu) });
}

/// SwiftShader takes a sample's depth from the far side of its pixel. So the view is magnified
/// until the tub's wall is several pixels thick, and the next test covers finer walls.
#[test]
fn msaa_has_no_wrong_sample_with_reversed_z() {
    on_gpu(|gpu| {
        let mut mask = new_mask(gpu, &MaskOptions::default());
        let pass = Pass { samples: vk::SampleCountFlags::TYPE_4, reversed_z: true, ..stencil_pass(gpu) };
        let viewport = vk::Viewport::default().x(-400.0).y(-170.0).width(640.0).height(360.0).max_depth(1.0);
        Fixture::new(gpu, &mask, pass)?.check(
            &mut mask,
            &LONG_TUB,
            Setting { viewport: Some(viewport), ..<_>::default() },
        )
    });
}

/// With no tub to hide it, the hole in the sea is that of four pictures, each taken at one sample.
#[test]
fn msaa_masks_each_sample_where_it_lies() {
    on_gpu(|gpu| {
        let mut mask = new_mask(gpu, &MaskOptions::default());
        let hull = mask.add_hull(LONG_TUB.hull.clone())?;
        let pass = Pass { colors: &[Format::R8G8B8A8_UNORM], ..Pass::default() };
        let single = Fixture::new(gpu, &mask, pass)?;
        let fourfold = Fixture::new(gpu, &mask, Pass { samples: vk::SampleCountFlags::TYPE_4, ..pass })?;
        let mut sea = |fixture: &Fixture, [x, y]: [f32; 2]| -> anyhow::Result<Vec<f32>> {
            let viewport = vk::Viewport::default().x(0.5 - x).y(0.5 - y).width(160.0).height(90.0).max_depth(1.0);
            let setting = Setting { viewport: Some(viewport), eyes: [vec3(2.1, 5.2, 3.0); 2], ..Setting::default() };
            let props = Props::new(gpu, &LONG_TUB, setting)?.without_tub();
            let picture = fixture.shoot(&mut mask, hull, &props, Technique::Volume)?.picture()?;
            Ok(picture.pixels.iter().map(|pixel| f32::from(pixel[2]) / 255.0).collect())
        };
        let (resolved, centres) = (sea(&fourfold, [0.5; 2])?, sea(&single, [0.5; 2])?);
        let mut expected = vec![0.0; resolved.len()];
        for sample in [[0.375, 0.125], [0.875, 0.375], [0.125, 0.625], [0.625, 0.875]] {
            expected.iter_mut().zip(sea(&single, sample)?).for_each(|(sum, sea)| *sum += sea / 4.0);
        }
        let wrong = |picture: &[f32]| picture.iter().zip(&expected).filter(|&(a, b)| (a - b).abs() > 0.1).count();
        // A sample within rounding of an edge may fall either way.
        assert!(wrong(&resolved) <= 8 && wrong(&centres) > 150, "{} and {}", wrong(&resolved), wrong(&centres));
        Ok(())
    });
}

#[test]
fn two_view_multiview() {
    check_pass(&Setup { multiview: true, ..Setup::default() }, |gpu| Pass { view_mask: 0b11, ..stencil_pass(gpu) });
}

#[test]
fn with_no_colour_attachment_only_depth_lids_leave_a_trace() {
    on_gpu(|gpu| {
        let mut mask = new_mask(gpu, &MaskOptions::default());
        let fixture = Fixture::new(gpu, &mask, Pass { colors: &[], ..stencil_pass(gpu) })?;
        let (hull, props) = (mask.add_hull(LONG_TUB.hull.clone())?, Props::new(gpu, &LONG_TUB, Setting::default())?);
        let mut depth = |technique| fixture.shoot(&mut mask, hull, &props, technique)?.depth_picture();
        let (truth, flooded) = (depth(Technique::Truth)?, depth(Technique::None)?);
        assert_eq!(differences(&truth, &depth(Technique::Volume)?), 0);
        assert_eq!(differences(&truth, &depth(Technique::Lid(LidKind::Stencil.into()))?), 0);
        let lid = depth(Technique::Lid(LidKind::Depth.into()))?;
        assert!(differences(&truth, &lid) > differences(&truth, &flooded));
        assert!(lid == depth(Technique::Lid(LidKind::Blend.into()))?);
        Ok(())
    });
}

#[test]
fn the_mask_is_the_same_in_any_world_and_for_any_affine_boat() {
    let usual = Setting::default();
    let [width, height] = SIZE.map(|side| side as f32);
    let flipped = vk::Viewport { x: 0.0, y: height, width, height: -height, min_depth: 0.0, max_depth: 1.0 };
    let sheared = DMat4 { z_axis: dvec3(0.3, 0.0, 1.0).extend(0.0), ..DMat4::from_rotation_y(0.4) };
    let settings = [
        ("usual", usual),
        ("flipped viewport", Setting { viewport: Some(flipped), ..usual }),
        ("Z up", Setting { axes: DMat4::from_rotation_x(FRAC_PI_2), ..usual }),
        ("left-handed", Setting { axes: DMat4::from_scale(dvec3(1.0, 1.0, -1.0)), ..usual }),
        ("on a planet", Setting { axes: DMat4::from_rotation_z(1.3), origin: dvec3(-6.1e6, 1.7e6, 0.0), ..usual }),
        ("1,000 km out", Setting { origin: dvec3(1e6, 0.0, -1e6), ..usual }),
        ("mirrored, uneven", Setting { pose: DMat4::from_scale(dvec3(-0.7, 1.2, 1.6)), ..usual }),
        ("sheared", Setting { pose: sheared, ..usual }),
    ];
    on_gpu(|gpu| {
        // Masks with equal options have compatible set layouts, so one fixture serves them all.
        let first = new_mask(gpu, &MaskOptions::default());
        let fixture = Fixture::new(gpu, &first, stencil_pass(gpu))?;
        for (name, setting) in settings {
            let up = setting.axes.transform_vector3(DVec3::Y).into();
            let mut mask = new_mask(gpu, &MaskOptions { up, ..MaskOptions::default() });
            for tub in [&LONG_TUB, &Z_UP_TUB] {
                fixture.check(&mut mask, tub, setting).map_err(|error| error.context(name))?;
            }
        }
        Ok(())
    });
}

#[test]
fn two_cameras_share_a_slot_or_have_an_origin_each() {
    on_gpu(|gpu| {
        let mut mask = new_mask(gpu, &MaskOptions::default());
        let (fixture, hull) = (Fixture::new(gpu, &mask, stencil_pass(gpu))?, mask.add_hull(LONG_TUB.hull.clone())?);
        let half = vk::Viewport::default().width(SIZE[0] as f32 / 2.0).height(SIZE[1] as f32).max_depth(1.0);
        let left = Setting { viewport: Some(half), ..Setting::default() };
        let right = Setting { viewport: Some(half.x(half.width)), eyes: [vec3(-2.0, 4.0, 0.5); 2], ..left };
        let far = Setting { origin: dvec3(1e6, 0.0, 0.0), pose: DMat4::from_rotation_y(1.0), ..right };
        for (right, slots) in [(right, [0, 0]), (far, [0, 1])] {
            let props = [Props::new(gpu, &LONG_TUB, left)?, Props::new(gpu, &LONG_TUB, right)?];
            let mut picture = |technique| {
                let canvas = Canvas::new(gpu, fixture.pass, SIZE)?;
                gpu.run(|commands| {
                    let mut sets = Vec::new();
                    for (slot, props) in props.iter().enumerate().take(slots[1] + 1) {
                        props.place(&mut mask, hull, technique)?;
                        sets.push(unsafe { mask.prepare(commands, slot) }?);
                    }
                    let draw =
                        |(slot, props): (usize, _)| fixture.draw(commands, (&mask, slot, sets[slot]), props, technique);
                    canvas.render(commands, [0.0; 4], || slots.into_iter().zip(&props).try_for_each(draw))
                })?;
                canvas.picture()
            };
            let truth = picture(Technique::Truth)?;
            assert!(differences(&truth, &picture(Technique::None)?) > 500);
            let sheer = Technique::Lid(Lid { kind: LidKind::Depth, shape: LidShape::Sheer });
            for technique in fixture.masks().into_iter().chain([sheer]) {
                let wrong = differences(&truth, &picture(technique)?);
                assert!(wrong <= snapped_pixels(gpu), "{technique:?} in slots {slots:?}: {wrong}");
            }
        }
        Ok(())
    });
}

#[test]
fn a_target_that_cannot_work_is_a_clear_error() {
    on_gpu(|gpu| {
        let mask = new_mask(gpu, &MaskOptions::default());
        let (plain, stencil) = (target(&Pass::default()), target(&stencil_pass(gpu)));
        let refusals = [
            (LidKind::Stencil, plain, "needs a stencil attachment"),
            (LidKind::Stencil, Target { stencil: Stencil { bits: 0, reference: 0 }, ..stencil }, "one stencil bit"),
            (LidKind::Stencil, Target { stencil_format: Format::D32_SFLOAT, ..plain }, "combined format"),
            (LidKind::Depth, Target { depth_format: Format::UNDEFINED, ..plain }, "needs a depth attachment"),
            (LidKind::Depth, Target { samples: vk::SampleCountFlags::from_raw(3), ..plain }, "sample count"),
            (LidKind::Depth, Target { view_mask: 0b111, ..plain }, "views 0 and 1"),
            (LidKind::Depth, Target { render_pass: Some((vk::RenderPass::null(), 0)), ..plain }, "null"),
            (LidKind::Blend, Target { color_formats: &[Format::R32_UINT], ..plain }, "can blend"),
        ];
        for (kind, target, expected) in refusals {
            let error = unsafe { mask.lid_pipeline(kind, &target) }.err().map(|error| error.to_string());
            assert!(error.as_ref().is_some_and(|error| error.contains(expected)), "{error:?} lacks {expected:?}");
        }
        Ok(())
    });
}
