//! One run of the explorer: what the keys do to it, and what is kept on disk or read from there.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use winit::event_loop::EventLoopProxy;

use super::keys::{Action, Keys};
use super::save::{SaveFile, Saved};
use super::watch::Watch;
use crate::iso::Rotation;
use crate::play::{Explorer, Setting, WallMode};
use crate::ui::{Interface, Panel};

/// The most play that a crash or a kill can lose. A discovery is saved at once.
const SAVE_EVERY: Duration = Duration::from_secs(5);

/// Past the tallest building there is nothing more to lift off.
const MOST_STOREYS: u8 = 16;

pub struct Session {
    pub explorer: Explorer,
    pub interface: Interface,
    pub keys: Keys,
    pub is_paused: bool,
    watch: Option<Watch>,
    waker: EventLoopProxy<()>,
    file: SaveFile,
    last_saved: Instant,
    saving: Option<std::thread::JoinHandle<Result<(), String>>>,
}

impl Session {
    /// Takes up where the last run left off.
    pub fn resume(setting: Setting, waker: EventLoopProxy<()>) -> Result<Self> {
        let file = SaveFile::usual();
        let read = file.read().inspect_err(|message| eprintln!("{message}"));
        let saved = read.clone().unwrap_or_default();
        let explorer = explore(setting, &saved)?;
        let mut session = Self {
            interface: Interface::new(&explorer),
            keys: Keys::default(),
            is_paused: false,
            watch: None,
            last_saved: Instant::now(),
            saving: None,
            explorer,
            waker,
            file,
        };
        session.keys.names = saved.key_names;
        session.explorer.notices.extend(read.err());
        session.watch_sources();
        Ok(session)
    }

    /// Does what a key asks, apart from those that need the window.
    pub fn act(&mut self, action: Action) {
        let Self { explorer, interface, .. } = self;
        let shown_storey = explorer.top_storey.unwrap_or(explorer.player_storey());
        let preferences = &mut explorer.preferences;
        match action {
            Action::Interact if !self.is_paused => {
                let found_before = explorer.discoveries.len();
                explorer.interact();
                if explorer.discoveries.len() > found_before {
                    self.save();
                }
            }
            Action::ToggleAxes => {
                preferences.map_axes ^= true;
                interface.notify(format!(
                    "Walking along the {}'s axes",
                    if preferences.map_axes { "map" } else { "screen" }
                ));
            }
            Action::Rotate(_) if !explorer.world.map().turns => {
                interface.notify("This map's art has one side, so the view cannot turn".into())
            }
            Action::Rotate(turns) => {
                explorer.rig.rotation = Rotation::new(explorer.rig.rotation.quarter_turns() + turns)
            }
            Action::Zoom(notches) => explorer.rig.zoom_by(notches, Default::default()),
            Action::Follow => explorer.rig.follows_player = true,
            Action::ChangeStorey(by) => {
                explorer.top_storey = Some(shown_storey.saturating_add_signed(by).min(MOST_STOREYS))
            }
            Action::AutomaticStorey => explorer.top_storey = None,
            Action::CycleWalls => {
                let name;
                (preferences.walls, name) = match preferences.walls {
                    WallMode::Auto => (WallMode::Full, "full"),
                    WallMode::Full => (WallMode::Low, "low"),
                    WallMode::Low => (WallMode::Auto, "automatic"),
                };
                interface.notify(format!("Walls: {name}"));
            }
            Action::TogglePerspective => preferences.perspective ^= true,
            Action::SkipHour => explorer.hour = (explorer.hour + 1.0).rem_euclid(24.0),
            Action::Map => interface.toggle(Panel::Map),
            Action::Help => interface.toggle(Panel::Help),
            Action::Close => interface.panel = None,
            Action::Pause => self.is_paused ^= true,
            Action::ToggleHud => interface.shows_hud ^= true,
            _ => {}
        }
    }

    /// Leaves this world for a map file. If that cannot be opened, play goes on here.
    pub fn open(&mut self, map: PathBuf) {
        self.save_and_wait();
        let setting = Setting { map: Some(map), ..self.explorer.setting.clone() };
        let opened = explore(setting, &self.file.read().unwrap_or_default());
        let outcome = opened
            .map(|explorer| self.explorer.relink = std::mem::replace(&mut self.explorer, explorer).relink);
        self.after_loading(outcome);
    }

    /// Reloads what has been saved in an editor, and saves the game when that is due.
    pub fn tend_files(&mut self) {
        if self.watch.as_ref().is_some_and(Watch::take_change) {
            let outcome = self.explorer.reload();
            self.after_loading(outcome);
        }
        if self.last_saved.elapsed() > SAVE_EVERY {
            self.save();
        }
    }

    /// Whether the next frame will differ from the last, even if nothing is touched.
    pub fn is_busy(&self) -> bool {
        !self.is_paused
            || !self.explorer.rig.is_at_rest()
            || self.interface.is_busy()
            || self.watch.as_ref().is_some_and(Watch::is_pending)
    }

    pub fn save_and_wait(&mut self) {
        self.save();
        self.finish_saving();
    }

    /// On a thread of its own, since a disk can take longer than a frame.
    fn save(&mut self) {
        self.finish_saving();
        let Explorer { rig, preferences, setting, world, .. } = &self.explorer;
        let (zoom, rotation) = (rig.wanted_zoom(), world.map().turns.then(|| rig.rotation.quarter_turns()));
        let (file, preferences, key_names) = (self.file.clone(), *preferences, self.keys.names.clone());
        let (key, journal) = (setting.key(), self.explorer.journal());
        let change = move |saved: &mut Saved| {
            (saved.zoom, saved.rotation) = (zoom, rotation.unwrap_or(saved.rotation));
            (saved.preferences, saved.key_names) = (preferences, key_names);
            saved.record(key, journal);
        };
        (self.saving, self.last_saved) =
            (Some(std::thread::spawn(move || file.update(change))), Instant::now());
    }

    fn finish_saving(&mut self) {
        if let Some(Ok(Err(message))) = self.saving.take().map(|saving| saving.join()) {
            self.interface.report(message);
        }
    }

    fn after_loading(&mut self, outcome: Result<()>) {
        match outcome {
            Ok(()) => {
                self.interface = Interface::new(&self.explorer);
                self.watch_sources();
            }
            Err(error) => self.interface.report(error.to_string()),
        }
    }

    fn watch_sources(&mut self) {
        let (sources, waker) = (&self.explorer.sources, self.waker.clone());
        // Waking fails only when the window has closed.
        let watch =
            (!sources.is_empty()).then(|| Watch::new(sources, move || _ = waker.send_event(()))).transpose();
        self.watch = watch.unwrap_or_else(|error| {
            self.interface.report(format!("Files will not be reloaded when they are saved: {error}"));
            None
        });
    }
}

fn explore(setting: Setting, saved: &Saved) -> Result<Explorer> {
    let journal = saved.worlds.get(&setting.key()).cloned().unwrap_or_default();
    let mut explorer = Explorer::new(setting, journal)?;
    explorer.preferences = saved.preferences;
    explorer.rig.set_zoom(saved.zoom);
    explorer.rig.rotation = Rotation::new(if explorer.world.map().turns { saved.rotation } else { 0 });
    Ok(explorer)
}
