//! Files that a command writes: checked before the work is done, and replaced only when whole.

use std::collections::HashSet;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageFormat, RgbaImage};
use tempfile::NamedTempFile;

use super::WrongCall;
use crate::files::ends_in;
use crate::map::file;

pub struct Output {
    path: PathBuf,
}

/// How the files that people make for this program end. No output is ever one of them.
const SOURCES: [&str; 9] = [file::EXTENSION, "tmx", "tmj", "tsx", "tsj", "tx", "tj", "wgsl", "toml"];

/// Refuses an output that would replace one of `inputs`, a sprite in one of them, or another output.
pub fn check_distinct<'a>(
    inputs: &[PathBuf],
    outputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), WrongCall> {
    let whole = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_default();
    let mut written = HashSet::new();
    for path in outputs.into_iter().filter(|path| path.is_file() || !path.exists()) {
        let is_read = |input: &PathBuf| {
            whole(path).starts_with(whole(input)) && (input.is_file() || ends_in(path, "png"))
        };
        if path.exists() && inputs.iter().any(is_read) {
            return Err(WrongCall(format!(
                "{} is read by this command; write to another file",
                path.display()
            )));
        } else if !written.insert(whole(path)) {
            return Err(WrongCall(format!(
                "{} is named twice; give each output a file of its own",
                path.display()
            )));
        }
    }
    Ok(())
}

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
        if path.is_dir() {
            return Err(output.failure("it is a folder"));
        } else if is_a_source(path) {
            let path = path.display();
            return Err(WrongCall(format!(
                "{path} is a map's, a shader's or the art's; write to another file"
            ))
            .into());
        }
        if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
            return Err(output.failure("it is read-only"));
        } else if !output.is_stream() {
            output.draft()?;
        } else if !path.exists() {
            // A link to nothing.
            std::fs::File::create(path).map_err(|error| output.failure(error))?;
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

    pub fn write(self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let fill = |file: &std::fs::File| {
            let mut buffered = BufWriter::new(file);
            write(&mut buffered).and_then(|()| Ok(buffered.flush()?))
        };
        let written = if self.is_stream() {
            std::fs::File::create(&self.path).map_err(Into::into).and_then(|stream| fill(&stream))
        } else {
            let draft = self.draft()?;
            fill(draft.as_file()).and_then(|()| Ok(draft.persist(&self.path).map(drop)?))
        };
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

    /// A link, pipe or device, such as /dev/stdout, which must be written through and not replaced.
    fn is_stream(&self) -> bool {
        self.path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file())
    }

    fn draft(&self) -> Result<NamedTempFile> {
        crate::files::draft(&self.path).map_err(|error| match error.kind() {
            std::io::ErrorKind::NotFound => self.failure("its folder does not exist"),
            kind => self.failure(kind),
        })
    }

    fn failure(&self, cause: impl std::fmt::Display) -> anyhow::Error {
        anyhow!(
            "cannot write {}: {cause}; name a file in a folder that you can write to",
            self.path.display()
        )
    }
}
