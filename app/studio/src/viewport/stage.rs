//! Keeping the scene up to date with the document and the marks. Hover, selection and the camera never rebuild it.

use std::{sync::Arc, time::Duration};

use egui::Ui;
use surfboard_figure::{Camera, Scene, Stage};
use surfboard_modelling::Document;
use surfboard_sdk::{Mark, board::Bounds};

use crate::{Studio, app::Overlay, jobs::Slot};

/// A scene that is built this quickly is shown in the same frame.
const IN_STRIDE: Duration = Duration::from_millis(30);
/// The seconds that the motions of new marks take.
const MOTION: f32 = 0.3;

/// What the latest scene was made from.
#[derive(Default)]
pub struct Staged {
    document: Option<Document>,
    marks: Arc<Vec<Mark>>,
    /// How far the marks' motions have come, while they last.
    phase: Option<f32>,
    /// The ball that fills the view. It stays while it roughly fits, so that an edit does not shift the whole board.
    frame: Option<Bounds>,
    /// Whether the vertices are in motion.
    is_fleeting: bool,
}

impl Staged {
    pub fn is_animating(&self) -> bool {
        self.phase.is_some()
    }

    pub fn is_fleeting(&self) -> bool {
        self.is_fleeting
    }

    pub fn refit(&mut self) {
        (self.document, self.frame) = (None, None);
    }

    fn shows(&self, document: &Document) -> bool {
        self.document.as_ref().is_some_and(|shown| {
            shown.draft().is_clone_of(document.draft())
                && shown.paint.is_clone_of(&document.paint)
                && shown.labels == document.labels
        })
    }
}

impl Studio {
    /// The board and the marks that are on view, and that a figure would show.
    pub(crate) fn on_stage(&self) -> (Document, Arc<Vec<Mark>>) {
        let document = self.project.shown();
        let mut staged = Document { game: None, recipe: None, stored: Default::default(), ..document.clone() };
        let marks = match (self.overlay, self.play.standing(document)) {
            (Overlay::Game, Some(standing)) => {
                if let Some(shape) = &standing.shape {
                    staged = Document { figure: document.figure, ..Document::new(shape.clone()) };
                }
                Some(standing.marks.clone())
            }
            (Overlay::Entry, _) => self.analyse.marks(document),
            _ => None,
        };
        (staged, marks.unwrap_or_default())
    }

    pub(super) fn refresh_scene(&mut self, ui: &Ui) {
        if self.jobs.is_running(Slot::Scene) {
            return;
        }
        let (document, marks) = self.on_stage();
        let (is_settling, is_grabbing) = (self.jobs.is_running(Slot::Layout), self.viewport.grab.is_some());
        let staged = &mut self.viewport.staged;
        let has_new_marks = !(Arc::ptr_eq(&marks, &staged.marks) || marks.is_empty() && staged.marks.is_empty());
        let was_fleeting = std::mem::replace(&mut staged.is_fleeting, self.project.is_previewing());
        if staged.shows(&document) && !has_new_marks && !staged.is_animating() && was_fleeting == staged.is_fleeting {
            return;
        }
        staged.phase = match has_new_marks {
            true => (self.preferences.animates && marks.iter().any(Mark::moves)).then_some(0.0),
            false => staged
                .phase
                .map(|phase| phase + ui.input(|input| input.stable_dt) / MOTION)
                .filter(|&phase| phase < 1.0),
        };
        (staged.document, staged.marks) = (Some(document.clone()), marks.clone());

        let (previous, frame, phase, is_fleeting) =
            (self.viewport.scene.clone(), staged.frame, staged.phase, staged.is_fleeting);
        let build = move |_: &_| {
            let mut stage = Stage { phase: phase.unwrap_or(1.0), ..Stage::of(&document, &marks) };
            let Bounds { centre, radius } = stage.frame;
            let fits =
                |old: &Bounds| old.centre.distance(centre) + radius < 1.15 * old.radius && radius > 0.8 * old.radius;
            stage.frame = frame.filter(|old| is_grabbing || (!is_settling && fits(old))).unwrap_or(stage.frame);
            let scene = Scene::new(&stage, previous.as_deref());
            if !is_fleeting {
                // The first ray builds the search tree, which had better not happen under the pointer.
                scene.cast(Camera::default().ray(glam::Vec2::ZERO));
            }
            Ok((scene, stage.frame))
        };
        self.spawn(Slot::Scene, "Drawing", build, |studio, (scene, frame)| {
            let viewport = &mut studio.viewport;
            viewport.staged.frame = viewport.staged.document.is_some().then_some(frame);
            viewport.scene = Some(scene.into());
        });
        self.await_job(Slot::Scene, IN_STRIDE);
        ui.ctx().request_repaint();
    }
}
