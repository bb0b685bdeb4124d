//! Which world to play in, and with whose art.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use fastrand::Rng;
use glam::{DVec2, Vec2};

use crate::art::{Catalog, family};
use crate::iso::{Facing, MapPos, Rect};
use crate::map::generate::Generator;
use crate::map::{Kinds, Map, Surface, tiled};
use crate::sim::free_spot_near;
use crate::world::{Object, World};

/// The most that `creatures` may be.
pub const MOST_CREATURES: u32 = 1_000_000;

/// Added creatures have about this many tiles each, where the map is large enough.
const TILES_PER_CREATURE: f64 = 6.0;

/// What a world is made from.
#[derive(Clone, Debug, Default)]
pub struct Setting {
    /// A map file; or the generated world.
    pub map: Option<PathBuf>,
    /// Of the generated world, and of where creatures are added.
    pub seed: u64,
    /// A folder of the user's own art.
    pub art: Option<PathBuf>,
    /// Creatures to add around the start.
    pub creatures: u32,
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
        let Some(path) = &self.map else {
            let art = Catalog::load(self.art.as_deref(), |_| true)?;
            let kinds = Kinds::for_art(&art)?;
            let generator = Some(Arc::new(Generator::new(self.seed, &art, &kinds)));
            return Ok(Loaded {
                map: Generator::new(self.seed, &art, &kinds).into_map(art, kinds),
                generator,
                sources,
            });
        };
        let movers = Kinds::built_in_movers()?;
        let is_needed = |name: &str| {
            name == "player" || self.creatures > 0 && movers.iter().any(|mover| mover == family(name))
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
    pub(super) fn populate(&self, world: &mut World) -> Result<()> {
        let (start, art) = (world.map().start, Arc::clone(&world.map().art));
        let mut along = 1.0;
        for &look in art.newcomers() {
            let (kind, radius) =
                (world.map().kinds.find(&art[look].name), art[look].footprint.radius().min(4.0));
            let wanted = start.offset(Vec2::new(1.0, -1.0) * (along + radius) + 1.5);
            along += 1.5 * radius + 0.5;
            if let Some((kind, spot)) = kind.zip(free_spot_near(world, wanted, radius)) {
                world.spawn(Object { z: spot.z, ..Object::new(kind, spot.position) })?;
            }
        }
        self.add_creatures(world)
    }

    fn add_creatures(&self, world: &mut World) -> Result<()> {
        let kinds = world.map().kinds.iter().filter(|(_, kind)| kind.species().is_some());
        let kinds: Vec<_> = kinds.map(|(id, _)| id).collect();
        if self.creatures == 0 {
            return Ok(());
        }
        let reach = (f64::from(self.creatures) * TILES_PER_CREATURE).sqrt().max(64.0) as i32;
        let area = Rect::sized(world.map().start.tile(), Default::default())
            .grown(reach)
            .intersection(world.map().bounds.tiles());
        world.load(area);
        let is_open = |&tile: &_| {
            let middle = MapPos::center_of(tile);
            world.map().bounds.contains(middle) && world.surface(middle) != Some(Surface::Blocked)
        };
        let open: Vec<_> = area.points().filter(is_open).collect();
        let room = open.len() as u32;
        ensure!(
            self.creatures <= room,
            "--creatures {} is more than this map has room for; give at most {room}",
            self.creatures
        );

        let mut rng = Rng::with_seed(self.seed);
        for tile in rng.choose_multiple(open, self.creatures as usize) {
            let nudged = MapPos(MapPos::center_of(tile).0 + (DVec2::new(rng.f64(), rng.f64()) - 0.5) * 0.3);
            let position = if world.map().bounds.contains(nudged) { nudged } else { MapPos::center_of(tile) };
            let (z, facing) = (world.ground_z(position), Facing::new(rng.i32(0..8)));
            world.spawn(Object { z, facing, ..Object::new(kinds[rng.usize(..kinds.len())], position) })?;
        }
        Ok(())
    }
}
