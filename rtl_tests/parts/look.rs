//! A faulty look is refused with an error that says what to change.

use rust_hdl::prelude::*;

use super::assert_refused;
use crate::rtl::look::{Look, Page, program, tiles};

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
