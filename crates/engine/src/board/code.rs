//! What a stone would make along all four lines at once.

use std::sync::LazyLock;

use gomoku_rules::{ByColour, Colour, Direction};

use super::Shape;

/// The most pressing thing that a stone makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    None,
    /// An overline or a double four, where those are forbidden. Whether a double three is forbidden
    /// depends on more than the four lines, so that is judged when it is played.
    Foul,
    Three,
    OpenThree,
    DoubleThree,
    Four,
    /// A four, with a three or an open two that could carry the attack on.
    FourPlus,
    FourThree,
    /// Two ways to five: an open four or a double four.
    OpenFour,
    Five,
}

impl Threat {
    /// The size of a table with a row for each threat.
    pub const ROWS: usize = 16;

    pub fn of(shapes: [Shape; 4], fouls: bool) -> Self {
        let count = |is: fn(Shape) -> bool| shapes.into_iter().filter(|&shape| is(shape)).count();
        let fours = count(|shape| shape >= Shape::Four) + count(|shape| shape == Shape::TwoFours);
        let threes = count(|shape| matches!(shape, Shape::Three | Shape::WideThree));
        match (fours, count(Shape::is_open_three)) {
            _ if shapes.contains(&Shape::Five) => Self::Five,
            _ if fouls && (fours > 1 || shapes.contains(&Shape::Overline)) => Self::Foul,
            _ if fours > 1 || shapes.contains(&Shape::OpenFour) => Self::OpenFour,
            (1, 1..) => Self::FourThree,
            (1, 0) if threes + count(Shape::is_open_two) > 0 => Self::FourPlus,
            (1, 0) => Self::Four,
            (_, 2..) => Self::DoubleThree,
            (_, 1) => Self::OpenThree,
            _ if threes > 0 => Self::Three,
            _ => Self::None,
        }
    }
}

/// A shape for each direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Shapes(u16);

impl Shapes {
    #[inline]
    pub fn get(self, direction: Direction) -> Shape {
        Shape::ALL[usize::from(self.0 >> (4 * direction as u16) & 15)]
    }

    #[inline]
    pub fn all(self) -> [Shape; 4] {
        Direction::ALL.map(|direction| self.get(direction))
    }
}

/// Four shapes in no order, numbered densely, with the threat that they amount to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Code(u16);

pub struct CodeTable([Code; 1 << 16]);

impl Code {
    /// The size of a table with a row for each code, of which there are 3,876.
    pub const ROWS: usize = 1 << 12;

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::ROWS
    }

    /// The same as `self.threat() as usize`, without a branch.
    #[inline]
    pub fn threat_row(self) -> usize {
        usize::from(self.0 >> 12)
    }

    #[inline]
    pub fn threat(self) -> Threat {
        match self.threat_row() {
            0 => Threat::None,
            1 => Threat::Foul,
            2 => Threat::Three,
            3 => Threat::OpenThree,
            4 => Threat::DoubleThree,
            5 => Threat::Four,
            6 => Threat::FourPlus,
            7 => Threat::FourThree,
            8 => Threat::OpenFour,
            _ => Threat::Five,
        }
    }

    /// The shapes of each code, strongest first, in the order of [`Code::index`].
    pub fn combinations() -> impl Iterator<Item = [Shape; 4]> {
        let up_to = |top: Shape| Shape::ALL.into_iter().take(top as usize + 1);
        up_to(Shape::Five).flat_map(move |a| {
            up_to(a)
                .flat_map(move |b| up_to(b).flat_map(move |c| up_to(c).map(move |d| [a, b, c, d])))
        })
    }
}

impl CodeTable {
    pub fn of(fouls: bool) -> &'static Self {
        static PLAIN: LazyLock<Box<CodeTable>> = LazyLock::new(|| CodeTable::new(false));
        static FOULS: LazyLock<Box<CodeTable>> = LazyLock::new(|| CodeTable::new(true));
        if fouls { &FOULS } else { &PLAIN }
    }

    #[inline]
    fn code(&self, shapes: Shapes) -> Code {
        self.0[usize::from(shapes.0)]
    }

    fn new(fouls: bool) -> Box<Self> {
        let key = |shapes: [Shape; 4]| shapes.iter().fold(0, |key, &s| key << 4 | s as usize);
        let mut codes = vec![Code::default(); 1 << 16];
        for (index, shapes) in Code::combinations().enumerate() {
            codes[key(shapes)] = Code(index as u16 | (Threat::of(shapes, fouls) as u16) << 12);
        }
        for packed in 0..=u16::MAX {
            let mut shapes = Shapes(packed).all();
            shapes.sort_unstable_by(|a, b| b.cmp(a));
            codes[usize::from(packed)] = codes[key(shapes)];
        }
        Box::new(Self(codes.try_into().expect("one code for each u16")))
    }
}

/// What each colour would make on a cell: Black's and White's shapes and then their codes, 16 bits
/// each. An occupied cell makes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot(u64);

impl Spot {
    /// This spot with other shapes along one line.
    #[inline(always)]
    pub fn with(
        self,
        direction: Direction,
        line: ByColour<Shape>,
        tables: ByColour<&CodeTable>,
    ) -> Self {
        let (shift, new) = (4 * direction as u32, |colour| line[colour] as u32);
        let kept = self.0 as u32 & !(0xf_000f << shift);
        let shapes = kept | (new(Colour::Black) | new(Colour::White) << 16) << shift;
        let black = tables[Colour::Black].code(Shapes(shapes as u16));
        let white = tables[Colour::White].code(Shapes((shapes >> 16) as u16));
        Self(u64::from(shapes) | u64::from(black.0) << 32 | u64::from(white.0) << 48)
    }

    #[inline(always)]
    pub fn shapes(self, colour: Colour) -> [Shape; 4] {
        Shapes((self.0 >> (16 * colour as u32)) as u16).all()
    }

    #[inline(always)]
    pub fn code(self, colour: Colour) -> Code {
        Code((self.0 >> (32 + 16 * colour as u32)) as u16)
    }

    #[inline(always)]
    pub fn has_other_threats_than(self, other: Self) -> bool {
        (self.0 ^ other.0) & 0xf000_f000 << 32 != 0
    }
}
