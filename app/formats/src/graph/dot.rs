//! Graphviz's DOT, with its whole grammar. Of the attributes, `pos`, `label` and colours in hexadecimal are kept.

use std::{borrow::Cow, collections::BTreeSet, io::Write};

use rustc_hash::{FxHashMap, FxHashSet};
use surfboard_modelling::Document;
use surfboard_sdk::{
    Result,
    board::{Edge, Element, MAX_ELEMENTS, Malformed, Point, Vertex},
};

use super::{Network, choose, hex_color};
use crate::{
    Opened, files,
    lines::{DEEPEST, Scanner},
};

/// Graphviz's positions are in points, and its edges are about this long.
const EDGE_LENGTH: f64 = 72.0;

#[derive(Clone, PartialEq)]
enum Token<'a> {
    Name(Cow<'a, str>),
    /// A keyword in lower case, or punctuation. `--` stands for both edge operators.
    Fixed(&'static str),
    End,
}

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const PUNCTUATION: [&str; 11] = ["--", "->", "{", "}", "[", "]", ";", ",", "=", ":", "+"];

fn next_token<'a>(scanner: &mut Scanner<'a>) -> Result<Token<'a>> {
    loop {
        let rest = scanner.skip_while(char::is_whitespace);
        if rest.starts_with("//") || rest.starts_with('#') {
            scanner.skip_while(|c| c != '\n' && c != '\r');
        } else if let Some(comment) = rest.strip_prefix("/*") {
            scanner.take(comment.find("*/").ok_or_else(|| scanner.error("this comment is never closed"))? + 4);
        } else {
            break;
        }
    }
    let rest = scanner.rest();
    if let Some(&sign) = PUNCTUATION.iter().find(|sign| rest.starts_with(**sign)) {
        scanner.take(sign.len());
        return Ok(Token::Fixed(if sign == "->" { "--" } else { sign }));
    }
    let is_in_name =
        |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.' || !(c.is_ascii() || c.is_whitespace());
    match rest.chars().next() {
        None => Ok(Token::End),
        Some('"') => Ok(Token::Name(match scanner.quoted()? {
            text if text.contains('\\') => text.replace("\\\r\n", "").replace("\\\n", "").replace("\\\"", "\"").into(),
            text => text.into(),
        })),
        Some('<') => {
            let mut depth = 0;
            let end = rest.find(|c| {
                depth += i32::from(c == '<') - i32::from(c == '>');
                depth == 0
            });
            let end = end.ok_or_else(|| scanner.error("this “<” is never closed"))?;
            Ok(Token::Name(scanner.take(end + 1)[1..end].into()))
        }
        Some(first) if is_in_name(first) || first == '-' => {
            let name = scanner
                .take(rest.char_indices().skip(1).find(|&(_, c)| !is_in_name(c)).map_or(rest.len(), |(end, _)| end));
            Ok(KEYWORDS
                .into_iter()
                .find(|keyword| keyword.eq_ignore_ascii_case(name))
                .map_or(Token::Name(name.into()), Token::Fixed))
        }
        Some(stranger) => Err(scanner.error(format_args!("“{stranger}” is out of place; put such names in quotes"))),
    }
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    token: Token<'a>,
    network: Network<'a>,
    subgraphs: FxHashMap<Cow<'a, str>, BTreeSet<Vertex>>,
    /// In a strict graph: the edges so far, and whether their directions tell them apart.
    strict: Option<(FxHashSet<[Vertex; 2]>, bool)>,
}

