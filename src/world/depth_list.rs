//! A region's objects, doubly linked from nearest to farthest.
//!
//! Links are slots of the region's own arrays, and only [`super::Region`] changes them. The order
//! buys speed and never decides the picture, so it may go stale: each repair is one step of an
//! insertion sort that picks up where the last one stopped.

const NONE: u32 = u32::MAX;

/// The most links that one repair follows to find a node out of place, and again to move it.
pub const REPAIR_REACH: usize = 256;

/// The links between a region's slots.
#[derive(Clone, Debug)]
pub struct DepthList {
    next: Vec<u32>,
    previous: Vec<u32>,
    head: u32,
    tail: u32,
    /// The next node to compare with the one before it.
    cursor: u32,
    /// A node that the last repair could not carry all the way.
    carried: u32,
}

impl Default for DepthList {
    fn default() -> Self {
        Self { next: Vec::new(), previous: Vec::new(), head: NONE, tail: NONE, cursor: NONE, carried: NONE }
    }
}

impl DepthList {
    /// The slots, nearest first.
    pub fn walk(&self) -> impl Iterator<Item = usize> {
        let mut at = self.head as usize;
        std::iter::from_fn(move || {
            let next = *self.next.get(at)?;
            Some(std::mem::replace(&mut at, next as usize))
        })
    }

    /// The nearest and farthest slots, and so on inward until they meet. Each step of a walk waits
    /// for memory, and these two wait together.
    pub(crate) fn walk_inward(&self) -> impl Iterator<Item = [u32; 2]> {
        let (next, previous) = (&self.next[..], &self.previous[..]);
        // Read in array order first, the links are all in the cache.
        std::hint::black_box(next.iter().zip(previous).step_by(16).fold(0, |all, (a, b)| all ^ a ^ b));
        let mut ends = [self.head, self.tail];
        (0..next.len().div_ceil(2)).map(move |_| {
            let inward = [next[ends[0] as usize], previous[ends[1] as usize]];
            std::mem::replace(&mut ends, inward)
        })
    }

    /// Touches the links that taking a slot out will change.
    pub(super) fn touch(&self, slot: usize) -> u32 {
        let (before, after) = (self.previous[slot] as usize, self.next[slot] as usize);
        self.next.get(before).unwrap_or(&0) ^ self.previous.get(after).unwrap_or(&0)
    }

    /// The slot that the last repair moved, or else last looked at.
    pub fn being_repaired(&self) -> Option<usize> {
        (self.carried != NONE).then_some(self.carried as usize)
    }

    /// Whether the links form one chain through every slot, the same in both directions.
    pub fn is_sound(&self) -> bool {
        let len = self.next.len();
        let mut before = NONE;
        let linked_back = |&slot: &usize| self.previous[slot] == std::mem::replace(&mut before, slot as u32);
        self.walk().take(len + 1).take_while(linked_back).count() == len
            && self.tail == before
            && self.next.get(before as usize).is_none_or(|&after_last| after_last == NONE)
            && [self.head, self.cursor, self.carried]
                .iter()
                .all(|&node| node == NONE || (node as usize) < len)
    }

    pub(super) fn reserve(&mut self, extra: usize) {
        self.next.reserve_exact(extra);
        self.previous.reserve_exact(extra);
    }

    /// Adds a last slot, linked at the head: searching for its place would cost far more than it saves.
    pub(super) fn push(&mut self) {
        let node = self.next.len() as u32;
        self.next.push(NONE);
        self.previous.push(NONE);
        self.link_after(NONE, node);
    }

    /// Drops the last slot.
    pub(super) fn pop(&mut self) {
        let node = self.next.len() as u32 - 1;
        if self.cursor == node {
            self.cursor = self.next[node as usize];
        }
        if self.carried == node {
            self.carried = NONE;
        }
        self.unlink(node);
        self.next.pop();
        self.previous.pop();
    }

    /// Follows two objects that exchange slots, keeping their order.
    pub(super) fn swap_slots(&mut self, a: usize, b: usize) {
        let renamed = |node: u32| match node as usize {
            slot if slot == a => b as u32,
            slot if slot == b => a as u32,
            _ => node,
        };
        let links = [a, b].map(|slot| [self.previous[slot], slot as u32, self.next[slot]].map(renamed));
        for [before, node, after] in links {
            self.join(before, node);
            self.join(node, after);
        }
        (self.cursor, self.carried) = (renamed(self.cursor), renamed(self.carried));
    }

    /// Links every slot afresh, in order.
    pub(super) fn sort(&mut self, depth: impl Fn(usize) -> f32) {
        let mut order: Vec<_> = (0..self.next.len()).map(|slot| (depth(slot), slot as u32)).collect();
        radsort::sort_by_key(&mut order, |&(depth, _)| -depth);
        let mut before = NONE;
        for (_, node) in order {
            self.join(std::mem::replace(&mut before, node), node);
        }
        self.join(before, NONE);
        (self.cursor, self.carried) = (NONE, NONE);
    }

    /// Moves at most one node toward its right place, and says whether it did.
    pub(super) fn repair(&mut self, depth: impl Fn(usize) -> f32) -> bool {
        let is_nearer = |node: u32, than: u32| than != NONE && depth(node as usize) > depth(than as usize);
        let mut node = std::mem::replace(&mut self.carried, NONE);
        for _ in 0..=REPAIR_REACH.min(self.next.len()) {
            if node != NONE && is_nearer(node, self.previous[node as usize]) {
                let mut after = self.previous[node as usize];
                for _ in 0..REPAIR_REACH {
                    if !is_nearer(node, after) {
                        break;
                    }
                    after = self.previous[after as usize];
                }
                self.unlink(node);
                self.link_after(after, node);
                self.carried = node;
                return true;
            }
            node = if self.cursor == NONE { self.head } else { self.cursor };
            self.cursor = self.next.get(node as usize).copied().unwrap_or(NONE);
        }
        // The last node taken from the cursor has not been compared yet.
        self.carried = node;
        false
    }

    fn unlink(&mut self, node: u32) {
        self.join(self.previous[node as usize], self.next[node as usize]);
    }

    fn link_after(&mut self, before: u32, node: u32) {
        let after = self.next.get(before as usize).copied().unwrap_or(self.head);
        self.join(before, node);
        self.join(node, after);
    }

    fn join(&mut self, before: u32, after: u32) {
        *self.next.get_mut(before as usize).unwrap_or(&mut self.head) = after;
        *self.previous.get_mut(after as usize).unwrap_or(&mut self.tail) = before;
    }
}
