//! What the user works on and saves. Cloning a document copies none of its large arrays.

mod paint;
mod record;
mod remap;
mod shape;

use std::{collections::BTreeMap, sync::Arc};

pub use paint::Paint;
pub use record::{Match, Ply, Seat};
pub use remap::{Edit, Remap};
use serde::{Deserialize, Serialize};
pub use shape::Shape;
use surfboard_sdk::{
    Job, Result,
    board::{Draft, Element, Point},
    tool::Stored,
};

use crate::{
    embedder,
    recipe::{Recipe, Step},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub shape: Shape,
    /// Makes the same vertices, edges and faces, though the vertices may have moved since.
    pub recipe: Option<Recipe>,
    pub paint: Paint,
    pub labels: Arc<BTreeMap<Element, String>>,
    pub figure: FigureSettings,
    /// The game in progress on this board.
    pub game: Option<Match>,
    /// Each entry's own data, by the entry's name.
    pub stored: BTreeMap<String, Arc<Stored>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FigureSettings {
    /// The quaternion (x, y, z, w) that turns the board towards the viewer. Without one, a view is chosen.
    pub turn: Option<[f64; 4]>,
    /// The longer side, in points for a vector figure and in pairs of pixels for a bitmap.
    pub size: u32,
    pub transparent: bool,
}

impl FigureSettings {
    pub const SIZES: std::ops::RangeInclusive<u32> = 16..=8000;
}

impl Default for FigureSettings {
    fn default() -> Self {
        Self { turn: None, size: 600, transparent: false }
    }
}

impl Document {
    pub fn new(shape: impl Into<Shape>) -> Self {
        Self { shape: shape.into(), ..Self::default() }
    }

    pub fn draft(&self) -> &Draft {
        self.shape.draft()
    }

    /// The same document with its vertices elsewhere.
    pub fn with_positions(&self, positions: Vec<Point>) -> Result<Self> {
        Ok(Self { shape: self.shape.with_positions(positions)?, ..self.clone() })
    }

    /// The same document, laid out by the embedder if all its vertices lie in one point.
    pub fn shaped(self, job: Job) -> Result<Self> {
        if self.draft().has_shape() {
            return Ok(self);
        }
        let (positions, _) = embedder::settle(self.shape.board(), &embedder::Settings::default(), job)?;
        job.check().and_then(|()| self.with_positions(positions))
    }

    /// The document after an operator, and how its elements were renumbered. Paint, labels and plugins' data follow
    /// the elements. A game in progress cannot, and ends.
    pub fn after(&self, step: &Step, job: Job) -> Result<(Self, Remap)> {
        let Edit { board, remap } = step.operate(&self.shape, job)?;
        let labels = self.labels.iter().filter_map(|(&element, text)| Some((remap.image(element)?, text.clone())));
        let follow = |stored: &Stored| Stored {
            elements: stored.elements.iter().map(|list| remap.images(list.iter().copied()).collect()).collect(),
            ..stored.clone()
        };
        let document = Self {
            recipe: self.recipe.clone().map(|recipe| recipe.then(step.clone())),
            paint: self.paint.following(&remap),
            labels: Arc::new(labels.collect()),
            figure: self.figure,
            game: self.game.clone().filter(|_| board.has_same_cells(self.draft())),
            stored: self.stored.iter().map(|(entry, stored)| (entry.clone(), follow(stored).into())).collect(),
            shape: board.into(),
        };
        Ok((document, remap))
    }
}
