### The day-by-day itinerary: its questions, the plan and its refinement.

## Collecting

ask-destination = **Step 1: What's the name of Vacation Destination:**
hint-destination = Which town or city is it? The name alone is enough, for example “Lisbon”.
ask-duration = **Step 2: Duration of Stay there:**
hint-duration = How many days will you have there? For example “4 days” or “a week”.
bad-days = I can plan trips of 1 to { $most } whole days.
ask-month = **Step 3: Month of Travel:**
hint-month = When are you going? The month is enough, for example “October”.
which-month = Which month shall I plan for?
ask-budget = I couldn't quite make out your budget. How much would you like to spend on the whole trip?
hint-budget = What's your budget, as an amount with a currency? For example “1500 euros”. We can also go without one.
first-or-last-day = Is that your first day or your last?
choice-first-day = From { $date }
choice-last-day = Until { $date }
one-town-first = I plan one town at a time, so ask me for { $name } afterwards.
no-day-times = I can't set the hours of a single day. I can make day { $number } more relaxed, or keep it free.
choice-no-budget = No set budget
why-trip = I ask so that what I suggest really fits your trip. You can change your answer later.
no-access-data = I have no reliable data on step-free access, so please check that with each sight. A relaxed pace may suit you.
guides-on-offer = Here are some ideas. I know these best: { $cities }.
trip-noted =
    { $place ->
        [yes] Great choice: { $what }!
       *[no] Got it: { $what }.
    }
day-count =
    { $days ->
        [one] 1 day
       *[other] { $days } days
    }
interest =
    { $kind ->
        [art] art
        [history] history
        [architecture] architecture
        [religion] sacred sites
        [nature] nature
        [parks] parks
        [food] food
        [shopping] shopping
        [views] views
        [nightlife] nightlife
        [family] family outings
        [science] science
        [beach] beaches
       *[other] { $kind }
    }
trip-summary =
    Here's your trip so far:
    Destination: **{ $place }**
    Stay: { $days ->
        [one] 1 day
       *[other] { $days } days
    }
    { $dated ->
        [yes] From: { $when }
       *[no] Month: { $when }
    }
trip-summary-travellers = Travellers: { $count }
trip-summary-budget = Budget: { $budget } in all
trip-summary-interests = Interests: { $interests }
trip-summary-pace =
    { $relaxed ->
        [yes] Pace: relaxed
       *[no] Pace: packed
    }
trip-summary-with = With: { $names }
trip-summary-without = Without: { $names }
trip-confirm =
    { $complete ->
        [yes] Shall I plan it like that?
       *[no] Shall I plan it like that? You can also still add or change a budget and interests, such as art, food or nature.
    }
hint-trip-confirm = Say “yes” and I'll start planning, or tell me what to change, for example “make it 4 days”.
choice-plan = Yes, plan it
planning = Wonderful! I'm putting your plan for { $place } together…
replanning = Sure, I'm reworking your plan for { $place }…
too-few-sights =
    { $why ->
        [down] I can't reach my sources for { $place } just now
        [quota] My allowance for looking up sights is used up for now, so I have too few for { $place }
       *[other] I know too few sights in { $place } for a good plan
    }, and I won't make any up. I have guides ready for { $cities }.

## The plan

plan-title =
    { $place }: { $days ->
        [one] 1 day
       *[other] { $days } days
    } in { $month }
plan-overview =
    { $sights ->
        [0] This plan leaves your time entirely free.
        [one] Your plan is built around one sight: { $highlights }.
       *[other] There's a lot to look forward to! I've grouped { $sights } sights by area, so you spend less time getting around. The highlights: { $highlights }.
    }
plan-free-days =
    { $days ->
        [one] One day is
       *[other] { $days } days are
    } left free for discoveries of your own.
plan-source-down = One of my sources was out of reach, so there may be more to see.
title-season = The season
season-temperature = The month averages about { $degrees } °C.
season-rain = Rain is likely, so indoor sights count for more in my choice. Do take an umbrella.
season-heat = Because of the heat, outdoor sights go in the morning or evening where possible.
season-cold = Dress warmly, and make the most of the daylight.
season-peak = It's peak season, so it pays to start early and book ahead.
title-budget = Budget
budget-estimated =
    { $mid ->
        [yes] Estimated mid-range budget assumption used.
       *[no] The budget is my estimate for the comfort you asked for.
    }
