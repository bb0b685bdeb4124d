//! What is under a pixel, against what was drawn there.

use fastrand::Rng;
use glam::{DVec2, IVec2};
use image::{Rgba, RgbaImage};
use quadscroll::iso::{Rect, Rotation, ScreenPos};
use quadscroll::map::Motion;
use quadscroll::view::Viewport;
use quadscroll::{Camera, MapPos, World};

use crate::support::*;

#[test]
fn picking_names_the_object_whose_pixel_shows_and_sees_through_holes() {
    let (mut rng, mut cast) = (Rng::with_seed(1), Cast::default());
    let ring = |number: u8| {
        RgbaImage::from_fn(40, 40, |x, y| {
            Rgba([number, 255, 0, if (12..28).contains(&x) && (12..28).contains(&y) { 0 } else { 255 }])
        })
    };
    let kinds: Vec<_> = (0..25).map(|number| cast.figure(&ring(number), Motion::Drift)).collect();
    let (mut world, mut easel) = (cast.world(64), Easel::new());
    let ids: Vec<_> = kinds
        .into_iter()
        .map(|kind| world.spawn(quadscroll::Object::new(kind, MapPos(scatter(&mut rng, 2.0)))).unwrap())
        .collect();
    for (turns, zoom, perspective) in [(0, 1.0, false), (1, 1.25, false), (2, 1.75, true), (3, 2.5, true)] {
        let picture = easel.draw(
            &mut world,
            Camera {
                zoom,
                perspective,
                rotation: Rotation::new(turns),
                ..camera(MapPos::default(), 400, 300)
            },
        );
        let owner = |pixel: IVec2| {
            Some(picture[pixel.as_uvec2().into()])
                .filter(|color| color[1] == 255)
                .map(|color| ids[usize::from(color[0])])
        };
        let mut objects_picked = 0;
        for pixel in (0..1500).map(|_| IVec2::new(rng.i32(3..397), rng.i32(3..297))) {
            if Rect::of_point(pixel).grown(3).points().all(|near| owner(near) == owner(pixel)) {
                let pick = easel.renderer.pick(&world, ScreenPos(pixel.as_dvec2() + 0.5), |_| true).unwrap();
                assert_eq!(pick.object, owner(pixel), "{pixel} at zoom {zoom}");
                objects_picked += usize::from(pick.object.is_some());
            }
        }
        assert!(objects_picked > 50);
    }
}

#[test]
fn a_point_on_a_plateau_is_picked_where_it_is_drawn() {
    let (mut world, mut easel) = (World::new(GENERATED.clone()), Easel::new());
    let (_, deck) = nearest(&mut world, "deck", 160)[0];
    let around = Rect::of_point(deck.position.tile()).grown(12).points().map(MapPos::center_of);
    let top = around.max_by(|&a, &b| world.ground_z(a).total_cmp(&world.ground_z(b))).unwrap();
    assert!(world.ground_z(top) >= 2.0);
    for rotation in Rotation::ALL {
        let camera = Camera { rotation, perspective: true, ..camera(top, 300, 400) };
        easel.draw(&mut world, camera);
        let pixel = Viewport::new(camera, world.map().projection).screen_from_map(top, world.ground_z(top));
        let pick = easel.renderer.pick(&world, pixel, |_| false).unwrap();
        assert!(pick.position.0.abs_diff_eq(top.0, 0.02) && pick.z == world.ground_z(top), "{pick:?}");
    }
}

#[test]
fn perspective_makes_the_bottom_slightly_larger_than_the_top() {
    let viewport = Viewport::new(
        Camera { perspective: true, ..camera(MapPos::default(), 800, 600) },
        Default::default(),
    );
    let tiles_across = |y| {
        let [left, right] = [0.0, 800.0].map(|x| viewport.map_from_screen(ScreenPos(DVec2::new(x, y))));
        left.to(right).length()
    };
    assert!((1.2..1.35).contains(&(tiles_across(0.0) / tiles_across(600.0))));
}
