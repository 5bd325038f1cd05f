//! The loop: validate, apply a step, and validate again.
//!
//! A step is one fix that changes the structure, after which other pointers may be stale, or any
//! number of fixes that each replace a scalar.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use adl_diagnostics::{Diagnostic, Edit, Span, secrets};
use adl_source::Source;

use super::{Applied, FixOptions, Skipped, sole_token, target};
use crate::{Validation, Validator};

/// Each step reads the file again. This many bytes take some seconds.
pub(super) const MOST_BYTES_READ: usize = 128 << 20;

/// The fixed file, with what was applied and what could not be.
pub(super) fn run(
    validator: &Validator,
    options: &FixOptions<'_>,
    source: Source,
    bytes_left: usize,
) -> (Source, Vec<Applied>, Vec<Skipped>) {
    if !source.problems().is_empty() {
        return (source, Vec::new(), Vec::new());
    }
    // A fix can only bring up findings about what is in the file. More steps than that come from
    // rules of the caller's that undo each other.
    let steps_left = 100 + source.text().len() / 4;
    let state = State::new(validator, options, source);
    let (applied, skipped) = Default::default();
    let mut fixer = Fixer { validator, options, state, applied, skipped, steps_left, bytes_left };
    // A skipped fix may work once others are in, so the last pass is one that changes nothing.
    while fixer.pass() {}
    if fixer.bytes_left == 0 {
        let reason = "the file has too many fixes for one run; run it again";
        let left = fixer.state.candidates.iter();
        fixer.skipped =
            left.map(|it| Skipped { fix: it.fix.clone(), reason: reason.into(), span: it.span }).collect();
    }
    (fixer.state.validation.source().clone(), fixer.applied, fixer.skipped)
}

/// A version of the file, and the fixes that it asks for, in the order to try them.
struct State {
    validation: Validation,
    candidates: Vec<Candidate>,
}

struct Candidate {
    fix: Applied,
    span: Span,
    edits: Vec<Edit>,
    /// The id of the one scalar that it replaces.
    token: Option<u32>,
}

impl State {
    fn new(validator: &Validator, options: &FixOptions<'_>, source: Source) -> Rc<Self> {
        // A report withholds the edits that would show a secret.
        let mut unmasked = HashMap::new();
        let validation = validator.validate_with(source, |_, findings| {
            for found in findings.iter().rev() {
                unmasked.extend(
                    found.fix.as_ref().map(|fix| ((found.span, found.rule.clone()), fix.edits.clone())),
                );
            }
        });
        let source = validation.source();
        let mut report = validation.report().clone();
        options.filter.inspect(|filter| filter(&mut report));
        let is_manifest = |root: &adl_source::Node<'_>| crate::rules::not_a_manifest::check(*root).is_none();
        let rewritten = source.documents().filter(|_| options.target.is_some()).filter(is_manifest);
        let rewrites: Vec<Diagnostic> = rewritten.flat_map(target::rewrites).collect();

        let candidate = |found: &Diagnostic| {
            let fix = found.fix.as_ref().filter(|fix| fix.is_safe || options.guesses)?;
            let edits = if fix.edits.is_empty() {
                unmasked.get(&(found.span, found.rule.clone()))?
            } else {
                &fix.edits
            };
            let document = source.document_index(found.span);
            Some(Candidate {
                fix: Applied {
                    rule: found.rule.to_string(),
                    document,
                    pointer: found.pointer.clone(),
                    description: fix.description.clone(),
                    is_safe: fix.is_safe,
                },
                span: found.span,
                token: sole_token(source, document, edits).map(|node| node.id()),
                edits: edits.clone(),
            })
        };
        let mut candidates: Vec<_> =
            report.diagnostics().iter().chain(&rewrites).filter_map(candidate).collect();
        // A safe fix may settle what a guess is about.
        candidates.sort_by_key(|candidate| (!candidate.fix.is_safe, candidate.token.is_none()));
        Rc::new(Self { validation, candidates })
    }

    /// The indices of at most `most` fixes that can be applied together.
    fn next_step(&self, refused: &HashSet<Applied>, most: usize) -> Vec<usize> {
        let mut open =
            self.candidates.iter().enumerate().filter(|(_, candidate)| !refused.contains(&candidate.fix));
        let Some((index, first)) = open.next() else { return Vec::new() };
        let Some(token) = first.token else { return vec![index] };
        let mut tokens = HashSet::from([token]);
        let others = open.filter(|(_, other)| {
            (other.fix.document, other.fix.is_safe) == (first.fix.document, first.fix.is_safe)
                && other.token.is_some_and(|token| tokens.insert(token))
        });
        std::iter::once(index).chain(others.map(|(index, _)| index)).take(most).collect()
    }
}

