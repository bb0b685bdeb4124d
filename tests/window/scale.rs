//! Displays with more than one pixel for each point.

use image::RgbaImage;

use crate::desktop::Desktop;

const MAGENTA: [u8; 4] = [255, 0, 255, 255];

/// The longest run of magenta in any row.
fn stripe_px(desktop: &Desktop) -> usize {
    let screen = desktop.screenshot();
    let pixels = Vec::from_iter(screen.pixels().map(|pixel| pixel.0));
    pixels.split(|&pixel| pixel != MAGENTA).map(<[_]>::len).max().unwrap_or(0)
}

#[test]
fn the_world_follows_the_displays_scale_and_the_saved_zoom_does_not() {
    let mut desktop = Desktop::new();
    let folder = desktop.folder.path().to_owned();
    RgbaImage::from_pixel(64, 32, MAGENTA.into()).save(folder.join("tile.png")).unwrap();
    let map = r#"<map orientation="isometric" width="1" height="1" tilewidth="64" tileheight="32">
        <tileset firstgid="1" name="a" tilewidth="64" tileheight="32"><image source="tile.png"/></tileset>
        <layer name="ground" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    std::fs::write(folder.join("map.tmx"), map).unwrap();

    for (scale, tile_px) in [("2", 126..=128), ("1", 64..=64)] {
        desktop.scale = scale.into();
        desktop.launch(&["map.tmx"]);
        desktop.xdotool("key h");
        desktop.wait_until("a tile of the right size", |desktop| tile_px.contains(&stripe_px(desktop)));
        desktop.wait_until("a save", |desktop| desktop.saved().contains("\"zoom\": 1.0"));
        desktop.quit();
    }
}
