//! Where settlements stand, and which of them roads join.
//!
//! The world is cut into cells that each hold at most one settlement, near the middle. A road joins it
//! to the next along +x and along +y, so any tile need only ask about a few cells.

use fastrand::Rng;
use glam::{DVec2, IVec2};

use super::biome::Biome;
use super::chance::{Dice, Seed};
use super::land::Land;
use super::road::{Course, Road};
use super::shape::{Frame, Shape};
use super::{Settlement, name};
use crate::iso::{MapPos, Rect, WORLD_TILES};

/// The side of a cell, in tiles.
const CELL_TILES: i32 = 272;

/// How far a settlement may be from the middle of its cell on each axis, in tiles.
const JITTER: f64 = 46.0;

/// How far a road may swing from the straight line, in tiles.
const MAX_SWING: f64 = 24.0;

/// How far to the side of a row of cells' middles anything of its roads may lie, in tiles.
const ROAD_BAND: i32 = (JITTER + 1.5 * MAX_SWING) as i32;

/// How many sites are tried for a settlement, and how many courses for a road.
const TRIES: usize = 10;

/// The share of settlements that are towns.
const TOWN_SHARE: f32 = 0.11;

/// The fewest roads that leave the town where the player starts.
const HOME_ROADS: usize = 3;

/// The measures of a settlement, in tiles from its middle.
#[derive(Clone, Copy, PartialEq)]
pub struct Size {
    /// To the side of its square.
    pub square: f64,
    /// To its last houses.
    pub houses: f64,
    /// To its last fields, where its main streets become roads.
    pub fields: f64,
    /// How far its main streets swing to each side.
    swing: f64,
}

impl Size {
    /// A village.
    pub const VILLAGE: Self = Self { square: 4.0, houses: 21.0, fields: 38.0, swing: 2.2 };
    /// A market town.
    pub const TOWN: Self = Self { square: 14.0, houses: 37.0, fields: 62.0, swing: 0.0 };
}

/// A settlement before anything is built in it.
#[derive(Clone)]
pub struct Site {
    /// The middle of its square, which is the middle of a tile.
    pub center: DVec2,
    /// Its measures.
    pub size: Size,
    /// The country around it.
    pub biome: Biome,
    /// From its square toward +x, +y, -x and -y.
    pub main_streets: Vec<Road>,
    /// Decides its name and all that is built in it.
    pub rng: Rng,
}

impl Site {
    /// The site around a point, unless the land there is unfit.
    fn at(center: DVec2, size: Size, rng: &mut Rng, land: &Land) -> Option<Self> {
        let is_dry = |step: IVec2| land.at(center + step.as_dvec2() * size.square / 2.0).depth() < -1.5;
        if !Rect::sized(IVec2::splat(-2), IVec2::splat(5)).points().all(is_dry) {
            return None;
        }
        let street = |frame: Frame| {
            let course = Course::straight(frame.moved(size.square, 0.0), size.fields - size.square);
            Road::along(Course { swing: size.swing * rng.within(-1.0..1.0).signum(), ..course }, land)
        };
        let main_streets = Frame::all_at(center).into_iter().map(street).collect::<Option<_>>()?;
        Some(Self { center, size, biome: land.at(center).biome(), main_streets, rng: rng.fork() })
    }

    /// Whether it is a market town.
    pub fn is_town(&self) -> bool {
        self.size == Size::TOWN
    }

    /// All the ground that it may build on.
    pub fn bounds(&self) -> Shape {
        Shape::disc(self.center, self.size.fields)
    }

    /// What a map shows of it.
    pub fn settlement(&self) -> Settlement {
        Settlement {
            name: name::invent(&mut self.rng.clone(), self.biome, self.is_town()),
            center: MapPos(self.center),
            radius: self.size.houses as f32,
            is_town: self.is_town(),
        }
    }

    /// A town around a point, if that is in green country with a river just beyond its square.
    fn picturesque(center: DVec2, rng: &mut Rng, land: &Land) -> Option<Self> {
        let quarters = Frame::all_at(center);
        let is_green = |quarter: &Frame| {
            let looks =
                [(36.0, 36.0), (64.0, 64.0), (90.0, 0.0)].map(|(ahead, aside)| quarter.at(ahead, aside));
            looks.iter().all(|&point| matches!(land.at(point).biome(), Biome::Meadow | Biome::Forest))
        };
        // These few looks spare planning the streets of nearly every site.
        let is_promising = land.at(center).biome() == Biome::Meadow
            && quarters.iter().any(|quarter| land.barrier(quarter.at(23.0, 0.0)) > -2.0)
            && quarters.iter().all(is_green);
        let site = is_promising.then(|| Self::at(center, Size::TOWN, rng, land))??;
        let has_near_bridge = site.main_streets.iter().flat_map(Road::bridges).any(|span| span.start < 14.0);
        has_near_bridge.then_some(site)
    }
}

