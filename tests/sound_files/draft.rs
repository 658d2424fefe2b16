//! The `bank.toml` that the loader writes.

use footpace::Surface;
use footpace::bank::{Bank, LoadOptions, LoadReport};

use super::support::*;

/// All that a game could notice.
fn behaviour((bank, report): &(Bank, LoadReport)) -> impl PartialEq + std::fmt::Debug + use<> {
    let takes: Vec<_> = bank.takes().map(|(label, samples, _)| (label, samples.to_vec())).collect();
    let skipped: Vec<_> =
        report.skipped().iter().map(|it| (it.name().to_owned(), it.is_fault())).collect();
    let surfaces: Vec<_> = Surface::BUILT_IN.iter().map(|&it| bank.borrows(it)).collect();
    (
        format!("{bank:?}"),
        takes,
        report.loaded().to_vec(),
        skipped,
        report.warnings().to_vec(),
        surfaces,
    )
}

fn assert_loads_alike(names: &[&str], manifest: &str) -> String {
    let load = |manifest| load_names(names, manifest, &LoadOptions::default()).unwrap();
    let guessed = load(manifest);
    let declared = load(guessed.1.manifest());
    assert_eq!(behaviour(&declared), behaviour(&guessed), "{}", guessed.1.manifest());
    assert_eq!(
        declared.1.manifest().matches("[[takes]]").count(),
        guessed.1.manifest().matches("[[takes]]").count()
    );
    guessed.1.manifest().to_owned()
}

#[test]
fn it_loads_just_as_the_folder_did() {
    for names in [
        "1.wav|wood/1.wav|Wood/1.wav|wood/1.ogg|goo/run_l.wav|land1.wav|door.wav|wood/door.wav|notes.txt",
        "FootGrass1.wav|Goo1.wav|Goo2.wav|metalbar1.wav|Grass_release1.wav|x.aiff",
        "hoof1.wav|hoof2.wav",
        "mud_hind.wav|mud_fore_l.wav",
        "mud*?.wav|mud \"2\" 'x'.wav|=sand.wav|snow\n[[takes.wav|door\n.wav|Гравий1.wav",
    ] {
        assert_loads_alike(&names.split('|').collect::<Vec<_>>(), "");
    }
}

#[test]
fn it_keeps_what_an_earlier_one_said() {
    let earlier = "default_surface = 'mud'\nskip = ['old']\ntakes = [{ files = ['a*'], surface = 'mud', gain_db = -3 }]\n\
        variation.shuffle = false\n[surfaces.stone]\ngain_db = 2\n[layers.gear]\nfiles = ['gear*']";
    assert_loads_alike(
        &["a1.wav", "stone1.wav", "old/wood1.wav", "gear1.wav", "door.wav"],
        earlier,
    );
}

#[test]
fn a_guess_can_be_corrected_in_it_one_file_at_a_time() {
    let names = ["1.wav", "wood/1.wav"];
    let edited =
        assert_loads_alike(&names, "").replace("\nsurface = \"default\"", "\nsurface = \"snow\"");
    let edited = edited + "[[takes]]\nfiles = ['=1.wav']\nkind = 'landing'";
    let (_, report) = load_names(&names, &edited, &LoadOptions::default()).unwrap();
    assert_eq!(names.map(|name| outcome(&report, name)), ["snow landing", "wood step"]);
}

#[test]
fn its_paths_are_from_its_own_folder() {
    let load = |manifest: &str| {
        let files = [("pack/wood1.wav", click(0)), ("pack/bank.toml", manifest.into())];
        Bank::load_files(files, &LoadOptions::default()).unwrap().1
    };
    let edited = load("").manifest().replace("\"wood\"", "\"snow\"");
    assert!(edited.contains("\"=wood1.wav\""), "{edited}");
    assert_eq!(outcome(&load(&edited), "pack/wood1.wav"), "snow step");
}

#[test]
#[ignore = "reads ../shared"]
fn it_does_so_for_real_packs() {
    let (_, report) = Bank::load_dir(shared("recordings"), &LoadOptions::default()).unwrap();
    let names = report
        .loaded()
        .iter()
        .map(|it| it.name())
        .chain(report.skipped().iter().map(|it| it.name()));
    assert_loads_alike(&names.collect::<Vec<_>>(), "");
}
