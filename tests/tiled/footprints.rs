//! Wide tiles and objects hide walkers by the ground that they cover.

use glam::IVec2;

use crate::scene::*;
use crate::support::*;

#[test]
fn a_walker_shows_before_every_part_of_a_building_and_is_hidden_behind_it() {
    for size in [IVec2::new(4, 4), IVec2::new(5, 1), IVec2::new(2, 4)] {
        // Its near corner is that of cell (5, 5).
        let house = solid(size, 2.5, RED, |_| 2.5);
        let from_left_px = 32 * size.x;
        let as_tile =
            cells(&format!(r#"offsetx="{}""#, 32 - from_left_px), |x, y| 2 * u32::from((x, y) == (5, 5)));
        let along = (house.width() as i32 / 2 - from_left_px) / 2;
        let as_object = format!(
            r#"<objectgroup><object gid="2" x="{}" y="{}"/></objectgroup>"#,
            192 + along,
            192 - along
        );
        for layer in [as_tile, as_object] {
            let map = scene(&[cube(0.0, GREEN), house.clone()], &(cells("", |_, _| 1) + &layer));
            let far = (6 - size).as_dvec2();
            let ankles = |x, y| Walk::new(&map, spot(x, y, 0.0)).colors()[1];
            let before =
                [ankles(far.x + 0.5, 6.3), ankles(5.5, 6.3), ankles(6.3, far.y + 0.5), ankles(6.3, 5.5)];
            assert_eq!(before, [BLUE; 4], "{size}");
            let behind =
                [ankles(far.x - 0.3, 5.3), ankles(5.3, far.y - 0.3), ankles(far.x - 0.3, far.y - 0.3)];
            assert_eq!(behind, [RED; 3], "{size}");
        }
    }
}

#[test]
fn a_wide_crown_stands_on_its_trunk_and_a_wide_rug_lies() {
    let mut tree = image::RgbaImage::new(192, 160);
    image::imageops::replace(&mut tree, &block(192, 70, RED), 0, 0);
    image::imageops::replace(&mut tree, &block(12, 80, RED), 90, 68);
    let rug = solid(IVec2::splat(3), 0.0, RED, |_| 0.0);
    for (image, behind) in [(tree, RED), (rug, BLUE)] {
        let layers = cells("", |_, _| 1) + &cells(r#"offsetx="-64""#, |x, y| 2 * u32::from((x, y) == (5, 5)));
        let map = scene(&[cube(0.0, GREEN), image], &layers);
        assert_eq!([5.0, 6.0].map(|at| Walk::new(&map, spot(at, at, 0.0)).colors()[1]), [behind, BLUE]);
    }
}

#[test]
fn a_house_with_a_pitched_roof_hides_only_those_behind_its_walls() {
    // It covers the cells from (2, 2) to (6, 6).
    let map = open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/wide-building/map.tmx").as_ref());
    let shows = |(x, y)| Walk::new(&map, spot(x, y, 0.0)).colors()[1] == BLUE;
    assert_eq!([(2.3, 6.3), (2.75, 6.6), (5.5, 6.3), (6.3, 2.3)].map(shows), [true; 4]);
    assert_eq!([(1.7, 5.3), (5.3, 1.7), (1.7, 1.7)].map(shows), [false; 3]);
}
