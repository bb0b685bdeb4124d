//! One map in every format, encoding and compression.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};

use crate::support::*;

const GIDS: [u32; 9] = [1, 2, 0, 3 | FLIP_H, 4, 1 | FLIP_D, 0, 2 | FLIP_V, 3];

pub fn packed(gids: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&*bytes, Compression::fast()).read_to_end(&mut packed),
        "gzip" => GzEncoder::new(&*bytes, Compression::fast()).read_to_end(&mut packed),
        "zstd" => compress_to_vec(&*bytes, CompressionLevel::Fastest).as_slice().read_to_end(&mut packed),
        _ => bytes.as_slice().read_to_end(&mut packed),
    }
    .unwrap();
    BASE64_STANDARD.encode(packed)
}

/// A map with something of everything, in each form that Tiled can save, and the files that it needs.
pub fn every_form(folder: &Folder) -> Vec<String> {
    noise(66, 52, 1).save(folder.path("sheet.png")).unwrap();
    folder.write(
        "set.tsx",
        r#"<tileset name="set" tilewidth="32" tileheight="24" spacing="2" objectalignment="center">
             <tileoffset x="1" y="2"/><image source="sheet.png" trans="ff00ff"/>
             <tile id="1" type="ice"><animation><frame tileid="2" duration="90"/><frame tileid="0" duration="50"/></animation>
               <objectgroup><object x="4" y="12"><polygon points="0,0 20,4 9,12"/></object></objectgroup></tile>
           </tileset>"#,
    );
    let shapes = json!({"objects": [{"x": 4, "y": 12, "polygon": [{"x": 0, "y": 0}, {"x": 20, "y": 4}, {"x": 9, "y": 12}]}]});
    let tileset = json!({
        "name": "set", "tilewidth": 32, "tileheight": 24, "spacing": 2, "objectalignment": "center",
        "tileoffset": {"x": 1, "y": 2}, "image": "sheet.png", "transparentcolor": "#ff00ff",
        "tiles": [{"id": 1, "type": "ice", "objectgroup": shapes,
                   "animation": [{"tileid": 2, "duration": 90}, {"tileid": 0, "duration": 50}]}],
    });
    folder.write("set.tsj", tileset.to_string());

    let mut forms = Vec::new();
    for infinite in [false, true] {
        forms.push(xml("", &GIDS.map(|gid| format!(r#"<tile gid="{gid}"/>"#)).concat(), infinite));
        forms.push(xml(r#"encoding="csv""#, &csv(&GIDS), infinite));
        forms.push(json("csv", "", json!(GIDS), infinite));
        for compression in ["", "zlib", "gzip", "zstd"] {
            let data = packed(&GIDS, compression);
            forms.push(xml(&format!(r#"encoding="base64" compression="{compression}""#), &data, infinite));
            forms.push(json("base64", compression, json!(data), infinite));
        }
    }
    forms
}

fn xml(encoding: &str, data: &str, infinite: bool) -> String {
    let chunk = format!(r#"<chunk x="0" y="0" width="3" height="3">{data}</chunk>"#);
    let content = format!(
        r##"<tileset firstgid="1" source="set.tsx"/>
            <imagelayer offsetx="7" offsety="9" opacity="0.5"><image source="sheet.png"/></imagelayer>
            <group offsetx="3" tintcolor="#ffcc80" parallaxx="1">
              <layer name="ground" width="3" height="3"><data {encoding}>
                {}
              </data></layer>
            </group>
            <objectgroup><object name="spawn" x="20" y="20" width="4" height="4">{}<ellipse/></object>
              <object gid="4" x="30" y="12" width="40" height="30" rotation="20"/></objectgroup>"##,
        if infinite { &chunk } else { data },
        flag("solid", true),
    );
    let attributes = format!(
        r#"orientation="isometric" tilewidth="32" tileheight="16" infinite="{}""#,
        u8::from(infinite)
    );
    map(&attributes, 3, &content)
}

fn json(encoding: &str, compression: &str, data: Value, infinite: bool) -> String {
    let mut ground = json!({"type": "tilelayer", "name": "ground", "width": 3, "height": 3,
                            "encoding": encoding, "compression": compression});
    if infinite {
        ground["chunks"] = json!([{"x": 0, "y": 0, "width": 3, "height": 3, "data": data}]);
    } else {
        ground["data"] = data;
    }
    let map = json!({
        "orientation": "isometric", "width": 3, "height": 3, "tilewidth": 32, "tileheight": 16, "infinite": infinite,
        "tilesets": [{"firstgid": 1, "source": "set.tsj"}],
        "layers": [
            {"type": "imagelayer", "offsetx": 7, "offsety": 9, "opacity": 0.5, "image": "sheet.png"},
            {"type": "group", "offsetx": 3, "tintcolor": "#ffcc80", "parallaxx": 1, "layers": [ground]},
            {"type": "objectgroup", "objects": [
                {"name": "spawn", "x": 20, "y": 20, "width": 4, "height": 4, "ellipse": true,
                 "properties": [{"name": "solid", "type": "bool", "value": true}]},
                {"gid": 4, "x": 30, "y": 12, "width": 40, "height": 30, "rotation": 20},
            ]},
        ],
    });
    map.to_string()
}

#[test]
fn every_form_gives_the_same_pixels_and_the_same_world() {
    let folder = Folder::new();
    let mut results = every_form(&folder).into_iter().map(|text| {
        let map = folder.import(&text).unwrap();
        let region = map.source.as_ref().unwrap().region(Default::default());
        ((map.start, region, picture(map)), text)
    });
    let (first, _) = results.next().unwrap();
    assert!(first.2.width() > 66, "more than the image layer shows");
    for (result, text) in results {
        assert!(result == first, "{text}");
    }
}
