//! The gallery: the catalogue as cards, shown until a board is open.

use std::{collections::HashMap, sync::mpsc};

use egui::{
    Align, Button, ColorImage, Layout, Rect, Response, RichText, ScrollArea, Sense, TextEdit, TextureHandle,
    TextureOptions, Ui, UiBuilder, vec2,
};
use surfboard_modelling::catalogue::Entry;
use surfboard_sdk::{Job, Result, board::Topology};

use super::filters::{self, Filters};
use crate::{
    Studio,
    commands::Command,
    look::{self, SPACE, Tokens},
};

const CARD: egui::Vec2 = vec2(27.0 * SPACE, 31.5 * SPACE);
const GAP: f32 = 2.0 * SPACE;
const MOST_COLUMNS: usize = 6;
/// In points; a thumbnail has two pixels to a point.
const THUMBNAIL: u32 = 150;

struct Thumbnail {
    texture: TextureHandle,
    topology: Topology,
}

pub struct Gallery {
    pub is_open: bool,
    pub(super) filters: Filters,
    /// Nothing for one that is still being drawn.
    thumbnails: HashMap<&'static str, Option<Thumbnail>>,
    wanted: mpsc::Sender<&'static Entry>,
    drawn: mpsc::Receiver<(&'static str, Thumbnail)>,
}

fn draw_thumbnail(ctx: &egui::Context, entry: &Entry) -> Result<Thumbnail> {
    let mut document = entry.build(Job::default())?.shaped(Job::default())?;
    (document.figure.size, document.figure.transparent) = (THUMBNAIL, true);
    let bitmap = surfboard_figure::draw(&document, &[], Job::default())?.bitmap(2.0)?;
    let image = ColorImage::from_rgba_premultiplied(bitmap.size(), bitmap.bytes());
    let options = TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
    Ok(Thumbnail { texture: ctx.load_texture(&entry.name, image, options), topology: *document.shape.topology() })
}

impl Gallery {
    /// Thumbnails are drawn on a thread, as they come into view.
    pub fn new(ctx: &egui::Context) -> Self {
        let ((wanted, requests), (results, drawn), ctx) = (mpsc::channel::<&Entry>(), mpsc::channel(), ctx.clone());
        std::thread::spawn(move || {
            for entry in requests {
                let _ = results
                    .send((entry.name.as_str(), draw_thumbnail(&ctx, entry).expect("a test draws the catalogue")));
                ctx.request_repaint();
            }
        });
        Self { is_open: true, filters: Filters::default(), thumbnails: HashMap::new(), wanted, drawn }
    }

    /// Paints a board's thumbnail in the middle of a rectangle, and gives its topology, once it is ready.
    pub(super) fn thumbnail(&mut self, ui: &Ui, entry: &'static Entry, rect: Rect) -> Option<Topology> {
        self.thumbnails.extend(self.drawn.try_iter().map(|(name, thumbnail)| (name, Some(thumbnail))));
        if !ui.is_rect_visible(rect) {
            return None;
        }
        let thumbnail =
            self.thumbnails.entry(&entry.name).or_insert_with(|| self.wanted.send(entry).ok().and(None)).as_ref()?;
        let size = thumbnail.texture.resolution_vec2();
        egui::Image::new(&thumbnail.texture)
            .paint_at(ui, Rect::from_center_size(rect.center(), size * (rect.size() / size).min_elem()));
        Some(thumbnail.topology)
    }
}

pub fn gallery(studio: &mut Studio, ui: &mut Ui) {
    let columns = (((ui.available_width() - 2.0 * GAP) / (CARD.x + GAP)) as usize).clamp(1, MOST_COLUMNS);
    let width = columns as f32 * (CARD.x + GAP) - GAP;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let page = ui.max_rect().shrink2(vec2((ui.available_width() - width) / 2.0, 0.0));
        ui.scope_builder(UiBuilder::new().max_rect(page), |ui| {
            ui.add_space(3.5 * SPACE);
            header(studio, ui);
            ui.add_space(SPACE);
            ui.spacing_mut().item_spacing = vec2(GAP, GAP);
            let entries = studio.gallery.filters.matches();
            if entries.is_empty() {
                look::aside(ui, "No board of the catalogue fits. Enter opens what you typed as a recipe or a file.");
            }
            for row in entries.chunks(columns) {
                ui.horizontal(|ui| row.iter().for_each(|entry| card(studio, ui, entry)));
            }
            ui.add_space(GAP);
        });
    });
}

fn header(studio: &mut Studio, ui: &mut Ui) {
    ui.label(look::strong("Choose a board").size(24.0));
    ui.label(RichText::new("Change it, settle it, colour it, play on it, and tie knots on it.").size(14.0).weak());
    ui.add_space(SPACE);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 4.0 * SPACE), Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().interact_size.y = 4.0 * SPACE;
        if studio.project.is_open() && ui.button("Back to the board").clicked() {
            studio.gallery.is_open = false;
        }
        studio.command_button(ui, Command::Open, |spec| Button::new((look::icon(spec.icon), spec.label)));
        let field = TextEdit::singleline(&mut studio.gallery.filters.typed)
            .hint_text("Search, or type a recipe such as  torus(12,6) | kis");
        let field = ui.add(field.desired_width(f32::INFINITY).margin(SPACE)).accessible_name("Search or recipe");
        if look::is_entered(&field) && !studio.gallery.filters.typed.trim().is_empty() {
            studio.perform(Command::Board(studio.gallery.filters.meant()));
        }
    });
    filters::bar(studio, ui);
}

/// An area of this size that acts as a button with the board's name.
pub(super) fn board_button(studio: &mut Studio, ui: &mut Ui, entry: &Entry, size: egui::Vec2) -> Response {
    let response = ui.allocate_response(size, Sense::click()).on_hover_cursor(egui::CursorIcon::PointingHand);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &entry.title));
    if response.clicked() {
        studio.perform(Command::Board(entry.name.clone()));
    }
    response
}

fn card(studio: &mut Studio, ui: &mut Ui, entry: &'static Entry) {
    let (response, tokens) = (board_button(studio, ui, entry, CARD), Tokens::of(ui));
    if !ui.is_rect_visible(response.rect) {
        return;
    }
    let border = if response.contains_pointer() || response.has_focus() { tokens.accent } else { tokens.line };
    ui.painter().rect(response.rect, 10.0, tokens.raised, (1.0, border), egui::StrokeKind::Inside);
    let (picture, caption) = response.rect.shrink(1.5 * SPACE).split_top_bottom_at_fraction(0.64);
    let topology = studio.gallery.thumbnail(ui, entry, picture.shrink(SPACE / 2.0));

    let mut ui = ui.new_child(
        UiBuilder::new().max_rect(caption.with_min_y(caption.top() + SPACE)).layout(Layout::top_down(Align::Min)),
    );
    ui.spacing_mut().item_spacing.y = 2.0;
    let can_play = studio
        .chosen_game()
        .zip(topology)
        .is_some_and(|(game, topology)| game.entry.needs.unmet_by(&topology).is_none());
    let play = |ui: &mut Ui| {
        let button = Button::new(RichText::new(format!("{} Play", look::icons::PLAY)).color(tokens.accent).size(12.0))
            .frame_when_inactive(false);
        can_play && ui.add(button).accessible_name(format!("Play on {}", entry.title)).clicked()
    };
    if egui::Sides::new()
        .shrink_left()
        .truncate()
        .show(&mut ui, |ui| ui.label(look::strong(&entry.title).size(14.0)), play)
        .1
    {
        studio.open(entry.name.clone(), Studio::start_match);
    }
    look::aside(&mut ui, &entry.about);
}
