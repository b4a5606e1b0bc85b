//! A document with undo.

use std::{
    collections::VecDeque,
    sync::atomic::{AtomicU64, Ordering},
};

use surfboard_modelling::Document;

/// The oldest steps are forgotten once those kept take about this many bytes.
const MEMORY_LIMIT: usize = 2 << 30;

/// States of a document. They share the arrays that a step left alone.
#[derive(Default)]
pub struct History {
    present: State,
    past: VecDeque<State>,
    future: Vec<State>,
    /// The revision that it began with, and the one that is on disk.
    first: u64,
    saved: u64,
}

#[derive(Default)]
struct State {
    document: Document,
    /// The step that led here.
    label: String,
    revision: u64,
    /// Roughly what this state takes beyond the one before it.
    bytes: usize,
}

fn next_revision() -> u64 {
    static LATEST: AtomicU64 = AtomicU64::new(0);
    LATEST.fetch_add(1, Ordering::Relaxed) + 1
}

impl History {
    /// Starts with a document that needs no saving.
    pub fn new(document: Document) -> Self {
        let revision = next_revision();
        Self {
            present: State { document, revision, ..State::default() },
            first: revision,
            saved: revision,
            ..Self::default()
        }
    }

    pub fn document(&self) -> &Document {
        &self.present.document
    }

    /// Differs for any two states, also of different histories.
    pub fn revision(&self) -> u64 {
        self.present.revision
    }

    /// Makes a step that can be undone.
    pub fn commit(&mut self, label: &str, document: Document) {
        let state = self.state(label.into(), document, self.document().clone());
        self.past.push_back(std::mem::replace(&mut self.present, state));
        while self.past.len() > 1 && self.past.iter().map(|state| state.bytes).sum::<usize>() > MEMORY_LIMIT {
            self.past.pop_front();
        }
    }

    /// Makes a change that is undone together with the last step: the rest of a drag, or an engine's reply.
    pub fn amend(&mut self, document: Document) {
        let before = self.past.back().unwrap_or(&self.present).document.clone();
        self.present = self.state(self.present.label.clone(), document, before);
    }

    fn state(&mut self, label: String, document: Document, before: Document) -> State {
        let (old, new) = (before.draft(), document.draft());
        let mut bytes = if new.is_clone_of(old) { 0 } else { 24 * new.vertex_count() };
        bytes += if new.has_same_cells(old) { 0 } else { 12 * (new.edge_count() + new.side_count()) };
        bytes += if document.paint.is_clone_of(&before.paint) { 0 } else { 8 * new.edge_count() };
        self.future.clear();
        State { document, label, revision: next_revision(), bytes }
    }

    /// The step that [`Self::undo`] would take back.
    pub fn undo_label(&self) -> Option<&str> {
        (!self.past.is_empty()).then_some(&self.present.label)
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.future.last().map(|state| state.label.as_str())
    }

    pub fn undo(&mut self) {
        if let Some(state) = self.past.pop_back() {
            self.future.push(std::mem::replace(&mut self.present, state));
        }
    }

    pub fn redo(&mut self) {
        if let Some(state) = self.future.pop() {
            self.past.push_back(std::mem::replace(&mut self.present, state));
        }
    }

    /// The steps that are done, oldest first.
    pub fn done(&self) -> impl Iterator<Item = &str> {
        self.past.iter().chain([&self.present]).skip(1).map(|state| state.label.as_str())
    }

    /// The steps that can be redone, next first.
    pub fn undone(&self) -> impl Iterator<Item = &str> {
        self.future.iter().rev().map(|state| state.label.as_str())
    }

    /// Notes that a revision is on disk. False if it is from before this history began.
    pub fn mark_saved(&mut self, revision: u64) -> bool {
        let is_own = revision >= self.first;
        self.saved = if is_own { revision } else { self.saved };
        is_own
    }

    pub fn is_saved(&self) -> bool {
        self.saved == self.revision()
    }
}

#[cfg(test)]
mod tests {
    use surfboard_modelling::recipe::Recipe;

    use super::*;

    #[test]
    fn an_amendment_is_undone_with_its_step() {
        let [cube, once, twice] = ["cube", "cube | kis", "cube | kis | kis"]
            .map(|text| text.parse::<Recipe>().unwrap().build(Default::default()).unwrap());
        let mut history = History::new(cube.clone());
        history.commit("Stellate", once);
        history.mark_saved(history.revision());
        history.amend(twice.clone());
        assert!(!history.is_saved());
        history.undo();
        assert_eq!((history.document(), history.undo_label(), history.redo_label()), (&cube, None, Some("Stellate")));
        history.redo();
        assert_eq!((history.document(), history.done().collect()), (&twice, vec!["Stellate"]));
    }
}
