//! RGBA pictures: packing frames into a sheet, and saving it as an indexed PNG.

use crate::quantize;
use glam::{UVec2, Vec2, Vec3, uvec2};
use std::path::Path;

pub type Rgba = [u8; 4];

pub struct Picture {
    pub width: usize,
    pub pixels: Vec<Rgba>,
}

/// The part of a frame that is kept: `start` inclusive, `end` exclusive.
#[derive(Clone, Copy)]
pub struct Crop {
    pub start: UVec2,
    pub end: UVec2,
}

pub fn rgba(color: Vec3, alpha: f32) -> Rgba {
    color.extend(alpha).to_array().map(|channel| (channel * 255.0).round() as u8)
}

impl Crop {
    /// The least crop that loses nothing of any frame.
    pub fn tightest(frames: &[Picture]) -> Self {
        let mut crop = Self { start: UVec2::MAX, end: UVec2::ZERO };
        for frame in frames {
            for (i, _) in frame.pixels.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
                let at = uvec2((i % frame.width) as u32, (i / frame.width) as u32);
                crop = Self { start: crop.start.min(at), end: crop.end.max(at + 1) };
            }
        }
        crop
    }

    pub fn size(self) -> UVec2 {
        self.end - self.start
    }
}

impl Picture {
    /// The picture that has `color` at the centre of each pixel.
    pub fn painted(size: UVec2, color: impl Fn(Vec2) -> Rgba) -> Self {
        let centers = (0..size.y).flat_map(|y| (0..size.x).map(move |x| uvec2(x, y).as_vec2() + 0.5));
        Self { width: size.x as usize, pixels: centers.map(color).collect() }
    }

    /// Lays `frames` out in rows of `columns`.
    pub fn sheet(frames: &[Picture], columns: usize, crop: Crop) -> Self {
        let width = crop.size().x as usize;
        let mut pixels = Vec::new();
        for row in frames.chunks(columns) {
            for y in crop.start.y..crop.end.y {
                for frame in row {
                    pixels.extend(&frame.pixels[y as usize * frame.width + crop.start.x as usize..][..width]);
                }
            }
        }
        Self { width: width * columns, pixels }
    }

    pub fn save(&self, path: &Path, colors: usize) -> anyhow::Result<()> {
        let (palette, indices) = quantize::reduce(&self.pixels, colors);
        let mut bytes = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut bytes, self.width as u32, (indices.len() / self.width) as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>());
        encoder.set_trns(palette.iter().map(|color| color[3]).collect::<Vec<_>>());
        encoder.set_compression(png::Compression::High);
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&indices)?;
        writer.finish()?;
        Ok(quadscroll::replace_file(path, &bytes)?)
    }
}
