//! Real rigs and a real person, which lie beside the repository.

use super::*;
use crate::natural::natural_with;
use crate::support::lanes::lanes;
use crate::support::shared;

/// The person's labels leave out a step of the turn and the last ones, which the trace shows.
const UNLABELLED_S: [Range<f64>; 2] = [17.2..17.4, 34.3..36.6];

fn table<Row: serde::de::DeserializeOwned>(path: &str) -> Vec<Row> {
    csv::Reader::from_path(shared(path)).unwrap().deserialize().map(Result::unwrap).collect()
}

#[test]
#[ignore = "reads ../shared"]
fn every_contact_of_every_trace_is_found_once() {
    let labels: Vec<(String, f64, Foot)> = table("feet/contacts.csv");
    let mut all = Score::default();
    for (trace, legs, leg_m) in table::<(String, u8, f32)>("feet/cases.csv") {
        let path = format!("feet/traces/{trace}.csv");
        let last = footpace::trace::TraceReader::open(shared(&path), None).unwrap().last();
        let end_s = last.unwrap().unwrap().1.get_time_s();
        let heard = &lanes(&path, &natural_with(|rules| rules.legs(legs).leg_length_m(leg_m)))[&0];
        let contacts: Vec<_> =
            labels.iter().filter(|it| it.0 == trace).map(|it| (it.1, it.2)).collect();
        let score = Score::of(heard, &contacts, (end_s / 4.0).min(2.0)..end_s - 0.2);
        let is_unlabelled =
            |it: &(f64, Foot)| UNLABELLED_S.iter().any(|span_s| span_s.contains(&it.0));
        assert!(
            score.missed.is_empty() && score.extra.iter().all(is_unlabelled),
            "{trace}: {score:?}"
        );
        all.errors_s.extend(score.errors_s);
        all.extra.extend(score.extra);
    }
    let (found, extra, error_s) =
        (all.errors_s.len(), all.extra.len(), median_error_s(&all.errors_s));
    println!("{found} contacts found, {extra} extra, median error {:.1} ms", 1e3 * error_s);
    assert!(found > 500 && extra <= 4 && error_s < 0.015);
}

#[test]
#[ignore = "reads ../shared"]
fn a_spider_at_a_walk_patters() {
    let steps = |legs| {
        lanes("situations/eight-legs.csv", &natural_with(|rules| rules.legs(legs)))[&0].len()
    };
    assert!(steps(2) > 0 && steps(8) >= 3 * steps(2));
}
