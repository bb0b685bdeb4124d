//! Which world to play in, and with whose art.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::Vec2;

use super::crowd::Crowd;
use crate::art::Catalog;
use crate::map::file;
use crate::map::generate::Generator;
use crate::map::{Kinds, Map};
use crate::sim::Landing;
use crate::world::{Object, World};

/// What a world is made from.
#[derive(Clone, Default)]
pub struct Setting {
    /// Where its map comes from.
    pub place: Place,
    /// Of the generated world, and of where creatures are added.
    pub seed: u64,
    /// A folder of the user's own art.
    pub art: Option<PathBuf>,
    /// Creatures to add around the start.
    pub creatures: u32,
    /// Whether a Tiled map is opened with the creatures' art even if there are none.
    pub expects_creatures: bool,
}

/// Where a map comes from.
#[derive(Clone, Default)]
pub enum Place {
    /// The seed.
    #[default]
    Generated,
    /// A Tiled map or a `.qsmap`.
    File(PathBuf),
    /// The editor.
    Draft(Box<Map>),
}

/// A setting, read.
pub struct Loaded {
    /// Ready to be a world.
    pub map: Map,
    /// For the generated world: what it is like where no region has been made.
    pub generator: Option<Arc<Generator>>,
    /// The files and folders that it was read from.
    pub sources: Vec<PathBuf>,
}

impl Place {
    fn is_tiled(&self) -> bool {
        matches!(self, Self::File(path) if !file::is_named_like_one(path))
    }
}

impl Setting {
    /// Reads the art and the map.
    pub fn load(&self) -> Result<Loaded> {
        let mut sources = Vec::from_iter(self.art.clone());
        let (generator, map) = match &self.place {
            Place::Generated => {
                let art = Catalog::load(self.art.as_deref(), |_| true)?;
                let kinds = Kinds::for_art(&art)?;
                let (generator, map) = Generator::with_map(self.seed, art, kinds);
                (Some(generator), map)
            }
            Place::File(path) => {
                let opened = Map::open_with(path, self.art.as_deref(), !self.lacks_creatures())?;
                sources.extend(opened.files);
                (None, opened.map)
            }
            Place::Draft(map) => (None, Map::clone(map)),
        };
        Ok(Loaded { map, generator, sources })
    }

    /// What names this world's place in the saved game.
    pub fn key(&self) -> String {
        let Place::File(path) = &self.place else { return format!("seed {}", self.seed) };
        path.canonicalize().unwrap_or_else(|_| path.clone()).display().to_string()
    }

    /// A Tiled map is opened without the creatures' art until they are wanted.
    pub(super) fn lacks_creatures(&self) -> bool {
        self.place.is_tiled() && self.creatures == 0 && !self.expects_creatures
    }

    /// Adds the creatures, and lines up near the start any of the user's looks that nothing else would place.
    pub(super) fn populate(&self, world: &mut World) -> Result<Crowd> {
        let (start, art) = (world.map().start, Arc::clone(&world.map().art));
        let mut along = 1.0;
        let is_generated = matches!(self.place, Place::Generated);
        for &look in art.newcomers().iter().filter(|_| is_generated || self.place.is_tiled()) {
            let (kind, radius) =
                (world.map().kinds.find(&art[look].name), art[look].footprint.radius().min(4.0));
            let wanted = start.offset(Vec2::new(1.0, -1.0) * (along + radius) - 1.0);
            along += 1.5 * radius + 0.5;
            let mut landing = Landing::default();
            let spot = landing.near(world, wanted, radius);
            if let Some((kind, spot)) = kind.zip(spot) {
                world.spawn(Object { z: spot.z, ..Object::new(kind, spot.position) })?;
            }
        }
        let mut crowd = Crowd::new(self.seed, is_generated);
        let added = crowd.add(world, start, self.creatures)?;
        ensure!(
            added == self.creatures,
            "--creatures {} is more than this map has room for; give at most {added}",
            self.creatures
        );
        Ok(crowd)
    }
}
