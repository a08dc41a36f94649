//! Who travels, as both travel flows hear it.

use crate::{
    travel::trip::Party,
    understand::{self, Fact, Facts, Role, Value, Wish},
};

/// Up to this age, a child needs short days.
const SMALL_CHILD: u32 = 6;

/// The party after a message. Children alone do not say how many travel.
pub(super) fn heard(facts: &[Fact], old: &Party) -> Party {
    let (mut adults, mut children, mut in_all, mut ages, mut uncounted) = (None::<u32>, 0u32, None, Vec::new(), 0);
    for fact in facts.iter().filter(|fact| !fact.refused) {
        match fact.value {
            Value::Party(understand::Party::Adults(count)) => adults = Some(adults.unwrap_or(0).saturating_add(count)),
            Value::Party(understand::Party::Minors(count)) => children = children.saturating_add(count),
            Value::Party(understand::Party::Aged(age)) => {
                ages.push(age);
                uncounted += 1;
            }
            Value::Number(count) if fact.is(Role::Age) && !fact.is(Role::Rooms) && count < 18.0 => {
                ages.push(count as u32)
            }
            Value::Number(count) if fact.is(Role::Companions) => in_all = Some((count as u32).saturating_add(1)),
            Value::Number(count) if fact.is(Role::People) => in_all = in_all.or(Some(count as u32)),
            _ => {}
        }
    }
    // "two kids, a 4-year-old and a 7-year-old" are two.
    let children = children.max(uncounted).max(ages.len() as u32);
    let size = in_all.max(adults.map(|adults| adults.saturating_add(children)));
    let is_recounted = adults.is_some() && size != old.size;
    let kept = if is_recounted { Party { is_frail: old.is_frail, ..Party::default() } } else { old.clone() };
    Party {
        size: size.or(kept.size),
        children: if children > 0 { children } else { kept.children },
        has_unnumbered_children: kept.has_unnumbered_children || (children == 0 && facts.has(Wish::Children)),
        has_small_children: kept.has_small_children
            || facts.has(Wish::SmallChildren)
            || ages.iter().any(|age| *age <= SMALL_CHILD),
        is_frail: kept.is_frail || facts.has_any(&[Wish::Frail, Wish::Mobility]),
        ages: if ages.is_empty() { kept.ages } else { ages },
    }
}
