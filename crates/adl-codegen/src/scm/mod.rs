use crate::context::Context;
use crate::deploy::Needs;
use crate::output::Output;

pub(crate) fn render(_cx: &Context<'_>, _deployment: Option<&Needs>, _out: &mut Output) {}
