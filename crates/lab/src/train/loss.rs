//! The loss functions, and the running means of each model's loss.

/// A logit beyond this counts as this, so that its exponential stays finite and above zero.
const MAX_LOGIT: f32 = 30.0;

/// Whether a pass over a sample is to learn from it too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PassKind {
    /// Only the losses are worked out.
    Measure,
    /// The losses' gradients are also added up, for the next step.
    Learn,
}

pub(crate) struct LogisticLoss {
    pub loss: f32,
    /// The loss's derivative by the logit.
    pub gradient: f32,
}

/// The cross-entropy of a logistic output against a `target` from 0 to 1. The target's own entropy
/// is taken off, so that a perfect output loses nothing.
pub(crate) fn logistic_loss(logit: f32, target: f32) -> LogisticLoss {
    let logit = logit.clamp(-MAX_LOGIT, MAX_LOGIT);
    // The floor keeps a chance of zero from giving zero times infinity.
    let surprise = |chance: f32| -chance * chance.max(1e-9).ln();
    let entropy = surprise(target) + surprise(1.0 - target);
    LogisticLoss {
        loss: logit.exp().ln_1p() - target * logit - entropy,
        gradient: 1.0 / (1.0 + (-logit).exp()) - target,
    }
}

/// Returns the cross-entropy of the softmax of `scores` against the move at `best`, and replaces
/// each score by that loss's derivative by it.
#[inline(always)]
pub(crate) fn softmax_loss(scores: &mut [f32], best: usize) -> f32 {
    // Taking the top score off changes no softmax, and keeps the exponentials finite.
    let top = scores.iter().fold(f32::MIN, |top, &score| top.max(score));
    for score in scores.iter_mut() {
        *score = (*score - top).max(-MAX_LOGIT).exp();
    }
    let total: f32 = scores.iter().sum();
    for score in scores.iter_mut() {
        *score /= total;
    }
    let loss = -scores[best].ln();
    scores[best] -= 1.0;
    loss
}

#[derive(Default)]
pub(crate) struct Mean {
    total: f64,
    count: u64,
}

impl Mean {
    #[inline]
    pub(crate) fn add(&mut self, loss: f32) {
        self.total += f64::from(loss);
        self.count += 1;
    }

    fn get(&self) -> f64 {
        self.total / self.count.max(1) as f64
    }
}

/// Each model's mean loss, over the samples that had something to teach it. The network gives a
/// position's *value*, its share of *draws*, and a *policy*, which scores the moves. The *local
/// policy* is a small model that scores a move from its own cell alone.
#[derive(Default)]
pub(crate) struct MeanLosses {
    pub value: Mean,
    pub draw: Mean,
    pub policy: Mean,
    pub local_policy: Mean,
}

impl MeanLosses {
    /// Each mean, with the name by which `gomoku-cli train` shows its model. It calls the local
    /// policy `look`.
    pub(crate) fn named(&self) -> [(&'static str, f64); 4] {
        [
            ("value", self.value.get()),
            ("draw", self.draw.get()),
            ("policy", self.policy.get()),
            ("look", self.local_policy.get()),
        ]
    }
}
