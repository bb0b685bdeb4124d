//! Undo and redo, as whole documents that share what they have in common.

use std::collections::VecDeque;

use crate::map::file::Document;

/// Past this much memory the oldest steps are forgotten, though never the last.
const MOST_BYTES: usize = 256 << 20;

#[derive(Default)]
pub(super) struct History {
    /// Oldest first, each with the memory that it costs.
    past: VecDeque<(Document, usize)>,
    future: Vec<(Document, usize)>,
}

impl History {
    pub fn record(&mut self, before: Document, after: &Document) {
        let bytes = before.bytes_beside(after);
        self.future.clear();
        self.past.push_back((before, bytes));
        let mut total: usize = self.past.iter().map(|(_, bytes)| bytes).sum();
        while total > MOST_BYTES && self.past.len() > 1 {
            total -= self.past.pop_front().map_or(0, |(_, bytes)| bytes);
        }
    }

    pub fn undo(&mut self, current: &Document) -> Option<Document> {
        let (document, bytes) = self.past.pop_back()?;
        self.future.push((current.clone(), bytes));
        Some(document)
    }

    pub fn redo(&mut self, current: &Document) -> Option<Document> {
        let (document, bytes) = self.future.pop()?;
        self.past.push_back((current.clone(), bytes));
        Some(document)
    }

    pub fn can_undo_and_redo(&self) -> [bool; 2] {
        [!self.past.is_empty(), !self.future.is_empty()]
    }
}
