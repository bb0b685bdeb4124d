//! Tile and image layers, against Tiled's rules written out plainly.

use fastrand::Rng;
use glam::{IVec2, UVec2};
use image::{DynamicImage, RgbaImage, imageops};
use quadscroll::iso::Rect;
use quadscroll::map::Backdrop;
use quadscroll::{Camera, MapPos, Simulation, World};

use crate::support::*;

const SIDE: i32 = 5;

/// The top-left corner of a cell's box, in half tiles.
fn box_corner(orientation: &str, IVec2 { x, y }: IVec2) -> IVec2 {
    let shift = |line: i32| (line & 1) ^ i32::from(orientation.contains("even"));
    match orientation {
        _ if orientation.contains("isometric") => IVec2::new(x - y, x + y),
        _ if orientation.contains("\"x\"") => IVec2::new(x, 2 * y + shift(x)),
        _ => IVec2::new(2 * x + shift(y), y),
    }
}

fn flipped(image: &RgbaImage, gid: u32) -> RgbaImage {
    let mut image = DynamicImage::from(image.clone());
    image = if gid & FLIP_D != 0 { image.rotate90().fliph() } else { image };
    image = if gid & FLIP_H != 0 { image.fliph() } else { image };
    if gid & FLIP_V != 0 { image.flipv() } else { image }.into()
}

