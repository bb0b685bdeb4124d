//! The catalog of models. `foliage`, `walls`, `roofs`, `fire` and the rigs are parts that the others share.

mod animals;
mod barn;
mod biped;
mod bird;
mod decals;
mod fire;
mod foliage;
mod furniture;

mod kit;
mod landmarks;
mod market;
mod people;
mod plants;
mod props;
mod quadruped;
mod rocks;
mod roofs;
mod tableware;
mod trees;
mod walls;

use crate::entry::{Build, Entry, Group, Kind};

pub fn groups() -> Vec<Group> {
    [landmarks::arch()].into_iter().chain(kit::groups()).collect()
}

pub fn catalog() -> Vec<Entry> {
    let families = [
        trees::entries,
        plants::entries,
        rocks::entries,
        decals::entries,
        barn::entries,
        kit::entries,
        furniture::entries,
        tableware::entries,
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

fn fitting(name: &str, build: Build) -> Entry {
    Entry::new(name, Kind::Fitting, build)
}

fn creature(name: &str, stride: f32, build: Build) -> Entry {
    Entry::new(name, Kind::Creature { stride }, build)
}
