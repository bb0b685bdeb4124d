//! A set of square cells within a part of the screen or the canvas.

use glam::IVec2;

use crate::iso::Rect;

/// A cell's side is 2 to this power, in pixels or texels.
const CELL_SHIFT: i32 = 4;

/// Marks rectangles, however many and however they overlap, and gives them back as few that do not.
#[derive(Default)]
pub(super) struct CellSet {
    /// In cells.
    area: Rect,
    marks: Vec<bool>,
    /// The marks before the last move, kept for their memory.
    spare: Vec<bool>,
    count: usize,
}

impl CellSet {
    /// Moves to the cells under `pixels`, with none marked.
    pub fn reset(&mut self, pixels: Rect) {
        self.area = cells_under(pixels);
        self.count = 0;
        self.marks.clear();
        // Room for any alignment, so that scrolling allocates nothing.
        self.marks.reserve(((pixels.size() >> CELL_SHIFT) + 2i32).element_product() as usize);
        self.marks.resize(self.area.area() as usize, false);
    }

    /// Moves to the cells under `pixels`, and keeps the marks of those that stay.
    pub fn scroll_to(&mut self, pixels: Rect) {
        let last_area = self.area;
        let kept =
            if self.is_empty() { Rect::default() } else { last_area.intersection(cells_under(pixels)) };
        std::mem::swap(&mut self.marks, &mut self.spare);
        self.reset(pixels);
        for cell in kept.points() {
            self.set(cell, self.spare[last_area.index_of(cell)]);
        }
    }

    /// Moves to the cells under `pixels`, and marks what `moved` makes of each cell that was marked.
    pub fn remap(&mut self, pixels: Rect, moved: impl Fn(Rect) -> Rect) {
        let last_area = self.area;
        std::mem::swap(&mut self.marks, &mut self.spare);
        self.reset(pixels);
        for cell in last_area.points() {
            if self.spare[last_area.index_of(cell)] {
                self.mark(moved(pixels_of(Rect::of_point(cell))));
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Marks every cell that `pixels` touches.
    pub fn mark(&mut self, pixels: Rect) {
        for cell in cells_under(pixels).intersection(self.area).points() {
            self.set(cell, true);
        }
    }

    /// Whether the cell of a pixel is marked.
    pub fn contains(&self, pixel: IVec2) -> bool {
        self.has(pixel >> CELL_SHIFT)
    }

    /// The pixels of each marked cell.
    pub fn cells(&self) -> impl Iterator<Item = Rect> {
        let area = if self.is_empty() { Rect::default() } else { self.area };
        area.points().filter(|&cell| self.has(cell)).map(|cell| pixels_of(Rect::of_point(cell)))
    }

    /// The parts of `pixels` that lie in marked cells, or else in unmarked ones.
    pub fn parts(&self, pixels: Rect, marked: bool, mut take: impl FnMut(Rect)) {
        let cells = cells_under(pixels);
        let is_wanted = |x, y| self.has(IVec2::new(x, y)) == marked;
        if cells.points().all(|cell| is_wanted(cell.x, cell.y)) {
            return take(pixels);
        }
        for y in cells.min.y..cells.max.y {
            let mut start = cells.min.x;
            for end in (cells.min.x..=cells.max.x).filter(|&x| x == cells.max.x || !is_wanted(x, y)) {
                if start < end {
                    let run = Rect { min: IVec2::new(start, y), max: IVec2::new(end, y + 1) };
                    take(pixels_of(run).intersection(pixels));
                }
                start = end + 1;
            }
        }
    }

    /// Unmarks the cells that lie wholly in `pixels`.
    pub fn unmark(&mut self, pixels: Rect) {
        let inside = Rect { min: -(-pixels.min >> CELL_SHIFT), max: pixels.max >> CELL_SHIFT };
        for cell in inside.intersection(self.area).points() {
            self.set(cell, false);
        }
    }

    /// Unmarks about `budget` pixels' worth of cells, from the middle rows outward, and gives them in rectangles.
    pub fn drain(&mut self, budget: u64, mut take: impl FnMut(Rect)) {
        let Rect { min, max } = self.area;
        let mut cells_left = budget.div_ceil(1 << (2 * CELL_SHIFT));
        let middle = min.y + (max.y - min.y) / 2;
        for y in (middle..max.y).chain((min.y..middle).rev()) {
            for x in min.x..max.x {
                if self.is_empty() || cells_left == 0 {
                    return;
                }
                if self.has(IVec2::new(x, y)) {
                    let block = self.block_from(IVec2::new(x, y), cells_left);
                    cells_left = cells_left.saturating_sub(block.area());
                    self.unmark(pixels_of(block));
                    take(pixels_of(block));
                }
            }
        }
    }

    /// Marked cells from `first` rightward, and then up and down by turns until there are `budget` of them.
    fn block_from(&self, first: IVec2, budget: u64) -> Rect {
        let is_full = |block: Rect, y| (block.min.x..block.max.x).all(|x| self.has(IVec2::new(x, y)));
        let mut block = Rect::of_point(first);
        while self.has(block.max.with_y(first.y)) {
            block.max.x += 1;
        }
        while block.area() < budget {
            let before = block;
            block.min.y -= i32::from(is_full(block, block.min.y - 1));
            block.max.y += i32::from(block.area() < budget && is_full(block, block.max.y));
            if block == before {
                break;
            }
        }
        block
    }

    fn has(&self, cell: IVec2) -> bool {
        self.area.contains(cell) && self.marks[self.area.index_of(cell)]
    }

    fn set(&mut self, cell: IVec2, is_marked: bool) {
        let was_marked = std::mem::replace(&mut self.marks[self.area.index_of(cell)], is_marked);
        self.count = self.count + usize::from(is_marked) - usize::from(was_marked);
    }
}

fn cells_under(pixels: Rect) -> Rect {
    if pixels.is_empty() {
        return Rect::default();
    }
    Rect { min: pixels.min >> CELL_SHIFT, max: -(-pixels.max >> CELL_SHIFT) }
}

fn pixels_of(cells: Rect) -> Rect {
    Rect { min: cells.min << CELL_SHIFT, max: cells.max << CELL_SHIFT }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_marked_comes_back_once_however_it_is_asked_for() {
        let mut rng = fastrand::Rng::with_seed(1);
        let area = Rect::default().grown(96);
        for _ in 0..100 {
            let mut point = |least, most| IVec2::new(rng.i32(least..most), rng.i32(least..most));
            let rects = [(); 6].map(|()| Rect::sized(point(-120, 90), point(1, 70)));
            let mut set = CellSet::default();
            set.reset(area.grown(64));
            rects[1..].iter().for_each(|&rect| set.mark(rect));
            set.scroll_to(area);

            let [mut inside, mut outside, mut drained] = [const { Vec::new() }; 3];
            set.parts(rects[0], true, |part| inside.push(part));
            set.parts(rects[0], false, |part| outside.push(part));
            while !set.is_empty() {
                set.drain(3000, |block| drained.push(block));
            }
            for pixel in area.points().step_by(7) {
                let cell = pixels_of(Rect::of_point(pixel >> CELL_SHIFT));
                let is_marked = rects[1..].iter().any(|rect| rect.overlaps(cell));
                let is_asked = rects[0].contains(pixel);
                let covers = |parts: &Vec<Rect>| parts.iter().filter(|part| part.contains(pixel)).count();
                let expected = [is_marked && is_asked, !is_marked && is_asked, is_marked];
                assert_eq!([&inside, &outside, &drained].map(covers), expected.map(usize::from));
            }
        }
    }
}
