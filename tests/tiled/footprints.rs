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
            // Only the head of one who stands before a wall overlaps it.
            let head = |x, y| Walk::new(&map, spot(x, y, 0.0)).colors()[0];
            let before = [head(far.x + 0.5, 6.3), head(5.5, 6.3), head(6.3, far.y + 0.5), head(6.3, 5.5)];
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
