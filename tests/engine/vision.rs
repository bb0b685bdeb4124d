//! What creatures see, against looking at all pairs.

use fastrand::Rng;
use glam::{DVec2, UVec2};
use quadscroll::art::Footprint;
use quadscroll::iso::{Facing, Rect};
use quadscroll::map::file::{Document, Thing};
use quadscroll::map::{Elevation, Groups, Kind, Motion, Side, Species};
use quadscroll::sim::{LOOK_EVERY, Spot, is_in_sight};
use quadscroll::world::Mood;
use quadscroll::{Map, MapPos, World};

use crate::support::*;

#[test]
fn each_creature_flees_or_chases_just_what_is_in_its_vision_circle() {
    for (seed, count, vision) in [(1, 2500, 4.0), (2, 400, 11.0), (3, 60, 30.0), (4, 4000, 1.5)] {
        let (mut rng, mut cast) = (Rng::with_seed(seed), Cast::default());
        // Each of three groups chases the next and flees the last, so slowly that the scene stands still.
        let kinds = [0, 1, 2].map(|group| {
            let (chases, flees) = (Groups::only((group + 1) % 3), Groups::only((group + 2) % 3));
            let species = Species { walk: 0.0, run: 0.002, vision, chases, flees, ..Species::default() };
            cast.body(Footprint::Circle(0.15), Motion::Creature(species), |kind| {
                kind.groups = Groups::only(group)
            })
        });
        let (mut world, mut creatures) = (cast.world(128), Vec::<(_, DVec2, usize)>::new());
        while creatures.len() < count {
            let (at, group) = (scatter(&mut rng, 100.0), rng.usize(..3));
            if creatures.iter().all(|other| at.distance(other.1) > 0.31) {
                creatures.push((put(&mut world, kinds[group], at.x, at.y), at, group));
            }
        }
        run(&mut world, LOOK_EVERY as u32);

        let mut moods_seen = std::collections::HashSet::new();
        for &(id, at, group) in &creatures {
            let offsets = |of: usize| {
                creatures.iter().filter(move |other| other.2 == of % 3).map(move |other| other.1 - at)
            };
            let seen = |of| offsets(of).filter(|offset| offset.length() <= vision.into());
            if (1..3)
                .flat_map(|other| offsets(group + other))
                .any(|offset| (offset.length() - f64::from(vision)).abs() < 1e-3)
            {
                continue;
            }
            let escape =
                seen(group + 2).map(|offset| -offset / (offset.length_squared() + 0.01)).reduce(|a, b| a + b);
            let quarry = seen(group + 1).min_by(|a, b| a.length().total_cmp(&b.length()));
            let (mood, way) = match (escape, quarry) {
                (Some(escape), _) => (Mood::Fleeing, escape),
                (_, Some(quarry)) => (Mood::Chasing, quarry),
                _ => (Mood::Wandering, DVec2::ZERO),
            };
            let creature = world.get(id).unwrap();
            assert_eq!(creature.mood, mood, "seed {seed} at {at}");
            assert!(
                creature.velocity.as_dvec2().normalize_or_zero().abs_diff_eq(way.normalize_or_zero(), 0.02),
                "seed {seed} at {at}"
            );
            moods_seen.insert(mood);
        }
        assert_eq!(moods_seen.len(), 3);
    }
}

fn spot(x: f64, y: f64) -> Spot {
    Spot { position: MapPos::new(x, y), z: 0.0 }
}

/// Whether two spots see each other, which must not depend on which one looks.
fn are_in_sight(world: &World, a: Spot, b: Spot) -> bool {
    assert_eq!(is_in_sight(world, a, b), is_in_sight(world, b, a), "{a:?} and {b:?}");
    is_in_sight(world, a, b)
}

/// A meadow of 256 tiles a side, with the built-in art.
fn meadow(edit: impl FnOnce(&mut Document)) -> Map {
    let mut document = Document::blank(UVec2::splat(256)).unwrap();
    edit(&mut document);
    document.into_map(GENERATED.art.clone(), GENERATED.kinds.clone())
}

fn thing(name: &str, x: f64, y: f64) -> Thing {
    Thing::new(GENERATED.kinds.variants(name)[0], MapPos::new(x, y))
}

#[test]
fn a_wall_hides_what_is_behind_it_from_any_region_with_or_without_a_body_near() {
    let mut world = World::new(meadow(|document| _ = document.add(thing("stone_wall", 81.0, 10.5))));
    let check = |world: &World| {
        for (west, east) in [(80.0, 83.0), (58.0, 83.0), (2.0, 250.0)] {
            assert!(!are_in_sight(world, spot(west, 10.5), spot(east, 10.5)));
            assert!(are_in_sight(world, spot(west, 11.5), spot(east, 11.5)));
        }
    };
    check(&world);
    run(&mut world, 1);
    check(&world);
    for x in [58.0, 83.0] {
        build(&mut world, "player", MapPos::new(x, 10.5), 0.0, Facing::default());
    }
    run(&mut world, 1);
    check(&world);
    for nowhere in [f64::NAN, f64::INFINITY, 1e6] {
        assert!(!are_in_sight(&world, spot(9.0, 9.0), spot(nowhere, 9.0)));
    }
}

