//! A bit for each pixel of the screen, which says whether something opaque has covered it.

use glam::IVec2;

use crate::iso::Rect;

/// A mask's row is one word, and the screen is kept in strips as wide.
pub(super) const WORD: i32 = 64;

#[derive(Default)]
pub(super) struct Coverage {
    screen: IVec2,
    /// Strip after strip, each from top to bottom, with a spare strip on either side.
    words: Vec<u64>,
}

/// The rows of a mask that are on screen, and the two strips that they straddle.
struct Overlap<'a> {
    first_row: i32,
    rows: &'a [u64],
    left: &'a mut [u64],
    right: &'a mut [u64],
    shift: u32,
}

impl Coverage {
    pub fn clear(&mut self, screen: IVec2) {
        self.screen = screen;
        self.words.clear();
        self.words.resize(((screen.x / WORD + 3) * screen.y) as usize, 0);
    }

    /// The rectangle of a mask around those of its pixels that are not covered.
    #[inline(always)]
    pub fn showing(&mut self, corner: IVec2, mask: &[u64]) -> Option<Rect> {
        let Overlap { first_row, rows, left, right, shift } = self.overlap(corner, mask)?;
        let showing = rows
            .iter()
            .zip(left.iter().zip(right.iter()))
            .map(|(row, (left, right))| row & !(left >> shift | right << 1 << (63 - shift)));
        let columns = showing.clone().fold(0, |all, row| all | row);
        let top = showing.clone().position(|row| row != 0)? as i32;
        let bottom = showing.clone().rposition(|row| row != 0)? as i32 + 1;
        Some(Rect {
            min: IVec2::new(columns.trailing_zeros() as i32, first_row + top),
            max: IVec2::new(WORD - columns.leading_zeros() as i32, first_row + bottom),
        })
    }

    #[inline(always)]
    pub fn cover(&mut self, corner: IVec2, mask: &[u64]) {
        let Some(Overlap { rows, left, right, shift, .. }) = self.overlap(corner, mask) else { return };
        for (row, (left, right)) in rows.iter().zip(left.iter_mut().zip(right)) {
            (*left, *right) = (*left | row << shift, *right | row >> 1 >> (63 - shift));
        }
    }

    #[inline(always)]
    fn overlap<'a>(&'a mut self, corner: IVec2, mask: &'a [u64]) -> Option<Overlap<'a>> {
        let (top, bottom) = (corner.y.max(0), (corner.y + mask.len() as i32).min(self.screen.y));
        if top >= bottom || corner.x <= -WORD || corner.x >= self.screen.x {
            return None;
        }
        let first = (corner.x.div_euclid(WORD) + 1) * self.screen.y + top;
        let (left, right) = self.words[first as usize..].split_at_mut(self.screen.y as usize);
        let rows = &mask[(top - corner.y) as usize..(bottom - corner.y) as usize];
        let (left, right) = (&mut left[..rows.len()], &mut right[..rows.len()]);
        Some(Overlap {
            first_row: top - corner.y,
            rows,
            left,
            right,
            shift: corner.x.rem_euclid(WORD) as u32,
        })
    }
}
