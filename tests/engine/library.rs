//! What a game of one's own needs: objects driven from outside, new art, and its own targets.

use fastrand::Rng;
use glam::{DVec2, IVec2, UVec2};
use quadscroll::art::{Footprint, Look, Sprite};
use quadscroll::iso::{Rect, ScreenPos};
use quadscroll::map::{Motion, Placement, RegionPlan};
use quadscroll::sim::{Spot, find_path};
use quadscroll::world::{Focus, ObjectError};
use quadscroll::{MapPos, Object, Offscreen, Renderer, Report, Simulation, View, World};

use crate::support::*;

/// Four tiles a second, round a circle that crosses four regions.
fn truth(time: f64) -> MapPos {
    MapPos(DVec2::from_angle(time * 0.8) * 5.0)
}

#[test]
fn late_uneven_lost_doubled_and_shuffled_reports_still_give_smooth_motion() {
    for seed in 0..10 {
        let (mut rng, mut world, mut simulation) =
            (Rng::with_seed(seed), bare_field(), Simulation::default());
        let id = build(&mut world, "villager", truth(0.0), 0.0, Default::default());
        // The server's clock starts anywhere, and runs a little fast.
        let (epoch, rate) = (rng.f64() * 1e9, 1.0 + rng.f64() * 0.01);
        let mut in_flight = Vec::new();
        world.set_report_delay(0.14 + 0.2);
        let sent = std::iter::successors(Some(0.0), |time| {
            Some(time + 0.06 + Rng::with_seed((time * 1e6) as u64).f64() * 0.08)
        });
        for time in sent.take(250) {
            for _ in 0..[0, 1, 1, 1, 1, 1, 1, 1, 1, 2][rng.usize(..10)] {
                let lag = if rng.u8(..20) == 0 { 0.6 } else { 0.05 + 0.2 * rng.f64() };
                in_flight
                    .push((time / rate + lag, Report { time: epoch + time, position: truth(time), z: 0.0 }));
            }
        }
        let stray = build(&mut world, "player", MapPos::new(30.0, 30.0), 0.0, Default::default());
        let mut path = Vec::new();
        for tick in 0..1200 {
            for (_, report) in in_flight.extract_if(.., |(due, _)| *due <= f64::from(tick) / 60.0) {
                world.report(id, report).unwrap();
            }
            if tick == 600 {
                // In milliseconds, by mistake.
                world
                    .report(stray, Report { time: epoch * 1e3, position: MapPos::new(30.0, 30.0), z: 0.0 })
                    .unwrap();
            }
            simulation.tick(&mut world);
            path.push(position(&world, id));
        }
        for [a, b, c] in path[120..].array_windows() {
            let (speed, swerve) = (a.distance(*b) * 60.0, (*c - *b).distance(*b - *a) * 60.0);
            assert!(
                (2.0..5.5).contains(&speed) && swerve < 1.6 && (a.length() - 5.0).abs() < 0.35,
                "seed {seed}: {speed}, {swerve}, {a}"
            );
        }
        assert!(path[1199].distance(truth(20.0 * rate - 0.42).0) < 0.7, "seed {seed}");
    }
}

#[test]
fn a_reported_object_jumps_when_far_stops_when_reports_do_and_moves_in_sleeping_regions() {
    let mut cast = Cast::default();
    let kind = cast.figure(&block(1, 1, [255; 4]), Motion::Drift);
    let mut world = cast.world(2000);
    world.set_focus(Focus::At(MapPos::default()));
    let id = put(&mut world, kind, 0.0, 0.0);
    let tell = |world: &mut World, x: f64| {
        world.report(id, Report { time: world.seconds(1.0), position: MapPos::new(x, 0.0), z: 1.5 }).unwrap();
        run_watching(world, 6, |world| assert!(!(3.0..100.0).contains(&position(world, id).x)));
    };
    for x in [0.0, 0.4, 0.8, 100.0, 100.4, 100.8] {
        tell(&mut world, x);
    }
    run(&mut world, 150);
    assert!((position(&world, id).x - 100.8).abs() < 0.01 && world.get(id).unwrap().z == 1.5);
    for x in [1500.0, 1500.0, 1500.0, 1500.0, 1500.0, 1500.4] {
        tell(&mut world, x);
    }
    assert!((position(&world, id).x - 1500.4).abs() < 0.01);
}

#[test]
fn nonsense_and_stale_handles_are_refused() {
    let mut world = bare_field();
    let [walker, oak] =
        ["player", "oak"].map(|name| build(&mut world, name, MapPos::default(), 0.0, Default::default()));
    let good = Report { time: 0.0, position: MapPos::default(), z: 0.0 };
    for (id, report, error) in [
        (walker, Report { time: f64::NAN, ..good }, ObjectError::Time),
        (walker, Report { position: MapPos::new(0.0, f64::NAN), ..good }, ObjectError::OutsideMap),
        (walker, Report { z: f32::INFINITY, ..good }, ObjectError::Height),
        (oak, good, ObjectError::Still),
    ] {
        assert_eq!(world.report(id, report), Err(error));
    }
    for bad in [f64::NAN, f64::INFINITY, -1e300] {
        assert_eq!(world.objects_near(MapPos::new(bad, 0.0), 5.0).count(), 0);
        assert_eq!(world.objects_near(MapPos::default(), bad).count(), if bad > 0.0 { 2 } else { 0 });
        let nowhere = Spot { position: MapPos::new(bad, bad), z: bad as f32 };
        assert_eq!(find_path(&world, Spot { position: MapPos::new(3.0, 3.0), z: 0.0 }, nowhere, 0.3), []);
        assert_eq!(
            View::new(camera(nowhere.position, 9, 9)).pick(&world, ScreenPos::default(), |_| true),
            None
        );
        world.set_report_delay(bad);
        world.set_focus(Focus::At(MapPos::new(bad, bad)));
        run(&mut world, 2);
    }
    let object = world.remove(walker).unwrap();
    let successor = world.spawn(object).unwrap();
    assert_eq!(
        [world.report(walker, good), world.set(walker, object), world.steer(walker, glam::Vec2::X)],
        [const { Err(ObjectError::Gone) }; 3]
    );
    assert_eq!((world.get(walker), world.remove(walker), world.open(walker)), (None, None, false));
    assert!(world.get(successor).is_some());
}

