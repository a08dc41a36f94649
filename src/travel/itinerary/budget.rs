//! What a budget buys at the destination's prices.

use serde::{Deserialize, Serialize};

use super::Ground;
use crate::travel::{
    Trip,
    guide::{Costs, DailyCosts, Price, Rank, Sight, Upgrade, UpgradeKind},
};

/// Units of the plan's currency for one of the guide's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rate {
    pub factor: f64,
    /// Where it comes from, with its date. Empty if nothing was converted.
    pub source: String,
}

impl Rate {
    pub fn same() -> Self {
        Self { factor: 1.0, source: String::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    /// The budget cannot cover the trip.
    Short,
    Low,
    Mid,
    High,
    Lavish,
}

impl Tier {
    pub fn name(self) -> &'static str {
        ["short", "low", "mid", "high", "lavish"][self as usize]
    }

    pub fn allows(self, sight: &Sight) -> bool {
        match self {
            Self::Short => sight.price < Price::High,
            Self::Low => sight.price < Price::High || sight.rank == Rank::Must,
            _ => true,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spending {
    pub daily: f64,
    pub total: f64,
    pub travellers: u32,
    pub currency: String,
    pub tier: Tier,
    /// No budget was given.
    pub estimated: bool,
    /// The least that a day costs there.
    pub least_daily: f64,
    pub rate: Rate,
}

/// Two significant digits: an estimate should look like one.
fn roughly(amount: f64) -> f64 {
    let step = 10f64.powf((amount.max(10.0).log10().floor() - 1.0).max(0.0));
    (amount / step).round() * step
}

impl Spending {
    /// Without a budget, it is in the currency of the first town.
    pub fn new(trip: &Trip, grounds: &[Ground]) -> Self {
        let (travellers, days) = (trip.party.heads(), f64::from(trip.days().unwrap_or(1)));
        let mean = |level: fn(&Costs) -> DailyCosts| {
            let of_stay =
                |ground: &Ground| level(&ground.guide.costs).total() * ground.rate.factor * ground.days.len() as f64;
            grounds.iter().map(of_stay).sum::<f64>() * f64::from(travellers) / days
        };
        let (low, mid, high) = (mean(|costs| costs.low), mean(|costs| costs.mid), mean(|costs| costs.high));
        let tiers = [
            (Tier::Short, 0.0),
            (Tier::Low, roughly(low)),
            (Tier::Mid, mid),
            (Tier::High, high),
            (Tier::Lavish, 2.0 * high),
        ];
        let shifted = |from: usize, most: usize| {
            tiers[from.saturating_add_signed(trip.wishes.tier_shift as isize).max(1).min(most)]
        };
        let (tier, total, currency) = match trip.total_budget().zip(trip.budget.as_ref()) {
            Some((total, budget)) => {
                // A wish for more comfort never spends more than there is.
                let afforded = tiers.iter().rposition(|(_, needed)| total / days >= *needed).unwrap_or(0);
                (shifted(afforded, afforded).0, total, budget.currency.as_ref().unwrap_or(&grounds[0].guide.currency))
            }
            None => (shifted(2, 4).0, roughly(shifted(2, 4).1) * days, &grounds[0].guide.currency),
        };
        let converted = grounds.iter().map(|ground| &ground.rate).find(|rate| !rate.source.is_empty());
        Self {
            daily: (total / days * 100.0).round() / 100.0,
            total,
            travellers,
            currency: currency.clone(),
            tier,
            estimated: trip.budget.is_none(),
            least_daily: roughly(low),
            rate: converted.cloned().unwrap_or_else(Rate::same),
        }
    }

    /// A mid-range budget gets what its surplus pays for, a high one all but tours, a lavish one those too.
    pub fn upgrades(&self, ground: &Ground) -> Vec<Upgrade> {
        let (each, factor) = (self.daily / f64::from(self.travellers), ground.rate.factor);
        let mut surplus = (each - ground.guide.costs.mid.total() * factor) * ground.days.len() as f64;
        let priced = ground
            .guide
            .upgrades
            .iter()
            .map(|upgrade| Upgrade { price: roughly(upgrade.price * factor), ..upgrade.clone() });
        let allowed = |upgrade: &Upgrade| {
            let fits = match self.tier {
                Tier::Short | Tier::Low => false,
                Tier::Mid => !self.estimated && upgrade.kind != UpgradeKind::Tour && upgrade.price <= surplus,
                Tier::High => upgrade.kind != UpgradeKind::Tour,
                Tier::Lavish => true,
            };
            surplus -= if fits { upgrade.price } else { 0.0 };
            fits
        };
        priced.filter(allowed).collect()
    }
}
