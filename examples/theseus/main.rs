//! Theseus and the Minotaur, on quadscroll's public API alone: `cargo run --release --example theseus`.
//! Add `--features sound` to hear it.
//!
//! The puzzle is Robert Abbott's, and Toby Nelson made it a computer game. These levels are our own.

mod controls;
mod game;
mod maze;
mod panel;
mod scene;
mod sound;
#[cfg(test)]
mod tests;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (game, world) = game::Theseus::new(sound::Speaker::open())?;
    Ok(quadscroll::app::run("Theseus and the Minotaur", world, game)?)
}
