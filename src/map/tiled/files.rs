//! Reads the files that a map is made of, and lists every file that they name.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use super::document::{self, FromXml, HexColor, Image, References};
use super::limits::{self, Budget};
use super::{Context, Result};
use crate::files::lookup;

pub struct SourceFiles {
    /// As they are written, whether or not they exist.
    named: BTreeSet<PathBuf>,
    images: FxHashMap<(PathBuf, Image), Rc<RgbaImage>>,
    pixels: Budget,
}

/// The file that `owner` means by `reference`, which may have been written on Windows.
pub fn beside(owner: &Path, reference: &str) -> PathBuf {
    owner.parent().unwrap_or(owner).join(reference.replace('\\', "/"))
}

impl SourceFiles {
    pub fn new() -> Self {
        Self { named: BTreeSet::new(), images: FxHashMap::default(), pixels: limits::ALL_IMAGES_PX.budget() }
    }

    /// Every file that was named, and its spelling on the disk where that differs.
    pub fn into_list(self) -> Vec<PathBuf> {
        let spellings = self.named.into_iter().flat_map(|path| [lookup::find(&path).ok(), Some(path)]);
        // A property may name a folder, which is no part of the map.
        BTreeSet::from_iter(spellings.flatten().filter(|path| !path.is_dir())).into_iter().collect()
    }

    pub fn note(&mut self, path: &Path) {
        self.named.insert(path.to_owned());
    }

    /// Notes the files that something in the file `owner` names.
    pub fn note_references(&mut self, owner: &Path, holder: &(impl References + ?Sized)) {
        holder.references(&mut |reference| {
            if !reference.is_empty() {
                self.named.insert(beside(owner, reference));
            }
        });
    }

    /// Reads a map, a tileset or a template, and notes it and all that it names.
    pub fn document<T: FromXml + DeserializeOwned + References>(&mut self, path: &Path) -> Result<T> {
        self.note(path);
        document(path).inspect(|read| self.note_references(path, read))
    }

    /// An image that the file `owner` names or holds, with its colour key made clear.
    pub fn image(&mut self, owner: &Path, image: &Image) -> Result<Rc<RgbaImage>> {
        let path = if image.path.is_empty() { owner.to_owned() } else { beside(owner, &image.path) };
        let key = (path, image.clone());
        if let Some(known) = self.images.get(&key) {
            return Ok(Rc::clone(known));
        }
        let bytes = if image.path.is_empty() { Ok(image.embedded.clone()) } else { bytes(&key.0) };
        let mut pixels =
            bytes.and_then(|bytes| self.decode(&bytes, image)).within("image", key.0.display())?;
        if let Some(HexColor(clear)) = image.transparentcolor {
            pixels.pixels_mut().filter(|pixel| pixel.0 == clear).for_each(|pixel| pixel[3] = 0);
        }
        Ok(Rc::clone(self.images.entry(key).or_insert(Rc::new(pixels))))
    }

    fn decode(&mut self, bytes: &[u8], image: &Image) -> Result<RgbaImage> {
        let unreadable = |cause: ImageError| format!("{cause}; save it as PNG, JPEG, BMP, GIF, WebP or TGA");
        // The contents decide the format. Only TGA has no signature.
        let named = ImageFormat::from_path(&image.path).unwrap_or(ImageFormat::Tga);
        let reader = ImageReader::with_format(Cursor::new(bytes), named).with_guessed_format();
        let decoder =
            reader.map_err(ImageError::from).and_then(ImageReader::into_decoder).map_err(unreadable)?;
        let (width, height) = decoder.dimensions();
        let area = u64::from(width) * u64::from(height);
        limits::IMAGE_PX.check(area)?;
        self.pixels.spend(area)?;
        Ok(DynamicImage::from_decoder(decoder).map_err(unreadable)?.into_rgba8())
    }
}

/// Reads a file that may be XML or JSON.
pub fn document<T: FromXml + DeserializeOwned>(path: &Path) -> Result<T> {
    document::parse(&text(path)?)
}

/// A file's text, from its first visible character.
pub fn text(path: &Path) -> Result<String> {
    let mut text =
        String::from_utf8(bytes(path)?).map_err(|_| "it is not UTF-8 text; give a file as Tiled saves it")?;
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').trim_start().len());
    Ok(text)
}

fn bytes(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |cause: std::io::Error| match cause.kind() {
        std::io::ErrorKind::NotFound => "there is no such file; check the path".into(),
        _ => format!("{cause}; check the path"),
    };
    let path = lookup::find(path).map_err(unreadable)?;
    let metadata = path.metadata().map_err(unreadable)?;
    // A pipe or a device might never end.
    if !metadata.is_file() {
        return Err("it is not a file; check the path".into());
    }
    limits::FILE_BYTES.check(metadata.len())?;
    std::fs::read(path).map_err(unreadable)
}
