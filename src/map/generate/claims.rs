//! Which ground is already taken.

use super::shape::Shape;
use crate::iso::Rect;

/// The side of a bucket, as a power of two tiles.
const BUCKET_BITS: i32 = 2;

/// What ground is taken for, from the weakest claim to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    /// A yard, a field, a square or a clearing: only what belongs there may stand in it.
    Plot,
    /// A road or a doorway: only creatures may stand in it.
    Way,
    /// Something stands on it.
    Body,
}

/// A piece of taken ground.
pub type Claim = (Shape, Use);

/// The claims that touch some tiles, in buckets.
pub struct Claims {
    span: Rect,
    buckets: Vec<Vec<u32>>,
    all: Vec<Claim>,
}

impl Claims {
    /// None yet, for these tiles.
    pub fn new(tiles: Rect) -> Self {
        let span = buckets_of(tiles);
        Self { span, buckets: vec![Vec::new(); span.area() as usize], all: Vec::new() }
    }

    /// Takes some ground.
    pub fn add(&mut self, shape: Shape, purpose: Use) {
        for bucket in buckets_under(self.span, shape) {
            self.buckets[bucket].push(self.all.len() as u32);
        }
        self.all.push((shape, purpose));
    }

    /// Takes the ground that `other` took, as far as it touches these tiles.
    pub fn merge(&mut self, other: &Self) {
        for &(shape, purpose) in &other.all {
            if buckets_of(shape.tiles()).overlaps(self.span) {
                self.add(shape, purpose);
            }
        }
    }

    /// Whether `shape` overlaps no claim that is as strong as `weakest`.
    pub fn is_free(&self, shape: Shape, weakest: Use) -> bool {
        buckets_under(self.span, shape)
            .flat_map(|bucket| &self.buckets[bucket])
            .map(|&index| self.all[index as usize])
            .all(|(taken, purpose)| purpose < weakest || taken.gap(shape) >= 0.0)
    }
}

fn buckets_of(tiles: Rect) -> Rect {
    Rect { min: tiles.min >> BUCKET_BITS, max: ((tiles.max - 1) >> BUCKET_BITS) + 1 }
}

fn buckets_under(span: Rect, shape: Shape) -> impl Iterator<Item = usize> {
    let touched = buckets_of(shape.tiles()).intersection(span);
    touched.points().map(move |bucket| span.index_of(bucket))
}
