//! Passes a region's objects and ids on to a new making of it.
//!
//! A placement that both makings have is one object, with one id. What the program has put there
//! stays, and so do the movers that have walked in. Each keeps its height above the ground.

use std::mem::take;

use super::object::{Origin, Record, highest_base_of};
use super::placements::{PlannedMover, SlotsByKey};
use super::region::Life;
use super::{ObjectId, Region, World};
use crate::map::{Cover, Kinds};

impl World {
    /// Fills `new` from the region at `index`, which keeps only the ids that are to end with it.
    pub(super) fn hand_over(&mut self, index: usize, new: &mut Region) {
        let mut placements = SlotsByKey::of(new);
        let old = &mut self.regions.all_mut()[index];
        for slot in old.stills() {
            if let Some(heir) = placements.take(old.key_of(old.record(slot))) {
                new.id[heir] = take(&mut old.id[slot]);
            }
        }
        if old.life == Life::Expired {
            return;
        }
        new.life = old.life;
        new.is_dormant = old.is_dormant;
        self.hand_over_planned_movers(index, new, placements);

        let kinds = &self.map.kinds;
        let old = &mut self.regions.all_mut()[index];
        hand_over_spawned_scenery(kinds, old, new);
        for slot in old.movers() {
            if old.id[slot] != ObjectId::default() {
                let record = carry(kinds, old, slot, new);
                new.insert(&kinds[record.traits.kind], record);
            }
        }
    }

    /// The movers that the old region was made with live on where they are, if they are still placed.
    fn hand_over_planned_movers(&mut self, index: usize, new: &mut Region, mut placements: SlotsByKey) {
        let mut elsewhere = Vec::new();
        for mover @ PlannedMover { id, placement } in take(&mut self.regions.all_mut()[index].planned_movers)
        {
            // Whether an expired region is still in memory depends on the camera, which must change nothing.
            let is_alive = |&(host, _): &(usize, usize)| self.regions.all()[host].life != Life::Expired;
            let Some((host, slot)) = self.regions.locate(id).filter(is_alive) else { continue };
            let heir = placements.take(placement);
            new.planned_movers.extend(heir.map(|_| mover));
            let old = &mut self.regions.all_mut()[index];
            match (heir, host == index) {
                (Some(heir), true) => new.overwrite(heir, carry(&self.map.kinds, old, slot, new)),
                (Some(heir), false) => elsewhere.push(heir),
                (None, true) => {
                    old.id[slot] = ObjectId::default();
                    self.regions.retire(id);
                }
                (None, false) => {
                    self.take_out(host, slot);
                    self.regions.retire(id);
                }
            }
        }
        new.remove_all(&self.map.kinds, elsewhere);
    }
}

fn hand_over_spawned_scenery(kinds: &Kinds, old: &mut Region, new: &mut Region) {
    let spawned = Vec::from_iter(old.stills().filter(|&slot| old.traits[slot].origin == Origin::Spawned));
    if spawned.is_empty() {
        return;
    }
    let mut old_slots = SlotsByKey::of(old);
    for slot in spawned {
        let whole = carry(kinds, old, slot, new);
        for (old_part, part) in old.record(slot).parts(kinds).zip(whole.parts(kinds)) {
            if let Some(slot) = old_slots.take(old.key_of(old_part)) {
                new.insert(&kinds[part.traits.kind], Record { id: take(&mut old.id[slot]), ..part });
            }
        }
        new.insert(&kinds[whole.traits.kind], whole);
    }
}

/// An object of `old` as it will stand in `new`. It takes its id along.
fn carry(kinds: &Kinds, old: &mut Region, slot: usize, new: &Region) -> Record {
    let mut record = Record { id: take(&mut old.id[slot]), ..old.record(slot) };
    let traits = &mut record.traits;
    let [old_ground, new_ground] = [&*old, new].map(|region| region.relief().z_at(record.position));
    if old_ground != new_ground {
        let lift = (traits.z - old_ground).max(0.0);
        traits.z = (new_ground + lift).min(highest_base_of(&kinds[traits.kind]));
    }
    if traits.origin == Origin::Spawned {
        // The building that hid it may be gone.
        traits.cover = Cover::Open;
    }
    record
}
