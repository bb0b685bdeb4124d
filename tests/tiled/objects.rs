//! Tile objects and templates.

use fastrand::Rng;
use glam::IVec2;
use image::RgbaImage;
use image::imageops::{self, FilterType};

use crate::support::*;

/// Checks a staggered map's objects, whose coordinates are plain pixels, against a mark at (0, 0).
#[track_caller]
fn assert_placed(folder: &Folder, tileset: &str, object: &str, corner: (i32, i32), image: &RgbaImage) {
    let mark = block(1, 1, RED);
    let content = format!(
        r#"{}{tileset}<objectgroup draworder="index">{object}<object gid="1" x="0" y="1"/></objectgroup>"#,
        folder.tileset(1, &mark, "", "")
    );
    let ours = folder.picture(&map(r#"orientation="staggered" tilewidth="32" tileheight="16""#, 4, &content));
    assert_same(&ours, &painted(&[(corner.into(), image.clone()), (IVec2::ZERO, mark)]), object);
}

#[test]
fn objects_are_aligned_stretched_flipped_and_turned() {
    let (folder, image) = (Folder::new(), noise(10, 20, 1));
    let at = |attributes: &str| format!(r#"<object x="50" y="60" {attributes}/>"#);
    for (alignment, corner) in
        [("unspecified", (50, 40)), ("topleft", (50, 60)), ("center", (45, 50)), ("right", (40, 50))]
    {
        let tileset = folder.tileset(2, &image, &format!(r#"objectalignment="{alignment}""#), "");
        assert_placed(&folder, &tileset, &at(r#"gid="2""#), corner, &image);
    }
    let tileset = folder.tileset(2, &image, "", "");
    let stretched = imageops::resize(&image, 30, 40, FilterType::Nearest);
    assert_placed(&folder, &tileset, &at(r#"gid="2" width="30" height="40""#), (50, 20), &stretched);
    assert_placed(&folder, &tileset, &at(r#"gid="2" rotation="90""#), (50, 60), &imageops::rotate90(&image));
    let flipped = at(&format!(r#"gid="{}""#, 2 | FLIP_H));
    assert_placed(&folder, &tileset, &flipped, (50, 40), &imageops::flip_horizontal(&image));
    assert_placed(&folder, &tileset, r#"<object gid="2" x="-900" y="700"/>"#, (-900, 680), &image);
}

#[test]
fn overlapping_objects_keep_tileds_order_whatever_their_depths() {
    for (seed, order) in (0..6).zip(["topdown", "index"].iter().cycle()) {
        let (mut rng, folder) = (Rng::with_seed(seed), Folder::new());
        let images = [noise(24, 40, 1), noise(40, 10, 2)];
        let mut objects: Vec<_> =
            (0..60).map(|_| (rng.usize(0..2), 2 * rng.i32(0..60), 2 * rng.i32(0..60))).collect();
        let tags =
            objects.iter().map(|(index, x, y)| format!(r#"<object gid="{}" x="{x}" y="{y}"/>"#, index + 1));
        let content = folder.tileset(1, &images[0], "", "")
            + &folder.tileset(2, &images[1], "", "")
            + &format!(r#"<objectgroup draworder="{order}">{}"#, tags.collect::<String>())
            + r#"<object gid="1" x="-99" y="0" visible="0"/></objectgroup>"#;
        objects.sort_by_key(|&(_, x, y)| if *order == "index" { 0 } else { x + y });
        let expected = objects.iter().map(|&(index, x, y)| {
            let image = images[index].clone();
            (IVec2::new(x - y - image.width() as i32 / 2, (x + y) / 2 - image.height() as i32), image)
        });
        assert_same(&folder.picture(&isometric(8, &content)), &painted(&expected.collect::<Vec<_>>()), order);
    }
}

#[test]
fn a_template_in_either_format_brings_its_own_tileset_and_can_be_overridden() {
    let (folder, image) = (Folder::new(), noise(10, 20, 1));
    folder.write("set.tsx", folder.tileset(9, &image, "", ""));
    folder.write(
        "templates/tree.tx",
        r#"<template><tileset firstgid="1" source="../set.tsx"/><object gid="1" width="20" height="40"/></template>"#,
    );
    folder.write(
        "templates/tree.tj",
        r#"{"tileset": {"firstgid": 1, "source": "../set.tsx"}, "object": {"gid": 1, "width": 20, "height": 40}}"#,
    );
    for name in ["tree.tx", "tree.tj"] {
        let object =
            |attributes: &str| format!(r#"<object template="templates/{name}" x="50" y="60" {attributes}/>"#);
        assert_placed(
            &folder,
            "",
            &object(""),
            (50, 20),
            &imageops::resize(&image, 20, 40, FilterType::Nearest),
        );
        assert_placed(&folder, "", &object(r#"width="10" height="20""#), (50, 40), &image);
    }
}
