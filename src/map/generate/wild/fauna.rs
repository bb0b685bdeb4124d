//! The animals of the wild.

use crate::map::generate::biome::Biome;
use crate::map::generate::cast::Odds;
use crate::map::generate::chance::Dice;
use crate::map::generate::claims::Use;
use crate::map::generate::shape::Shape;
use crate::map::generate::stage::{Room, Stage};

/// How many places in a region are tried for a herd. One that is mostly water or town gets fewer animals.
const TRIES: usize = 24;

/// Animals that are found together, and the fewest and the most of them.
type Herd = (Odds, usize, usize);

const SHEEP: Herd = (&[("sheep", 1.0)], 7, 14);
const COWS: Herd = (&[("cow", 1.0)], 4, 8);
const DEER: Herd = (&[("deer", 1.0)], 4, 8);
const RABBITS: Herd = (&[("rabbit", 1.0)], 3, 6);
const WOLVES: Herd = (&[("wolf", 1.0)], 3, 4);
const FOXES: Herd = (&[("fox", 1.0)], 1, 2);
const EXPLORERS: Herd = (&[("adventurer", 6.0), ("dog", 1.0)], 2, 4);

fn herds(biome: Biome) -> &'static [(Herd, f32)] {
    match biome {
        Biome::Meadow => {
            &[(SHEEP, 3.0), (COWS, 2.0), (RABBITS, 3.0), (DEER, 1.0), (FOXES, 0.8), (WOLVES, 0.25)]
        }
        Biome::Forest => &[(DEER, 5.0), (RABBITS, 3.0), (FOXES, 1.3), (WOLVES, 0.7), (EXPLORERS, 0.6)],
        Biome::Marsh => &[(DEER, 3.0), (RABBITS, 4.0), (FOXES, 1.3), (COWS, 0.7), (EXPLORERS, 0.6)],
        Biome::Desert => &[(RABBITS, 6.0), (FOXES, 1.5), (DEER, 1.2), (EXPLORERS, 1.5)],
        Biome::Snow => &[(DEER, 4.0), (RABBITS, 4.0), (WOLVES, 1.2), (FOXES, 0.8), (EXPLORERS, 0.6)],
        Biome::Upland => &[(SHEEP, 3.5), (RABBITS, 3.0), (DEER, 1.5), (WOLVES, 0.7), (EXPLORERS, 1.0)],
    }
}

/// Lets herds loose in a region.
pub fn release(stage: &mut Stage) {
    let mut wanted = stage.rng.usize(45..70);
    for _ in 0..TRIES {
        let at = stage.bounds.center + stage.rng.offset(stage.bounds.reach() - 3.0);
        if wanted > 0 && stage.is_vacant(Shape::disc(at, 0.1), Use::Plot) {
            let (animals, fewest, most) = stage.rng.weighted(herds(stage.tract.at(at).biome()));
            let count = stage.rng.usize(fewest..=most);
            let range = Shape::disc(at, 2.0 + 1.1 * (count as f64).sqrt());
            wanted = wanted.saturating_sub(stage.scatter(animals, count, range, Room::WILD));
        }
    }
}
