//! A folder to write maps in, and a plain painter to compare their pictures with.

use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};

use fastrand::Rng;
use glam::IVec2;
use image::{Rgba, RgbaImage, imageops};
use quadscroll::art::Catalog;
use quadscroll::iso::Rect;
use quadscroll::map::{MapError, tiled};
use quadscroll::{Camera, Gpu, Map, Offscreen, Renderer, View, World, render};
use tempfile::TempDir;

pub static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless(None).unwrap());

/// Shared, since making its pipelines takes far longer than a frame.
static RENDERER: LazyLock<Mutex<Renderer>> =
    LazyLock::new(|| Mutex::new(Renderer::new(&GPU.device, &GPU.queue, Offscreen::FORMAT)));

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];

pub const FLIP_H: u32 = 1 << 31;
pub const FLIP_V: u32 = 1 << 30;
pub const FLIP_D: u32 = 1 << 29;

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    /// Saves an image, and gives a tileset whose one tile it is.
    pub fn tileset(&self, gid: u32, image: &RgbaImage, attributes: &str, about_tile: &str) -> String {
        image.save(self.path(&format!("{gid}.png"))).unwrap();
        format!(
            r#"<tileset firstgid="{gid}" name="set {gid}" {attributes}>
                 <tile id="0"><image source="{gid}.png"/>{about_tile}</tile>
               </tileset>"#
        )
    }

    pub fn import(&self, map: &str) -> Result<Map, MapError> {
        tiled::import(&self.write("map.tmx", map), Catalog::default()).map(|imported| imported.map)
    }

    pub fn picture(&self, map: &str) -> RgbaImage {
        picture(self.import(map).unwrap())
    }
}

/// An isometric map on a grid of 32x16 px.
pub fn isometric(side: u32, content: &str) -> String {
    map(r#"orientation="isometric" tilewidth="32" tileheight="16""#, side, content)
}

pub fn map(attributes: &str, side: u32, content: &str) -> String {
    format!("<map {attributes} width=\"{side}\" height=\"{side}\">\n{content}\n</map>")
}

pub fn csv(gids: &[u32]) -> String {
    gids.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

pub fn layer(attributes: &str, gids: &[u32]) -> String {
    format!("<layer {attributes}><data encoding=\"csv\">\n{}\n</data></layer>", csv(gids))
}

pub fn flag(name: &str, value: bool) -> String {
    format!(r#"<properties><property name="{name}" type="bool" value="{value}"/></properties>"#)
}

/// A tile layer, with a property added.
pub fn with_flag(layer: &str, name: &str, value: bool) -> String {
    layer.replace("<data", &(flag(name, value) + "<data"))
}

pub fn block(width: u32, height: u32, color: [u8; 4]) -> RgbaImage {
    RgbaImage::from_pixel(width, height, Rgba(color))
}

/// Opaque, and unlike any flip or shift of itself.
pub fn noise(width: u32, height: u32, seed: u64) -> RgbaImage {
    let mut rng = Rng::with_seed(seed);
    RgbaImage::from_fn(width, height, |_, _| Rgba([rng.u8(..), rng.u8(..), rng.u8(..), 255]))
}

/// All of a map, cut to what shows.
pub fn picture(map: Map) -> RgbaImage {
    trimmed(&render::whole_map(&GPU, map, 1.0, Default::default()).unwrap())
}

pub fn frame(world: &mut World, camera: Camera) -> RgbaImage {
    let target = Offscreen::new(&GPU, camera.size).unwrap();
    RENDERER.lock().unwrap().draw(world, &View::new(camera), target.view()).unwrap();
    target.read().unwrap()
}

/// Paints images in order, each with its top-left corner at a point.
pub fn painted(images: &[(IVec2, RgbaImage)]) -> RgbaImage {
    let rect = |(at, image): &(IVec2, RgbaImage)| {
        Rect::sized(*at, IVec2::new(image.width() as i32, image.height() as i32))
    };
    let all = images.iter().map(rect).fold(Rect::default(), Rect::union);
    let mut canvas = RgbaImage::new(all.size().x as u32, all.size().y as u32);
    for (at, image) in images {
        imageops::overlay(&mut canvas, image, (at.x - all.min.x).into(), (at.y - all.min.y).into());
    }
    trimmed(&canvas)
}

/// The rectangle around the pixels that pass a test.
pub fn extent(image: &RgbaImage, counts: impl Fn([u8; 4]) -> bool) -> Rect {
    let pixels = image.enumerate_pixels().filter(|(_, _, pixel)| counts(pixel.0));
    pixels.map(|(x, y, _)| Rect::of_point(IVec2::new(x as i32, y as i32))).fold(Rect::default(), Rect::union)
}

pub fn trimmed(image: &RgbaImage) -> RgbaImage {
    let shown = extent(image, |[.., alpha]| alpha > 0);
    let (corner, size) = (shown.min.as_uvec2(), shown.size().as_uvec2());
    imageops::crop_imm(image, corner.x, corner.y, size.x, size.y).to_image()
}

/// Allows for rounding in blends.
#[track_caller]
pub fn assert_same(ours: &RgbaImage, expected: &RgbaImage, case: &str) {
    assert_eq!(ours.dimensions(), expected.dimensions(), "{case}");
    let wrong =
        ours.iter().zip(expected.iter()).filter(|(ours, expected)| ours.abs_diff(**expected) > 3).count();
    assert!(wrong == 0 && !ours.is_empty(), "{wrong} channels are wrong: {case}");
}
