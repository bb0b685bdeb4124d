//! What cannot be opened gets one message, with the file and the cause.

use crate::encodings::packed;
use crate::support::*;

#[track_caller]
fn assert_refused(folder: &Folder, map: &str, cause: &str) {
    let message =
        folder.import(map).err().unwrap_or_else(|| panic!("it opened despite `{cause}`")).to_string();
    assert!(message.contains("map.tmx") && message.contains(cause), "no `{cause}` in: {message}");
    assert_eq!(message.lines().count(), 1, "{message}");
}

fn sheet(attributes: &str, image: &str) -> String {
    format!(r#"<tileset firstgid="1" name="grass" {attributes}><image source="{image}"/></tileset>"#)
}

fn base64_layer(compression: &str, data: &str) -> String {
    format!(r#"<layer><data encoding="base64" compression="{compression}">{data}</data></layer>"#)
}

const SIZE: &str = r#"tilewidth="32" tileheight="16""#;

#[test]
fn faulty_maps_are_refused_with_their_cause() {
    let folder = Folder::new();
    noise(64, 16, 1).save(folder.path("sheet.png")).unwrap();
    folder.write("text.png", "not an image");
    folder.write("loops/self.tx", r#"<template><object template="../loops/self.tx"/></template>"#);
    let (grass, one) = (sheet(SIZE, "sheet.png"), layer("", &[1]));
    let cases = [
        (sheet(SIZE, "art/lost.png") + &one, folder.path("art/lost.png").display().to_string()),
        (sheet(SIZE, "text.png") + &one, "save it as PNG, JPEG, BMP, GIF, WebP or TGA".into()),
        (
            r#"<tileset firstgid="1" source="lost.tsx"/>"#.to_owned() + &one,
            "lost.tsx`: there is no such file".into(),
        ),
        (sheet(r#"tilewidth="0" tileheight="16""#, "sheet.png"), "`grass` are 0x16 px".into()),
        (grass.clone() + &layer("", &[3]), "`grass` has no tile 2".into()),
        (one.clone(), "no tileset has the tile id 1".into()),
        (layer(r#"name="top""#, &[]), "layer `top`: its data is short, with 0 of 1".into()),
        (layer("", &[0, 0]), "goes on past its 1 cells".into()),
        (base64_layer("zlib", "AAAA"), "zlib data cannot be unpacked".into()),
        (base64_layer("", "!"), "Base64 is damaged".into()),
        (layer(r#"opacity="half""#, &[0]), "line 2 cannot have opacity=\"half\"".into()),
        (layer(r#"mode="multiply""#, &[0]), "blend mode `multiply`".into()),
        (grass + &layer(r#"offsetx="NaN""#, &[1]), "from the origin".into()),
        (
            r#"<objectgroup><object template="loops/self.tx"/></objectgroup>"#.into(),
            "self.tx`: it includes itself".into(),
        ),
    ];
    for (content, cause) in cases {
        assert_refused(&folder, &isometric(1, &content), &cause);
    }
    for orientation in ["orthogonal", "hexagonal"] {
        assert_refused(
            &folder,
            &isometric(1, "").replace("isometric", orientation),
            &format!("it is {orientation}"),
        );
    }
    assert_refused(&folder, &isometric(1, "").replace("32", "0"), "tile size is 0x16");
    assert_refused(&folder, &isometric(0, ""), "0x0 cells");
    assert_refused(&folder, "", "neither XML nor JSON");
    assert_refused(&folder, "<map", "XML is damaged");
    assert_refused(&folder, "<tileset/>", "it holds a <tileset>");
    assert_refused(&folder, "{}", "missing field `orientation`");
}

#[test]
fn what_is_too_large_is_refused_before_it_is_made() {
    let folder = Folder::new();
    assert_refused(&folder, &isometric(100_000, ""), "cells in one layer is past the limit");
    assert_refused(
        &folder,
        &isometric(1, &("<group>".repeat(999) + &"</group>".repeat(999))),
        "groups inside",
    );
    for compression in ["zlib", "gzip", "zstd"] {
        let bomb = base64_layer(compression, &packed(&vec![0; 1 << 20], compression));
        assert_refused(&folder, &isometric(1, &bomb), "goes on past");
    }

    let mut header = Vec::new();
    png::Encoder::new(&mut header, 30_000, 30_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[])
        .unwrap();
    folder.write("huge.png", header);
    assert_refused(
        &folder,
        &isometric(1, &(sheet(SIZE, "huge.png") + &layer("", &[1]))),
        "pixels in one image",
    );

    let giant = folder.tileset(1, &noise(4, 4, 1), "", "")
        + r#"<objectgroup><object gid="1" width="99999" height="99999"/></objectgroup>"#;
    assert_refused(&folder, &isometric(1, &giant), "pixels in the different pictures");
}