/// A road with the settlements at its ends.
pub struct Link {
    /// The middles of their squares.
    pub ends: [DVec2; 2],
    /// From the edge of one to the edge of the other.
    pub road: Road,
}

/// The settlements and roads of a world.
pub struct Network {
    seed: Seed,
    /// The town where the player starts.
    pub home: Site,
}

impl Network {
    /// Searches outward from the middle of the world for a place to start.
    pub fn new(seed: Seed, land: &Land) -> Self {
        let middle = cell_of(IVec2::splat(WORLD_TILES / 2));
        let mut rng = seed.named("home").at(middle);
        let mut tries = 0.0_f64;
        loop {
            // Widening the search gets it out of any sea or desert.
            tries += 1.0;
            let cell = middle + rng.offset(DVec2::splat(tries.cbrt())).as_ivec2();
            let Some(home) = Site::picturesque(any_center(cell, &mut rng), &mut rng, land) else { continue };
            let network = Self { seed, home };
            if network.exits(&network.home, land).iter().filter(|&&leads_on| leads_on).count() >= HOME_ROADS {
                return network;
            }
        }
    }

    /// The sites whose bounds reach into some tiles.
    pub fn sites(&self, tiles: Rect, land: &Land) -> impl Iterator<Item = Site> {
        let reach = (JITTER + Size::TOWN.fields) as i32 + 1;
        let sites = cells_centered_in(tiles.grown(reach)).filter_map(|cell| self.site(cell, land));
        sites.filter(move |site| site.bounds().gap(Shape::of_tiles(tiles)) < 0.0)
    }

    /// The roads that may pass through some tiles, always in the same order.
    pub fn links(&self, tiles: Rect, land: &Land) -> impl Iterator<Item = Link> {
        IVec2::AXES.into_iter().flat_map(move |axis| {
            let band = (IVec2::ONE - axis) * ROAD_BAND + axis * JITTER as i32;
            let starts = Rect { min: tiles.min - band - axis * CELL_TILES, max: tiles.max + band };
            cells_centered_in(starts).filter_map(move |cell| self.link(cell, axis, land))
        })
    }

    /// Whether a road carries on from each of a site's main streets.
    pub fn exits(&self, site: &Site, land: &Land) -> [bool; 4] {
        let cell = cell_of(site.center.as_ivec2());
        [(cell, IVec2::X), (cell, IVec2::Y), (cell - IVec2::X, IVec2::X), (cell - IVec2::Y, IVec2::Y)]
            .map(|(first, axis)| self.link(first, axis, land).is_some())
    }

    fn site(&self, cell: IVec2, land: &Land) -> Option<Site> {
        let home_cell = cell_of(self.home.center.as_ivec2());
        if cell == home_cell {
            return Some(self.home.clone());
        }
        let mut rng = self.seed.named("sites").at(cell);
        let wants_town = rng.chance(TOWN_SHARE);
        (0..TRIES).find_map(|_| {
            let center = any_center(cell, &mut rng);
            // Marsh has too many pools for a town's streets.
            let is_town = wants_town && land.at(center).biome() != Biome::Marsh;
            Site::at(center, if is_town { Size::TOWN } else { Size::VILLAGE }, &mut rng, land)
        })
    }

    fn link(&self, cell: IVec2, axis: IVec2, land: &Land) -> Option<Link> {
        let mut rng = self.seed.named("roads").at(2 * cell + axis);
        let (first, second) = (self.site(cell, land)?, self.site(cell + axis, land)?);
        // Leaving some out hides the grid.
        if !first.is_town() && !second.is_town() && rng.chance(0.2) {
            return None;
        }
        let from = Frame::all_at(first.center)[axis.y as usize].moved(first.size.fields, 0.0);
        let to = from.local(second.center) - DVec2::new(second.size.fields, 0.0);
        let road = (0..TRIES).find_map(|_| {
            let wavelength = rng.within(0.45..1.3) * to.x;
            let swing = MAX_SWING.min(rng.within(0.05..0.12) * wavelength).copysign(rng.within(-1.0..1.0));
            Road::along(Course { from, to, swing, wavelength }, land)
        })?;
        Some(Link { ends: [first.center, second.center], road })
    }
}

/// The middle of some tile where a cell's settlement may stand.
fn any_center(cell: IVec2, rng: &mut Rng) -> DVec2 {
    let middle = (cell.as_dvec2() + 0.5) * f64::from(CELL_TILES);
    (middle + rng.offset(DVec2::splat(JITTER))).floor() + 0.5
}

fn cell_of(tile: IVec2) -> IVec2 {
    tile.div_euclid(IVec2::splat(CELL_TILES))
}

fn cells_centered_in(tiles: Rect) -> impl Iterator<Item = IVec2> {
    let first_from = |tile: IVec2| cell_of(tile + CELL_TILES / 2 - 1);
    Rect { min: first_from(tiles.min), max: first_from(tiles.max) }.points()
}
