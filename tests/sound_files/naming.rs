//! Each table is one pack: a file's name, then what it should load as.

use footpace::bank::LoadOptions;

use super::support::{load_names, loaded_names, outcome};

fn assert_pack(table: &str) {
    let rows: Vec<_> =
        table.trim().lines().map(|row| row.trim().split_once(" = ").unwrap()).collect();
    let names: Vec<_> = rows.iter().map(|row| row.0).collect();
    let (_, report) = load_names(&names, "", &LoadOptions::default()).unwrap();
    let got = rows.iter().map(|(name, expected)| (name, expected, outcome(&report, name)));
    let wrong: Vec<_> = got.filter(|(_, expected, got)| *expected != got).collect();
    assert!(wrong.is_empty(), "(name, expected, got): {wrong:#?}");
}

/// Each row both as a pack of its own and with all the others.
fn assert_each(table: &str) {
    table.trim().lines().for_each(assert_pack);
    assert_pack(table);
}

#[test]
fn surfaces_come_from_file_and_folder_names_in_any_style() {
    assert_each(
        "wood1.ogg = wood step
        footstep_grass_000.ogg = grass step
        default_metal_footstep.1.ogg = metal step
        footsteps/gravel/0.ogg = gravel step
        stone_footsteps/footstep_1.wav = concrete step
        CARPET 02.WAV = carpet step
        gRaVeL-7.wav = gravel step
        stepdirt_1.wav = dirt step
        FOOTSTEPSNOW3.wav = snow step
        SFXFootStepMud01.wav = mud step
        Acme_Tiles (2).wav = tile step
        FEETHmn_Boots on Sand_ACME_Steps 48k 24bit.wav = sand step
        Footsteps_WaterV1_01.wav = water step
        gravel/crunch_01.wav = gravel step
        Wood and Metal Pack/metal/1.wav = metal step
        footstep00.ogg = default step
        step.wav = default step
        3.wav = default step",
    );
}

#[test]
fn of_two_surfaces_the_more_particular_wins() {
    assert_each(
        "Footsteps_DirtyGround_01.wav = dirt step
        footstep_air_duct_1.ogg = vent step
        footstep_ladder_wood.1.ogg = ladder step
        ladder/metal_1.wav = ladder step
        metalgrate1.wav = grate step
        chain_link_2.wav = grate step
        woodpanel1.wav = wood step
        WoodenFloor1.wav = wood step
        carpet/floor_1.wav = carpet step
        muddy_gravel_1.wav = gravel step
        stone_tile_1.wav = tile step
        Deep Water 1.wav = wade step
        sandstone1.wav = concrete step
        SideWalk1.wav = concrete step
        catwalk1.wav = grate step",
    );
}

#[test]
fn gaits_kinds_and_feet_are_read_in_either_order() {
    assert_each(
        "concrete_run8.ogg = concrete run
        Footsteps_Walk_Grass_Mono_01.wav = grass walk
        Footsteps_Rock_Jump_Land_01.ogg = concrete landing
        Footsteps_Rock_Jump_Start_01.ogg = concrete jump
        Wood_Land_01.wav = wood landing
        GrassLand2.wav = grass landing
        snow_jump_end.wav = snow landing
        gravel_impact_1.wav = gravel impact
        CrouchWalk_Metal_1.wav = metal crouch
        sneakcarpet2.wav = carpet crouch
        Dirt/Sprint/01.wav = dirt sprint
        Landing/Dirt/01.wav = dirt landing
        Walk and Run/mud_1.wav = mud step
        grass-step-left.wav = grass step left
        SandL1.wav = sand step left
        SANDR2.wav = sand step right
        tile/right/run_1.wav = tile run right",
    );
}

#[test]
fn an_unknown_name_becomes_a_surface() {
    assert_each(
        "zorblax1.wav = zorblax step
        footstep_ice_1.wav = ice step
        goostep2.wav = goo step
        SpaceDust_Run_01.wav = space_dust run
        mulch_footsteps/walk/footstep_1.wav = mulch walk
        footstep_cloth_1.wav = cloth step
        steppe1.wav = steppe step
        Гравий1.wav = гравий step",
    );
    let long = "é".repeat(60);
    assert_pack(&format!("{long}.wav = {} step", &long[..62]));
}

#[test]
fn a_vendors_words_stay_out_of_new_surfaces() {
    assert_pack(
        "Acme-SandL1.wav = sand step left
        Acme-GooR1.wav = goo step right
        Acme-01.wav = default step",
    );
    assert_pack("acme/zed_goo_1.wav = goo step\nacme/zed_mulch_1.wav = mulch step");
    assert_pack("acme-rpg-audio/footstep00.ogg = default step");
    assert_pack("acme-impact-sounds/wood_000.ogg = wood step");
    assert_pack("Impact Sounds/footstep_wood_000.ogg = wood step");
}

