//! Still things in the wrapped texture: that they cost a frame nothing, and are never out of date.

use fastrand::Rng;
use glam::IVec2;
use image::{Rgba, RgbaImage};
use quadscroll::art::{Footprint, Look, Sprite, Stance};
use quadscroll::iso::{Facing, Rect, Rotation};
use quadscroll::map::Motion;
use quadscroll::view::{Cutaway, Sky, Viewport, Walls};
use quadscroll::world::Focus;
use quadscroll::{Camera, MapPos, Object, ObjectId, View, World};

use crate::support::*;

fn doors(world: &World, center: MapPos) -> Vec<ObjectId> {
    let near = world.objects_near(center, 14.0);
    near.filter(|(_, object)| world.map().kinds.is_door(object.kind)).map(|(id, _)| id).collect()
}

/// One random pan, zoom, turn, door, cutaway, edit or hour.
fn change(rng: &mut Rng, world: &mut World, view: &mut View, added: &mut Vec<ObjectId>) {
    let camera = &mut view.camera;
    let nearby = MapPos(camera.center.0 + scatter(rng, 4.0));
    match rng.u32(..16) {
        0 => camera.center = MapPos(world.map().start.0 + scatter(rng, 20.0)),
        1 => camera.rotation = Rotation::new(rng.i32(..)),
        2 => camera.zoom = (rng.f64() * 4.0 - 3.0).exp2(),
        3 => camera.zoom = f64::from(rng.i32(-3..=1)).exp2(),
        4 => camera.zoom = (camera.zoom * (0.9 + 0.2 * rng.f64())).clamp(0.0625, 4.0),
        5 | 6 => doors(world, nearby).into_iter().for_each(|door| _ = world.open(door)),
        7 => view.cutaway.top_storey = [None, Some(0), Some(0), Some(1)][rng.usize(..4)],
        8 => view.cutaway.walls = [Walls::Full, Walls::Low][rng.usize(..2)],
        9 | 10 => {
            view.cutaway.walls =
                Walls::Automatic { player: nearby, cursor: rng.bool().then_some(camera.center) }
        }
        11 => {
            let name = ["oak", "arch", "barrel", "campfire"][rng.usize(..4)];
            added.push(build(world, name, nearby, 3.0 * f32::from(rng.u8(..2)), Facing::default()));
        }
        12 => _ = added.pop().and_then(|id| world.remove(id)),
        13 => view.sky = [None, Some(Sky::NOON), Some(Sky::at(22.0)), Some(Sky::at(19.0))][rng.usize(..4)],
        14 => camera.perspective = rng.u8(..3) == 0,
        _ => {}
    }
    camera.center.0 += scatter(rng, 0.5 / camera.zoom);
    run(world, 1);
}

#[test]
fn after_any_run_of_pans_zooms_turns_doors_cutaways_and_edits_the_picture_equals_one_drawn_afresh() {
    for (seed, gpu) in (0..).zip(backends()) {
        let mut world = World::new(GENERATED.clone());
        let mut rng = Rng::with_seed(seed);
        let mut view = View { sky: Some(Sky::NOON), ..View::new(camera(world.map().start, 400, 260)) };
        let [mut kept, mut afresh] = [(); 2].map(|()| Easel::on(&gpu));
        let mut added = Vec::new();
        let mut partly_kept = 0;
        for step in 0..200 {
            // As in a window, where the sharp picture arrives over several frames.
            change(&mut rng, &mut world, &mut view, &mut added);
            kept.draw_view(&mut world, &View { complete: false, ..view });
            if step % 2 == 0 {
                afresh.renderer.repaint_ground();
                let expected = afresh.draw_view(&mut world, &view);
                assert_eq!(
                    differing(&kept.draw_view(&mut world, &view), &expected, 0),
                    0,
                    "step {step}: {view:?}"
                );
                partly_kept += usize::from(kept.counters.ground_texels_painted < 400 * 260 / 2);
            }
        }
        assert!(partly_kept > 40, "{partly_kept}");
    }
}

#[test]
fn a_forest_and_a_town_that_do_not_change_need_no_instance_and_no_paint() {
    let mut world = World::new(quadscroll::Map { floating: Vec::new(), ..GENERATED.clone() });
    let mut easel = Easel::new();
    let view = View {
        sky: Some(Sky::NOON),
        ..View::new(Camera { zoom: 0.0625, ..camera(world.map().start, 640, 360) })
    };
    easel.draw_view(&mut world, &view);
    easel.draw_view(&mut world, &view);
    // Its creatures are all asleep.
    assert!(easel.renderer.count_visible(&world) > 5000);
    assert_eq!((easel.counters.instances, easel.counters.ground_texels_painted), (0, 0));

    run(&mut world, 1);
    easel.draw_view(&mut world, &view);
    run(&mut world, 1);
    easel.draw_view(&mut world, &view);
    let movers = easel.renderer.frame().unwrap().sprites.movers_visible;
    // The few others are blended things that walkers pass.
    assert!(movers > 1000 && (easel.counters.instances as usize) < movers + 50, "{:?}", easel.counters);
    assert!(easel.counters.ground_texels_painted < 640 * 360 / 100);
}

