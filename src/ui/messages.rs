//! News and failures, at the bottom of the window.

use std::time::{Duration, Instant};

use egui::{Align2, Color32, Context, Label, RichText, Sense};

use super::theme::{self, INK};

const NOTICE_TIME: Duration = Duration::from_secs(5);
const MOST_NOTICES: usize = 4;

#[derive(Default)]
pub struct Messages {
    /// Each with the time that it was first shown. A window can take seconds to open.
    notices: Vec<(String, Option<Instant>)>,
    /// Stays until it is put right, or clicked away.
    error: Option<String>,
}

impl Messages {
    /// Shows some news for a few seconds.
    pub fn notify(&mut self, text: String) {
        self.notices.retain(|(shown, _)| *shown != text);
        self.notices.drain(..self.notices.len().saturating_sub(MOST_NOTICES - 1));
        self.notices.push((text, None));
    }

    /// Shows a failure, and prints it once.
    pub fn report(&mut self, message: String) {
        if self.error.as_ref() != Some(&message) {
            eprintln!("error: {message}");
            self.error = Some(message);
        }
    }

    pub fn clear_error(&mut self) {
        self.error = None;
    }

    /// `state` is one more line, for as long as it is given.
    pub fn show(&mut self, context: &Context, state: Option<&str>) {
        self.notices.retain_mut(|(_, since)| since.get_or_insert_with(Instant::now).elapsed() < NOTICE_TIME);
        if let Some((_, Some(since))) = self.notices.first() {
            context.request_repaint_after(NOTICE_TIME.saturating_sub(since.elapsed()));
        }
        if self.notices.is_empty() && state.is_none() && self.error.is_none() {
            return;
        }
        theme::panel(context, "messages", Align2::CENTER_BOTTOM, |ui| {
            ui.set_max_width(0.85 * context.content_rect().width());
            for notice in self.notices.iter().map(|(text, _)| text.as_str()).chain(state) {
                ui.add(Label::new(RichText::new(notice).size(16.0).color(INK)).wrap().selectable(false));
            }
            self.error.take_if(|error| {
                let red = RichText::new(&*error).monospace().color(Color32::LIGHT_RED);
                ui.add(Label::new(red).wrap().sense(Sense::click())).clicked()
            });
        });
    }
}
