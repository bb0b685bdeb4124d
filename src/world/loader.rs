//! Makes regions on threads of its own.

use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, unbounded};
use rayon::{ThreadPool, ThreadPoolBuilder};
use rustc_hash::FxHashSet;

use super::Region;
use crate::iso::RegionCoord;
use crate::map::Map;

/// Few enough that a change of course is not stuck behind a queue of regions that nobody wants.
const MOST_PENDING: usize = 24;

/// A pool apart from the tick's, so that a frame never waits behind a region being made.
pub(super) struct Loader {
    pool: Option<ThreadPool>,
    pending: FxHashSet<RegionCoord>,
    finished: (Sender<Region>, Receiver<Region>),
}

impl Default for Loader {
    fn default() -> Self {
        Self { pool: None, pending: FxHashSet::default(), finished: unbounded() }
    }
}

impl Loader {
    /// Starts on a region, unless it is under way or the queue is full.
    pub fn request(&mut self, map: &Arc<Map>, coord: RegionCoord) {
        if map.source.is_none() {
            return;
        }
        let pool = self.pool.get_or_insert_with(|| {
            let builder = ThreadPoolBuilder::new()
                .num_threads(rayon::current_num_threads().div_ceil(4))
                .thread_name(|index| format!("regions-{index}"))
                // So that ticks come first. Where that is refused, it still works.
                .start_handler(|_| drop(thread_priority::ThreadPriority::Min.set_for_current()));
            builder.build().expect("the system can start a thread")
        });
        if self.pending.len() < MOST_PENDING && self.pending.insert(coord) {
            let (map, finished) = (Arc::clone(map), self.finished.0.clone());
            pool.spawn_fifo(move || {
                // Sending fails only when the world has been dropped.
                drop(finished.send(Region::make(&map, coord)));
                // However low its priority, a thread that has a core keeps it for a whole time slice.
                std::thread::yield_now();
            });
        }
    }

    /// Makes sure that no region now under way is ever collected.
    pub fn cancel(&mut self) {
        self.pending.clear();
        self.finished = unbounded();
    }

    pub fn is_busy(&self) -> bool {
        !self.pending.is_empty()
    }

    /// A finished region, if there is one.
    pub fn collect(&mut self) -> Option<Region> {
        let region = self.finished.1.try_recv().ok()?;
        self.pending.remove(&region.coord);
        Some(region)
    }
}
