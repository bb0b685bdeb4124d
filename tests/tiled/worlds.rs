//! `.world` files.

use glam::{IVec2, Vec2};
use quadscroll::Map;

use crate::scene::*;
use crate::support::*;

fn write_maps(folder: &Folder) {
    for (gid, name, color) in [(1, "map_0_0.tmx", GREEN), (2, "map_1_1.tmx", YELLOW)] {
        let content = folder.tileset(gid, &cube(0.0, color), "", "") + &cells("", |_, _| gid);
        folder.write(name, map(ISOMETRIC, SIDE as u32, &content));
    }
}

#[test]
fn a_world_lays_its_maps_side_by_side_and_can_be_walked_across() {
    let folder = Folder::new();
    write_maps(&folder);
    let listed = r#"{"maps": [{"fileName": "map_0_0.tmx", "x": 7, "y": 9}, {"fileName": "map_1_1.tmx", "x": 263, "y": 137}]}"#;
    let matched =
        r#"{"patterns": [{"regexp": "map_(\\d+)_(\\d+)\\.tmx", "multiplierX": 256, "multiplierY": 128}]}"#;
    let alone = |name| picture(Map::open(folder.path(name)).unwrap());
    let expected =
        painted(&[(IVec2::ZERO, alone("map_0_0.tmx")), (IVec2::new(256, 128), alone("map_1_1.tmx"))]);
    for world in [listed, matched] {
        let map = open(&folder.write("two.World", world));
        let mut walk = Walk::new(&map, spot(0.5, 4.0, 0.0));
        assert!((walk.push(Vec2::X, 300).x - 15.75).abs() < 0.05);
        assert_same(&picture(map), &expected, world);
    }
}

#[test]
fn a_faulty_world_is_refused_with_its_cause() {
    let folder = Folder::new();
    write_maps(&folder);
    folder.write("small.tmx", isometric(1, ""));
    let cases = [
        ("{}", "has no maps"),
        (r#"{"maps": [{"fileName": "lost.tmx"}]}"#, "lost.tmx`: there is no such file"),
        (r#"{"maps": [{"fileName": "map_0_0.tmx"}, {"fileName": "small.tmx"}]}"#, "not 64x32 px"),
        (
            r#"{"maps": [{"fileName": "map_0_0.tmx"}, {"fileName": "map_1_1.tmx", "x": 1e30}]}"#,
            "from the origin",
        ),
        (r#"{"patterns": [{"regexp": "map"}]}"#, "must capture two numbers"),
        ("<map/>", "give a world"),
    ];
    for (world, cause) in cases {
        let message = Map::open(folder.write("bad.world", world)).err().unwrap().to_string();
        assert!(message.contains("bad.world") && message.contains(cause), "{message}");
    }
}
