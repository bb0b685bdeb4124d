//! The kinds that the world is made of, by the name of their family.

use rustc_hash::FxHashMap;

use crate::art::{Catalog, Footprint, LookId, family};
use crate::map::{KindId, Kinds};

/// What is found on top of some families, wherever they stand.
const LOADS: [(&str, Odds); 4] = [
    ("cart", &[("sack", 1.0)]),
    ("table", &[("candle", 2.0), ("book", 2.0), ("plate", 2.0), ("mug", 2.0)]),
    ("long_table", &[("plate", 3.0), ("mug", 3.0), ("candle", 1.5)]),
    ("counter", &[("mug", 4.0), ("candle", 1.0), ("book", 0.5)]),
];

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
    /// Its top, in z.
    pub height: f32,
    /// What stands on its top.
    pub load: Option<Odds>,
}

/// Every family.
pub struct Cast(FxHashMap<String, Vec<Variant>>);

impl Cast {
    /// Sorts kinds into families.
    pub fn new(art: &Catalog, kinds: &Kinds) -> Self {
        let mut families = FxHashMap::<_, Vec<_>>::default();
        for (id, kind) in kinds.iter() {
            let family = family(&kind.name);
            let variant = Variant {
                kind: id,
                decal: kind.is_decal.then_some(kind.look),
                body: kind.body,
                moves: kind.moves(),
                height: art[kind.look].height,
                load: LOADS.iter().find(|(name, _)| *name == family).map(|&(_, load)| load),
            };
            families.entry(family.to_owned()).or_default().push(variant);
        }
        Self(families)
    }

    /// The members of a family; none if the art lacks it.
    pub fn variants(&self, family: &str) -> &[Variant] {
        self.0.get(family).map_or(&[], Vec::as_slice)
    }
}
