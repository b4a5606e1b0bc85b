//! A form for any declared parameters.

use egui::{ComboBox, Label, Response, Slider, TextEdit, Ui};
use surfboard_sdk::parameters::{Arguments, Domain, Parameter};

use super::{SPACE, capitalized, problem};

/// Numbers with a range up to this wide get a slider.
const WIDEST_SLIDER: f64 = 100.0;
/// What a parameter without a value is shown as.
const UNSET: &str = "automatic";

/// True if Enter was pressed in a field.
pub fn form<'a>(ui: &mut Ui, parameters: impl IntoIterator<Item = &'a Parameter>, arguments: &mut Arguments) -> bool {
    let mut is_submitted = false;
    for parameter in parameters {
        let Parameter { name, help, domain, .. } = parameter;
        let mut value = arguments.get(name).cloned().unwrap_or_default();
        let response =
            row(ui, &capitalized(&name.replace('-', " ")), |ui| field(ui, parameter, &mut value)).on_hover_text(help);
        is_submitted |= super::is_entered(&response);
        if !value.trim().is_empty() && domain.read(&value).is_none() && !response.has_focus() {
            problem(ui, &format!("It must be {domain}."));
        }
        if value.is_empty() {
            arguments.remove(name)
        } else {
            arguments.insert(name.clone(), value)
        };
    }
    is_submitted
}

/// A control after its label.
pub fn row(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> Response) -> Response {
    let row = ui.horizontal(|ui| {
        let end = ui.cursor().left() + 11.0 * SPACE;
        let label = ui.add(Label::new(label).truncate());
        ui.add_space((end - ui.cursor().left()).max(0.0));
        ui.spacing_mut().slider_width = ui.available_width() - 7.0 * SPACE;
        control(ui).labelled_by(label.id)
    });
    row.inner
}

fn field(ui: &mut Ui, Parameter { name, domain, default, .. }: &Parameter, value: &mut String) -> Response {
    let effective = if value.is_empty() { default.clone() } else { Some(value.clone()) };
    let mut choose = |ui: &mut Ui, options: &[String]| {
        let menu = ComboBox::from_id_salt(name)
            .width(ui.available_width())
            .selected_text(effective.as_deref().unwrap_or(UNSET));
        let unset = default.is_none().then_some(None);
        let entries = |ui: &mut Ui| {
            for option in unset.into_iter().chain(options.iter().map(Some)) {
                if ui.selectable_label(option == effective.as_ref(), option.map_or(UNSET, String::as_str)).clicked() {
                    *value = option.cloned().unwrap_or_default();
                }
            }
        };
        menu.show_ui(ui, entries).response
    };
    match (domain, effective.as_deref().and_then(|text| text.parse::<f64>().ok())) {
        (Domain::Choice { options }, _) => choose(ui, options),
        (Domain::Flag, _) => choose(ui, &["true".into(), "false".into()]),
        (&Domain::Number { min, max }, Some(mut number)) if default.is_some() && max - min <= WIDEST_SLIDER => {
            let response = ui.add(Slider::new(&mut number, min..=max).max_decimals(2));
            if response.changed() {
                *value = number.to_string();
            }
            response
        }
        _ => ui.add(
            TextEdit::singleline(value)
                .hint_text(default.as_deref().unwrap_or_default())
                .desired_width(f32::INFINITY)
                .margin(SPACE / 2.0),
        ),
    }
}
