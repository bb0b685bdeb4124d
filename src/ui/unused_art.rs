//! Tells the user of a window what in their folder of art has no effect.

use std::path::Path;

use super::messages::Messages;
use crate::art::{ArtFolder, Unused};

/// The window shows this many, and the terminal all.
const MAX_SHOWN: usize = 3;

/// What the user has been told, in order, so that a save repeats none of it.
#[derive(Default)]
pub struct UnusedArt(Vec<Unused>);

impl UnusedArt {
    /// Names whatever has become unused since the last call. Loading reports a folder that cannot be read.
    pub fn tell(&mut self, folder: &Path, messages: &mut Messages) {
        let Ok(art) = ArtFolder::open(folder) else { return };
        let news = Vec::from_iter(art.unused().iter().filter(|unused| self.0.binary_search(unused).is_err()));
        for unused in &news {
            eprintln!("note: {unused}");
        }
        for unused in news.iter().take(MAX_SHOWN) {
            messages.notify(unused.to_string());
        }
        if news.len() > MAX_SHOWN {
            messages.notify(format!("The terminal names {} more that are not used", news.len() - MAX_SHOWN));
        }
        self.0 = art.unused().to_vec();
    }
}
