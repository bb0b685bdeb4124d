//! The menus and tools above the map, and the status line below it.

use egui::{Button, ComboBox, DragValue, Panel, RichText, Ui};

use super::keys::{Command, Keyboard};
use crate::editor::{Aim, Desk, Editor, Hand, Paint, Tool, Use};
use crate::ui::theme::{FAINT, GOLD};

const MENUS: [(&str, &[Command]); 3] = {
    use Command::*;
    [
        ("File", &[New, Open, Save, SaveAs, Quit]),
        ("Edit", &[Undo, Redo, Cut, Copy, Paste, Delete, SelectAll, Turn]),
        (
            "View",
            &[
                Rotate(-1),
                Rotate(1),
                Zoom(2),
                Zoom(-2),
                Center,
                Storey(1),
                Storey(-1),
                Roofs,
                LowerWalls,
                Help,
            ],
        ),
    ]
};

/// Gives the command that was clicked.
pub fn top(ui: &mut Ui, desk: &mut Desk, keyboard: &Keyboard) -> Option<Command> {
    let (editor, mut chosen) = (&mut desk.editor, None);
    let [can_undo, can_redo] = editor.can_undo_and_redo();
    Panel::top("tools").show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            egui::containers::menu::menu_style(ui.style_mut());
            for (name, commands) in MENUS {
                ui.menu_button(name, |ui| {
                    for &command in commands {
                        let (what, key) = keyboard.describe(command);
                        let is_on =
                            (can_undo || command != Command::Undo) && (can_redo || command != Command::Redo);
                        if ui.add_enabled(is_on, Button::new(what).shortcut_text(key)).clicked() {
                            chosen = Some(command);
                        }
                    }
                });
            }
            ui.separator();
            for tool in Tool::ALL {
                let (name, key) = keyboard.describe(Command::Take(tool));
                if ui
                    .selectable_label(editor.hand.tool == tool, name)
                    .on_hover_text(format!("Key: {key}"))
                    .clicked()
                {
                    chosen = Some(Command::Take(tool));
                }
            }
            ui.separator();
            if ui.button(RichText::new("Play (F5)").color(GOLD)).clicked() {
                chosen = Some(Command::Play);
            }
        });
        ui.horizontal_wrapped(|ui| {
            labelled(
                ui,
                "Storey",
                DragValue::new(&mut editor.hand.storey).range(0..=Hand::TOP_STOREY).speed(0.05),
            );
            ui.checkbox(&mut editor.shows_roofs, "Show above");
            ui.checkbox(&mut editor.lowers_walls, "Low walls");
            labelled(
                ui,
                "Hour",
                DragValue::new(&mut editor.hour).range(0.0..=24.0).speed(0.1).fixed_decimals(0),
            );
            ui.separator();
            settings(ui, editor);
        });
    });
    chosen
}

fn labelled(ui: &mut Ui, name: &str, field: DragValue) {
    let label = ui.label(name);
    ui.add(field).labelled_by(label.id);
}

/// Those that matter to the tool and the paint in hand.
fn settings(ui: &mut Ui, Editor { hand, kit, .. }: &mut Editor) {
    let (what, is_wide) = (hand.paint.use_in(kit), hand.paint.spreads(kit));
    if hand.tool == Tool::Brush && is_wide {
        labelled(ui, "Width", DragValue::new(&mut hand.width).range(1..=Hand::WIDEST).speed(0.1));
    }
    if hand.tool.paints() && matches!(what, Some(Use::Scenery | Use::Creature | Use::Trinket | Use::Fence)) {
        ui.checkbox(&mut hand.snaps, "Snap");
        ui.checkbox(&mut hand.varies, "Vary").on_hover_text("Any variant, turned any way");
        if is_wide && (hand.tool != Tool::Brush || hand.width > 1) {
            labelled(
                ui,
                "Density",
                DragValue::new(&mut hand.density).range(0.01..=1.0).speed(0.005).fixed_decimals(2),
            );
        }
    }
    if hand.tool == Tool::Room && what.is_none() {
        let label = ui.label("Outside");
        ComboBox::from_id_salt("outside")
            .show_index(ui, &mut hand.outside, kit.styles.len(), |style| &kit.styles[style])
            .labelled_by(label.id);
        ui.checkbox(&mut hand.floors_rooms, "With a floor");
    }
    if hand.tool == Tool::Select && hand.storey == 0 {
        ui.checkbox(&mut hand.selects_ground, "With the ground");
    }
}

pub fn bottom(ui: &mut Ui, desk: &Desk, aim: Option<Aim>) {
    let (editor, size) = (&desk.editor, desk.editor.document().bounds().size());
    let state = if desk.is_saving() {
        ", saving"
    } else if desk.has_changes() {
        ", unsaved"
    } else {
        ""
    };
    Panel::bottom("status").show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(format!("{}, {}x{}{state}", desk.name(), size.x, size.y));
            ui.separator();
            ui.label(RichText::new(hint(editor)).color(FAINT));
            if let Some(tile) = aim.map(Aim::tile).filter(|&tile| editor.document().bounds().contains(tile)) {
                ui.separator();
                ui.label(format!(
                    "{}, {}   level {}",
                    tile.x,
                    tile.y,
                    editor.document().tile(tile).elevation.level
                ));
            }
        });
    });
}

fn hint(editor: &Editor) -> &'static str {
    let what = editor.hand.paint.use_in(&editor.kit);
    match (editor.hand.tool, editor.hand.paint) {
        _ if editor.is_pasting() => "Click to paste. R turns it.",
        (Tool::Brush, Paint::Wallpaper(_)) => {
            "Click or drag over walls to paper them. The Wall and Room tools build new ones."
        }
        (Tool::Brush, Paint::Opening(_)) => "Click a wall.",
        (Tool::Brush, _) if what == Some(Use::Door) => "Click a wall to hang the door in it.",
        (Tool::Brush, _) if what == Some(Use::Roof) => {
            "Point at the floor of the top storey. R turns the roof."
        }
        (Tool::Brush, Paint::Thing(_)) => "Click to place. R turns it.",
        (Tool::Brush, _) => "Click or drag to paint.",
        (Tool::Rectangle, _) => "Drag from corner to corner.",
        (Tool::Fill, _) => "Click to fill as far as the walls, or as the ground is alike.",
        (Tool::Wall, _) => "Drag along the edge of the tiles.",
        (Tool::Room, _) => "Drag from corner to corner, with a wallpaper or a fence.",
        (Tool::Erase, _) => "Click a thing, or drag to clear a rectangle of this storey.",
        (Tool::Eyedropper, _) => "Click to take up what is there.",
        (Tool::Select, _) => {
            "Click a thing, or drag over this storey and all above it. Drag the selection to move it."
        }
    }
}
