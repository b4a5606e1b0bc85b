//! Any plugin's report.

use egui::{Grid, Label, RichText, ScrollArea, Sense, Ui};
use surfboard_modelling::palette::Palette;
use surfboard_sdk::{
    Report,
    report::{Fact, NewBoard, Table, value_text},
};

use super::{SPACE, aside, card, section, strong, swatch};

/// Longer values go on a line of their own, and much longer ones are cut short.
const SHORT: usize = 16;
const LONGEST: usize = 400;
const MOST_ROWS: usize = 200;

/// Returns the new board that the user asks to open, if any.
pub fn report<'a>(ui: &mut Ui, report: &'a Report) -> Option<&'a NewBoard> {
    for facts in report.facts.chunk_by(|a, b| a.heading == b.heading) {
        if !facts[0].heading.is_empty() {
            section(ui, &facts[0].heading);
        }
        card(ui).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().interact_size.y = 2.0 * SPACE;
            facts.iter().for_each(|each| fact(ui, each));
        });
    }
    report.tables.iter().for_each(|each| table(ui, each));
    report.notes.iter().cloned().chain(report.standing.caveat()).for_each(|note| aside(ui, note));
    report
        .boards
        .iter()
        .filter(|board| ui.button(format!("Open {}", board.title)).clicked())
        .fold(None, |_, board| Some(board))
}

fn fact(ui: &mut Ui, fact: &Fact) {
    let text = fact.text();
    let shown: String = text.chars().take(LONGEST).chain(text.chars().nth(LONGEST).map(|_| '…')).collect();
    let (label, is_formula) = (RichText::new(&fact.label).weak(), !fact.variables.is_empty());
    let value = |text: RichText| Label::new(text).sense(Sense::click());
    let response = if shown.chars().count() <= SHORT && !is_formula {
        egui::Sides::new().show(ui, |ui| ui.label(label), |ui| ui.add(value(strong(shown)))).1
    } else {
        ui.label(label);
        ui.add(value(if is_formula { RichText::new(shown).size(16.0) } else { RichText::new(shown) }).wrap())
    };
    if response.on_hover_text("Click to copy").clicked() {
        ui.ctx().copy_text(text);
    }
}

fn table(ui: &mut Ui, table: &Table) {
    section(ui, &table.title);
    card(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let grid = Grid::new(&table.key).spacing([3.0 * SPACE, 0.5 * SPACE]).min_row_height(2.0 * SPACE);
        let rows = |ui: &mut Ui| {
            table.columns.iter().for_each(|column| _ = ui.weak(column));
            ui.end_row();
            for (number, row) in table.rows.iter().enumerate().take(MOST_ROWS) {
                row.iter().for_each(|cell| _ = ui.label(value_text(cell)));
                table.colors.get(number).inspect(|&&color| _ = swatch(ui, Palette::standard().resolve(color)));
                ui.end_row();
            }
        };
        ScrollArea::horizontal().id_salt(&table.key).show(ui, |ui| grid.show(ui, rows));
    });
    if table.rows.len() > MOST_ROWS {
        aside(ui, format!("These are the first {MOST_ROWS} of {} rows. The command line gives all.", table.rows.len()));
    }
}
