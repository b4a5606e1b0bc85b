//! The strips along the window's edges, and the notice over the viewport.

use egui::{
    Align, Align2, Area, Atom, Button, Id, Label, Layout, MenuBar, Order, ProgressBar, Rect, RichText, ScrollArea, Ui,
    vec2,
};
use surfboard_host::Progress;
use surfboard_modelling::palette::Palette;
use surfboard_sdk::board::ElementKind;

use crate::{
    Studio,
    app::Workspace,
    commands::{Command, MENUS},
    look::{self, SPACE, Tokens, icons},
};

const TAB_WIDTH: f32 = 12.0 * SPACE;
/// The timeline shows this many of the latest steps or moves.
const MOST_CHIPS: usize = 60;

pub fn top_bar(studio: &mut Studio, ui: &mut Ui) {
    let middle = ui.max_rect().center().x;
    ui.horizontal(|ui| {
        ui.set_height(3.5 * SPACE);
        ui.allocate_ui(vec2(31.0 * SPACE, 3.5 * SPACE), |ui| MenuBar::new().ui(ui, |ui| menus(studio, ui)));
        ui.add_space((middle - 2.0 * TAB_WIDTH - ui.cursor().left()).max(0.0));
        for workspace in [Workspace::Design, Workspace::Play, Workspace::Analyse, Workspace::Figure] {
            let is_current = studio.workspace == workspace && !studio.gallery.is_open;
            studio.command_button(ui, Command::Enter(workspace), |spec| {
                Button::selectable(is_current, (Atom::grow(), look::icon(spec.icon), spec.label, Atom::grow()))
                    .min_size(vec2(TAB_WIDTH, 3.5 * SPACE))
            });
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            studio.command_button(ui, Command::SwitchTheme, |spec| {
                Button::new(look::icon(spec.icon)).frame_when_inactive(false)
            });
            let ctx = ui.ctx().clone();
            studio.command_button(ui, Command::Palette, |spec| {
                Button::new((look::icon(spec.icon), RichText::new(spec.key_text(&ctx)).weak()))
            });
        });
    });
}

fn menus(studio: &mut Studio, ui: &mut Ui) {
    ui.spacing_mut().button_padding.x = 0.75 * SPACE;
    ui.spacing_mut().item_spacing.x = 0.25 * SPACE;
    for menu in MENUS {
        ui.menu_button(menu.name, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.set_min_width(29.0 * SPACE);
            for (number, group) in menu.groups.iter().enumerate() {
                if number > 0 {
                    ui.separator();
                }
                for spec in *group {
                    let keys = spec.key_text(ui.ctx());
                    studio.command_button(ui, spec.command.clone(), |spec| {
                        Button::new((look::icon(spec.icon), spec.label)).shortcut_text(keys)
                    });
                }
            }
        });
    }
}

pub fn status_line(studio: &mut Studio, ui: &mut Ui) {
    ui.spacing_mut().interact_size.y = 2.5 * SPACE;
    ui.spacing_mut().button_padding.y = 0.0;
    ui.style_mut().override_font_id = Some(egui::FontId::proportional(12.0));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0 * SPACE;
        if studio.project.is_open() {
            let shape = &studio.project.shown().shape;
            let [v, e, f] = ElementKind::ALL.map(|kind| shape.draft().count(kind));
            ui.label(format!("V {v}    E {e}    F {f}"));
            ui.label(look::capitalized(&shape.name()));
            ui.weak(studio.viewport.hovered.map(|element| look::capitalized(&element.to_string())).unwrap_or_default());
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let Some((slot, label, job)) = studio.jobs.noticeable() else {
                ui.add(Label::new(RichText::new(studio.mouse_hint()).weak()).truncate());
                return;
            };
            let Progress { fraction, stage } = job.latest_progress();
            let is_cancelled =
                slot.can_cancel() && ui.add_enabled(!job.is_cancelled(), Button::new("Cancel")).clicked();
            match fraction {
                Some(fraction) => ui.add(
                    ProgressBar::new(fraction as f32)
                        .desired_width(14.0 * SPACE)
                        .desired_height(0.75 * SPACE)
                        .fill(Tokens::of(ui).accent),
                ),
                None => ui.weak(format!("{:.0} s", job.elapsed().as_secs_f32())),
            };
            let has_stage = !stage.is_empty() && !label.to_lowercase().contains(&stage.to_lowercase());
            ui.add(Label::new(if has_stage { format!("{label}: {stage}") } else { format!("{label}…") }).truncate());
            if is_cancelled {
                studio.jobs.cancel(slot);
            }
        });
    });
}

/// The moves of the match while playing, and otherwise the steps that can be undone.
pub fn timeline(studio: &mut Studio, ui: &mut Ui) {
    ui.horizontal(|ui| {
        for command in [Command::Undo, Command::Redo] {
            studio.command_button(ui, command, |spec| Button::new(look::icon(spec.icon)).frame_when_inactive(false));
        }
        ui.separator();
        let strip = ScrollArea::horizontal().stick_to_right(true).auto_shrink([false, true]);
        strip.show(ui, |ui| match &studio.project.document().game {
            Some(record) if studio.workspace == Workspace::Play => {
                for ply in &record.plies[record.plies.len().saturating_sub(MOST_CHIPS)..] {
                    look::swatch(ui, Palette::standard().resolve(surfboard_sdk::marks::Color::Player(ply.0 as u32)));
                    ui.label(&ply.1);
                    ui.add_space(SPACE / 2.0);
                }
                if record.plies.is_empty() {
                    look::aside(ui, "The moves will appear here.");
                }
            }
            _ => steps(studio, ui),
        });
    });
}

fn steps(studio: &mut Studio, ui: &mut Ui) {
    let history = &studio.project.history;
    let present = history.done().count();
    let labels = std::iter::once("Opened").chain(history.done()).chain(history.undone()).enumerate();
    let mut jump = 0;
    for (number, label) in labels.skip(present.saturating_sub(MOST_CHIPS)).take(2 * MOST_CHIPS) {
        let text = if number > present { RichText::new(label).weak().italics() } else { RichText::new(label) };
        if ui
            .add(Button::selectable(number == present, text.size(12.0)))
            .accessible_name(format!("Step {number}: {label}"))
            .clicked()
        {
            jump = number as isize - present as isize;
        }
    }
    if jump != 0 {
        studio.travel(jump);
    }
}

pub fn notice(studio: &mut Studio, over: Rect) {
    let Some(notice) = &studio.notice else { return };
    let area = Area::new(Id::unique("notice"))
        .order(Order::Middle)
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(over.center_bottom() - vec2(0.0, 2.0 * SPACE));
    let closed = area.default_width(over.width()).show(&studio.ctx, |ui| {
        let tokens = Tokens::of(ui);
        let (fill, color) =
            if notice.is_error { (tokens.danger_wash, tokens.danger) } else { (tokens.raised, tokens.text) };
        let contents = |ui: &mut Ui| {
            let text = ui.painter().layout(
                notice.text.clone(),
                egui::FontId::proportional(13.0),
                color,
                over.width() - 14.0 * SPACE,
            );
            ui.label(text);
            ui.add(Button::new(icons::CLOSE).frame_when_inactive(false)).accessible_name("Dismiss").clicked()
        };
        look::card(ui).fill(fill).shadow(ui.visuals().popup_shadow).show(ui, |ui| ui.horizontal(contents).inner).inner
    });
    studio.notice.take_if(|_| closed.inner);
}
