//! The generated world: what is awake, what is in memory, and what cannot change its state.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use glam::Vec2;
use quadscroll::iso::{Rect, RegionCoord};
use quadscroll::map::RegionPlan;
use quadscroll::view::Composer;
use quadscroll::world::Focus;
use quadscroll::{Camera, Map, MapPos, Object, Simulation, View, World};

use crate::support::*;

#[test]
fn the_starting_view_is_crowded_and_stays_so() {
    let mut world = World::new(GENERATED.clone());
    let mut composer = Composer::new(&world, 4096);
    let view = View::new(Camera { zoom: 0.5, ..camera(world.map().start, 1920, 1080) });
    for ticks in [30, 1800] {
        run(&mut world, ticks);
        let viewport = composer.compose(&mut world, &view).viewport;
        let screen = viewport.canvas_rect();
        let is_moving_in_view = |object: &Object| {
            object.velocity.length() > 0.2 && screen.contains(viewport.anchor(object.position, 0.0))
        };
        let moving = world.objects().filter(|(_, object)| is_moving_in_view(object)).count();
        assert!(
            composer.count_visible(&world) >= 2000 && moving >= 500,
            "{} objects, {moving} moving",
            composer.count_visible(&world)
        );
    }
    assert!(Simulation::default().tick(&mut world).movers >= 3000);
}

#[test]
fn threads_the_camera_and_the_loaders_timing_leave_the_state_alone() {
    let hash_after_a_trip = |threads: usize, zoom: Option<f64>| {
        let trip = || {
            let mut world = World::new(GENERATED.clone());
            let (start, mut composer) = (world.map().start, Composer::new(&world, 4096));
            run_watching(&mut world, 240, |world| {
                // Out past where regions expire, and back.
                let focus = start.offset(Vec2::X * 6.0 * (120.0 - (world.ticks() as f32 - 120.0).abs()));
                world.set_focus(Focus::At(focus));
                if let Some(zoom) = zoom {
                    let view = View::new(Camera { zoom, ..camera(start, 1500, 1000) });
                    composer.tend_regions(world, &View { complete: world.ticks() % 50 == 0, ..view });
                }
            });
            world.state_hash()
        };
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(trip)
    };
    let alone = hash_after_a_trip(1, None);
    assert_eq!([hash_after_a_trip(2, None), hash_after_a_trip(5, Some(0.0625))], [alone; 2]);
    assert_ne!(alone, World::new(GENERATED.clone()).state_hash());
}

#[test]
fn far_regions_sleep() {
    let mut world = World::new(GENERATED.clone());
    let start = world.map().start;
    Composer::new(&world, 4096)
        .compose(&mut world, &View::new(Camera { zoom: 0.0625, ..camera(start, 1200, 800) }));
    let before: Vec<_> =
        world.objects().filter(|(_, object)| world.map().kinds[object.kind].moves()).collect();
    run(&mut world, 60);
    let (near, far): (Vec<_>, Vec<_>) =
        before.iter().partition(|(_, object)| object.position.region().distance(start.region()) <= 3);
    let moved = |group: &[&(_, Object)]| {
        group.iter().filter(|(id, object)| world.get(*id).is_some_and(|now| now != *object)).count()
    };
    assert_eq!(world.awake_regions().len(), 49);
    assert!(far.len() > 500 && moved(&far) == 0 && moved(&near) > near.len() / 2);
}

#[test]
fn regions_are_dropped_behind_but_nothing_that_the_program_put_there_is_lost() {
    let mut world = World::new(GENERATED.clone());
    let (start, kinds) = (world.map().start, &GENERATED.kinds);
    let left_behind =
        ["well", "sheep"].map(|name| world.spawn(Object::new(kinds.variants(name)[0], start)).unwrap());
    let mut most_regions = 0;
    run_watching(&mut world, 60, |world| {
        world.set_focus(Focus::At(start.offset(Vec2::new(60.0, 20.0) * world.ticks() as f32)));
        most_regions = most_regions.max(world.regions().len());
    });
    assert!(most_regions <= 11 * 11 + 1, "{most_regions}");
    assert_eq!(world.object_count(), world.objects().count());
    assert!(left_behind.iter().all(|&id| world.get(id).is_some()));
}

#[test]
fn regions_are_made_off_the_main_thread_as_they_are_approached() {
    let makers = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&makers);
    let plan = move |coord: RegionCoord| {
        log.lock().unwrap().push((coord, std::thread::current().name().map(str::to_owned)));
        RegionPlan::default()
    };
    let mut world =
        World::new(Map { source: source(plan), ..Cast::default().map(Rect::default().grown(4096)) });
    let deadline = Instant::now() + Duration::from_secs(60);
    while world.regions().len() < 9 * 9 && Instant::now() < deadline {
        run(&mut world, 1);
    }
    world.set_focus(Focus::At(MapPos::new(64.0, 0.0)));
    run(&mut world, 7);

    let makers = makers.lock().unwrap();
    let newly_awake: Vec<_> =
        makers.iter().filter(|(coord, _)| coord.0.x == 4 && coord.0.y.abs() <= 3).collect();
    assert_eq!(world.awake_regions().iter().filter(|region| region.coord().0.x == 4).count(), 7);
    assert!(
        newly_awake.len() == 7
            && newly_awake.iter().all(|(_, thread)| thread.as_ref().unwrap().starts_with("regions-"))
    );
}

#[test]
fn memory_stays_flat_over_a_flight_of_100_000_tiles_ticked_or_not() {
    for is_ticked in [true, false] {
        let mut cast = Cast::default();
        let kind = cast.figure(&block(1, 1, [255; 4]), quadscroll::map::Motion::Drift);
        let placed = quadscroll::map::Placement::new(kind, Vec2::ONE, Default::default());
        let plan = move |_| RegionPlan { objects: vec![placed; 10], ..RegionPlan::default() };
        let mut world = World::new(Map { source: source(plan), ..cast.map(Rect::default().grown(200_000)) });
        let (mut simulation, mut composer) = (Simulation::default(), Composer::new(&world, 2048));
        for step in 0..2000 {
            let place = MapPos::new(50.0 * f64::from(step), 0.0);
            if is_ticked {
                world.set_focus(Focus::At(place));
                simulation.tick(&mut world);
            }
            composer.compose(&mut world, &View::new(camera(place, 64, 64)));
            assert!(world.regions().len() <= 11 * 11 && world.object_count() == 10 * world.regions().len());
        }
    }
}
