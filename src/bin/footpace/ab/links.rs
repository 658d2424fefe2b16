//! Follows each held or owed step to the decision that ends its wait.

use std::collections::VecDeque;

use footpace::{Decision, Reason, Rules};

/// A step that is held, owed or late.
#[derive(Clone, Copy)]
pub struct Waiting {
    /// The index of the mark that last showed it, if that is on the page.
    pub mark: Option<usize>,
    /// The decision that first held or owed it.
    pub began: Decision,
    /// What made it late.
    pub cause: Option<Reason>,
}

/// The waiting steps, oldest first.
#[derive(Default)]
pub struct Links {
    held: VecDeque<Waiting>,
    owed: VecDeque<Waiting>,
    late: VecDeque<Waiting>,
}

impl Links {
    /// Takes a decision and its mark, and gives the steps whose wait it ends.
    pub fn follow(
        &mut self,
        mark: Option<usize>,
        decision: Decision,
        rules: &Rules,
    ) -> Vec<Waiting> {
        let Self { held, owed, late } = self;
        let new = Waiting { mark, began: decision, cause: None };
        let made_late = |step| Waiting { cause: Some(decision.reason()), ..step };
        let mut ended = Vec::new();
        match decision.reason() {
            Reason::Held => held.push_back(new),
            Reason::Owed => owed.push_back(new),
            Reason::Dropped => {
                if rules.trials() {
                    owed.extend(held.iter().map(|&step| Waiting { mark, ..step }));
                }
                ended.extend(held.drain(..));
            }
            Reason::Earned => ended.extend(owed.drain(..)),
            Reason::KeyReleased | Reason::NeverSettled | Reason::KeyRefused => {
                late.extend(held.drain(..).map(made_late));
            }
            Reason::QuietBroken => late.extend(owed.drain(..).map(made_late)),
            Reason::Late => ended.extend(late.pop_front()),
            Reason::TooManyLate => {
                ended.extend(late.split_off(late.len().saturating_sub(decision.steps())));
            }
            Reason::Forgotten | Reason::Restart => {
                ended.extend(held.drain(..).chain(owed.drain(..)).chain(late.drain(..)));
            }
            _ => {}
        }
        ended
    }
}
