//! The open document, with its history, its file and the selection.

use std::{collections::BTreeSet, path::PathBuf};

use surfboard_host::History;
use surfboard_modelling::Document;
use surfboard_sdk::board::{Element, Face, Vertex};

#[derive(Default)]
pub struct Project {
    pub history: History,
    /// A change that is still under way, such as a drag, and the name that its step will have.
    preview: Option<(&'static str, Document)>,
    /// Empty until a board is opened.
    pub title: String,
    /// Where Save writes. A mesh from another program has none, as it could not hold the whole document.
    pub path: Option<PathBuf>,
    pub selection: BTreeSet<Element>,
}

impl Project {
    pub fn new(document: Document, title: String, path: Option<PathBuf>) -> Self {
        Self { history: History::new(document), title, path, ..Self::default() }
    }

    pub fn is_open(&self) -> bool {
        !self.title.is_empty()
    }

    /// The document without any change that is under way.
    pub fn document(&self) -> &Document {
        self.history.document()
    }

    pub fn shown(&self) -> &Document {
        self.preview.as_ref().map_or(self.document(), |(_, document)| document)
    }

    pub fn is_previewing(&self) -> bool {
        self.preview.is_some()
    }

    /// Shows the vertices elsewhere. Nothing but the shape is taken from `moved`.
    pub fn preview(&mut self, label: &'static str, moved: Document) {
        self.preview = Some((label, Document { shape: moved.shape, ..self.document().clone() }));
    }

    pub fn keep_preview(&mut self) {
        if let Some((label, moved)) = self.preview.take() {
            self.change(label, |document| document.shape = moved.shape);
        }
    }

    pub fn drop_preview(&mut self) {
        self.preview = None;
    }

    /// Makes a step that can be undone.
    pub fn change(&mut self, label: &str, change: impl FnOnce(&mut Document)) {
        let mut document = self.document().clone();
        change(&mut document);
        self.history.commit(label, document);
        self.refresh_preview();
    }

    /// Makes a change that is undone together with the last step.
    pub fn amend(&mut self, change: impl FnOnce(&mut Document)) {
        let mut document = self.document().clone();
        change(&mut document);
        self.history.amend(document);
        self.refresh_preview();
    }

    fn refresh_preview(&mut self) {
        self.preview.take().into_iter().for_each(|(label, moved)| self.preview(label, moved));
    }

    /// Goes back (negative) or forward through the history. The selection cannot outlive a renumbering.
    pub fn travel(&mut self, steps: isize) {
        let before = self.document().draft().clone();
        (0..steps.abs()).for_each(|_| if steps < 0 { self.history.undo() } else { self.history.redo() });
        if !self.document().draft().has_same_cells(&before) {
            self.selection.clear();
        }
    }

    pub fn selected_faces(&self) -> Vec<Face> {
        self.selection.iter().filter_map(|element| element.face()).collect()
    }

    /// The vertices of all selected elements.
    pub fn selected_vertices(&self) -> BTreeSet<Vertex> {
        self.selection.iter().flat_map(|&element| self.document().draft().vertices_of(element)).collect()
    }
}
