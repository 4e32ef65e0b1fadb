//! Each opening rule as a table: the stages that must be done, in order, before normal play.
//!
//! Each stage has a *duty*, which is what a player must do at it. `black(…)` and `white(…)` name
//! the player who has the duty, and not the colour of the stone: stones always alternate, Black's
//! first.

use super::duty::{Duty, Waiver, Zone};
use crate::Colour;

/// One thing that an opening rule asks for, and the player who must do it.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    /// The colour of the player who acts at this stage, which need not be that of a stone they
    /// place. Until a choice is made, the first seat has Black.
    pub actor: Colour,
    pub duty: Duty,
}

const fn black(duty: Duty) -> Stage {
    Stage { actor: Colour::Black, duty }
}

const fn white(duty: Duty) -> Stage {
    Stage { actor: Colour::White, duty }
}

const ANYWHERE: Duty = Duty::Place(Zone::Anywhere);
const CENTRE: Duty = Duty::Place(Zone::Centre);
const CHOOSE: Duty = Duty::Choose { waiver: None };

const fn within(steps: usize) -> Duty {
    Duty::Place(Zone::Within(steps))
}

pub(super) const PRO: &[Stage] =
    &[black(CENTRE), white(ANYWHERE), black(Duty::Place(Zone::Beyond(2)))];

pub(super) const LONG_PRO: &[Stage] =
    &[black(CENTRE), white(ANYWHERE), black(Duty::Place(Zone::Beyond(3)))];

pub(super) const SWAP: &[Stage] =
    &[black(ANYWHERE), black(ANYWHERE), black(ANYWHERE), white(CHOOSE)];

pub(super) const SWAP1: &[Stage] = &[black(ANYWHERE), white(CHOOSE)];

pub(super) const SWAP2: &[Stage] = &[
    black(ANYWHERE),
    black(ANYWHERE),
    black(ANYWHERE),
    white(Duty::Choose { waiver: Some(Waiver::TwoStones) }),
];

pub(super) const RIF: &[Stage] = &[
    black(CENTRE),
    black(within(1)),
    black(within(2)),
    white(CHOOSE),
    white(ANYWHERE),
    black(Duty::Offer(Some(2))),
    white(Duty::Pick),
];

pub(super) const YAMAGUCHI: &[Stage] = &[
    black(CENTRE),
    black(within(1)),
    black(within(2)),
    // The rule itself sets no limit. This one is ours, chosen so that even the smallest board
    // always has enough different fifth moves to offer.
    black(Duty::Declare { most: 16 }),
    white(CHOOSE),
    white(ANYWHERE),
    black(Duty::Offer(None)),
    white(Duty::Pick),
];

pub(super) const SOOSYRV8: &[Stage] = &[
    black(CENTRE),
    black(within(1)),
    black(within(2)),
    white(CHOOSE),
    white(ANYWHERE),
    white(Duty::Declare { most: 8 }),
    black(CHOOSE),
    black(Duty::Offer(None)),
    white(Duty::Pick),
];

pub(super) const TARAGUCHI10: &[Stage] = &[
    black(CENTRE),
    white(CHOOSE),
    white(within(1)),
    black(CHOOSE),
    black(within(2)),
    white(CHOOSE),
    white(within(3)),
    black(Duty::Choose { waiver: Some(Waiver::TenOffers) }),
    black(within(4)),
    white(CHOOSE),
];

/// The stages that take the place of all that were left, once a player has waived a choice.
pub(super) fn after_waiver(waiver: Waiver) -> &'static [Stage] {
    const TWO_STONES: &[Stage] = &[white(ANYWHERE), white(ANYWHERE), black(CHOOSE)];
    const TEN_OFFERS: &[Stage] = &[black(Duty::Offer(Some(10))), white(Duty::Pick)];
    match waiver {
        Waiver::TwoStones => TWO_STONES,
        Waiver::TenOffers => TEN_OFFERS,
    }
}

/// Whether a player may choose a colour at any of `stages`.
pub(super) fn have_choice(stages: &[Stage]) -> bool {
    stages.iter().any(|stage| matches!(stage.duty, Duty::Choose { .. }))
}
