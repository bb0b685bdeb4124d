//! Classes: those that objects take from their tiles, and the defaults that a project gives them.

use quadscroll::MapPos;

use crate::scene::*;
use crate::support::*;

#[test]
fn a_tile_object_with_no_class_has_its_tiles() {
    let folder = Folder::new();
    let marker =
        folder.tileset(2, &block(8, 8, RED), "", "").replace("<tile ", r#"<tile type="PlayerStart" "#);
    let objects = r#"<objectgroup><object gid="2" type="chest" x="48" y="16"/><object gid="2" x="208" y="48"/></objectgroup>"#;
    let content = folder.tileset(1, &cube(0.0, GREEN), "", "") + &marker + &cells("", |_, _| 1) + objects;
    assert_eq!(open(&folder.write("map.tmx", map(ISOMETRIC, 8, &content))).start, MapPos::new(6.5, 1.5));
}

#[test]
fn classes_take_their_defaults_from_the_project_that_holds_the_map() {
    let wall =
        r#"{"type": "class", "name": "Wall", "members": [{"name": "solid", "type": "bool", "value": true}]}"#;
    let projects = [
        (
            format!(
                r#"{{"folders": ["maps"], "propertyTypes": [{{"type": "enum", "name": "Side"}}, {wall}]}}"#
            ),
            true,
        ),
        (r#"{"folders": ["."], "objectTypesFile": "types.xml"}"#.into(), true),
        (format!(r#"{{"folders": ["other"], "propertyTypes": [{wall}]}}"#), false),
    ];
    for (project, applies) in projects {
        let folder = Folder::new();
        folder.write("game.tiled-project", &project);
        folder.write(
            "types.xml",
            r#"<objecttypes><objecttype name="Wall"><property name="solid" type="bool" default="true"/></objecttype></objecttypes>"#,
        );
        let tilesets = folder.tileset(1, &cube(0.0, GREEN), "", "")
            + &folder.tileset(2, &cube(0.0, RED), "", "").replace("<tile ", r#"<tile class="Wall" "#);
        let content = tilesets.replace(r#"source=""#, r#"source="../"#)
            + &cells("", |x, y| 1 + u32::from((x, y) == (0, 0)))
            + &cells(r#"class="Wall""#, |x, y| u32::from((x, y) == (2, 2)))
            + r#"<objectgroup><object type="Wall" x="128" y="128" width="32" height="32"/>"#
            + &format!(
                r#"<object type="Wall" x="192" y="192" width="32" height="32">{}</object>"#,
                flag("solid", false)
            )
            + "</objectgroup>";
        let map = open(&folder.write("maps/map.tmx", map(ISOMETRIC, 8, &content)));
        let is_solid = [0.5, 2.5, 4.5, 6.5].map(|at| !is_free(&map, spot(at, at, 0.0)));
        assert_eq!(is_solid, [applies, applies, applies, false], "{project}");
    }
}

#[test]
fn a_damaged_project_refuses_only_a_map_that_is_known_to_be_its_own() {
    let cases = [
        ("old.tiled-project", "<<<<<<< HEAD", true),
        ("old.tiled-project", r#"{"folders": ["other"], "propertyTypes": 7}"#, true),
        ("maps/.old.tiled-project", "", true),
        ("old.tiled-project", r#"{"folders": ["maps"], "propertyTypes": 7}"#, false),
        ("maps/old.tiled-project", "<<<<<<< HEAD", false),
    ];
    for (name, project, opens) in cases {
        let folder = Folder::new();
        folder.write(name, project);
        match quadscroll::Map::open(folder.write("maps/map.tmx", isometric(1, ""))) {
            Ok(_) => assert!(opens, "{name}: {project}"),
            Err(refusal) => assert!(!opens && refusal.to_string().contains("old.tiled-project"), "{refusal}"),
        }
    }
}
