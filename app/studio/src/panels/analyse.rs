use egui::{Button, RichText, Ui};
use surfboard_host::Offer;
use surfboard_modelling::Document;
use surfboard_sdk::{manifest::Kind, tool::Event};

use crate::{
    Studio,
    activities::files::Loaded,
    commands::Command,
    jobs::Slot,
    look::{self, Tokens},
};

pub fn panel(studio: &mut Studio, ui: &mut Ui) {
    let Some(offer) = studio.analyse.entry.clone() else { return choices(studio, ui) };
    let back = |ui: &mut Ui| {
        ui.add(Button::new(look::icons::CLOSE).frame_when_inactive(false)).accessible_name("Back to the list")
    };
    let (_, back) = egui::Sides::new().show(ui, |ui| ui.label(look::strong(&offer.entry.title).size(15.0)), back);
    if back.on_hover_text("Back to the list").clicked() {
        return studio.close_entry();
    }
    look::aside(ui, format!("{}.", offer.entry.summary()));

    let is_tool = offer.entry.kind == Kind::Tool;
    if let Some(buttons) = studio.analyse.tool.as_ref().map(|tool| tool.view.buttons.clone()) {
        ui.horizontal_wrapped(|ui| {
            for name in buttons.into_iter().filter(|name| ui.button(name).clicked()) {
                studio.send_to_tool(Event::Button { name });
            }
        });
    }
    let is_stale =
        studio.analyse.report.as_ref().is_some_and(|(_, draft)| !draft.is_clone_of(studio.project.shown().draft()));
    if is_tool && !offer.entry.parameters.is_empty() {
        ui.collapsing("Parameters", |ui| controls(studio, ui, &offer, "Show"));
    } else if !offer.entry.parameters.is_empty() || is_stale || studio.analyse.report.is_none() {
        controls(studio, ui, &offer, "Run");
    }

    for problem in [Slot::Tool, Slot::Report].into_iter().filter_map(|slot| studio.jobs.problem(slot)) {
        look::problem(ui, problem);
    }
    if is_stale {
        look::aside(ui, "The board has changed since this report.");
    } else if studio.jobs.is_running(Slot::Report) {
        look::aside(ui, "Working…");
    }
    let Some((report, _)) = &studio.analyse.report else { return };
    let opened = ui.add_enabled_ui(!is_stale, |ui| look::report(ui, report).cloned()).inner;
    if let Some(board) = opened {
        studio.when_safe(Box::new(|studio| studio.adopt(Loaded::unsaved(Document::new(board.draft), board.title))));
    }
}

fn controls(studio: &mut Studio, ui: &mut Ui, offer: &Offer, verb: &str) {
    let is_submitted = look::form(ui, &offer.entry.parameters, &mut studio.analyse.arguments);
    if ui.add(look::wide(ui, look::primary(Tokens::of(ui), verb))).clicked() || is_submitted {
        studio.end_motion();
        studio.run_entry();
    }
}

/// The tools and analyses of all plugins.
fn choices(studio: &mut Studio, ui: &mut Ui) {
    for (kind, heading) in [(Kind::Tool, "Tools"), (Kind::Analysis, "Analyses")] {
        look::section(ui, heading);
        for Offer { entry, .. } in studio.registry.offers().filter(|offer| offer.entry.kind == kind).collect::<Vec<_>>()
        {
            let command = Command::Entry(entry.name.clone());
            let hindrance = studio.hindrance(&command);
            let contents = |ui: &mut Ui| {
                let card = look::card(ui);
                let card = if ui.response().hovered() || ui.response().has_focus() {
                    card.stroke((1.0, Tokens::of(ui).accent))
                } else {
                    card
                };
                card.show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.label(if hindrance.is_none() {
                        look::strong(&entry.title)
                    } else {
                        RichText::new(&entry.title).weak()
                    });
                    look::aside(ui, look::sentence(hindrance.as_deref().unwrap_or(entry.summary())));
                });
            };
            let response = ui
                .scope_builder(egui::UiBuilder::new().id_salt(&entry.name).sense(egui::Sense::click()), contents)
                .response;
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, hindrance.is_none(), &entry.title));
            if response.clicked() && hindrance.is_none() {
                studio.perform(command);
            }
        }
    }
}
