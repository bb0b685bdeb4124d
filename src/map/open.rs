//! The short ways to get a map, and to add art to one.

use std::path::Path;
use std::sync::Arc;

use super::file;
use super::{Kind, KindId, Kinds, Map, MapError, Motion, generate, tiled};
use crate::art::{Catalog, Look};

impl Map {
    /// The generated world of a seed, with the built-in art.
    pub fn generate(seed: u64) -> Result<Self, MapError> {
        let art = Catalog::built_in()?;
        let kinds = Kinds::for_art(&art)?;
        Ok(Arc::new(generate::Generator::new(seed, &art, &kinds)).into_map(art, kinds))
    }

    /// Opens a `.qsmap` file with the built-in art, or a Tiled map with its own and the built-in player.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, MapError> {
        let path = path.as_ref();
        if !file::is_named_like_one(path) {
            return Ok(tiled::import(path, Catalog::built_in_where(|name| name == "player")?)?.map);
        }
        file::open(path, Catalog::built_in()?)
    }

    /// Adds a look, and a kind of the same name whose body is the look's footprint. For any other
    /// sort of kind, use [`Catalog::add`] and [`Kinds::add`].
    pub fn add_kind(&mut self, look: Look, motion: Motion) -> Result<KindId, MapError> {
        let (name, body) = (look.name.clone(), Some(look.footprint));
        let look = Arc::make_mut(&mut self.art).add(look)?;
        Ok(self.kinds.add(Kind { body, ..Kind::new(name, look, motion) })?)
    }
}
