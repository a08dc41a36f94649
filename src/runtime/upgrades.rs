//! The steps from each earlier version of a record to the next. They work on JSON, so that they outlast today's types.
//!
//! A record may be damaged, so a step takes what it finds and never panics. What is then unsound is left to the salvage.

use serde_json::{Map, Value, json};

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The fields of `base`, with those of `more` on top. Null stands for the default.
fn merged(base: &Value, more: Value) -> Value {
    let mut fields: Map<String, Value> = base
        .as_object()
        .into_iter()
        .chain(more.as_object())
        .flatten()
        .map(|(name, value)| (name.clone(), value.clone()))
        .collect();
    fields.retain(|_, value| !value.is_null());
    fields.into()
}

fn above_zero(number: &Value) -> Option<u64> {
    number.as_u64().filter(|number| *number > 0)
}

pub(super) fn name_the_kind_of_letter(parcel: &mut Value) {
    let file = parcel.pointer("/letter/reply/files/0/name").and_then(Value::as_str);
    let kind = if file.is_some_and(|name| name.starts_with("registrations.")) { "export" } else { "personal" };
    if let Some(letter) = parcel.get_mut("letter").and_then(Value::as_object_mut) {
        letter.insert("kind".into(), kind.into());
    }
}

/// A registration held its contacts, one set of days, and the fee with the discount taken off.
pub(super) fn part_the_family(entry: &mut Value) {
    let (old, history) = (&entry["record"], &entry["history"]);
    let (booking, fees) = (&old["booking"], &old["fees"]);
    let share = 100.0 - fees["siblingDiscount"].as_f64().unwrap_or(0.0);
    let fee = fees["monthly"]
        .as_f64()
        .map(|monthly| if share > 0.0 { (monthly * 10_000.0 / share).round() / 100.0 } else { 0.0 });
    let one_off = |record: &Value| {
        ["registration", "craft", "deposit"].iter().filter_map(|name| record["fees"][name].as_f64()).sum::<f64>()
    };
    let billed =
        items(history).chain([old]).filter(|record| record["status"] == "accepted").map(one_off).fold(0.0, f64::max);
    let member = (!entry["family"].is_null()).then(|| json!({"user": entry["family"], "chat": entry["chat"]}));
    *entry = json!({
        "enrolment": {
            "id": old["id"], "family": old["id"], "version": old["version"], "status": old["status"],
            "submitted_at": old["submittedAt"], "updated_at": old["updatedAt"], "channel": old["channel"],
            "language": old["language"], "school_year": old["schoolYear"], "child": old["child"],
            "first": {
                "from": booking["startDate"], "groups": booking["playgroupTypes"], "days": booking["selectedDays"],
                "fee": fee, "sibling_discount": fees["siblingDiscount"],
            },
            "later": [], "absences": [], "sibling_attends": booking["siblingAttends"], "currency": fees["currency"],
            "one_off": {"registration": fees["registration"], "deposit": fees["deposit"], "craft": fees["craft"]},
            "billed_once": billed, "history": history,
        },
        "family": {
            "id": old["id"], "members": Vec::from_iter(member),
            "contacts": {"parent": old["parentGuardian"], "emergency": old["emergencyContact"]},
        },
    });
}

/// A ticket was a hand-over and no more, and lay on the desk.
pub(super) fn part_the_tickets(desk: &mut Value) {
    let ticket = |old: &Value| {
        merged(
            old,
            json!({"standing": "open", "notes": [], "handover": old["until"], "updated": old["until"], "until": null}),
        )
    };
    *desk = json!({"desk": merged(desk, json!({"tickets": null})), "tickets": items(&desk["tickets"]).map(ticket).collect::<Vec<_>>()});
}

fn stays(town: &Value) -> Value {
    if town.is_null() { json!([]) } else { json!([{"town": town}]) }
}

/// One town and the wishes for it, as a trip.
fn trip_of(town: &Value, wishes: &Value, budget: Value) -> Value {
    let is_complete = |day: usize| !items(&wishes["refill"]).any(|other| other == day);
    let keep: Vec<_> = items(&wishes["keep"])
        .enumerate()
        .map(|(day, sights)| json!({"sights": sights, "is_complete": is_complete(day)}))
        .collect();
    let wanted: Vec<_> = items(&wishes["wanted"]).map(|wanted| json!({"name": wanted[0], "day": wanted[1]})).collect();
    json!({
        "stays": stays(town),
        "start": wishes["start"],
        "month": above_zero(&wishes["month"]),
        "length": above_zero(&wishes["days"]).map(|days| json!({"days": days})),
        "party": {"size": above_zero(&wishes["travellers"])},
        "budget": budget,
        "wishes": merged(wishes, json!({"keep": keep, "wanted": wanted, "days": null, "month": null, "start": null, "budget": null, "travellers": null, "refill": null})),
    })
}

fn request_of(old: &Value) -> Value {
    let budget = &old["wishes"]["budget"];
    let budget = if budget.is_null() {
        Value::Null
    } else {
        json!({"amount": budget["total"], "per_day": false, "currency": budget["currency"]})
    };
    if old.is_null() {
        Value::Null
    } else {
        json!({"trip": trip_of(&old["place"], &old["wishes"], budget), "today": old["today"]})
    }
}

