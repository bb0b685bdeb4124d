//! The rules, the levels, and a solver.

use std::collections::{HashSet, VecDeque};

use quadscroll::glam::IVec2;
use quadscroll::iso::Rect;
use quadscroll::map::Side;

/// A level, drawn with two characters to a tile. `E` is the gap that is the exit.
pub struct Maze {
    rows: Vec<&'static [u8]>,
}

/// Where the two stand between turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub theseus: IVec2,
    pub minotaur: IVec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Escaped,
    Caught,
}

/// A step, or `None` to pass.
pub type Move = Option<Side>;

impl Maze {
    /// From the easiest to the hardest.
    pub fn all() -> Vec<Self> {
        let lines: Vec<_> = include_str!("levels.txt").lines().map(str::as_bytes).collect();
        lines.split(|line| line.is_empty()).map(|rows| Self { rows: rows.to_vec() }).collect()
    }

    pub fn tiles(&self) -> Rect {
        Rect::sized(IVec2::ZERO, IVec2::new(self.rows[0].len() as i32, self.rows.len() as i32) / 2)
    }

    pub fn start(&self) -> State {
        let find = |letter| self.tiles().points().find(|&tile| self.letter(2 * tile + 1) == letter);
        let [theseus, minotaur] = b"TM".map(|letter| find(letter).expect("every level has both"));
        State { theseus, minotaur }
    }

    pub fn has_wall(&self, tile: IVec2, side: Side) -> bool {
        b"-|".contains(&self.letter(2 * tile + 1 + side.step()))
    }

    /// The last tile of the way out, and its open side.
    pub fn exit(&self) -> (IVec2, Side) {
        let mut edges = self.tiles().points().flat_map(|tile| Side::ALL.map(|side| (tile, side)));
        edges
            .find(|&(tile, side)| self.letter(2 * tile + 1 + side.step()) == b'E')
            .expect("every level has an exit")
    }

    pub fn outcome(&self, state: State) -> Option<Outcome> {
        let has_escaped = !self.tiles().contains(state.theseus);
        has_escaped
            .then_some(Outcome::Escaped)
            .or((state.theseus == state.minotaur).then_some(Outcome::Caught))
    }

    /// The state after Theseus's move and after each of the Minotaur's two; `None` if a wall is in the way.
    pub fn turn(&self, state: State, step: Move) -> Option<[State; 3]> {
        if self.outcome(state).is_some() || step.is_some_and(|side| self.has_wall(state.theseus, side)) {
            return None;
        }
        let moved = State { theseus: state.theseus + step.map_or(IVec2::ZERO, Side::step), ..state };
        let chased = self.chase(moved);
        Some([moved, chased, self.chase(chased)])
    }

    /// A shortest way out.
    pub fn solve(&self, from: State) -> Option<Vec<Move>> {
        let (mut seen, mut queue) = (HashSet::from([from]), VecDeque::from([(from, Vec::new())]));
        while let Some((state, moves)) = queue.pop_front() {
            if self.outcome(state) == Some(Outcome::Escaped) {
                return Some(moves);
            }
            for step in Side::ALL.map(Some).into_iter().chain([None]) {
                if let Some([.., next]) = self.turn(state, step).filter(|&[.., next]| seen.insert(next)) {
                    queue.push_back((next, [&moves[..], &[step]].concat()));
                }
            }
        }
        None
    }

    /// One step closer: along x if it can, otherwise along y, and otherwise none.
    fn chase(&self, state: State) -> State {
        let State { theseus, minotaur } = state;
        let helps = |side: &Side| side.step().dot(theseus - minotaur) > 0 && !self.has_wall(minotaur, *side);
        let side = [Side::East, Side::West, Side::South, Side::North].into_iter().find(helps);
        State {
            minotaur: minotaur
                + side.filter(|_| self.outcome(state).is_none()).map_or(IVec2::ZERO, Side::step),
            theseus,
        }
    }

    fn letter(&self, at: IVec2) -> u8 {
        self.rows.get(at.y as usize).and_then(|row| row.get(at.x as usize)).copied().unwrap_or(b' ')
    }
}
