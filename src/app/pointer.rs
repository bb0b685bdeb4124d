//! Tells a click from a drag.

use glam::DVec2;
use winit::event::MouseScrollDelta;

use crate::iso::ScreenPos;
use crate::ui::{CLICK_SLACK, POINTS_PER_NOTCH};

/// `scale` is the display's pixels for each point.
pub fn notches(delta: MouseScrollDelta, scale: f64) -> f64 {
    match delta {
        MouseScrollDelta::LineDelta(_, lines) => lines.into(),
        MouseScrollDelta::PixelDelta(pixels) => pixels.y / scale / f64::from(POINTS_PER_NOTCH),
    }
}

#[derive(Default)]
pub struct Pointer {
    /// `None` outside the window.
    pub position: Option<ScreenPos>,
    press: Option<Press>,
}

enum Press {
    Still { at: DVec2 },
    Dragging { last: DVec2 },
}

impl Pointer {
    /// Notes a move, and gives how far it drags, if it does.
    pub fn move_to(&mut self, position: DVec2, scale: f64) -> Option<DVec2> {
        self.position = Some(ScreenPos(position));
        let from = match self.press.as_ref()? {
            Press::Still { at } => {
                Some(*at).filter(|at| at.distance(position) > f64::from(CLICK_SLACK) * scale)?
            }
            Press::Dragging { last } => *last,
        };
        self.press = Some(Press::Dragging { last: position });
        Some(position - from)
    }

    pub fn press(&mut self) {
        self.press = self.position.map(|position| Press::Still { at: position.0 });
    }

    /// Gives where the click was, if it was one.
    pub fn release(&mut self) -> Option<ScreenPos> {
        let Press::Still { at } = self.press.take()? else { return None };
        Some(ScreenPos(at))
    }
}
