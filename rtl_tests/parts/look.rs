//! A faulty look is refused with an error that says what to change.

use rust_hdl::prelude::*;

use super::assert_refused;
use crate::rtl::look::{program, tiles};
use crate::{Colour, Look, Page, Picture, Screen, Size, Sprites, Window};

fn look() -> Look {
    Look::new("demo", "Demo").values(&["best", "score"])
}

fn with_page(page: Page) -> [Look; 1] {
    [look().page(bits::<4>(0), page)]
}

#[test]
fn a_bad_template_is_quoted_with_its_fault() {
    for (template, fault) in [
        ("{score", "a `{` has no `}`"),
        (
            "{scroe}",
            r#"`scroe` is not among the look's values, which are ["best", "score"]"#,
        ),
        ("{}", "is not among the look's values"),
        ("{score:5}", "`5` is no format: use 1 to 4, 01 to 04, or c"),
        ("{score:0}", "`0` is no format"),
        ("{score:é}", "`é` is no format"),
        ("Café", "'é' is not printable ASCII"),
        ("a\tb", r"'\t' is not printable ASCII"),
    ] {
        let quoted = format!("{template:?}");
        for page in [
            Page::new(template, ""),
            Page::new("", template),
            Page::default().sends(template),
        ] {
            assert_refused(
                program::compile(&with_page(page)),
                &["`demo`", &quoted, fault],
            );
        }
    }
}

#[test]
fn each_text_may_fill_its_room_and_no_more() {
    let check = |room: usize, page: fn(&str) -> Page| {
        let text = |length: usize| format!("{}{{score}}", "0".repeat(length - 4));
        assert!(program::compile(&with_page(page(&text(room)))).is_ok());
        let fault = format!("can take {} places, and there are {room}", room + 1);
        assert_refused(
            program::compile(&with_page(page(&text(room + 1)))),
            &[&fault],
        );
    };
    check(16, |text| Page::new(text, ""));
    check(16, |text| Page::new("", text));
    check(6, |text| Page::default().digits(text));
    check(100, |text| Page::default().sends(text));
}

#[test]
fn the_digits_take_only_what_seven_segments_can_show() {
    assert!(program::compile(&with_page(Page::default().digits("AF-_ 9"))).is_ok());
    for character in ['G', 'a', '.'] {
        let looks = with_page(Page::default().digits(&character.to_string()));
        assert_refused(
            program::compile(&looks),
            &[&format!("the digits cannot show {character:?}")],
        );
    }
}

#[test]
fn a_name_must_suit_a_command_line_and_a_file() {
    for name in ["", "Demo", "my game", "../demo", "seventeen-letters"] {
        assert_refused(
            program::compile(&[Look::new(name, "Demo")]),
            &["a name is 1 to 16 lower-case"],
        );
    }
}

#[test]
fn too_many_of_anything_are_refused() {
    assert_refused(
        program::compile(&[look().values(&["x"; 17])]),
        &["room for 16 values"],
    );
    assert_refused(
        program::compile(&[look().readouts(&["x"; 4])]),
        &["room for 3 readouts"],
    );
    assert_refused(
        program::compile(&[look().page(bits::<5>(16), Page::default())]),
        &["room for 16 pages"],
    );
    for (look, fault) in [
        (look().record_lines(&["x"; 3]), "room for 2 record lines"),
        (look().record_lines(&["{bets}"]), "`bets` is not among"),
        (look().switch_hints(&[(10, "x")]), "one of 0 to 9"),
    ] {
        assert_refused(program::compile(&[look]), &[fault]);
    }
    for count in [1, 17] {
        assert_refused(
            program::compile(&[look().letter_keys(count)]),
            &["2 to 16 letter keys"],
        );
    }
    assert_refused(program::compile(&vec![look(); 8]), &["room for 7 looks"]);

    let wordy = |first: u64| {
        let page = |id| Page::default().sends(&format!("{:100}", first + id));
        (0..16).fold(look(), |look, id| look.page(bits::<4>(id), page(id)))
    };
    assert_refused(
        program::compile(&[0, 16, 32].map(wordy)),
        &["the pages outgrow"],
    );
}

#[test]
fn an_overfull_screen_says_what_to_shorten() {
    for (look, advice) in [
        (
            look().rules("word ".repeat(150).leak()),
            "shorten the rules",
        ),
        (
            look().controls(&[("select", "start"); 7]),
            "list fewer controls",
        ),
        (
            look().controls(&[("select", "does far more than half of a row can tell")]),
            "runs off the right edge",
        ),
        (
            Look::new("demo", "W".repeat(41).leak()),
            "shorten the title",
        ),
        (look().rules("Don’t"), "the font has no '’': keep to ASCII"),
    ] {
        assert_refused(tiles::compile(&[look]), &["the screen of `demo`", advice]);
    }
}

#[test]
fn an_own_screen_says_what_is_out_of_place() {
    let window = |place, window| Screen::default().window(place, Size::Big, Colour::Red, window);
    let part =
        |range| Screen::default().part((0, 0), Size::Big, Colour::Red, Window::Digits, range);
    let far = (usize::MAX, usize::MAX);
    for (screen, fault) in [
        (window((0, 0), Window::Line(2)), "there is no Line(2)"),
        (window((0, 0), Window::GridRow(8)), "there is no GridRow(8)"),
        (
            window((0, 0), Window::Readout(0)),
            "the look has 0 of those",
        ),
        (window((57, 0), Window::Digits), "row 0 runs off the right"),
        (
            window((0, 29), Window::Digits),
            "row 29 runs off the bottom",
        ),
        (window((0, 3), Window::Digits).heading(), "overlap in row 3"),
        (part(4..7), "Digits has no part 4..7: keep within 0..6"),
        (Screen::default().grid(far, Size::Huge), "runs off"),
    ] {
        assert_refused(tiles::compile(&[look().screen(screen)]), &[fault]);
    }
    assert!(tiles::compile(&[look().screen(window((56, 28), Window::Digits))]).is_ok());
}

#[test]
fn three_sets_of_sprites_fit_and_games_may_share_one() {
    let with_set = |set: usize| {
        let row = format!("{:.>8}", "#".repeat(set));
        look().sprites(Sprites::new([&*[&*row; 8].join(" ").leak(); 8]))
    };
    assert!(tiles::compile(&[1, 2, 3, 1].map(with_set)).is_ok());
    assert_refused(
        tiles::compile(&[1, 2, 3, 4].map(with_set)),
        &["room for 3 sets of sprites"],
    );
}

#[test]
#[should_panic = "the letters `rgybmcw`"]
fn a_picture_takes_only_colours() {
    Picture::new(["...#...."; 8]);
}

#[test]
#[should_panic = "whole glyphs"]
fn sprites_must_be_whole() {
    Sprites::new(["........ ...."; 8]);
}
