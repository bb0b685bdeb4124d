//! Reads the solid that a picture shows from its outline, since Tiled's files say nothing of it.
//!
//! Lengths are in tiles and z. A pixel's `across` and `down` are the x - y and x + y of the ground that it would show.

use glam::{DVec2, IVec2};

use super::Result;
use super::height::Height;
use super::limits::Budget;
use super::picture::PosedImage;

use crate::map::Side;

/// A picture that spans more than this many cells is wide.
const WIDE_CELLS: f64 = 1.4;

/// The first and last pixel that shows in each of a picture's columns, counted from the middle of its cell.
pub struct Outline {
    columns: Vec<Column>,
    half_tile: DVec2,
}

#[derive(Clone, Copy)]
struct Column {
    across: f64,
    top: f64,
    bottom: f64,
}

/// A level top of the size of one cell, as a floor tile or a cube has.
#[derive(Clone, Copy)]
pub struct Cap {
    /// How far right of its cell it is drawn.
    pub shift_px: f64,
    /// Its height above the cell.
    pub top: f64,
    pub thickness: f64,
    /// Whether its lower edge is level too, as a cube's is and an arch's is not.
    pub is_closed: bool,
}

/// A ramp or a flight of stairs.
#[derive(Clone, Copy)]
pub struct Wedge {
    /// Its outline leaves open which of these is its high side.
    pub sides: [Side; 2],
    /// How far its ends are above the cell.
    pub low: Height,
    pub high: Height,
}

/// The box that a picture fills.
#[derive(Clone, Copy)]
pub struct Hull {
    pub min: DVec2,
    pub max: DVec2,
    pub height: f64,
}

impl Outline {
    pub fn of(picture: &PosedImage, tile_px: DVec2, pixels: &mut Budget) -> Result<Self> {
        let rect = picture.rect()?;
        pixels.spend(rect.area())?;
        let half_tile = tile_px / 2.0;
        let silhouette = picture.silhouette()?;
        let column = |x: i32| {
            let shows = |&y: &i32| silhouette(IVec2::new(x, y));
            let top = (rect.min.y..rect.max.y).find(shows)?;
            let bottom = (top..rect.max.y).rfind(shows)? + 1;
            let [top, bottom] = [top, bottom].map(|y| f64::from(y) / half_tile.y);
            Some(Column { across: (f64::from(x) + 0.5) / half_tile.x, top, bottom })
        };
        Ok(Self { columns: (rect.min.x..rect.max.x).filter_map(column).collect(), half_tile })
    }

    pub fn is_wide(&self) -> bool {
        self.span().is_some_and(|[left, right]| right - left > 2.0 * WIDE_CELLS)
    }

    /// How far its highest pixel is above its cell's far corner.
    pub fn rise(&self) -> f64 {
        self.columns.iter().map(|column| (-column.top - 1.0) / 2.0).reduce(f64::max).unwrap_or(0.0)
    }

    /// [`Self::rise`], but through the middle of any tufts on a tile that is as wide as its cell.
    pub fn usual_rise(&self) -> f64 {
        let usual = self.edge_heights().map(|(_, heights)| median(heights.iter().map(|&[top, _]| top)));
        usual.map_or(self.rise(), |usual| usual.min(self.rise()))
    }

    /// How far its lowest pixel is above its cell's near corner.
    pub fn clearance(&self) -> f64 {
        self.columns.iter().map(|column| (1.0 - column.bottom) / 2.0).reduce(f64::min).unwrap_or(0.0)
    }

    /// Whether a point of the plane at height `z` is drawn within it.
    pub fn covers(&self, point: DVec2, z: f64) -> bool {
        let down = point.x + point.y - 2.0 * z;
        self.column_at(point.x - point.y).is_some_and(|column| (column.top..=column.bottom).contains(&down))
    }

