/// Each example marks the lines that footpace adds to a game.
#[test]
fn each_example_states_its_count_of_lines_which_is_ten_at_most() {
    for source in [
        include_str!("../../examples/transform.rs"),
        include_str!("../../examples/top_down.rs"),
        include_str!("../../examples/guard.rs"),
        include_str!("../../examples/stealth.rs"),
        include_str!("../../examples/footprints.rs"),
        include_str!("../../examples/ahoy.rs"),
        include_str!("../../examples/tnua.rs"),
        include_str!("../../examples/avian2d.rs"),
        include_str!("../../examples/rapier2d.rs"),
        include_str!("../../examples/rapier3d.rs"),
        include_str!("../../examples/kira.rs"),
        include_str!("../../examples/volume.rs"),
        include_str!("../../examples/web/main.rs"),
    ] {
        let code = source.lines().filter(|line| !line.trim().starts_with("//"));
        let (marked, rest): (Vec<_>, Vec<_>) = code.partition(|line| line.ends_with("// footpace"));
        assert!(source.contains(&format!("footpace takes {} lines", marked.len())), "{marked:#?}");
        assert!(marked.len() <= 10, "{marked:#?}");
        let ours = ["Foot", "footpace", "Stance", "Surface"];
        assert_eq!(rest.iter().find(|line| ours.iter().any(|word| line.contains(word))), None);
    }
}
