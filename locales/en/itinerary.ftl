### The day-by-day itinerary: its questions, the plan and its refinement.

## Collecting

ask-destination = **Step 1: What's the name of Vacation Destination:**
hint-destination = Which town or city is it? The name alone is enough, for example “Lisbon”.
ask-duration = **Step 2: Duration of Stay there:**
hint-duration = How many days will you have there? For example “4 days” or “a week”.
bad-days = I can plan trips of 1 to { $most } whole days.
too-many-towns = I can plan up to { $most } towns in one trip.
too-few-days = { $towns } towns need at least { $towns } days.
ask-month = **Step 3: Month of Travel:**
hint-month = When are you going? The month is enough, for example “October”.
which-month = Which month shall I plan for?
ask-budget = I couldn't quite make out your budget. How much would you like to spend on the whole trip?
hint-budget = What's your budget, as an amount with a currency? For example “1500 euros”. We can also go without one.
first-or-last-day = Is that your first day or your last?
choice-first-day = From { $date }
choice-last-day = Until { $date }
choice-no-budget = No set budget
why-trip = I ask so that what I suggest really fits your trip. You can change your answer later.
no-access-data = I have no reliable data on step-free access, so please check that with each sight. A relaxed pace may suit you.
guides-on-offer = Here are some ideas. I know these best: { $cities }.
terminal-needs-time = { $arrives ->
        [yes] At what time do you arrive? For example “we land at 14:00”.
       *[no] At what time do you leave? For example “our flight home is at 13:00”.
    }
base-in-which-town = In which town is { $name }?
choice-tour = A tour: { $towns }
cannot-plan = I have no guide to { $place }, and I won't make sights up. (With `travel.contact` set, the operator lets me look other towns up.)
near-guides = Nearest to it, I can plan { $towns }.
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
trip-summary-hours = { $kind ->
        [from] not before { $from }
        [until] done by { $to }
        [busy] nothing from { $from } to { $to }, those hours stay free
        [wet] indoors
       *[free] free
    }
trip-summary-party = { $children ->
        [yes] With children
       *[no] At an easy pace
    }{ $gentle ->
        [yes] : shorter days and less walking
       *[no] { "" }
    }
trip-summary-tier = Comfort: { $up ->
        [yes] premium
       *[no] frugal
    }
trip-summary-base = Staying at: { $names }
trip-summary-departure = Departure: { $time }
trip-summary-arrival = Arrival: { $time }
trip-summary-budget = Budget: { $budget } in all
trip-summary-interests = Interests: { $interests }
trip-summary-pace =
    { $relaxed ->
        [yes] Pace: relaxed
       *[no] Pace: packed
    }
trip-summary-with = With: { $names }
trip-summary-without = Without: { $names }
day-trips = day trips
picnic = a picnic
own-stop = your own stop
too-many = too many { $what }
museums = museums
every-day = Every day
trip-confirm =
    { $complete ->
        [yes] Shall I plan it like that?
       *[no] Shall I plan it like that? You can also still add or change a budget and interests, such as art, food or nature.
    }
hint-trip-confirm = Say “yes” and I'll start planning, or tell me what to change, for example “make it 4 days”.
choice-plan = Yes, plan it
planning = Wonderful! I'm putting your plan for { $place } together…
replanning = Sure, I'm reworking your plan for { $place }…
fetching-plan = Here comes your plan for { $place }…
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
plan-base = { $found ->
        [yes] Your days start and end at { $name }.
       *[no] I couldn't find { $name } on a map, so the days start at their first stop. A district or a sight nearby would help me.
    }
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
       *[other] That is for { $count } people, { $each } each.
    }
budget-tier =
    { $tier ->
        [short] To be frank, that won't cover the trip: even a frugal stay costs about { $least } a day, or { $needed } in all.
        [low] Transport: on foot and by public transport. Dining: markets, bakeries and simple places.
        [high] Transport: taxis whenever you like. Dining: very good restaurants.
        [lavish] Transport: taxis or a private driver. Dining: the finest tables in town.
       *[mid] Transport: public transport and the odd taxi. Dining: cafés and good local restaurants.
    }
budget-covers = It covers beds, meals, local transport and entry, but no journeys to or between towns.
budget-rate = One unit of the local currency is about { $currency } { $rate } (source: { $source }).
budget-rates = Exchange rates: { $source }.
day-title = Day { $number }{ $date }: { $districts }
free-day = Free time
free-days-title = Days { $from }–{ $to }: Free time
free-day-note = Nothing planned: sleep in, wander, or go back to a favourite spot.
map-day = Day { $number }
travel-day = On the move
day-trip-to = Day trip to { $place }
meal = { $venue ->
        [picnic] Picnic
       *[other] { $kind ->
            [lunch] Lunch
           *[dinner] Dinner
        }
    }: { $venue ->
        [near] around { $name }
       *[other] { $name }
    }
ride = { $by ->
        [bus] 🚌 By bus
        [boat] ⛴️ By boat
       *[train] 🚆 By train
    } to { $to } (estimate, door to door)
