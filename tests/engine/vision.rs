//! What creatures see, against looking at all pairs.

use fastrand::Rng;
use glam::DVec2;
use quadscroll::art::Footprint;
use quadscroll::map::{Groups, Motion, Species};
use quadscroll::sim::LOOK_EVERY;
use quadscroll::world::Mood;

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
