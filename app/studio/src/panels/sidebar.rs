//! The panel on the left: the document's recipe, and the catalogue.

use egui::{Button, Label, Rect, ScrollArea, TextEdit, Ui, vec2};
use surfboard_modelling::catalogue;

use super::gallery::board_button;
use crate::{
    Studio,
    commands::Command,
    look::{self, SPACE, Tokens, icons},
};

const ROW: f32 = 5.0 * SPACE;
const MOST_STEPS: usize = 8;

pub fn sidebar(studio: &mut Studio, ui: &mut Ui) {
    ui.add(Label::new(look::strong(&studio.project.title).size(15.0)).truncate());
    if let Some(recipe) = &studio.project.document().recipe {
        let copy = |ui: &mut Ui| {
            ui.add(Button::new(icons::COPY).frame_when_inactive(false)).accessible_name("Copy the recipe")
        };
        let (_, copy) = egui::Sides::new().show(ui, |ui| ui.label(look::strong("Recipe").small().weak()), copy);
        if copy.on_hover_text("Copy the recipe as one line").clicked() {
            ui.ctx().copy_text(recipe.to_string());
        }
        look::card(ui).show(ui, |ui| {
            ui.set_width(ui.available_width());
            let steps = recipe.steps();
            for (number, step) in steps.iter().enumerate() {
                let text = match steps.len() - number {
                    _ if number == 0 => step.to_string(),
                    from_end if from_end < MOST_STEPS => format!("| {step}"),
                    MOST_STEPS => "| …".into(),
                    _ => continue,
                };
                ui.add(Label::new(text.chars().take(80).collect::<String>()).truncate());
            }
        });
    }

    let field = TextEdit::singleline(&mut studio.design.next_step)
        .hint_text("Add a step, such as dual")
        .desired_width(f32::INFINITY)
        .margin(0.75 * SPACE);
    let field = ui.add(field).accessible_name("Next step");
    if look::is_entered(&field) && !studio.design.next_step.trim().is_empty() {
        let steps = std::mem::take(&mut studio.design.next_step);
        studio.perform(Command::Apply(steps.trim().trim_start_matches('|').into()));
    }

    look::section(ui, "Catalogue");
    ui.spacing_mut().item_spacing.y = 0.0;
    let entries = catalogue::entries();
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, entries.len(), |ui, rows| {
        for entry in &entries[rows] {
            let (response, tokens) = (board_button(studio, ui, entry, vec2(ui.available_width(), ROW)), Tokens::of(ui));
            if response.hovered() || response.has_focus() {
                ui.painter().rect_filled(response.rect, 6.0, tokens.control);
            }
            let picture = Rect::from_min_size(response.rect.min, vec2(ROW, ROW));
            studio.gallery.thumbnail(ui, entry, picture.shrink(SPACE / 2.0));
            let mut name = egui::text::LayoutJob::simple_singleline(
                entry.title.clone(),
                egui::TextStyle::Body.resolve(ui.style()),
                tokens.text,
            );
            name.wrap = egui::text::TextWrapping::truncate_at_width(response.rect.width() - ROW - SPACE);
            let name = ui.painter().layout_job(name);
            ui.painter().galley(picture.right_center() + vec2(SPACE / 2.0, -name.size().y / 2.0), name, tokens.text);
            response.on_hover_text(format!("{}: {}", entry.title, entry.about));
        }
    });
}
