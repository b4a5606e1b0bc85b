//! Editing, settling and colouring the board.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use surfboard_host::Supervisor;
use surfboard_modelling::{
    Document, coloring,
    embedder::{self, Embedder, Start},
    recipe::Step,
};
use surfboard_sdk::{
    Monitor, Report, Result,
    board::{ElementKind, Point},
    parameters::{Arguments, Parameters},
};

use crate::{Studio, jobs::Slot};

const FRAME: Duration = Duration::from_millis(16);
/// The share of the way to the embedder's positions that the shown ones go in a frame.
const EASING: f64 = 0.16;
const EASING_FRAMES: usize = 24;

#[derive(Default)]
pub struct Design {
    /// What a click selects.
    pub picks: ElementKind,
    /// What is typed under the recipe.
    pub next_step: String,
    pub layout_arguments: Arguments,
    pub color_arguments: Arguments,
    /// On the last colouring, and the document that it gave.
    color_report: Option<(Report, Document)>,
    /// The latest shape from the running embedder.
    settling: Arc<Mutex<Option<Document>>>,
}

impl Design {
    pub fn reset(&mut self, document: &Document) {
        self.color_report = None;
        self.picks = if document.draft().face_count() == 0 { ElementKind::Vertex } else { ElementKind::Face };
    }

    /// The report on the colouring that the document has.
    pub fn color_report(&self, document: &Document) -> Option<&Report> {
        self.color_report
            .as_ref()
            .filter(|(_, colored)| colored.paint.is_clone_of(&document.paint))
            .map(|(report, _)| report)
    }
}

impl Studio {
    /// Applies operators as one step. The selection follows its elements.
    pub(crate) fn operate(&mut self, label: String, steps: Vec<Step>) {
        let (mut document, revision) = (self.project.document().clone(), self.project.history.revision());
        let mut selection = self.project.selection.clone();
        let operate = move |job: &Supervisor| {
            for step in &steps {
                let (edited, remap) = document.after(step, job.job())?;
                (document, selection) = (edited, remap.descendants(&selection));
            }
            Ok((document.shaped(job.job())?, selection))
        };
        self.spawn(Slot::Edit, &label.clone(), operate, move |studio, (edited, selection): (Document, _)| {
            studio.end_motion();
            if studio.project.history.revision() != revision {
                return studio.inform(format!("{label} was dropped, as the document changed meanwhile."));
            }
            if studio
                .project
                .document()
                .game
                .as_ref()
                .is_some_and(|game| !game.plies.is_empty() && edited.game.is_none())
            {
                studio.inform("The match has ended, as its board has changed. Undo brings it back.".into());
            }
            studio.project.selection = selection;
            studio.project.history.commit(&label, edited);
        });
        // A quick edit is done before the next key is read.
        self.await_job(Slot::Edit, 4 * FRAME);
    }

    pub(crate) fn color(&mut self) {
        let Some(settings) = self.or_complain(coloring::Settings::read(&self.design.color_arguments)) else { return };
        let document = self.project.document().clone();
        let color = move |job: &Supervisor| Ok((coloring::color(&document, &settings, job.job())?, document));
        self.spawn(Slot::Color, "Colouring", color, |studio, (coloring, document)| {
            if studio.project.document().draft().has_same_cells(document.draft()) {
                studio.project.change("Colour", |document| *document = coloring.painted(document));
                studio.design.color_report = Some((coloring.report(), studio.project.document().clone()));
            }
        });
    }

    /// Runs the embedder in view. All of its run is one step.
    pub(crate) fn settle(&mut self, from_scratch: bool) {
        let Some(mut settings) = self.or_complain(embedder::Settings::read(&self.design.layout_arguments)) else {
            return;
        };
        settings.start = if from_scratch { Start::Scratch } else { Start::Auto };
        self.design.settling = Arc::default();
        let (document, latest, ctx) = (self.project.document().clone(), self.design.settling.clone(), self.ctx.clone());
        let animates = self.preferences.animates;
        let show = move |moved| {
            *latest.lock().expect("nothing panics while it holds the lock") = Some(moved);
            ctx.request_repaint();
        };
        let run = move |job: &Supervisor| settle_in_view(&document, &settings, animates, show, job);
        self.spawn(Slot::Layout, "Settling", run, |studio, settled| {
            studio.project.preview("Settle", settled);
            studio.project.keep_preview();
        });
    }

    pub(crate) fn follow_embedder(&mut self) {
        let latest = self.design.settling.lock().expect("nothing panics while it holds the lock").take();
        if let Some(moved) = latest.filter(|_| self.jobs.is_running(Slot::Layout)) {
            self.project.preview("Settle", moved);
        }
    }

    /// Stops the embedder or a drag where it is, and makes that a step.
    pub(crate) fn end_motion(&mut self) {
        self.jobs.forget(Slot::Layout);
        self.viewport.grab = None;
        self.project.keep_preview();
    }
}

/// Slowly at first and then faster, with the shown positions gliding after the embedder's. Cancelling keeps those.
fn settle_in_view(
    document: &Document,
    settings: &embedder::Settings,
    animates: bool,
    show: impl Fn(Document),
    job: &Supervisor,
) -> Result<Document> {
    let mut embedder = Embedder::new(document.shape.board(), settings, job.job())?;
    let mut shown: Vec<Point> =
        if document.draft().has_shape() { document.draft().positions().into() } else { embedder.positions() };
    let mut frames_left = EASING_FRAMES;
    for frame in 0.. {
        let started = Instant::now();
        let steps = if animates { 1 + frame / 8 } else { usize::MAX };
        let is_moving = (0..steps).take_while(|&step| step == 0 || started.elapsed() < FRAME).all(|_| embedder.step());
        let is_smooth = animates && started.elapsed() < 2 * FRAME;
        frames_left -= usize::from(!is_moving);
        if frames_left == 0 || !(is_moving || is_smooth) {
            break;
        }
        let share = if is_smooth { EASING } else { 1.0 };
        shown.iter_mut().zip(embedder.positions()).for_each(|(point, goal)| *point = point.lerp(goal, share));
        let moved = document.with_positions(shown.clone())?;
        if job.should_stop() {
            return Ok(moved);
        }
        show(moved);
        job.progress(Some(embedder.progress()), "");
        std::thread::sleep(FRAME.saturating_sub(started.elapsed()));
    }
    document.with_positions(embedder.positions())
}
