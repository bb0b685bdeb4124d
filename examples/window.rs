//! A window on the generated world, with someone to walk about in it: `cargo run --release --example window`.

use quadscroll::app::{self, Input, KeyCode};
use quadscroll::glam::Vec2;
use quadscroll::world::Focus;
use quadscroll::{Map, Object, View, World};

const TILES_A_SECOND: f32 = 4.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new(Map::generate(1)?);
    let kind = world.map().kinds.find("player").ok_or("the art has no player")?;
    let player = world.spawn(Object::new(kind, world.map().start))?;
    world.set_focus(Focus::On(player));

    app::run(
        "Arrows walk, and the wheel zooms",
        world,
        |world: &mut World, view: &mut View, input: &Input| {
            let right = input.axis(KeyCode::ArrowLeft, KeyCode::ArrowRight);
            let down = input.axis(KeyCode::ArrowUp, KeyCode::ArrowDown);
            // The map's x axis runs down and right on screen, and its y axis down and left.
            let way = Vec2::new(down + right, down - right).normalize_or_zero();
            world.steer(player, way * TILES_A_SECOND).expect("the player is never removed");

            view.outlined = Some(player);
            view.camera.zoom *= (input.wheel / 4.0).exp2();
        },
    )?;
    Ok(())
}
