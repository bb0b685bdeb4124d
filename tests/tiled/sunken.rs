//! Floors that an offset sinks: ponds, which are only pictures, and pits, which are levels.

use glam::{IVec2, Vec2};
use quadscroll::Map;

use crate::scene::*;
use crate::support::*;

fn is_hole(x: i32, y: i32) -> bool {
    (3..5).contains(&x) && (3..5).contains(&y)
}

fn land() -> String {
    cells("", |x, y| u32::from(!is_hole(x, y)))
}

fn pond(offset_px: i32) -> String {
    cells(&format!(r#"offsety="{offset_px}""#), |x, y| 2 * u32::from(is_hole(x, y)))
}

fn sunken(layers: &str) -> Map {
    let ramp = solid(IVec2::ONE, 1.0, RED, |point| 1.0 - point.x);
    scene(&[cube(0.0, GREEN), cube(0.0, YELLOW), ramp], layers)
}

#[test]
fn a_pond_is_not_walked_on_and_leaves_the_land_on_the_ground() {
    let solid_sea = with_flag(&cells(r#"offsety="16""#, |_, _| 2), "solid", true);
    for layers in [land() + &pond(16), pond(16) + &land(), solid_sea + &land()] {
        let map = sunken(&layers);
        assert_eq!(map.start_lift, 0.0, "{layers}");
        let mut walk = Walk::new(&map, spot(0.5, 4.0, 0.0));
        assert!((walk.push(Vec2::X, 90).x - 2.75).abs() < 0.05, "{layers}");
        assert!(!is_free(&map, spot(4.3, 4.3, 0.0)), "{layers}");
    }
}

#[test]
fn a_pond_of_cubes_hides_nobody_and_takes_away_the_bank_that_it_is_drawn_over() {
    let images = [cube(1.0, GREEN), cube(1.0, YELLOW)];
    // The tops of the cubes are a tile behind their cells, so the hole is from 2 to 4.
    for (layers, bank) in [(land() + &pond(32), 5.25), (pond(32) + &land(), 4.25)] {
        let mut walk = Walk::new(&scene(&images, &layers), spot(6.5, 3.6, 0.0));
        assert!((walk.push(Vec2::NEG_X, 90).x - bank).abs() < 0.05, "{layers}");
        assert_eq!(walk.colors()[..2], [BLUE, BLUE], "{layers}");
    }
}

#[test]
fn a_large_sunken_floor_is_no_level_if_all_of_it_is_blocked() {
    let layers = cells("", |x, _| u32::from(x < 4)) + &cells(r#"offsety="16""#, |x, _| 2 * u32::from(x >= 4));
    let collision = cells(r#"name="collision" visible="0""#, |x, _| u32::from(x >= 4));
    let is_land_raised = |layers: &str| sunken(layers).levels.get(IVec2::new(2, 4)).is_some();
    assert!(is_land_raised(&layers));
    assert!(!is_land_raised(&(layers + &collision)));
}

#[test]
fn a_small_pit_is_a_level_if_it_is_marked_or_stairs_lead_into_it() {
    let stairs = cells(r#"offsety="32""#, |x, y| 3 * u32::from((x, y) == (3, 3)));
    let map = sunken(&(land() + &pond(32) + &stairs));
    assert_eq!(map.start_lift, 1.0);
    assert_eq!(Walk::new(&map, spot(0.5, 3.5, 1.0)).push(Vec2::X, 120).z, 0.0);
    assert_eq!(sunken(&(land() + &with_flag(&pond(32), "ground", true))).start_lift, 1.0);
}

#[test]
fn the_maps_of_a_world_meet_at_one_height_whatever_is_sunk_in_them() {
    let half = |attributes: &str, is_west: bool| cells(attributes, |x, _| u32::from((x < 4) == is_west));
    let (low, high) = (half(r#"offsety="32""#, true), half("", false));
    let pit = with_flag(&pond(32), "ground", true);
    for (layers, z) in [(land() + &pond(32), 0.0), (land() + &pit, 1.0), (low + &high, 1.0)] {
        let folder = Folder::new();
        let tilesets =
            folder.tileset(1, &cube(0.0, GREEN), "", "") + &folder.tileset(2, &cube(0.0, YELLOW), "", "");
        folder.write("a.tmx", map(ISOMETRIC, 8, &(tilesets.clone() + &layers)));
        folder.write("b.tmx", map(ISOMETRIC, 8, &(tilesets + &cells("", |_, _| 1))));
        let maps = [r#"{"fileName": "a.tmx"}"#, r#"{"fileName": "b.tmx", "x": 256, "y": 128}"#];
        for (first, second, shift) in [(maps[0], maps[1], 0.0), (maps[1], maps[0], -8.0)] {
            let map = open(&folder.write("two.world", format!(r#"{{"maps": [{first}, {second}]}}"#)));
            let west_edge = f64::from(z) + shift;
            let end = Walk::new(&map, spot(west_edge + 6.5, 4.0, z)).push(Vec2::X, 200);
            assert!((end.x - west_edge - 15.75).abs() < 0.05 && end.z == f64::from(z), "{end} in {layers}");
        }
    }
}