impl<'a> Parser<'a> {
    fn advance(&mut self) -> Result<Token<'a>> {
        Ok(std::mem::replace(&mut self.token, next_token(&mut self.scanner)?))
    }

    fn accept(&mut self, fixed: &'static str) -> Result<bool> {
        Ok(self.token == Token::Fixed(fixed) && self.advance().map(|_| true)?)
    }

    fn unexpected<T>(&self, wanted: &str) -> Result<T> {
        Err(self.scanner.error(match &self.token {
            Token::End => format!("the file ends where {wanted} should be"),
            Token::Name(found) => format!("“{found:.40}” stands where {wanted} should be"),
            Token::Fixed(found) => format!("“{found}” stands where {wanted} should be"),
        }))
    }

    fn optional_name(&mut self) -> Result<Option<Cow<'a, str>>> {
        let Token::Name(mut name) = self.token.clone() else { return Ok(None) };
        self.advance()?;
        while self.accept("+")? {
            let Token::Name(more) = self.advance()? else { return self.unexpected("a string") };
            name.to_mut().push_str(&more);
        }
        Ok(Some(name))
    }

    fn name(&mut self) -> Result<Cow<'a, str>> {
        self.optional_name()?.map_or_else(|| self.unexpected("a name"), Ok)
    }

    fn graph(&mut self) -> Result<Network<'a>> {
        let (is_strict, is_directed) = (self.accept("strict")?, self.accept("digraph")?);
        if !is_directed && !self.accept("graph")? {
            return self.unexpected("“graph” or “digraph”");
        }
        (self.strict, self.subgraphs) = (is_strict.then(|| (FxHashSet::default(), is_directed)), FxHashMap::default());
        self.optional_name()?;
        self.block(0)?;
        Ok(std::mem::take(&mut self.network))
    }

    /// Statements in braces, and the vertices that they mention.
    fn block(&mut self, depth: usize) -> Result<BTreeSet<Vertex>> {
        if depth > DEEPEST {
            return Err(self.scanner.error(format_args!("subgraphs nest more than {DEEPEST} deep")));
        } else if !self.accept("{")? {
            return self.unexpected("“{”");
        }
        let mut mentioned = BTreeSet::new();
        while !self.accept("}")? {
            if self.accept("graph")? || self.accept("node")? || self.accept("edge")? {
                self.attributes()?;
            } else if !self.accept(";")? {
                let vertices = self.statement(depth)?;
                mentioned.extend(vertices.into_iter().filter(|_| depth > 0));
            }
        }
        Ok(mentioned)
    }

    /// Vertices, a chain of edges, a subgraph or an assignment.
    fn statement(&mut self, depth: usize) -> Result<Vec<Vertex>> {
        let first = self.optional_name()?;
        if first.is_some() && self.accept("=")? {
            return self.name().map(|_| Vec::new());
        }
        let (mut tails, first_edge) = (self.ends(first, depth)?, self.network.edges.len());
        let (mut mentioned, is_chain) = (tails.clone(), self.token == Token::Fixed("--"));
        while self.accept("--")? {
            let first = self.optional_name()?;
            let heads = self.ends(first, depth)?;
            if self.network.edges.len() + tails.len() * heads.len() > MAX_ELEMENTS {
                return Err(self.scanner.error(Malformed::TooLarge));
            }
            let mut is_new = |&[a, b]: &[Vertex; 2]| {
                self.strict.as_mut().is_none_or(|(seen, is_directed)| {
                    seen.insert(if *is_directed { [a, b] } else { [a.min(b), a.max(b)] })
                })
            };
            self.network
                .edges
                .extend(tails.iter().flat_map(|&a| heads.iter().map(move |&b| [a, b])).filter(&mut is_new));
            mentioned.extend(&heads);
            tails = heads;
        }
        for (key, value) in self.attributes()? {
            // In a label, these escapes stand for the element's own name, a line break and a backslash.
            let text = value
                .split("\\\\")
                .map(|part| part.replace("\\N", "").replace("\\n", " "))
                .collect::<Vec<_>>()
                .join("\\")
                .replace("&amp;", "&");
            let edges =
                (first_edge..self.network.edges.len()).filter(|_| is_chain).map(|edge| Element::Edge(Edge::new(edge)));
            let vertices = if is_chain { &[][..] } else { &mentioned };
            edges
                .chain(vertices.iter().copied().map(Element::Vertex))
                .for_each(|element| self.network.describe(element, &key, &text));
            let numbers: Option<Vec<f64>> = (key == "pos")
                .then(|| value.trim_end_matches('!').split(',').map(|x| x.trim().parse().ok()).collect())
                .flatten();
            if let Some([x, y, rest @ ..]) = numbers.as_deref() {
                self.network
                    .positions
                    .extend(vertices.iter().map(|&vertex| (vertex, Point::new(*x, *y, *rest.first().unwrap_or(&0.0)))));
            }
        }
        Ok(mentioned)
    }

    /// What stands at one end of an edge operator: a subgraph, or names with ports, of which the first has been read.
    fn ends(&mut self, first: Option<Cow<'a, str>>, depth: usize) -> Result<Vec<Vertex>> {
        let Some(mut name) = first else {
            if !matches!(self.token, Token::Fixed("subgraph" | "{")) {
                return self.unexpected("a name or “}”");
            }
            let name = if self.accept("subgraph")? { self.optional_name()? } else { None };
            let own = if name.is_none() || self.token == Token::Fixed("{") {
                self.block(depth + 1)?
            } else {
                BTreeSet::new()
            };
            let Some(name) = name else { return Ok(own.into_iter().collect()) };
            let all = self.subgraphs.entry(name).or_default();
            all.extend(own);
            return Ok(all.iter().copied().collect());
        };
        let mut vertices = Vec::new();
        loop {
            vertices.push(self.network.vertex(name));
            while self.accept(":")? {
                self.name()?;
            }
            if !self.accept(",")? {
                return Ok(vertices);
            }
            name = self.name()?;
        }
    }

    fn attributes(&mut self) -> Result<Vec<(Cow<'a, str>, Cow<'a, str>)>> {
        let mut attributes = Vec::new();
        while self.accept("[")? {
            while !self.accept("]")? {
                if !self.accept(",")? && !self.accept(";")? {
                    let key = self.name()?;
                    attributes.extend(self.accept("=")?.then(|| self.name()).transpose()?.map(|value| (key, value)));
                }
            }
        }
        Ok(attributes)
    }
}

