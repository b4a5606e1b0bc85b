//! Surfboard's own format: a whole document as RON. `docs/files.md` describes it.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
use surfboard_modelling::{
    Document,
    document::{FigureSettings, Match},
};
use surfboard_sdk::{
    Error, Result, bad_input,
    board::{Arrow, Chart, Draft, EdgeFinder, Element, ElementKind, Face, Point, Vertex},
    marks::Color,
    math::Lists,
    tool::Stored,
};

use crate::{Opened, files};

const VERSION: u32 = 1;
const NEWER: &str = "it was saved by a newer Surfboard";

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board", deny_unknown_fields)]
struct File {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    recipe: Option<String>,
    vertices: Vec<(f64, f64, f64)>,
    edges: Vec<[Vertex; 2]>,
    /// The corners of each face.
    #[serde(default)]
    faces: Vec<Vec<Vertex>>,
    /// The arrows of those faces whose corners do not tell them, because of loops or parallel edges.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    arrows: BTreeMap<Face, Vec<Arrow>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    chart: Option<Chart>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    paint: Vec<(Element, Color)>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    labels: BTreeMap<Element, String>,
    #[serde(default)]
    figure: FigureSettings,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    game: Option<Match>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    plugins: BTreeMap<String, Arc<Stored>>,
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}

pub fn read(bytes: &[u8]) -> Result<Opened> {
    let text = files::text(bytes);
    let file: File = options().from_str(&text).map_err(|error| match error.code {
        ron::Error::Message(message) if message.starts_with(NEWER) => Error::BadInput(message),
        ron::Error::ExpectedNamedStructLike("Board")
        | ron::Error::ExpectedDifferentStructName { expected: "Board", .. } => {
            bad_input!("it is not a Surfboard document")
        }
        code => damaged(format_args!("line {}: {code}", error.span.start.line)),
    })?;
    Ok(file.into_document().map_err(damaged)?.into())
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    bad_input!("the file is damaged: {cause}")
}

/// The version comes first in a file, so a newer one is refused before anything that it may have changed is read.
fn known_version<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    use serde::de::Error;
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        0 => Err(D::Error::custom("there is no format version 0")),
        newer => Err(D::Error::custom(format!(
            "{NEWER} (format version {newer}; this one reads up to {VERSION}), so update it"
        ))),
    }
}

/// The arrows that a face's corners imply: each on the lowest edge between two of them.
fn implied(finder: &EdgeFinder, corners: &[Vertex]) -> impl Iterator<Item = Option<Arrow>> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| finder.find(from, to))
}

impl File {
    fn into_document(mut self) -> Result<Document> {
        let finder = EdgeFinder::new(self.vertices.len(), &self.edges);
        let mut faces = Lists::default();
        for (corners, face) in self.faces.iter().zip((0..).map(Face)) {
            let arrows = self.arrows.remove(&face).or_else(|| implied(&finder, corners).collect());
            faces.push(arrows.ok_or_else(|| bad_input!("face {face} has two corners in a row that no edge joins"))?);
        }
        let draft = Draft::new(self.vertices.into_iter().map(Point::from).collect(), self.edges, faces)?;
        let draft = draft.with_chart(self.chart)?;
        let astray = draft.faces().find(|&face| !draft.corners(face).eq(self.faces[face.index()].iter().copied()));
        if let Some(face) = astray.or(self.arrows.into_keys().next()) {
            return Err(bad_input!("the arrows of face {face} do not pass its corners"));
        }

        let stored = self.plugins.values().flat_map(|stored| stored.elements.iter().flatten());
        let mut referred = self.paint.iter().map(|(element, _)| element).chain(self.labels.keys()).chain(stored);
        if let Some(missing) = referred.find(|&&element| !draft.contains(element)) {
            return Err(bad_input!("it refers to {missing}, which does not exist"));
        }
        let is_turn = |turn: [f64; 4]| turn.iter().map(|x| x * x).sum::<f64>().is_normal();
        if !FigureSettings::SIZES.contains(&self.figure.size) || !self.figure.turn.is_none_or(is_turn) {
            return Err(bad_input!("the figure's size or turn is out of range"));
        }
        let mut document = Document {
            recipe: self.recipe.map(|text| text.parse()).transpose()?,
            labels: self.labels.into(),
            figure: self.figure,
            game: self.game,
            stored: self.plugins,
            ..Document::new(draft)
        };
        self.paint.into_iter().for_each(|(element, color)| document.paint.set(element, color));
        Ok(document)
    }
}

pub fn write(document: &Document) -> Result<Vec<u8>> {
    let draft = document.draft();
    let finder = EdgeFinder::new(draft.vertex_count(), draft.edge_list());
    let faces: Vec<Vec<Vertex>> = draft.faces().map(|face| draft.corners(face).collect()).collect();
    let is_implied =
        |face: Face| implied(&finder, &faces[face.index()]).eq(draft.arrows(face).iter().copied().map(Some));
    let file = File {
        version: VERSION,
        recipe: document.recipe.as_ref().map(ToString::to_string),
        vertices: draft.positions().iter().map(|&point| point.into()).collect(),
        edges: draft.edge_list().to_vec(),
        arrows: draft
            .faces()
            .filter(|&face| !is_implied(face))
            .map(|face| (face, draft.arrows(face).to_vec()))
            .collect(),
        faces,
        chart: draft.chart().cloned(),
        paint: ElementKind::ALL.into_iter().flat_map(|kind| document.paint.of_kind(kind)).collect(),
        labels: (*document.labels).clone(),
        figure: document.figure,
        game: document.game.clone(),
        plugins: document.stored.clone(),
    };
    // One line for each vertex, edge, face and colour, so that a change makes a small diff.
    let layout = ron::ser::PrettyConfig::new().depth_limit(2).indentor("  ").new_line("\n");
    let text = options().to_string_pretty(&file, layout).map_err(|error| Error::Failed(error.to_string()))?;
    Ok(format!("Board{text}\n").into_bytes())
}