budget-daily = That gives you **{ $daily } a day**, or { $total } in all.
budget-party =
    { $count ->
        [one] That is for one person.
       *[other] That is for { $count } people.
    }
budget-tier =
    { $tier ->
        [short] To be frank, that won't cover the trip: even a frugal stay costs about { $least } a day, or { $needed } in all.
        [low] Transport: on foot and by public transport. Dining: markets, bakeries and simple places.
        [high] Transport: taxis whenever you like. Dining: very good restaurants.
        [lavish] Transport: taxis or a private driver. Dining: the finest tables in town.
       *[mid] Transport: public transport and the odd taxi. Dining: cafés and good local restaurants.
    }
budget-rate = One unit of the local currency is about { $currency } { $rate } (source: { $source }).
day-title = Day { $number }{ $date }: { $districts }
free-day = Free time
free-days-title = Days { $from }–{ $to }: Free time
free-day-note = Nothing planned: sleep in, wander, or go back to a favourite spot.
lunch = Lunch break
lunch-and-free = From { $time }: lunch, and the afternoon is yours
pause = ☕ { $time } to rest or stroll
leg =
    ↓ { $time } { $mode ->
        [transit] by public transport
        [bike] by bike
        [car] by car
       *[walk] on foot
    }{ $routed ->
        [yes] { "" }
       *[no] { " " }(estimate)
    }
closed-on = Closed on { $days }.
hours-unknown = Please check the opening hours.
map-link = Route on the map
title-left-out = What didn't fit
title-upgrades = Something special
upgrade = **Optional Upgrade:** { $name }, about { $price }
title-tips = Travel tips
tip-book = Worth booking ahead: { $names }.
tip-general = Ask about day passes for public transport, book popular sights ahead, and read up on local customs for dress and tipping.
title-sources = Sources
source-guide = Lotse guide (model-written)
plan-sources = { $sources }. Opening hours and prices are indicative, so please check before you go.

## Refining

ask-refinement =
    How does it look?
    • Would you like to adjust any day?
    • Would you like more time to relax?
    • Would you prefer more premium or more budget options?
hint-refinement = What would you like to be different? I can add, drop or move a sight, or you can say “swap days 2 and 3” or “more relaxed”. If you're happy, just say “perfect”.
hint-day = For that day you can say “day { $number } more relaxed”, “change day { $number }” or “keep day { $number } free”.
sight-facts = { $price ->
        [0] Entry is free.
        [1] Entry is cheap; I don't have the exact price.
        [2] Entry is mid-priced; I don't have the exact price.
       *[3] Entry is on the expensive side; I don't have the exact price.
    } Allow about { $time }. { $day ->
        [0] It isn't on your plan.
       *[other] It's on day { $day }.
    }
sight-hours = The usual hours are { $hours }.
choice-relax = More time to relax
choice-premium = More premium
choice-cheaper = More budget options
choice-satisfied = Perfect, thanks
changed-added = **Added:** { $names }
changed-dropped = **Dropped:** { $names }
changed-moved = **Moved to another day:** { $names }
changed-unmet = **Couldn't be fitted in as you wished:** { $names }
changed-budget =
    { $same ->
        [yes] The budget stays as it is, and I've planned more simply within it.
       *[no] **Budget:** { $is } a day instead of { $was }.
    }
changed-order = The days are in their new order.
changed-no-sights = I've gone over the plan again, and each day keeps its sights.
unknown-sight = I don't have “{ $name }” among the sights I know there.
no-such-day =
    I can't find that day: the plan has { $days ->
        [one] just one
       *[other] { $days } days
    }.
pace-already = The plan is already at that pace. I can still add or drop single sights for you.
tier-already = That's already as far as I can go in that direction.
budget-allows-no-more = The plan already makes the most of your budget. Give me a higher one, and I'll see what more it allows.
trip-farewell = Have a wonderful time in { $place }! 🧳
one-town-at-a-time = I work with one town at a time. Which shall it be?
