//! What reads, but probably not as it was meant: misspelt columns and the wrong world.

use footpace::trace::TraceReader;

const SOURCE: &str = "# footpace trace 1 world=source\n";

/// The error, or else the warnings.
fn remarks(text: &str) -> String {
    let mut reader = TraceReader::new(text.as_bytes(), None).unwrap().checking_speeds();
    match reader.find_map(Result::err) {
        Some(error) => format!("error: {error}"),
        None => reader.warnings().map(|warning| format!("warning: {warning}")).collect(),
    }
}

/// Two seconds at 50 frames a second.
fn trace(columns: &str, cells_at: impl Fn(f64) -> String) -> String {
    let row = |tick| format!("{},{}\n", f64::from(tick) / 50.0, cells_at(f64::from(tick) / 50.0));
    format!("time,{columns}\n{}", (0..100).map(row).collect::<String>())
}

#[track_caller]
fn assert_suggests_source(text: &str) {
    let remarks = remarks(text);
    assert!(remarks.starts_with("error: line") && remarks.contains("--world source"), "{remarks}");
}

#[test]
fn a_heading_near_an_absent_column_gets_a_warning() {
    for (heading, meant) in [
        ("crouchd", "crouch"),
        ("is_sprinting", "sprint"),
        ("surfce", "surface"),
        ("Player", "character"),
        ("grounded", "support"),
        ("vel_z", "vz"),
    ] {
        assert_eq!(
            remarks(&format!("time,vx,{heading}")),
            format!(
                "warning: line 1: column 3 (`{heading}`): unknown, so ignored; did you mean `{meant}`?"
            )
        );
    }
}

#[test]
fn plain_extra_columns_pass_unremarked() {
    let extras = "note,team,id,name,speed,health,tick,frame,ping,pitch,weapon,ax,w,timestamp,";
    assert_eq!(remarks(&format!("time,vx,walk,walk_count,{extras}")), "");
}

#[test]
fn a_floor_given_as_x_and_y_gets_a_warning_where_y_is_up() {
    assert!(remarks("time,x,y").contains("there is no `z` column, and `y` is up"));
    assert_eq!(remarks("time,x,z"), "");
    assert_eq!(remarks(&format!("{SOURCE}time,x,y")), "");
}

#[test]
fn source_speeds_in_metres_suggest_the_other_world() {
    let running = trace("vx,vy,vz", |_| "170,0,0".into());
    assert_suggests_source(&running);
    assert_suggests_source(&format!("# footpace trace 1 world=metric\n{running}"));
    assert_suggests_source(&trace("vx,vy,vz", |_| "0,-170,0".into()));
    assert_suggests_source(&trace("x,z", |time| format!("{},0", 170.0 * time)));
    assert_suggests_source(&trace("x,z", |time| format!("{},0", 17.0 * (time * 10.0).floor())));
    assert_suggests_source("time,vx\n0,170");
    assert_suggests_source("time,vx,run_speed\n0,0,170");
    assert_eq!(remarks(&format!("{SOURCE}{running}")), "");
}

#[test]
fn teleports_falls_rides_and_dashes_are_believed() {
    for text in [
        trace("x,z", |time| format!("{},0", 500.0 * (time * 2.0).floor())),
        trace("x,z", |time| format!("{},0", 5.0 * time + 500.0 * (time * 4.0).floor())),
        trace("x,z,teleport", |time| format!("{},0,1", 500.0 * time)),
        trace("vx,vy,vz,support", |_| "60,-200,0,air".into()),
        trace("vx,vy,vz", |time| format!("0,{},0", -40.0 * time)),
        trace("vx,gvx", |_| "85,80".into()),
        trace("vx", |time| if time < 0.2 { "80" } else { "5" }.into()),
        trace("x,character", |time| format!("{0}000,{0}", (time * 50.0).round() % 2.0)),
    ] {
        assert_eq!(remarks(&text), "", "{text}");
    }
}

#[test]
fn metric_speeds_in_source_units_get_a_warning() {
    let stroll = remarks(&(SOURCE.to_owned() + &trace("vx", |_| "5".into())));
    assert!(stroll.starts_with("warning") && stroll.contains("--world metric"), "{stroll}");
    assert_eq!(remarks(&(SOURCE.to_owned() + &trace("vx,run_speed", |_| "5,200".into()))), "");
    assert_eq!(remarks(&(SOURCE.to_owned() + &trace("vx", |_| "0".into()))), "");
}
