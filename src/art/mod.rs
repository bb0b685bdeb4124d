//! The sprite catalogue: images, origins, footprints and animations, and their packing into an atlas.

mod atlas;
mod catalog;
mod folder;
mod footprint;
mod listing;
mod load;
mod look;
mod manifest;
mod mipmap;
mod picture;
mod scale;
mod sprite;

use std::path::{Path, PathBuf};

pub use atlas::{Atlas, AtlasSpot, MIP_LEVELS, SpriteSpots};
pub use catalog::{Catalog, LookId, SpriteId, family};
pub use folder::{ArtFolder, Unused};
pub use footprint::Footprint;
pub use load::{MATERIAL_PX, MATERIALS};
pub use look::{Frames, Light, Look, Part, Role, Stance};
pub(crate) use scale::Scaling;
pub use sprite::{Edge, Sprite};

/// Why art could not be loaded or packed.
#[derive(Debug, thiserror::Error)]
pub enum ArtError {
    /// A file is missing, unreadable or wrong.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A look's description cannot be drawn.
    #[error("the look `{name}` {cause}")]
    Look {
        /// The look's name.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The images do not fit the GPU's textures.
    #[error("the art does not fit this GPU: {0}; use fewer or smaller images")]
    TooLarge(String),
}

impl ArtError {
    fn file(path: &Path, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }
}