#[test]
fn random_maps_of_every_orientation_match_a_plain_painter() {
    let staggered =
        |axis, index| format!(r#"orientation="staggered" staggeraxis="{axis}" staggerindex="{index}""#);
    let orientations = [
        r#"orientation="isometric""#.to_owned(),
        staggered("x", "odd"),
        staggered("x", "even"),
        staggered("y", "odd"),
        staggered("y", "even"),
    ];
    for (seed, orientation) in (0..20).zip(orientations.iter().cycle()) {
        let (mut rng, folder) = (Rng::with_seed(seed), Folder::new());
        let half_tile = IVec2::new(rng.i32(4..20), rng.i32(4..12));
        // Some lie flat and some stand, so that the ground and the objects must interleave.
        let images = [1, 2, 3].map(|gid| noise(rng.u32(4..40), rng.u32(4..20 * gid), rng.u64(..)));
        let mut content: String =
            (1..).zip(&images).map(|(gid, image)| folder.tileset(gid, image, "", "")).collect();
        // Infinite maps reach below zero, across the corner of four regions.
        let (infinite, first) = if seed % 2 == 0 { (0, 0) } else { (1, -3) };
        let mut expected = Vec::new();
        for _ in 0..3 {
            let offset = IVec2::new(rng.i32(-9..9), rng.i32(-9..9));
            let cells = Rect::sized(IVec2::splat(first), IVec2::splat(SIDE)).points();
            let mut cells: Vec<_> = cells
                .map(|cell| (box_corner(orientation, cell), rng.u32(0..4) | rng.u32(..) << 28))
                .collect();
            let mut data = csv(&cells.iter().map(|&(_, gid)| gid).collect::<Vec<_>>());
            if infinite == 1 {
                data = format!(
                    r#"<chunk x="{first}" y="{first}" width="{SIDE}" height="{SIDE}">{data}</chunk>"#
                );
            }
            content += &format!(
                r#"<group offsetx="{}"><layer offsety="{}"><data encoding="csv">{data}</data></layer></group>"#,
                offset.x, offset.y
            );
            cells.sort_by_key(|(corner, _)| (corner.y, corner.x));
            for (corner, gid) in cells.into_iter().filter(|(_, gid)| gid & 3 != 0) {
                let image = flipped(&images[(gid & 3) as usize - 1], gid);
                expected.push((corner * half_tile + offset - IVec2::Y * image.height() as i32, image));
            }
        }
        let IVec2 { x, y } = 2 * half_tile;
        let attributes = format!(r#"{orientation} tilewidth="{x}" tileheight="{y}" infinite="{infinite}""#);
        assert_same(
            &folder.picture(&map(&attributes, SIDE as u32, &content)),
            &painted(&expected),
            &attributes,
        );
    }
}

#[test]
fn tiles_on_an_odd_grid_keep_their_pitch() {
    let (folder, image) = (Folder::new(), noise(33, 17, 1));
    let content = folder.tileset(1, &image, "", "") + &layer("", &[1; 4]);
    let ours = folder.picture(&map(r#"orientation="isometric" tilewidth="33" tileheight="17""#, 2, &content));
    let expected = [(0, 0), (-17, 9), (16, 9), (0, 17)].map(|at| (at.into(), image.clone()));
    assert_same(&ours, &painted(&expected), "33x17");
}

#[test]
fn a_sheet_is_cut_by_margin_and_spacing_in_each_image_format() {
    for name in ["sheet.png", "sheet.bmp", "sheet.jpg", "sheet.gif", "sheet.webp", "sheet.tga"] {
        let folder = Folder::new();
        DynamicImage::from(noise(60, 50, 1)).into_rgb8().save(folder.path(name)).unwrap();
        let sheet = image::open(folder.path(name)).unwrap().into_rgba8();
        let tileset = format!(
            r#"<tileset firstgid="7" tilewidth="16" tileheight="20" margin="3" spacing="2" columns="99">
                 <tileoffset x="5" y="-4"/><image source="{name}" width="1" height="1"/></tileset>"#
        );
        let mark = block(2, 2, RED);
        let content = folder.tileset(1, &mark, "", "") + &tileset + &layer("", &[12]) + &layer("", &[1]);
        let sixth = imageops::crop_imm(&sheet, 3 + 2 * 18, 3 + 22, 16, 20).to_image();
        let expected = painted(&[((5, -24).into(), sixth), ((0, -2).into(), mark)]);
        assert_same(&folder.picture(&isometric(1, &content)), &expected, name);
    }
}

#[test]
fn a_tile_may_be_part_of_an_image_with_a_colour_key() {
    let (folder, mut image) = (Folder::new(), block(8, 8, [255, 0, 254, 255]));
    imageops::replace(&mut image, &block(8, 3, [255, 0, 255, 255]), 0, 0);
    image.save(folder.path("keyed.png")).unwrap();
    let tileset = r#"<tileset firstgid="1"><tile id="4" x="2" y="1" width="3" height="6">
                       <image source="keyed.png" trans="ff00ff"/></tile></tileset>"#;
    let ours = folder.picture(&isometric(1, &(tileset.to_owned() + &layer("", &[5]))));
    assert_same(&ours, &block(3, 4, [255, 0, 254, 255]), "keyed");
}

#[test]
fn render_size_stretches_or_fits_a_tile_to_the_grid() {
    for (fill, width) in [("stretch", 32), ("preserve-aspect-fit", 16)] {
        let (folder, attributes) = (Folder::new(), format!(r#"tilerendersize="grid" fillmode="{fill}""#));
        let content = folder.tileset(1, &block(4, 4, RED), &attributes, "") + &layer("", &[1]);
        assert_same(&folder.picture(&isometric(1, &content)), &block(width, 16, RED), fill);
    }
}

#[test]
fn opacity_tint_and_visibility_pass_down_through_groups() {
    let folder = Folder::new();
    let content = format!(
        r##"{}<group opacity="0.5" tintcolor="#ff80ff">{}</group><group visible="0">{}</group>"##,
        folder.tileset(1, &block(8, 8, [200, 200, 200, 255]), "", ""),
        layer(r##"tintcolor="#ccffff00""##, &[1]),
        layer("", &[1]),
    );
    assert_same(&folder.picture(&isometric(1, &content)), &block(8, 8, [200, 100, 0, 102]), "tinted");
}

#[test]
fn frames_show_for_their_own_times_under_what_is_painted_over_them() {
    let folder = Folder::new();
    block(32, 16, GREEN).save(folder.path("green.png")).unwrap();
    let frames = r#"<animation><frame tileid="0" duration="100"/><frame tileid="1" duration="250"/></animation>
                    </tile><tile id="1"><image source="green.png"/>"#;
    let content = folder.tileset(1, &block(32, 16, RED), "", frames)
        + &folder.tileset(3, &block(4, 16, BLUE), "", "")
        + &layer("", &[1])
        + &layer("", &[3]);
    let (mut world, mut simulation) =
        (World::new(folder.import(&isometric(1, &content)).unwrap()), Simulation::default());
    for (tick, color) in [(0, RED), (5, RED), (6, GREEN), (20, GREEN), (21, RED)] {
        while world.ticks() < tick {
            simulation.tick(&mut world);
        }
        let shown = frame(&mut world, Camera::new(MapPos::new(0.5, 0.5), UVec2::new(32, 16)));
        assert_eq!([shown[(16, 8)].0, shown[(1, 8)].0], [color, BLUE], "at tick {tick}");
    }
}

#[test]
fn a_large_image_layer_lies_between_the_layers_around_it() {
    let (folder, image, tile) = (Folder::new(), noise(1100, 600, 1), noise(32, 40, 2));
    image.save(folder.path("large.png")).unwrap();
    let content = folder.tileset(1, &tile, "", "")
        + &layer("", &[1, 0, 0, 0])
        + r#"<imagelayer offsetx="-300.2" offsety="3.7"><image source="large.png"/></imagelayer>"#
        + &layer("", &[0, 0, 0, 1]);
    let expected = [((16, -24).into(), tile.clone()), ((-300, 4).into(), image), ((16, -8).into(), tile)];
    assert_same(&folder.picture(&isometric(2, &content)), &painted(&expected), "image layer");
}

#[test]
fn an_image_layer_repeats_behind_the_tiles() {
    let (folder, image, tile) = (Folder::new(), noise(20, 8, 1), noise(32, 16, 2));
    image.save(folder.path("sky.png")).unwrap();
    let content = folder.tileset(1, &tile, "", "")
        + r#"<imagelayer repeatx="1"><image source="sky.png"/></imagelayer>"#
        + &layer("", &[1, 0, 0, 0]);
    let sky = RgbaImage::from_fn(64, 8, |x, y| image[(x % 20, y)]);
    assert_same(
        &folder.picture(&isometric(2, &content)),
        &painted(&[(IVec2::ZERO, sky), ((16, 0).into(), tile)]),
        "sky",
    );
}

#[test]
fn a_parallax_layer_rests_at_its_origin_and_scrolls_at_its_own_pace_over_the_background() {
    let folder = Folder::new();
    let content = folder.tileset(1, &block(32, 16, RED), "", "")
        + &format!(r#"<group parallaxx="0.5">{}</group>"#, layer(r#"parallaxx="0.5""#, &[1]));
    let attributes = r##"orientation="isometric" tilewidth="32" tileheight="16" backgroundcolor="#0000ff"
                         parallaxoriginx="-16" parallaxoriginy="-8""##;
    let mut world = World::new(folder.import(&map(attributes, 1, &content)).unwrap());
    assert_eq!(world.map().backdrop, Backdrop::Color(BLUE));
    for (center, corner) in [(MapPos::new(0.5, 0.5), (48, 56)), (MapPos::new(2.5, 0.5), (40, 40))] {
        let shown = frame(&mut world, Camera::new(center, UVec2::splat(128)));
        assert_eq!(extent(&shown, |color| color != BLUE), Rect::sized(corner.into(), (32, 16).into()));
    }
}
