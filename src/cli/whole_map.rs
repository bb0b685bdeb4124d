//! `quadscroll render --whole-map`, which compresses each band of the picture while the next is drawn.

use std::io::Write;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Flags;
use super::output::Output;
use crate::map::Map;
use crate::render::{Gpu, WholeMap};

pub fn write(gpu: &Gpu, map: Map, flags: &Flags, output: Output) -> Result<()> {
    let rotation = flags.rotation_of(&map)?.unwrap_or_default();
    let mut bands = WholeMap::new(gpu, map, flags.zoom.unwrap_or(1.0), rotation)?;
    let size = bands.size();
    // It shows only on a terminal.
    let progress = ProgressBar::new(size.y.into())
        .with_style(ProgressStyle::with_template("Drawing {msg} px {wide_bar} {percent:>3}%")?)
        .with_message(format!("{}x{}", size.x, size.y))
        .with_finish(ProgressFinish::AndClear);
    // Art that does not fit the GPU shows here, and is not to be blamed on the file.
    let mut next = bands.next().transpose()?.map(Ok);
    output.write(|file| {
        let mut encoder = png::Encoder::new(file, size.x, size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fastest);
        let mut png = encoder.write_header()?;
        let mut rows = png.stream_writer_with_size(1 << 20)?;
        while let Some(band) = next.take().transpose()? {
            rayon::in_place_scope(|meanwhile| {
                meanwhile.spawn(|_| next = bands.next());
                rows.write_all(&band)
            })?;
            progress.inc(band.height().into());
        }
        rows.finish()?;
        Ok(png.finish()?)
    })
}
