//! What creatures and walkers do, seen from outside.

use glam::{DVec2, Vec2};
use quadscroll::art::Footprint;
use quadscroll::map::{Groups, KindId, Motion, Species, Surface};
use quadscroll::world::Mood;

use crate::support::*;

const BODY: Footprint = Footprint::Circle(0.3);
const HUNTERS: Groups = Groups::only(0);
const PREY: Groups = Groups::only(1);

fn hunter(cast: &mut Cast, run: f32) -> KindId {
    let species = Species { run, vision: 12.0, chases: PREY, ..Species::default() };
    cast.body(BODY, Motion::Creature(species), |kind| kind.groups = HUNTERS)
}

fn prey(cast: &mut Cast, run: f32) -> KindId {
    let species = Species { run, vision: 5.0, flees: HUNTERS, ..Species::default() };
    cast.body(BODY, Motion::Creature(species), |kind| kind.groups = PREY)
}

#[test]
fn a_faster_hunter_closes_in_and_faster_prey_escapes() {
    for (hunter_speed, prey_speed, nearest_is) in [(4.0, 3.0, 0.0..0.62), (3.0, 4.0, 2.5..3.1)] {
        let mut cast = Cast::default();
        let kinds = [hunter(&mut cast, hunter_speed), prey(&mut cast, prey_speed)];
        let mut world = cast.world(128);
        let (hunter, prey) = (put(&mut world, kinds[0], -5.0, -1.0), put(&mut world, kinds[1], -2.0, -1.0));
        let mut nearest = f64::MAX;
        run_watching(&mut world, 300, |world| {
            nearest = nearest.min(position(world, hunter).distance(position(world, prey)))
        });
        assert!(nearest_is.contains(&nearest), "{nearest}");
    }
}

#[test]
fn a_creature_curves_around_what_is_in_its_way_without_touching_it() {
    let obstacles = [Footprint::Circle(0.3), Footprint::Circle(1.2), Footprint::Box(Vec2::splat(2.0))];
    for (obstacle, aside) in
        obstacles.into_iter().flat_map(|obstacle| [0.0, 0.2, -0.45].map(|aside| (obstacle, aside)))
    {
        let mut cast = Cast::default();
        let kinds =
            [hunter(&mut cast, 3.0), prey(&mut cast, 0.0), cast.body(obstacle, Motion::Still, |_| {})];
        let mut world = cast.world(64);
        let walker = put(&mut world, kinds[0], -5.0, aside);
        put(&mut world, kinds[1], 5.0, aside);
        put(&mut world, kinds[2], 0.0, 0.0);
        let (mut least_gap, mut sharpest_turn, mut last) = (f64::MAX, 0.0f32, Vec2::X);
        run_watching(&mut world, 240, |world| {
            let (at, velocity) = (position(world, walker), world.get(walker).unwrap().velocity);
            let distance = match obstacle {
                Footprint::Circle(radius) => at.length() - f64::from(radius),
                Footprint::Box(size) => (at.abs() - size.as_dvec2() / 2.0).max(DVec2::ZERO).length(),
            };
            least_gap = least_gap.min(distance - 0.3);
            if velocity != Vec2::ZERO && at.x < 3.0 {
                sharpest_turn =
                    sharpest_turn.max(std::mem::replace(&mut last, velocity).angle_to(velocity).abs());
            }
        });
        assert!(least_gap > 0.05, "{obstacle:?} at {aside}: a gap of {least_gap}");
        assert!(sharpest_turn.to_degrees() < 15.0, "{obstacle:?} at {aside}: {sharpest_turn}");
        assert!(position(&world, walker).x > 4.0, "{obstacle:?} at {aside}");
    }
}

#[test]
fn a_wanderer_roams_and_rests_its_share_of_the_time() {
    let mut cast = Cast::default();
    let species = Species { walk: 1.0, vision: 3.0, rests: 0.3, ..Species::default() };
    let kind = cast.body(BODY, Motion::Creature(species), |_| {});
    let mut world = cast.world(128);
    let starts: Vec<_> = (0..100).map(|place| DVec2::new(f64::from(place) - 50.0, 0.0)).collect();
    let ids: Vec<_> = starts.iter().map(|at| put(&mut world, kind, at.x, at.y)).collect();
    let mut resting = 0;
    run_watching(&mut world, 3000, |world| {
        resting += world.objects().filter(|(_, object)| object.mood == Mood::Resting).count()
    });
    assert!((0.25..0.35).contains(&(resting as f64 / 300_000.0)), "{resting}");
    let strayed: f64 = ids.iter().zip(starts).map(|(&id, start)| position(&world, id).distance(start)).sum();
    assert!(strayed / 100.0 > 10.0, "{strayed}");
}

#[test]
fn roads_are_fast_marsh_is_slow_and_ice_carries_momentum() {
    let [plain, road, marsh, ice] =
        [Surface::Plain, Surface::Road, Surface::Marsh, Surface::Ice].map(|surface| {
            let mut cast = Cast::default();
            let kind = cast.body(BODY, Motion::Driven, |_| {});
            let mut world = cast.world_with(64, move |_| surface);
            let id = put(&mut world, kind, 0.0, 0.0);
            world.steer(id, Vec2::X * 4.0).unwrap();
            run(&mut world, 300);
            let (speed, let_go_at) = (world.get(id).unwrap().velocity.x, position(&world, id).x);
            world.steer(id, Vec2::ZERO).unwrap();
            run(&mut world, 300);
            ((speed * 10.0).round() / 10.0, position(&world, id).x - let_go_at)
        });
    assert_eq!([plain.0, road.0, marsh.0, ice.0], [4.0, 5.2, 2.2, 4.0]);
    assert!(plain.1 < 0.25 && ice.1 > 3.0, "slid {} and {}", plain.1, ice.1);
}

#[test]
fn a_road_user_finds_the_road_and_keeps_to_it() {
    let mut cast = Cast::default();
    let species = Species { walk: 1.5, vision: 5.0, uses_roads: true, ..Species::default() };
    let kind = cast.body(BODY, Motion::Creature(species), |_| {});
    let mut world =
        cast.world_with(128, |tile| if (10..13).contains(&tile.y) { Surface::Road } else { Surface::Plain });
    let id = put(&mut world, kind, 0.0, 7.5);
    let (mut on_road, mut farthest) = (0, 0.0f64);
    run_watching(&mut world, 3000, |world| {
        on_road += usize::from(world.surface(world.get(id).unwrap().position) == Some(Surface::Road));
        farthest = farthest.max(position(world, id).x.abs());
    });
    assert!(on_road > 2800 && farthest > 30.0, "{on_road} ticks, {farthest} tiles");
}
