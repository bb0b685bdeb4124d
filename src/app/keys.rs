//! The one table of keys. They are bound by position, so WASD is ZQSD on an AZERTY keyboard.

use glam::Vec2;
use winit::keyboard::{KeyCode, PhysicalKey};

/// Each key, and the way on screen that it walks.
const BINDINGS: [(KeyCode, Vec2); 12] = [
    (KeyCode::KeyW, Vec2::NEG_Y),
    (KeyCode::KeyA, Vec2::NEG_X),
    (KeyCode::KeyS, Vec2::Y),
    (KeyCode::KeyD, Vec2::X),
    (KeyCode::ArrowUp, Vec2::NEG_Y),
    (KeyCode::ArrowLeft, Vec2::NEG_X),
    (KeyCode::ArrowDown, Vec2::Y),
    (KeyCode::ArrowRight, Vec2::X),
    (KeyCode::Numpad8, Vec2::NEG_Y),
    (KeyCode::Numpad4, Vec2::NEG_X),
    (KeyCode::Numpad2, Vec2::Y),
    (KeyCode::Numpad6, Vec2::X),
];

pub struct Keys {
    held: [bool; BINDINGS.len()],
    legend: Vec<(String, &'static str)>,
}

impl Default for Keys {
    fn default() -> Self {
        Self {
            held: Default::default(),
            legend: vec![("WASD, arrows".into(), "walk"), ("wheel".into(), "zoom")],
        }
    }
}

impl Keys {
    pub fn handle(&mut self, key: PhysicalKey, pressed: bool) {
        if let Some(index) = BINDINGS.iter().position(|&(code, _)| key == code) {
            self.held[index] = pressed;
        }
    }

    pub fn release_all(&mut self) {
        self.held.fill(false);
    }

    /// The way on screen that the held keys add up to.
    pub fn direction(&self) -> Vec2 {
        let held = BINDINGS.iter().zip(self.held).filter(|&(_, held)| held);
        held.map(|(&(_, way), _)| way).sum::<Vec2>().clamp(Vec2::NEG_ONE, Vec2::ONE)
    }

    pub fn legend(&self) -> &[(String, &'static str)] {
        &self.legend
    }
}
