//! Files as people really have them.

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
