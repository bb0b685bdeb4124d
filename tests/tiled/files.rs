//! Files as people really have them.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::IVec2;
use quadscroll::art::Catalog;
use quadscroll::map::{Surface, tiled};

use crate::support::*;

#[test]
fn a_map_from_windows_opens_and_lists_its_files() {
    let (folder, image) = (Folder::new(), noise(32, 16, 1));
    image.save_with_format(folder.path("mes cartes/art été/Herbe.PNG"), image::ImageFormat::Bmp).unwrap();
    let from_windows = |text: &str| {
        format!("\u{feff}<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{text}\n").replace('\n', "\r\n")
    };
    let tileset =
        r#"<tileset tilewidth="32" tileheight="16"><image source="..\art été\Herbe.PNG"/></tileset>"#;
    folder.write("mes cartes/sets/été.TSX", from_windows(tileset));
    let content = r#"<tileset firstgid="1" source="sets\été.TSX"/>"#.to_owned() + &layer("", &[1]);
    let path = folder.write("mes cartes/ÎLE 1.TMX", from_windows(&isometric(1, &content)));

    let imported = tiled::import(&path, Catalog::default()).unwrap();
    let mut names: Vec<_> = imported.files.iter().map(|file| file.file_name().unwrap()).collect();
    names.sort();
    assert_eq!(names, ["Herbe.PNG", "ÎLE 1.TMX", "été.TSX"]);
    assert_same(&picture(imported.map), &image, "from Windows");
}

#[test]
fn old_xml_has_a_doctype_an_embedded_image_and_an_unused_tileset_that_is_lost() {
    let (folder, image) = (Folder::new(), noise(32, 16, 1));
    image.save(folder.path("embedded.png")).unwrap();
    let content = format!(
        r#"<tileset firstgid="1" tilewidth="32" tileheight="16"><image format="png"><data encoding="base64">{}</data></image></tileset>
           <tileset firstgid="2" tilewidth="32" tileheight="16"><image source="lost.png"/></tileset>
           <layer><data><tile/><tile gid="1"/><tile/><tile gid="0"/></data></layer>"#,
        BASE64_STANDARD.encode(std::fs::read(folder.path("embedded.png")).unwrap())
    );
    let text = r#"<!DOCTYPE map SYSTEM "map.dtd">"#.to_owned() + &isometric(2, &content);
    assert_same(&folder.picture(&text), &image, "old XML");
}

#[test]
fn old_json_keeps_tiles_and_properties_by_name() {
    let (folder, image) = (Folder::new(), noise(32, 16, 1));
    image.save(folder.path("tile.png")).unwrap();
    let map = folder.import(
        r#"{"version": 1, "orientation": "isometric", "width": 1, "height": 1, "tilewidth": 32, "tileheight": 16,
            "tilesets": [{"firstgid": 1, "properties": {}, "tiles": {"3": {"image": "tile.png"}},
                          "tileproperties": {"3": {"ice": "true"}}}],
            "layers": [{"type": "tilelayer", "width": 1, "height": 1, "data": [4], "properties": {"note": "hi"}}]}"#,
    );
    let map = map.unwrap();
    assert_eq!(
        map.source.as_ref().unwrap().region(Default::default()).surfaces.get(IVec2::ZERO),
        Surface::Ice
    );
    assert_same(&picture(map), &image, "old JSON");
}

#[test]
fn every_file_that_is_named_is_listed_whether_or_not_it_is_drawn_or_there() {
    let folder = Folder::new();
    let file =
        |name: &str| format!(r#"<properties><property name="f" type="file" value="{name}"/></properties>"#);
    folder.write("game.tiled-project", r#"{"automappingRulesFile": "rules.txt"}"#);
    folder.write("all.world", r#"{"maps": [{"fileName": "map.tmx"}, {"fileName": "map.tmj"}]}"#);
    folder.write(
        "sets/unused.tsx",
        format!(
            r#"<tileset><tile id="0"><image source="tile.png"/>{}</tile>
               <wangsets><wangset><wangcolor>{}</wangcolor></wangset></wangsets></tileset>"#,
            file("step.ogg"),
            file("grass.txt")
        ),
    );
    folder.write("chest.tx", format!("<template><object>{}</object></template>", file("loot.png")));
    let content = format!(
        r#"{}<tileset firstgid="1" source="sets/unused.tsx"/><tileset firstgid="5" source="lost.tsx"/>
           <group visible="0">{}<imagelayer><image source="hidden.png"/></imagelayer></group>
           <objectgroup><object template="chest.tx">{}</object></objectgroup>"#,
        file("music.ogg"),
        file("sets"),
        file("next.tmx"),
    );
    folder.write("map.tmx", isometric(1, &content));
    folder.write(
        "map.tmj",
        r#"{"orientation": "isometric", "width": 1, "height": 1, "tilewidth": 32, "tileheight": 16, "layers": [],
            "tilesets": [{"firstgid": 1, "image": "sheet.png", "tilewidth": 32, "tileheight": 16}],
            "properties": [{"name": "a", "type": "file", "value": "minimap.png"}, {"name": "b", "value": "no.file"},
                           {"name": "c", "type": "class", "value": {"icon": "icon.png"}}]}"#,
    );
    let files = tiled::import(&folder.path("all.world"), Catalog::default()).unwrap().files;
    let names = files.iter().map(|file| file.file_name().unwrap().to_str().unwrap());
    let expected = "all.world chest.tx game.tiled-project grass.txt hidden.png icon.png loot.png lost.tsx map.tmj map.tmx \
                    minimap.png music.ogg next.tmx rules.txt sheet.png step.ogg tile.png unused.tsx";
    assert_eq!(BTreeSet::from_iter(names), BTreeSet::from_iter(expected.split_whitespace()));
    assert!(files.contains(&folder.path("sets/tile.png")));
}

#[test]
fn a_tileset_that_nothing_uses_may_be_lost_or_damaged() {
    let (folder, image) = (Folder::new(), noise(32, 16, 1));
    folder.write("damaged.tsx", "<tileset");
    let content = r#"<tileset firstgid="1" source="lost.tsx"/><tileset firstgid="9" source="damaged.tsx"/>"#
        .to_owned()
        + &folder.tileset(5, &image, "", "")
        + &layer("", &[5]);
    assert_same(&folder.picture(&isometric(1, &content)), &image, "unused");
}

#[test]
fn a_path_may_be_written_in_another_case_or_with_other_accents() {
    let (folder, image) = (Folder::new(), noise(32, 16, 1));
    image.save(folder.path("art/e\u{301}te\u{301}.png")).unwrap();
    folder.write(
        "art/set.tsx",
        r#"<tileset tilewidth="32" tileheight="16"><image source="Été.PNG"/></tileset>"#,
    );
    let content = r#"<tileset firstgid="1" source="Art\Set.TSX"/>"#.to_owned() + &layer("", &[1]);
    let imported =
        tiled::import(&folder.write("map.tmx", isometric(1, &content)), Catalog::default()).unwrap();
    let on_disk = folder.path("art/e\u{301}te\u{301}.png").canonicalize().unwrap();
    assert!(imported.files.iter().any(|file| file.canonicalize().is_ok_and(|file| file == on_disk)));
    assert_same(&picture(imported.map), &image, "another case");
}
