//! Maps of our own: a [`Document`] of tiles and things, and the `.qsmap` file that holds one.
//! `docs/editor.md` describes the format.
//!
//! ```
//! use quadscroll::map::file::{Document, Thing};
//! use quadscroll::map::{Kinds, Material};
//! use quadscroll::{MapPos, World, art::Catalog, iso::Rect};
//!
//! let art = Catalog::built_in_where(|name| name == "well")?;
//! let kinds = Kinds::for_art(&art)?;
//! let mut document = Document::blank((40, 30).into())?;
//! document.edit_tiles(Rect::sized((8, 8).into(), (4, 4).into()), |_, tile| tile.material = Material::Cobble);
//! document.add(Thing::new(kinds.find("well").unwrap(), MapPos::new(10.0, 10.0)));
//!
//! let bytes = document.encode(&kinds)?;
//! assert_eq!(Document::decode(&bytes, &kinds)?, document);
//! let world = World::new(document.into_map(art, kinds));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod capture;
mod difference;
mod document;
mod format;
mod plan;
mod thing;
mod tile;

use std::path::Path;

pub use difference::Difference;
pub use document::Document;
pub use thing::Thing;
pub use tile::Tile;

use super::{Kinds, Map, MapError};

/// The end of a map file's name.
pub const EXTENSION: &str = "qsmap";

/// Why a document could not be made or read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DocumentError {
    /// A side is 0, or too long.
    #[error("a map must be from 1 to {} tiles a side", Document::LONGEST_SIDE)]
    Size,
    /// There are too many things.
    #[error("a map holds at most {} things", Document::MOST_THINGS)]
    Crowded,
    /// The start is NaN, or out of range.
    #[error("the player starts off the map")]
    Start,
    /// A file could not tell two kinds apart.
    #[error("two kinds are called `{0}`; give each a name of its own")]
    Namesake(String),
    /// The file is of another sort.
    #[error("it is not a quadscroll map")]
    Foreign,
    /// The file has been cut short or changed.
    #[error("it is damaged ({0}); use another copy of it")]
    Damaged(String),
    /// The file is from a later release.
    #[error("it is in version {0} of the format, and this program reads up to {VERSION}; update quadscroll", VERSION = format::VERSION)]
    Newer(u32),
    /// The file names art that has not been loaded.
    #[error("it uses art that is not here ({}); give as --art a folder with a PNG of each name", some_of(.0))]
    UnknownArt(Vec<String>),
}

fn some_of(names: &[String]) -> String {
    let shown = names.iter().take(8).map(|name| format!("`{}`", name.escape_debug()));
    let more = (names.len() > 8).then(|| format!("and {} more", names.len() - 8));
    shown.chain(more).collect::<Vec<_>>().join(", ")
}

/// Whether a file is named like one of ours.
pub fn is_named_like_one(path: &Path) -> bool {
    crate::files::ends_in(path, EXTENSION)
}

/// Opens a `.qsmap` file to play on, with `art`.
pub fn open(path: &Path, art: crate::art::Catalog) -> Result<Map, MapError> {
    let kinds = Kinds::for_art(&art)?;
    Ok(Document::read(path, &kinds)?.into_map(art, kinds))
}

impl Document {
    /// Reads a `.qsmap` file, whose things must all be among `kinds`.
    pub fn read(path: &Path, kinds: &Kinds) -> Result<Self, MapError> {
        let failure = |cause: String| MapError::File { path: path.to_owned(), cause };
        let bytes = std::fs::read(path).map_err(|error| failure(error.to_string()))?;
        Self::decode(&bytes, kinds).map_err(|error| failure(error.to_string()))
    }

    /// Writes a `.qsmap` file. Whatever happens, `path` holds the old file or the new one, whole.
    pub fn write(&self, path: &Path, kinds: &Kinds) -> std::io::Result<()> {
        crate::files::replace(path, &self.encode(kinds).map_err(std::io::Error::other)?)
    }
}
