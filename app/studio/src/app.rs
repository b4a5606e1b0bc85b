//! The studio's state, and the order of work in a frame.

use egui::{CentralPanel, Frame, Panel, Ui, ViewportCommand};
use serde::{Deserialize, Serialize};
use surfboard_host::{Budget, Host, Registry};
use surfboard_modelling::Document;
use surfboard_sdk::{Result, board::Element};

use crate::{
    activities::{analyse::Analyse, design::Design, play::Play},
    commands::{Command, Palette},
    jobs::{Jobs, Slot},
    look::{self, SPACE, Tokens},
    panels::{self, Dialog, Gallery},
    project::Project,
    viewport::Viewport,
};

/// An arrangement of the panels round the one document.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Workspace {
    #[default]
    Design,
    Play,
    Analyse,
    Figure,
}

/// Whose marks are on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overlay {
    #[default]
    Nothing,
    Game,
    Entry,
}

/// What survives a restart, besides the theme and the sizes of the window and its panels, which egui keeps.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    version: u32,
    /// Seconds for an engine's move.
    pub think: f64,
    pub animates: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { version: 1, think: 0.5, animates: true }
    }
}

/// A line over the viewport, until it is dismissed or the next command runs.
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

pub struct Studio {
    pub(crate) ctx: egui::Context,
    pub(crate) host: Host,
    pub(crate) registry: Registry,
    pub(crate) jobs: Jobs,
    pub(crate) preferences: Preferences,
    pub(crate) project: Project,

    pub(crate) workspace: Workspace,
    pub(crate) overlay: Overlay,
    pub(crate) design: Design,
    pub(crate) play: Play,
    pub(crate) analyse: Analyse,

    pub(crate) viewport: Viewport,
    pub(crate) gallery: Gallery,
    pub(crate) palette: Palette,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) notice: Option<Notice>,
    pub(crate) may_close: bool,
    window_title: String,
}

impl Studio {
    pub fn new(context: &eframe::CreationContext, host: Host, budget: Budget) -> Self {
        let ctx = context.egui_ctx.clone();
        look::install(&ctx);
        let mut studio = Self {
            jobs: Jobs::new(budget),
            preferences: context
                .storage
                .and_then(|storage| eframe::get_value(storage, eframe::APP_KEY))
                .unwrap_or_default(),
            viewport: Viewport::new(context.gl.clone()),
            gallery: Gallery::new(&ctx),
            registry: Registry::default(),
            project: Project::default(),
            workspace: Workspace::default(),
            overlay: Overlay::default(),
            design: Design::default(),
            play: Play::default(),
            analyse: Analyse::default(),
            palette: Palette::default(),
            dialog: None,
            notice: None,
            may_close: false,
            window_title: String::new(),
            host: host.clone(),
            ctx,
        };
        studio.spawn(
            Slot::Plugins,
            "Loading plugins",
            move |_| host.registry(),
            |studio, registry| {
                studio.notice = studio.notice.take().or(registry.skipped.first().map(|skipped| Notice {
                    text: format!("Skipped the plugin {}: {}.", skipped.source, skipped.reason),
                    is_error: true,
                }));
                studio.registry = registry;
                studio.analyse.reset(studio.project.document(), &studio.registry);
            },
        );
        studio
    }

    /// The document as it is shown.
    pub fn document(&self) -> &Document {
        self.project.shown()
    }

    /// Whether any work is under way in the background.
    pub fn is_busy(&self) -> bool {
        !self.jobs.is_empty() || self.viewport.is_moving()
    }

    /// Where an element is in the window, if it can be seen.
    pub fn locate(&self, element: Element) -> Option<egui::Pos2> {
        self.viewport.locate(element)
    }

    pub(crate) fn inform(&mut self, text: String) {
        self.notice = Some(Notice { text, is_error: false });
    }

    /// Shows an error over the viewport.
    pub(crate) fn or_complain<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.notice = Some(Notice { text: look::sentence(&error), is_error: true })).ok()
    }

    pub(crate) fn enter(&mut self, workspace: Workspace) {
        self.workspace = workspace;
        self.gallery.is_open &= !self.project.is_open();
        self.overlay = match workspace {
            Workspace::Design => Overlay::Nothing,
            Workspace::Play => Overlay::Game,
            Workspace::Analyse => Overlay::Entry,
            Workspace::Figure => self.overlay,
        };
    }

    fn attend_to_window(&mut self) {
        if self.ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.perform(Command::Quit);
        }
        if let Some(path) = self.ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            self.open_file(path);
        }
        let title = match (self.project.is_open(), self.project.history.is_saved()) {
            (false, _) => "Surfboard".into(),
            (true, is_saved) => format!("{}{} - Surfboard", self.project.title, if is_saved { "" } else { " *" }),
        };
        if title != self.window_title {
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.window_title = title;
        }
    }

    fn follow_document(&mut self) {
        self.follow_embedder();
        self.follow_match();
        self.follow_tool();
    }
}

impl eframe::App for Studio {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.collect_jobs();
        self.attend_to_window();
        self.press_keys();
        self.follow_document();

        let tokens = Tokens::of(ui);
        let bar = Frame::new().fill(tokens.panel).inner_margin(egui::vec2(1.5 * SPACE, 0.75 * SPACE));
        let side = Frame::new().fill(tokens.panel).inner_margin(1.5 * SPACE);
        let ground = CentralPanel::default().frame(Frame::new().fill(tokens.backdrop));
        Panel::top("menus").frame(bar).show(ui, |ui| panels::top_bar(self, ui));
        Panel::bottom("status").frame(bar).show(ui, |ui| panels::status_line(self, ui));
        let centre = if self.gallery.is_open {
            ground.show(ui, |ui| panels::gallery(self, ui))
        } else {
            Panel::left("boards")
                .frame(side)
                .default_size(200.0)
                .size_range(160.0..=360.0)
                .show(ui, |ui| panels::sidebar(self, ui));
            Panel::right("inspector")
                .frame(side)
                .default_size(300.0)
                .size_range(260.0..=560.0)
                .show(ui, |ui| panels::inspector(self, ui));
            Panel::bottom("timeline").frame(bar).show(ui, |ui| panels::timeline(self, ui));
            ground.show(ui, |ui| self.show_viewport(ui))
        };
        panels::notice(self, centre.response.rect);
        self.show_palette();
        panels::dialog(self);

        // What this frame's clicks changed must not wait for the next event.
        self.follow_document();
        self.keep_jobs_in_view();
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.preferences);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.viewport.release_gpu();
    }
}
