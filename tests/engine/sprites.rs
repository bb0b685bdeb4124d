//! Blending, culling, and pictures that depend on nothing but the scene.

use fastrand::Rng;
use glam::{DVec2, IVec2, UVec2, Vec2};
use image::{Rgba, RgbaImage};
use quadscroll::iso::{Rect, Rotation, ScreenPos, WORLD_TILES};
use quadscroll::map::Motion;
use quadscroll::view::Viewport;
use quadscroll::{Camera, MapPos, Object, View, World};

use crate::support::*;

fn random_color(rng: &mut Rng, alpha: u8) -> [u8; 4] {
    [rng.u8(..), rng.u8(..), rng.u8(..), alpha]
}

#[test]
fn hard_and_soft_sprites_blend_as_a_painter_going_back_to_front_would() {
    let (mut rng, mut cast) = (Rng::with_seed(1), Cast::default());
    let mut kinds = Vec::new();
    // Hard, translucent all over, with a soft rim, and large enough to have a core.
    for (side, rim_alpha, middle_alpha) in
        [(24, 255, 255), (30, 90, 140), (28, 100, 255), (80, 60, 255)].repeat(3)
    {
        let (rim, middle) = (random_color(&mut rng, rim_alpha), random_color(&mut rng, middle_alpha));
        let is_rim = |at: u32| at < 5 || at >= side - 5;
        let image =
            RgbaImage::from_fn(side, side, |x, y| Rgba(if is_rim(x) || is_rim(y) { rim } else { middle }));
        kinds.push((cast.figure(&image, Motion::Drift), image));
    }
    let mut world = cast.world(64);
    let mut objects: Vec<_> =
        (0..150).map(|_| (&kinds[rng.usize(..kinds.len())], MapPos(scatter(&mut rng, 4.0)))).collect();
    for &(&(kind, _), place) in &objects {
        world.spawn(Object::new(kind, place)).unwrap();
    }
    let camera = camera(MapPos::default(), 400, 300);
    let drawn = Easel::new().draw(&mut world, camera);

    let viewport = Viewport::new(camera, world.map().projection);
    let mut painted = block(400, 300, [14, 15, 20, 255]);
    objects.sort_by(|a, b| a.1.0.element_sum().total_cmp(&b.1.0.element_sum()));
    for ((_, image), place) in objects {
        let feet = (viewport.screen_from_map(place, 0.0).0 + 0.5).floor().as_i64vec2();
        image::imageops::overlay(
            &mut painted,
            image,
            feet.x - i64::from(image.width() / 2),
            feet.y - i64::from(image.height()),
        );
    }
    assert_eq!(differing(&drawn, &painted, 4), 0);
}

/// Scenery on the grid, where equal depths are common, with some very tall and some raised.
fn crowded_grid(around: IVec2) -> World {
    let (mut rng, mut cast) = (Rng::with_seed(2), Cast::default());
    let kinds = [(90, 40), (70, 60), (100, 30), (10, 900)].map(|(width, height)| {
        let image = RgbaImage::from_fn(width, height, |_, _| Rgba(random_color(&mut rng, 255)));
        cast.figure(&image, Motion::Still)
    });
    let mut world = awake(cast.map(Rect::sized(around, IVec2::ZERO).grown(64)));
    for tile in Rect::default().grown(50).points() {
        let rare = rng.u32(..150);
        let kind = if rare == 0 { kinds[3] } else { kinds[rng.usize(..3)] };
        let z = if rare == 1 { 30.0 } else { 0.0 };
        world.spawn(Object { z, ..Object::new(kind, MapPos::center_of(around + tile)) }).unwrap();
    }
    world
}

#[test]
fn a_pan_by_whole_pixels_shifts_the_picture_and_culling_takes_nothing_from_it() {
    let (mut world, mut easel, mut rng) = (crowded_grid(IVec2::ZERO), Easel::new(), Rng::with_seed(3));
    for (zoom, rotation) in [(1.0, 0), (0.5, 1), (2.0, 2), (0.125, 3)] {
        let wide = Camera { zoom, rotation: Rotation::new(rotation), ..camera(MapPos::default(), 700, 1400) };
        let whole = easel.draw(&mut world, wide);
        for _ in 0..8 {
            let (size, by) = (UVec2::new(120, 90), IVec2::new(rng.i32(-250..250), rng.i32(-600..300)));
            let narrow = Camera { size, ..panned(&world, wide, by) };
            let part = easel.draw(&mut world, narrow);
            let corner = ((wide.size - size) / 2).wrapping_add_signed(by);
            assert_eq!(differing(&part, &crop(&whole, corner, size), 0), 0, "zoom {zoom}, pan {by}");
        }
    }
}

