use crate::context::Context;
use crate::output::Output;

pub(crate) fn render(_cx: &Context<'_>, _out: &mut Output) {}
