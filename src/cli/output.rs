//! Files that a command writes: checked before the work is done, and replaced only when whole.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageFormat, RgbaImage};

use super::WrongCall;
use crate::files::{self, ends_in};
use crate::map::file;

pub struct Output {
    path: PathBuf,
}

/// How the files that people make for this program end. No output is ever one of them.
const SOURCES: [&str; 11] =
    [file::EXTENSION, "tmx", "tmj", "tsx", "tsj", "tx", "tj", "world", "tiled-project", "wgsl", "toml"];

/// Whether a file is named like a map, a tileset, a shader or a manifest, or is Tiled's under the name `.json`.
fn is_a_source(path: &Path) -> bool {
    let is_tileds =
        || path.is_file() && std::fs::read_to_string(path).is_ok_and(|text| text.contains("\"tilewidth\""));
    SOURCES.iter().any(|ending| ends_in(path, ending)) || ends_in(path, "json") && is_tileds()
}

impl Output {
    /// Fails at once if the file could not be written.
    pub fn new(path: &Path) -> Result<Self> {
        let output = Self { path: path.to_owned() };
        if is_a_source(path) || files::destination(path).is_ok_and(|target| is_a_source(&target)) {
            let path = path.display();
            return Err(WrongCall(format!(
                "{path} is a map's, a shader's or the art's; write to another file"
            ))
            .into());
        }
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(output.failure("it is named as a folder"));
        }
        if !files::is_stream(path) {
            files::check_writable(path).map_err(|error| output.failure(error))?;
        }
        Ok(output)
    }

    /// Like [`Self::new`], for a picture.
    pub fn for_picture(path: &Path) -> Result<Self> {
        if ImageFormat::from_path(path)
            .is_ok_and(|format| !matches!(format, ImageFormat::Png | ImageFormat::Jpeg))
        {
            return Err(WrongCall(format!(
                "{} is named for a format that is not written; use .png or .jpg",
                path.display()
            ))
            .into());
        }
        Self::new(path)
    }

    pub fn write(self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let written =
            if files::is_stream(&self.path) { self.stream(fill) } else { files::write(&self.path, fill) };
        written.map_err(|error| self.failure(error))
    }

    /// As a JPEG if the file is named like one, and otherwise as a PNG.
    pub fn write_picture(self, picture: RgbaImage) -> Result<()> {
        if self.is_jpeg() {
            let opaque = DynamicImage::from(picture).into_rgb8();
            return self
                .write(|file| Ok(opaque.write_with_encoder(JpegEncoder::new_with_quality(file, 90))?));
        }
        self.write(|file| Ok(picture.write_with_encoder(PngEncoder::new(file))?))
    }

    pub fn is_jpeg(&self) -> bool {
        ImageFormat::from_path(&self.path).is_ok_and(|format| format == ImageFormat::Jpeg)
    }

    /// Writes to a pipe or a device. It appends, since `/dev/stdout` may be a log that has more in it.
    fn stream(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let mut stream = BufWriter::new(File::options().append(true).open(&self.path)?);
        fill(&mut stream)?;
        Ok(stream.flush()?)
    }

    fn failure(&self, cause: impl std::fmt::Display) -> anyhow::Error {
        anyhow!(
            "cannot write {}: {cause}; name a file in a folder that you can write to",
            self.path.display()
        )
    }
}
