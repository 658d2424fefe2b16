//! Follows each held or owed step to the decision that ends its wait.

use std::collections::VecDeque;

use footpace::{Decision, Reason, Rules};

/// The waiting steps, oldest first. Each is known by the index of the mark that last showed it.
#[derive(Default)]
pub struct Links {
    held: VecDeque<usize>,
    owed: VecDeque<usize>,
    late: VecDeque<usize>,
}

impl Links {
    /// Takes the decision that became mark `index`, and gives the earlier marks to join to it.
    pub fn follow(&mut self, index: usize, decision: &Decision, rules: &Rules) -> Vec<usize> {
        let Self { held, owed, late } = self;
        let mut ended = Vec::new();
        match decision.reason() {
            Reason::Held => held.push_back(index),
            Reason::Owed => owed.push_back(index),
            Reason::Dropped => {
                if rules.trials() {
                    owed.extend(held.iter().map(|_| index));
                }
                ended.extend(held.drain(..));
            }
            Reason::Earned => ended.extend(owed.drain(..)),
            Reason::KeyReleased | Reason::NeverSettled | Reason::KeyRefused => late.append(held),
            Reason::QuietBroken => late.append(owed),
            Reason::Late => ended.extend(late.pop_front()),
            Reason::TooManyLate => {
                ended.extend(late.split_off(late.len().saturating_sub(decision.steps())));
            }
            Reason::Forgotten | Reason::Restart => {
                ended.extend(held.drain(..).chain(owed.drain(..)).chain(late.drain(..)));
            }
            _ => {}
        }
        ended.dedup();
        ended
    }
}
