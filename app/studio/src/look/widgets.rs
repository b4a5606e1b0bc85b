//! Small pieces that every panel uses.

use egui::{Atom, AtomExt, Button, Color32, Frame, Id, Modal, Response, RichText, Sense, Stroke, Ui, vec2};
use surfboard_modelling::palette::{Palette, Rgb};

use super::{
    SPACE, Tokens, icons,
    theme::{RADIUS, bold},
};

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A message as a sentence. One that begins with a file's or a parameter's name keeps its case.
pub fn sentence(message: impl ToString) -> String {
    let message = message.to_string();
    let begins_with_name = message.split(' ').next().is_some_and(|word| word.contains([':', '=', '.', '/']));
    let ending = if message.ends_with(['.', '?']) { "" } else { "." };
    (if begins_with_name { message } else { capitalized(&message) }) + ending
}

/// A colour of the board's, for use beside it.
pub fn board_color([r, g, b]: Rgb) -> Color32 {
    Color32::from_rgb(r, g, b)
}

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).family(bold())
}

/// An icon, or room for one.
pub fn icon(icon: &'static str) -> Atom<'static> {
    RichText::new(icon).atom_size(vec2(2.0 * SPACE, 2.0 * SPACE))
}

/// The heading of a part of a panel.
pub fn section(ui: &mut Ui, title: &str) {
    if ui.min_rect().height() > 0.0 {
        ui.add_space(1.5 * SPACE);
    }
    ui.label(strong(title).small().weak());
}

/// A line that explains, or says what belongs in an empty place.
pub fn aside(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).size(12.0).weak());
}

pub fn card(ui: &Ui) -> Frame {
    let tokens = Tokens::of(ui);
    Frame::new()
        .fill(tokens.raised)
        .stroke(Stroke::new(1.0, tokens.line))
        .corner_radius(RADIUS + 2)
        .inner_margin(1.25 * SPACE)
}

pub fn problem(ui: &mut Ui, text: &str) {
    let tokens = Tokens::of(ui);
    card(ui).fill(tokens.danger_wash).stroke(Stroke::NONE).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(format!("{}  {text}", icons::WARNING)).color(tokens.danger));
    });
}

/// The one button of a panel that most users want.
pub fn primary(tokens: &Tokens, label: impl Into<String>) -> Button<'static> {
    Button::new((Atom::grow(), strong(label).color(tokens.on_accent), Atom::grow()))
        .fill(tokens.accent)
        .stroke(Stroke::NONE)
}

/// A button that fills its row.
pub fn wide<'a>(ui: &Ui, button: Button<'a>) -> Button<'a> {
    button.min_size(vec2(ui.available_width(), 3.5 * SPACE))
}

/// Equal buttons side by side, of which one is on. Returns the one that was clicked.
pub fn segments<T: Copy + PartialEq>(ui: &mut Ui, current: T, options: &[(T, &str)]) -> Option<T> {
    ui.columns(options.len(), |columns| {
        let clicked = columns.iter_mut().zip(options).filter_map(|(ui, &(value, label))| {
            ui.add_sized([ui.available_width(), 3.25 * SPACE], Button::new(label).selected(value == current))
                .clicked()
                .then_some(value)
        });
        clicked.fold(None, |_, value| Some(value))
    })
}

/// A player's or a class's colour, as a stone on a face.
pub fn swatch(ui: &mut Ui, color: Rgb) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(2.25 * SPACE, 2.25 * SPACE), Sense::hover());
    ui.painter().rect_filled(rect, 4.0, board_color(Palette::standard().face));
    ui.painter().circle_filled(rect.center(), 0.8 * SPACE, board_color(color));
    response
}

/// Whether a text field has just been left with Enter.
pub fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

pub fn modal(ctx: &egui::Context, id: Id) -> Modal {
    let frame = Frame::popup(&ctx.global_style()).corner_radius(2 * RADIUS).inner_margin(2.0 * SPACE);
    Modal::new(id).frame(frame).backdrop_color(Color32::from_black_alpha(70))
}
