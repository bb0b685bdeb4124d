//! The editor's one table of keys, which drives input, the menus, the help and `docs/editor.md`.
//!
//! A plain key is bound by its position. One with Ctrl is bound by its letter, as in other programs.

use egui::{Context, Event, Key};
use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use crate::editor::Tool;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    New,
    Open,
    Save,
    SaveAs,
    Quit,
    Play,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    Cancel,
    Take(Tool),
    Turn,
    Snap,
    Widen(i32),
    Storey(i8),
    Roofs,
    LowerWalls,
    Rotate(i32),
    Zoom(i8),
    Pan(IVec2),
    Center,
    Search,
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Chord {
    Plain(Key),
    Ctrl(Key),
    CtrlShift(Key),
}

const TABLE: [(Command, &[Chord], &str); 41] = {
    use Chord::*;
    use Key::*;
    [
        (Command::Take(Tool::Brush), &[Plain(Num1)], "Brush"),
        (Command::Take(Tool::Rectangle), &[Plain(Num2)], "Rectangle"),
        (Command::Take(Tool::Fill), &[Plain(Num3)], "Fill"),
        (Command::Take(Tool::Wall), &[Plain(Num4)], "Wall"),
        (Command::Take(Tool::Room), &[Plain(Num5)], "Room"),
        (Command::Take(Tool::Erase), &[Plain(Num6)], "Erase"),
        (Command::Take(Tool::Eyedropper), &[Plain(Num7)], "Eyedropper"),
        (Command::Take(Tool::Select), &[Plain(Num8)], "Select"),
        (Command::Search, &[Plain(F), Ctrl(F)], "Search the palette"),
        (Command::Turn, &[Plain(R)], "Turn what is in hand"),
        (Command::Snap, &[Plain(G)], "Snap to the grid, or not"),
        (Command::Widen(-1), &[Plain(OpenBracket)], "Narrower brush"),
        (Command::Widen(1), &[Plain(CloseBracket)], "Wider brush"),
        (Command::Storey(1), &[Plain(PageUp)], "Go up a storey"),
        (Command::Storey(-1), &[Plain(PageDown)], "Go down a storey"),
        (Command::Roofs, &[Plain(Home)], "Show or hide the storeys above"),
        (Command::LowerWalls, &[Plain(L)], "Lower or raise the walls"),
        (Command::Pan(IVec2::NEG_Y), &[Plain(W), Plain(ArrowUp)], "Look up"),
        (Command::Pan(IVec2::NEG_X), &[Plain(A), Plain(ArrowLeft)], "Look left"),
        (Command::Pan(IVec2::Y), &[Plain(S), Plain(ArrowDown)], "Look down"),
        (Command::Pan(IVec2::X), &[Plain(D), Plain(ArrowRight)], "Look right"),
        (Command::Rotate(-1), &[Plain(Q)], "Turn the view anticlockwise"),
        (Command::Rotate(1), &[Plain(E)], "Turn the view clockwise"),
        (Command::Zoom(2), &[Plain(Equals), Plain(Plus)], "Zoom in"),
        (Command::Zoom(-2), &[Plain(Minus)], "Zoom out"),
        (Command::Center, &[Plain(C)], "Look at the spawn point"),
        (Command::Undo, &[Ctrl(Z)], "Undo"),
        (Command::Redo, &[Ctrl(Y), CtrlShift(Z)], "Redo"),
        (Command::Cut, &[Ctrl(X)], "Cut"),
        (Command::Copy, &[Ctrl(C)], "Copy"),
        (Command::Paste, &[Ctrl(V)], "Paste"),
        (Command::Delete, &[Plain(Delete), Plain(Backspace)], "Delete"),
        (Command::SelectAll, &[Ctrl(A)], "Select all"),
        (Command::Cancel, &[Plain(Escape)], "Cancel, or select nothing"),
        (Command::New, &[Ctrl(N)], "New map"),
        (Command::Open, &[Ctrl(O)], "Open"),
        (Command::Save, &[Ctrl(S)], "Save"),
        (Command::SaveAs, &[CtrlShift(S)], "Save as"),
        (Command::Quit, &[Ctrl(Q)], "Quit"),
        (Command::Play, &[Plain(F5)], "Play the map, and come back"),
        (Command::Help, &[Plain(F1)], "Keys"),
    ]
};

