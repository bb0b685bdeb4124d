//! Bodies against each other and against the map.

use fastrand::Rng;
use glam::{DVec2, IVec2, Vec2};
use quadscroll::art::Footprint;
use quadscroll::map::{Motion, Surface};
use quadscroll::world::{TICK_RATE, TOP_SPEED};
use quadscroll::{MapPos, Object, Simulation};

use crate::support::*;

const SMALLEST: Footprint = Footprint::Circle(0.15);

#[test]
fn a_tick_pushes_bodies_just_as_testing_all_pairs_would() {
    // From sparse, through ordinary, to everyone in one spot on a corner of four regions.
    for (seed, count, spread, widest) in
        [(1, 40, 8.0, 0.3), (2, 3000, 70.0, 0.3), (3, 3000, 70.0, 1.5), (4, 1500, 3.0, 0.4), (5, 1, 1.0, 0.2)]
    {
        let (mut rng, mut cast) = (Rng::with_seed(seed), Cast::default());
        let kinds = [0.15, 0.2, widest].map(|radius: f32| {
            (cast.body(Footprint::Circle(radius), Motion::Drift, |_| {}), f64::from(radius))
        });
        let ghost = cast.figure(&block(1, 1, [255; 4]), Motion::Drift);
        let mut world = cast.world(128);
        let bodies: Vec<_> = (0..count)
            .map(|_| {
                // On a lattice that `f32` holds exactly in every region.
                let ((kind, radius), at) =
                    (kinds[rng.usize(..3)], (scatter(&mut rng, spread) * 4096.0).round() / 4096.0);
                put(&mut world, ghost, at.x, at.y);
                (put(&mut world, kind, at.x, at.y), at, radius)
            })
            .collect();
        let report = Simulation::default().tick(&mut world);

        let mut sides = 0;
        for &(id, at, radius) in &bodies {
            let overlapping =
                bodies.iter().filter(|other| other.0 != id && at.distance(other.1) < radius + other.2);
            sides += overlapping.clone().count();
            let push: DVec2 = overlapping
                .map(|other| (at - other.1).normalize() * (radius + other.2 - at.distance(other.1)) / 2.0)
                .sum();
            let expected = at + push.clamp_length_max((TOP_SPEED / TICK_RATE).into());
            assert!(
                position(&world, id).abs_diff_eq(expected, 1e-3),
                "seed {seed}: {} for {expected}",
                position(&world, id)
            );
        }
        assert_eq!(report.contacts, sides / 2, "seed {seed}");
    }
}

#[test]
fn bodies_on_the_very_same_spot_come_apart() {
    let mut cast = Cast::default();
    let kind = cast.body(Footprint::Circle(0.3), Motion::Drift, |_| {});
    let mut world = cast.world(64);
    let ids = [(); 30].map(|()| put(&mut world, kind, 5.0, 5.0));
    run(&mut world, 300);
    for (index, &a) in ids.iter().enumerate() {
        assert!(ids[..index].iter().all(|&b| position(&world, a).distance(position(&world, b)) > 0.59));
    }
}

#[test]
fn the_smallest_bodies_do_not_pass_through_each_other_at_top_speed() {
    for start in (0..28).map(|step| 1.0 + f64::from(step) / 100.0) {
        let mut cast = Cast::default();
        let kind = cast.body(SMALLEST, Motion::Drift, |_| {});
        let mut world = cast.world(64);
        let [left, right] = [-1.0, 1.0].map(|side| {
            world.spawn(drifting(kind, DVec2::new(side * start, 5.0), Vec2::X * -1e9 * side as f32)).unwrap()
        });
        run_watching(&mut world, 40, |world| assert!(position(world, left).x < position(world, right).x));
        assert!(position(&world, right).x < 0.15);
    }
}

#[test]
fn a_crowd_at_top_speed_stays_in_a_pen_of_thin_walls_and_in_one_of_blocked_tiles() {
    for thin_walls in [true, false] {
        let (mut rng, mut cast) = (Rng::with_seed(1), Cast::default());
        let runner = cast.body(SMALLEST, Motion::Driven, |_| {});
        let walls = [Vec2::new(6.0, 0.01), Vec2::new(0.01, 6.0)]
            .map(|size| cast.body(Footprint::Box(size), Motion::Still, |_| {}));
        let is_fence = move |tile: IVec2| !thin_walls && (tile.as_vec2() + 0.5).abs().max_element() == 3.5;
        let mut world =
            cast.world_with(64, move |tile| if is_fence(tile) { Surface::Blocked } else { Surface::Plain });
        for side in [-3.0, 3.0].into_iter().filter(|_| thin_walls) {
            put(&mut world, walls[0], 0.0, side);
            put(&mut world, walls[1], side, 0.0);
        }
        let ids: Vec<_> = (0..250)
            .map(|_| world.spawn(Object::new(runner, MapPos(scatter(&mut rng, 2.8)))).unwrap())
            .collect();
        let (mut way, mut farthest) = (Vec2::X, 0.0f64);
        run_watching(&mut world, 900, |world| {
            if world.ticks() % 90 == 0 {
                way = Vec2::from_angle(rng.f32() * 6.3);
            }
            for &id in &ids {
                world.steer(id, way * 1000.0).unwrap();
                farthest = farthest.max(position(world, id).abs().max_element());
            }
        });
        assert!((2.84..2.86).contains(&farthest), "{farthest}");
    }
}

#[test]
fn a_body_slides_along_a_row_of_blocked_tiles_without_snagging() {
    let mut cast = Cast::default();
    let kind = cast.body(Footprint::Circle(0.25), Motion::Driven, |_| {});
    let mut world = cast.world_with(64, |tile| if tile.y >= 1 { Surface::Blocked } else { Surface::Plain });
    let id = put(&mut world, kind, -10.0, 0.7);
    world.steer(id, Vec2::new(3.0, 3.0)).unwrap();
    run(&mut world, 400);
    assert!(position(&world, id).abs_diff_eq(DVec2::new(9.85, 0.75), 0.01), "{}", position(&world, id));
}

#[test]
fn drifters_bounce_off_the_bounds_and_keep_their_speed() {
    let (mut rng, mut cast) = (Rng::with_seed(2), Cast::default());
    let kind = cast.figure(&block(1, 1, [255; 4]), Motion::Drift);
    let mut world = cast.world(64);
    for _ in 0..200 {
        world
            .spawn(drifting(kind, scatter(&mut rng, 64.0), Vec2::from_angle(rng.f32() * 6.3) * 50.0))
            .unwrap();
    }
    run_watching(&mut world, 400, |world| {
        assert!(world.objects().all(|(_, object)| world.map().bounds.contains(object.position)))
    });
    assert!(world.objects().all(|(_, object)| (object.velocity.length() - 50.0).abs() < 0.01));
}

#[test]
fn on_bare_ground_a_raised_body_falls_and_a_raised_object_with_no_body_does_not() {
    let mut cast = Cast::default();
    let body = cast.body(SMALLEST, Motion::Drift, |_| {});
    let ghost = cast.figure(&block(1, 1, [255; 4]), Motion::Drift);
    let mut world = cast.world(64);
    let ids = [body, ghost]
        .map(|kind| world.spawn(Object { z: 3.0, ..Object::new(kind, MapPos::new(5.0, 5.0)) }).unwrap());
    run(&mut world, 30);
    assert_eq!(ids.map(|id| world.get(id).unwrap().z), [0.0, 3.0]);
}
