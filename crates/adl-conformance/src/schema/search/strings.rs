//! Candidate strings: from patterns, formats and length bounds.

use regex_syntax::hir::{Class, Hir, HirKind};
use serde_json::Value;

use super::{Plan, Search};

const LONGEST: usize = 1 << 20;
const PLAIN: &[&str] = &["a", "A", "0", "-", "_", ".", " ", "!", "é", "", "(", "%", "~", "\\", "{"];

/// For each format a usual value, and an unusual one that tells it from its neighbours.
const FORMATTED: &[&str] = &[
    "team@example.com",
    "https://example.com/",
    "2026-01-01",
    "2026-01-01T00:00:00Z",
    "00:00:00Z",
    "example.com",
    "192.0.2.1",
    "2001:db8::1",
    "/a",
    "0/a",
    "a@b.co",
    "a:b",
    "https://example.com/é",
    "/{a}",
    "2026-01-01T00:00:00+01:00",
    "http://example.com/a?b#c",
    "e30=",
    "{}",
];

pub(super) fn find(search: &Search<'_>, plan: &Plan) -> Option<Value> {
    let least = search.least_size(plan, "minLength", "maxLength");
    if least > LONGEST {
        return None;
    }
    let patterns = search
        .arguments(&plan.meets, "pattern")
        .filter_map(|pattern| regex_syntax::parse(pattern.as_str()?).ok());
    let patterns: Vec<Hir> = patterns.collect();
    let variants = if least > 1000 { 2 } else { 48 + search.excluded(plan) as u64 };
    let matching =
        (0..variants).flat_map(|variant| patterns.iter().map(move |pattern| sample(pattern, variant, least)));
    // Unanchored patterns can all be met side by side.
    let joined = (patterns.len() > 1).then(|| patterns.iter().map(|pattern| sample(pattern, 0, 0)).collect());
    let has_format =
        ["format", "content"].iter().any(|keyword| search.arguments(&plan.meets, keyword).next().is_some());
    let (first, second) = if has_format { (FORMATTED, PLAIN) } else { (PLAIN, FORMATTED) };
    let numbered = (0..=search.excluded(plan)).map(|number| format!("a{number}"));
    let seeds = || {
        matching
            .clone()
            .chain(joined.clone())
            .chain(first.iter().chain(second).map(|&text| text.to_owned()))
            .chain(numbered.clone())
    };

    let padded = seeds().flat_map(|seed| {
        let padding = "a".repeat(least.saturating_sub(seed.chars().count()));
        [format!("{seed}{padding}"), format!("{padding}{seed}")].into_iter().take(if padding.is_empty() {
            1
        } else {
            2
        })
    });
    // An address can only grow by more labels in its host.
    let longer_hosts = FORMATTED.iter().filter(|_| has_format).map(|seed| {
        let labels = format!(
            "{}{}",
            "a".repeat(least.saturating_sub(seed.len()) % 2),
            "a.".repeat(least.saturating_sub(seed.len()) / 2)
        );
        seed.replace("example", &format!("{labels}example"))
    });
    let extended = seeds().take(3).flat_map(|seed| {
        PLAIN.iter().flat_map(move |extra| [format!("{seed}{extra}"), format!("{extra}{seed}")])
    });
    let repeated = PLAIN.iter().flat_map(|text| [least, least + 1, 64].map(|length| text.repeat(length)));
    padded
        .chain(longer_hosts)
        .chain(extended)
        .chain(repeated)
        .map(Value::String)
        .find(|candidate| search.fits(plan, candidate))
}

/// A text that `pattern` matches, stretched towards `length`. Variant 0 is the plainest.
fn sample(pattern: &Hir, variant: u64, length: usize) -> String {
    let write = |spare| {
        let mut writer = Writer { text: String::new(), state: variant, spare };
        writer.write(pattern);
        writer.text
    };
    let shortest = write(0);
    match length.saturating_sub(shortest.chars().count()) {
        0 => shortest,
        spare => write(spare),
    }
}

struct Writer {
    text: String,
    /// Of a small generator of pseudo-random numbers, which stays at zero if it starts there.
    state: u64,
    /// Characters still to be gained from repetitions.
    spare: usize,
}

impl Writer {
    fn pick(&mut self, count: usize) -> usize {
        self.state = self.state.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
        (self.state % count.max(1) as u64) as usize
    }

    fn write(&mut self, pattern: &Hir) {
        if self.text.len() > 4 * LONGEST {
            return;
        }
        match pattern.kind() {
            HirKind::Empty | HirKind::Look(_) => {}
            HirKind::Literal(literal) => self.text.push_str(&String::from_utf8_lossy(&literal.0)),
            HirKind::Class(class) => {
                let members = members(class);
                let index = self.pick(members.len());
                self.text.extend(members.get(index));
            }
            HirKind::Capture(capture) => self.write(&capture.sub),
            HirKind::Concat(parts) => parts.iter().for_each(|part| self.write(part)),
            HirKind::Alternation(branches) => {
                let index = self.pick(branches.len());
                self.write(&branches[index]);
            }
            HirKind::Repetition(repetition) => {
                let most = repetition.max.map_or(LONGEST, |most| most as usize).min(LONGEST);
                // The longest that a bounded repetition takes is where two of them differ.
                let extra = [0, 1, 2, 3, if most < 1000 { most } else { 0 }][self.pick(5)];
                let wanted = (repetition.min as usize + extra).min(most);
                for count in 0..most {
                    let before = self.text.len();
                    if count >= wanted && self.spare == 0 {
                        break;
                    }
                    self.write(&repetition.sub);
                    if self.text.len() == before {
                        break;
                    }
                    self.spare = self.spare.saturating_sub(if count >= wanted {
                        self.text[before..].chars().count()
                    } else {
                        0
                    });
                }
            }
        }
    }
}

/// The class's printable ASCII members, which mean the same to every regex engine; or else any.
fn members(class: &Class) -> Vec<char> {
    let Class::Unicode(class) = class else { return Vec::new() };
    let ranges = || class.ranges().iter();
    let preferred = "a1"
        .chars()
        .chain(' '..='~')
        .filter(|c| ranges().take_while(|range| range.start() <= *c).any(|range| *c <= range.end()));
    Some(preferred.collect::<Vec<_>>())
        .filter(|found| !found.is_empty())
        .unwrap_or_else(|| ranges().map(|range| range.start()).collect())
}
