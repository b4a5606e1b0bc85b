//! The report on a link. What depends on the board's shape in space is kept apart from what does not.

use surfboard_sdk::prelude::*;

use crate::{
    diagram::{self, Diagram},
    surface::Link,
};

const IN_SPACE: &str = "In space";
const ON_SURFACE: &str = "On the surface";

pub fn report(board: &Board, link: &Link, job: Job) -> Result<Report> {
    let mut report = Report::new()
        .with(Fact::new("components", "Components", link.curves().len()))
        .with(Fact::new("crossings", "Crossings", link.crossing_count()))
        .with(Fact::new("over", "Crossing rule", link.over().name()));
    if !board.is_orientable() {
        report.notes.push("The invariants need an orientable board.".into());
        return Ok(report);
    }

    match diagram::project(&link.polygons(board), job) {
        Ok(Some(in_space)) => {
            add_jones(&mut report, &in_space, ("jones", "Jones polynomial", IN_SPACE), job);
            report.facts.push(Fact::new("linking", "Linking numbers", in_space.linking_numbers()).under(IN_SPACE));
            let code = in_space.pd_code();
            let text = format!("{code:?}").replace(", ", ",").replace("],[", "], [");
            report.facts.push(Fact::new("pd", "PD code", code).shown_as(text).under(IN_SPACE));
        }
        Ok(None) => {
            report.notes.push("The curves touch in space, so they make no knot there. Settle the board first.".into())
        }
        Err(_) => report.standing = Standing::Partial,
    }

    let on_surface = link.diagram();
    report.facts.push(Fact::new("writhe", "Writhe", on_surface.writhe()).under(ON_SURFACE));
    add_jones(&mut report, &on_surface.simplified(), ("virtual_jones", "Virtual Jones polynomial", ON_SURFACE), job);
    Ok(report)
}

/// Adds the polynomial, or else makes the report partial and says why.
fn add_jones(report: &mut Report, diagram: &Diagram, (key, label, heading): (&str, &str, &str), job: Job) {
    match diagram::jones(diagram, job) {
        Ok(terms) => report.facts.push(Fact::polynomial(key, label, ["t"], terms).under(heading)),
        Err(error) => {
            report.standing = Standing::Partial;
            report.notes.push(format!("{label}: {error}."));
        }
    }
}
