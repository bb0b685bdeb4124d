//! Where on an imported map one can walk, and where the player starts.

use glam::IVec2;
use rustc_hash::FxHashSet;

use super::Picture;
use super::layers::TileLayer;
use crate::iso::Rect;

/// The cells that show some tile, and have none on a collision layer.
pub fn open_cells(whole: Rect, layers: &[TileLayer], pictures: &[Picture]) -> FxHashSet<IVec2> {
    let mut open: FxHashSet<_> =
        pictures.iter().flatten().map(|&(cell, _)| cell).filter(|&cell| whole.contains(cell)).collect();
    for (cell, _) in layers.iter().filter(|layer| layer.is_collision()).flat_map(|layer| &layer.cells) {
        open.remove(cell);
    }
    open
}

/// A cell with room around it, near the middle of the largest area that can be walked.
pub fn best_cell(open: &FxHashSet<IVec2>) -> Option<IVec2> {
    let mut unvisited = open.clone();
    let mut largest = Vec::new();
    for &seed in open {
        let mut area = Vec::from_iter(unvisited.take(&seed));
        let mut next = 0;
        while let Some(&cell) = area.get(next) {
            area.extend(
                [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
                    .iter()
                    .filter_map(|&step| unvisited.take(&(cell + step))),
            );
            next += 1;
        }
        largest = std::cmp::max_by_key(largest, area, Vec::len);
    }
    let middle =
        (largest.iter().map(|cell| cell.as_dvec2()).sum::<glam::DVec2>() / largest.len() as f64).as_ivec2();
    let is_cramped = |cell| Rect::sized(cell, IVec2::ONE).grown(1).points().any(|near| !open.contains(&near));
    largest.into_iter().min_by_key(|&cell| (is_cramped(cell), cell.distance_squared(middle), cell.to_array()))
}
