//! The sea that closes a drowned rail is drawn at the rail's depth.

use dryhull::hull::BakeOptions;
use dryhull::reference::Reference;
use dryhull::render::{Id, Picture, Settings};
use dryhull::scene::Technique::{self, Volume};
use dryhull::scene::{Boat, Camera, Pose, World};
use glam::DQuat;

use crate::fixture::*;
use crate::support::awkward;
use crate::support::hulls::cuboid;

/// The rowboat, heeled until its far rail is under water.
fn heeled() -> World {
    let pose = Pose { position: [0.0, -0.42, 0.0], rotation: DQuat::from_rotation_x(0.35).into(), scale: 1.0 };
    World::new(Camera::new([0.1, 0.16, -0.45], [0.0, -0.1, 0.6]), vec![Boat::fixed(&ROWBOAT, pose)])
}

/// The same with a post in it, under the sea's level and in front of that rail, which the boat's hull knows nothing of.
fn with_post() -> World {
    let post = awkward::asset(cuboid([-0.15, -0.35, 0.29], [0.25, -0.005, 0.31], true), BakeOptions::default());
    let mut world = heeled();
    world.boats.push(Boat { technique: Technique::None, ..fixed_at(&post, [0.0; 3]) });
    world
}

fn own_techniques(settings: Settings) -> Settings {
    Settings { technique: None, ..settings }
}

#[test]
fn a_post_in_the_boat_hides_the_sea_that_closes_its_drowned_rail() {
    let (world, ids) = (with_post(), own_techniques(ids(Volume)));
    let reference = Reference::new(&heeled(), SIZE);
    assert!(reference.judge(&reference.draw(|_| true)).gaps > 1000);
    assert_exact("drowned rail", &heeled(), &ids);

    // With no sea at all, the post's pixels are those that it adds.
    let dry = Settings { skip: vec![dryhull::render::Draw::Sea], ..ids.clone() };
    let (bare, posted) = (draw(&heeled(), &dry), draw(&world, &dry));
    let on_post = |picture: &Picture, id: Id| {
        let pixels = bare.ids().zip(posted.ids()).zip(picture.ids());
        pixels.filter(|&((bare, posted), shown)| bare != posted && shown == id).count()
    };
    let (exact, one_line) = (draw(&world, &ids), draw(&world, &Settings { one_line: true, ..ids.clone() }));
    save("post", &draw(&world, &own_techniques(lit(Volume))));
    assert!(
        on_post(&exact, Id::Solid) > 200 && on_post(&exact, Id::Sea) == 0,
        "{}",
        save("post ids", &exact).display()
    );
    assert!(on_post(&one_line, Id::Sea) > 200, "the one line cannot know of the post");
}

#[test]
fn no_seam_shows_under_msaa_where_the_sea_meets_a_cap() {
    let [single, multi] = [1, 4].map(|msaa| draw(&heeled(), &Settings { msaa, ..ids(Volume) }));
    let (ids, width) = (Vec::from_iter(single.ids()), SIZE[0] as usize);
    let mut inside = 0;
    for (pixel, colour) in multi.pixels().iter().enumerate().take(ids.len() - width - 1).skip(width + 1) {
        let around = [pixel - width, pixel, pixel + width].map(|middle| &ids[middle - 1..=middle + 1]);
        for (id, expected) in [(Id::Sea, [0, 0, 255]), (Id::Solid, [255, 0, 0])] {
            if around.iter().all(|row| row == &[id; 3]) {
                assert_eq!(colour[..3], expected, "pixel {pixel}, see {}", save("seam", &multi).display());
                inside += 1;
            }
        }
    }
    assert!(inside > 20_000, "{inside}");
}
