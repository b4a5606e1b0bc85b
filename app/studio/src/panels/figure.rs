use egui::{DragValue, Ui};
use surfboard_figure::Format;
use surfboard_modelling::document::FigureSettings;

use super::command_row;
use crate::{Studio, app::Overlay, commands::Command, look};

const STEP: &str = "Figure settings";

pub fn panel(studio: &mut Studio, ui: &mut Ui) {
    look::section(ui, "Show");
    let mut overlays = vec![(Overlay::Nothing, "Board")];
    overlays.extend(studio.project.document().game.is_some().then_some((Overlay::Game, "Match")));
    overlays.extend(studio.analyse.entry.as_ref().map(|offer| {
        (Overlay::Entry, if offer.entry.kind == surfboard_sdk::manifest::Kind::Tool { "Tool" } else { "Analysis" })
    }));
    studio.overlay = look::segments(ui, studio.overlay, &overlays).unwrap_or(studio.overlay);
    look::aside(ui, "The figure shows the whole board, turned as it is here.");

    look::section(ui, "Page");
    let mut settings = studio.project.document().figure;
    look::row(ui, "Size", |ui| ui.add(DragValue::new(&mut settings.size).range(FigureSettings::SIZES).suffix(" pt")))
        .on_hover_text("The longer side. A PNG has two pixels to a point.");
    look::row(ui, "Ground", |ui| ui.checkbox(&mut settings.transparent, "Transparent"));
    if settings != studio.project.document().figure {
        let change = |document: &mut surfboard_modelling::Document| document.figure = settings;
        if studio.project.history.undo_label() == Some(STEP) {
            studio.project.amend(change)
        } else {
            studio.project.change(STEP, change)
        }
    }

    look::section(ui, "Export");
    command_row(studio, ui, &Format::ALL.map(Command::Export));
    command_row(studio, ui, &[Command::Convert]);
}
