use std::{
    collections::BTreeSet,
    fmt::{self, Display, Write},
};

use glam::Vec2;
use surfboard_formats::xml_text;
use surfboard_modelling::palette::{hex, mix};

use super::{Drawing, Shape};

const FONT: &str = "DejaVu Sans";

impl Drawing {
    pub fn svg(&self) -> String {
        let mut svg = String::new();
        self.write_svg(&mut svg).expect("a string takes any text");
        svg
    }

    fn write_svg(&self, out: &mut String) -> fmt::Result {
        let Vec2 { x: width, y: height } = self.size;
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}" stroke-linejoin="round">"#
        )?;
        let balls = self
            .shapes
            .iter()
            .filter_map(|shape| if let Shape::Ball { color, .. } = shape { Some(*color) } else { None });
        for color in balls.collect::<BTreeSet<_>>() {
            write!(out, r#"<radialGradient id="ball-{}" cx=".45" cy=".43" r=".6" fx=".36" fy=".3">"#, hex(color))?;
            for (offset, shade) in [(0.0, mix(color, [255; 3], 0.42)), (0.4, color), (1.0, mix(color, [0; 3], 0.42))] {
                write!(out, r##"<stop offset="{offset}" stop-color="#{}"/>"##, hex(shade))?;
            }
            writeln!(out, "</radialGradient>")?;
        }
        if !self.is_transparent {
            writeln!(out, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
        }
        for shape in &self.shapes {
            match shape {
                Shape::Fill { polygons, color, border: (border, width) } => {
                    let (data, color, border, width) = (path(polygons, "Z"), hex(*color), hex(*border), number(*width));
                    writeln!(out, r##"<path d="{data}" fill="#{color}" stroke="#{border}" stroke-width="{width}"/>"##)?;
                }
                Shape::Lines { lines, color, width, has_round_ends } => {
                    let (data, color, width) = (path(lines, ""), hex(*color), number(*width));
                    let ends = if *has_round_ends { r#" stroke-linecap="round""# } else { "" };
                    writeln!(
                        out,
                        r##"<path d="{data}" fill="none" stroke="#{color}" stroke-width="{width}"{ends}/>"##
                    )?;
                }
                Shape::Ball { outline, color } => {
                    writeln!(
                        out,
                        r#"<path d="{}" fill="url(#ball-{})"/>"#,
                        path(std::slice::from_ref(outline), "Z"),
                        hex(*color)
                    )?;
                }
                Shape::Text { centre, text, size, color, has_halo } => {
                    let [x, y, size] = [centre.x, centre.y + 0.36 * size, *size].map(number);
                    write!(out, r##"<text x="{x}" y="{y}" font-size="{size}" fill="#{}" "##, hex(*color))?;
                    if *has_halo {
                        write!(out, r#"stroke="white" stroke-width="{}" paint-order="stroke" "#, number(0.35 * size))?;
                    }
                    writeln!(
                        out,
                        r#"font-family="{FONT}, sans-serif" text-anchor="middle">{}</text>"#,
                        xml_text(text)
                    )?;
                }
            }
        }
        writeln!(out, "</svg>")
    }
}

fn number(x: f32) -> f32 {
    (x * 100.0).round() / 100.0
}

fn path(lines: &[Vec<Vec2>], ending: &str) -> impl Display {
    fmt::from_fn(move |f| {
        for line in lines.iter().filter(|line| !line.is_empty()) {
            let is_closed_twice = !ending.is_empty() && line.len() > 1 && line.first() == line.last();
            for (i, point) in line[..line.len() - usize::from(is_closed_twice)].iter().enumerate() {
                write!(f, "{}{} {}", if i == 0 { 'M' } else { 'L' }, number(point.x), number(point.y))?;
            }
            f.write_str(ending)?;
        }
        Ok(())
    })
}
