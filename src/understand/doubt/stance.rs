//! The stance of a value that no pattern speaks for: by the classifier, or for a personal detail by the words around it.

use super::{Care, Ground, Judge, mask_of};
use crate::{
    language::Span,
    understand::{Cue, Kind, Role, Stance, Value, Wish, learn, spot::Mention},
};

/// What the classifier must believe of a value beside a negation or a hedge, or in a question that asks for nothing.
const BEYOND_DOUBT: f32 = 0.9;
const PLAUSIBLE: f32 = 0.15;

impl Judge<'_> {
    /// A word of the list that no pattern has found a use for.
    fn has_loose(&self, cue: Cue, span: Span) -> bool {
        self.sheet.u.hits_in(cue, span).any(|hit| !self.sheet.bound.has(hit.span.start))
    }

    pub(super) fn by_classifier(
        &self,
        mention: &Mention,
        list: Span,
        question: Option<usize>,
    ) -> (Option<Stance>, Ground) {
        let (mask, cut) = (mask_of(mention.kind()), &self.sheet.cut);
        let masks = if mask == "thing" { &self.masks_with_things } else { &self.masks };
        let odds = learn::stance(&self.message.text().of_value(list.clone(), mask, masks));
        let belief = odds.of(&[Stance::Stated]);
        let own = cut.part_at(list.start).span.start.max(list.start.saturating_sub(12))
            ..cut.part_at(list.end - 1).span.end.min(list.end + 12);
        let is_suspect = [Cue::Negation, Cue::Hedge, Cue::Undecided]
            .into_iter()
            .any(|cue| self.has_loose(cue, own.clone()))
            || self
                .sheet
                .u
                .hits_in(Cue::Relation, own.clone())
                .any(|hit| hit.value == "adult" && !self.sheet.u.has_in(Cue::Writer, own.clone()))
            || self.within(&own).any(|other| other.stance == Some(Stance::Refused) && other.kind() == Kind::Capability)
            || question.is_some_and(|question| !self.requests[question]);
        let (is_clean, is_choice) = (self.foreign(&own) == 0, matches!(mention.kind(), Kind::Weekday | Kind::Group));
        let chooses = is_clean
            && self.within(&own).any(|other| matches!(other.value, Value::Wish(Wish::Choosing | Wish::Register)));
        let is_bare = |other: &Mention| self.bare_parts[cut.part_of[other.span.start]] && other.stance.is_none();
        // A remark gives way to a plain choice.
        let is_remark = is_choice
            && !is_clean
            && self.within(&self.sheet.u.all()).any(|other| other.kind() == mention.kind() && is_bare(other));
        let is_bound = is_clean
            && (mention.kind() == Kind::Length
                || mention.roles.iter().any(|role| matches!(role, Role::From | Role::To | Role::Out | Role::Back)));
        let needed = match (Care::of(mention.kind()), is_suspect) {
            _ if is_remark => BEYOND_DOUBT,
            (Care::Strict, true) => BEYOND_DOUBT,
            (Care::Strict, false) if chooses || (self.is_request && question.is_some()) => PLAUSIBLE,
            (Care::Strict, false) if is_bound => 0.2,
            (Care::Strict, false) | (_, true) => 0.6,
            // An item of a list.
            (_, false) if is_bare(mention) && odds.of(&[Stance::Refused]) < 0.5 => 0.0,
            (_, false) if matches!(mention.kind(), Kind::Party | Kind::Number) => PLAUSIBLE / 2.0,
            (_, false) => 0.25,
        };
        let (likeliest, sureness) = odds.0[0];
        let is_denied = self.has_loose(Cue::Negation, own.clone()) || self.has_loose(Cue::RulesOut, own);
        let stance = match likeliest {
            // With a loose "not", it is as easily the one sight that is unwanted.
            Stance::Stated if mention.kind() == Kind::Sight && is_denied && self.focus.takes_wishes => None,
            _ if belief >= needed => Some(Stance::Stated),
            _ if is_remark && !is_denied && belief < 0.6 => Some(Stance::Reported),
            Stance::Stated => None,
            _ if (belief >= PLAUSIBLE && sureness < 0.6) || (is_choice && is_clean && !is_suspect) => None,
            Stance::Refused if mention.kind() == Kind::Place && !is_denied && belief >= PLAUSIBLE => None,
            // It would take away a day that is booked, so a mere remark will not do.
            Stance::Refused if sureness < 0.5 || (is_choice && !is_denied) => Some(Stance::Reported),
            other => Some(other),
        };
        (stance, Ground::Classifier(belief))
    }

    pub(super) fn by_words(&self, mention: &Mention) -> (Option<Stance>, Ground) {
        let (sheet, u, kind) = (self.sheet, self.sheet.u, mention.kind());
        let part = sheet.cut.part_at(mention.span.start);
        let foreign = self.foreign(&part.span);
        let beside =
            |wish: Wish| self.within(&part.span).any(|other| matches!(other.value, Value::Wish(own) if own == wish));
        let is_expected = self.focus.expects(kind)
            || u.has_in(Cue::Field, part.span.clone())
            || u.has_in(Cue::ContactLabel, part.span.clone());
        // "078 702 35 84 bitte nur SMS" is an answer and a remark, while "… ist das Büro" is a statement about the value.
        let after = (mention.span.end..u.len()).find(|i| !sheet.bound.has(*i)).unwrap_or(u.len());
        let opens_answer = self.focus.asks_for(kind)
            && matches!(kind, Kind::Birthday | Kind::Phone | Kind::Email | Kind::PostalCode)
            && (0..mention.span.start).all(|i| u.tokens[i].is_sign() || u.within_any(&[Cue::Filler, Cue::Is], i))
            && !u.within(Cue::Is, after)
            && !u.has(Cue::Relation);
        // "Hinter Gärten 2": the street may begin a word earlier.
        let before = mention.span.start.wrapping_sub(1);
        let may_be_longer = kind == Kind::Street
            && part.span.contains(&before)
            && sheet.is_left_over(before)
            && u.tokens[before].capitalised;
        // "Gartenweg 15, sorry, 51"
        let has_stray_number = matches!(kind, Kind::Street | Kind::PostalCode)
            && (mention.span.end..u.len().min(mention.span.end + 6))
                .any(|i| u.tokens[i].is_number && sheet.is_left_over(i) && u.before(Cue::Not, i).is_none());
        // Any word could be a village.
        let is_loose_town = kind == Kind::Town
            && !u.has(Cue::CityLabel)
            && !sheet.mentions.iter().any(|other| matches!(other.kind(), Kind::PostalCode | Kind::Street))
            && !u.all().all(|i| {
                mention.span.contains(&i) || u.tokens[i].is_sign() || u.within_any(&[Cue::TownLead, Cue::Polite], i)
            });
        // "Spiel Lieder ab" has the capitals of a sentence, not of a name.
        let is_miscased = kind == Kind::Name
            && mention.roles.is_empty()
            && u.tokens[mention.span.start].capitalised
            && !u.tokens[mention.span.end - 1].capitalised
            && part.span.clone().any(|i| u.tokens[i].is_word && !mention.span.contains(&i) && !sheet.bound.has(i));
        let tolerated = match kind {
            _ if opens_answer => usize::MAX,
            Kind::Name if beside(Wish::Register) => usize::MAX,
            Kind::Birthday if mention.roles.contains(&Role::Born) => 3,
            Kind::Birthday | Kind::PostalCode | Kind::Wish => 0,
            Kind::Name if mention.roles.contains(&Role::Labelled) && is_expected => 2,
            Kind::Email => 1 + usize::from(is_expected),
            _ => usize::from(is_expected),
        };
        let sentence = &sheet.cut.sentences[part.sentence];
        let near = sentence.start.max(mention.span.start.saturating_sub(30))..sentence.end.min(mention.span.end + 30);
        // The "almost" of "almost a Christmas baby" is about its own clause.
        let is_hedged = u
            .hits_in(Cue::Hedge, near.clone())
            .any(|hit| !u.within(Cue::Nearly, hit.span.start) || part.span.contains(&hit.span.start))
            || u.has_in(Cue::Undecided, near);
        // The "not" of "16 February, not 10" is about the other value.
        let is_of_another = |at: usize| {
            at >= mention.span.end
                && u.within(Cue::Not, at)
                && at + 2 <= part.span.end
                && !u.is(at + 1, |t| t.is_sign() && t.folded != ".")
        };
        let is_denied = u
            .hits_in(Cue::Negation, part.span.clone())
            .map(|hit| hit.span.start)
            .any(|at| !sheet.bound.has(at) && !u.within(Cue::No, at) && !is_of_another(at));
        let stance = if is_hedged {
            Some(Stance::Hedged)
        } else {
            let is_doubtful = is_denied || may_be_longer || has_stray_number || is_loose_town || is_miscased;
            (!is_doubtful && foreign <= tolerated).then_some(Stance::Stated)
        };
        (stance, Ground::Words(foreign))
    }
}