#[test]
fn the_far_corner_of_the_world_looks_just_like_the_origin() {
    let mut easel = Easel::new();
    let [near, far] = [IVec2::ZERO, IVec2::splat(WORLD_TILES - 64)].map(|around| {
        let mut world = crowded_grid(around);
        [1.0, 0.37, 3.1].map(|zoom| {
            let center = MapPos(around.as_dvec2() + DVec2::new(0.25, 3.5));
            easel.draw(&mut world, Camera { zoom, ..camera(center, 300, 200) })
        })
    });
    assert_eq!(differing(&near[0], &far[0], 0), 0);
    // At other zooms the pixel grid falls differently there, so only the broad picture can match.
    for (near, far) in near.iter().zip(&far).skip(1) {
        let [near, far] = [near, far].map(|picture| image::imageops::thumbnail(picture, 15, 10));
        assert_eq!(differing(&near, &far, 12), 0);
    }
}

#[test]
fn the_picture_is_the_same_however_stale_the_lists_are() {
    let pictures = [0, 1, 100_000].map(|relink| {
        let (mut rng, mut cast) = (Rng::with_seed(4), Cast::default());
        let kinds = [(); 8].map(|()| cast.figure(&block(20, 40, random_color(&mut rng, 255)), Motion::Drift));
        let mut world = cast.world(12);
        for &kind in kinds.iter().cycle().take(800) {
            world.spawn(drifting(kind, scatter(&mut rng, 11.0), scatter(&mut rng, 1.5).as_vec2())).unwrap();
        }
        let (view, mut easel) =
            (View { relink, ..View::new(camera(MapPos::default(), 640, 400)) }, Easel::new());
        let mut composer = quadscroll::view::Composer::new(&world, 2048);
        run_watching(&mut world, 300, |world| _ = composer.tend_regions(world, &view));
        let picture = easel.draw_view(&mut world, &view);
        (
            picture,
            world
                .regions()
                .iter()
                .map(|region| region.nodes_out_of_place(Rotation::default()))
                .sum::<usize>(),
        )
    });
    let [(never, stale), (once, _), (always, fresh)] = pictures;
    assert!(stale > 300 && fresh == 0, "{stale} and {fresh} nodes out of place");
    assert_eq!((differing(&never, &always, 0), differing(&once, &always, 0)), (0, 0));
}

#[test]
fn a_mover_is_drawn_between_its_last_two_positions_even_across_a_region_border() {
    let mut cast = Cast::default();
    let kind = cast.figure(&block(2, 2, [255; 4]), Motion::Drift);
    let mut world = cast.world(64);
    world.spawn(drifting(kind, DVec2::new(-0.25, 0.0), Vec2::X * 30.0)).unwrap();
    run(&mut world, 1);
    let mut easel = Easel::new();
    for (blend, lit) in [(0.0, (24, 27)), (0.5, (32, 31)), (1.0, (40, 35))] {
        let picture =
            easel.draw_view(&mut world, &View { blend, ..View::new(camera(MapPos::default(), 64, 64)) });
        assert_eq!(picture[lit].0, [255; 4], "at {blend}");
    }
}

#[test]
fn a_point_survives_the_trip_to_the_screen_and_back() {
    let mut rng = Rng::with_seed(5);
    for turns in 0..200 {
        let center = MapPos(scatter(&mut rng, WORLD_TILES.into()));
        let camera = Camera {
            zoom: 0.0625 + 3.9 * rng.f64(),
            rotation: Rotation::new(turns),
            ..camera(center, 1921, 1080)
        };
        let (viewport, pixel) = (Viewport::new(camera, Default::default()), scatter(&mut rng, 1000.0));
        assert!(
            viewport
                .screen_from_map(viewport.map_from_screen(ScreenPos(pixel)), 0.0)
                .0
                .abs_diff_eq(pixel, 1e-4)
        );
        assert!(viewport.screen_from_map(center, 0.0).0.abs_diff_eq(DVec2::new(960.0, 540.0), 0.5001));
    }
}

#[test]
fn a_dense_crowd_looks_just_as_a_painter_would_make_it() {
    let (mut rng, mut cast) = (Rng::with_seed(6), Cast::default());
    let images = [(9, 30), (31, 47), (64, 20), (65, 33)].map(|(width, height)| {
        let color = random_color(&mut rng, 255);
        RgbaImage::from_fn(width, height, |x, y| {
            Rgba(if x == 0 || y == 0 || rng.u8(..) > 25 { color } else { [0; 4] })
        })
    });
    let kinds = images.each_ref().map(|image| cast.figure(image, Motion::Drift));
    let (mut world, mut easel) = (cast.world(64), Easel::new());
    // Each at a depth of its own, nearest last.
    let figures: Vec<_> = (0..3000)
        .map(|rank| {
            (
                rng.usize(..4),
                MapPos(
                    DVec2::new(1.0, -1.0) * f64::from(rng.i32(-900..900)) / 256.0
                        + (f64::from(rank) - 1500.0) / 256.0,
                ),
            )
        })
        .collect();
    figures.iter().for_each(|&(kind, place)| _ = world.spawn(Object::new(kinds[kind], place)).unwrap());
    for zoom in [1.0, 0.5] {
        let camera =
            Camera { zoom, ..camera(MapPos::default(), (400.0 * zoom) as u32, (300.0 * zoom) as u32) };
        let drawn = easel.draw(&mut world, camera);
        let (viewport, mut painted) = (
            Viewport::new(camera, world.map().projection),
            block(camera.size.x, camera.size.y, [14, 15, 20, 255]),
        );
        let sprites = kinds.map(|kind| &world.map().art[world.map().kinds[kind].look].sprites[0]);
        let levels = sprites.map(|sprite| sprite.color_at_level(viewport.level()));
        for &(kind, place) in &figures {
            let corner = (viewport.screen_from_map(place, 0.0).0 + 0.5).floor()
                + (sprites[kind].rect().min.as_dvec2() * zoom + 0.5).floor();
            image::imageops::overlay(&mut painted, &levels[kind], corner.x as i64, corner.y as i64);
        }
        assert_eq!(differing(&drawn, &painted, 0), 0, "zoom {zoom}");
    }
}

