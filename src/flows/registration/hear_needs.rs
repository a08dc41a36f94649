//! Allergies and other needs. A note that is there already is never replaced without asking.

use itertools::Itertools;

use super::{Edit, Registration, slot};
use crate::{
    form::{Choice, Problem, Reading},
    language::{fold, say},
    playgroup::NO_NEEDS,
    understand::{Facts, Need, Said, Wish, stated},
};

fn set(text: &str) -> Edit {
    Edit::Needs(Some(text.to_owned()))
}

impl Registration<'_> {
    pub(super) fn note(&self) -> Option<&str> {
        self.draft.needs.as_deref().filter(|needs| *needs != NO_NEEDS)
    }

    pub(super) fn hear_needs(&self, said: &Said, asked: Option<&str>, reading: &mut Reading) {
        let needs = stated!(said, Need).map(|(need, _)| need).collect_vec();
        let notes = needs
            .iter()
            .filter_map(|need| if let Need::Note(text) | Need::Remark(text) = need { Some(text) } else { None })
            .join("\n");
        let is_remark = needs.iter().all(|need| matches!(need, Need::Remark(_)));
        let adds =
            asked != Some(slot::NEEDS) || self.draft.needs_unasked || said.has_any(&[Wish::Also, Wish::Corrects]);
        match (needs.first(), self.note().filter(|old| !fold(&notes).contains(&fold(old)))) {
            (None, _) => {}
            (Some(Need::Unnamed), _) => reading.propose(Edit::HasNeeds),
            _ if notes.is_empty() => self.hear_no_needs(asked, reading),
            _ if is_remark && self.draft.needs.is_none() => reading.propose(Edit::Remark(notes)),
            (_, None) => reading.propose(set(&notes)),
            (_, Some(earlier)) if adds => reading.propose(set(&format!("{earlier}\n{notes}"))),
            (_, Some(earlier)) => {
                let add = Choice::setting(self.words.plain("choice-add-needs"), set(&format!("{earlier}\n{notes}")));
                let replace = Choice::setting(self.words.plain("choice-replace-needs"), set(&notes));
                reading.object(Problem::offering(say!(self.words, "ask-add-needs", needs = earlier), [add, replace]));
            }
        }
    }

    fn hear_no_needs(&self, asked: Option<&str>, reading: &mut Reading) {
        if asked == Some(slot::NEEDS) || self.draft.needs.is_none() || self.draft.needs_unasked {
            reading.propose(set(NO_NEEDS));
        } else if asked == Some(slot::CONFIRM) && self.note().is_some() {
            reading.object(self.offer_value(slot::NEEDS, &self.words.plain("needs-none"), set(NO_NEEDS)));
        }
    }
}
