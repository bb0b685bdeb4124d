//! Changes to a world's map: more art, and other contents for its regions.

use std::sync::Arc;

use super::object::Origin;
use super::region::Life;
use super::{Change, World};
use crate::art::Look;
use crate::iso::{Rect, RegionCoord};
use crate::map::{KindId, Map, MapError, Motion, Source};

impl World {
    /// [`Map::add_kind`], for a world that is already running. The next frame packs the atlas again,
    /// so add many at once.
    pub fn add_kind(&mut self, look: Look, motion: Motion) -> Result<KindId, MapError> {
        let map = Arc::make_mut(&mut self.map);
        let kind = map.add_kind(look, motion)?;
        self.widest_reach = self.widest_reach.union(map.art.reach(map.kinds[kind].look));
        self.identity = Arc::new(());
        Ok(kind)
    }

    /// Takes its regions from `source` from now on. That must agree with the last one outside the
    /// tiles of `changed`. The regions under those start afresh, keeping what the program has spawned.
    pub fn revise(&mut self, source: Arc<dyn Source>, changed: impl IntoIterator<Item = Rect>) {
        self.map = Arc::new(Map { source: Some(source), ..Map::clone(&self.map) });
        self.loader.cancel();
        let (mut stale, mut spawned) = (Vec::new(), Vec::new());
        for tiles in changed {
            let present: Vec<_> =
                RegionCoord::under(tiles).filter_map(|coord| self.regions.index_of(coord)).collect();
            if !present.is_empty() {
                self.changes.record(Change::Tiles(tiles));
            }
            for index in present {
                let region = &mut self.regions.all_mut()[index];
                if !stale.contains(&region.coord) {
                    stale.push(region.coord);
                    let objects = region.id.iter().zip(&region.traits);
                    spawned.extend(
                        objects.filter(|(_, traits)| traits.origin == Origin::Spawned).map(|(&id, _)| id),
                    );
                }
            }
        }
        let kept: Vec<_> = spawned.into_iter().filter_map(|id| Some((id, self.get(id)?))).collect();
        kept.iter().for_each(|&(id, _)| _ = self.take(id));
        for &coord in &stale {
            self.regions
                .index_of(coord)
                .into_iter()
                .for_each(|index| self.regions.all_mut()[index].life = Life::Expired);
        }
        self.load_now(stale);
        for (id, object) in kept {
            if self.place(id, object).is_err() {
                self.regions.retire(id);
            }
        }
    }
}
