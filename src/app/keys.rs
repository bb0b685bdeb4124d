//! The one table of keys, which drives input, the help screen and `docs/playing.md`.
//!
//! Keys are bound by position, so WASD is ZQSD on an AZERTY keyboard.

use glam::Vec2;
use winit::keyboard::KeyCode::{self, *};

use super::KeyNames;
use crate::play::Stride;
use crate::view::Machinery;

/// What a key does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// This way on screen, or its neighbour among the map's axes.
    Walk(Vec2),
    /// This way in view space, whatever the mode.
    WalkAlongMap(Vec2),
    Sprint,
    Interact,
    ToggleAxes,
    Rotate(i32),
    Zoom(f64),
    Follow,
    ChangeStorey(i8),
    AutomaticStorey,
    CycleWalls,
    TogglePerspective,
    SkipHour,
    Map,
    Pause,
    ToggleHud,
    Fullscreen,
    Screenshot,
    FrameGraph,
    AddCreatures,
    RemoveCreatures,
    ShaderPanel,
    FlipShaders,
    LoseDevice,
    Show(Machinery),
    Step,
    Scrub(f64),
    Help,
    Close,
}

const TABLE: [(Action, &[KeyCode], &str); 46] = [
    (Action::Walk(Vec2::NEG_Y), &[KeyW, ArrowUp, Numpad8], "Walk up"),
    (Action::Walk(Vec2::NEG_X), &[KeyA, ArrowLeft, Numpad4], "Walk left"),
    (Action::Walk(Vec2::Y), &[KeyS, ArrowDown, Numpad2], "Walk down"),
    (Action::Walk(Vec2::X), &[KeyD, ArrowRight, Numpad6], "Walk right"),
    (Action::WalkAlongMap(Vec2::NEG_Y), &[Numpad9], "Walk up-right"),
    (Action::WalkAlongMap(Vec2::Y), &[Numpad1], "Walk down-left"),
    (Action::WalkAlongMap(Vec2::NEG_X), &[Numpad7], "Walk up-left"),
    (Action::WalkAlongMap(Vec2::X), &[Numpad3], "Walk down-right"),
    (Action::ToggleAxes, &[KeyT], "Walk along the screen's axes, or the map's"),
    (Action::Sprint, &[ShiftLeft, ShiftRight], "Sprint"),
    (Action::Interact, &[KeyF, Space], "Greet, open or dig"),
    (Action::Rotate(-1), &[KeyQ], "Turn the view anticlockwise"),
    (Action::Rotate(1), &[KeyE], "Turn the view clockwise"),
    (Action::Zoom(2.0), &[Equal, NumpadAdd], "Zoom in"),
    (Action::Zoom(-2.0), &[Minus, NumpadSubtract], "Zoom out"),
    (Action::Follow, &[KeyC], "Bring the camera back to the player"),
    (Action::ChangeStorey(1), &[PageUp], "Show one storey more"),
    (Action::ChangeStorey(-1), &[PageDown], "Show one storey less"),
    (Action::AutomaticStorey, &[Home], "Show the storey that the player is on"),
    (Action::CycleWalls, &[KeyL], "Walls: automatic, full or low"),
    (Action::TogglePerspective, &[KeyV], "Perspective"),
    (Action::SkipHour, &[KeyN], "Skip an hour"),
    (Action::Map, &[KeyM], "World map"),
    (Action::Pause, &[KeyP], "Pause"),
    (Action::ToggleHud, &[KeyH], "Hide the HUD"),
    (Action::Fullscreen, &[F11], "Fullscreen"),
    (Action::Screenshot, &[F12], "Save a screenshot"),
    (Action::FrameGraph, &[KeyG], "Graph of frame times"),
    (Action::AddCreatures, &[KeyK, Insert], "Add 10,000 creatures"),
    (Action::RemoveCreatures, &[KeyJ, Delete], "Remove 10,000 added creatures"),
    (Action::ShaderPanel, &[F2], "Shader panel"),
    (Action::FlipShaders, &[F3], "The shaders from before the last save"),
    (Action::LoseDevice, &[F9], "Drop the graphics device, and open it again"),
    (Action::Step, &[Period], "Pause, and step one tick"),
    (Action::Scrub(-0.1), &[BracketLeft], "Shader time back"),
    (Action::Scrub(0.1), &[BracketRight], "Shader time on"),
    (Action::Show(Machinery::Quads), &[Digit1], "Show the four quads"),
    (Action::Show(Machinery::Grid), &[Digit2], "Show the tile grid"),
    (Action::Show(Machinery::Lists), &[Digit3], "Show the depth lists"),
    (Action::Show(Machinery::Footprints), &[Digit4], "Show footprints"),
    (Action::Show(Machinery::Circles), &[Digit5], "Show collision and vision circles"),
    (Action::Show(Machinery::Depth), &[Digit6], "Show depth"),
    (Action::Show(Machinery::Normals), &[Digit7], "Show normals"),
    (Action::Show(Machinery::Overdraw), &[Digit8], "Show overdraw"),
    (Action::Help, &[F1], "Help"),
    (Action::Close, &[Escape], "Close the map or the help"),
];