pub fn read(bytes: &[u8], index: usize) -> Result<Opened> {
    let text = files::text(bytes);
    let mut parser = Parser {
        scanner: Scanner::new(&text),
        token: Token::End,
        network: Network::default(),
        subgraphs: FxHashMap::default(),
        strict: None,
    };
    parser.advance()?;
    let (network, note) = choose(std::iter::from_fn(|| (parser.token != Token::End).then(|| parser.graph())), index)?;
    network.into_board(note)
}

pub fn write(document: &Document) -> Result<Vec<u8>> {
    let (draft, mut out) = (document.draft(), b"graph {\n".to_vec());
    let scale = draft.has_shape().then(|| EDGE_LENGTH / draft.mean_edge_length());
    let attributes = |element: Element, position: Option<Point>| {
        let literal = |text: &String| {
            text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace(char::is_control, " ")
        };
        let values = [
            ("pos", position.map(|point| format!("{:.3},{:.3},{:.3}", point.x, point.y, point.z))),
            ("label", document.labels.get(&element).map(literal)),
            ("color", hex_color(document, element)),
            (
                "style",
                document.paint.get(element).filter(|_| matches!(element, Element::Vertex(_))).map(|_| "filled".into()),
            ),
        ];
        let list: Vec<_> =
            values.into_iter().filter_map(|(key, value)| Some(format!("{key}=\"{}\"", value?))).collect();
        if list.is_empty() { String::new() } else { format!(" [{}]", list.join(", ")) }
    };
    for vertex in draft.vertices() {
        let _ = writeln!(
            out,
            "  {vertex}{};",
            attributes(Element::Vertex(vertex), scale.map(|scale| draft.position(vertex) * scale))
        );
    }
    for (edge, [a, b]) in draft.edges().zip(draft.edge_list()) {
        let _ = writeln!(out, "  {a} -- {b}{};", attributes(Element::Edge(edge), None));
    }
    out.extend(b"}\n");
    Ok(out)
}
