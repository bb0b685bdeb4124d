//! The explorer's rules: a player, a camera, and what there is to do. It knows no window, so
//! `render`, `bench` and the tests play too.

mod clicking;
mod crowd;
mod explorer;
mod floor_plan;
mod interaction;
mod journal;
mod lore;
mod overrides;
mod rig;
mod setting;
mod walker;
mod zoom;

pub use crowd::MOST_CREATURES;
pub use explorer::{Explorer, Preferences, WallMode};
pub use journal::{Discovery, Journal};
pub use lore::{adventurer_title, describe};
pub use overrides::Overrides;
pub use rig::Rig;
pub use setting::{Loaded, Place, Setting};
pub use walker::Stride;
pub use zoom::ZoomInput;
