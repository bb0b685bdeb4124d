//! What people plant between their houses.

use std::f64::consts::PI;

use crate::map::generate::biome::Biome;
use crate::map::generate::cast::Odds;
use crate::map::generate::chance::Dice;
use crate::map::generate::claims::Use;
use crate::map::generate::network::Site;
use crate::map::generate::shape::Shape;
use crate::map::generate::stage::{Room, Stage};

/// The trees, shrubs and bedding plants of a biome's gardens.
fn plants(biome: Biome) -> [Odds; 3] {
    match biome {
        Biome::Meadow | Biome::Forest => [
            &[("blossom", 3.0), ("birch", 2.0), ("oak", 1.5), ("maple", 1.5)],
            &[("bush", 2.0), ("berry_bush", 1.0)],
            &[("flowers", 3.0), ("grass", 1.5)],
        ],
        Biome::Marsh => [&[("willow", 1.0)], &[("bush", 1.0)], &[("reeds", 1.0), ("grass", 2.0)]],
        Biome::Desert => [&[("palm", 1.0)], &[("cactus", 1.0)], &[("dry_bush", 1.0)]],
        Biome::Snow => [&[("snow_pine", 1.0)], &[("snow_rock", 2.0), ("log", 1.0)], &[("dry_bush", 1.0)]],
        Biome::Upland => [
            &[("pine", 3.0), ("birch", 1.0)],
            &[("rock", 1.0), ("bush", 1.0)],
            &[("grass", 2.0), ("flowers", 1.0)],
        ],
    }
}

/// Plants the unclaimed ground among a settlement's houses. `tiles_per_bed` says how thickly.
pub fn plant(stage: &mut Stage, site: &Site, tiles_per_bed: f64) {
    let [trees, shrubs, bedding] = plants(site.biome);
    let radius = site.size.houses + 1.0;
    let (grounds, tiles) = (Shape::disc(site.center, radius), PI * radius * radius);
    stage.scatter(trees, (tiles / 70.0) as usize, grounds, Room::WILD);
    stage.scatter(shrubs, (tiles / 70.0) as usize, grounds, Room::WILD);
    let is_barren = matches!(site.biome, Biome::Desert | Biome::Snow);
    for _ in 0..(tiles / tiles_per_bed / if is_barren { 4.0 } else { 1.0 }) as usize {
        let (family, offset) = (stage.rng.weighted(bedding), stage.rng.in_disc(radius));
        stage.sow(family, 4, site.center + offset, Room::WILD);
    }
}

/// Keeps some ground among the houses for trees, each with a bed of plants around it.
pub fn reserve_greens(stage: &mut Stage, site: &Site, tries: usize) {
    let [trees, _, bedding] = plants(site.biome);
    for _ in 0..tries {
        let green = Shape::disc(site.center + stage.rng.in_disc(site.size.houses), 1.5);
        if stage.is_vacant(green, Use::Plot) {
            stage.claims.add(green, Use::Plot);
            stage.scatter(trees, 1, green.grown(-1.0), Room::APART);
            stage.scatter(bedding, 7, green, Room::SNUG);
        }
    }
}

/// Plants the unclaimed ground of a round wood.
pub fn plant_wood(stage: &mut Stage, wood: Shape, biome: Biome) {
    let [trees, shrubs, _] = plants(biome);
    let tiles = PI * wood.reach().element_product();
    stage.scatter(trees, (tiles / 13.0) as usize, wood, Room::WILD);
    stage.scatter(shrubs, (tiles / 40.0) as usize, wood, Room::WILD);
}
