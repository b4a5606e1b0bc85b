//! Wavefront OBJ: its vertices, faces and lines. A board needs the file's own numbering of the vertices and errors that
//! name a line, which the general OBJ crates do not give.

use std::{collections::BTreeSet, io::Write};

use surfboard_modelling::{
    Document,
    palette::{Rgb, hex},
};
use surfboard_sdk::{
    Result, bad_input,
    board::{ElementKind, Vertex},
    marks::Color,
};

use super::{Mesh, colors, fractions};
use crate::{Opened, files, lines::lines};

/// Our materials are named after their colours, so reading them back needs no second file.
const MATERIAL: &str = "rgb-";

pub fn read(bytes: &[u8]) -> Result<Opened> {
    let text = files::text(bytes);
    let mut lines = lines(&text);
    let (mut mesh, mut words, mut corners) = (Mesh::default(), Vec::new(), Vec::new());
    // The highest vertex that is referred to, which may be defined later, and where.
    let mut highest = (0, 0);
    let mut color = None;
    while let Some(mut line) = lines.next() {
        words.clear();
        words.extend(line.words.by_ref());
        while let Some(last) = words.pop_if(|word| word.ends_with('\\')) {
            words.extend(last.strip_suffix('\\').filter(|word| !word.is_empty()));
            words.extend(lines.next().into_iter().flat_map(|more| more.words));
        }
        match words[..] {
            ["v", ref coordinates @ ..] => mesh.points.push(line.point_from(coordinates.iter().copied())?),
            ["usemtl", name] => {
                let number = name.strip_prefix(MATERIAL).and_then(|hex| u32::from_str_radix(hex, 16).ok());
                color = number.map(u32::to_be_bytes).map(|[_, r, g, b]| Color::Rgb([r, g, b]));
            }
            [keyword @ ("f" | "l"), ref references @ ..] => {
                corners.clear();
                for reference in references {
                    let index: i64 =
                        line.parse(reference.split('/').next().unwrap_or_default(), "a vertex's number")?;
                    let number = if index < 0 { index + 1 + mesh.points.len() as i64 } else { index };
                    let number = u32::try_from(number).ok().filter(|&number| number > 0);
                    let number = number
                        .ok_or_else(|| line.error(format_args!("there is no vertex {index}: OBJ counts from 1")))?;
                    highest = highest.max((number, line.number));
                    corners.push(Vertex(number - 1));
                }
                match keyword {
                    "f" if corners.len() < 3 => return Err(line.error("a face needs at least three corners")),
                    "f" => mesh.add(&corners, color),
                    _ => corners.windows(2).for_each(|ends| mesh.add(ends, None)),
                }
            }
            _ => {}
        }
    }
    if let (vertex, line) = highest
        && vertex as usize > mesh.points.len()
    {
        return Err(bad_input!("line {line}: there is no vertex {vertex}: there are {}", mesh.points.len()));
    }
    mesh.into_board(1)
}

fn material(color: Rgb) -> String {
    format!("{MATERIAL}{}", hex(color))
}

/// The material file, if any faces are painted.
pub fn materials(document: &Document) -> Option<String> {
    let used: BTreeSet<Rgb> = colors(document, ElementKind::Face).into_iter().collect();
    used.into_iter()
        .map(|color| format!("newmtl {}\nKd {}\n", material(color), fractions(color)))
        .reduce(|all, next| all + &next)
}

pub fn write(document: &Document) -> Result<Vec<u8>> {
    let mesh = Mesh::of(document)?;
    let mut out = Vec::new();
    for point in &mesh.points {
        let _ = writeln!(out, "v {} {} {}", point.x, point.y, point.z);
    }
    let faces = mesh.polygons.iter().map(|corners| (b'f', corners));
    let colors = colors(document, ElementKind::Face);
    for (number, (keyword, corners)) in faces.chain(mesh.segments.iter().map(|ends| (b'l', &ends[..]))).enumerate() {
        if let Some(&color) = colors.get(number).filter(|&color| number == 0 || *color != colors[number - 1]) {
            let _ = writeln!(out, "usemtl {}", material(color));
        }
        out.push(keyword);
        corners.iter().for_each(|corner| _ = write!(out, " {}", corner.0 + 1));
        out.push(b'\n');
    }
    Ok(out)
}
