//! Knots and links on boards: the `surface-knot` analysis and the viewer.
//!
//! Curves are walks through faces ([`surface`]). Laid out on the board, with a choice at each crossing, they give two
//! different link diagrams ([`diagram`]): that on the surface, and a projection of the link in space.

mod diagram;
mod invariants;
mod surface;
mod viewer;

use surface::{Link, Over, curves};
use surfboard_sdk::prelude::*;

export_plugin!(stock "knots": tool viewer::Viewer, analysis SurfaceKnot);

parameters! {
    pub struct Settings {
        /// Steps that repeat until the curve closes: a goes ahead, b sidesteps to the left, A and B undo them.
        word: Option<String> = None;
        /// Where the word starts: F,G for face F heading for its neighbour G, or all.
        start: Option<String> = None;
        /// On torus(m,n): p,q for the curve that goes p times round one way and q times round the other.
        curve: Option<String> = None;
        /// A closed walk through neighbouring faces, as in 3,4,9,8; a / starts another.
        path: Option<String> = None;
        /// The crossings: alternating, descending, or a letter O or U for how each is first passed.
        over: Option<String> = None;
    }
}

impl Settings {
    /// The link that the settings describe, if they describe any curves.
    fn link(&self, board: &Board, job: Job) -> Result<Option<Link>> {
        let curves = match (&self.word, &self.curve, &self.path) {
            (None, ..) if self.start.is_some() => return Err(bad_input!("start= goes with word=")),
            (None, None, None) => return Ok(None),
            (Some(word), None, None) => curves::from_word(board, word, self.start.as_deref()),
            (None, Some(slope), None) => curves::on_torus(board, slope),
            (None, None, Some(path)) => curves::from_path(board, path),
            _ => return Err(bad_input!("give only one of word=, curve= and path=")),
        };
        Link::new(board, curves?, job).map(Some)
    }

    fn apply_over(&self, link: &mut Link) -> Result<()> {
        self.over.as_deref().map_or(Ok(()), |text| link.set_over(Over::parse(text)?))
    }
}

struct SurfaceKnot;

impl Analysis for SurfaceKnot {
    const INFO: Info = Info {
        name: "surface-knot",
        title: "Knot invariants",
        about: "The Jones polynomial of curves on a board, in space and on the surface.",
        needs: Needs::SURFACE.orientable().shaped(),
    };
    type Parameters = Settings;

    fn run(board: &Board, settings: Settings, job: Job) -> Result<Report> {
        let link = settings.link(board, job)?;
        let mut link = link.ok_or_else(|| bad_input!("say which curves: word=aab, curve=2,3 or path=3,4,9,8"))?;
        settings.apply_over(&mut link)?;
        Ok(Report { marks: link.tubes(board), ..invariants::report(board, &link, job)? })
    }
}

#[cfg(test)]
mod tests;
