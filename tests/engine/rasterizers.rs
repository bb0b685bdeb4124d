//! The compute rasteriser, against instanced quads.

use fastrand::Rng;
use glam::{DVec2, IVec2};
use image::{Rgba, RgbaImage};
use quadscroll::art::{Footprint, Look, Sprite};
use quadscroll::iso::{Facing, Rect, Rotation};
use quadscroll::map::{Motion, STOREY};
use quadscroll::view::Sky;
use quadscroll::{Camera, Gpu, MapPos, Object, View, World};

use crate::support::*;

/// Draws a view both ways, and says how many pixels differ by more than `tolerance`.
fn disagreement(easel: &mut Easel, world: &mut World, view: &View, tolerance: u8) -> usize {
    let [quads, splats] = [true, false].map(|only_quads| {
        easel.renderer.use_only_quads(only_quads);
        let picture = easel.draw_view(world, view);
        assert_eq!(easel.counters.splatted > 1000, !only_quads, "{:?}", easel.counters);
        picture
    });
    differing(&quads, &splats, tolerance)
}

/// Noisy figures with holes, on three storeys with floors between.
fn stacked_crowd() -> World {
    let mut rng = Rng::with_seed(1);
    let mut cast = Cast::default();
    let mut noise = |width, height| {
        RgbaImage::from_fn(width, height, |_, _| {
            Rgba([rng.u8(..), rng.u8(..), rng.u8(..), 255 * u8::from(rng.u8(..) > 60)])
        })
    };
    // The last is too large for the compute rasteriser at the nearer zooms.
    let figures = [(20, 44), (31, 60), (44, 24), (70, 120)].map(|(width, height)| {
        let sprite = Sprite::new(&noise(width, height), IVec2::new(width as i32 / 2, height as i32 - 6));
        cast.add(Look::new("figure", sprite, Footprint::Circle(0.25), 1.5), Motion::Drift, |_| {})
    });
    let slab = Sprite::new(&noise(512, 256), IVec2::new(256, 132));
    let slab =
        cast.add(Look::new("slab", slab, Footprint::Box((8.0, 8.0).into()), 0.125), Motion::Still, |_| {});

    let mut world = cast.world(64);
    // In rows, within which none overlaps another: two at one depth have no right order.
    for place in Rect::sized(IVec2::new(-15, -250), IVec2::new(30, 500)).points() {
        let across = f64::from(place.x) * 2.0 + rng.f64() * 0.5 + f64::from(place.y % 7) * 0.3;
        let place = DVec2::splat(f64::from(place.y) / 16.0) + DVec2::new(across, -across);
        let object = Object::new(figures[rng.usize(..4)], MapPos(place));
        world.spawn(Object { z: STOREY * f32::from(rng.u8(..3)), ..object }).unwrap();
    }
    for _ in 0..30 {
        world
            .spawn(Object { z: STOREY - 0.125, ..Object::new(slab, MapPos(scatter(&mut rng, 20.0))) })
            .unwrap();
    }
    world
}

#[test]
fn both_give_the_same_pixels_for_a_crowd_on_several_storeys() {
    let mut world = stacked_crowd();
    for gpu in backends() {
        let mut easel = Easel::on(&gpu);
        for (zoom, turns) in [(0.25, 0), (0.125, 2), (0.0625, 0)] {
            let camera =
                Camera { zoom, rotation: Rotation::new(turns), ..camera(MapPos::new(0.3, 0.1), 301, 200) };
            assert_eq!(disagreement(&mut easel, &mut world, &View::new(camera), 0), 0, "zoom {zoom}");
        }
    }
}

/// The starting town, with a villager on every tile.
fn crowded_town() -> World {
    let mut world = World::new(GENERATED.clone());
    let mut rng = Rng::with_seed(2);
    for tile in Rect::of_point(world.map().start.tile()).grown(64).points() {
        let place = MapPos(MapPos::center_of(tile).0 + scatter(&mut rng, 0.2));
        build(&mut world, "villager", place, 0.0, Facing::new(rng.i32(0..8)));
    }
    world
}

fn town_disagreement(gpu: &Gpu, world: &mut World, hour: f32, zoom: f64, tolerance: u8) -> usize {
    let camera = Camera { zoom, ..camera(world.map().start, 320, 200) };
    disagreement(
        &mut Easel::on(gpu),
        world,
        &View { sky: Some(Sky::at(hour)), ..View::new(camera) },
        tolerance,
    )
}

#[test]
fn both_light_and_filter_a_crowd_alike_among_buildings() {
    let mut world = crowded_town();
    for gpu in backends() {
        for (hour, zoom) in [(12.0, 0.25), (22.0, 0.125), (22.0, 0.19)] {
            // The villagers stand inside walls and each other, where depths cross and rounding decides.
            let differing = town_disagreement(&gpu, &mut world, hour, zoom, 2);
            assert!(differing < 320 * 200 / 500, "{differing} at {hour} and zoom {zoom}");
        }
    }
}
