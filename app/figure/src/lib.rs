//! From a board and its marks to pictures. No display or GL is needed.
//!
//! A [`Scene`] is triangles in space: the studio's viewport draws it as it is. A [`Drawing`] is a scene as a [`Camera`]
//! sees it, flat shapes from back to front, and every figure format is written from that.

mod camera;
mod drawing;
pub mod light;
mod rays;
mod scene;

use std::path::Path;

pub use camera::{Camera, Ray};
pub use drawing::{Bitmap, Drawing};
pub use scene::{Label, Layer, Scene, Stage, Surface};
use surfboard_modelling::{Document, document::FigureSettings};
use surfboard_sdk::{Job, Mark, Result, bad_input};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Png,
}

impl Format {
    pub const ALL: [Self; 2] = [Self::Svg, Self::Png];

    pub const fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
        }
    }

    /// The format that a path's extension names.
    pub fn of(path: &Path) -> Result<Self> {
        let format = Self::ALL.into_iter().find(|format| format.extension() == surfboard_formats::extension(path));
        format.ok_or_else(|| bad_input!("{}: a figure's name must end in .svg or .png", path.display()))
    }
}

/// The whole board with its paint and these marks, as the document's figure settings say.
pub fn draw(document: &Document, marks: &[Mark], job: Job) -> Result<Drawing> {
    let FigureSettings { size, transparent, .. } = document.figure;
    let scene = Scene::new(&Stage::of(document, marks), None);
    Drawing::new(&scene, &Camera::of(document), size as f32, transparent, job)
}

/// Writes a figure, whole or not at all. The extension picks the format.
pub fn export(document: &Document, marks: &[Mark], path: &Path, job: Job) -> Result<()> {
    let format = Format::of(path)?;
    let drawing = draw(document, marks, job)?;
    job.progress(None, "Writing");
    let bytes = match format {
        Format::Svg => drawing.svg().into_bytes(),
        Format::Png => drawing.bitmap(2.0)?.png()?,
    };
    job.check()?;
    surfboard_formats::write_atomically(path, &bytes)
}
