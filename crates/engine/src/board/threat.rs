//! What a stone's shapes along its four lines amount to.

use super::shape::Shape;

/// The most pressing thing that a stone would make, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    /// Less than a three.
    None,
    /// An overline or a double four, where those are forbidden. Whether a double three is forbidden
    /// depends on more than the four lines, so that is judged when it is played.
    Foul,
    /// A three that can become a four, but not an open one.
    Three,
    /// A three that can become an open four.
    OpenThree,
    /// Two or more open threes.
    DoubleThree,
    /// A four and nothing else.
    Four,
    /// A four, with a three or an open two that could carry the attack on.
    FourPlus,
    /// A four and an open three.
    FourThree,
    /// Two ways to five: an open four or a double four.
    OpenFour,
    /// Five in a row.
    Five,
}

/// Whether Renju's fouls apply to the colour in question.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fouls {
    Apply,
    DoNotApply,
}

impl Threat {
    /// The size of a table with an entry, or *row*, for each threat. Any four bits are an index
    /// into it.
    pub(crate) const ROWS: usize = 16;

    pub(super) fn of(shapes: [Shape; 4], fouls: Fouls) -> Self {
        if shapes.contains(&Shape::Five) {
            return Self::Five;
        }
        let count = |is_wanted: fn(Shape) -> bool| {
            shapes.into_iter().filter(|&shape| is_wanted(shape)).count()
        };
        // `TwoFours` ranks above `Four`, so it is counted twice.
        let fours = count(|shape| shape >= Shape::Four) + count(|shape| shape == Shape::TwoFours);
        if fouls == Fouls::Apply && (fours > 1 || shapes.contains(&Shape::Overline)) {
            return Self::Foul;
        }
        if fours > 1 || shapes.contains(&Shape::OpenFour) {
            return Self::OpenFour;
        }

        let open_threes = count(Shape::is_open_three);
        let closed_threes = count(|shape| matches!(shape, Shape::Three | Shape::WideThree));
        if fours == 1 {
            return if open_threes > 0 {
                Self::FourThree
            } else if closed_threes + count(Shape::is_open_two) > 0 {
                Self::FourPlus
            } else {
                Self::Four
            };
        }
        match (open_threes, closed_threes) {
            (2.., _) => Self::DoubleThree,
            (1, _) => Self::OpenThree,
            (0, 1..) => Self::Three,
            (0, 0) => Self::None,
        }
    }

    /// The threat whose number is `row`.
    #[inline]
    pub(super) fn from_row(row: usize) -> Self {
        match row {
            0 => Self::None,
            1 => Self::Foul,
            2 => Self::Three,
            3 => Self::OpenThree,
            4 => Self::DoubleThree,
            5 => Self::Four,
            6 => Self::FourPlus,
            7 => Self::FourThree,
            8 => Self::OpenFour,
            _ => Self::Five,
        }
    }
}
