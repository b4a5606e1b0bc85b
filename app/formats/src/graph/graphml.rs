//! GraphML, in any namespace or none. A DOCTYPE is never fetched.

use std::io::Write;

use roxmltree::{Node, ParsingOptions};
use rustc_hash::FxHashMap;
use surfboard_modelling::Document;
use surfboard_sdk::{
    Result, bad_input,
    board::{Edge, Element},
};

use super::{Network, choose, hex_color};
use crate::{Opened, files, lines::DEEPEST, xml_text};

fn is(name: &'static str) -> impl Fn(&Node) -> bool {
    move |node| node.tag_name().name() == name
}

/// The parser recurses, so the depth is checked first. Tags in comments make this too high, never too low.
fn check_depth(text: &str) -> Result<()> {
    let step = |tag: &str| match tag.as_bytes().first() {
        Some(b'/') => -1,
        Some(b'!' | b'?') | None => 0,
        _ => isize::from(!tag.trim_end().ends_with("/>")),
    };
    let mut depths =
        text.split('<').skip(1).scan(0, |depth, tag| Some(*depth + step(tag)).inspect(|&new| *depth = new.max(0)));
    if depths.any(|depth| depth > DEEPEST as isize) {
        Err(bad_input!("its elements nest more than {DEEPEST} deep"))
    } else {
        Ok(())
    }
}

pub fn read(bytes: &[u8], index: usize) -> Result<Opened> {
    let text = files::text(bytes);
    check_depth(&text)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let tree = roxmltree::Document::parse_with_options(text.trim_start(), options)
        .map_err(|error| bad_input!("the XML is damaged: {error}"))?;
    let root = tree.root_element();
    let names: FxHashMap<&str, &str> = root
        .children()
        .filter(is("key"))
        .filter_map(|key| key.attribute("id").zip(key.attribute("attr.name")))
        .collect();
    let data = |node: Node<'_, '_>| {
        let named = node
            .children()
            .filter(is("data"))
            .filter_map(|data| Some((*names.get(data.attribute("key")?)?, data.text()?.to_owned())));
        named.collect::<Vec<_>>()
    };
    let (graph, note) = choose(root.children().filter(is("graph")).map(Ok), index)?;
    let required = |node: Node<'_, '_>, name: &str| {
        let missing = || {
            bad_input!(
                "line {}: the {} has no {name}",
                tree.text_pos_at(node.range().start).row,
                node.tag_name().name()
            )
        };
        node.attribute(name).map(|value| std::borrow::Cow::Owned(value.to_owned())).ok_or_else(missing)
    };

    let mut network = Network::default();
    for node in graph.descendants().filter(is("node")) {
        let (vertex, data) = (network.vertex(required(node, "id")?), data(node));
        data.iter().for_each(|(key, value)| network.describe(Element::Vertex(vertex), key, value));
        let coordinate = |axis: &str| {
            data.iter().find(|(key, _)| *key == axis).and_then(|(_, value)| value.trim().parse::<f64>().ok())
        };
        network.positions.extend(
            coordinate("x").zip(coordinate("y")).map(|(x, y)| (vertex, [x, y, coordinate("z").unwrap_or(0.0)].into())),
        );
    }
    for edge in graph.descendants().filter(is("edge")) {
        let ends = [required(edge, "source")?, required(edge, "target")?].map(|name| network.vertex(name));
        data(edge)
            .iter()
            .for_each(|(key, value)| network.describe(Element::Edge(Edge::new(network.edges.len())), key, value));
        network.edges.push(ends);
    }
    let hyperedges = graph.descendants().filter(is("hyperedge")).count();
    network.into_board(note.into_iter().chain((hyperedges > 0).then(|| format!("left out {hyperedges} hyperedges"))))
}

pub fn write(document: &Document) -> Result<Vec<u8>> {
    let (draft, mut out) = (document.draft(), Vec::new());
    out.extend(
        b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n",
    );
    let keys = ["x", "y", "z"].map(|axis| ("node", axis, "double")).into_iter();
    for (owner, name, kind) in keys
        .chain(["node", "edge"].into_iter().flat_map(|owner| ["label", "color"].map(|name| (owner, name, "string"))))
    {
        let _ = writeln!(out, r#"<key id="{owner}-{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>"#);
    }
    let data = |owner: &str, element: Element| {
        let values = [
            ("label", document.labels.get(&element).map(|text| xml_text(text))),
            ("color", hex_color(document, element)),
        ];
        values
            .into_iter()
            .filter_map(|(name, value)| Some(format!(r#"<data key="{owner}-{name}">{}</data>"#, value?)))
            .collect::<String>()
    };
    out.extend(b"<graph edgedefault=\"undirected\">\n");
    let axes = if draft.has_shape() { &["x", "y", "z"][..] } else { &[] };
    for vertex in draft.vertices() {
        let _ = write!(out, r#"<node id="n{vertex}">"#);
        axes.iter()
            .zip(draft.position(vertex).to_array())
            .for_each(|(axis, x)| _ = write!(out, r#"<data key="node-{axis}">{x}</data>"#));
        let _ = writeln!(out, "{}</node>", data("node", Element::Vertex(vertex)));
    }
    for (edge, [a, b]) in draft.edges().zip(draft.edge_list()) {
        let _ = writeln!(out, r#"<edge source="n{a}" target="n{b}">{}</edge>"#, data("edge", Element::Edge(edge)));
    }
    out.extend(b"</graph>\n</graphml>\n");
    Ok(out)
}