#[test]
fn a_silhouette_shows_once_through_any_scenery_and_never_through_people() {
    use quadscroll::art::{Footprint, Look, Sprite};
    let look = |name, image: &RgbaImage, height| {
        let origin = IVec2::new(image.width() as i32 / 2, image.height() as i32);
        Look::new(name, Sprite::new(image, origin), Footprint::Circle(0.2), height)
    };
    let with_a_soft_top = |mut image: RgbaImage| {
        image.pixels_mut().take(400).for_each(|pixel| pixel[3] = 128);
        image
    };
    let black = block(100, 100, [0, 0, 0, 255]);
    let sceneries = [
        None,
        Some(look("wall", &black, 9.0)),
        Some(Look { sway: 1.0, ..look("tree", &black, 9.0) }),
        Some(look("mist", &with_a_soft_top(black.clone()), 9.0)),
        Some(Look { layer: Some(1), ..look("tile", &black, 9.0) }),
    ];
    // Each covers the left half of the walker.
    let green = [0, 255, 0, 255];
    let neighbours = [block(10, 60, green), with_a_soft_top(block(10, 110, green))];
    let mut easel = Easel::new();
    let mut shades = Vec::new();
    for (scenery, neighbour) in
        sceneries.iter().flat_map(|one| neighbours.iter().map(move |other| (one, other)))
    {
        let mut cast = Cast::default();
        let walker = cast.figure(&block(10, 10, [255, 0, 0, 255]), Motion::Drift);
        let neighbour = cast.add(look("neighbour", neighbour, 9.0), Motion::Drift, |_| {});
        let screen = scenery.clone().map(|look| cast.add(look, Motion::Still, |_| {}));
        let mut world = cast.world(8);
        let outlined = Some(put(&mut world, walker, 0.0, 0.0));
        put(&mut world, neighbour, 1.5 - 5.0 / 64.0, 1.5 + 5.0 / 64.0);
        for (kind, at) in screen.into_iter().flat_map(|kind| [(kind, 0.5), (kind, 1.0)]) {
            put(&mut world, kind, at, at);
        }
        let view =
            View { sky: Some(quadscroll::view::Sky::NOON), ..View::new(camera(MapPos::default(), 40, 40)) };
        let plain = easel.draw_view(&mut world, &view);
        let shown = easel.draw_view(&mut world, &View { outlined, ..view });
        let changed = shown.pixels().zip(plain.pixels()).filter(|(shown, plain)| shown != plain);
        let changed = Vec::from_iter(changed.map(|(shown, _)| shown.0));
        let name = scenery.as_ref().map(|look| &look.name);
        assert_eq!(changed.len(), if scenery.is_some() { 50 } else { 0 }, "{name:?}");
        shades.extend(changed);
    }
    assert!(shades.iter().all(|shade| shade[1].abs_diff(shades[0][1]) <= 1), "{shades:?}");
}

#[test]
fn a_walker_whose_art_is_taller_than_its_solid_keeps_its_head_before_what_is_behind_it() {
    let mut cast = Cast::default();
    let look = |name, color, height| {
        let sprite = quadscroll::art::Sprite::new(&block(20, 80, color), IVec2::new(10, 80));
        quadscroll::art::Look::new(name, sprite, quadscroll::art::Footprint::Circle(0.25), height)
    };
    let deer = cast.add(look("deer", [255, 0, 0, 255], 1.0), Motion::Drift, |_| {});
    let post = cast.add(look("post", [0, 0, 255, 255], 3.0), Motion::Still, |_| {});
    let mut world = cast.world(8);
    put(&mut world, deer, 0.0, 0.0);
    put(&mut world, post, -0.4, -0.4);
    let picture = Easel::new().draw(&mut world, camera(MapPos::default(), 40, 200));
    assert_eq!(picture.pixels().filter(|pixel| pixel.0 == [255, 0, 0, 255]).count(), 20 * 80);
}
