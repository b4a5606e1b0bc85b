//! The tool that shows curves on a board and lets the user change their crossings.

mod example;
mod storage;

use surfboard_sdk::{
    prelude::*,
    tool::{Event, Stored, View},
};

use crate::{
    Settings, invariants,
    surface::{Link, Over},
};

const MIRROR: &str = "Mirror";
const ALTERNATE: &str = "Alternate";
const ANOTHER: &str = "Another knot";

pub struct Viewer {
    board: Board,
    link: Link,
    rng: Rng,
}

impl Tool for Viewer {
    const INFO: Info = Info {
        name: "knot-viewer",
        title: "Knot viewer",
        about: "Shows knots and links on the board, with their invariants. Without parameters it shows the document's \
                own curves, or else an example.",
        needs: Needs::SURFACE,
    };
    type Parameters = Settings;

    fn open(board: &Board, settings: Settings, stored: Option<Stored>, job: Job) -> Result<Self> {
        let mut rng = job.rng();
        let mut link = settings.link(board, job)?;
        if let (None, Some(stored)) = (&link, stored) {
            link = storage::restore(board, &stored, job)?;
        }
        let mut link = link.map_or_else(|| example::first(board, &mut rng, job), Ok)?;
        settings.apply_over(&mut link)?;
        Ok(Self { board: board.clone(), link, rng })
    }

    fn handle(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Click { element, point } => {
                let reach = 0.4 * self.board.mean_edge_length();
                let near =
                    self.link.crossing_places(&self.board).into_iter().enumerate().filter_map(|(i, (face, place))| {
                        (element == Element::Face(face) || place.distance(point) < reach)
                            .then_some((place.distance(point), i))
                    });
                let (_, nearest) =
                    near.min_by(|a, b| a.0.total_cmp(&b.0)).ok_or_else(|| bad_input!("there is no crossing there"))?;
                self.link.switch(|crossing| crossing == nearest);
            }
            Event::Button { name } => match name.as_str() {
                MIRROR => self.link.switch(|_| true),
                ALTERNATE => self.link.set_over(Over::Alternating)?,
                ANOTHER => self.link = example::random(&self.board, &mut self.rng, Job::default())?,
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }

    fn view(&self) -> View {
        let has_crossings = self.link.crossing_count() > 0;
        let buttons = [ANOTHER, MIRROR, ALTERNATE].into_iter().take(if has_crossings { 3 } else { 1 });
        View {
            marks: self.link.tubes(&self.board),
            hint: if has_crossings { "Click a crossing to switch it" } else { "" }.into(),
            buttons: buttons.map(String::from).collect(),
            running: false,
            stored: Some(storage::store(&self.board, &self.link)),
        }
    }

    fn report(&self, job: Job) -> Result<Report> {
        invariants::report(&self.board, &self.link, job)
    }
}
