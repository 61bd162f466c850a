//! Files that cannot be translated, and what is said about them.

use dramaturg_storytron::{Refusal, translate};

use crate::fixture::{Stw, harbour};

/// Checks that the message says `cause`, and that the place is the start of `culprit`.
#[track_caller]
fn refused(xml: &str, cause: &str, culprit: &str) {
    let Refusal { message, line, column, .. } = translate(xml.as_bytes()).unwrap_err();
    assert!(message.contains(cause), "{message}");
    let rest: String = xml.split('\n').nth(line - 1).unwrap().chars().skip(column - 1).collect();
    assert!(rest.starts_with(culprit), "{message}, at {rest:.80}");
}

fn edited(from: &str, to: &str) -> String {
    let xml = harbour().xml();
    assert!(xml.contains(from), "{from}");
    xml.replacen(from, to, 1)
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let xml = harbour().xml();
    for length in (0..xml.trim_end().len()).step_by(37) {
        assert!(translate(&xml.as_bytes()[..length]).is_err(), "accepted when cut at {length}");
    }
    refused(&xml[..xml.find("</actorSet>").unwrap()], "cut short: it ends inside `<actorSet>`", "");
    refused(&xml[..xml.find("Set>").unwrap()], "cut short", "");
}

#[test]
fn hostile_xml_is_refused() {
    refused(&format!("<dictionary>{}", "<a>".repeat(100_000)), "levels of nesting", "<a>");
    let laughs = "<!DOCTYPE d [<!ENTITY a \"ha\"><!ENTITY b \"&a;&a;&a;\">]>\n<dictionary>&b;</dictionary>";
    refused(laughs, "entities that expand", "<!DOCTYPE");
    refused(&edited("Thin gold.", "&gold;"), "`&gold;` is not an entity", "&gold;");
    refused(&edited("</propSet>", "</props>"), "XML is damaged", "</props>");
}

#[test]
fn other_files_are_told_apart() {
    refused("", "holds no storyworld", "");
    refused("world \"Inn\" { }", "outside any XML element", "world");
    refused("<html></html>", "`<html>` is not a storyworld", "<html>");
    refused(&(harbour().xml() + "<dictionary/>"), "after the end", "<dictionary/>");
    refused(&harbour().version("0.936").xml(), "older than 0.937", "<dictionaryVersion");
    refused(&harbour().version("1.0").xml(), "not a known version", "<dictionaryVersion");
    refused(&harbour().with("<expressionMagnitude>9</expressionMagnitude>").xml(), "Siboot", "<expressionMagnitude>");
    let no_spies = harbour().xml().replace("<attribute Name=\"spyingOn\">Fate</attribute>", "");
    refused(&no_spies, "Siboot", "<actor Label=\"Fate\"");
}

#[test]
fn bad_values_are_placed() {
    refused(&edited(">0.03125<", ">1.0<"), "strictly between -1 and 1", "<xCoord>");
    refused(&edited(">0.03125<", ">0,03125<"), "`0,03125` is not a number", "<xCoord>");
    refused(&edited(">0.03125<", ">NaN<"), "not a number", "<xCoord>");
    refused(&edited("<owner>Ann", "<owner>Anne"), "no actor labelled `Anne`", "<owner>");
    refused(&edited("<carried>true</carried>", ""), "has no `<carried>`", "<prop ");
    refused(&edited("Name=\"Short_Tall\"", "Name=\"Tall\""), "`Tall` is unknown", "<attribute");
    refused(&edited("inactivityTimeout=\"10\"", "inactivityTimeout=\"5\""), "from 10 to 100", "<dictionary");
    refused(&harbour().link_role("ghost", 9).xml(), "no role number 9", "<rolelink");
}

#[test]
fn a_picture_cannot_leave_its_folder() {
    for name in ["../ring.png", "/etc/ring.png", "..\\ring.png", "C:ring.png", "..", "art/ring.png"] {
        refused(&edited("ring.png", name), "outside the world's folder", "<image>");
    }
}

#[test]
fn bad_scripts_are_placed() {
    let script = |text| Stw::new().consequence(text).xml();
    refused(&script("SetScore(Whimsy)"), "no operator called `Whimsy`", "<token Label=\"Whimsy\"");
    refused(&script("SetScore(BSum(0.5))"), "`BSum` takes 2 arguments, but has 1", "<token Label=\"BSum\"");
    refused(
        &script("SetScore(StoryTime)"),
        "of type Number, but its place needs BNumber",
        "<token Label=\"StoryTime\"",
    );
    refused(&script("SetScore($0)"), "no parameter number 0", "<token Parameter");
    refused(&script("SetActive(CandidateActor, true)"), "outside any loop", "<token Label=\"CandidateActor\"");
    refused(&script("SetActive(ChosenDirObject, true)"), "none is being chosen", "<token Label=\"ChosenDirObject\"");
    let circle = Stw::new().operator("ping", "Boolean", &[], "NOT(pong)").operator("pong", "Boolean", &[], "ping");
    refused(&circle.xml(), "`ping` calls itself", "<token Label=\"ping\"");
    let unfilled = Stw::new().role("all", "true", &[]).option("nod", "true", "0.0", &[]).verb("nod", &[(2, "Actor")]);
    refused(&unfilled.xml(), "needs two scripts for socket 2", "<option");
}

#[test]
fn the_limits_hold() {
    let many_verbs = (0..500).fold(Stw::new(), |world, number| world.verb(&format!("v{number}"), &[]));
    refused(&many_verbs.xml(), "more than 500 verbs", "<verb Label=\"v499\"");
    refused(&Stw::new().verb(&"x".repeat(41), &[]).xml(), "more than 40 characters", "<verb Label=\"xx");
    let loops = format!("{}true{}", "EventHappened(".repeat(9), ")".repeat(9));
    refused(&Stw::new().abort(&loops).xml(), "more than 8 loops", "<token Label=\"EventHappened\"");
    let chain = (0..150).fold(Stw::new(), |w, n| w.operator(&format!("f{n}"), "Boolean", &[], &format!("f{}", n + 1)));
    refused(&chain.operator("f150", "Boolean", &[], "true").xml(), "levels of nesting", "<token");
}

#[test]
fn links_cannot_multiply_without_limit() {
    let crowded =
        (0..999).fold(Stw::new().role("all", "true", &[]).option("begin", "true", "0.0", &[]), |w, _| w.link_option(0));
    let linked = (0..999).fold(crowded, |world, _| world.link_role("again", 0));
    refused(&linked.xml(), "each of its links", "<token");
}

#[test]
fn a_script_cannot_double_without_limit() {
    let doubling = (0..30).fold("GlobalActorBox".to_owned(), |inner, _| format!("pick({inner})"));
    let world = Stw::new().operator("pick", "Actor", &[("unread", "Actor")], "Protagonist");
    refused(&world.consequence(&format!("SetActive({doubling}, true)")).xml(), "more than 1000000 tokens", "<token");
}

#[test]
fn a_script_just_inside_the_nesting_limit_compiles() {
    let deep = (0..90).fold("Random".to_owned(), |inner, _| format!("BAbsval({inner})"));
    assert_eq!(Stw::new().consequence(&format!("SetScore({deep})")).try_compile().err(), None);
}

#[test]
fn a_message_holds_no_control_codes_and_stays_short() {
    let label = format!("\u{9b}2J{}", "x".repeat(5000));
    let message = translate(edited("<owner>Ann", &format!("<owner>{label}")).as_bytes()).unwrap_err().message;
    assert!(message.len() < 400 && !message.contains(char::is_control), "{message}");
}
