//! Changes to a world's map: more art, and other contents for its regions.

use std::sync::Arc;

use super::query_cache::QueryCache;
use super::region::Life;
use super::sight_index::widest_solid;
use super::{Change, World};
use crate::art::Look;
use crate::iso::Rect;
use crate::map::{KindId, Map, MapError, Motion, Source};

impl World {
    /// [`Map::add_kind`], for a world that is already running. The next frame packs the atlas again,
    /// so add many at once.
    pub fn add_kind(&mut self, look: Look, motion: Motion) -> Result<KindId, MapError> {
        let vision = self.map.kinds.farthest_vision();
        let map = Arc::make_mut(&mut self.map);
        let kind = map.add_kind(look, motion)?;
        self.widest_reach = self.widest_reach.union(map.art.reach(map.kinds[kind].look));
        self.widest_solid = widest_solid(&map.kinds);
        self.identity = Arc::new(());
        if map.kinds.farthest_vision() > vision {
            // They were gathered only as far as any creature then saw.
            self.regions.all_mut().iter_mut().for_each(|region| region.obstacles = None);
        }
        Ok(kind)
    }

    /// Takes its regions from `source` from now on. That must agree with the last one outside the
    /// tiles of `changed`.
    ///
    /// Only what differs between the two comes or goes: every other object keeps its id and its state.
    /// What the program has spawned, set, opened or removed stays so. Objects rise and sink with the ground.
    pub fn revise(&mut self, source: Arc<dyn Source>, changed: impl IntoIterator<Item = Rect>) {
        self.map = Arc::new(Map { source: Some(source), ..Map::clone(&self.map) });
        self.loader.cancel();
        self.query_cache = QueryCache::default();
        let mut stale = Vec::new();
        for tiles in changed {
            let present = self.coords_where(|region| region.coord.tiles().overlaps(tiles));
            if !present.is_empty() {
                self.changes.record(Change::Tiles(tiles));
            }
            stale.extend(present);
        }
        stale.sort_unstable_by_key(|coord| (coord.0.y, coord.0.x));
        stale.dedup();
        // One that has never been awake is in no neighbour's obstacles, and is in memory only by chance.
        let lived = self.coords_where(|region| region.life != Life::Fresh && stale.contains(&region.coord));
        self.regions.forget_obstacles(lived.into_iter().flat_map(|coord| coord.around(1)));
        self.make_now(stale);
    }
}
