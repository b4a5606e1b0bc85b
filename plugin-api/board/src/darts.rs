//! A board as two permutations, which is how groups see it.

use crate::{Board, Malformed, Side, Walker};

/// What happens to a walker at a rim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holes {
    /// `flip` fixes the darts on a rim.
    Fixed,
    /// Each hole becomes a face.
    Faces,
    /// The walker bounces back in the last face, onto a mirrored second sheet: the double of the dual.
    Double,
}

/// A dart is a side of a face of an oriented surface. Both arrays give the image of each dart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Darts {
    /// To the next side of the same face.
    pub rot: Vec<u32>,
    /// To the other side on the same edge.
    pub flip: Vec<u32>,
}

impl Board {
    /// The darts of this board, or of its orientation cover if it is not orientable. On a closed board `holes` changes
    /// nothing.
    pub fn darts(&self, holes: Holes) -> Result<Darts, Malformed> {
        match holes {
            _ if !self.is_orientable() => self.cover()?.darts(holes),
            Holes::Faces if !self.is_closed() => self.filled()?.darts(Holes::Fixed),
            Holes::Double if !self.is_closed() => Ok(self.double()),
            _ => Ok(Darts {
                rot: self.all_sides().map(|side| self.turn(Walker::new(side), 1).side.0).collect(),
                flip: self.all_sides().map(|side| self.twin(side).unwrap_or(side).0).collect(),
            }),
        }
    }

    fn double(&self) -> Darts {
        let is_on_rim = self.rim_vertices();
        let starts_on_rim = |side| is_on_rim[self.tail(self.arrow(side)).index()];
        let ends_on_rim = |side| is_on_rim[self.head(self.arrow(side)).index()];

        // A side on a rim gives no dart, one that touches a rim gives one, and any other gives one on each sheet.
        let mut count = 0;
        let mut first_dart = Vec::with_capacity(self.side_count());
        for side in self.all_sides() {
            first_dart.push(count);
            if self.twin(side).is_some() {
                count += if starts_on_rim(side) || ends_on_rim(side) { 1 } else { 2 };
            }
        }
        let dart = |side: Side, sheet: u32| first_dart[side.index()] + sheet;

        let mut darts = Darts { rot: vec![0; count as usize], flip: vec![0; count as usize] };
        let mut add_cycle = |cycle: Vec<(Side, u32)>| {
            for (&(side, sheet), &(next, next_sheet)) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
                darts.rot[dart(side, sheet) as usize] = dart(next, next_sheet);
                darts.flip[dart(side, sheet) as usize] = dart(self.twin(side).unwrap_or(side), sheet);
            }
        };
        for face in self.faces() {
            let mut sides: Vec<Side> = self.sides(face).collect();
            let Some(first) = sides.iter().position(|&side| starts_on_rim(side)) else {
                add_cycle(sides.iter().map(|&side| (side, 0)).collect());
                add_cycle(sides.iter().rev().map(|&side| (side, 1)).collect());
                continue;
            };
            sides.rotate_left(first);
            // Each run of sides between two rim vertices is walked there on one sheet and back on the other.
            let runs = sides.split_inclusive(|&side| ends_on_rim(side)).filter(|run| self.twin(run[0]).is_some());
            let cycle = runs.flat_map(|run| {
                let inner = run.iter().skip(1).rev().skip(1);
                run.iter().map(|&side| (side, 0)).chain(inner.map(|&side| (side, 1)))
            });
            add_cycle(cycle.collect());
        }
        darts
    }

    /// Whether each vertex lies on the rim of a hole.
    pub fn rim_vertices(&self) -> Vec<bool> {
        let mut is_on_rim = vec![false; self.vertex_count()];
        let rim_sides = self.all_sides().filter(|&side| self.twin(side).is_none());
        rim_sides.flat_map(|side| self.ends(self.arrow(side).edge())).for_each(|end| is_on_rim[end.index()] = true);
        is_on_rim
    }
}
