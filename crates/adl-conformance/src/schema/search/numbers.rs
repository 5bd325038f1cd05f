//! Candidate numbers: at, between and just past the bounds.

use serde_json::Value;

use super::{Plan, Search};
use crate::schema::load::number;

pub(super) fn find(search: &Search<'_>, plan: &Plan) -> Option<Value> {
    let arguments =
        |keyword| search.arguments(&plan.meets, keyword).chain(search.arguments(&plan.breaks, keyword));
    let bounds: Vec<&Value> = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"]
        .into_iter()
        .flat_map(arguments)
        .collect();
    let anchors: Vec<f64> = bounds.iter().filter_map(|bound| bound.as_f64()).chain([0.0]).collect();
    let factors = || search.arguments(&plan.meets, "multipleOf").filter_map(Value::as_f64);
    let units = [factors().product(), 1.0].into_iter().chain(factors()).chain([0.5, 0.25, 0.1, 0.001]);

    let reach = search.excluded(plan) as i64 + 8;
    let offsets = (0..=reach).flat_map(|offset| [offset, -offset]);
    let multiples = units.flat_map(|unit| {
        let anchors = &anchors;
        offsets.clone().flat_map(move |offset| {
            anchors.iter().map(move |anchor| ((anchor / unit).round() + offset as f64) * unit)
        })
    });
    let between = anchors.iter().flat_map(|&a| anchors.iter().map(move |&b| a.midpoint(b)));
    let nearest = anchors.iter().flat_map(|anchor| [anchor.next_up(), anchor.next_down()]);
    // Beyond 2^53 a float can't step by one.
    let exact = bounds
        .iter()
        .filter_map(|bound| bound.as_number()?.as_i128())
        .flat_map(|bound| [bound, bound + 1, bound - 1]);
    (multiples.chain(between).chain(nearest).filter(|float| float.is_finite()).map(number))
        .chain(exact.filter_map(serde_json::Number::from_i128).map(Value::Number))
        .find(|candidate| search.fits(plan, candidate))
}
