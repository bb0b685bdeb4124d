//! What egui draws over the world.

mod hud;

pub use hud::Hud;
