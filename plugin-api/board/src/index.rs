//! Typed indices into a board's arrays.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! index {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        #[repr(transparent)]
        pub struct $name(pub u32);

        impl $name {
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

index! {
    Vertex,
    Edge,
    Face,
    /// One side of one face. The sides of a face are numbered consecutively, in the face's order.
    Side,
    /// An edge with a direction: twice the edge's number, plus one if it runs from the second end to the first.
    Arrow
}

impl Edge {
    /// The arrow from this edge's first end to its second.
    pub const fn forward(self) -> Arrow {
        Arrow(self.0 * 2)
    }
}

impl Arrow {
    pub const fn edge(self) -> Edge {
        Edge(self.0 / 2)
    }

    pub const fn is_forward(self) -> bool {
        self.0 & 1 == 0
    }

    #[must_use]
    pub const fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// The arrow on another edge that runs the same way as this one does on its own.
    #[must_use]
    pub const fn moved_to(self, edge: Edge) -> Self {
        Self(edge.0 * 2 + (self.0 & 1))
    }
}

/// Something on a board that can be pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Element {
    Vertex(Vertex),
    Edge(Edge),
    Face(Face),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ElementKind {
    Vertex,
    Edge,
    #[default]
    Face,
}

impl ElementKind {
    pub const ALL: [Self; 3] = [Self::Vertex, Self::Edge, Self::Face];

    pub const fn element(self, index: usize) -> Element {
        match self {
            Self::Vertex => Element::Vertex(Vertex::new(index)),
            Self::Edge => Element::Edge(Edge::new(index)),
            Self::Face => Element::Face(Face::new(index)),
        }
    }

    /// The word for `count` elements of this kind.
    pub const fn noun(self, count: usize) -> &'static str {
        let [one, many] = match self {
            Self::Vertex => ["vertex", "vertices"],
            Self::Edge => ["edge", "edges"],
            Self::Face => ["face", "faces"],
        };
        if count == 1 { one } else { many }
    }
}

impl Element {
    pub const fn kind(self) -> ElementKind {
        match self {
            Self::Vertex(_) => ElementKind::Vertex,
            Self::Edge(_) => ElementKind::Edge,
            Self::Face(_) => ElementKind::Face,
        }
    }

    pub const fn index(self) -> usize {
        match self {
            Self::Vertex(Vertex(index)) | Self::Edge(Edge(index)) | Self::Face(Face(index)) => index as usize,
        }
    }

    pub const fn face(self) -> Option<Face> {
        if let Self::Face(face) = self { Some(face) } else { None }
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.kind().noun(1), self.index())
    }
}