fn plan_of(old: &Value, wishes: &Value) -> Value {
    if old.is_null() {
        return Value::Null;
    }
    let day = |day: &Value| {
        let lunch = json!({"kind": "lunch", "venue": "near", "name": day["districts"][0], "why": {"en": "", "de": ""}, "start": day["lunch"][0], "end": day["lunch"][1]});
        let has_lunch = !day["lunch"].is_null() && !day["districts"][0].is_null();
        merged(day, json!({"meals": Vec::from_iter(has_lunch.then_some(lunch)), "lunch": null}))
    };
    let (days, daily) =
        (items(&old["days"]).map(day).collect::<Vec<_>>(), old["spending"]["daily"].as_f64().unwrap_or(0.0));
    json!({
        "towns": [{
            "name": old["city"], "timezone": old["timezone"], "left_out": old["left_out"], "season": old["season"],
            "temperature": old["temperature"], "upgrades": old["upgrades"], "tips": old["tips"],
            "found": items(&old["catalogue"]).map(|names| &names[0]).collect::<Vec<_>>(),
        }],
        "spending": merged(&old["spending"], json!({"total": daily * days.len() as f64, "travellers": above_zero(&wishes["travellers"]).unwrap_or(1)})),
        "days": days,
        "source_down": old["source_down"],
    })
}

/// What the search and the shared copy had in common.
fn trip_of_search(old: &Value, days: Option<u64>, travellers: &Value) -> Value {
    let until = (!old["back"].is_null() && old["nights"].is_null()).then(|| json!({"until": old["back"]}));
    let month = old["depart"].as_str().and_then(|date| date.get(5..7)?.parse::<u64>().ok()).or(old["month"].as_u64());
    json!({
        "stays": stays(&old["destination"]), "origin": old["origin"], "start": old["depart"], "month": month,
        "length": until.or(days.map(|days| json!({"days": days}))), "party": {"size": travellers},
    })
}

/// The itinerary and the search each had their own towns and days, and a copy went between them.
pub(super) fn gather_the_trip(session: &mut Value) {
    let Some(state) = session.get_mut("state").and_then(Value::as_object_mut) else { return };
    let (mut all, shared) = (Vec::new(), state.remove("trip").unwrap_or_default());
    if let Some(old) = state.get_mut("itinerary").filter(|draft| draft.is_object()) {
        let budget = || {
            if old["amount"].is_null() {
                Value::Null
            } else {
                json!({"amount": old["amount"], "per_day": old["per_day"] == true, "currency": old["currency"]})
            }
        };
        let trip = |wishes: &Value| trip_of(&old["place"], wishes, budget());
        all.push(json!({"id": 1, "trip": trip(&old["wishes"]), "plan": plan_of(&old["plan"], &old["wishes"]), "is_stale": old["stale"] == true}));
        let kept = ["budget_unread", "confirmed", "finished"].map(|name| (name.to_owned(), old[name].clone()));
        let more = json!({"trip": 1, "pending": request_of(&old["pending"]), "settled": items(&old["settled"]).map(trip).collect::<Vec<_>>()});
        *old = merged(&Map::from_iter(kept).into(), more);
    }
    if let Some(old) = state.get_mut("research").filter(|draft| draft.is_object()) {
        all.push(json!({"id": 2, "trip": trip_of_search(old, old["nights"].as_u64().map(|nights| nights + 1), &old["options"]["travellers"])}));
        *old = merged(
            old,
            json!({"trip": 2, "destination": null, "origin": null, "depart": null, "back": null, "month": null, "nights": null}),
        );
    }
    let talked_about = match state.get("active").and_then(Value::as_str) {
        _ if shared.is_null() => None,
        Some("itinerary") => Some(1),
        Some("research") => Some(2),
        _ => {
            all.push(json!({"id": 3, "trip": trip_of_search(&shared, shared["days"].as_u64(), &shared["travellers"])}));
            Some(3)
        }
    };
    state.insert("trips".into(), json!({"all": all, "talked_about": talked_about}));
}

pub(super) fn reshape_the_job(row: &mut Value) {
    if let Some(request) = row.pointer_mut("/request/itinerary") {
        *request = request_of(request);
    }
}

/// A plan that was done, and had not been presented yet.
pub(super) fn reshape_the_outcome(queued: &mut Value) {
    let Some([request, outcome]) =
        queued.pointer_mut("/input/outcome").and_then(Value::as_array_mut).map(Vec::as_mut_slice)
    else {
        return;
    };
    let Some(request) = request.get_mut("itinerary") else { return };
    if let Some(outcome) = outcome.get_mut("itinerary") {
        let plan = match (outcome["plan"].get("Ok"), outcome["plan"]["Err"].get("too_few_sights")) {
            (Some(plan), _) => json!({"Ok": plan_of(plan, &request["wishes"])}),
            (_, Some(gap)) => json!({"Err": {"too_few_sights": [0, gap]}}),
            _ => outcome["plan"].clone(),
        };
        *outcome = json!({"plan": plan, "maps": Vec::from_iter(outcome.get("map").filter(|map| !map.is_null()))});
    }
    *request = request_of(request);
}
