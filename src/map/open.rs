//! The short ways to get a map, and to add art to one.

use std::path::Path;
use std::sync::Arc;

use super::file;
use super::tiled::Imported;
use super::{Kind, KindId, Kinds, Map, MapError, Motion, generate, tiled};
use crate::art::{Catalog, Look, family};

impl Map {
    /// The generated world of a seed, with the built-in art.
    pub fn generate(seed: u64) -> Result<Self, MapError> {
        let art = Catalog::built_in()?;
        let kinds = Kinds::for_art(&art)?;
        Ok(generate::Generator::with_map(seed, art, kinds).1)
    }

    /// Opens a `.qsmap` file with the built-in art, or a Tiled map with its own and the built-in player.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, MapError> {
        Ok(Self::open_with(path.as_ref(), None, false)?.map)
    }

    /// Like [`Self::open`], with a folder of the user's own art. A Tiled map gets the built-in creatures too if they are wanted.
    pub fn open_with(
        path: &Path,
        own_art: Option<&Path>,
        wants_creatures: bool,
    ) -> Result<Imported, MapError> {
        if file::is_named_like_one(path) {
            let map = file::open(path, Catalog::load(own_art, |_| true)?)?;
            return Ok(Imported { map, files: vec![path.to_owned()] });
        }
        let cast = if wants_creatures { Kinds::built_in_movers()? } else { vec!["player".into()] };
        tiled::import(path, Catalog::load(own_art, |name| cast.iter().any(|mover| mover == family(name)))?)
    }

    /// Adds a look, and a kind of the same name whose body is the look's footprint. For any other
    /// sort of kind, use [`Catalog::add`] and [`Kinds::add`].
    pub fn add_kind(&mut self, look: Look, motion: Motion) -> Result<KindId, MapError> {
        let id = self.art.check(&look)?;
        let kind =
            self.kinds.add(Kind { body: Some(look.footprint), ..Kind::new(&look.name, id, motion) })?;
        // The look goes in last, when nothing can be refused any more.
        Arc::make_mut(&mut self.art).add(look)?;
        Ok(kind)
    }
}