const MOUSE: [(&str, &str); 3] = [("Click", "Walk there"), ("Drag", "Move the camera"), ("Wheel", "Zoom")];

/// The keys that are down, and what the user's layout calls them.
#[derive(Default)]
pub struct Keys {
    held: Vec<KeyCode>,
    pub names: KeyNames,
}

impl Keys {
    /// Notes a key going down or up, and gives what its going down does.
    pub fn handle(&mut self, key: KeyCode, pressed: bool) -> Option<Action> {
        self.held.retain(|&held| held != key);
        let action = action_of(key).filter(|_| pressed)?;
        self.held.push(key);
        Some(action)
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    /// What the held keys add up to.
    pub fn stride(&self, map_axes: bool) -> Stride {
        let (mut arrows, mut stride) = (Vec2::ZERO, Stride::default());
        for action in self.held.iter().filter_map(|&key| action_of(key)) {
            match action {
                Action::Walk(way) => arrows += way,
                Action::WalkAlongMap(way) => stride.direction += way,
                Action::Sprint => stride.sprints = true,
                _ => {}
            }
        }
        let arrows = arrows.clamp(Vec2::NEG_ONE, Vec2::ONE);
        // On the screen's axes, two keys together follow the tiles' edges, as roads and walls do.
        stride.direction +=
            if map_axes { arrows } else { Vec2::new(arrows.y + arrows.x, arrows.y - arrows.x) };
        stride
    }

    /// The name of the first key that does something.
    pub fn name_for(&self, action: Action) -> String {
        TABLE.iter().find(|row| row.0 == action).map(|row| self.names.of(row.1[0])).unwrap_or_default()
    }

    /// Every key's names, and what it does.
    pub fn help(&self) -> Vec<(String, &'static str)> {
        let names =
            |keys: &[KeyCode]| keys.iter().map(|&key| self.names.of(key)).collect::<Vec<_>>().join(", ");
        let keys = TABLE.iter().map(|&(_, keys, what)| (names(keys), what));
        keys.chain(MOUSE.map(|(name, what)| (name.to_owned(), what))).collect()
    }

    /// The few that the HUD shows.
    pub fn summary(&self) -> [(String, &'static str); 4] {
        let walking =
            [Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y, Vec2::X].map(|way| self.name_for(Action::Walk(way))).concat();
        let [map, help] = [Action::Map, Action::Help].map(|action| self.name_for(action));
        [(walking + ", click", "walk"), ("wheel".into(), "zoom"), (map, "map"), (help, "all keys")]
    }
}

fn action_of(key: KeyCode) -> Option<Action> {
    TABLE.iter().find(|row| row.1.contains(&key)).map(|row| row.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_bound_twice() {
        let keys: Vec<_> = TABLE.iter().flat_map(|row| row.1).collect();
        assert_eq!(keys.iter().collect::<std::collections::HashSet<_>>().len(), keys.len());
    }

    #[test]
    fn the_manual_lists_the_same_keys() {
        let rows = Keys::default().help().into_iter().map(|(names, what)| format!("| {names} | {what} |\n"));
        let table: String = rows.collect();
        assert!(
            include_str!("../../docs/playing.md").contains(&table),
            "docs/playing.md should have:\n{table}"
        );
    }

    #[test]
    fn keys_walk_along_the_screen_or_the_map_and_take_their_names_from_the_layout() {
        let mut keys = Keys::default();
        keys.names.learn(KeyW, "z");
        keys.handle(KeyW, true);
        assert_eq!(
            [false, true].map(|map_axes| keys.stride(map_axes).direction),
            [Vec2::NEG_ONE, Vec2::NEG_Y]
        );
        assert_eq!(keys.summary()[0].0, "ZASD, click");
        keys.release_all();
        keys.handle(Numpad3, true);
        assert_eq!([false, true].map(|map_axes| keys.stride(map_axes).direction), [Vec2::X; 2]);
    }
}
