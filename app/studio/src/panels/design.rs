use egui::{Button, Ui};
use surfboard_modelling::{coloring, embedder};
use surfboard_sdk::{board::ElementKind, parameters::Parameters};

use super::command_row;
use crate::{
    Studio,
    commands::Command,
    jobs::Slot,
    look::{self, icons},
};

pub fn panel(studio: &mut Studio, ui: &mut Ui) {
    look::section(ui, "Select");
    let kinds = [(ElementKind::Vertex, "Vertices"), (ElementKind::Edge, "Edges"), (ElementKind::Face, "Faces")];
    look::segments(ui, studio.design.picks, &kinds).into_iter().for_each(|kind| studio.perform(Command::Pick(kind)));
    let (selection, kind) = (&studio.project.selection, studio.design.picks);
    look::aside(
        ui,
        match (selection.first(), selection.len()) {
            (None, _) => format!("Click {} to select them.", kind.noun(2)),
            (Some(element), 1) => format!("{} is selected.", look::capitalized(&element.to_string())),
            (Some(element), count) => format!("{count} {} are selected.", element.kind().noun(count)),
        },
    );
    if let Some(obstacle) = studio.project.document().shape.obstacles().first() {
        look::problem(ui, &format!("This is not a surface: {obstacle}."));
    }

    look::section(ui, "Change");
    command_row(studio, ui, &[Command::Move, Command::Operate("kis")]);
    command_row(studio, ui, &[Command::Operate("holes"), Command::Operate("fill")]);

    look::section(ui, "Spring embedder");
    let parameters = embedder::Settings::declare();
    let sliders = parameters.iter().filter(|parameter| !["start", "steps"].contains(&parameter.name.as_str()));
    look::form(ui, sliders, &mut studio.design.layout_arguments);
    if !studio.jobs.is_running(Slot::Layout) {
        command_row(studio, ui, &[Command::Settle, Command::SettleAfresh]);
    } else if ui.add(look::wide(ui, Button::new((look::icon(icons::STOP), "Stop")))).accessible_name("Stop").clicked() {
        studio.end_motion();
    }

    look::section(ui, "Fewest colours");
    look::form(ui, &coloring::Settings::declare(), &mut studio.design.color_arguments);
    command_row(studio, ui, &[Command::Color, Command::ClearPaint]);
    if let Some(report) = studio.design.color_report(studio.project.document()) {
        look::report(ui, report);
    }
}