#[test]
fn lettered_takes_are_not_feet() {
    assert_pack("DirtJ.wav = dirt step\nDirtK.wav = dirt step\nDirtL.wav = dirt step");
}

#[test]
fn other_sounds_beside_the_steps_are_left_out() {
    assert_pack(
        "footstep_wood_000.ogg = wood step
        Preview.ogg = skipped
        footsteps_gravel_loop.wav = skipped
        wood_crate_scrape_1.wav = skipped
        impactWood_heavy_000.ogg = skipped
        impactMining_000.ogg = skipped
        metalClick.ogg = skipped
        doorOpen_1.ogg = skipped
        zap.ogg = skipped
        Music/snow.ogg = skipped
        Previews/footstep_snow.mp3 = skipped
        Demo/footstep_snow_1.wav = snow step
        footstep_wood_creak_1.wav = wood step",
    );
    assert_pack(
        "default_water_footstep.1.ogg = water step
        default_flow_water.ogg = skipped
        default_gravel_dig.1.ogg = skipped
        default_gravel_land.1.ogg = gravel landing",
    );
    assert_pack("pl_step1.wav = default step\npl_slosh1.wav = water step\npl_pain2.wav = skipped");
}

#[test]
fn scuffs_and_strokes_go_by_many_names() {
    assert_each(
        "stone_wander1.ogg = concrete scuff
        scraping-stone.wav = concrete scuff
        1234__someone__gravel-skid.wav = gravel scuff
        wood_scuff_1.wav = wood scuff
        goo_scuff_1.wav = goo scuff
        Footsteps_Sand_Slide_01.wav = sand scuff
        Scuffs/tile_2.wav = tile scuff
        Steps and Scuffs/tile_3.wav = tile step
        Swimming_Pool_Tile_1.wav = tile step
        snow/scuff_1.wav = snow scuff
        wade/stroke_1.wav = wade stroke
        pl_swim1.wav = wade stroke
        Water_Stroke_2.wav = wade stroke
        Swimming/01.wav = wade stroke",
    );
    assert_pack(
        "metalbar_walk1.ogg = metalbar walk
        metalbar_wander1.ogg = metalbar scuff
        chair_drag1.ogg = skipped
        door_slide.ogg = skipped
        brush_stroke.ogg = skipped",
    );
}

#[test]
fn four_feet_are_read_from_words_and_from_a_whole_set_of_initials() {
    assert_each(
        "dirt_left_fore_1.wav = dirt step left_fore
        Dirt_HindR2.wav = dirt step right_hind
        mud_front_right.wav = mud step right_fore
        hind/sand_left_run.wav = sand run left_hind",
    );
    assert_pack("front/mud_l.wav = mud step left_fore\nmud_back_r.wav = mud step right_hind");
    for [a, b, c, d] in [["LF", "RF", "LH", "RH"], ["FL", "FR", "RL", "RR"]] {
        assert_pack(&format!(
            "goo_{a}1.wav = goo step left_fore
            goo_{b}1.wav = goo step right_fore
            goo_{c}1.wav = goo step left_hind
            goo_{d}1.wav = goo step right_hind"
        ));
    }
    assert_pack("mud_LF_RR1.wav = mud step left\nmud_RF_RR1.wav = mud step right");
    assert_pack("mud_step_front.wav = mud step\nmud_step_back.wav = mud step");

    let (_, report) = load_names(&["mud_hind.wav"], "", &LoadOptions::default()).unwrap();
    let labels: Vec<_> = report.loaded().iter().map(|file| file.label().to_string()).collect();
    assert_eq!(labels, ["mud step left_hind", "mud step right_hind"]);
}

#[test]
fn a_folder_of_footsteps_leaves_out_what_lies_outside_it() {
    assert_pack(
        "footsteps/boot1.wav = default step
        gasp.wav = skipped
        taunt.wav = skipped
        jump1.wav = skipped",
    );
    assert_pack(
        "Acme Steps/player/footsteps/clank1.wav = metal step
        Acme Steps/player/footsteps/mech1.wav = mech step
        Acme Steps/player/footsteps/jump1.wav = default jump
        Acme Steps/player/land1.wav = default landing
        Acme Steps/player/gurp1.wav = skipped
        Acme Steps/player/fry.wav = skipped
        Acme Steps/player/water_in.wav = skipped
        Acme Steps/player/sarge/jump1.wav = skipped
        Acme Steps/player/sarge/fall1.wav = skipped
        Acme Steps/player/sarge/land1.wav = skipped
        Acme Steps/world/lava1.wav = skipped",
    );
    assert_pack(
        "Footsteps/goo_1.wav = goo step
        Jump/goo_1.wav = goo jump
        Jump/01.wav = default jump
        Land/Wood_1.wav = wood landing
        Ladder/1.wav = ladder step
        Run/Wood_1.wav = wood run
        Swim/1.wav = wade stroke
        Impacts/wood_1.wav = skipped",
    );
}

