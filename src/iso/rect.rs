//! Rectangles of whole pixels or tiles.

use glam::{DVec2, IVec2};

/// Holds `min`, and ends just before `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The top-left corner.
    pub min: IVec2,
    /// One past the bottom-right corner.
    pub max: IVec2,
}

impl Rect {
    /// A rectangle from its top-left corner and its size.
    pub fn sized(min: IVec2, size: IVec2) -> Self {
        Self { min, max: min + size }
    }

    /// The rectangle that holds only `point`.
    pub fn of_point(point: IVec2) -> Self {
        Self::sized(point, IVec2::ONE)
    }

    /// The least rectangle that holds all that lies between two corners.
    pub fn around(min: DVec2, max: DVec2) -> Self {
        Self { min: min.floor().as_ivec2(), max: max.ceil().as_ivec2() }
    }

    /// The least rectangle that holds this one, enlarged `factor` times about the origin.
    pub fn scaled(self, factor: f64) -> Self {
        Self::around(self.min.as_dvec2() * factor, self.max.as_dvec2() * factor)
    }

    /// Width and height; zero where the corners are crossed.
    pub fn size(self) -> IVec2 {
        (self.max - self.min).max(IVec2::ZERO)
    }

    /// Width times height.
    pub fn area(self) -> u64 {
        self.size().as_u64vec2().element_product()
    }

    /// Whether it holds nothing.
    pub fn is_empty(self) -> bool {
        self.max.cmple(self.min).any()
    }

    /// Whether it holds `point`.
    pub fn contains(self, point: IVec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// What both hold.
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Whether both hold some point.
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The least rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self { min: self.min.min(other.min), max: self.max.max(other.max) },
        }
    }

    /// The same rectangle, moved.
    pub fn shifted(self, by: IVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The same rectangle with a margin on every side.
    pub fn grown(self, margin: i32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// What is left without `hole`, as up to four rectangles that do not overlap.
    pub fn without(self, hole: Self) -> impl Iterator<Item = Self> {
        let Self { min, max } = self;
        let hole = if self.overlaps(hole) { self.intersection(hole) } else { Self { min: max, max } };
        [
            Self { min, max: max.with_y(hole.min.y) },
            Self { min: min.with_y(hole.max.y), max },
            Self { min: min.with_y(hole.min.y), max: hole.max.with_x(hole.min.x) },
            Self { min: hole.min.with_x(hole.max.x), max: max.with_y(hole.max.y) },
        ]
        .into_iter()
        .filter(|part| !part.is_empty())
    }

    /// The whole squares of `side` that it divides into, row by row.
    pub fn blocks(self, side: i32) -> impl Iterator<Item = Self> {
        let places = Self::sized(IVec2::ZERO, self.size() / side).points();
        places.map(move |place| Self::sized(self.min + place * side, IVec2::splat(side)))
    }

    /// The place among [`Self::points`] of a point that it holds.
    #[inline]
    pub fn index_of(self, point: IVec2) -> usize {
        let offset = point - self.min;
        (offset.y * (self.max.x - self.min.x) + offset.x) as usize
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..self.max.y).flat_map(move |y| (self.min.x..self.max.x).map(move |x| IVec2::new(x, y)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_left_covers_each_point_outside_the_hole_once() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut point = || IVec2::new(rng.i32(0..8), rng.i32(0..8));
        for _ in 0..2000 {
            let (whole, hole) = (Rect::sized(point(), point()), Rect::sized(point(), point()));
            for point in whole.grown(2).points() {
                let covers = whole.without(hole).filter(|part| part.contains(point)).count();
                assert_eq!(covers, usize::from(whole.contains(point) && !hole.contains(point)));
            }
        }
    }
}
