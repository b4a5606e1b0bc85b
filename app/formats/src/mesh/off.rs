//! Geomview's OFF.

use std::io::Write;

use surfboard_modelling::{Document, palette::Palette};
use surfboard_sdk::{Result, bad_input, board::Vertex, marks::Color};

use super::{
    Mesh,
    lines::{Line, lines},
};
use crate::{Opened, files};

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
    let (mesh, palette) = (Mesh::of(document)?, Palette::standard());
    let mut out = Vec::new();
    let _ = writeln!(
        out,
        "OFF\n{} {} {}",
        mesh.points.len(),
        mesh.polygons.len() + mesh.segments.len(),
        document.draft().edge_count()
    );
    for point in &mesh.points {
        let _ = writeln!(out, "{} {} {}", point.x, point.y, point.z);
    }
    for (corners, color) in mesh.polygons.iter().zip(&mesh.colors) {
        let _ = write!(out, "{}", corners.len());
        corners.iter().for_each(|corner| _ = write!(out, " {corner}"));
        let channels = color.iter().flat_map(|&color| palette.resolve(color));
        channels.for_each(|channel| _ = write!(out, " {:.3}", f64::from(channel) / 255.0));
        out.push(b'\n');
    }
    for [a, b] in &mesh.segments {
        let _ = writeln!(out, "2 {a} {b}");
    }
    Ok(out)
}
