//! Which world to play in, and with whose art.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::Vec2;

use super::crowd::Crowd;
use crate::art::{Catalog, family};
use crate::map::file;
use crate::map::generate::Generator;
use crate::map::{Kinds, Map, tiled};
use crate::sim::Landing;
use crate::world::{Object, World};

/// What a world is made from.
#[derive(Clone, Default)]
pub struct Setting {
    /// A map file; or the generated world.
    pub map: Option<PathBuf>,
    /// In place of either, a map that is being edited.
    pub draft: Option<Map>,
    /// Of the generated world, and of where creatures are added.
    pub seed: u64,
    /// A folder of the user's own art.
    pub art: Option<PathBuf>,
    /// Creatures to add around the start.
    pub creatures: u32,
    /// Whether a Tiled map is opened with the creatures' art even if there are none.
    pub expects_creatures: bool,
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

impl Setting {
    /// Reads the art and the map.
    pub fn load(&self) -> Result<Loaded> {
        let mut sources = Vec::from_iter(self.art.clone());
        if let Some(map) = self.draft.clone() {
            return Ok(Loaded { map, generator: None, sources });
        }
        let Some(path) = &self.map else {
            let art = Catalog::load(self.art.as_deref(), |_| true)?;
            let kinds = Kinds::for_art(&art)?;
            let generator = Arc::new(Generator::new(self.seed, &art, &kinds));
            return Ok(Loaded {
                map: Arc::clone(&generator).into_map(art, kinds),
                generator: Some(generator),
                sources,
            });
        };
        if file::is_named_like_one(path) {
            sources.push(path.clone());
            return Ok(Loaded {
                map: file::open(path, Catalog::load(self.art.as_deref(), |_| true)?)?,
                generator: None,
                sources,
            });
        }
        let movers = Kinds::built_in_movers()?;
        let is_needed = |name: &str| {
            name == "player"
                || (self.creatures > 0 || self.expects_creatures)
                    && movers.iter().any(|mover| mover == family(name))
        };
        let imported = tiled::import(path, Catalog::load(self.art.as_deref(), is_needed)?)?;
        sources.extend(imported.files);
        Ok(Loaded { map: imported.map, generator: None, sources })
    }

    /// What names this world's place in the saved game.
    pub fn key(&self) -> String {
        let whole_path =
            |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone()).display().to_string();
        self.map.as_ref().map_or_else(|| format!("seed {}", self.seed), whole_path)
    }

    /// Adds the creatures, and lines up near the start any of the user's looks that nothing else would place.
    pub(super) fn populate(&self, world: &mut World) -> Result<Crowd> {
        let (start, art) = (world.map().start, Arc::clone(&world.map().art));
        let mut along = 1.0;
        let is_edited = self.draft.is_some() || self.map.as_deref().is_some_and(file::is_named_like_one);
        for &look in art.newcomers().iter().filter(|_| !is_edited) {
            let (kind, radius) =
                (world.map().kinds.find(&art[look].name), art[look].footprint.radius().min(4.0));
            let wanted = start.offset(Vec2::new(1.0, -1.0) * (along + radius) + 1.5);
            along += 1.5 * radius + 0.5;
            if let Some((kind, spot)) = kind.zip(Landing::default().near(world, wanted, radius)) {
                world.spawn(Object { z: spot.z, ..Object::new(kind, spot.position) })?;
            }
        }
        let mut crowd = Crowd::new(self.seed);
        let added = crowd.add(world, start, self.map.is_some() || is_edited, self.creatures)?;
        ensure!(
            added == self.creatures,
            "--creatures {} is more than this map has room for; give at most {added}",
            self.creatures
        );
        Ok(crowd)
    }
}
