//! Raised floors: standing on them, being hidden by them, and getting from one to another.

use fastrand::Rng;
use glam::{DVec2, DVec3, IVec2, Vec2};
use quadscroll::Map;

use crate::scene::*;
use crate::support::*;

/// Green ground where x is 4 or more, a flat yellow floor `px` higher where it is less, and then `more`.
fn terrace(px: i32, more: &str, third: image::RgbaImage) -> Map {
    let upper = cells(&format!(r#"offsety="-{px}""#), |x, _| 2 * u32::from(x < 4));
    scene(
        &[cube(0.0, GREEN), cube(0.0, YELLOW), third],
        &(cells("", |x, _| u32::from(x >= 4)) + &upper + more),
    )
}

fn at_4_3(attributes: &str) -> String {
    cells(attributes, |x, y| 3 * u32::from((x, y) == (4, 3)))
}

#[track_caller]
fn assert_near(found: DVec3, expected: [f64; 3]) {
    assert!(found.distance(expected.into()) < 0.05, "{found} is not {expected:?}");
}

#[test]
fn walkers_stand_on_a_raised_floor_and_do_not_fall_off_it() {
    for px in [32, 45, 64, 200] {
        let upper = cells(&format!(r#"offsety="-{px}""#), |x, _| 2 * u32::from(x < 6));
        let layers = format!(
            r#"<group offsetx="64" offsety="32">{}{upper}</group>"#,
            cells("", |x, _| u32::from(x >= 6))
        );
        let map = scene(&[cube(0.0, GREEN), cube(0.0, YELLOW)], &layers);
        assert_eq!(map.start_lift, px as f32 / 32.0);
        let landed = quadscroll::sim::Landing::default().near(
            &mut quadscroll::World::new(map.clone()),
            map.start,
            0.25,
        );
        assert_eq!(landed.map(|spot| spot.z), Some(map.start_lift));
        let mut walk = Walk::new(&map, start(&map));
        assert_eq!(walk.colors(), [BLUE, BLUE, YELLOW]);
        for direction in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            assert_eq!(walk.push(direction, 150).z as f32, map.start_lift);
            assert_eq!(walk.colors(), [BLUE, BLUE, YELLOW]);
        }
    }
}

#[test]
fn a_raised_floor_hides_those_behind_and_under_it() {
    let bridge = cells(r#"offsety="-64""#, |x, _| 2 * u32::from(x == 3 || x == 4));
    let map = scene(&[cube(0.0, GREEN), cube(0.0, YELLOW)], &(cells("", |_, _| 1) + &bridge));
    let colors = |x, z| Walk::new(&map, spot(x, 4.0, z)).colors();
    assert_eq!(colors(1.5, 0.0), [BLUE, YELLOW, YELLOW]);
    assert_eq!(colors(3.6, 0.0)[..2], [YELLOW, BLUE]);
    assert_eq!(colors(4.0, 2.0), [BLUE, BLUE, YELLOW]);
    assert_near(Walk::new(&map, spot(0.5, 4.0, 0.0)).push(Vec2::X, 150), [7.75, 4.0, 0.0]);
}

#[test]
fn a_low_floor_is_stepped_on_and_a_high_one_is_a_cliff() {
    for (px, is_step) in
        [(8, true), (11, true), (16, true), (19, true), (24, false), (32, false), (64, false)]
    {
        let (map, z) = (terrace(px, "", cube(0.0, RED)), f64::from(px) / 32.0);
        let mut walk = Walk::new(&map, spot(6.5, 3.5, 0.0));
        assert_eq!(walk.reaches(spot(1.5, 3.5, z as f32)), is_step, "{px} px");
        assert_near(walk.push(Vec2::NEG_X, 150), if is_step { [0.25, 3.5, z] } else { [4.25, 3.5, 0.0] });
        assert_near(walk.push(Vec2::X, 150), [7.75, 3.5, 0.0]);
    }
}

#[test]
fn stairs_are_known_by_their_outline_or_by_name_in_either_layer() {
    let ramp = |z: f64| solid(IVec2::ONE, z, RED, move |point| z * (1.0 - point.x));
    let steps = solid(IVec2::ONE, 1.0, RED, |point| (4.0 - 4.0 * point.x).ceil() / 4.0);
    let marked = |attributes: &str| with_flag(&at_4_3(attributes), "stairs", true);
    let cases = [
        (32, at_4_3(""), ramp(1.0)),
        (32, at_4_3(""), steps),
        (64, at_4_3(""), ramp(2.0)),
        (48, marked(""), cube(0.0, RED)),
        (48, marked(r#"offsety="-48""#), cube(0.0, RED)),
        (32, at_4_3(r#"name="Stone stairs""#), block(20, 40, RED)),
        (96, cells(r#"name="ramp""#, |x, y| 3 * u32::from((4..6).contains(&x) && y == 3)), cube(0.0, RED)),
    ];
    for (case, (px, stairs, image)) in cases.into_iter().enumerate() {
        let (map, z) = (terrace(px, &stairs, image), f64::from(px) / 32.0);
        assert!(Walk::new(&map, spot(7.5, 6.5, 0.0)).reaches(spot(1.5, 6.5, z as f32)), "case {case}");
        let mut walk = Walk::new(&map, spot(7.5, 3.5, 0.0));
        for _ in 0..10 {
            walk.push(Vec2::NEG_X, 7);
            assert_eq!(walk.colors()[..2], [BLUE, BLUE], "case {case}, at {:?}", walk.spot());
        }
        assert_near(walk.push(Vec2::NEG_X, 90), [0.25, 3.5, z]);
        assert_near(walk.push(Vec2::X, 150), [7.75, 3.5, 0.0]);
    }
    let crate_of_the_same_height = terrace(32, &at_4_3(""), cube(1.0, RED));
    assert!(!Walk::new(&crate_of_the_same_height, spot(7.5, 3.5, 0.0)).reaches(spot(1.5, 3.5, 1.0)));
}

#[test]
fn cubes_make_levels_by_an_offset_or_by_being_drawn_a_cell_back() {
    let mut top_cube = cube(1.0, RED);
    image::imageops::overlay(&mut top_cube, &cube(0.0, YELLOW), 0, 0);
    let square =
        |first: i32| move |x, y| 2 * u32::from([x, y].iter().all(|at| (first..first + 3).contains(at)));
    for upper in [cells(r#"offsety="-32""#, square(3)), cells("", square(2))] {
        let map = scene(&[cube(1.0, GREEN), top_cube.clone()], &(cells("", |_, _| 1) + &upper));
        // The tops of the ground's cubes are a tile behind their cells.
        assert_eq!(Walk::new(&map, spot(3.5, 3.5, 1.0)).colors(), [BLUE, BLUE, YELLOW]);
        assert_eq!(Walk::new(&map, spot(1.6, 3.5, 0.0)).colors()[..2], [BLUE, YELLOW]);
        let mut walk = Walk::new(&map, spot(6.5, 3.5, 0.0));
        assert_near(walk.push(Vec2::NEG_X, 90), [5.25, 3.5, 0.0]);
        assert_eq!(walk.colors()[..2], [BLUE, BLUE]);
    }
}

#[test]
fn a_sunken_floor_is_a_level_too() {
    let layers = cells("", |x, _| u32::from(x < 5)) + &cells(r#"offsety="16""#, |x, _| 2 * u32::from(x >= 5));
    let map = scene(&[cube(0.0, GREEN), cube(0.0, YELLOW)], &layers);
    let mut walk = Walk::new(&map, start(&map));
    assert_eq!((map.start_lift, walk.colors()), (0.5, [BLUE, BLUE, GREEN]));
    assert_eq!(walk.push(Vec2::X, 150).z, 0.0);
    assert_eq!(walk.colors()[..2], [BLUE, BLUE]);
}

#[test]
fn what_is_drawn_on_a_raised_floor_is_on_it() {
    let solid_tile = |attributes: &str, x: i32, y: i32| {
        let tiles = cells(attributes, |column, row| 3 * u32::from((column, row) == (x, y)));
        with_flag(&tiles, "solid", true)
    };
    let cases = [
        solid_tile(r#"offsety="-64""#, 2, 4),
        solid_tile("", 0, 2),
        solid_tile(r#"visible="0""#, 2, 4),
        solid_tile(r#"visible="0" offsety="-64""#, 2, 4),
        r#"<objectgroup name="collision"><object x="0" y="64" width="32" height="32"/></objectgroup>"#.into(),
    ];
    for walls in cases {
        let map = terrace(64, &walls, block(64, 64, RED));
        assert_near(Walk::new(&map, spot(0.5, 4.5, 2.0)).push(Vec2::X, 90), [1.75, 4.5, 2.0]);
    }
    let map =
        terrace(64, r#"<objectgroup><object name="spawn" x="16" y="48"/></objectgroup>"#, cube(0.0, RED));
    assert_eq!(start(&map), spot(2.5, 3.5, 2.0));
}

#[test]
fn a_wall_under_a_bridge_does_not_stop_those_on_it() {
    let river = cells(r#"name="collision" visible="0""#, |x, _| u32::from(x == 4));
    let bridge = cells(r#"offsety="-64""#, |_, y| 2 * u32::from(y == 3));
    let map = scene(&[cube(0.0, GREEN), cube(0.0, YELLOW)], &(cells("", |_, _| 1) + &river + &bridge));
    assert_near(Walk::new(&map, spot(0.5, 3.5, 0.0)).push(Vec2::X, 150), [3.75, 3.5, 0.0]);
    assert_near(Walk::new(&map, spot(0.5, 3.5, 2.0)).push(Vec2::X, 150), [7.75, 3.5, 2.0]);
}

#[test]
fn each_level_may_have_its_own_collision_layer() {
    let low = cells(r#"name="collision" visible="0""#, |x, _| u32::from(x < 4));
    let high = cells(r#"name="collision" visible="0" offsety="-32""#, |x, _| u32::from(x >= 3));
    let map = terrace(32, &(low + &high), cube(0.0, RED));
    assert_near(Walk::new(&map, spot(0.5, 3.5, 1.0)).push(Vec2::X, 90), [2.75, 3.5, 1.0]);
    assert_near(Walk::new(&map, spot(7.5, 3.5, 0.0)).push(Vec2::NEG_X, 90), [4.25, 3.5, 0.0]);
}

#[test]
fn layers_with_no_offset_belong_to_a_floor_that_has_one() {
    let post = r#"<objectgroup><object gid="2" x="192" y="192"/><object name="spawn" x="208" y="208"/></objectgroup>"#;
    let wall = cells(r#"name="collision" visible="0""#, |x, _| u32::from(x == 6));
    let map =
        scene(&[cube(0.0, GREEN), block(32, 96, RED)], &(cells(r#"offsety="96""#, |_, _| 1) + post + &wall));
    assert_eq!(start(&map), spot(6.5, 6.5, 0.0));
    let mut walk = Walk::new(&map, start(&map));
    assert_eq!(walk.colors()[..2], [BLUE, BLUE]);
    assert_near(walk.push(Vec2::X, 90), [8.75, 6.5, 0.0]);
}

#[test]
fn a_wide_raised_floor_has_few_supports_and_no_gaps() {
    const WIDE: u32 = 70;
    let folder = Folder::new();
    let all = vec![1; (WIDE * WIDE) as usize];
    let content =
        folder.tileset(1, &cube(0.0, GREEN), "", "") + &layer("", &all) + &layer(r#"offsety="-32""#, &all);
    let map = open(&folder.write("map.tmx", map(ISOMETRIC, WIDE, &content)));
    let objects = map.source.as_ref().unwrap().region(Default::default()).objects;
    let bodies = objects.iter().filter(|object| map.kinds[object.kind].body.is_some()).count();
    assert!(bodies < 64 * 64 / 3, "{bodies}");
    let mut walk = Walk::new(&map, spot(0.5, 0.5, 1.0));
    assert!(walk.reaches(spot(30.5, 20.5, 1.0)));
    assert_near(walk.push(Vec2::ONE, 1200), [69.75, 69.75, 1.0]);
}

#[test]
fn floors_at_very_many_heights_open() {
    let folder = Folder::new();
    let layers = (0..1100).map(|px| layer(&format!(r#"offsety="-{}""#, 2 * px), &[1]));
    let content = folder.tileset(1, &cube(0.0, GREEN), "", "") + &layers.collect::<String>();
    let map = open(&folder.write("map.tmx", map(ISOMETRIC, 1, &content)));
    assert!(is_free(&map, start(&map)));
}

#[test]
fn levels_and_footprints_never_change_the_picture() {
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let shapes = [
            cube(0.0, RED),
            cube(rng.f64(), RED),
            solid(IVec2::ONE, 1.0, RED, |point| 1.0 - point.y),
            solid(IVec2::new(3, 1), 1.0, RED, |_| 1.0),
            solid(IVec2::splat(2), 2.0, RED, |point| 2.0 - point.distance(DVec2::ONE)),
        ];
        let images = shapes.map(|shape| {
            let mut image = noise(shape.width(), shape.height(), rng.u64(..));
            image.pixels_mut().zip(shape.pixels()).for_each(|(pixel, mask)| pixel[3] = mask[3]);
            image
        });
        let (mut layers, mut expected) = (String::new(), Vec::new());
        for level in 0..4 {
            let offset = IVec2::new(rng.i32(-1..2) * rng.i32(0..20), -rng.i32(0..=30 * level));
            let gids =
                Vec::from_iter((0..SIDE * SIDE).map(|_| rng.u32(0..3) * rng.u32(0..3) + rng.u32(0..2)));
            layers += &layer(&format!(r#"offsetx="{}" offsety="{}""#, offset.x, offset.y), &gids);
            let mut placed =
                Vec::from_iter((0..).zip(gids).map(|(cell, gid)| (cell % SIDE, cell / SIDE, gid)));
            placed.sort_by_key(|&(x, y, _)| (x + y, x));
            for (x, y, gid) in placed.into_iter().filter(|&(.., gid)| gid > 0) {
                let image = images[gid as usize - 1].clone();
                expected
                    .push((offset + IVec2::new(32 * (x - y), 16 * (x + y) - image.height() as i32), image));
            }
        }
        assert_same(&picture(scene(&images, &layers)), &painted(&expected), &format!("seed {seed}"));
    }
}

#[cfg(feature = "app")]
#[test]
fn added_creatures_live_on_every_level_and_a_click_walks_to_the_one_that_shows() {
    use quadscroll::iso::ScreenPos;
    use quadscroll::play::{Explorer, Journal, Place, Setting};

    let folder = Folder::new();
    let content = folder.tileset(1, &cube(0.0, GREEN), "", "")
        + &cells("", |x, _| u32::from(x >= 5))
        + &cells(r#"offsety="-64""#, |x, _| u32::from(x < 5));
    let place = Place::File(folder.write("map.tmx", map(ISOMETRIC, SIDE as u32, &content)));
    let mut explorer =
        Explorer::new(Setting { place, creatures: 50, ..Setting::default() }, Journal::default()).unwrap();
    let size = glam::UVec2::splat(64);
    explorer.fast_forward(200, size);
    let creatures = Vec::from_iter(explorer.world.added_creatures().map(|(_, creature)| creature));
    assert!(
        creatures.iter().all(|creature| creature.z == if creature.position.0.x < 5.0 { 2.0 } else { 0.0 })
    );
    assert!([0.0, 2.0].iter().all(|&z| creatures.iter().any(|creature| creature.z == z)));

    let mut composer = quadscroll::view::Composer::new(&explorer.world, 1024);
    let view = explorer.view(size, 1.0, 10.0, None);
    composer.compose(&mut explorer.world, &view);
    let under_the_player = ScreenPos(size.as_dvec2() / 2.0);
    let pick = composer.pick(&explorer.world, under_the_player, |id| explorer.can_be_walked_to(id));
    assert_eq!(pick.unwrap().z, 2.0);
}
