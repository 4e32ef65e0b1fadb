//! A record as one SGF game, in UTF-8.

use super::MARKS;
use crate::game::{Action, Colour, NodeId, Note, Point, Size};
use crate::record::loss::{self, Losses};
use crate::record::{Details, Record, Verdict};

struct Writer<'a> {
    text: String,
    size: Size,
    losses: &'a mut Losses,
}

pub fn write(record: &Record, losses: &mut Losses) -> String {
    let (game, tree, end) = (&record.game, record.game.tree(), record.end());
    let mut out = Writer { text: String::new(), size: game.start().size(), losses };
    out.root(record);
    // An empty first variation ends the main line where other moves follow.
    let stops_early = tree.children(end).next().is_some();
    let stop = |out: &mut Writer, id| out.text += if stops_early && id == end { "(;)" } else { "" };
    stop(&mut out, NodeId::ROOT);

    // The depths at which the open variations began.
    let mut open = Vec::new();
    for (id, depth, step) in tree.walk() {
        while open.pop_if(|began| *began >= depth).is_some() {
            out.text.push(')');
        }
        let parent = tree.parent(id).unwrap_or(NodeId::ROOT);
        let forks = tree.children(parent).nth(1).is_some() || parent == end;
        if forks {
            open.push(depth);
            out.text += "\n(";
        } else if depth % 12 == 1 {
            out.text.push('\n');
        }
        let turn = if depth % 2 == 1 { game.start().turn() } else { !game.start().turn() };
        let node = if turn == Colour::Black { ";B" } else { ";W" };
        match step.action {
            Action::Place(point) => out.points(node, [point]),
            Action::Pass => out.text += &format!("{node}[]"),
            // The result tells of it.
            _ if forks || game.note(id).is_some() => out.text.push(';'),
            _ => {}
        }
        out.note(game.note(id));
        stop(&mut out, id);
    }
    out.text + &")".repeat(open.len()) + ")\n"
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}

fn letter(colour: Colour) -> char {
    if colour == Colour::Black { 'B' } else { 'W' }
}

impl Writer<'_> {
    fn root(&mut self, record: &Record) {
        let start = record.game.start();
        let (version, lines) = (env!("CARGO_PKG_VERSION"), self.size.get());
        self.text += &format!("(;GM[4]FF[4]CA[UTF-8]AP[Gomoku:{version}]SZ[{lines}]");
        let Details { event, round, site, rules, .. } = &record.details;
        let mut rule = start.rule().to_string();
        rule[..1].make_ascii_uppercase();
        let last = record.main_line().last().map(|step| step.action);
        let result = match record.verdict() {
            Some(Verdict::Win(winner)) if last == Some(Action::Resign(!winner)) => {
                format!("{}+R", letter(winner))
            }
            Some(Verdict::Win(winner)) => format!("{}+", letter(winner)),
            Some(Verdict::Draw) => "0".into(),
            None => String::new(),
        };
        for (name, value) in [
            ("RU", &if rules.is_empty() { rule } else { format!("{rule}, {rules}") }),
            ("GN", &record.title),
            ("PB", &record.player(Colour::Black).to_string()),
            ("PW", &record.player(Colour::White).to_string()),
            ("EV", event),
            ("RO", round),
            ("PC", site),
            ("DT", &record.date()),
            ("RE", &result),
        ] {
            if !value.is_empty() {
                self.text +=
                    &format!("{name}[{}]", escape(&loss::one_line(value, "", self.losses)));
            }
        }
        if start.has_stones() || start.turn() != Colour::Black {
            for colour in Colour::BOTH {
                let stones = start.board().stones().filter(|stone| stone.1 == colour);
                self.points(&format!("A{}", letter(colour)), stones.map(|stone| stone.0));
            }
            self.text += &format!("PL[{}]", letter(start.turn()));
        }
        self.note(record.game.note(NodeId::ROOT));
    }

    fn letters(&self, point: Point) -> [char; 2] {
        <[usize; 2]>::from(self.size.top_down(point)).map(|n| char::from(b'a' + n as u8))
    }

    /// Writes nothing if there are no points.
    fn points(&mut self, mut name: &str, points: impl IntoIterator<Item = Point>) {
        for point in points {
            let [x, y] = self.letters(point);
            self.text += std::mem::take(&mut name);
            self.text.extend(['[', x, y, ']']);
        }
    }

    fn note(&mut self, note: Option<&Note>) {
        let Some(note) = note else { return };
        if !note.comment.is_empty() {
            self.text += &format!("C[{}]", escape(&loss::paragraphs(&note.comment, self.losses)));
        }
        let mut name = "LB";
        for (point, label) in note.labels.iter() {
            let [x, y] = self.letters(point);
            let label = escape(&loss::one_line(label, "", self.losses)).replace(':', "\\:");
            self.text += &format!("{}[{x}{y}:{label}]", std::mem::take(&mut name));
        }
        for (name, kind) in MARKS {
            self.points(name, note.marks.iter().filter(|mark| *mark.1 == kind).map(|mark| mark.0));
        }
    }
}
