//! The wrapped texture: what it paints, and that it always equals a full repaint.

use fastrand::Rng;
use glam::{IVec2, UVec2, Vec2};
use image::{Rgba, RgbaImage};
use quadscroll::art::{Footprint, Look, Sprite};
use quadscroll::iso::{Facing, Rect, Rotation};
use quadscroll::map::{Backdrop, Decal, RegionPlan};
use quadscroll::{Camera, Map, MapPos, Object, View, World};

use crate::support::*;

#[test]
fn the_ground_is_four_quads_and_only_what_scrolls_in_is_painted() {
    let (mut world, mut easel) = (World::new(GENERATED.clone()), Easel::new());
    let mut camera = camera(world.map().start, 640, 360);
    let mut paint_after = |by: IVec2| {
        camera = panned(&world, camera, by);
        easel.draw(&mut world, camera);
        assert_eq!(easel.counters.ground_quads, 4);
        let ground = &easel.renderer.frame().unwrap().ground;
        assert_eq!(ground.texture_size, UVec2::new(766, 433));
        let areas = ground.quads.map(|quad| quad.size.element_product());
        assert_eq!(areas.iter().sum::<f32>(), 640.0 * 360.0);
        (easel.counters.ground_texels_painted, areas.iter().all(|&area| area > 0.0))
    };
    assert_eq!(paint_after(IVec2::ZERO).0, 640 * 360);
    assert_eq!(paint_after(IVec2::ZERO).0, 0);
    assert_eq!(paint_after(IVec2::new(8, 0)).0, 8 * 360);
    assert_eq!(paint_after(IVec2::new(0, -8)).0, 8 * 640);
    let diagonal: Vec<_> = (0..30).map(|_| paint_after(IVec2::new(16, 16))).collect();
    assert!(diagonal.iter().all(|&(painted, _)| painted == 640 * 360 - 624 * 344));
    assert!(diagonal.iter().any(|&(_, all_four_show)| all_four_show));
}

#[test]
fn after_any_path_of_pans_jumps_zooms_turns_resizes_and_edits_it_equals_a_full_repaint() {
    let (mut world, mut rng) = (World::new(GENERATED.clone()), Rng::with_seed(1));
    let (mut scrolled, mut repainted) = (Easel::new(), Easel::new());
    let (mut camera, tree) = (camera(world.map().start, 300, 200), world.map().kinds.variants("oak")[0]);
    let (mut planted, mut unsettled_frames) = (Vec::new(), 0);
    for step in 0..150 {
        match rng.u32(..14) {
            0 => camera.center.0 += scatter(&mut rng, 300.0),
            1 => camera.size = UVec2::new(rng.u32(1..400), rng.u32(1..300)),
            2 => camera.rotation = Rotation::new(rng.i32(..)),
            3 | 4 => camera.zoom = (rng.f64() * 6.0 - 4.0).exp2(),
            5 => camera.zoom = f64::from(rng.i32(-4..=2)).exp2(),
            6 | 7 => planted.push(
                world.spawn(Object::new(tree, MapPos(camera.center.0 + scatter(&mut rng, 3.0)))).unwrap(),
            ),
            8 => _ = planted.pop().and_then(|id| world.remove(id)),
            _ => camera.center.0 += scatter(&mut rng, 2.0 / camera.zoom),
        }
        // As in a window: regions and repainting arrive over several frames, while the camera moves on.
        scrolled.draw_view(&mut world, &View { complete: false, ..View::new(camera) });
        unsettled_frames += usize::from(!scrolled.renderer.frame().unwrap().ground.settled);
        if step % 3 == 0 {
            repainted.renderer.repaint_ground();
            let (expected, actual) = (repainted.draw(&mut world, camera), scrolled.draw(&mut world, camera));
            assert_eq!(differing(&actual, &expected, 0), 0, "step {step}: {camera:?}");
        }
    }
    assert!(unsettled_frames > 5);
}

#[test]
fn an_edit_repaints_only_what_it_touched() {
    let (mut world, mut easel) = (World::new(GENERATED.clone()), Easel::new());
    let (camera, tree) = (camera(world.map().start, 800, 600), world.map().kinds.variants("oak")[0]);
    easel.draw(&mut world, camera);
    world.spawn(Object::new(tree, camera.center)).unwrap();
    easel.draw(&mut world, camera);
    // Damage is kept in cells of 16 texels.
    let reach = world.map().art.reach(world.map().kinds[tree].look);
    assert!((reach.area()..=reach.grown(20).area()).contains(&easel.counters.ground_texels_painted));
}

