//! The homology of a board over the integers, with its holes left open.

mod cycles;

use surfboard_sdk::{prelude::*, report::superscript};

export_plugin!(stock "homology": analysis Homology);

/// More generators than this cannot be told apart on a board.
const MOST_DRAWN: usize = 16;

struct Homology;

impl Analysis for Homology {
    const INFO: Info = Info {
        name: "homology",
        title: "Homology",
        about: "Betti numbers and torsion over the integers, with the holes left open. Cycles that generate H₁ are \
                drawn on the board.",
        needs: Needs::GRAPH,
    };
    type Parameters = ();

    fn run(board: &Board, _: (), _: Job) -> Result<Report> {
        let (betti, torsion) = groups(board);
        let mut report = Report::new()
            .with(Fact::new("h0", "H₀", group_name(betti[0], 0)))
            .with(Fact::new("h1", "H₁", group_name(betti[1], torsion)))
            .with(Fact::new("h2", "H₂", group_name(betti[2], 0)))
            .with(Fact::new("betti", "Betti numbers", betti))
            .with(Fact::new("torsion", "Torsion of H₁", vec![2; torsion]));

        let mut rows = Vec::new();
        for (cycle, number) in cycles::generators(board, MOST_DRAWN).into_iter().zip(0u32..) {
            rows.push(vec![(number + 1).into(), cycle.len().into()]);
            report.marks.push(Mark::fill(cycle.into_iter().map(Element::Edge), Color::Category(number)));
        }
        if rows.len() < betti[1] + torsion {
            report.notes.push(format!("Only {} of the {} generators are drawn.", rows.len(), betti[1] + torsion));
        }
        if !rows.is_empty() {
            let columns = vec!["Cycle".into(), "Edges".into()];
            let colors = (0..rows.len() as u32).map(Color::Category).collect();
            report.tables.push(Table {
                key: "generators".into(),
                title: "Generators of H₁".into(),
                columns,
                rows,
                colors,
            });
        }
        Ok(report)
    }
}

/// The Betti numbers, and the number of factors ℤ/2 in H₁. By the classification of surfaces, a closed piece adds ℤ to
/// H₂ if it is orientable, and ℤ/2 to H₁ if not; any other piece retracts to a graph.
fn groups(board: &Board) -> ([usize; 3], usize) {
    let pieces = board.piece_topologies();
    let closed = || pieces.iter().filter(|piece| piece.faces > 0 && piece.boundaries == 0);
    let (b0, b2) = (pieces.len(), closed().filter(|piece| piece.orientable).count());
    let b1 = b0 + b2 + board.edge_count() - board.vertex_count() - board.face_count();
    ([b0, b1, b2], closed().count() - b2)
}

fn group_name(rank: usize, torsion: usize) -> String {
    let power = |base: &str, exponent: usize| match exponent {
        0 => None,
        1 => Some(base.to_owned()),
        _ => Some(format!("{base}{}", superscript(exponent as i64))),
    };
    let summands: Vec<_> = [power("ℤ", rank), power("ℤ₂", torsion)].into_iter().flatten().collect();
    if summands.is_empty() { "0".into() } else { summands.join(" ⊕ ") }
}

#[cfg(test)]
mod tests {
    use surfboard_sdk::board::{Grid, Seam};

    use super::*;

    /// The rank of a matrix modulo a prime.
    fn rank(mut rows: Vec<Vec<i64>>, prime: i64) -> usize {
        let mut rank = 0;
        while let Some(row) = rows.pop() {
            let Some(pivot) = row.iter().position(|entry| entry % prime != 0) else { continue };
            rank += 1;
            for other in &mut rows {
                let factor = other[pivot];
                other.iter_mut().zip(&row).for_each(|(x, y)| *x = (*x * row[pivot] - y * factor) % prime);
            }
        }
        rank
    }

    fn chain(length: usize, terms: impl IntoIterator<Item = (usize, i64)>) -> Vec<i64> {
        let mut chain = vec![0; length];
        terms.into_iter().for_each(|(index, sign)| chain[index] += sign);
        chain
    }

    fn boards() -> Vec<Board> {
        let mut boards = Vec::new();
        for (columns, rows) in [(1, 1), (2, 1), (3, 4)] {
            for (seam, wraps) in
                [Seam::Open, Seam::Glued, Seam::Twisted].into_iter().flat_map(|s| [(s, false), (s, true)])
            {
                let board = Board::new(Grid { columns, rows, seam, wraps }.draft(|_, _| Point::ZERO).unwrap()).unwrap();
                boards.extend([board.filled().unwrap(), board.cover().unwrap(), Board::graph_of(&board), board]);
            }
        }
        boards
    }

    #[test]
    fn the_groups_and_their_generators_agree_with_the_ranks_of_the_boundary_maps() {
        for board in boards() {
            let (v, e, f) = (board.vertex_count(), board.edge_count(), board.face_count());
            let of_edge = |edge| chain(v, board.ends(edge).map(Vertex::index).into_iter().zip([-1, 1]));
            let of_face = |face| {
                chain(e, board.arrows(face).iter().map(|a| (a.edge().index(), if a.is_forward() { 1 } else { -1 })))
            };
            let (edges, mut faces): (Vec<_>, Vec<_>) =
                (board.edges().map(of_edge).collect(), board.faces().map(of_face).collect());
            let (r1, r2, r2_mod_2) = (rank(edges, 101), rank(faces.clone(), 101), rank(faces.clone(), 2));
            assert_eq!(groups(&board), ([v - r1, e - r1 - r2, f - r2], r2 - r2_mod_2));

            let cycles = cycles::generators(&board, usize::MAX);
            assert_eq!(cycles.len(), e - r1 - r2_mod_2);
            for cycle in cycles {
                assert!(
                    chain(v, cycle.iter().flat_map(|&edge| board.ends(edge)).map(|end| (end.index(), 1)))
                        .iter()
                        .all(|n| n % 2 == 0)
                );
                faces.push(chain(e, cycle.iter().map(|edge| (edge.index(), 1))));
            }
            assert_eq!(rank(faces, 2), e - r1);
        }
    }
}
