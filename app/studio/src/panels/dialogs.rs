//! Questions and lists that take over the window.

use std::path::Path;

use egui::{Align, Grid, Id, Key, Layout, ScrollArea, TextEdit, Ui, text::CCursorRange};

use crate::{
    Studio,
    activities::files::{Purpose, Sequel},
    commands::specs,
    look::{self, SPACE, Tokens},
};

const WIDTH: f32 = 62.0 * SPACE;

pub enum Dialog {
    Unsaved(Sequel),
    /// For desktops without a file dialog.
    Path {
        purpose: Purpose,
        typed: String,
        is_new: bool,
    },
    Keys,
    Plugins,
}

impl Dialog {
    pub fn path(purpose: Purpose, suggestion: &Path) -> Self {
        Self::Path { purpose, typed: suggestion.to_string_lossy().into(), is_new: true }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Yes,
    No,
    Cancel,
}

pub fn dialog(studio: &mut Studio) {
    let Some(mut dialog) = studio.dialog.take() else { return };
    let modal = look::modal(&studio.ctx, Id::unique("dialog")).show(&studio.ctx, |ui| {
        ui.set_width(WIDTH);
        match &mut dialog {
            Dialog::Unsaved(_) => unsaved(ui, &studio.project.title),
            Dialog::Path { purpose, typed, is_new } => path(ui, purpose, typed, std::mem::take(is_new)),
            Dialog::Keys => list(ui, "Keys", keys),
            Dialog::Plugins => list(ui, "Plugins", |ui| plugins(studio, ui)),
        }
    });
    match (modal.inner.or(modal.should_close().then_some(Answer::Cancel)), dialog) {
        (None, dialog) => studio.dialog = Some(dialog),
        (Some(Answer::Yes), Dialog::Unsaved(sequel)) => studio.save_document(Some(sequel)),
        (Some(Answer::No), Dialog::Unsaved(sequel)) => sequel(studio),
        (Some(Answer::Yes), Dialog::Path { purpose, typed, .. }) => {
            let path = purpose.complete(&typed);
            studio.use_path(purpose, path);
        }
        _ => {}
    }
}

/// The buttons at the foot. The first is the main one, and stands on the right.
fn answers(ui: &mut Ui, options: &[(Answer, &str)]) -> Option<Answer> {
    ui.add_space(SPACE);
    let buttons = |ui: &mut Ui| {
        let mut answer = None;
        for (number, &(option, label)) in options.iter().enumerate() {
            let button = if number == 0 { look::primary(Tokens::of(ui), label) } else { egui::Button::new(label) };
            answer = answer.or(ui.add_sized([11.0 * SPACE, 3.5 * SPACE], button).clicked().then_some(option));
        }
        answer
    };
    ui.allocate_ui_with_layout(egui::vec2(WIDTH, 3.5 * SPACE), Layout::right_to_left(Align::Center), buttons).inner
}

fn unsaved(ui: &mut Ui, title: &str) -> Option<Answer> {
    ui.heading("Save your changes?");
    ui.label(format!("{title} has changes that will be lost otherwise."));
    let answer = answers(ui, &[(Answer::Yes, "Save"), (Answer::Cancel, "Cancel"), (Answer::No, "Discard")]);
    answer.or(ui.input(|input| input.key_pressed(Key::Enter)).then_some(Answer::Yes))
}

fn path(ui: &mut Ui, purpose: &Purpose, typed: &mut String, is_new: bool) -> Option<Answer> {
    ui.heading(format!("{} a file", purpose.verb()));
    let mut field = TextEdit::singleline(typed).desired_width(f32::INFINITY).margin(SPACE).show(ui);
    if is_new {
        field.state.cursor.set_char_range(Some(CCursorRange::select_all(&field.galley)));
        field.state.store(ui.ctx(), field.response.id);
    }
    let (path, field) = (purpose.complete(typed), field.response.response.accessible_name("Path"));
    let is_entered = look::is_entered(&field);
    if is_new || is_entered {
        field.request_focus();
    }
    // Replacing a file takes a click on the button that says so.
    let replaces = !matches!(purpose, Purpose::Open) && path.exists();
    let lacks_folder = path.parent().is_some_and(|folder| folder.as_os_str() != "" && !folder.is_dir());
    if lacks_folder {
        look::problem(ui, "There is no such folder.");
    } else if replaces {
        look::problem(ui, &format!("{} exists already.", path.display()));
    } else {
        let endings: Vec<_> = purpose
            .formats()
            .into_iter()
            .flat_map(|(_, extensions)| extensions)
            .map(|extension| format!(".{extension}"))
            .collect();
        look::aside(
            ui,
            format!("This desktop has no file dialog, so type the path. It can end in {}", endings.join(" ")),
        );
    }
    let answer =
        answers(ui, &[(Answer::Yes, if replaces { "Replace" } else { purpose.verb() }), (Answer::Cancel, "Cancel")]);
    answer
        .or((is_entered && !replaces).then_some(Answer::Yes))
        .filter(|answer| !(lacks_folder && matches!(answer, Answer::Yes)))
}

fn list(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) -> Option<Answer> {
    ui.heading(title);
    let height = ui.ctx().content_rect().height() - 24.0 * SPACE;
    ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink([false, true]).show(ui, contents);
    answers(ui, &[(Answer::Cancel, "Close")])
}

fn keys(ui: &mut Ui) {
    let mouse = [
        ("Orbit", "Drag"),
        ("Pan", "Right-drag, Shift+drag"),
        ("Zoom", "Wheel, pinch"),
        ("Turn to the front", "Right-click"),
        ("Select more", "Shift+click"),
    ];
    let keyed = specs()
        .filter(|spec| !spec.keys.is_empty())
        .map(|spec| (spec.label.trim_end_matches('…'), spec.key_text(ui.ctx())));
    let rows: Vec<_> = mouse.into_iter().map(|(what, how)| (what, how.to_owned())).chain(keyed).collect();
    let (left, right) = rows.split_at(rows.len().div_ceil(2));
    Grid::new("keys").spacing([2.0 * SPACE, 0.0]).show(ui, |ui| {
        for (number, first) in left.iter().enumerate() {
            for (what, how) in std::iter::once(first).chain(right.get(number)) {
                ui.label(*what);
                ui.weak(how);
            }
            ui.end_row();
        }
    });
}

fn plugins(studio: &Studio, ui: &mut Ui) {
    for plugin in &studio.registry.plugins {
        look::card(ui).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(look::strong(format!("{} {}", plugin.manifest.name, plugin.manifest.version)));
            ui.label(plugin.manifest.entries.iter().map(|entry| entry.title.as_str()).collect::<Vec<_>>().join(", "));
            look::aside(ui, plugin.source.to_string());
        });
    }
    studio
        .registry
        .skipped
        .iter()
        .for_each(|skipped| look::problem(ui, &format!("Skipped {}: {}.", skipped.source, skipped.reason)));
}
