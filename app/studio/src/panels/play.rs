use egui::{Button, ComboBox, Slider, Ui};
use surfboard_modelling::{
    document::{Match, Seat},
    palette::Palette,
};
use surfboard_sdk::{manifest::Kind, marks::Color};

use crate::{
    Studio,
    commands::Command,
    jobs::Slot,
    look::{self, Tokens},
};

/// The most moves without clicks that get a button each.
const MOST_BUTTONS: usize = 40;

pub fn panel(studio: &mut Studio, ui: &mut Ui) {
    if let Some(record) = studio.project.document().game.clone() {
        look::section(ui, &studio.registry.find(&record.game).map_or(record.game.clone(), |game| game.entry.title));
        current_match(studio, ui, &record);
    }
    next_match(studio, ui);
}

fn current_match(studio: &mut Studio, ui: &mut Ui, record: &Match) {
    let document = studio.project.document();
    let Some(situation) = studio.play.standing(document).map(|standing| &standing.situation) else { return };
    let (players, status, awaited) = (situation.players, &situation.status, situation.awaited());
    look::card(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal(|ui| {
            let leader = awaited.or(situation.outcome.as_ref().and_then(|outcome| outcome.winners.first().copied()));
            leader
                .into_iter()
                .for_each(|player| _ = look::swatch(ui, Palette::standard().resolve(Color::Player(player as u32))));
            ui.add(egui::Label::new(look::strong(situation.headline()).size(15.0)).wrap());
        });
        if !status.is_empty() {
            look::aside(ui, status);
        }
    });

    let buttons = studio.play.choices(document).filter(|choice| choice.clicks.is_empty()).take(MOST_BUTTONS);
    let plies: Vec<_> = buttons.map(|choice| choice.ply.clone()).collect();
    let is_programs_turn = awaited.is_some_and(|player| record.seat(player) != Seat::Human);
    ui.horizontal_wrapped(|ui| {
        for ply in plies {
            if ui.button(look::capitalized(&ply.1)).clicked() {
                studio.make_ply(ply);
            }
        }
        if record.plies.iter().any(|ply| record.seat(ply.0) == Seat::Human) && ui.button("Take back").clicked() {
            studio.take_back();
        }
        let is_stopped = studio.play.is_paused || studio.jobs.problem(Slot::Engine).is_some();
        if is_programs_turn && ui.button(if is_stopped { "Let the engine move" } else { "Pause" }).clicked() {
            studio.pause_engines();
        }
        let hidden = studio.play.last_clicks.last().filter(|&&element| studio.viewport.locate(element).is_none());
        if let Some(&element) = hidden.filter(|_| ui.add(Button::new("Show the last move")).clicked()) {
            studio.viewport.turn_to(element);
        }
    });
    for problem in
        [Some(studio.play.refusal.as_str()).filter(|text| !text.is_empty()), studio.jobs.problem(Slot::Engine)]
            .into_iter()
            .flatten()
    {
        look::problem(ui, problem);
    }

    look::section(ui, "Seats");
    if let Some(seats) = seats(ui, record, players) {
        studio.play.seats.clone_from(&seats);
        studio.jobs.forget(Slot::Engine);
        studio.project.change("Change seats", |document| document.game = Some(Match { seats, ..record.clone() }));
    }
    look::row(ui, "Thinking", |ui| {
        ui.add(Slider::new(&mut studio.preferences.think, 0.05..=10.0).logarithmic(true).max_decimals(2))
    })
    .on_hover_text("The seconds that an engine takes for a move");
}

/// The seats, if the user has changed one.
fn seats(ui: &mut Ui, record: &Match, players: usize) -> Option<Vec<Seat>> {
    let mut seats: Vec<Seat> = (0..players).map(|player| record.seat(player)).collect();
    for (player, seat) in seats.iter_mut().enumerate() {
        look::row(ui, &Palette::standard().player_name(player), |ui| {
            let menu = ComboBox::from_id_salt(("seat", player)).width(ui.available_width()).selected_text(seat.name());
            menu.show_ui(ui, |ui| {
                Seat::ALL.into_iter().for_each(|each| _ = ui.selectable_value(seat, each, each.name()))
            })
            .response
        });
    }
    seats.iter().enumerate().any(|(player, &seat)| seat != record.seat(player)).then_some(seats)
}

fn next_match(studio: &mut Studio, ui: &mut Ui) {
    look::section(ui, "Next match");
    let Some(game) = studio.chosen_game() else {
        return look::aside(ui, "Games are plugins, and none is loaded. Help > Plugins says why.");
    };
    let games: Vec<_> = studio.registry.offers().filter(|offer| offer.entry.kind == Kind::Game).collect();
    look::row(ui, "Game", |ui| {
        let entries = |ui: &mut Ui| {
            for other in &games {
                if ui.selectable_label(*other == game, &other.entry.title).clicked() {
                    studio.choose_game(&other.entry.name);
                }
            }
        };
        ComboBox::from_id_salt("game")
            .width(ui.available_width())
            .selected_text(&game.entry.title)
            .show_ui(ui, entries)
            .response
    });
    if !game.entry.parameters.is_empty() {
        ui.collapsing("Options", |ui| look::form(ui, &game.entry.parameters, &mut studio.play.arguments));
    }
    let button = look::wide(ui, look::primary(Tokens::of(ui), "New match"));
    studio.command_button(ui, Command::NewMatch, |_| button);
    let unmet = studio.hindrance(&Command::NewMatch).map(|reason| format!("{} {reason}.", game.entry.title));
    unmet.as_deref().or(studio.jobs.problem(Slot::Match)).into_iter().for_each(|problem| look::problem(ui, problem));

    look::section(ui, "Rules");
    look::aside(ui, &game.entry.about);
}