#[test]
fn creatures_far_off_are_shown_once_as_their_regions_wake_sleep_and_are_edited() {
    let mut world = World::new(GENERATED.clone());
    let start = world.map().start;
    let view = View { sky: Some(Sky::NOON), ..View::new(Camera { zoom: 0.125, ..camera(start, 700, 400) }) };
    let [mut kept, mut afresh] = [(); 2].map(|()| Easel::new());
    for tiles_away in [0.0, 200.0, 260.0, 500.0, 500.0, 250.0, 0.0] {
        kept.draw_view(&mut world, &view);
        let is_creature = |object: &Object| world.map().kinds[object.kind].moves();
        let creature = world.objects_near(start, 20.0).find(|(_, object)| is_creature(object)).unwrap().0;
        world.remove(creature);
        world.set_focus(Focus::At(start.offset((tiles_away, 0.0).into())));
        run(&mut world, 30);
        // A region that is being made afresh must not arrive between the two pictures.
        while world.is_loading() {
            kept.draw_view(&mut world, &view);
        }
        afresh.renderer.repaint_ground();
        let pictures = [&mut kept, &mut afresh].map(|easel| easel.draw_view(&mut world, &view));
        assert_eq!(differing(&pictures[0], &pictures[1], 0), 0, "{tiles_away} tiles away");
    }
}

#[test]
fn a_door_or_a_lowered_wall_repaints_only_its_own_part_and_at_once() {
    let mut world = World::new(GENERATED.clone());
    world.load(Rect::of_point(world.map().start.tile()).grown(32));
    let door = doors(&world, world.map().start)[0];
    let place = world.get(door).unwrap().position;
    let view_with = |cursor| View {
        complete: false,
        cutaway: Cutaway {
            top_storey: Some(0),
            walls: Walls::Automatic { player: MapPos::default(), cursor },
        },
        ..View::new(camera(place, 1280, 720))
    };
    let mut easel = Easel::new();
    let mut last = easel.draw_view(&mut world, &View { complete: true, ..view_with(None) });
    world.open(door);
    for view in [view_with(None), view_with(Some(place))] {
        let picture = easel.draw_view(&mut world, &view);
        assert!((1..1280 * 720 / 10).contains(&easel.counters.ground_texels_painted), "{:?}", easel.counters);
        assert!(easel.renderer.frame().unwrap().ground.settled && differing(&picture, &last, 0) > 100);
        last = picture;
    }
}

#[test]
fn an_opened_door_stays_as_it_is_painted_while_the_focus_goes_away_and_back() {
    let mut world = World::new(GENERATED.clone());
    let start = world.map().start;
    let mut easel = Easel::new();
    run(&mut world, 1);
    let doors = doors(&world, start);
    doors.iter().for_each(|&door| _ = world.open(door));
    let opened = Vec::from_iter(doors.iter().map(|&door| world.get(door)));
    let camera = Camera { zoom: 0.5, ..camera(start, 800, 500) };
    easel.draw(&mut world, camera);
    for focus in [start.offset((640.0, 0.0).into()), start] {
        world.set_focus(Focus::At(focus));
        run(&mut world, 1);
    }
    let picture = easel.draw(&mut world, camera);
    assert!(!doors.is_empty() && doors.iter().map(|&door| world.get(door)).eq(opened));
    assert_eq!(differing(&picture, &Easel::new().draw(&mut world, camera), 0), 0);
}

#[test]
fn a_turn_shows_a_coarse_picture_at_once_and_the_sharp_one_within_eight_frames() {
    let mut world = World::new(GENERATED.clone());
    let mut easel = Easel::new();
    let mut camera = camera(world.map().start, 640, 360);
    world.load(Rect::of_point(camera.center.tile()).grown(128));
    easel.draw(&mut world, camera);
    camera.rotation = Rotation::new(1);
    let pictures = [(); 8].map(|()| {
        let picture = easel.draw_view(&mut world, &View { complete: false, ..View::new(camera) });
        assert!(easel.counters.ground_texels_painted < 640 * 360 / 3);
        picture
    });
    let sharp = Easel::new().draw(&mut world, camera);
    assert_eq!(differing(&pictures[7], &sharp, 0), 0);
    let [first, sharp] = [&pictures[0], &sharp].map(|picture| image::imageops::thumbnail(picture, 40, 22));
    assert_eq!(differing(&first, &sharp, 24), 0);
}

