//! Reads the files that a map is made of, and remembers which they were.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbaImage};
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use super::document::{self, Color, FromXml, Image};
use super::limits::{self, Budget};
use super::{Context, Result};

pub struct Files {
    pub paths: BTreeSet<PathBuf>,
    images: FxHashMap<(PathBuf, Image), Rc<RgbaImage>>,
    pixels: Budget,
}

/// The file that `owner` means by `reference`, which may have been written on Windows.
pub fn beside(owner: &Path, reference: &str) -> PathBuf {
    owner.parent().unwrap_or(owner).join(reference.replace('\\', "/"))
}

impl Files {
    pub fn new() -> Self {
        Self { paths: BTreeSet::new(), images: FxHashMap::default(), pixels: limits::ALL_IMAGES_PX.budget() }
    }

    pub fn document<T: FromXml + DeserializeOwned>(&mut self, path: &Path) -> Result<T> {
        let text = String::from_utf8(self.bytes(path)?)
            .map_err(|_| format!("it is not UTF-8 text; give a {} as Tiled saves it", T::TAG))?;
        document::parse(&text)
    }

    /// An image that the file `owner` names or holds, with its colour key made clear.
    pub fn image(&mut self, owner: &Path, image: &Image) -> Result<Rc<RgbaImage>> {
        let path = if image.path.is_empty() { owner.to_owned() } else { beside(owner, &image.path) };
        let key = (path, image.clone());
        if let Some(known) = self.images.get(&key) {
            return Ok(Rc::clone(known));
        }
        let bytes = if image.path.is_empty() { Ok(image.embedded.clone()) } else { self.bytes(&key.0) };
        let mut pixels = bytes.and_then(|bytes| self.decode(&bytes)).within("image", key.0.display())?;
        if let Some(Color(clear)) = image.transparentcolor {
            pixels.pixels_mut().filter(|pixel| pixel.0 == clear).for_each(|pixel| pixel[3] = 0);
        }
        Ok(Rc::clone(self.images.entry(key).or_insert(Rc::new(pixels))))
    }

    fn decode(&mut self, bytes: &[u8]) -> Result<RgbaImage> {
        let unreadable = |cause: ImageError| format!("{cause}; save it as PNG, JPEG or BMP");
        let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(ImageError::from);
        let decoder = reader.and_then(ImageReader::into_decoder).map_err(unreadable)?;
        let (width, height) = decoder.dimensions();
        let area = u64::from(width) * u64::from(height);
        limits::IMAGE_PX.check(area)?;
        self.pixels.spend(area)?;
        Ok(DynamicImage::from_decoder(decoder).map_err(unreadable)?.into_rgba8())
    }

    fn bytes(&mut self, path: &Path) -> Result<Vec<u8>> {
        let unreadable = |cause: std::io::Error| format!("{}; check the path", cause.kind());
        let metadata = path.metadata().map_err(|cause| match cause.kind() {
            std::io::ErrorKind::NotFound => "there is no such file; check the path".into(),
            _ => unreadable(cause),
        })?;
        // A pipe or a device might never end.
        if !metadata.is_file() {
            return Err("it is not a file; check the path".into());
        }
        limits::FILE_BYTES.check(metadata.len())?;
        self.paths.insert(path.to_owned());
        std::fs::read(path).map_err(unreadable)
    }
}
