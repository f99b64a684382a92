//! The generated ships against themselves: what they say of a point must fit their own triangles.

use fastrand::Rng;
use glam::DVec3;

use crate::rule::Rule;
use crate::support::ship_trial::seeds;
use crate::support::ships::{Class, Kind, Ship};

const KINDS: [Kind; 6] = [Kind::Top, Kind::End, Kind::Bottom, Kind::Window, Kind::Glass, Kind::Doorway];

fn ships() -> impl Iterator<Item = (String, Ship, Rng)> {
    seeds(80).map(|seed| {
        let ship = Ship::generate(seed);
        (format!("ship {seed} ({})", ship.description), ship, Rng::with_seed(seed))
    })
}

fn in_cube(random: &mut Rng) -> DVec3 {
    DVec3::from_array([(); 3].map(|()| 2.0 * random.f64() - 1.0))
}

#[test]
fn the_class_along_a_ray_changes_at_its_first_triangle_or_at_a_cap_and_nowhere_else() {
    const STEPS: u32 = 40;
    for (name, ship, mut random) in ships() {
        let (rule, millimetre) = (Rule::new(&ship.mesh), 0.001 / ship.metres_per_unit);
        let (mut rays, mut slips) = (0, 0);
        for (index, space) in ship.spaces.iter().enumerate().cycle().take(ship.spaces.len().max(60)) {
            // Every other ray is aimed near an opening, and the rest go anywhere.
            let opening =
                random.choice(ship.openings.iter().filter(|opening| opening.sides.0 == index).collect::<Vec<_>>());
            let target = match opening.filter(|_| random.bool()) {
                Some(opening) => opening.centre + in_cube(&mut random) * opening.area.sqrt() * 0.6,
                None => space.inside + in_cube(&mut random),
            };
            let direction = (target - space.inside).normalize();
            let hit = rule.first_hit(space.inside, direction);
            let reach = hit.min(2.0 * ship.size.x / ship.metres_per_unit);
            let at = |distance: f64| ship.classify(space.inside + direction * distance);
            let passages = ship.passages(space.inside, direction, 0.0..reach, &KINDS);

            let clear = passages.first().map_or(reach, |passage| passage.span.start) - 2.0 * millimetre;
            let classes = (0..=STEPS).map(|step| at(clear * f64::from(step) / f64::from(STEPS)));
            let strays = classes.take_while(|&class| class != Class::Free).any(|class| class != Class::Space(index));
            let has_no_wall = passages.is_empty() && at(reach + millimetre) == Class::Space(index);
            rays += 1;
            slips += usize::from(strays || has_no_wall);
            if let Some(passage) = passages.first().filter(|passage| passage.span.end + millimetre < reach) {
                let (near, far) = ship.openings[passage.opening].sides;
                let sides = [Class::Space(near), far.map_or(Class::Sea, Class::Space), Class::Free];
                let after = at(passage.span.end + 0.1 * millimetre);
                assert!(strays || sides.contains(&after), "{name}: {after:?} beyond opening {}", passage.opening);
            }
        }
        // A ray may go through a crack, or graze a face.
        assert!(
            slips * 20 <= rays * usize::from(ship.description.contains("cracks")) + 20,
            "{name}: {slips} of {rays}"
        );
    }
}

#[test]
fn a_ray_from_the_sea_meets_a_triangle_or_a_cap_before_any_space_or_solid() {
    for (name, ship, mut random) in ships().filter(|(_, ship, _)| !ship.description.contains("cracks")) {
        let (rule, millimetre) = (Rule::new(&ship.mesh), 0.001 / ship.metres_per_unit);
        for _ in 0..40 {
            let to_model =
                |point: DVec3| ship.to_metres.inverse().transform_point3(point + DVec3::Y * ship.size.y / 2.0);
            let from = to_model(in_cube(&mut random).normalize() * (3.0 * ship.size.x + 20.0));
            let direction = (to_model(in_cube(&mut random) * ship.size / 2.0) - from).normalize();
            let hit = rule.first_hit(from, direction);
            let cap = ship.passages(from, direction, 0.0..hit, &KINDS).first().map(|passage| passage.span.start);
            let first = cap.unwrap_or(hit);
            if first.is_finite() {
                let before =
                    [1.0, 30.0, 1000.0].map(|back| ship.classify(from + direction * (first - back * millimetre)));
                assert!(before.iter().all(|class| [Class::Sea, Class::Free].contains(class)), "{name}: {before:?}");
            }
        }
    }
}

