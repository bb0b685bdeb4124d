//! Objects' outlines, and the squares of the map that they cover.

use std::f64::consts::TAU;

use glam::{DAffine2, DVec2, IVec2};

use super::Result;
use super::document::RawObject;
use super::grid::CellGrid;
use super::limits::{self, Budget};
use super::squares::SQUARES;

const ELLIPSE_CORNERS: u32 = 16;

/// Straight lines from point to point. A closed one ends where it began.
pub struct ObjectShape {
    points: Vec<DVec2>,
    is_closed: bool,
}

impl ObjectShape {
    /// An object's outline in pixels, where `layout` leads from its coordinates to those.
    pub fn of(object: &RawObject, layout: DAffine2) -> Self {
        let size = DVec2::new(object.width.unwrap_or(0.0), object.height.unwrap_or(0.0));
        let mut points: Vec<DVec2> = match object.polygon.as_ref().or(object.polyline.as_ref()) {
            Some(points) => points.iter().map(|&point| point.into()).collect(),
            None if size == DVec2::ZERO => Vec::new(),
            None if object.ellipse => {
                let corner = |index| DVec2::from_angle(TAU * f64::from(index) / f64::from(ELLIPSE_CORNERS));
                (0..ELLIPSE_CORNERS).map(|index| (corner(index) + 1.0) * size / 2.0).collect()
            }
            None if object.capsule => {
                let radius = size.min_element() / 2.0;
                let corner =
                    |index| DVec2::from_angle(TAU * (f64::from(index) + 0.5) / f64::from(ELLIPSE_CORNERS));
                let ends = (0..ELLIPSE_CORNERS).map(corner);
                ends.map(|way| size / 2.0 + way.signum() * (size / 2.0 - radius) + way * radius).collect()
            }
            None => vec![DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)],
        };
        let is_closed = object.polyline.is_none();
        points.extend(points.first().copied().filter(|_| is_closed));
        // It turns on the screen, not on the ground.
        let position = layout.transform_point2(DVec2::new(object.x, object.y));
        let turn = DAffine2::from_angle_translation(object.rotation.unwrap_or(0.0).to_radians(), position);
        Self { points, is_closed }.moved(turn * DAffine2::from_mat2(layout.matrix2))
    }

    pub fn moved(mut self, by: DAffine2) -> Self {
        self.points.iter_mut().for_each(|point| *point = by.transform_point2(*point));
        self
    }

    /// The middle of the box around it, unless it is only a point.
    pub fn middle(&self) -> Option<DVec2> {
        self.extent().map(|[min, max]| min.midpoint(max))
    }

    /// The squares that a shape on the canvas makes solid.
    pub fn squares(mut self, grid: CellGrid, budget: &mut Budget) -> Result<Vec<IVec2>> {
        for point in &mut self.points {
            limits::pixel(*point)?;
            *point = grid.map_pos(*point).0 * f64::from(SQUARES);
        }
        let Some([min, max]) = self.extent() else { return Ok(Vec::new()) };
        let perimeter: f64 = self.edges().map(|[from, to]| from.distance(to)).sum();
        let area = self.edges().map(|[from, to]| from.perp_dot(to)).sum::<f64>().abs() / 2.0;
        let mut squares = Vec::new();
        if self.is_closed {
            budget.spend(((max.y - min.y + 1.0) * (max.x - min.x + self.points.len() as f64)) as u64)?;
            (min.y as i32 - 1..=max.y as i32).for_each(|y| self.fill_row(y, &mut squares));
        }
        // A fence may pass between the squares' middles, and must still hold.
        if !self.is_closed || 2.0 * area < perimeter {
            budget.spend((2.0 * perimeter) as u64)?;
            squares.extend(self.edges().flat_map(trace));
        }
        Ok(squares)
    }

    /// Adds the squares of a row whose middles are inside.
    fn fill_row(&self, y: i32, squares: &mut Vec<IVec2>) {
        let middle = f64::from(y) + 0.5;
        let crossing = self.edges().filter(|[from, to]| (from.y < middle) != (to.y < middle));
        let mut xs: Vec<_> = crossing
            .map(|[from, to]| from.lerp(to, (middle - from.y) / (to.y - from.y)).x.round() as i32)
            .collect();
        xs.sort_unstable();
        squares
            .extend(xs.as_chunks().0.iter().flat_map(|&[start, end]| start..end).map(|x| IVec2::new(x, y)));
    }

    fn edges(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.points.array_windows().copied()
    }

    fn extent(&self) -> Option<[DVec2; 2]> {
        let points = || self.points.iter().copied();
        Some([points().reduce(DVec2::min)?, points().reduce(DVec2::max)?])
    }
}

fn trace([from, to]: [DVec2; 2]) -> impl Iterator<Item = IVec2> {
    let steps = (2.0 * from.distance(to)) as u32 + 1;
    (0..=steps).map(move |step| from.lerp(to, f64::from(step) / f64::from(steps)).floor().as_ivec2())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_capsule_has_round_ends_and_straight_sides() {
        let capsule =
            RawObject { width: Some(40.0), height: Some(10.0), capsule: true, ..RawObject::default() };
        let points = ObjectShape::of(&capsule, DAffine2::IDENTITY).points;
        let from_spine = |point: &DVec2| point.distance(DVec2::new(point.x.clamp(5.0, 35.0), 5.0));
        assert!(points.iter().all(|point| (from_spine(point) - 5.0).abs() < 1e-9));
        assert!(points.iter().any(|point| point.x < 1.0) && points.iter().any(|point| point.x > 39.0));
    }
}
