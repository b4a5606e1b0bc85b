use std::sync::Arc;

use surfboard_sdk::{
    board::{Element, ElementKind},
    marks::Color,
};

use super::Remap;

/// Colours on a board's elements.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Paint {
    /// For each kind of element, up to the last one that is painted.
    colors: [Arc<Vec<Option<Color>>>; 3],
}

impl Paint {
    pub fn get(&self, element: Element) -> Option<Color> {
        self.colors[element.kind() as usize].get(element.index()).copied()?
    }

    pub fn set(&mut self, element: Element, color: Color) {
        let colors = Arc::make_mut(&mut self.colors[element.kind() as usize]);
        colors.resize(colors.len().max(element.index() + 1), None);
        colors[element.index()] = Some(color);
    }

    /// Replaces the colours of all elements of one kind.
    pub fn replace(&mut self, kind: ElementKind, colors: impl Iterator<Item = Option<Color>>) {
        let mut colors: Vec<_> = colors.collect();
        colors.truncate(colors.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        self.colors[kind as usize] = colors.into();
    }

    /// The painted elements of one kind, ascending.
    pub fn of_kind(&self, kind: ElementKind) -> impl Iterator<Item = (Element, Color)> {
        let colors = self.colors[kind as usize].iter().enumerate();
        colors.filter_map(move |(index, color)| Some((kind.element(index), (*color)?)))
    }

    pub fn is_empty(&self) -> bool {
        self.colors.iter().all(|colors| colors.is_empty())
    }

    /// Whether one is a clone of the other. Unlike `==`, this never compares arrays.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        self.colors.iter().zip(&other.colors).all(|(a, b)| Arc::ptr_eq(a, b))
    }

    /// Each new element takes the colour of the one that it came from.
    pub(super) fn following(&self, remap: &Remap) -> Self {
        let mut paint = Self::default();
        for kind in ElementKind::ALL.into_iter().filter(|&kind| !self.colors[kind as usize].is_empty()) {
            paint.replace(kind, remap.origins(kind).map(|old| self.get(old)));
        }
        paint
    }
}
