//! The DIMACS format for colouring problems.

use surfboard_sdk::{Result, bad_input, board::Vertex};

use super::Network;
use crate::{Opened, files, lines::lines};

pub fn read(bytes: &[u8]) -> Result<Opened> {
    let (text, mut problem) = (files::text(bytes), None::<(Network, usize)>);
    for mut line in lines(&text) {
        match (line.words.next().unwrap_or_default(), &mut problem) {
            ("p", None) => {
                line.words.next();
                let network = Network::new(line.read("the number of vertices")?).map_err(|error| line.error(error))?;
                problem = Some((network, line.read("the number of edges")?));
            }
            ("e" | "a", Some((network, _))) => {
                let ends: [u32; 2] = [line.read("a vertex's number")?, line.read("a vertex's number")?];
                if let Some(end) = ends.into_iter().find(|&end| !(1..=network.vertex_count).contains(&(end as usize))) {
                    return Err(line.error(format_args!(
                        "there is no vertex {end}: there are {}, numbered from 1",
                        network.vertex_count
                    )));
                }
                network.edges.push(ends.map(|end| Vertex(end - 1)));
            }
            (word, _) if word.starts_with('c') || ["n", "d", "v", "x"].contains(&word) => {}
            (word, _) => {
                return Err(line.error(format_args!(
                    "“{word:.40}” is out of place; one line “p edge V E” comes before lines “e a b”"
                )));
            }
        }
    }
    let (mut network, promised) = problem.ok_or_else(|| bad_input!("it has no line “p edge V E”"))?;
    // Some files count each edge in both directions.
    if network.edges.len() < promised && 2 * network.edges.len() != promised {
        return Err(bad_input!("the file ends early: it has {} of its {promised} edges", network.edges.len()));
    }
    let merged = network.merge_repeats();
    network.into_board(merged)
}
