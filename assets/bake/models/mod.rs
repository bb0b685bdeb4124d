//! The catalog of models. `foliage`, `walls`, `roofs`, `fire` and the rigs are parts that the others share.

mod animals;
mod biped;
mod bird;
mod decals;
mod fire;
mod foliage;
mod houses;
mod landmarks;
mod market;
mod people;
mod plants;
mod props;
mod quadruped;
mod rocks;
mod roofs;
mod trees;
mod walls;

use crate::entry::{Build, Entry, Kind};

type Parts = &'static [(&'static str, [f32; 2])];

/// Entries that are made of other entries.
pub const GROUPS: [(&str, Parts); 1] =
    [("arch", &[("arch_left", [0.0, -landmarks::ARCH_REACH]), ("arch_right", [0.0, landmarks::ARCH_REACH])])];

pub fn catalog() -> Vec<Entry> {
    let families = [
        trees::entries,
        plants::entries,
        rocks::entries,
        decals::entries,
        houses::entries,
        landmarks::entries,
        market::entries,
        props::entries,
        fire::entries,
        people::entries,
        animals::entries,
    ];
    families.iter().flat_map(|entries| entries()).collect()
}

fn scenery(name: &str, build: Build) -> Entry {
    Entry::new(name, Kind::Scenery, build)
}

fn creature(name: &str, stride: f32, build: Build) -> Entry {
    Entry::new(name, Kind::Creature { stride }, build)
}
