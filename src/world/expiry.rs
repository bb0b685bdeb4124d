//! Expires the regions that the focus has left behind, and settles the movers that had crossed their borders.
//!
//! A mover that the map placed lives as long as the region that placed it. Otherwise an edited region,
//! which is never made again, would lose the movers that wander out, and keep copies of those that wander in.

use super::World;
use super::placements::PlannedMover;
use super::region::Life;
use crate::iso::RegionCoord;

impl World {
    /// Marks regions as expired. They must be asleep.
    pub(super) fn expire(&mut self, expiring: &[RegionCoord]) {
        let expiring = Vec::from_iter(expiring.iter().filter_map(|&coord| self.regions.index_of(coord)));
        if expiring.is_empty() {
            return;
        }
        for &index in &expiring {
            self.regions.all_mut()[index].life = Life::Expired;
        }
        for birthplace in 0..self.regions.all().len() {
            let has_birthplace_expired = expiring.contains(&birthplace);
            let region = &self.regions.all()[birthplace];
            if !has_birthplace_expired && matches!(region.life, Life::Fresh | Life::Expired) {
                continue;
            }
            for place in 0..region.planned_movers.len() {
                self.settle(
                    birthplace,
                    self.regions.all()[birthplace].planned_movers[place],
                    has_birthplace_expired,
                );
            }
        }
    }

    /// Removes a sleeping mover if only its birthplace has expired, and sends it home if only its host has.
    fn settle(
        &mut self,
        birthplace: usize,
        PlannedMover { id, placement }: PlannedMover,
        has_birthplace_expired: bool,
    ) {
        let Some((host, slot)) = self.regions.locate(id) else { return };
        let has_host_expired = self.regions.all()[host].life == Life::Expired;
        let is_awake = host < self.regions.awake().len();
        if has_birthplace_expired == has_host_expired || is_awake {
            return;
        }
        let record = self.change_movers(host, |world| world.regions.take(&world.map.kinds, host, slot));
        if has_birthplace_expired {
            return self.regions.retire(id);
        }
        let record = self.regions.all()[birthplace].put_back(record, placement);
        self.change_movers(birthplace, |world| world.regions.insert(&world.map.kinds, birthplace, record));
    }

    /// Logs a dormant region's movers before and after `change`, since views have them painted.
    fn change_movers<T>(&mut self, index: usize, change: impl FnOnce(&mut Self) -> T) -> T {
        let was_dormant = self.regions.all()[index].is_dormant;
        self.changes.set_dormant(&self.map, &mut self.regions.all_mut()[index], false);
        let result = change(self);
        self.changes.set_dormant(&self.map, &mut self.regions.all_mut()[index], was_dormant);
        result
    }
}
