//! Cuts the sides of streets into lots.

use std::ops::Range;

use glam::DVec2;

use super::building::Building;
use super::house;
use crate::map::generate::chance::Dice;
use crate::map::generate::claims::Use;
use crate::map::generate::road::Road;
use crate::map::generate::shape::{Frame, Shape};
use crate::map::generate::stage::Stage;

/// Tiles to move along a street after a lot did not fit.
const RETRY_STEP: f64 = 0.5;

/// The least space between buildings, in tiles, which keeps their roofs apart.
const ALLEY: f64 = 1.0;

/// The ground of one building.
#[derive(Clone, Copy)]
pub struct Lot {
    /// Its middle, facing the street.
    pub frame: Frame,
    /// Its depth and its width.
    pub size: DVec2,
    /// The middle of its threshold, facing out.
    pub door: Frame,
}

impl Lot {
    /// The ground that is kept clear before its door.
    pub fn path(self) -> Shape {
        self.door.moved(1.0, 0.0).rectangle(DVec2::new(2.0, 1.1))
    }
}

/// How the buildings along a street stand.
pub struct Frontage {
    /// What they are, with their odds.
    pub buildings: &'static [(&'static Building, f32)],
    /// Tiles from the middle of the street to their fronts.
    pub setback: Range<f64>,
    /// Tiles from one to the next.
    pub spacing: Range<f64>,
}

impl Frontage {
    /// Builds on both sides of a stretch of a street, wherever there is room.
    pub fn line(&self, stage: &mut Stage, street: &Road, stretch: Range<f64>) {
        for side in [-1, 1] {
            let mut ahead = stretch.start;
            while ahead < stretch.end {
                let building = stage.rng.weighted(self.buildings);
                let setback = stage.rng.within(self.setback.clone());
                let front = |width: f64| street.at(ahead + width / 2.0).turned(side).moved(-setback, 0.0);
                ahead += match try_lot(stage, building, front) {
                    Some(lot) => lot.size.y + stage.rng.within(self.spacing.clone()),
                    None => RETRY_STEP,
                };
            }
        }
    }
}

/// Builds if there is room. `front` gives the middle of the front of a lot of some width.
pub fn try_lot(stage: &mut Stage, building: &Building, front: impl Fn(f64) -> Frame) -> Option<Lot> {
    let design = building.design(stage)?;
    let lot = design.lot(front(design.size.y));
    // A hair smaller, so that it may touch its street and its neighbours' alleys.
    let ground = lot.frame.rectangle(lot.size - 0.01);
    let has_room = stage.is_vacant(ground, Use::Plot)
        && stage.is_vacant(ground.grown(house::SKIRT), Use::Body)
        && stage.is_vacant(lot.path(), Use::Body);
    has_room.then(|| {
        stage.claims.add(ground.grown(ALLEY), Use::Plot);
        design.raise(stage, lot);
        lot
    })
}
