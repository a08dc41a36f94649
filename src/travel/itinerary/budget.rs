//! What a budget buys at the destination's prices.

use serde::{Deserialize, Serialize};

use super::Wishes;
use crate::travel::guide::{Guide, Price, Rank, Sight, Upgrade, UpgradeKind};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    pub total: f64,
    pub currency: String,
}

/// Units of the traveller's currency for one of the guide's.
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
    pub fn new(guide: &Guide, wishes: &Wishes, rate: Rate) -> Self {
        let factor = rate.factor * f64::from(wishes.travellers.max(1));
        let [low, mid, high] = [guide.costs.low, guide.costs.mid, guide.costs.high].map(|costs| costs.total() * factor);
        let tiers = [
            (Tier::Short, 0.0),
            (Tier::Low, roughly(low)),
            (Tier::Mid, mid),
            (Tier::High, high),
            (Tier::Lavish, 2.0 * high),
        ];
        let shifted =
            |from: usize, most: usize| tiers[from.saturating_add_signed(wishes.tier_shift as isize).max(1).min(most)];
        let (tier, daily, currency) = match &wishes.budget {
            Some(budget) => {
                let daily = budget.total / f64::from(wishes.days);
                // A wish for more comfort never spends more than there is.
                let afforded = tiers.iter().rposition(|(_, needed)| daily >= *needed).unwrap_or(0);
                (shifted(afforded, afforded).0, (daily * 100.0).round() / 100.0, &budget.currency)
            }
            None => (shifted(2, 4).0, roughly(shifted(2, 4).1), &guide.currency),
        };
        Self {
            daily,
            currency: currency.clone(),
            tier,
            estimated: wishes.budget.is_none(),
            least_daily: roughly(low),
            rate,
        }
    }

    /// A mid-range budget gets what its surplus pays for, a high one all but tours, a lavish one those too.
    pub fn upgrades(&self, guide: &Guide, wishes: &Wishes) -> Vec<Upgrade> {
        let each = self.daily / f64::from(wishes.travellers.max(1));
        let mut surplus = (each - guide.costs.mid.total() * self.rate.factor) * f64::from(wishes.days);
        let priced = guide
            .upgrades
            .iter()
            .map(|upgrade| Upgrade { price: roughly(upgrade.price * self.rate.factor), ..upgrade.clone() });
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
