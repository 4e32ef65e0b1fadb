//! Generates the page's types, `web/protocol.d.ts`, from the Rust types of the messages.

use std::any::type_name;
use std::path::Path;
use std::{env, fs};

use gomoku_record::GameResult;
use gomoku_rules::{Colour, FoulKind, OpeningRule, Rule, Waiver};
use ts_rs::{Config, TS};

use crate::wire::action::ActionText;
use crate::wire::clock::ClockSeconds;
use crate::wire::names::{Name, Named};
use crate::*;

const HEADING: &str = "\
// The messages of online play. This file is generated from crates/protocol, by:
//     UPDATE_TYPESCRIPT=1 cargo test -p gomoku-protocol
";

/// A value that is sent as a name has the type of all its possible names.
impl<T: Named> TS for Name<T> {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(_: &Config) -> String {
        type_name::<T>().rsplit("::").next().unwrap().into()
    }

    fn inline(_: &Config) -> String {
        let quoted = T::VALUES.iter().map(|value| format!("{:?}", value.wire_name()));
        quoted.collect::<Vec<_>>().join(" | ")
    }

    fn decl(config: &Config) -> String {
        format!("type {} = {};", Self::name(config), Self::inline(config))
    }
}

fn declare<T: TS>() -> String {
    // JSON has no `bigint`.
    let config = Config::new().with_large_int("number");
    format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config))
}

fn generate() -> String {
    let parts = [
        HEADING.to_owned(),
        declare::<Name<Colour>>(),
        declare::<Name<FoulKind>>(),
        declare::<Name<GameResult>>(),
        declare::<Name<OpeningRule>>(),
        declare::<Name<Rule>>(),
        declare::<Name<Waiver>>(),
        declare::<ActionText>(),
        declare::<CallReason>(),
        declare::<ChatLine>(),
        declare::<ClientMessage>(),
        declare::<ClockSeconds>(),
        declare::<ColourPreference>(),
        declare::<DutyKind>(),
        declare::<EndReason>(),
        declare::<EndedOffer>(),
        declare::<Envelope>(),
        declare::<ErrorCode>(),
        declare::<FoulPoint>(),
        declare::<GameLists>(),
        declare::<GameSnapshot>(),
        declare::<GameSummary>(),
        declare::<HostError>(),
        declare::<HostMessage>(),
        declare::<HostOptions>(),
        declare::<Offer>(),
        declare::<OfferEnd>(),
        declare::<OpenOffer>(),
        declare::<OpeningDecision>(),
        declare::<OpeningName>(),
        declare::<Presence>(),
        declare::<SeatedPlayer>(),
        declare::<Terms>(),
    ];
    let text = parts.join("\n");
    text.lines().map(|line| format!("{}\n", line.trim_end())).collect()
}

#[test]
fn the_pages_types_are_up_to_date() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web/protocol.d.ts");
    let generated = generate();
    if env::var_os("UPDATE_TYPESCRIPT").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    let committed = fs::read_to_string(&path).unwrap();
    let is_up_to_date = committed.lines().eq(generated.lines());
    assert!(is_up_to_date, "web/protocol.d.ts is stale.\n{HEADING}");
}
