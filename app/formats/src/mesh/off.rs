//! Geomview's OFF.

use std::io::Write;

use surfboard_modelling::{Document, palette::Palette};
use surfboard_sdk::{
    Result, bad_input,
    board::{Element, ElementKind, Vertex},
    marks::Color,
};

use super::{Mesh, colors, fractions, loose_edges};
use crate::{
    Opened, files,
    lines::{Line, lines},
};

pub fn read(bytes: &[u8]) -> Result<Opened> {
    let text = files::text(bytes);
    let mut lines = lines(&text);
    let mut next = |what: &str| lines.next().ok_or_else(|| bad_input!("the file ends early: {what} are missing"));

    let mut header = next("the counts")?;
    let first = header.words.next().unwrap_or_default();
    let vertex_count: usize = match first.to_ascii_uppercase().split_once("OFF") {
        None => header.parse(first, "the keyword OFF or the number of vertices")?,
        Some((prefix, _)) if !prefix.chars().all(|letter| "STCN".contains(letter)) => {
            return Err(header.error(format_args!("“{first:.40}” files are not read, only OFF in three dimensions")));
        }
        Some((_, "")) => {
            if header.words.clone().next().is_none() {
                header = next("the counts")?;
            }
            header.read("the number of vertices")?
        }
        Some((_, glued)) => header.parse(glued, "the number of vertices")?,
    };
    let face_count: usize = header.read("the number of faces")?;
    if vertex_count.saturating_add(face_count) > text.len() / 2 {
        return Err(
            header.error(format_args!("the file is too short for {vertex_count} vertices and {face_count} faces"))
        );
    }

    let mut mesh = Mesh::default();
    for _ in 0..vertex_count {
        mesh.points.push(next("vertices")?.point()?);
    }
    let mut corners = Vec::new();
    for _ in 0..face_count {
        let mut line = next("faces")?;
        corners.clear();
        for _ in 0..line.read::<u32>("a number of corners")? {
            let corner = Vertex(line.read("a vertex's number")?);
            if corner.index() >= vertex_count {
                return Err(
                    line.error(format_args!("there is no vertex {corner}: there are {vertex_count}, numbered from 0"))
                );
            }
            corners.push(corner);
        }
        mesh.add(&corners, color(line));
    }
    let unread =
        lines.next().map(|line| format!("left out all from line {} on, past the counts in the header", line.number));
    let mut opened = mesh.into_board(0)?;
    opened.notes.extend(unread);
    Ok(opened)
}

/// What follows a face: red, green and blue as whole numbers up to 255 or as fractions, or an index into a colour map.
fn color(line: Line) -> Option<Color> {
    let words: Vec<&str> = line.words.take(3).collect();
    let byte = |word: &str| word.parse().ok();
    let fraction = |word: &str| word.parse::<f64>().ok().map(|x| (x * 255.0).round() as u8);
    match words[..] {
        [index] => index.parse().ok().map(Color::Category),
        [r, g, b] => {
            let are_bytes =
                words.iter().all(|word| byte(word).is_some()) && words.iter().any(|word| byte(word) > Some(1u8));
            let channel = |word| if are_bytes { byte(word) } else { fraction(word) };
            Some(Color::Rgb([channel(r)?, channel(g)?, channel(b)?]))
        }
        _ => None,
    }
}

pub fn write(document: &Document) -> Result<Vec<u8>> {
    let (mesh, draft, vertex_colors) = (Mesh::of(document)?, document.draft(), colors(document, ElementKind::Vertex));
    let (keyword, lists) =
        (if vertex_colors.is_empty() { "OFF" } else { "COFF" }, mesh.polygons.len() + mesh.segments.len());
    let mut out = format!("{keyword}\n{} {lists} {}\n", mesh.points.len(), draft.edge_count()).into_bytes();
    for (vertex, point) in mesh.points.iter().enumerate() {
        let color = vertex_colors.get(vertex).map(|&color| format!(" {} 1.0", fractions(color))).unwrap_or_default();
        let _ = writeln!(out, "{} {} {}{color}", point.x, point.y, point.z);
    }
    for element in draft.faces().map(Element::Face).chain(loose_edges(draft).into_iter().map(Element::Edge)) {
        let _ = write!(out, "{}", draft.vertices_of(element).count());
        draft.vertices_of(element).for_each(|corner| _ = write!(out, " {corner}"));
        let color =
            document.paint.get(element).map(|color| format!(" {}", fractions(Palette::standard().resolve(color))));
        let _ = writeln!(out, "{}", color.unwrap_or_default());
    }
    Ok(out)
}
