//! Pixels are made from the SVG, so the two always agree.

use resvg::{tiny_skia, usvg};
use surfboard_sdk::{Error, Result};

use super::Drawing;

pub struct Bitmap(tiny_skia::Pixmap);

fn failed(error: impl std::fmt::Display) -> Error {
    Error::Failed(format!("cannot draw the figure: {error}"))
}

impl Drawing {
    pub fn bitmap(&self, pixels_per_point: f32) -> Result<Bitmap> {
        // At 72 dots to the inch the renderer's unit is a point.
        let mut options = usvg::Options { dpi: 72.0, ..usvg::Options::default() };
        options.fontdb_mut().load_font_data(dejavu::sans::regular().into());
        let tree = usvg::Tree::from_str(&self.svg(), &options).map_err(failed)?;
        let [width, height] = (self.size * pixels_per_point).ceil().to_array().map(|side| side as u32);
        let mut pixmap = tiny_skia::Pixmap::new(width, height).ok_or_else(|| failed("it has no size"))?;
        resvg::render(
            &tree,
            tiny_skia::Transform::from_scale(pixels_per_point, pixels_per_point),
            &mut pixmap.as_mut(),
        );
        Ok(Bitmap(pixmap))
    }
}

impl Bitmap {
    pub fn size(&self) -> [usize; 2] {
        [self.0.width() as usize, self.0.height() as usize]
    }

    /// Rows from the top; red, green, blue and alpha, premultiplied.
    pub fn bytes(&self) -> &[u8] {
        self.0.data()
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        self.0.encode_png().map_err(failed)
    }
}
