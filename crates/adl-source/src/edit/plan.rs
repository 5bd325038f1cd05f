//! The ways to write a step, the best first. Whoever calls checks which of them reads back right.

use adl_diagnostics::{Pointer, Replacement, Span};

use super::Splices;
use super::layout::{Layout, is_in_flow, is_written_in_place, member_count};
use super::render::{Content, Member};
use super::step::Step;
use crate::{Kind, Node, Style, Value};

pub(super) fn ways(layout: &Layout<'_>, root: Node<'_>, step: &Step) -> Vec<Splices> {
    let node = |pointer: &Pointer| root.at(pointer.as_str()).filter(|&node| is_written_in_place(node));
    let found = match step {
        Step::Tokens(changes) => Some(vec![tokens(layout, root, changes)]),
        Step::Replace(pointer, value) => node(pointer).map(|node| vec![replace(layout, node, value)]),
        Step::Rename(pointer, new) => node(pointer).and_then(Node::key).map(|key| {
            vec![vec![Replacement::new(
                key.span(),
                layout.token(&new.as_str().into(), key.style(), is_in_flow(key)),
            )]]
        }),
        Step::Remove { pointer, with_comments_above } => {
            node(pointer).map(|node| remove(layout, node, *with_comments_above))
        }
        Step::Add { to, value, copy_of: None } => add(layout, root, to, value, None),
        Step::Add { to, value, copy_of: Some(from) } => {
            node(from).and_then(|original| add(layout, root, to, value, Some(original)))
        }
    };
    found.unwrap_or_default()
}

pub(super) fn tokens(layout: &Layout<'_>, root: Node<'_>, changes: &[(Pointer, Value)]) -> Splices {
    let changed = changes
        .iter()
        .filter_map(|(pointer, value)| Some((root.at(pointer.as_str())?, value)))
        .filter(|(node, value)| node.to_value() != **value);
    changed
        .map(|(node, value)| {
            Replacement::new(node.span(), layout.token(value, node.style(), is_in_flow(node)))
        })
        .collect()
}

fn replace(layout: &Layout<'_>, node: Node<'_>, value: &Value) -> Splices {
    if is_in_flow(node) || node.parent().is_none() {
        return in_flow(
            node,
            layout.flow_value(value, layout.indent(node.span().start), layout.spreads(node)),
        );
    }
    layout.block_replace(
        node,
        &layout.block_tail(value, node.key().is_none(), layout.column(layout.member_start(node))),
    )
}

fn in_flow(node: Node<'_>, text: String) -> Splices {
    let is_left_out = node.span().start == node.span().end;
    vec![Replacement::new(node.span(), if is_left_out { format!(" {text}") } else { text })]
}

fn remove(layout: &Layout<'_>, node: Node<'_>, with_comments_above: bool) -> Vec<Splices> {
    match node.parent() {
        Some(collection) if is_in_flow(node) => {
            vec![layout.flow_remove(node, collection, with_comments_above)]
        }
        Some(collection) => layout.block_remove(node, collection, with_comments_above),
        None => Vec::new(),
    }
}

fn add(
    layout: &Layout<'_>,
    root: Node<'_>,
    to: &Pointer,
    value: &Value,
    original: Option<Node<'_>>,
) -> Option<Vec<Splices>> {
    let mut outer = std::iter::successors(to.parent(), Pointer::parent);
    let (depth, holder) =
        outer.find_map(|pointer| Some((pointer.segments().count(), root.at(pointer.as_str())?)))?;
    if !is_written_in_place(holder) || holder.style() == Style::Alias {
        return None;
    }
    let segments: Vec<_> = to.segments().skip(depth).collect();
    let is_new = |level: usize| level > 0 || holder.is_null();
    let is_item = |level: usize| {
        if is_new(level) {
            level + 1 == segments.len() && segments[level] == "-"
        } else {
            holder.kind() == Kind::List
        }
    };
    let path: Vec<_> =
        segments.iter().enumerate().map(|(level, key)| (!is_item(level)).then(|| key.to_string())).collect();

    // `[]` and `{}` are how block YAML says that there is nothing yet.
    let is_vacant = holder.is_null()
        || member_count(holder) == 0
            && !is_in_flow(holder)
            && holder.parent().is_some()
            && layout.comments_in(holder.span()).is_empty();
    let to_flow = if is_vacant { is_in_flow(holder) } else { holder.style() == Style::Flow };
    let forms = original.map_or_else(Vec::new, |original| {
        reused(layout, original, path.last().is_some_and(Option::is_none), to_flow)
    });
    let forms = forms.into_iter().chain([(Content::Fresh(value.clone()), Span::default())]);
    let members = forms.map(|(content, kept)| {
        let comments = original.map_or_else(Vec::new, |original| comments_left_over(layout, original, kept));
        Member { path: path.clone(), comments, content }
    });

    let before = segments[0].parse().ok().and_then(|index| holder.items().nth(index));
    let beside = std::iter::successors(original, |node| node.parent())
        .find(|node| node.parent() == Some(holder) && holder.kind() == Kind::Map);
    let place = |member: Member| match before {
        _ if is_vacant && to_flow => vec![in_flow(
            holder,
            layout.flow_collection(&[member], layout.indent(holder.span().start), layout.spreads(holder)),
        )],
        _ if is_vacant => {
            let column = layout.column(layout.member_start(holder));
            let line = Span::new(holder.span().end, layout.line_end(holder.span().end));
            // On the dash's line, a comment that the member brings would swallow the one that is there.
            let tail = if holder.key().is_none() && !layout.comments_in(line).is_empty() {
                format!("\n{}", layout.block_member(&member, column + layout.step.len()))
            } else {
                layout.block_below(&[member], holder.key().is_none(), column)
            };
            vec![layout.block_replace(holder, &tail)]
        }
        Some(sibling) if to_flow => vec![layout.flow_add_before(sibling, &member)],
        None if to_flow => vec![layout.flow_append(holder, &member)],
        Some(sibling) => vec![layout.block_add_before(sibling, &member)],
        None => vec![layout.block_add_after(holder, beside, &member)],
    };
    Some(members.flat_map(place).collect())
}

/// The ways to take over the text of `original`, each with the stretch that it takes.
fn reused(layout: &Layout<'_>, original: Node<'_>, to_item: bool, to_flow: bool) -> Vec<(Content, Span)> {
    let start = layout.member_start(original);
    let mut forms = Vec::new();
    if !is_in_flow(original)
        && !to_flow
        && (to_item == original.key().is_none() || original.style() != Style::Block)
    {
        let tail =
            Span::new(layout.after_indicator(original), layout.block_end(original, layout.column(start)));
        forms.push((Content::Written(layout.excerpt(tail), layout.column(start)), tail));
    }
    if original.style() != Style::Block {
        forms.push((
            Content::Written(format!(" {}", layout.excerpt(original.span())), layout.indent(start).len()),
            original.span(),
        ));
    }
    forms
}

/// The comments that removing `original` takes away, apart from those in `kept`.
fn comments_left_over(layout: &Layout<'_>, original: Node<'_>, kept: Span) -> Vec<String> {
    let removal = remove(layout, original, true).into_iter().next().unwrap_or_default();
    let removed = removal.iter().flat_map(|splice| layout.comments_in(splice.span));
    removed
        .filter(|comment| !kept.range().contains(&comment.start))
        .map(|&comment| layout.excerpt(comment))
        .collect()
}
