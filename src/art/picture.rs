//! A picture file, embedded or on disk, and its decoding.

use std::borrow::Cow;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use glam::UVec2;
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, ImageResult, Limits, RgbaImage,
};
use include_dir::{Dir, include_dir};

use super::ArtError;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/art");

/// Where messages say that the embedded files are.
const BUILT_IN_FOLDER: &str = "assets/art";

/// A picture longer than this on a side is refused before it is decoded.
const MAX_SIDE_PX: u32 = 16_384;

#[derive(Clone)]
pub(super) struct Picture {
    pub path: PathBuf,
    embedded: Option<&'static [u8]>,
}

/// A sheet of frames, and the layers that lie over it.
#[derive(Clone, Default)]
pub(super) struct Sheets {
    pub color: Option<Picture>,
    pub normal: Option<Picture>,
    pub glow: Option<Picture>,
    pub shadow: Option<Picture>,
}

/// The path that messages give for one of the embedded files, and its contents.
pub(super) fn built_in_file(name: &str) -> Option<(PathBuf, &'static [u8])> {
    Some((Path::new(BUILT_IN_FOLDER).join(name), BUILT_IN.get_file(name)?.contents()))
}

impl Picture {
    /// One of the embedded pictures, by its name without the extension.
    pub fn built_in(name: &str) -> Option<Self> {
        let (path, bytes) = built_in_file(&format!("{name}.png"))?;
        Some(Self { path, embedded: Some(bytes) })
    }

    pub fn on_disk(path: PathBuf) -> Self {
        Self { path, embedded: None }
    }

    /// The size in its header; `None` if that cannot be read.
    pub fn size(&self) -> Option<UVec2> {
        self.decoder().ok().map(|decoder| decoder.dimensions().into())
    }

    /// Says why it cannot be loaded, if its header shows that.
    pub fn check_header(&self) -> Result<(), String> {
        self.checked_decoder().map(drop)
    }

    /// Its pixels, the right way up. It must have `size`, if that is given.
    pub fn decode(&self, size: Option<UVec2>) -> Result<RgbaImage, ArtError> {
        let fault = |cause: String| ArtError::file(&self.path, cause);
        let unreadable = |cause| fault(unreadable(cause));
        let mut decoder = self.checked_decoder().map_err(fault)?;
        let orientation = decoder.orientation().map_err(unreadable)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
        image.apply_orientation(orientation);

        let (width, height) = (image.width(), image.height());
        match size {
            Some(size) if size != UVec2::new(width, height) => {
                Err(fault(format!("it is {width}x{height} px, and should be {}x{}", size.x, size.y)))
            }
            _ => Ok(image.into_rgba8()),
        }
    }

    fn checked_decoder(&self) -> Result<impl ImageDecoder + use<>, String> {
        let decoder = self.decoder().map_err(unreadable)?;
        let (width, height) = decoder.dimensions();
        if width.max(height) > MAX_SIDE_PX {
            return Err(format!("it is {width}x{height} px, and the limit is {MAX_SIDE_PX} a side"));
        }
        Ok(decoder)
    }

    /// The format is the one that the contents show, or failing that the extension's.
    fn decoder(&self) -> ImageResult<impl ImageDecoder + use<>> {
        let bytes = match self.embedded {
            Some(bytes) => Cow::Borrowed(bytes),
            None => Cow::Owned(std::fs::read(&self.path)?),
        };
        let named = ImageFormat::from_path(&self.path)?;
        let mut reader = ImageReader::with_format(Cursor::new(bytes), named).with_guessed_format()?;
        // Room for the largest picture, at 16 bits a channel.
        let mut limits = Limits::no_limits();
        limits.max_alloc = Some(u64::from(MAX_SIDE_PX).pow(2) * 8);
        reader.limits(limits);
        reader.into_decoder()
    }
}

fn unreadable(cause: ImageError) -> String {
    format!("it cannot be read as a picture ({cause})")
}

impl Sheets {
    /// The embedded ones of a look.
    pub fn built_in(name: &str) -> Self {
        let layer = |suffix: &str| Picture::built_in(&format!("{name}{suffix}"));
        Self { color: layer(""), normal: layer(".normal"), glow: layer(".glow"), shadow: layer(".shadow") }
    }

    /// These, and those of `base` where there are none.
    pub fn over(self, base: Self) -> Self {
        Self {
            color: self.color.or(base.color),
            normal: self.normal.or(base.normal),
            glow: self.glow.or(base.glow),
            shadow: self.shadow.or(base.shadow),
        }
    }
}
