//! The kinds that the world is made of, by the name of their family.

use rustc_hash::FxHashMap;

use crate::art::{Footprint, LookId, family};
use crate::map::{KindId, Kinds};

/// The families that are painted on the ground.
const DECALS: [&str; 4] = ["lily_pads", "pebbles", "leaves", "bridge_deck"];

/// Families with their odds.
pub type Odds = &'static [(&'static str, f32)];

/// One member of a family.
#[derive(Clone, Copy)]
pub struct Variant {
    /// Its kind.
    pub kind: KindId,
    /// Its look, if it is painted on the ground instead of standing on it.
    pub decal: Option<LookId>,
    /// What others bump into.
    pub body: Option<Footprint>,
    /// Whether it is a creature.
    pub moves: bool,
}

/// Every family.
pub struct Cast(FxHashMap<String, Vec<Variant>>);

impl Cast {
    /// Sorts kinds into families.
    pub fn new(kinds: &Kinds) -> Self {
        let mut families = FxHashMap::<_, Vec<_>>::default();
        for (id, kind) in kinds.iter() {
            let family = family(&kind.name);
            let decal = DECALS.contains(&family).then_some(kind.look);
            let variant = Variant { kind: id, decal, body: kind.body, moves: kind.moves() };
            families.entry(family.to_owned()).or_default().push(variant);
        }
        Self(families)
    }

    /// The members of a family; none if the art lacks it.
    pub fn variants(&self, family: &str) -> &[Variant] {
        self.0.get(family).map_or(&[], Vec::as_slice)
    }
}