#[test]
fn art_added_to_a_running_world_is_drawn_picked_and_bumped_into() {
    let mut cast = Cast::default();
    let ball = cast.body(Footprint::Circle(0.3), Motion::Drift, |_| {});
    let (mut world, mut easel, camera) = (cast.world(8), Easel::new(), camera(MapPos::default(), 40, 40));
    let ball = world.spawn(drifting(ball, DVec2::new(-3.0, 0.0), (3.0, 0.0).into())).unwrap();
    easel.draw(&mut world, camera);
    let look = Look::new(
        "post",
        Sprite::new(&block(10, 10, [255, 0, 0, 255]), IVec2::splat(5)),
        Footprint::Circle(0.5),
        2.0,
    );
    let post = world.add_kind(look, Motion::Still).unwrap();
    let post = put(&mut world, post, 0.0, 0.0);
    assert_eq!(easel.draw(&mut world, camera)[(20, 20)].0, [255, 0, 0, 255]);
    assert_eq!(
        View::new(camera).pick(&world, ScreenPos(DVec2::splat(20.0)), |_| true).unwrap().object,
        Some(post)
    );
    run_watching(&mut world, 120, |world| assert!(position(world, ball).x < -0.7));
}

#[test]
fn a_refused_kind_leaves_no_look_behind_and_can_be_added_once_it_is_put_right() {
    let mut world = Cast::default().world(8);
    let sprite = Sprite::new(&block(4, 4, [255; 4]), IVec2::ZERO);
    let look = |radius, height| Look::new("giant", sprite.clone(), Footprint::Circle(radius), height);
    for (radius, height) in [(9.0, 1.0), (0.5, f32::NAN)] {
        assert!(world.add_kind(look(radius, height), Motion::Drift).is_err());
        let map = world.map();
        assert_eq!((map.art.looks().count(), map.art.find("giant"), map.kinds.iter().count()), (0, None, 0));
    }
    let kind = world.add_kind(look(0.5, 1.0), Motion::Drift).unwrap();
    assert_eq!(world.map().art.find("giant"), Some(world.map().kinds[kind].look));
}

#[test]
fn a_drifting_sprite_turns_and_walks_the_same_in_any_company() {
    let outcomes = [None, Some("player")].map(|company| {
        let mut world = bare_field();
        let art = &world.map().art;
        let look = art[art.find("guard").unwrap()].clone();
        let kind = world.add_kind(look, Motion::Drift).unwrap();
        let id = world.spawn(drifting(kind, DVec2::splat(5.0), (0.0, 2.0).into())).unwrap();
        if let Some(name) = company {
            build(&mut world, name, MapPos::new(50.0, 50.0), 0.0, Default::default());
        }
        run(&mut world, 20);
        let drifter = world.get(id).unwrap();
        (drifter, Easel::new().draw(&mut world, camera(drifter.position, 100, 140)))
    });
    assert_eq!(outcomes[0].0.facing, quadscroll::map::Side::South.facing());
    assert!(outcomes[0] == outcomes[1]);
}

#[test]
fn a_revised_region_takes_its_new_contents_and_keeps_what_was_spawned_in_it() {
    let mut cast = Cast::default();
    let kind = cast.figure(&block(1, 1, [255; 4]), Motion::Still);
    let planting = |count| {
        let plan = RegionPlan {
            objects: vec![Placement::new(kind, glam::Vec2::ONE, Default::default()); count],
            ..Default::default()
        };
        source(move |_| plan.clone())
    };
    let mut world = awake(quadscroll::Map { source: planting(1), ..cast.map(Rect::default().grown(64)) });
    world.load(world.map().bounds.tiles());
    let own = world.spawn(Object::new(kind, MapPos::new(9.0, 9.0))).unwrap();
    world.revise(planting(3).unwrap(), [Rect::of_point(IVec2::ZERO)]);
    assert_eq!((world.object_count(), position(&world, own)), (3 + 3 + 1, DVec2::splat(9.0)));
}

#[test]
fn an_srgb_target_gets_the_same_picture_and_one_of_another_format_is_refused() {
    let (mut world, size) = (World::new(GENERATED.clone()), UVec2::new(200, 150));
    let view = View::new(camera(world.map().start, size.x, size.y));
    let (format, plain) = (wgpu::TextureFormat::Bgra8UnormSrgb, Easel::new().draw_view(&mut world, &view));
    let (mut renderer, target) =
        (Renderer::new(&GPU.device, &GPU.queue, format), Offscreen::with_format(&GPU, size, format).unwrap());
    renderer.draw(&mut world, &view, target.view()).unwrap();
    assert_eq!(differing(&target.read().unwrap(), &plain, 1), 0);
    let error = renderer.draw(&mut world, &view, Offscreen::new(&GPU, size).unwrap().view()).unwrap_err();
    assert!(error.to_string().contains("format"));
}
