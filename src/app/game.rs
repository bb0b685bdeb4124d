//! A ready-made window and game loop, for programs that have none of their own.

use anyhow::Result;
use glam::{DVec2, UVec2};
use winit::event::{MouseButton, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

use super::display::Display;
use super::pointer::{Pointer, zoom_input};
use super::shell::{self, Program};
use super::{KeyNames, WindowOptions};
use crate::sim::{Clock, Simulation};
use crate::view::{Camera, Pick, Sky, View};
use crate::world::{ObjectId, World};

/// Your part of the loop. A closure with the arguments of `tick` is one.
pub trait Game {
    /// Called before each of the world's ticks, 60 times a second. It may replace the world.
    fn tick(&mut self, world: &mut World, view: &mut View, input: &Input);

    /// The object that the camera follows smoothly, if any. Unless this is changed, it is the outlined one.
    fn followed(&self, view: &View) -> Option<ObjectId> {
        view.outlined
    }

    /// Lays out whatever is to be drawn over the world, in each frame.
    fn interface(&mut self, _ui: &mut egui::Ui) {}
}

impl<F: FnMut(&mut World, &mut View, &Input)> Game for F {
    fn tick(&mut self, world: &mut World, view: &mut View, input: &Input) {
        self(world, view, input)
    }
}

/// What the user is doing. Keys are named by their positions on a US keyboard.
#[derive(Clone, Debug)]
pub struct Input {
    /// The keys that are down.
    pub held: Vec<KeyCode>,
    /// Those that have gone down since the last tick, in order and without repeats.
    pub pressed: Vec<KeyCode>,
    /// What has been clicked since then.
    pub clicked: Option<Pick>,
    /// How far the wheel has turned away from the user since then, in notches. A trackpad's slides and
    /// pinches count too: fingers that spread to twice as far apart give 4.
    pub wheel: f64,
    /// The display's pixels for each point. When it changes, the camera's zoom is changed in proportion.
    pub display_scale: f64,
    /// What to call the keys.
    pub names: KeyNames,
}

impl Default for Input {
    fn default() -> Self {
        Self {
            held: Vec::new(),
            pressed: Vec::new(),
            clicked: None,
            wheel: 0.0,
            display_scale: 1.0,
            names: KeyNames::default(),
        }
    }
}

impl Input {
    /// Keeps the world the same size to the eye on a display of another scale.
    fn follow_display(&mut self, scale: f64, camera: &mut Camera) {
        camera.zoom *= scale / self.display_scale;
        self.display_scale = scale;
    }

    /// -1, 0 or 1, as two keys are held.
    pub fn axis(&self, negative: KeyCode, positive: KeyCode) -> f32 {
        f32::from(self.held.contains(&positive)) - f32::from(self.held.contains(&negative))
    }
}

struct Running<'a, G> {
    title: &'a str,
    game: G,
    world: World,
    view: View,
    input: Input,
    simulation: Simulation,
    clock: Clock,
    pointer: Pointer,
}

/// Opens a window on `world`, ticks it and draws it, and returns when the window is closed.
///
/// The view starts at noon over the map's start, with the display's scale as its zoom.
pub fn run(title: &str, world: World, game: impl Game) -> Result<()> {
    let view =
        View { sky: Some(Sky::NOON), ..View::new(Camera::new(world.map().start, UVec2::new(1280, 720))) };
    let (input, simulation, clock, pointer) = Default::default();
    let running = Running { title, game, world, view, input, simulation, clock, pointer };
    shell::run(shell::event_loop()?, running, &WindowOptions::default())
}

impl<G: Game> Program for Running<'_, G> {
    fn event(&mut self, event: WindowEvent, is_taken: bool, display: &mut Display) {
        let input = &mut self.input;
        let scale = display.screen.scale();
        match event {
            WindowEvent::Focused(false) => input.held.clear(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                let PhysicalKey::Code(key) = event.physical_key else { return };
                input.names.learn_from(&event);
                input.held.retain(|&held| held != key);
                if event.state.is_pressed() && !display.overlay.has_keyboard() {
                    input.held.push(key);
                    input.pressed.push(key);
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer.move_to(DVec2::new(position.x, position.y), scale);
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } if !is_taken => {
                match state.is_pressed() {
                    true => self.pointer.press(),
                    false => {
                        input.clicked = self
                            .pointer
                            .release()
                            .and_then(|pixel| display.renderer.pick(&self.world, pixel, |_| true))
                    }
                }
            }
            _ if !is_taken && let Some(zoom) = zoom_input(&event, scale) => input.wheel += zoom.notches(),
            _ => {}
        }
    }

    fn frame(&mut self, display: &mut Display) -> Result<()> {
        let image = display.acquire()?;
        let Self { game, world, view, input, .. } = self;
        let step = self.clock.step(false);
        view.camera.size = if image.is_some() { display.screen.size() } else { view.camera.size };
        input.follow_display(display.screen.scale(), &mut view.camera);
        for () in step.ticks() {
            game.tick(world, view, input);
            *input = Input { pressed: Vec::new(), clicked: None, wheel: 0.0, ..std::mem::take(input) };
            self.simulation.tick(world);
        }
        // A hidden game goes on, since its server does.
        let Some(image) = image else { return Ok(()) };
        if let Some((position, object)) =
            game.followed(view).and_then(|id| world.position_at(id, step.blend).zip(world.get(id)))
        {
            view.camera.look_at(position, object.z);
        }
        view.camera.zoom = view.camera.zoom.clamp(*Camera::ZOOMS.start(), *Camera::ZOOMS.end());
        view.blend = step.blend;
        display.renderer.draw(world, view, &image.texture.create_view(&Default::default()))?;
        // Only a first frame is worth waiting for, unless the game asks again.
        view.complete = false;
        display.overlay.lay_out(&display.screen, |ui| game.interface(ui));
        display.present(image);
        display.set_title(self.title.into());
        display.request_frame();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_games_zoom_follows_the_display_and_keeps_what_the_game_made_of_it() {
        let mut input = Input::default();
        let mut camera = Camera::new(Default::default(), UVec2::ONE);
        input.follow_display(2.0, &mut camera);
        input.follow_display(2.0, &mut camera);
        assert_eq!(camera.zoom, 2.0);
        camera.zoom /= 4.0;
        input.follow_display(1.5, &mut camera);
        assert_eq!(camera.zoom, 0.375);
    }
}
