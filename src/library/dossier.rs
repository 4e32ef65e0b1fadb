//! What a player's games say of them, for someone who is to meet them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::entry::fold;
use super::namesakes::Sought;
use crate::book::{Book, Change, Extent};
use crate::coach::insight::Results;
use crate::game::{Action, ByColour, Colour, NodeId, Opening, Point, parse_moves};
use crate::record::Record;

#[derive(Clone, Debug, Default)]
pub struct Dossier {
    pub games: usize,
    pub by_colour: ByColour<Results>,
    /// The latest first.
    pub by_year: Vec<(u32, Results)>,
    /// The openings that they laid out, and those that their opponents did. The commonest comes first.
    pub chosen: Vec<(Opening, Results)>,
    pub met: Vec<(Opening, Results)>,
    /// By the stones on the board: how often they swapped, and how often they could have.
    pub swaps: BTreeMap<usize, (usize, usize)>,
    /// The commonest comes first.
    pub offers: Vec<Offers>,
    /// Their games with each colour, under the rule and on the board that they play most.
    pub repertoire: Option<ByColour<Book>>,
}

/// The fifth moves that they offered in one position, on the board as the opening's diagram has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offers {
    pub opening: Opening,
    pub fourth: Point,
    pub games: usize,
    /// The commonest first.
    pub points: Vec<Point>,
}

/// What one player did in one game's opening.
#[derive(Default)]
struct Conduct {
    opened: bool,
    /// The stones on the board at each of their choices, and whether they swapped.
    choices: Vec<(usize, bool)>,
    offers: Vec<Point>,
}

impl Dossier {
    pub fn of(name: &str, records: &[impl AsRef<Record>]) -> Self {
        let player = Sought::new(name);
        let colour = |record: &Record| player.colour_in(record);
        let games: Vec<_> =
            records.iter().filter_map(|it| Some((it.as_ref(), colour(it.as_ref())?))).collect();
        let mut dossier =
            Self { games: games.len(), repertoire: repertoire(&games), ..Self::default() };
        let (mut years, mut openings, mut offers) =
            (BTreeMap::new(), [BTreeMap::new(), BTreeMap::new()], BTreeMap::new());
        for (record, colour) in games {
            let (conduct, opening) =
                (Conduct::of(record, colour), Opening::upright(&record.game, record.end()));
            if record.verdict().is_some() {
                let half_points =
                    record.winner().map_or(1, |winner| if winner == colour { 2 } else { 0 });
                let year = record.when().map(|it| years.entry(it.0.parts()[0]).or_insert([0; 3]));
                let opening = opening
                    .map(|it| openings[usize::from(conduct.opened)].entry(it.0).or_insert([0; 3]));
                let tallies = [Some(&mut dossier.by_colour[colour]), year, opening];
                tallies.into_iter().flatten().for_each(|results| results[half_points] += 1);
            }
            for (stones, swapped) in conduct.choices {
                let (swaps, chances) = dossier.swaps.entry(stones).or_default();
                (*swaps, *chances) = (*swaps + usize::from(swapped), *chances + 1);
            }
            if let (Some((opening, turn)), Some(Action::Place(fourth)), false) =
                (opening, record.game.moves_to(record.end()).nth(3), conduct.offers.is_empty())
            {
                let upright = |point| turn.apply(point, record.game.start().size());
                let (games, points): &mut (usize, BTreeMap<_, usize>) =
                    offers.entry((opening, upright(fourth))).or_default();
                *games += 1;
                conduct
                    .offers
                    .into_iter()
                    .for_each(|point| *points.entry(upright(point)).or_default() += 1);
            }
        }
        [dossier.met, dossier.chosen] =
            openings.map(|it| commonest(it, |results| results.iter().sum()));
        dossier.by_year = years.into_iter().rev().collect();
        for ((opening, fourth), (games, points)) in commonest(offers, |it| it.0) {
            let points = commonest(points, |&count| count).into_iter().map(|it| it.0).collect();
            dossier.offers.push(Offers { opening, fourth, games, points });
        }
        dossier
    }
}

fn commonest<K, V>(all: BTreeMap<K, V>, count: impl Fn(&V) -> usize) -> Vec<(K, V)> {
    let mut all: Vec<_> = all.into_iter().collect();
    all.sort_by_key(|it| Reverse(count(&it.1)));
    all
}

fn repertoire(games: &[(&Record, Colour)]) -> Option<ByColour<Book>> {
    let terms = |record: &Record| (record.game.start().rule(), record.game.start().size());
    let mut counts = std::collections::HashMap::<_, usize>::new();
    games.iter().for_each(|game| *counts.entry(terms(game.0)).or_default() += 1);
    let (rule, size) = games.iter().map(|game| terms(game.0)).max_by_key(|it| counts[it])?;
    Some(ByColour::from_fn(|colour| {
        let (mut book, mut change) = (Book::new(rule, size), Change::default());
        for (record, _) in
            games.iter().filter(|game| game.1 == colour && terms(game.0) == (rule, size))
        {
            book.draft(&mut change, record, Extent::Game);
        }
        book.apply(change.into());
        book
    }))
}

impl Conduct {
    /// For the player who ends up with `colour`.
    fn of(record: &Record, colour: Colour) -> Self {
        if record.game.start().duty().is_some() {
            Self::from_steps(record, colour)
        } else {
            Self::from_comment(record, colour)
        }
    }

    fn from_steps(record: &Record, colour: Colour) -> Self {
        let seat = record.game.procedure_at(record.end()).seat(colour);
        let (mut procedure, mut conduct) =
            (record.game.start().procedure().clone(), Self::default());
        conduct.opened = procedure.seat(Colour::Black) == seat;
        for step in record.game.line_to(record.end()) {
            match step.action {
                _ if step.seat != seat => {}
                Action::Choose(taken) => {
                    conduct.choices.push((step.number, procedure.seat(taken) != seat))
                }
                Action::Waive => conduct.choices.push((step.number, false)),
                Action::Offer(point) => conduct.offers.push(point),
                _ => {}
            }
            procedure.advance(step.action);
        }
        conduct
    }

    /// RenjuNet's database has a letter for each choice, `R` for a swap, and lists the offers that
    /// were not taken. White has the first choice, and Black the next.
    fn from_comment(record: &Record, mut colour: Colour) -> Self {
        let comment = record.game.note(NodeId::ROOT).map_or("", |note| &note.comment);
        let field =
            |name| comment.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_default();
        let mut conduct = Self::default();
        if let (Colour::Black, Some(Action::Place(fifth)), Ok(others @ [_, ..])) = (
            colour,
            record.game.moves_to(record.end()).nth(4),
            parse_moves(field("alt: ")).as_deref(),
        ) {
            conduct.offers = [&[fifth], others].concat();
        }
        let rules = fold(&record.details.rules);
        let stones = |choice: usize| match () {
            () if rules.contains("taraguchi") => choice + 1,
            () if rules.contains("swap") => 3 + 2 * choice,
            () => 3 + choice,
        };
        let letters: Vec<_> = field("swap: ").chars().enumerate().collect();
        // Before a choice that is not known, nor is who had which colour.
        for (choice, letter) in letters.into_iter().rev().take_while(|it| "R-".contains(it.1)) {
            colour = if letter == 'R' { !colour } else { colour };
            if (colour == Colour::White) == (choice % 2 == 0) {
                conduct.choices.push((stones(choice), letter == 'R'));
            }
        }
        Self { opened: colour == Colour::Black, ..conduct }
    }
}
