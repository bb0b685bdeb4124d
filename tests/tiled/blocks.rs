//! What fills its footprint carries walkers or stops them, and never lets them in.

use glam::{IVec2, Vec2};

use crate::scene::*;
use crate::support::*;

fn is_hill(x: i32, y: i32) -> bool {
    (2..6).contains(&x) && (2..6).contains(&y)
}

#[test]
fn a_hill_carries_walkers_however_tall_its_blocks_are_and_however_they_are_placed() {
    let floor = cells("", |_, _| 1);
    let hill = cells("", |x, y| 2 * u32::from(is_hill(x, y)));
    let collision = cells(r#"name="collision" visible="0""#, |x, y| u32::from((x, y) == (7, 7)));
    let objects = (0..64).map(|cell| (cell % 8, cell / 8)).filter(|&(x, y)| is_hill(x, y));
    let objects: String = objects
        .map(|(x, y)| format!(r#"<object gid="2" x="{}" y="{}"/>"#, 32 * x + 32, 32 * y + 32))
        .collect();
    let cases = [
        floor.clone() + &hill,
        cells("", |x, y| 1 + u32::from(is_hill(x, y))),
        floor.clone() + &hill + &collision,
        format!("{floor}<objectgroup>{objects}</objectgroup>"),
    ];
    for z in [1.0, 2.0, 3.5] {
        for layers in &cases {
            let map = scene(&[cube(0.0, GREEN), cube(z, YELLOW)], layers);
            let top = map.levels.get(IVec2::splat(3)).unwrap_or_default();
            assert!((top - z as f32).abs() < 0.05, "{top} is not {z} z, {layers}");
            assert_eq!(
                Walk::new(&map, spot(4.0, 4.0, top)).colors(),
                [BLUE, BLUE, YELLOW],
                "{z} z, {layers}"
            );
            let stop = Walk::new(&map, spot(7.5, 4.0, 0.0)).push(Vec2::NEG_X, 60);
            assert!((stop.x - 6.25).abs() < 0.05, "{stop} at {z} z, {layers}");
        }
    }
}

#[test]
fn a_cube_in_a_wall_that_the_collision_layer_leaves_open_is_a_doorway() {
    let wall = cells("", |x, _| 2 * u32::from(x == 4));
    let collision = cells(r#"name="collision" visible="0""#, |x, y| u32::from(x == 4 && y != 3));
    for z in [1.0, 2.5] {
        let map = scene(&[cube(0.0, GREEN), cube(z, YELLOW)], &(cells("", |_, _| 1) + &wall + &collision));
        let passes = |y| Walk::new(&map, spot(1.5, y, 0.0)).push(Vec2::X, 120).x > 7.0;
        assert_eq!([passes(3.5), passes(5.5)], [true, false]);
    }
}

#[test]
fn a_solid_building_blocks_all_of_its_footprint() {
    // It covers x from 2 to 6, and y from 4 to 6.
    let house = solid(IVec2::new(4, 2), 2.0, RED, |_| 2.0);
    let as_tile =
        with_flag(&cells(r#"offsetx="-96""#, |x, y| 2 * u32::from((x, y) == (5, 5))), "solid", true);
    let as_object = r#"<objectgroup><object gid="2" type="solid" x="176" y="208"/></objectgroup>"#;
    for layer in [&as_tile, as_object] {
        let map = scene(&[cube(0.0, GREEN), house.clone()], &(cells("", |_, _| 1) + layer));
        for tile in quadscroll::iso::Rect::sized(IVec2::ZERO, IVec2::splat(SIDE)).points() {
            let is_inside = (2..6).contains(&tile.x) && (4..6).contains(&tile.y);
            let middle = tile.as_dvec2() + 0.5;
            assert_eq!(is_free(&map, spot(middle.x, middle.y, 0.0)), !is_inside, "{tile} in {layer}");
        }
    }
}

#[test]
fn stairs_that_join_no_levels_are_crossed_over_a_gap_and_block_on_a_floor() {
    let images = [cube(0.0, GREEN), solid(IVec2::ONE, 1.0, RED, |point| 1.0 - point.x)];
    let stairs = cells("", |x, y| 2 * u32::from((x, y) == (4, 4)));
    let on_floor = scene(&images, &(cells("", |_, _| 1) + &stairs));
    assert!(!is_free(&on_floor, spot(4.5, 4.5, 0.0)));

    let terraces = scene(&images, &(cells("", |x, _| u32::from(!(3..5).contains(&x))) + &stairs));
    assert!(Walk::new(&terraces, spot(6.5, 4.5, 0.0)).reaches(spot(1.5, 3.5, 0.0)));
    assert_eq!(Walk::new(&terraces, spot(4.0, 4.0, 0.0)).colors(), [BLUE, BLUE, RED]);
}

#[test]
fn with_no_spawn_point_the_player_starts_in_view() {
    let wall = cells("", |x, y| 2 * u32::from(x == 6 && y > 2));
    let roof = cells(r#"offsety="-64""#, |x, y| 3 * u32::from(x > 4 && y > 4));
    for cover in [wall, roof] {
        let map = scene(&[cube(0.0, GREEN), cube(4.0, RED), cube(0.0, RED)], &(cells("", |_, _| 1) + &cover));
        assert_eq!(Walk::new(&map, start(&map)).colors()[..2], [BLUE, BLUE], "{cover}");
    }
}