#[test]
fn large_solids_hide_what_is_behind_them_but_not_themselves_and_slim_or_low_ones_hide_nothing() {
    let large = ["barn", "tower", "windmill", "crag", "haystack", "tent"];
    for name in large.into_iter().chain(["oak", "lamp", "barrel", "fence", "cart"]) {
        let world = World::new(meadow(|document| _ = document.add(thing(name, 63.9, 20.0))));
        let west = spot(58.0, 20.0);
        assert_eq!(are_in_sight(&world, west, spot(70.0, 20.0)), !large.contains(&name), "{name}");
        assert!(are_in_sight(&world, west, spot(63.9, 20.0)), "{name}");
    }
    // A tower is round. These lines pass 1.2 and 1.4 tiles from its middle, and its radius is 1.28.
    let world = World::new(meadow(|document| _ = document.add(thing("tower", 20.0, 20.0))));
    for way in (0..24).map(|step| DVec2::from_angle(f64::from(step) * 0.13)) {
        for (miss, is_seen) in [(1.2, false), (1.4, true)] {
            let [a, b] = [-5.0, 5.0].map(|along| way * along + way.perp() * miss + 20.0);
            assert_eq!(are_in_sight(&world, spot(a.x, a.y), spot(b.x, b.y)), is_seen, "{way}");
        }
    }
}

/// A ridge along y, with ramps on both sides and no cliff. Its top is at x = 64 to 66.
fn raise_ridge(document: &mut Document, rows: std::ops::Range<i32>) {
    let tiles = Rect { min: (60, rows.start).into(), max: (70, rows.end).into() };
    document.edit_tiles(tiles, |at, tile| {
        tile.elevation = match at.x {
            ..64 => Elevation { level: (at.x - 60) as u8, ramp: Some(Side::East) },
            64..66 => Elevation { level: 4, ramp: None },
            66.. => Elevation { level: (69 - at.x) as u8, ramp: Some(Side::West) },
        }
    });
}

#[test]
fn a_hill_with_no_cliff_hides_its_far_side_but_not_its_top() {
    let world = World::new(meadow(|document| raise_ridge(document, 0..40)));
    assert!(!are_in_sight(&world, spot(58.0, 20.5), spot(72.0, 20.5)));
    assert!(are_in_sight(&world, spot(58.0, 20.5), Spot { z: 2.0, ..spot(65.0, 20.5) }));
}

#[test]
fn a_creature_sees_just_what_is_in_sight() {
    let mut rng = Rng::with_seed(1);
    let mut map = meadow(|document| {
        raise_ridge(document, 70..80);
        for name in ["barn", "tower", "stone_wall", "oak", "haystack"].into_iter().cycle().take(20) {
            let at = scatter(&mut rng, 16.0) + 64.0;
            document.add(thing(name, at.x, at.y).turned_to(Facing::new(2 * rng.i32(0..4))));
        }
    });
    let player = map.kinds[map.kinds.find("player").unwrap()].clone();
    let species = Species { vision: 32.0, flees: player.groups, ..Species::default() };
    let watcher = Kind { motion: Motion::Creature(species), groups: Groups::NONE, ..player };
    let kinds = [map.kinds.add(watcher).unwrap(), map.kinds.find("player").unwrap()];
    let mut world = World::new(map);
    let mut landing = quadscroll::sim::Landing::default();
    let mut tally = [0; 2];
    for _ in 0..400 {
        let places = [(); 2].map(|()| MapPos(scatter(&mut rng, 11.0) + DVec2::new(64.0, 68.0)));
        let [Some(a), Some(b)] = places.map(|place| landing.on_ground(&mut world, place, 0.3)) else {
            continue;
        };
        let [watcher, player] = [(kinds[0], a), (kinds[1], b)]
            .map(|(kind, spot)| put(&mut world, kind, spot.position.0.x, spot.position.0.y));
        run(&mut world, 2 * LOOK_EVERY as u32);
        let [watcher, player] = [watcher, player].map(|id| world.remove(id).unwrap());
        let is_seen = are_in_sight(&world, Spot::of(watcher), Spot::of(player));
        assert_eq!(watcher.mood == Mood::Fleeing, is_seen, "{a:?} and {b:?}");
        tally[usize::from(is_seen)] += 1;
    }
    assert!(tally.iter().all(|&count| count > 50), "{tally:?}");
}

#[test]
fn a_kind_that_is_added_with_longer_vision_sees_no_farther_through_walls() {
    let mut world = World::new(meadow(|document| _ = document.add(thing("stone_wall", 81.0, 10.5))));
    let player = world.map().kinds[world.map().kinds.find("player").unwrap()].clone();
    for (x, y) in [(83.0, 10.5), (83.0, 50.5), (5.0, 30.5)] {
        build(&mut world, "player", MapPos::new(x, y), 0.0, Facing::default());
    }
    run(&mut world, 1);
    let species = Species { vision: 30.0, flees: player.groups, ..Species::default() };
    let kind = world.add_kind(world.map().art[player.look].clone(), Motion::Creature(species)).unwrap();
    let watchers = [10.5, 50.5].map(|y| put(&mut world, kind, 58.0, y));
    run(&mut world, LOOK_EVERY as u32);
    assert_eq!(watchers.map(|id| world.get(id).unwrap().mood == Mood::Fleeing), [false, true]);
}