journey = { $by ->
        [plane] ✈️ Flight
       *[train] 🚆 Train
    } from { $from } to { $to }
journey-estimated = (estimate by distance)
journey-link = Find a connection
back-to-base = back to { $name }
note-arrival = { $time } { $by ->
        [plane] 🛬 You land
       *[other] You arrive
    }. With the way into town and the bags, your day starts at about { $ready }.
note-departure = { $leave } Set off { $by ->
        [plane] for the airport 🛫: your flight is
        [train] for the station: your train is
       *[other] with your bags: you leave
    } at { $time }.
note-busy = Kept free, as you asked
note-holiday = ⚠️ A public holiday: opening hours may differ, and shops may be closed.
note-eve = ⚠️ The eve of a public holiday: many places close early or stay closed, so check first and book dinner.
note-shut = ⚠️ A public holiday on which most museums are closed, so I've planned around them. Book your meals.
note-wet = ☔ Planned indoors.
note-forecast = ☔ Rain is forecast (Open-Meteo), so this day is planned indoors.
own-stop-unplaced = Your own stop. I couldn't find it on a map, so the way there is assumed.
day-of-year = { $day } { $month }
event-days = Only from about { $from } to { $to }.
price-band = Entry: { $price ->
        [0] free
        [1] cheap
        [2] mid-priced
       *[3] expensive
    }.
book-ahead = Book ahead.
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
source-traveller = Traveller
plan-sources = { $sources }. Opening hours and prices are indicative, so please check before you go.

## Refining

ask-refinement =
    How does it look?
    • Would you like to adjust any day?
    • Would you like more time to relax?
    • Would you prefer more premium or more budget options?
ask-refinement-again = Anything else to ask or change?
hint-refinement = What would you like to be different? For example “add the castle on day 2”, “swap days 2 and 3”, “we land at 14:00”, “not before 10” or “more relaxed”. If you're happy, just say “perfect”.
sight-facts = { $price ->
        [0] Entry is free.
        [1] Entry is cheap; I don't have the exact price.
        [2] Entry is mid-priced; I don't have the exact price.
       *[3] Entry is on the expensive side; I don't have the exact price.
    } Allow about { $time }.
sight-hours = The usual hours are { $hours }.
sight-always-open = It's always open.
sight-months = Only open in { $months }.
sight-planned = It's on day { $day }{ $date }, from { $from } to { $to }.
sight-unplanned = It isn't on your plan.
distance = From { $from } to { $to } it is { $km } km as the crow flies, or about { $time } { $by ->
        [plane] by plane
        [train] by train
        [bus] by bus
        [boat] by boat
        [transit] by public transport
       *[walk] on foot
    } (estimate).
nothing-to-book = None of these sights is known to sell out.
book-journeys = Book the journeys between the towns too.
if-it-rains = Good in the rain: { $names }. Say “rain on day 2”, for example, and I'll plan that day indoors.
day-trips-on-offer = { $count ->
        [0] I know of no day trips from there.
       *[other] These are the day trips I know, with the time each way: { $names }.
    }
gpx-sent = Here is the GPX file, with a route for each day.
choice-relax = More time to relax
choice-premium = More premium
choice-cheaper = More budget options
choice-satisfied = Perfect, thanks
changed-added = **Added:** { $names }
changed-dropped = **Dropped:** { $names }
changed-moved = **Moved to another day:** { $names }
and-more = { $names } and { $count } more
changed-unmet = **Couldn't be fitted in as you wished:** { $names }.
unmet-why = { $why ->
        [season] It's closed at that time of year.
        [day] It's closed that day.
        [time] It's closed then: its hours are { $detail }.
        [town] It's in { $detail }, and you aren't there that day.
       *[room] There's no room for it in the hours that are free.
    }
unmet-instead = It's on day { $day }.
changed-order = The days are in their new order.
changed-no-sights = { $days ->
        [yes] Each day keeps its sights. This has changed:
       *[no] I've gone over the plan again, and it can stay as it is.
    }
unknown-sight = I don't have “{ $name }” among the sights I know there.
choice-own-stop = Add it as my own stop
sight-elsewhere = I know { $name } only in { $town }, so I've left it out.
no-dates-yet = Your trip has no dates yet, so I can't tell which day that is. Please give me its first day and then say this again, or say “day 2”, for example.
days-in-two-towns = Those days are in different towns. I can change the order of the towns, or the days in each.
too-many-wishes = One trip can hold up to { $most } sights and times of your own.
no-such-day =
    I can't find that day: the plan has { $days ->
        [one] just one
       *[other] { $days } days
    }.
pace-already = The plan is already at that pace. I can still add or drop single sights for you.
tier-already = That's already as far as I can go in that direction.
budget-allows-no-more = The plan already makes the most of your budget. Give me a higher one, and I'll see what more it allows.
trip-farewell = Have a wonderful time in { $place }! 🧳
your-trips = Your saved trips, the latest first. Which shall I open?
no-trips = You have no saved trips yet. I keep the last ten that I plan for you.
dislike-needs-plan = I can keep a kind of sight off one day only once the plan stands, so please tell me that again then.