#[test]
fn each_volume_is_that_of_the_points_in_its_space() {
    const POINTS: u32 = 20_000;
    for (name, ship, mut random) in ships() {
        let corners =
            ship.mesh.positions.iter().map(|&at| ship.to_metres.transform_point3(glam::Vec3::from(at).into()));
        let (min, max) = corners.fold((DVec3::MAX, DVec3::MIN), |(min, max), at| (min.min(at), max.max(at)));
        let (mut counts, to_model) = (vec![0.0; ship.spaces.len()], ship.to_metres.inverse());
        let mut free = 0.0;
        for _ in 0..POINTS {
            match ship.classify(to_model.transform_point3(min.midpoint(max) + in_cube(&mut random) * (max - min) / 2.0))
            {
                Class::Space(space) => counts[space] += 1.0,
                Class::Free => free += 1.0,
                _ => {}
            }
        }
        let each = (max - min).element_product() / ship.metres_per_unit.powi(3) / f64::from(POINTS);
        for (index, (space, count)) in ship.spaces.iter().zip(counts).enumerate() {
            let expected = space.volume / each;
            assert_eq!(ship.classify(space.inside), Class::Space(index), "{name}");
            assert!((count - expected).abs() <= 5.0 * expected.sqrt() + free + 3.0, "{name}: {count}, not {expected}");
        }
    }
}

#[test]
fn each_opening_is_clear_or_glazed_and_joins_its_two_sides() {
    let mut kinds = Vec::new();
    for (name, ship, _) in ships() {
        let (rule, centimetre) = (Rule::new(&ship.mesh), 0.01 / ship.metres_per_unit);
        for opening in &ship.openings {
            kinds.push(opening.kind);
            assert!(opening.area.sqrt() > 14.0 * centimetre, "{name}: {opening:?}");
            let reach = opening.depth / 2.0 + 1.5 * centimetre;
            // Near a corner of the outline, since a well or a mast may be in its middle, and the sheer bends it there.
            let corner = opening.outline.iter().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
            let inward = (opening.centre - corner).reject_from(opening.normal);
            let through = corner + inward.clamp_length_max(8.0 * centimetre) * 0.9;
            let Some(passage) =
                ship.passages(through, opening.normal, -9.0 * reach..9.0 * reach, &[opening.kind]).pop()
            else {
                panic!("{name}: no cap at {opening:?}");
            };
            let middle = through + opening.normal * passage.span.start.midpoint(passage.span.end);
            let [near, far] = [-reach, reach].map(|step| middle + opening.normal * step);
            assert_eq!(ship.classify(middle), Class::Free, "{name}");
            assert_eq!(ship.classify(far), opening.sides.1.map_or(Class::Sea, Class::Space), "{name}: {opening:?}");
            assert_eq!(ship.classify(near), Class::Space(opening.sides.0), "{name}: {opening:?}");
            assert_eq!(rule.first_hit(near, opening.normal) < 2.0 * reach, opening.kind == Kind::Glass, "{name}");
        }
    }
    assert!(KINDS.iter().all(|kind| kinds.contains(kind)));
}

#[test]
fn a_seed_always_gives_the_same_ship() {
    assert_eq!(Ship::generate(7).mesh, Ship::generate(7).mesh);
    assert_ne!(Ship::generate(7).mesh, Ship::generate(8).mesh);
}

#[test]
fn the_liner_has_a_port_and_a_doorway_in_each_cabin() {
    let liner = Ship::liner(300.0, 500);
    let has = |space: usize, kind: Kind| liner.openings.iter().any(|it| it.sides.0 == space && it.kind == kind);
    assert_eq!(
        (0..liner.spaces.len()).filter(|&space| has(space, Kind::Glass) && has(space, Kind::Doorway)).count(),
        500
    );
}