#[test]
fn a_change_of_zoom_shows_the_old_picture_while_the_new_one_fills() {
    let (mut world, mut easel) = (World::new(GENERATED.clone()), Easel::new());
    let mut camera = Camera { zoom: 0.8, ..camera(world.map().start, 640, 360) };
    easel.draw(&mut world, camera);
    camera.zoom = 0.9;
    let hurried = View { complete: false, ..View::new(camera) };
    let first = easel.draw_view(&mut world, &hurried);
    let ground = &easel.renderer.frame().unwrap().ground;
    assert!(
        !ground.settled
            && easel.counters.ground_texels_painted < u64::from(ground.texture_size.element_product()) / 4
    );

    let last = (0..8).map(|_| easel.draw_view(&mut world, &hurried)).collect::<Vec<_>>().pop().unwrap();
    assert!(easel.renderer.frame().unwrap().ground.settled);
    let [first, last] = [first, last].map(|picture| image::imageops::thumbnail(&picture, 80, 45));
    assert_eq!(differing(&first, &last, 16), 0);
}

#[test]
fn butted_tiles_show_no_lines_at_any_zoom_or_offset() {
    let mut cast = Cast::default();
    let diamond = RgbaImage::from_fn(64, 32, |x, y| {
        let from_middle = (Vec2::new(x as f32, y as f32) + 0.5 - Vec2::new(32.0, 16.0)).abs();
        Rgba(if from_middle.x / 32.0 + from_middle.y / 16.0 <= 1.0 { [0, 200, 0, 255] } else { [0; 4] })
    });
    let look = cast
        .art
        .add(Look::new("tile", Sprite::new(&diamond, IVec2::new(32, 16)), Footprint::Circle(0.5), 0.0))
        .unwrap();
    let plan = move |_| {
        let tiles = Rect::sized(IVec2::ZERO, IVec2::splat(64)).points();
        let decals = tiles.map(|tile| Decal { look, at: tile.as_vec2() + 0.5, facing: Facing::default() });
        RegionPlan { decals: decals.collect(), ..RegionPlan::default() }
    };
    let loud = Backdrop::Color([255, 0, 255, 255]);
    let mut world =
        World::new(Map { backdrop: loud, source: source(plan), ..cast.map(Rect::default().grown(512)) });
    let (mut easel, mut rng) = (Easel::new(), Rng::with_seed(2));
    for step in 0..=60 {
        let zoom = (f64::from(step) / 10.0 - 4.0).exp2();
        // The wrap point is at the origin, so the seam is in every picture.
        let picture = easel
            .draw(&mut world, Camera { zoom, ..camera(MapPos(scatter(&mut rng, 0.2 / zoom)), 200, 150) });
        assert_eq!(differing(&picture, &block(200, 150, [0, 200, 0, 255]), 1), 0, "zoom {zoom}");
    }
}

#[test]
fn scenery_keeps_its_place_on_the_ground_in_a_slow_pan() {
    let (mut world, mut easel) = (World::new(GENERATED.clone()), Easel::new());
    let start = camera(world.map().start, 200, 200);
    let (first, mut last_shift) = (easel.draw(&mut world, start), 0);
    for step in 1..=12 {
        // A quarter of a pixel to the right.
        let camera =
            Camera { center: start.center.offset(Vec2::new(1.0, -1.0) * step as f32 / 256.0), ..start };
        let (picture, size) =
            (crop(&easel.draw(&mut world, camera), UVec2::ZERO, UVec2::splat(190)), UVec2::splat(190));
        let matches = |&shift: &u32| differing(&picture, &crop(&first, UVec2::X * shift, size), 0) == 0;
        last_shift = (last_shift..=last_shift + 1).find(matches).expect("the whole picture shifts as one");
    }
    assert_eq!(last_shift, 3);
}

#[test]
fn the_sea_goes_on_past_the_edge_of_the_world() {
    let (mut world, mut easel) = (World::new(GENERATED.clone()), Easel::new());
    let picture = easel.draw(&mut world, camera(MapPos::new(-300.0, -5000.0), 200, 100));
    assert!(easel.counters.ground_texels_painted > 0);
    assert!(picture.pixels().all(|&Rgba([red, _, blue, alpha])| blue > 2 * red && alpha == 255));
}

#[test]
fn zooming_all_the_way_out_at_4k_waits_for_no_region_and_paints_no_more_than_one_screen() {
    let mut world = World::new(GENERATED.clone());
    let (mut composer, near) =
        (quadscroll::view::Composer::new(&world, 8192), camera(world.map().start, 3840, 2160));
    composer.compose(&mut world, &View::new(near));
    let regions = world.regions().len();
    let frame =
        composer.compose(&mut world, &View { complete: false, ..View::new(Camera { zoom: 0.0625, ..near }) });
    let painted: u64 =
        frame.ground.strips.iter().map(|strip| strip.size.as_u64vec2().element_product()).sum();
    assert!(world.regions().len() == regions && world.is_loading());
    assert!(painted < 3850 * 2170, "{painted}");
}
