//! Moving over a surface: crossing edges, turning, going straight on, and parallel transport.

use std::ops::Neg;

use crate::{Arrow, Board, Side};

/// The direction in which a walker counts the sides of the face it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Sense {
    /// In the face's own order.
    Anticlockwise,
    Clockwise,
}

impl Sense {
    pub const BOTH: [Self; 2] = [Self::Anticlockwise, Self::Clockwise];

    pub const fn sign(self) -> isize {
        match self {
            Self::Anticlockwise => 1,
            Self::Clockwise => -1,
        }
    }
}

impl Neg for Sense {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Anticlockwise => Self::Clockwise,
            Self::Clockwise => Self::Anticlockwise,
        }
    }
}

/// A flag of the surface: someone in a face, heading for one of its sides, with a sense of rotation. The sense travels
/// with the walker, who can therefore come home mirrored on a non-orientable board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Walker {
    pub side: Side,
    pub sense: Sense,
}

impl Walker {
    pub const fn new(side: Side) -> Self {
        Self { side, sense: Sense::Anticlockwise }
    }

    #[must_use]
    pub fn mirrored(self) -> Self {
        Self { sense: -self.sense, ..self }
    }

    /// A number below twice the board's number of sides, different for each walker.
    pub fn index(self) -> usize {
        2 * self.side.index() + usize::from(self.sense == Sense::Clockwise)
    }
}

impl Board {
    /// The edge ahead of a walker, directed by the walker's sense.
    pub fn heading(&self, walker: Walker) -> Arrow {
        match walker.sense {
            Sense::Anticlockwise => self.arrow(walker.side),
            Sense::Clockwise => self.arrow(walker.side).reversed(),
        }
    }

    /// Stays in the face and heads for the side `steps` further, in the walker's own sense.
    pub fn turn(&self, walker: Walker, steps: isize) -> Walker {
        let face = self.face_of(walker.side);
        let number = self.side_number(walker.side) as isize + steps * walker.sense.sign();
        Walker { side: self.side(face, number.rem_euclid(self.size_at(walker)) as usize), ..walker }
    }

    /// Crosses the side ahead, and heads back for it from the face beyond. Nothing at a rim.
    pub fn cross(&self, walker: Walker) -> Option<Walker> {
        let sense = if self.is_twisted(walker.side) { -walker.sense } else { walker.sense };
        Some(Walker { side: self.twin(walker.side)?, sense })
    }

    /// Crosses the side ahead and turns ⌊k/2⌋ in the k-gon beyond.
    pub fn ahead(&self, walker: Walker) -> Option<Walker> {
        self.cross(walker).map(|entered| self.turn(entered, self.size_at(entered) / 2))
    }

    /// As [`Self::ahead`], but the sense flips in an odd face, so that the walk does not curl: rows on squares, axes on
    /// hexagons, strips on triangles.
    pub fn straight(&self, walker: Walker) -> Option<Walker> {
        self.ahead(walker).map(|next| if self.size_at(next) % 2 == 1 { next.mirrored() } else { next })
    }

    /// Crosses, turns ⌊(k − 1)/2⌋ and flips the sense: a staircase on squares.
    pub fn zigzag(&self, walker: Walker) -> Option<Walker> {
        self.cross(walker).map(|entered| self.turn(entered, (self.size_at(entered) - 1) / 2).mirrored())
    }

    /// Slides a walker across the side that is `steps` from its heading, without turning it. Between faces of one even
    /// size this is parallel transport; a step of 1 is a sidestep to the walker's left.
    pub fn transport(&self, walker: Walker, steps: isize) -> Option<Walker> {
        self.ahead(self.turn(walker, steps)).map(|moved| self.turn(moved, -steps))
    }

    fn size_at(&self, walker: Walker) -> isize {
        self.arrows(self.face_of(walker.side)).len() as isize
    }
}