    pub fn cap(&self) -> Option<Cap> {
        let (middle, heights) = self.edge_heights()?;
        let top = self.level(&heights, |[top, _]| top)?;
        let underside = median(heights.iter().map(|&[_, underside]| underside));
        let is_closed = self.level(&heights, |[_, underside]| underside).is_some();
        Some(Cap {
            shift_px: middle * self.half_tile.x,
            top,
            thickness: (top - underside).max(0.0),
            is_closed,
        })
    }

    /// For a picture that fills its cell and is higher at one side.
    pub fn wedge(&self) -> Option<Wedge> {
        let (_, heights) = self.edge_heights()?;
        self.level(&heights, |[_, underside]| underside)?;
        let [left, right] = ends(&heights).map(|[top, _]| top);
        let sides = if left > right { [Side::West, Side::South] } else { [Side::North, Side::East] };
        let [low, high] = [left.min(right), left.max(right)].map(Height::of);
        (high - low > Height::STRIDE).then_some(Wedge { sides, low, high })
    }

    /// The box whose near corner is the tightest around the picture's foot, and that reaches as far as the picture
    /// touches those two sides. So eaves and branches add nothing to it.
    pub fn hull(&self) -> Option<Hull> {
        let ground = |across: f64, down: f64| DVec2::new(down + across, down - across) / 2.0;
        let foot = |column: &Column| ground(column.across, column.bottom);
        let max = self.columns.iter().map(foot).reduce(DVec2::max)?;
        let left = self.columns.iter().find(|column| foot(column).y >= max.y - 2.0 * self.tolerance())?;
        let right = self.columns.iter().rfind(|column| foot(column).x >= max.x - 2.0 * self.tolerance())?;
        let min = DVec2::new(max.y + left.across, max.x - right.across).min(max);
        let farthest =
            self.columns.iter().map(|column| ground(column.across, column.top)).reduce(DVec2::min)?;
        Some(Hull { min, max, height: (min - farthest).max_element().max(0.0) })
    }

    /// How far drawn edges stray from true ones.
    pub fn tolerance(&self) -> f64 {
        0.06 + 0.5 / self.half_tile.y
    }

    /// For a picture as wide as a cell: its middle, and how high each column's ends are above a diamond's edges.
    fn edge_heights(&self) -> Option<(f64, Vec<[f64; 2]>)> {
        let [left, right] = self.span()?;
        let middle = left.midpoint(right);
        let heights = self.columns.iter().map(|column| {
            let edge = 1.0 - (column.across - middle).abs();
            [(-column.top - edge) / 2.0, (edge - column.bottom) / 2.0]
        });
        (1.7..=2.4).contains(&(right - left)).then(|| (middle, heights.collect()))
    }

    /// The height that most columns have. Both ends must have it too, which tells a cube from a ball.
    fn level(&self, heights: &[[f64; 2]], pick: impl Fn([f64; 2]) -> f64) -> Option<f64> {
        let usual = median(heights.iter().map(|&column| pick(column)));
        let error = |column: [f64; 2]| (pick(column) - usual).abs();
        let agreeing = heights.iter().filter(|&&column| error(column) <= self.tolerance()).count();
        let ends_agree = ends(heights).into_iter().all(|column| error(column) <= 1.5 * self.tolerance());
        (4 * agreeing >= 3 * heights.len() && ends_agree).then_some(usual)
    }

    fn span(&self) -> Option<[f64; 2]> {
        let half_px = 0.5 / self.half_tile.x;
        Some([self.columns.first()?.across - half_px, self.columns.last()?.across + half_px])
    }

    fn column_at(&self, across: f64) -> Option<&Column> {
        let px = 1.0 / self.half_tile.x;
        let nearest =
            self.columns.get(self.columns.partition_point(|column| column.across < across - px / 2.0))?;
        (nearest.across <= across + px).then_some(nearest)
    }
}

/// A column just inside each end, clear of any rounded corner.
fn ends(heights: &[[f64; 2]]) -> [[f64; 2]; 2] {
    let inset = heights.len() / 24;
    [heights[inset], heights[heights.len() - 1 - inset]]
}

/// `values` must not be empty.
fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f64::total_cmp).1
}
