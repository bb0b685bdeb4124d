//! How much a map may ask for. Each limit is checked before the memory or the time is spent.

use std::ops::RangeInclusive;

use glam::{DVec2, IVec2};

use super::Result;

/// The sides that a map's grid may have.
pub const GRID_PX: RangeInclusive<u32> = 2..=4096;

/// At the closest zoom, the way across a canvas of this radius still fits in 32 bits.
const CANVAS_RADIUS_PX: f64 = (1 << 27) as f64;

pub const FILE_BYTES: Limit = Limit(1 << 28, "bytes in one file");
pub const WORLD_MAPS: Limit = Limit(1 << 12, "maps in one world");
pub const GROUP_DEPTH: Limit = Limit(32, "groups inside one another");
pub const LAYER_CELLS: Limit = Limit(1 << 26, "cells in one layer");
pub const ALL_CELLS: Limit = Limit(1 << 28, "cells in all layers");
pub const PLACED_TILES: Limit = Limit(1 << 25, "placed tiles");
pub const REGIONS: Limit = Limit(1 << 15, "squares of 64x64 cells in use");
pub const IMAGE_PX: Limit = Limit(1 << 28, "pixels in one image");
pub const ALL_IMAGES_PX: Limit = Limit(1 << 29, "pixels in all images");
pub const SPRITES_PX: Limit = Limit(1 << 29, "pixels in the different pictures shown");
pub const OUTLINED_PX: Limit = Limit(1 << 29, "pixels in the different pictures that walkers meet");
pub const REACH_PX: Limit = Limit(1 << 17, "pixels between a picture and its place on the map");
pub const COVERAGE: Limit = Limit(1 << 28, "cells under pictures");
pub const SOLID_SQUARES: Limit = Limit(1 << 27, "sixteenths of a cell under collision shapes");

/// The most that there may be of something, and what that is.
#[derive(Clone, Copy)]
pub struct Limit(u64, &'static str);

/// A limit on a running total.
pub struct Budget {
    limit: Limit,
    spent: u64,
}

impl Limit {
    pub fn check(self, amount: u64) -> Result<()> {
        let Self(most, what) = self;
        if amount > most {
            return Err(format!("{amount} {what} is past the limit of {most}; use fewer"));
        }
        Ok(())
    }

    pub fn budget(self) -> Budget {
        Budget { limit: self, spent: 0 }
    }
}

impl Budget {
    pub fn spend(&mut self, amount: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(amount);
        self.limit.check(self.spent)
    }
}

/// The nearest whole pixel, if the canvas reaches that far. Halves round up, as in Tiled.
pub fn pixel(point: DVec2) -> Result<IVec2> {
    if !point.abs().cmple(DVec2::splat(CANVAS_RADIUS_PX)).all() {
        return Err(format!("something lies over {CANVAS_RADIUS_PX} px from the origin; move it nearer"));
    }
    Ok((point + 0.5).floor().as_ivec2())
}
