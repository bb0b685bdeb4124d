//! The words over the maze.

use quadscroll::app::egui::{Align2, Area, Color32, Context, Frame, Grid, Id, RichText, Ui};

use crate::controls::{Order, TABLE};
use crate::game::Theseus;
use crate::maze::Outcome;

const GOLD: Color32 = Color32::from_rgb(255, 214, 110);
const RULES: &str = "Reach the road between the torches. For each of your moves the Minotaur takes two steps toward you, \
    each along that line if it can get closer so, or else across it. It never goes round a wall.";

pub fn show(context: &Context, game: &Theseus) {
    let x_axis =
        ["down-right or up-left", "down-left or up-right"][game.rotation.quarter_turns() as usize % 2];
    let key = |order| {
        TABLE.iter().find(|row| row.0 == order).map(|row| game.names.of(row.1[0])).unwrap_or_default()
    };
    plate(context, Align2::LEFT_TOP, |ui| {
        ui.label(
            RichText::new(format!("Level {} of {}", game.level + 1, game.mazes.len())).size(20.0).color(GOLD),
        );
        let record = game.records[game.level].map(|turns| format!(", your best {turns}")).unwrap_or_default();
        ui.label(format!("Turn {}. Par {}{record}.", game.history.len() - 1, game.par));
        ui.label(format!("The Minotaur first tries {x_axis}."));
        if game.shows_help {
            ui.set_max_width(250.0);
            ui.label(RULES);
        }
    });
    if game.shows_help && context.content_rect().width() > 600.0 {
        plate(context, Align2::RIGHT_TOP, |ui| {
            let (name, what) =
                if game.pairs_arrows { ("Two arrows", "step") } else { ("Arrows", "step; up is up-right") };
            let arrows = (name.to_owned(), what);
            let keys = TABLE.iter().filter(|row| !row.2.is_empty()).map(|&(order, _, what)| match order {
                Order::ToggleSound => (key(order), game.speaker.state()),
                _ => (key(order), what),
            });
            Grid::new("keys").spacing([10.0, 0.0]).min_row_height(0.0).show(ui, |ui| {
                for (name, what) in [arrows].into_iter().chain(keys) {
                    ui.colored_label(GOLD, name);
                    ui.label(what);
                    ui.end_row();
                }
            });
        });
    }
    let verdict = match game.outcome() {
        Some(Outcome::Escaped) if game.records.iter().all(Option::is_some) => {
            "You have escaped from every maze!".into()
        }
        Some(Outcome::Escaped) => format!("You escaped! {} goes on.", key(Order::Pass)),
        Some(Outcome::Caught) => format!(
            "Caught! {} takes a move back, and {} starts again.",
            key(Order::Undo),
            key(Order::Restart)
        ),
        None => return,
    };
    plate(context, Align2::CENTER_BOTTOM, |ui| _ = ui.label(RichText::new(verdict).size(22.0).color(GOLD)));
}

fn plate(context: &Context, place: Align2, add: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(Color32::from_black_alpha(200)).corner_radius(6).inner_margin(10);
    Area::new(Id::unique(place)).anchor(place, place.to_sign() * -10.0).show(context, |ui| {
        ui.visuals_mut().override_text_color = Some(Color32::from_gray(230));
        frame.show(ui, add);
    });
}
