//! Low GPU limits, odd sizes, and values that make no sense.

use fastrand::Rng;
use glam::{UVec2, Vec2};
use quadscroll::map::Motion;
use quadscroll::render::RenderError;
use quadscroll::world::ObjectError;
use quadscroll::{Camera, Gpu, MapPos, Object, Offscreen, View, World};

use crate::support::*;

fn gpu_with(limits: wgpu::Limits) -> Gpu {
    Gpu::with_limits(Gpu::headless(None).unwrap().adapter, limits).unwrap()
}

fn small_gpu() -> Gpu {
    gpu_with(wgpu::Limits {
        max_buffer_size: 1 << 18,
        max_texture_dimension_2d: 256,
        ..wgpu::Limits::downlevel_defaults()
    })
}

#[test]
fn crossing_the_buffer_and_atlas_limits_drops_no_sprite() {
    let (mut rng, mut cast) = (Rng::with_seed(1), Cast::default());
    let motions = [Motion::Still, Motion::Drift];
    let kinds: Vec<_> = (0..96)
        .map(|shade| cast.figure(&block(60, 60, [shade, 2 * shade, 9, 255]), motions[usize::from(shade % 2)]))
        .collect();
    let mut world = cast.world(128);
    for &kind in kinds.iter().cycle().take(40_000) {
        world.spawn(Object::new(kind, MapPos(scatter(&mut rng, 30.0)))).unwrap();
    }
    let camera = Camera { zoom: 0.0625, ..camera(MapPos::default(), 250, 250) };
    let mut limited = Easel::on(&small_gpu());
    let picture = limited.draw(&mut world, camera);
    // The compute rasteriser's keys do not fit either.
    assert_eq!((limited.counters.instances, limited.counters.splatted), (20_000, 0));
    assert!(limited.renderer.frame().unwrap().ground.scenery.len() >= 20_000);
    let mut unlimited = Easel::new();
    unlimited.renderer.use_only_quads(true);
    assert_eq!(differing(&picture, &unlimited.draw(&mut world, camera), 0), 0);
}

#[test]
fn the_generated_world_draws_within_downlevel_limits_from_one_pixel_up_to_the_largest_texture() {
    let (mut world, mut easel) =
        (World::new(GENERATED.clone()), Easel::on(&gpu_with(wgpu::Limits::downlevel_defaults())));
    for (width, height, zoom) in [(1, 1, 1.0), (2048, 3, 0.71), (1, 2048, 4.0), (2048, 64, 0.0625)] {
        let camera = Camera { zoom, ..camera(world.map().start, width, height) };
        assert!(
            easel.draw(&mut world, camera).pixels().all(|pixel| pixel[3] == 255 && pixel.0[..3] != [0; 3])
        );
    }
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let gpu = small_gpu();
    for size in [(0, 0), (9, 0), (257, 1)] {
        assert!(matches!(Offscreen::new(&gpu, size.into()), Err(RenderError::Size { limit: 256, .. })));
    }
    let mut cast = Cast::default();
    cast.figure(&block(300, 1, [255; 4]), Motion::Still);
    let (mut world, mut easel, target) =
        (cast.world(8), Easel::on(&gpu), Offscreen::new(&gpu, UVec2::splat(8)).unwrap());
    let good = camera(MapPos::default(), 8, 8);
    for (camera, cause) in [
        (Camera { zoom: f64::NAN, ..good }, "zoom"),
        (Camera { center: MapPos::new(f64::NAN, 0.0), ..good }, "origin"),
        (Camera { size: UVec2::splat(9), ..good }, "size"),
        (good, "a sprite is 304 px long"),
    ] {
        let error = easel.renderer.draw(&mut world, &View::new(camera), target.view()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_refused_change_leaves_the_object_as_it_was() {
    let mut cast = Cast::default();
    let kind = cast.figure(&block(1, 1, [255; 4]), Motion::Drift);
    let mut world = cast.world(64);
    let good = Object::new(kind, MapPos::new(64.0, -64.0));
    let id = world.spawn(good).unwrap();
    for (object, error) in [
        (Object { position: MapPos::new(f64::NAN, 0.0), ..good }, ObjectError::OutsideMap),
        (Object { position: MapPos::new(65.0, 0.0), ..good }, ObjectError::OutsideMap),
        (Object { z: -1.0, ..good }, ObjectError::Height),
        (Object { velocity: Vec2::INFINITY, ..good }, ObjectError::Velocity),
        (Object { kind: GENERATED.kinds.variants("oak")[0], ..good }, ObjectError::UnknownKind),
    ] {
        assert_eq!(world.set(id, object), Err(error));
        assert_eq!((world.get(id), world.object_count()), (Some(good), 1));
    }
}