#[test]
fn walkers_pass_before_and_behind_translucent_scenery_as_a_painter_would_show_them() {
    let mut rng = Rng::with_seed(1);
    let mut cast = Cast::default();
    let shapes = [
        (40, 90, Motion::Still),
        (90, 130, Motion::Still),
        (20, 255, Motion::Drift),
        (24, 100, Motion::Drift),
    ];
    let kinds = shapes.map(|(side, rim_alpha, motion)| {
        let [rim, middle] = [rim_alpha, 255].map(|alpha| Rgba([rng.u8(..), rng.u8(..), rng.u8(..), alpha]));
        let is_rim = |at: u32| at < 8 || at >= side - 8;
        let image = RgbaImage::from_fn(side, side, |x, y| if is_rim(x) || is_rim(y) { rim } else { middle });
        (cast.figure(&image, motion), image)
    });
    let mut world = cast.world(12);
    for index in 0..206 {
        let (kind, _) = kinds[index % 2 + 2 * usize::from(index >= 200)];
        world.spawn(drifting(kind, scatter(&mut rng, 11.0), scatter(&mut rng, 9.0).as_vec2())).unwrap();
    }

    let mut easel = Easel::new();
    let mut camera = camera(MapPos::default(), 640, 360);
    for frame in 0..40 {
        run(&mut world, 2);
        camera = panned(&world, camera, IVec2::new(3, -1));
        let drawn = easel.draw(&mut world, camera);
        assert!(frame == 0 || easel.counters.ground_texels_painted < 640 * 360 / 4);

        let viewport = Viewport::new(camera, world.map().projection);
        let mut objects: Vec<_> = world.objects().map(|(_, object)| object).collect();
        objects.sort_by(|a, b| a.position.0.element_sum().total_cmp(&b.position.0.element_sum()));
        let mut painted = block(640, 360, [14, 15, 20, 255]);
        for Object { kind, position, .. } in objects {
            let image = &kinds[kind.index()].1;
            let feet = (viewport.screen_from_map(position, 0.0).0 + 0.5).floor().as_i64vec2();
            let side = i64::from(image.width());
            image::imageops::overlay(&mut painted, image, feet.x - side / 2, feet.y - side);
        }
        assert_eq!(differing(&drawn, &painted, 4), 0, "frame {frame}");
    }
}

#[test]
fn faint_scenery_is_lit_alike_whether_or_not_a_walker_is_near() {
    let mut world = bare_field();
    let veil = Sprite::new(&block(200, 100, [255, 255, 255, 12]), IVec2::new(100, 100));
    let veil = Look { stance: Stance::Overhead, ..Look::new("veil", veil, Footprint::Circle(0.5), 1.0) };
    let speck = Sprite::new(&block(60, 60, [0, 0, 0, 1]), IVec2::new(30, 60));
    let speck = Look::new("speck", speck, Footprint::Circle(0.2), 1.0);
    let [veil, speck] = [(veil, Motion::Still), (speck, Motion::Drift)]
        .map(|(look, motion)| world.add_kind(look, motion).unwrap());
    put(&mut world, veil, 2.0, 2.0);
    build(&mut world, "campfire", MapPos::new(-1.0, 1.0), 0.0, Facing::default());
    build(&mut world, "tower", MapPos::new(-0.5, -1.5), 0.0, Facing::default());
    let view = View { sky: Some(Sky::at(0.0)), ..View::new(camera(MapPos::default(), 200, 140)) };
    let mut easel = Easel::new();
    let alone = easel.draw_view(&mut world, &view);
    put(&mut world, speck, 1.0, 1.0);
    assert_eq!(differing(&easel.draw_view(&mut world, &view), &alone, 16), 0);
    assert!(easel.counters.ground_texels_painted > 0);
}

#[test]
fn a_fast_zoom_in_never_shows_a_smear() {
    let mut world = World::new(GENERATED.clone());
    let [mut hurried, mut sharp] = [(); 2].map(|()| Easel::new());
    let mut camera = Camera { zoom: 0.0625, ..camera(world.map().start, 320, 200) };
    hurried.draw(&mut world, camera);
    let detail = |picture: RgbaImage| {
        let pairs = picture.pixels().zip(picture.pixels().skip(1));
        pairs.map(|(left, right)| u32::from(left[1].abs_diff(right[1]))).sum::<u32>()
    };
    while camera.zoom < 0.7 {
        camera.zoom *= 1.45;
        let shown = detail(hurried.draw_view(&mut world, &View { complete: false, ..View::new(camera) }));
        let expected = detail(sharp.draw(&mut world, camera));
        assert!(2 * shown > expected, "{shown} of {expected} at zoom {}", camera.zoom);
    }
}
