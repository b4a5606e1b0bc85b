use std::collections::BTreeSet;

use surfboard_sdk::board::{Board, Element, ElementKind};

/// A changed board, and where its elements came from.
pub struct Edit {
    pub board: Board,
    pub remap: Remap,
}

/// How an edit renumbered a board's elements. One old element may give several new ones, or none.
#[derive(Clone, Debug, Default)]
pub struct Remap {
    /// For each kind of element: where each new one came from, and the first new one that came from each old one.
    origins: [Vec<u32>; 3],
    images: [Vec<Option<u32>>; 3],
}

impl Remap {
    /// Says which old element of a kind each new one came from. Those past the end of the list are altogether new.
    #[must_use]
    pub fn with(mut self, kind: ElementKind, origins: impl IntoIterator<Item = usize>) -> Self {
        let origins: Vec<_> = origins.into_iter().map(|origin| origin as u32).collect();
        let mut images = vec![None; origins.iter().max().map_or(0, |&last| last as usize + 1)];
        for (new, origin) in origins.iter().enumerate().rev() {
            images[*origin as usize] = Some(new as u32);
        }
        (self.origins[kind as usize], self.images[kind as usize]) = (origins, images);
        self
    }

    /// What an old element has become.
    pub fn image(&self, old: Element) -> Option<Element> {
        let new = self.images[old.kind() as usize].get(old.index()).copied()??;
        Some(old.kind().element(new as usize))
    }

    /// The images of those old elements that have one.
    pub fn images(&self, old: impl Iterator<Item = Element>) -> impl Iterator<Item = Element> {
        old.filter_map(|element| self.image(element))
    }

    /// All the new elements that came from these old ones.
    pub fn descendants(&self, old: &BTreeSet<Element>) -> BTreeSet<Element> {
        let of_kind = |kind: ElementKind| {
            self.origins(kind)
                .enumerate()
                .filter(|(_, origin)| old.contains(origin))
                .map(move |(new, _)| kind.element(new))
        };
        ElementKind::ALL.into_iter().flat_map(of_kind).collect()
    }

    /// For the new elements of a kind in order, as far as any has one, the old element that each came from.
    pub fn origins(&self, kind: ElementKind) -> impl Iterator<Item = Element> {
        self.origins[kind as usize].iter().map(move |&old| kind.element(old as usize))
    }
}
