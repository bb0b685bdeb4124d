//! Day and night, shadows, water, wind and clouds.

use glam::{IVec2, UVec2, Vec2};
use image::RgbaImage;
use quadscroll::iso::Facing;
use quadscroll::view::{Instance, Sky};
use quadscroll::{Camera, MapPos, View, World};

use crate::support::*;

fn at(hour: f32, camera: Camera) -> View {
    View { sky: Some(Sky::at(hour)), ..View::new(camera) }
}

fn brightness(image: &RgbaImage) -> f32 {
    image.pixels().map(|pixel| f32::from(pixel[0]) + f32::from(pixel[1])).sum::<f32>()
        / image.pixels().len() as f32
}

#[test]
fn the_town_has_a_thousand_lights_at_night_and_time_repaints_no_ground() {
    let (mut world, mut easel) = (World::new(GENERATED.clone()), Easel::new());
    let camera = Camera { zoom: 0.5, ..camera(world.map().start, 1920, 1080) };
    let noon = easel.draw_view(&mut world, &at(12.0, camera));
    assert_eq!(easel.renderer.frame().unwrap().lights_in_view().count(), 0);
    let night = easel.draw_view(&mut world, &at(23.0, camera));
    assert!(easel.renderer.frame().unwrap().lights_in_view().count() >= 1000);
    assert_eq!(easel.counters.ground_texels_painted, 0);
    assert!(brightness(&night) < 0.7 * brightness(&noon));
}

#[test]
fn kept_lights_equal_fresh_ones_through_pans_zooms_and_changes() {
    let mut world = World::new(GENERATED.clone());
    let [mut kept, mut fresh] = [(); 2].map(|()| quadscroll::view::Composer::new(&world, 8192));
    let mut rng = fastrand::Rng::with_seed(1);
    let mut camera = camera(world.map().start, 640, 360);
    let mut reused = 0;
    for step in 0..120 {
        camera = panned(&world, camera, IVec2::new(rng.i32(-60..90), rng.i32(-60..60)));
        match step % 30 {
            7 => camera.zoom = [0.25, 0.7, 1.0, 2.0][rng.usize(..4)],
            14 => _ = build(&mut world, "campfire", camera.center, 0.0, Facing::default()),
            21 => camera.rotation = quadscroll::iso::Rotation::new(rng.i32(0..4)),
            _ => run(&mut world, 1),
        }
        let view = at(23.0, camera);
        fresh.compose(&mut world, &at(12.0, camera));
        let expected = fresh.compose(&mut world, &view);
        let frame = kept.compose(&mut world, &view);
        let bits = |frame: &quadscroll::view::Frame| {
            Vec::from_iter(frame.lights_in_view().map(|light| bytemuck::bytes_of(light).to_vec()))
        };
        assert_eq!(bits(frame), bits(expected), "step {step}");
        reused += usize::from(frame.lights.len() != expected.lights.len());
    }
    assert!(reused > 30, "a kept list has another margin than a fresh one, and only {reused} did");
}

#[test]
fn a_lamp_lights_the_side_of_a_thing_that_faces_it() {
    let [left_lit, right_lit] = [-1.0, 1.0].map(|side| {
        let (mut world, mut easel) = (bare_field(), Easel::new());
        build(&mut world, "tower", MapPos::default(), 0.0, Facing::default());
        let view = at(0.0, camera(MapPos::new(-0.5, -0.5), 80, 30));
        let dark = easel.draw_view(&mut world, &view);
        build(&mut world, "campfire", MapPos::new(1.4 * side, -1.4 * side), 0.0, Facing::default());
        let lit = easel.draw_view(&mut world, &view);
        let half = |image: &RgbaImage, x| brightness(&crop(image, UVec2::X * x, UVec2::new(40, 30)));
        [0, 40].map(|x| half(&lit, x) / half(&dark, x) - 1.0)
    });
    assert!(
        left_lit[0] > 0.05 + left_lit[1] && right_lit[1] > 0.05 + right_lit[0],
        "{left_lit:?}, {right_lit:?}"
    );
}

#[test]
fn water_and_trees_move_with_no_repaint_while_rocks_stay_still() {
    let mut easel = Easel::new();
    let mut change_in = |mut world: World, center: MapPos| {
        let view = at(12.0, camera(center, 160, 200));
        let before = easel.draw_view(&mut world, &view);
        run(&mut world, 50);
        let after = easel.draw_view(&mut world, &view);
        assert_eq!(easel.counters.ground_texels_painted, 0);
        differing(&before, &after, 2)
    };
    let [tree, rock] = ["oak", "boulder"].map(|name| {
        let mut world = bare_field();
        build(&mut world, name, MapPos::new(2.0, 2.0), 0.0, Facing::default());
        change_in(world, MapPos::default())
    });
    let sea = change_in(
        World::new(quadscroll::Map { floating: Vec::new(), ..GENERATED.clone() }),
        MapPos::new(-500.0, 0.0),
    );
    assert!(tree > 500 && rock == 0 && sea > 5000, "{tree}, {rock}, {sea}");
}

#[test]
fn clouds_scroll_faster_than_the_ground() {
    let (mut world, mut easel) = (World::new(GENERATED.clone()), Easel::new());
    let start = Camera { zoom: 0.125, ..camera(MapPos::new(-2000.0, 0.0), 640, 480) };
    let [before, after] = [start, panned(&world, start, IVec2::X * 20)].map(|camera| {
        easel.draw_view(&mut world, &at(12.0, camera));
        let sprites = &easel.renderer.frame().unwrap().sprites;
        let clouds = sprites
            .soft
            .iter()
            .map(|soft| &soft.instance)
            .filter(|instance| instance.sprite & Instance::CLOUD != 0);
        let on_screen = |cloud: &Instance| {
            sprites.space.origin_px + cloud.diagonals.as_vec2() / Instance::TILE as f32 * Vec2::new(4.0, 2.0)
        };
        clouds.map(on_screen).collect::<Vec<_>>()
    });
    assert!(
        before.iter().any(|from| after.iter().any(|to| (to - from).abs_diff_eq(Vec2::X * -27.0, 0.5))),
        "{before:?} to {after:?}"
    );
}

#[test]
fn a_walker_casts_a_shadow() {
    let (mut world, mut easel) = (World::new(GENERATED.clone()), Easel::new());
    let view = at(12.0, camera(world.map().start, 64, 20));
    let below_feet = |picture: RgbaImage| brightness(&crop(&picture, UVec2::new(40, 10), UVec2::new(8, 4)));
    let bare = below_feet(easel.draw_view(&mut world, &view));
    build(&mut world, "player", view.camera.center, 0.0, Facing::default());
    assert!(below_feet(easel.draw_view(&mut world, &view)) < 0.85 * bare);
}
