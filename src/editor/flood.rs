//! The area that the fill tool covers.

use glam::IVec2;
use rustc_hash::FxHashSet;

use super::site::storey_of;
use super::walls::Edge;
use super::{Hand, Kit, Paint, Use};
use crate::iso::Rect;
use crate::map::Side;
use crate::map::file::{Document, Tile};

/// The rows of tiles that can be reached from `start` without crossing a wall or a fence. Unless
/// the paint is part of a building, they must be of the same ground too.
pub(super) fn flood(document: &Document, kit: &Kit, hand: &Hand, start: IVec2) -> Vec<Rect> {
    let (bounds, storey) = (document.bounds(), crate::view::storey_at(hand.working_lift()));
    let (mut walled, mut has_wall) = (FxHashSet::default(), vec![false; bounds.area() as usize]);
    let index = |tile: IVec2| bounds.index_of(tile);
    let barriers = document.things_in(bounds).filter(|&thing| {
        matches!(kit.use_of(thing.kind), Use::Face(..) | Use::Fence) && storey_of(thing) == storey
    });
    for edge in
        barriers.map(|thing| Edge::nearest(thing.position(), 0)).flat_map(|edge| [edge, edge.other_face()])
    {
        if bounds.contains(edge.tile) {
            has_wall[index(edge.tile)] = true;
            walled.insert((edge.tile, edge.side));
        }
    }
    let is_building = match hand.paint {
        Paint::Thing(kind) => matches!(kit.use_of(kind), Use::Paving | Use::Slab | Use::Roof),
        paint => matches!(paint, Paint::Wallpaper(_)),
    };
    let sort = |tile: Tile| (tile.is_wet(), (!tile.is_wet()).then_some(tile.material), tile.elevation.level);
    let wanted = sort(document.tile(start));

    let (mut rows, mut is_taken) = (Vec::new(), vec![false; bounds.area() as usize]);
    let leads_on = |is_taken: &[bool], from: IVec2, side: Side, to: IVec2| {
        bounds.contains(to)
            && !is_taken[index(to)]
            && !(has_wall[index(from)] && walled.contains(&(from, side)))
            && (is_building || sort(document.tile(to)) == wanted)
    };
    let mut seeds = Vec::from_iter(bounds.contains(start).then_some(start));
    while let Some(seed) = seeds.pop() {
        if is_taken[index(seed)] {
            continue;
        }
        let [first, last] = [(Side::West, IVec2::NEG_X), (Side::East, IVec2::X)].map(|(side, step)| {
            let mut end = seed;
            while leads_on(&is_taken, end, side, end + step) {
                end += step;
            }
            end
        });
        let row = Rect { min: first, max: last + 1 };
        is_taken[index(first)..=index(last)].fill(true);
        for (side, step) in [(Side::North, IVec2::NEG_Y), (Side::South, IVec2::Y)] {
            let mut is_seeded = false;
            for tile in row.points() {
                let leads = leads_on(&is_taken, tile, side, tile + step);
                // One seed does for a run, unless a wall may divide it.
                if leads && (!is_seeded || has_wall[index(tile + step)]) {
                    seeds.push(tile + step);
                }
                is_seeded = leads;
            }
        }
        rows.push(row);
    }
    rows
}
