//! Walkers stand where the floor is drawn, and nowhere else.

use fastrand::Rng;
use glam::{IVec2, UVec2, Vec2};
use image::RgbaImage;
use quadscroll::iso::Rect;
use quadscroll::sim::Landing;
use quadscroll::{Camera, Map, MapPos, World};

use crate::scene::*;
use crate::support::*;

/// Compares where a walker fits with where green shows, at random points.
#[track_caller]
fn assert_walked_where_green(map: Map, case: &str) {
    const HALF_PX: i32 = 400;
    let (center, projection) = (map.bounds.center(), map.projection);
    let mut world = World::new(map);
    let shown = frame(&mut world, Camera::new(center, UVec2::splat(2 * HALF_PX as u32)));
    let is_green = |point: MapPos| {
        let offset = center.to(point);
        let px = (Vec2::new(offset.x - offset.y, offset.x + offset.y) * projection.half_tile()).as_ivec2()
            + HALF_PX;
        shown.get_pixel_checked(px.x as u32, px.y as u32).is_some_and(|pixel| pixel.0 == GREEN)
    };
    let (mut rng, mut landing, mut free) = (Rng::with_seed(1), Landing::default(), 0);
    for _ in 0..4000 {
        let point = center.offset(Vec2::new(rng.f32(), rng.f32()) * 20.0 - 10.0);
        let mut around = Rect::of_point(IVec2::ZERO).grown(2).points();
        let is_well_inside = around.all(|step| is_green(point.offset(step.as_vec2() * 0.25)));
        let is_free = landing.on_ground(&mut world, point, 0.25).is_some();
        assert!(
            if is_free { is_green(point) } else { !is_well_inside },
            "{point:?}, free: {is_free}, {case}"
        );
        free += u32::from(is_free);
    }
    assert!(free > 50, "{case}");
}