const MOUSE: [(&str, &str); 4] = [
    ("Left button", "Use the tool"),
    ("Right or middle drag", "Move the camera"),
    ("Right click", "Take up what is there, or cancel"),
    ("Wheel", "Zoom"),
];

#[derive(Default)]
pub struct Keyboard {
    held: Vec<Key>,
    /// What the user's layout has at each position, learned as keys are pressed.
    letters: FxHashMap<Key, Key>,
}

impl Keyboard {
    /// What this frame's keys ask for. While something is typed into, only the file's keys count.
    pub fn read(&mut self, context: &Context, is_free: bool) -> Vec<Command> {
        let (is_typing, mut commands) = (context.text_edit_focused(), Vec::new());
        for event in context.input(|input| input.events.clone()) {
            let Event::Key { key, physical_key, pressed, repeat, modifiers } = event else { continue };
            let position = physical_key.unwrap_or(key);
            self.held.retain(|&held| held != position);
            let chord = match (modifiers.command, modifiers.shift) {
                (true, true) => Chord::CtrlShift(key),
                (true, false) => Chord::Ctrl(key),
                (false, _) => Chord::Plain(position),
            };
            let Some(command) = command_of(chord).filter(|_| pressed && is_free && !modifiers.alt) else {
                continue;
            };
            let repeats =
                matches!(command, Command::Undo | Command::Redo | Command::Widen(_) | Command::Zoom(_));
            if is_typing
                && !matches!(command, Command::Save | Command::SaveAs | Command::Quit | Command::Play)
            {
                continue;
            } else if let Command::Pan(_) = command {
                self.held.push(position);
            } else if repeats || !repeat {
                commands.push(command);
            }
            if modifiers.is_none() && key.name().len() == 1 {
                self.letters.insert(position, key);
            }
        }
        if !is_free || !context.input(|input| input.focused) {
            self.release_all();
        }
        commands
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    /// The way on screen that the held keys add up to.
    pub fn pan(&self) -> Vec2 {
        let way = |&key: &Key| {
            if let Some(Command::Pan(way)) = command_of(Chord::Plain(key)) { way } else { IVec2::ZERO }
        };
        self.held.iter().map(way).sum::<IVec2>().as_vec2().normalize_or_zero()
    }

    /// What a command is called, and its first key.
    pub fn describe(&self, command: Command) -> (&'static str, String) {
        let row = TABLE.iter().find(|row| row.0 == command);
        row.map(|&(_, chords, what)| (what, self.name(chords[0]))).unwrap_or_default()
    }

    /// Every key's names, and what it does.
    pub fn help(&self) -> Vec<(String, &'static str)> {
        let names =
            |chords: &[Chord]| chords.iter().map(|&chord| self.name(chord)).collect::<Vec<_>>().join(", ");
        let keys = TABLE.iter().map(|&(_, chords, what)| (names(chords), what));
        keys.chain(MOUSE.map(|(name, what)| (name.to_owned(), what))).collect()
    }

    fn name(&self, chord: Chord) -> String {
        let ctrl = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };
        match chord {
            Chord::Plain(Key::Minus) => "-".into(),
            Chord::Plain(key @ (Key::OpenBracket | Key::CloseBracket | Key::Equals | Key::Plus)) => {
                key.symbol_or_name().into()
            }
            Chord::Plain(key) => self.letters.get(&key).unwrap_or(&key).name().into(),
            Chord::Ctrl(key) => format!("{ctrl}+{}", key.name()),
            Chord::CtrlShift(key) => format!("{ctrl}+Shift+{}", key.name()),
        }
    }
}

fn command_of(chord: Chord) -> Option<Command> {
    TABLE.iter().find(|row| row.1.contains(&chord)).map(|row| row.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_bound_twice_and_the_manual_lists_them_all() {
        for (command, chords, _) in TABLE {
            assert!(chords.iter().all(|&chord| command_of(chord) == Some(command)), "{command:?}");
        }
        let rows =
            Keyboard::default().help().into_iter().map(|(keys, what)| format!("| {keys} | {what} |\n"));
        let table = rows.collect::<String>().replace("Cmd", "Ctrl");
        assert!(
            include_str!("../../../docs/editor.md").contains(&table),
            "docs/editor.md should have:\n{table}"
        );
    }
}
