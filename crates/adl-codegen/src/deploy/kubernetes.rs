use super::Needs;
use crate::context::Context;
use crate::output::Output;

pub(super) fn render(_cx: &Context<'_>, _out: &mut Output) -> Option<Needs> {
    None
}
