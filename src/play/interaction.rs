//! What the player opens, digs and greets.

use super::{Discovery, Explorer, lore};
use crate::sim::Spot;
use crate::world::{Object, ObjectId, TICK_RATE};

/// How far the player can greet, open and dig, in tiles.
const ARMS_REACH: f64 = 1.5;

/// How long a creature's words hang over it.
const SPEECH_TICKS: u64 = 4 * TICK_RATE as u64;

impl Explorer {
    /// Who has just been greeted, and their answer.
    pub fn speech(&self) -> Option<(ObjectId, &'static str)> {
        self.speech
            .filter(|&(.., since)| self.world.ticks() < since + SPEECH_TICKS)
            .map(|(id, words, _)| (id, words))
    }

    /// What the player would open, dig or greet: things come before creatures, who are everywhere.
    pub fn within_reach(&self) -> Option<(ObjectId, Object)> {
        let (player, kinds) = (self.player(), &self.world.map().kinds);
        let is_usable = |(_, object): &(ObjectId, Object)| {
            let kind = &kinds[object.kind];
            let is_in_sight = || {
                kinds.is_door(object.kind) || crate::sim::is_in_sight(&self.world, player, Spot::of(*object))
            };
            (kind.becomes.is_some() || kind.species().is_some())
                && (object.z - player.z).abs() < 1.0
                && is_in_sight()
        };
        let rank = |object: &Object| {
            (kinds[object.kind].moves(), (player.position.to(object.position).length() * 1e3) as u32)
        };
        self.world
            .objects_near(player.position, ARMS_REACH)
            .filter(is_usable)
            .min_by_key(|(_, object)| rank(object))
    }

    /// Opens, digs or greets whatever is within reach.
    pub fn interact(&mut self) {
        let Some((id, object)) = self.within_reach() else { return };
        let (kinds, value) = (&self.world.map().kinds, self.world.value_of(id).unwrap_or(0));
        if kinds[object.kind].becomes.is_none() {
            self.speech = Some((id, lore::greeting(&kinds[object.kind].name, value), self.world.ticks()));
            return;
        }
        if !kinds.is_door(object.kind) {
            let what = lore::find(value);
            self.notices.push(format!("You found {what}! It is marked on your map."));
            self.discoveries
                .push(Discovery { place: object.position.0.extend(object.z.into()), what: what.into() });
        }
        self.world.open(id);
    }
}
