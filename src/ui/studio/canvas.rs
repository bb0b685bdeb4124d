//! Turns the pointer over the map into gestures, and moves the camera.

use egui::{Event, MouseWheelUnit, PointerButton, Popup, Pos2, Sense, Ui};
use glam::{DVec2, UVec2, Vec2};

use crate::editor::{Aim, Editor};
use crate::iso::ScreenPos;
use crate::play::ZoomInput;
use crate::ui::CLICK_SLACK;

/// How fast the keys move the camera, in points a second.
const PAN_SPEED: f32 = 900.0;

#[derive(Default)]
pub struct Canvas {
    aim: Option<Aim>,
    /// Where the camera was taken hold of, and where the pointer last was.
    grip: Option<[Pos2; 2]>,
}

/// The whole window in pixels: the world is drawn under the panels too.
pub fn picture_size(ui: &Ui) -> UVec2 {
    let size = ui.ctx().viewport_rect().size() * ui.pixels_per_point();
    Vec2::new(size.x, size.y).round().as_uvec2()
}

/// The zoom that an event asks for, if it is of that sort.
fn zoom_input(event: &Event) -> Option<ZoomInput> {
    match *event {
        Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => {
            Some(ZoomInput::Slide(delta.y.into()))
        }
        Event::MouseWheel { delta, .. } => Some(ZoomInput::Wheel(delta.y.into())),
        Event::Zoom(factor) => Some(ZoomInput::Pinch(factor.into())),
        _ => None,
    }
}

impl Canvas {
    /// What the pointer is on, if it is over the map.
    pub fn aim(&self) -> Option<Aim> {
        self.aim
    }

    /// Takes each event in turn, since a slow frame can hold a whole gesture.
    pub fn handle(&mut self, ui: &mut Ui, editor: &mut Editor, pan: Vec2, is_free: bool) {
        let area = ui.allocate_rect(ui.max_rect(), Sense::CLICK | Sense::DRAG).rect;
        let (context, size, scale) = (ui.ctx(), picture_size(ui), f64::from(ui.pixels_per_point()));
        let is_over = |pos: Pos2| {
            let is_covered = context.layer_id_at(pos).is_some_and(|layer| layer != ui.layer_id());
            is_free && area.contains(pos) && !is_covered && !Popup::is_any_open(context)
        };
        let pixels = |pos: Pos2| DVec2::new(pos.x.into(), pos.y.into()) * scale;
        let middle = pixels(area.center());
        editor.rig.set_display_scale(context.native_pixels_per_point().map_or(1.0, f64::from));
        editor.rig.off_center = (middle - size.as_dvec2() / 2.0).round();
        let aim_at = |editor: &Editor, pos: Pos2| editor.aim(ScreenPos(pixels(pos)), size);
        let (events, pointer, seconds) =
            ui.input(|input| (input.events.clone(), input.pointer.latest_pos(), input.stable_dt));

        for event in events {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => match pressed {
                    true if is_over(pos) => editor.press(aim_at(editor, pos)),
                    true => {}
                    false => editor.release(aim_at(editor, pos)),
                },
                Event::PointerButton { pos, pressed: true, .. } => {
                    self.grip = is_over(pos).then_some([pos; 2])
                }
                Event::PointerButton { pos, button, .. } => {
                    let is_click =
                        self.grip.take().is_some_and(|[first, _]| first.distance(pos) < CLICK_SLACK);
                    if is_click && button == PointerButton::Secondary {
                        editor.cancel_or_sample(ScreenPos(pixels(pos)), size);
                    }
                }
                Event::PointerMoved(pos) => {
                    if let Some([_, last]) = &mut self.grip {
                        editor.rig.drag(pixels(pos) - pixels(std::mem::replace(last, pos)));
                    } else if editor.is_mid_gesture() {
                        editor.drag(aim_at(editor, pos));
                    }
                }
                _ if let Some(input) = zoom_input(&event) => {
                    if let Some(pos) = pointer.filter(|&pos| is_over(pos)) {
                        editor.rig.zoom(input, pixels(pos) - middle);
                    }
                }
                Event::WindowFocused(false) => self.grip = None,
                _ => {}
            }
        }
        if pan != Vec2::ZERO {
            editor.rig.drag((pan * -PAN_SPEED * seconds.min(0.1)).as_dvec2() * scale);
        }
        editor.move_camera_on(seconds.min(0.1));
        if pan != Vec2::ZERO || !editor.rig.is_at_rest() {
            context.request_repaint();
        }
        let pointer = pointer.filter(|&pos| self.grip.is_none() && (is_over(pos) || editor.is_mid_gesture()));
        self.aim = pointer.map(|pos| aim_at(editor, pos));
    }
}
