//! A solution's wrong answers, in few bytes each: there may be half a million.

/// Wrong answers are told apart up to this many; a solution can make up a new one for each input.
const MOST_LABELS: usize = 64;

#[derive(Default)]
pub(crate) struct Mistakes {
    all: Vec<Mistake>,
    labels: Vec<String>,
}

struct Mistake {
    index: u32,
    steps: u32,
    /// Its place among the labels, unless they were full.
    label: Option<u8>,
}

impl Mistakes {
    pub fn push(&mut self, index: usize, steps: usize, got: &str) {
        if self.labels.len() < MOST_LABELS && !self.labels.iter().any(|label| label == got) {
            self.labels.push(got.to_owned());
        }
        let label = self.labels.iter().position(|label| label == got).map(|place| place as u8);
        self.all.push(Mistake { index: index as u32, steps: steps as u32, label });
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// The index of each input that failed.
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        self.all.iter().map(|mistake| mistake.index as usize)
    }

    /// Each one's index and steps, and the answer given, if it was kept.
    pub fn iter(&self) -> impl Iterator<Item = (usize, usize, Option<&str>)> {
        self.all.iter().map(|&Mistake { index, steps, label }| {
            (index as usize, steps as usize, label.map(|at| self.labels[usize::from(at)].as_str()))
        })
    }

    /// The distinct wrong answers.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }
}