/// The last valid version, and the step that made it invalid. Later fixes may still mend that.
struct Checkpoint {
    state: Rc<State>,
    step: Vec<usize>,
    applied: usize,
    skipped: usize,
}

struct Fixer<'a> {
    validator: &'a Validator,
    options: &'a FixOptions<'a>,
    state: Rc<State>,
    applied: Vec<Applied>,
    skipped: Vec<Skipped>,
    steps_left: usize,
    bytes_left: usize,
}

impl Fixer<'_> {
    /// Tries each fix, and those that it brings up. Returns whether any was applied.
    fn pass(&mut self) -> bool {
        let applied_before = self.applied.len();
        self.skipped.clear();
        let mut refused = HashSet::new();
        let mut checkpoint: Option<Checkpoint> = None;
        let mut most = usize::MAX;
        loop {
            let step = if self.bytes_left == 0 { Vec::new() } else { self.state.next_step(&refused, most) };
            let (step, reason) = if step.is_empty() {
                let Some(checkpoint) = checkpoint.take() else { return self.applied.len() > applied_before };
                let reason = self.would_break();
                self.state = checkpoint.state;
                self.applied.truncate(checkpoint.applied);
                for undone in self.skipped.drain(checkpoint.skipped..) {
                    refused.remove(&undone.fix);
                }
                (checkpoint.step, reason)
            } else {
                match self.attempt(&step) {
                    Ok(next) => {
                        most = most.saturating_mul(2);
                        checkpoint = self.advance(next, step, checkpoint);
                        continue;
                    }
                    Err(reason) => (step, reason),
                }
            };
            // Halving finds the one at fault.
            most = (step.len() / 2).max(1);
            if let [only] = step[..] {
                let Candidate { fix, span, .. } = &self.state.candidates[only];
                refused.insert(fix.clone());
                self.skipped.push(Skipped { fix: fix.clone(), reason, span: *span });
            }
        }
    }

    fn attempt(&mut self, step: &[usize]) -> Result<Rc<State>, String> {
        let fixes = || step.iter().map(|&index| &self.state.candidates[index]);
        let edits: Vec<Edit> = fixes().flat_map(|candidate| candidate.edits.clone()).collect();
        let document = fixes().next().map_or(0, |candidate| candidate.fix.document);
        let source = self.state.validation.source();
        self.bytes_left = self.bytes_left.saturating_sub(source.text().len());
        let edited =
            source.edit(document, &edits).map_err(|error| secrets::mask(&error.to_string()).into_owned())?;
        if edited.text() == source.text() {
            return Err("it changes nothing".to_owned());
        }
        self.steps_left = self.steps_left.checked_sub(1).ok_or("the fixes do not come to an end")?;
        Ok(State::new(self.validator, self.options, edited))
    }

    fn advance(
        &mut self,
        next: Rc<State>,
        step: Vec<usize>,
        checkpoint: Option<Checkpoint>,
    ) -> Option<Checkpoint> {
        let state = std::mem::replace(&mut self.state, next);
        let applied = self.applied.len();
        self.applied.extend(step.iter().map(|&index| state.candidates[index].fix.clone()));
        match (state.validation.is_valid(), self.state.validation.is_valid()) {
            (_, true) => None,
            (true, false) => Some(Checkpoint { state, step, applied, skipped: self.skipped.len() }),
            (false, false) => checkpoint,
        }
    }

    fn would_break(&self) -> String {
        let error = self.state.validation.diagnostics().iter().find(|found| found.is_error());
        format!("the file would no longer be valid: {}", error.map_or("", |found| &found.message))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_ends_with_its_budget_and_names_what_is_left() {
        let tools: String = (0..9).map(|n| format!("    - {{id: t{n}, descripton: d}}\n")).collect();
        let text = format!("apiVersion: adl.inference-gateway.com/v1\nspec:\n  tools:\n{tools}");
        let options = FixOptions::new().guesses(true);
        let (_, applied, skipped) = run(&Validator::new(), &options, Source::parse(&text), 4 * text.len());
        assert_eq!((applied.len(), skipped.len()), (4, 5));
        assert!(skipped[0].reason.contains("run it again"));
    }
}