#[test]
fn names_that_mark_footsteps_leave_out_a_games_other_sounds() {
    assert_pack(
        "misc/footstep01.ogg = default step
        misc/metalfootstep01.ogg = metal step
        misc/metalhitground1.ogg = metal landing
        misc/armor1.ogg = skipped
        misc/gib.ogg = skipped
        misc/itemrespawn.ogg = skipped
        soldier/gasp.ogg = skipped
        soldier/jump.ogg = skipped
        announcer/1.ogg = skipped
        announcer/excellent.ogg = skipped
        env/env_water.1.ogg = skipped",
    );
    assert_pack(
        "pl_step1.wav = default step
        pl_duct1.wav = vent step
        pl_jumpland2.wav = default landing
        pl_fallpain1.wav = skipped
        geiger1.wav = skipped
        sprayer.wav = skipped",
    );
    assert_pack(
        "FootStepGrass1.ogg = grass step
        FootStepSnow1.ogg = snow step
        SnowSkid.ogg = snow scuff
        Clank1.ogg = skipped
        Thud.ogg = skipped
        Hawk.ogg = skipped
        Snarl.ogg = skipped",
    );
    assert_pack(
        "step1.wav = default step
        step2.wav = default step
        gasp1.wav = skipped
        jump1.wav = skipped",
    );
    assert_pack(
        "wood/wood_walk1.ogg = wood walk
        water/water_through1.ogg = water step
        hero_walk1.ogg = hero walk
        hero_jump1.ogg = skipped
        hero_gasp.ogg = skipped
        taunt.ogg = skipped",
    );
}

#[test]
fn a_few_marked_files_do_not_cost_a_pack_its_other_steps() {
    assert_pack(
        "grass_step.ogg = grass step
        wood1.ogg = wood step
        goo1.ogg = goo step
        jump1.ogg = default jump
        land1.ogg = default landing",
    );
    assert_pack(
        "grass/step1.ogg = grass step
        wood/1.ogg = wood step
        goo/1.ogg = goo step
        acme/Wood_Creaky_Deck.ogg = wood step
        door.ogg = skipped",
    );
    assert_pack("footsteps/grass_walk.ogg = grass walk\nfootsteps/goo.ogg = goo step");
    assert_pack("wood.ogg = wood step\ngoo.ogg = goo step\njump.ogg = default jump");
}

#[test]
fn of_one_take_in_several_formats_the_best_loads() {
    assert_pack(
        "Steps (MP3)/Wood1.mp3 = skipped
        Steps/ogg/Wood1.ogg = skipped
        Steps/WAV 48kHz 24bit/Wood1.wav = wood step
        Steps/ogg/Wood2.ogg = wood step
        Steps/Wood2.aiff = skipped
        Set 1/ogg/mud1.ogg = mud step
        Set 2/ogg/mud1.ogg = mud step",
    );
}

#[test]
fn takes_are_in_natural_order_whatever_order_they_come_in() {
    let expected = ["wood_1.wav", "Wood_2.wav", "wood_03.wav", "wood_10.wav"];
    for order in [[3, 1, 0, 2], [2, 0, 1, 3]] {
        let (_, report) = load_names(&order.map(|i| expected[i]), "", &LoadOptions::raw()).unwrap();
        assert_eq!(loaded_names(&report), expected);
    }
}

#[test]
fn a_take_with_a_further_word_beside_plain_ones_is_another_sound() {
    assert_pack(
        "wood_run1.ogg = wood run
        wood_run_release1.ogg = skipped
        wood_run_heavy1.ogg = wood run
        wood_run_alt1.ogg = wood run
        acme_wood_run1.ogg = wood run
        wood_walk_deck1.ogg = wood walk
        grass/run1.ogg = grass run
        grass/run_lift1.ogg = skipped
        goo_run1.ogg = goo run
        goo_run_release1.ogg = skipped",
    );
    assert_pack("ladder_footstep1.wav = ladder step\nladder_handstep1.wav = skipped");
    assert_pack(
        "crouch1.wav = default crouch
        crouch_in.wav = skipped
        crouch_out.wav = skipped
        crouch_down1.wav = skipped
        crouch_toggle.wav = skipped
        crouch_goo1.wav = goo crouch",
    );
    let (_, report) =
        load_names(&["mud1.wav", "mud_suck1.wav"], "", &LoadOptions::default()).unwrap();
    assert!(report.skipped()[0].cause().contains("`suck`"));
}
