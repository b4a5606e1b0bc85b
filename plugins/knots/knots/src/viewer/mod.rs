//! The tool that shows curves on a board and lets the user change their crossings.

mod example;
mod storage;

use storage::Kept;
use surfboard_sdk::{
    prelude::*,
    tool::{Event, Stored, View},
};

use crate::{Settings, invariants, surface::Over};

const MIRROR: &str = "Mirror";
const ALTERNATE: &str = "Alternate";
const ANOTHER: &str = "Another knot";

pub struct Viewer {
    board: Board,
    kept: Kept,
    rng: Rng,
}

impl Tool for Viewer {
    const INFO: Info = Info {
        name: "knot-viewer",
        title: "Knot viewer",
        about: "Shows knots and links on the board, with their invariants. Without parameters it shows the document's \
                own curves, or else an example.",
        needs: Needs::SURFACE.shaped(),
    };
    type Parameters = Settings;

    fn open(board: &Board, settings: Settings, stored: Option<Stored>, job: Job) -> Result<Self> {
        let mut rng = job.rng();
        let fresh = |link| Kept { link, is_rerouted: false };
        let mut kept = settings.link(board, job)?.map(fresh);
        if let (None, Some(stored)) = (&kept, &stored) {
            kept = storage::restore(board, stored, job)?;
        }
        let example = || example::first(board, &mut rng, job).map(|link| Kept { link, is_rerouted: stored.is_some() });
        let mut kept = kept.map_or_else(example, Ok)?;
        settings.apply_over(&mut kept.link)?;
        Ok(Self { board: board.clone(), kept, rng })
    }

    fn handle(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Click { element, point } => {
                let reach = 0.4 * self.board.mean_edge_length();
                let near = self.kept.link.crossing_places(&self.board).into_iter().enumerate().filter_map(
                    |(i, (face, place))| {
                        (element == Element::Face(face) || place.distance(point) < reach)
                            .then_some((place.distance(point), i))
                    },
                );
                let (_, nearest) =
                    near.min_by(|a, b| a.0.total_cmp(&b.0)).ok_or_else(|| bad_input!("there is no crossing there"))?;
                self.kept.link.switch(|crossing| crossing == nearest);
            }
            Event::Button { name } => match name.as_str() {
                MIRROR => self.kept.link.switch(|_| true),
                ALTERNATE => self.kept.link.set_over(Over::Alternating)?,
                ANOTHER => self.kept.link = example::random(&self.board, &mut self.rng, Job::default())?,
                _ => {}
            },
            _ => return Ok(()),
        }
        self.kept.is_rerouted = false;
        Ok(())
    }

    fn view(&self) -> View {
        let has_crossings = self.kept.link.crossing_count() > 0;
        let buttons = [ANOTHER, MIRROR, ALTERNATE].into_iter().take(if has_crossings { 3 } else { 1 });
        View {
            marks: self.kept.link.tubes(&self.board),
            hint: if has_crossings { "Click a crossing to switch it" } else { "" }.into(),
            buttons: buttons.map(String::from).collect(),
            running: false,
            stored: Some(storage::store(&self.board, &self.kept)),
        }
    }

    fn report(&self, job: Job) -> Result<Report> {
        let mut report = invariants::report(&self.board, &self.kept.link, job)?;
        let warning = "The curves had to take another way after an edit of the board. That can change the link.";
        report.notes.extend(self.kept.is_rerouted.then(|| warning.into()));
        Ok(report)
    }
}
