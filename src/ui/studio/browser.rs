//! Chooses a map's file, inside the window.

use std::path::{Path, PathBuf};

use egui::{Key, RichText, ScrollArea, TextEdit, Ui};

use crate::map::file;
use crate::ui::theme::{FAINT, GOLD};

pub struct Browser {
    is_saving: bool,
    folder: PathBuf,
    /// Whether each is a file, and its name; or why the folder cannot be read.
    listing: Result<Vec<(bool, PathBuf)>, String>,
    name: String,
    wants_focus: bool,
}

impl Browser {
    /// Starts beside a file, or in the working folder.
    pub fn near(path: Option<&Path>, is_saving: bool) -> Self {
        let folder = path
            .and_then(Path::parent)
            .map_or_else(|| std::env::current_dir().unwrap_or_default(), PathBuf::from);
        Self::within(folder, is_saving)
    }

    fn within(folder: PathBuf, is_saving: bool) -> Self {
        let listing = folder.read_dir().map_err(|error| error.to_string()).map(|entries| {
            let paths =
                entries.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
            let named = paths.map(|entry| (!entry.path().is_dir(), PathBuf::from(entry.file_name())));
            let mut listing: Vec<_> =
                named.filter(|(is_file, name)| !is_file || file::is_named_like_one(name)).collect();
            listing
                .sort_by_cached_key(|(is_file, name)| (*is_file, name.display().to_string().to_lowercase()));
            listing
        });
        Self { is_saving, folder, listing, name: String::new(), wants_focus: true }
    }

    /// Gives the file, once one is chosen.
    pub fn show(&mut self, ui: &mut Ui, is_cancelled: &mut bool) -> Option<PathBuf> {
        let mut chosen = None;
        ui.horizontal(|ui| {
            chosen = self.folder.parent().filter(|_| ui.button("Up").clicked()).map(PathBuf::from);
            ui.add(
                egui::Label::new(RichText::new(self.folder.display().to_string()).color(FAINT)).truncate(),
            );
        });
        let height = (ui.ctx().content_rect().height() - 220.0).clamp(40.0, 260.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(
            ui,
            |ui| match &self.listing {
                Err(error) => _ = ui.label(format!("This folder cannot be read: {error}.")),
                Ok(listing) => {
                    for (is_file, name) in listing {
                        let text = name.display().to_string();
                        let label = if *is_file {
                            RichText::new(&text).color(GOLD)
                        } else {
                            RichText::new(format!("{text}/"))
                        };
                        let row = ui.selectable_label(self.name == text, label);
                        if row.double_clicked() && *is_file || row.clicked() && !is_file {
                            chosen = Some(self.folder.join(name));
                        } else if row.clicked() {
                            self.name = text;
                        }
                    }
                }
            },
        );
        let field = ui.add(
            TextEdit::singleline(&mut self.name)
                .hint_text("A name, or a whole path")
                .desired_width(f32::INFINITY),
        );
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if std::mem::take(&mut self.wants_focus) || is_entered {
            field.request_focus();
        }
        ui.horizontal(|ui| {
            let is_named = !self.name.trim().is_empty();
            let button =
                ui.add_enabled(is_named, egui::Button::new(if self.is_saving { "Save" } else { "Open" }));
            if is_named && (button.clicked() || is_entered) {
                chosen = Some(self.typed());
            }
            *is_cancelled |= ui.button("Cancel").clicked();
        });
        match chosen? {
            folder if folder.is_dir() => {
                *self = Self::within(folder.canonicalize().unwrap_or(folder), self.is_saving);
                None
            }
            path if file::is_named_like_one(&path) || !self.is_saving && path.exists() => Some(path),
            path => Some(path.with_added_extension(file::EXTENSION)),
        }
    }

    fn typed(&self) -> PathBuf {
        let name = Path::new(self.name.trim().trim_matches('"'));
        let from_home = name.strip_prefix("~").ok().zip(std::env::home_dir());
        from_home.map_or_else(|| self.folder.join(name), |(rest, home)| home.join(rest))
    }
}
