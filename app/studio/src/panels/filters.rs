//! Narrowing the gallery: by words, genus, the faces' size and orientability.

use egui::{ComboBox, Ui};
use surfboard_host::Supervisor;
use surfboard_modelling::catalogue::{self, Entry};
use surfboard_sdk::Result;

use crate::{Studio, jobs::Slot, look::SPACE};

/// Each menu's name and options. The first option lets all boards through.
const MENUS: [(&str, &[&str]); 3] = [
    ("Genus", &["Any genus", "Genus 0", "Genus 1", "Genus 2", "Genus 3 or more"]),
    (
        "Faces",
        &[
            "Any faces",
            "Triangles",
            "Quadrilaterals",
            "Pentagons",
            "Hexagons",
            "Heptagons or larger",
            "Mixed faces",
            "No faces",
        ],
    ),
    ("Orientability", &["Orientable or not", "Orientable", "Non-orientable"]),
];

#[derive(Default)]
pub struct Filters {
    pub typed: String,
    chosen: [usize; 3],
    /// For each board of the catalogue, the option of each menu that it falls under. Worked out when first needed.
    classes: Vec<[usize; 3]>,
}

fn classify(entry: &Entry, job: &Supervisor) -> Result<[usize; 3]> {
    let shape = entry.build(job.job())?.shape;
    let mut sizes = shape.draft().face_lists().iter().map(<[_]>::len);
    let Some((size, genus)) = sizes.next().zip(shape.topology().genus()) else { return Ok([0, 7, 0]) };
    let faces = if sizes.all(|other| other == size) { size.clamp(3, 7) - 2 } else { 6 };
    Ok([1 + genus.min(3), faces, if shape.topology().orientable { 1 } else { 2 }])
}

impl Filters {
    pub fn matches(&self) -> Vec<&'static Entry> {
        let typed = self.typed.to_lowercase();
        let fits = |(number, entry): &(usize, &Entry)| {
            let text = format!("{} {} {} {}", entry.name, entry.title, entry.about, entry.recipe).to_lowercase();
            let passes = |menu: usize| {
                self.chosen[menu] == 0 || self.classes.get(*number).is_none_or(|class| class[menu] == self.chosen[menu])
            };
            typed.split_whitespace().all(|word| text.contains(word)) && (0..MENUS.len()).all(passes)
        };
        let mut found: Vec<_> = catalogue::entries().iter().enumerate().filter(fits).map(|(_, entry)| entry).collect();
        // A board that is called so comes before those that only mention it.
        found.sort_by_cached_key(|entry| {
            let title = entry.title.to_lowercase();
            (title != typed.trim(), !title.contains(typed.trim()))
        });
        found
    }

    /// What Enter opens: a name, recipe or path as it is typed, and otherwise the first board that was found.
    pub fn meant(&self) -> String {
        let typed = self.typed.trim();
        let is_literal = typed.contains(['(', '|', '.', '/']) || catalogue::find(typed).is_some();
        self.matches().first().filter(|_| !is_literal).map_or(typed, |entry| &entry.name).into()
    }
}

pub fn bar(studio: &mut Studio, ui: &mut Ui) {
    let filters = &mut studio.gallery.filters;
    ui.horizontal(|ui| {
        for ((name, options), chosen) in MENUS.into_iter().zip(&mut filters.chosen) {
            let menu = ComboBox::from_id_salt(name).width(19.0 * SPACE).height(f32::INFINITY);
            menu.show_index(ui, chosen, options.len(), |option| options[option]).accessible_name(name);
        }
        ui.weak(format!("{} of {} boards", filters.matches().len(), catalogue::entries().len()));
    });
    if filters.chosen != [0; 3] && filters.classes.is_empty() && !studio.jobs.is_running(Slot::Catalogue) {
        let classify_all = |job: &Supervisor| catalogue::entries().iter().map(|entry| classify(entry, job)).collect();
        studio.spawn(Slot::Catalogue, "Sorting the catalogue", classify_all, |studio, classes| {
            studio.gallery.filters.classes = classes
        });
    }
}
