//! A folder of art, embedded or on disk.

use std::path::{Path, PathBuf};

use glam::UVec2;
use image::RgbaImage;
use include_dir::{Dir, include_dir};

use super::ArtError;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/art");

/// An image longer than this on a side is refused before it is decoded.
const LONGEST_SIDE_PX: u32 = 16_384;

pub(super) enum Folder {
    BuiltIn,
    Disk {
        path: PathBuf,
        /// Each file's name, with its extension in lower case, and its real path.
        files: Vec<(String, PathBuf)>,
    },
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self, ArtError> {
        let unreadable = |cause: std::io::Error| ArtError::File {
            path: path.to_owned(),
            cause: format!("this folder of art cannot be read ({cause}); check its path"),
        };
        let mut files = Vec::new();
        for (prefix, folder) in [("", path.to_owned()), ("ground/", path.join("ground"))] {
            if !prefix.is_empty() && !folder.is_dir() {
                continue;
            }
            for entry in folder.read_dir().map_err(unreadable)? {
                let file = entry.map_err(unreadable)?.path();
                let (Some(stem), Some(extension)) = (file.file_stem(), file.extension()) else { continue };
                let name = format!("{prefix}{}.{}", stem.display(), extension.to_ascii_lowercase().display());
                // Hidden files are editors' and file managers' own.
                if !stem.as_encoded_bytes().starts_with(b".") {
                    files.push((name, file));
                }
            }
        }
        Ok(Self::Disk { path: path.to_owned(), files })
    }

    /// The names of the PNG files that are not another's normals, glow or shadow.
    pub fn sheets(&self) -> impl Iterator<Item = &str> {
        let files = if let Self::Disk { files, .. } = self { &files[..] } else { &[] };
        let names = files.iter().filter_map(|(file, _)| file.strip_suffix(".png"));
        names.filter(|name| {
            !name.contains('/') && ![".normal", ".glow", ".shadow"].iter().any(|layer| name.ends_with(layer))
        })
    }

    /// Whether its sheet has the name and size of a built-in one, and so keeps that one's layout,
    /// normals, glow and shadow.
    pub fn repaints(&self, sheet: &str) -> bool {
        let (Self::Disk { files, .. }, name) = (self, format!("{sheet}.png")) else { return false };
        let size = |bytes: &[u8]| {
            image::ImageReader::with_format(std::io::Cursor::new(bytes), image::ImageFormat::Png)
                .into_dimensions()
                .ok()
        };
        let own = files
            .iter()
            .find(|(file, _)| *file == name)
            .and_then(|(_, path)| size(&std::fs::read(path).ok()?));
        own.is_some() && own == BUILT_IN.get_file(&name).and_then(|file| size(file.contents()))
    }

    /// The names of its ground textures.
    pub fn materials(&self) -> impl Iterator<Item = &str> {
        let files = if let Self::Disk { files, .. } = self { &files[..] } else { &[] };
        files.iter().filter_map(|(file, _)| file.strip_prefix("ground/")?.strip_suffix(".png"))
    }

    /// A file's bytes, or `None` if there is no such file.
    pub fn read(&self, name: &str) -> Result<Option<std::borrow::Cow<'static, [u8]>>, ArtError> {
        let Self::Disk { files, .. } = self else {
            return Ok(BUILT_IN.get_file(name).map(|file| file.contents().into()));
        };
        let own =
            files.iter().find(|(file, _)| file == name).map(|(_, path)| std::fs::read(path).map(Into::into));
        let repainted = name.split_once('.').filter(|(sheet, _)| own.is_none() && self.repaints(sheet));
        if repainted.is_some() {
            return Self::BuiltIn.read(name);
        }
        own.transpose().map_err(|cause| self.fault(name, cause))
    }

    /// An image, which must have `size` if one is given; or `None` if there is no such file.
    pub fn image(&self, name: &str, size: Option<UVec2>) -> Result<Option<RgbaImage>, ArtError> {
        let Some(bytes) = self.read(name)? else { return Ok(None) };
        let mut reader =
            image::ImageReader::with_format(std::io::Cursor::new(bytes), image::ImageFormat::Png);
        let mut limits = image::Limits::default();
        (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE_PX), Some(LONGEST_SIDE_PX));
        reader.limits(limits);
        let image = reader
            .decode()
            .map_err(|cause| self.fault(name, format!("it cannot be read as a PNG ({cause})")))?
            .into_rgba8();
        let (width, height) = image.dimensions();
        match size.filter(|&size| size != UVec2::new(width, height)) {
            Some(size) => {
                Err(self
                    .fault(name, format!("it is {width}x{height} px, and should be {}x{}", size.x, size.y)))
            }
            None => Ok(Some(image)),
        }
    }

    /// Like [`Self::image`], for one that must be there.
    pub fn needed_image(&self, name: &str, size: Option<UVec2>) -> Result<RgbaImage, ArtError> {
        self.image(name, size)?.ok_or_else(|| self.fault(name, "art.toml needs this file, and it is missing"))
    }

    pub fn fault(&self, name: &str, cause: impl ToString) -> ArtError {
        let folder =
            if let Self::Disk { path, .. } = self { path.as_path() } else { Path::new("assets/art") };
        ArtError::File { path: folder.join(name), cause: cause.to_string() }
    }
}
