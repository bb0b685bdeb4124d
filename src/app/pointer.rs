//! Tells a click from a drag, and reads the wheel and the trackpad.

use glam::DVec2;
use winit::event::{MouseScrollDelta, WindowEvent};

use crate::iso::ScreenPos;
use crate::play::ZoomInput;
use crate::ui::CLICK_SLACK;

/// The zoom that an event asks for, if it is of that sort. `scale` is the display's pixels for each point.
pub fn zoom_input(event: &WindowEvent, scale: f64) -> Option<ZoomInput> {
    match *event {
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, lines), .. } => {
            Some(ZoomInput::Wheel(lines.into()))
        }
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
            Some(ZoomInput::Slide(pixels.y / scale))
        }
        // As egui reads it for the editor. Opposite pinches then cancel out.
        WindowEvent::PinchGesture { delta, .. } => Some(ZoomInput::Pinch(delta.exp())),
        _ => None,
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

#[cfg(test)]
mod tests {
    use winit::event::{DeviceId, TouchPhase};

    use super::*;

    #[test]
    fn a_wheel_a_slide_and_a_pinch_each_become_notches() {
        let (device_id, phase) = (DeviceId::dummy(), TouchPhase::Moved);
        let scroll = |delta| WindowEvent::MouseWheel { device_id, delta, phase };
        let pinch = |delta| WindowEvent::PinchGesture { device_id, delta, phase };
        for (event, notches) in [
            (scroll(MouseScrollDelta::LineDelta(0.0, -0.25)), -0.25),
            (scroll(MouseScrollDelta::PixelDelta((0.0, 60.0).into())), 0.5),
            (scroll(MouseScrollDelta::PixelDelta((9.0, 0.0).into())), 0.0),
            (pinch(std::f64::consts::LN_2), 4.0),
            (pinch(f64::NAN), 0.0),
        ] {
            assert!((zoom_input(&event, 2.0).unwrap().notches() - notches).abs() < 1e-9, "{event:?}");
        }
    }
}
