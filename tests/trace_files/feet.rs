//! The columns for feet.

use footpace::trace::TraceReader;
use footpace::{Foot, Frame, Surface};

use super::read;

fn warnings(text: &str) -> Vec<String> {
    TraceReader::new(text.as_bytes(), None).unwrap().warnings().map(|it| it.to_string()).collect()
}

#[test]
fn a_foot_has_a_place_and_a_surface_and_may_be_absent_from_a_row() {
    let text = "Time;X;Y;Left Fore X (m);leftForeY;left_fore_surface\n0;1;2;3;4;mud\n1;1;2\n";
    let bare = |time_s| Frame::new(time_s).position([1.0, 2.0, 0.0]);
    let first = bare(0.0).foot(Foot::LeftFore, [3.0, 4.0, 0.0]);
    let rows = [(0, first.foot_surface(Foot::LeftFore, Surface::MUD)), (0, bare(1.0))];
    assert_eq!(read(text).unwrap().1, rows);
}

#[test]
fn an_older_traces_gamepad_sticks_stay_extras() {
    for motion in ["x,y,z", "vx,vy,vz"] {
        let header = format!("time,{motion},left_x,left_y,right_x,right_y\n");
        let text = format!("{header}0,1,0,0,0.5,up,0,0\n{header}1,1,0,0,,,,\n");
        let plain = read(format!("time,{motion}\n0,1,0,0\n1,1,0,0\n"));
        assert_eq!(read(&text).unwrap(), plain.unwrap());
        assert!(warnings(&text)[0].contains("(`left_x`): ignored; a foot needs a position"));
    }
}

#[test]
fn a_slip_in_a_foots_name_is_named() {
    assert!(warnings("time,x,y,z,left_foot_x\n")[0].ends_with("did you mean `left_x`?"));
}

#[test]
fn a_bad_foot_is_refused_by_its_cause() {
    for (text, cause) in [
        ("time,x,z,left_x,left_z\n0,0,0,1,\n", "(`left_z`): the cell is empty"),
        ("time,x,left_x (cm)\n", "left_x must be in m"),
        ("time,x,vx,left_x\n0,,1,1\n", "feet but no position"),
        ("time,x,left_x,left_fore_x\n0,0,1,1\n", "the row has `left` too"),
        (
            "time,x,left_x,right_x,left_hind_x,left_surface,right_surface,left_hind_surface\n0,0,0,0,0,a,b,c\n",
            "only two surfaces",
        ),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