#[test]
fn the_floor_is_walked_where_it_is_drawn_on_any_offset_and_grid() {
    let staggered =
        |axis| ISOMETRIC.replace(r#""isometric""#, &format!(r#""staggered" staggeraxis="{axis}""#));
    for (seed, grid) in (0..9).zip([ISOMETRIC.to_owned(), staggered("x"), staggered("y")].iter().cycle()) {
        let mut rng = Rng::with_seed(seed);
        let mut offset =
            || format!(r#"offsetx="{}" offsety="{}""#, 200.0 * rng.f32() - 100.0, rng.i32(-99..99));
        let floor = cells(&offset(), |x, y| u32::from((x, y) != (3, 3) && x + y > 1));
        let layers = format!("<group {}>{floor}</group>", offset());
        assert_walked_where_green(scene_on(grid, &[cube(0.0, GREEN)], &layers), &layers[..50]);
    }
}

#[test]
fn a_second_floor_may_be_moved_sideways_by_any_amount() {
    let layers =
        cells("", |x, _| u32::from(x < 3)) + &cells(r#"offsetx="41" offsety="-7""#, |x, _| u32::from(x > 4));
    assert_walked_where_green(scene(&[cube(0.0, GREEN)], &layers), "two floors");
}

#[test]
fn the_top_of_a_floor_is_walked_on_however_thick_it_is() {
    for thickness_px in [6, 16, 21, 32] {
        let mut tile = cube(f64::from(thickness_px) / 32.0, RED);
        image::imageops::overlay(&mut tile, &cube(0.0, GREEN), 0, 0);
        assert_walked_where_green(scene(&[tile], &cells("", |_, _| 1)), &format!("{thickness_px} px"));
    }
}

#[test]
fn only_the_diamond_of_a_large_floor_tile_is_walked_on() {
    let patch = solid(IVec2::splat(4), 0.0, GREEN, |_| 0.0);
    assert_walked_where_green(scene(&[patch], &cells("", |x, y| u32::from((x, y) == (4, 6)))), "4x4");
}

#[test]
fn a_backdrop_is_no_floor_unless_there_is_no_other() {
    let folder = Folder::new();
    let with = |backdrop: RgbaImage, tile: RgbaImage, tiles: String| {
        backdrop.save(folder.path("backdrop.png")).unwrap();
        let content =
            folder.tileset(1, &tile, "", "") + r#"<imagelayer><image source="backdrop.png"/></imagelayer>"#;
        open(&folder.write("map.tmx", map(ISOMETRIC, SIDE as u32, &(content + &tiles))))
    };
    let island = with(block(512, 256, RED), cube(0.0, GREEN), cells("", |x, y| u32::from(x < 4 && y < 4)));
    assert!(island.start.0.max_element() < 4.0);
    assert_walked_where_green(island, "an island");

    let meadow = solid(IVec2::splat(SIDE), 0.0, GREEN, |_| 0.0);
    let painted = with(meadow, cube(1.0, RED), cells("", |x, y| u32::from((x, y) == (1, 1))));
    assert!(is_free(&painted, spot(6.5, 6.5, 0.0)));
}

#[test]
fn skies_clouds_and_shadows_are_no_floor() {
    let shape = |attributes: &str, gid: u32| cells(attributes, move |x, y| gid * u32::from(x > 2 && y > 2));
    let island = shape("", 1);
    let cases = [
        with_flag(&cells("", |_, _| 2), "ground", false) + &island,
        cells(r#"name="Sky""#, |_, _| 2) + &island,
        shape(r#"offsetx="40" offsety="20""#, 3) + &island,
        shape(r#"offsetx="40" offsety="20" opacity="0.5""#, 2) + &island,
        island.clone() + &shape(r#"offsetx="400" offsety="20""#, 3),
        island.clone() + &shape(r#"offsety="-192" opacity="0""#, 2),
        island.clone() + &shape(r#"offsety="-192" opacity="0.4""#, 2),
        island.clone() + &shape(r#"offsety="-192" name="clouds""#, 2),
        island + r#"<objectgroup opacity="0.3"><object gid="2" x="48" y="48"/></objectgroup>"#,
    ];
    for layers in cases {
        let map = scene(&[cube(0.0, GREEN), cube(0.0, YELLOW), cube(0.0, [0, 0, 0, 70])], &layers);
        assert!(map.bounds.tiles().points().all(|tile| map.levels.get(tile).is_none()), "{layers}");
        assert_walked_where_green(map, &layers);
    }
}

#[test]
fn a_faint_layer_is_a_floor_if_it_is_marked_or_there_is_no_other() {
    let images = [cube(0.0, GREEN)];
    let dimmed = scene(&images, &cells(r#"opacity="0.4""#, |x, _| u32::from(x < 4)));
    assert_eq!([2.5, 5.5].map(|x| is_free(&dimmed, spot(x, 4.5, 0.0))), [true, false]);
    let glass = with_flag(&cells(r#"opacity="0.4" offsety="-64""#, |_, _| 1), "ground", true);
    assert!(is_free(&scene(&images, &(cells("", |_, _| 1) + &glass)), spot(4.5, 4.5, 2.0)));
}

#[test]
fn ragged_water_that_is_drawn_a_little_lower_is_still_part_of_the_floor() {
    let mut water = RgbaImage::new(64, 32);
    image::imageops::replace(&mut water, &cube(0.0, BLUE), 0, 10);
    (0..64u32).step_by(3).for_each(|x| (10..14).for_each(|y| water[(x, y + x.abs_diff(32) / 2)].0 = [0; 4]));
    let map = scene(&[cube(0.0, GREEN), water], &cells("", |x, _| 1 + u32::from(x == 4)));
    assert!(Walk::new(&map, spot(0.5, 4.5, 0.0)).push(Vec2::X, 150).x > 7.5);
}

#[test]
fn a_thing_in_an_empty_cell_brings_no_floor_with_it() {
    let mut post = RgbaImage::new(64, 64);
    image::imageops::replace(&mut post, &block(8, 50, RED), 28, 0);
    let layers = cells("", |x, _| u32::from(x < 4)) + &cells("", |x, y| 2 * u32::from((x, y) == (4, 4)));
    let map = scene(&[cube(0.0, GREEN), post], &layers);
    assert_eq!([3.5, 4.5].map(|x| is_free(&map, spot(x, 4.5, 0.0))), [true, false]);
}
