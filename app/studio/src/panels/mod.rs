//! What surrounds the viewport.

mod analyse;
mod bars;
mod design;
mod dialogs;
mod figure;
mod filters;
mod gallery;
mod play;
mod sidebar;

pub use bars::{notice, status_line, timeline, top_bar};
pub use dialogs::{Dialog, dialog};
use egui::{Button, ScrollArea, Ui};
pub use gallery::{Gallery, gallery};
pub use sidebar::sidebar;

use crate::{Studio, app::Workspace, commands::Command, look};

/// The panel on the right, which each workspace fills.
pub fn inspector(studio: &mut Studio, ui: &mut Ui) {
    let contents = match studio.workspace {
        Workspace::Design => design::panel,
        Workspace::Play => play::panel,
        Workspace::Analyse => analyse::panel,
        Workspace::Figure => figure::panel,
    };
    ScrollArea::vertical().id_salt(studio.workspace as u8).auto_shrink(false).show(ui, |ui| contents(studio, ui));
}

/// Buttons for commands, side by side.
fn command_row(studio: &mut Studio, ui: &mut Ui, commands: &[Command]) {
    ui.columns(commands.len(), |columns| {
        for (ui, command) in columns.iter_mut().zip(commands) {
            let size = egui::vec2(ui.available_width(), 3.5 * look::SPACE);
            studio.command_button(ui, command.clone(), |spec| {
                Button::new((look::icon(spec.icon), spec.label)).min_size(size)
            });
        }
    });
}
