### The search for flights, trains and hotels: its questions and its results.

## Collecting

ask-capabilities =
    { $itinerary ->
        [yes] Where shall we start? I can plan a day-by-day itinerary, or look for flights, trains and hotels.
       *[no] What shall I look for: flights, trains or hotels? You can pick more than one.
    }
hint-capabilities = Which of flights, trains and hotels do you need? For example: “flights and hotels”.
not-a-capability = That's not something I can search for, I'm afraid.
capability =
    { $kind ->
        [flights] Flights
        [trains] Trains
       *[hotels] Hotels
    }
choice-itinerary = Day-by-day itinerary
search-ask-destination =
    { $hotel ->
        [yes] In which town would you like to stay?
       *[no] Where would you like to go?
    }
search-ask-origin = Where are you travelling from?
search-ask-here = Where are you? Share your location, or type the nearest stop.
here = here
search-ask-depart =
    { $hotel ->
        [yes] On which day would you like to check in?
       *[no] On which day would you like to leave?
    }
search-ask-return =
    { $hotel ->
        [yes] Until when are you staying? A date or the number of nights is fine.
       *[no] When are you coming back, or is it one way?
    }
hint-date = Which day should it be? For example “14 June” or “next Friday”.
choice-one-way = One way
origin-is-destination = That would start and end the journey in the same place, so I need a different town for one end.
return-before-departure = Your trip begins on { $date }, so I need a later day for its end.
bad-count = That number is more or less than I can search with: it takes 1 to { $most }.
search-noted = Got it: { $what }.
noted-origin = from { $value }
noted-destination =
    { $hotel ->
        [yes] a stay in { $value }
       *[no] a trip to { $value }
    }
noted-depart =
    { $hotel ->
        [yes] checking in on { $value }
       *[no] leaving on { $value }
    }
noted-return =
    { $hotel ->
        [yes] checking out on { $value }
       *[no] back on { $value }
    }
searching = Let me see what I can find…
search-cannot-book = I can't book anything myself. The links take you to sites that can.
search-two-places = I search from one place to one other, so I've left { $place } out. You can search for that leg separately.

## Results

results-title =
    { $kind ->
        [flights] ✈️ **Flights: { $route }**
        [trains] 🚆 **Trains: { $route }**
       *[hotels] 🏨 **Hotels: { $route }**
    }
    { $dates }
option-travellers =
    { $count ->
        [one] 1 traveller
       *[other] { $count } travellers
    }
option-rooms =
    { $count ->
        [one] 1 room
       *[other] { $count } rooms
    }
option-class = { $class ->
        [2] premium economy
        [3] business class
        [4] first class
       *[1] { $train ->
            [yes] second class
           *[no] economy
        }
    }
option-from = { $back ->
        [yes] back from
       *[no] from
    } { $time }
option-by = { $back ->
        [yes] back by
       *[no] arriving by
    } { $time }
option-return-from = home from { $place }
option-children = { $count } of them under 18
option-via = via { $place }
option-night = by night
option-cap = up to { $price }{ $hotel ->
        [yes] { " " }a night
       *[no] { "" }
    }
option-direct = direct only
option-cheapest = cheapest first
same-airport = One airport serves both places, so a train or bus will suit you better.
airports =
    { $count ->
        [0] I know of no airport for { $place }.
        [one] Airport for { $place }: { $airports }
       *[other] Airports for { $place }: { $airports }
    }
results-gap =
    { $gap ->
        [unset]
            I have no live { $kind ->
                [trains] timetable
               *[other] prices
            } here, but the links below are filled in for you.
        [down] The live search isn't answering just now, but the links below are filled in for you.
        [quota] My allowance for live searches is used up for now, but the links below are filled in for you.
        [timetable] The timetable doesn't reach that day yet. It is usually published some months ahead.
        [stop] I couldn't find one of those stops in the timetable. It may help to add the town.
       *[nothing] The search found nothing that matches. Another day, or the links below, may turn up more.
    }
offer-mark =
    { $mark ->
        [best] best overall
        [cheapest] cheapest
        [fastest] fastest
        [back] return journey
       *[other] { $mark }
    }
platform = platform { $platform }
changes =
    { $count ->
        [0] direct
        [one] 1 change ({ $places })
       *[other] { $count } changes ({ $places })
    }
price-a-night = { $price } a night
price-in-all = { $price } in all
from-centre = { $km } km from the centre
results-source =
    { $kind ->
        [flights]
            { $both ->
                [yes] Local times; prices are for the round trip.
               *[no] Local times; prices are one way.
            }
        [trains]
            { $both ->
                [yes] All times are local, there and back.
               *[no] All times are local.
            }
       *[hotels] Please check availability when you book.
    } Fetched on { $when } from
results-links = Search and book:
results-links-back = The way back:
results-back-gap = { $gap ->
        [timetable] I couldn't search the way back: the timetable doesn't reach that day yet.
        [nothing] I couldn't find a train for the way back.
       *[other] I couldn't get the way back, as the search didn't answer.
    }
other-dates = Other dates:
price-from = from { $price }
limit-no-fares = I know no train fares, so I couldn't search by class or price.
limit-via-link = The link can't hold the stop on the way, so add that there.
limit-night-link = The link shows all trains from the evening on, not only night trains.
limit-flight-route = I couldn't search flights by a stopover or by night.
limit-flight-back = You choose the flight home when you book.
limit-one-room = Prices are for one room, with the party shared out. The link searches all the rooms.
limit-ages = I've assumed an age of { $age } for the children. Tell me their ages for a better search.
limit-no-prices = These have no prices, so your limit is only in the link.
offer-picked = Good choice:
offer-picked-effect = { $effect ->
        [plan] It's part of your trip now. Say “back to the itinerary”, and I'll fit the days to it.
        [trip] { $hotel ->
            [yes] If I plan your days, they'll start and end there.
           *[no] If I plan your days, I'll fit them to its times.
        }
       *[none] It doesn't fit the days or towns of your trip, so it changes no plan.
    } I can't book it for you, but the links can.
no-such-offer = Which one? Give me its number, from 1 to { $count }.
ask-after-results =
    { $offers ->
        [yes] Pick one by its number, if you like.{ " " }
       *[no] { "" }
    }{ $journey ->
        [yes] Say “cheaper”, “later”, “direct only” or “more”,
       *[no] Say “cheaper” or “more”,
    } or change any detail, and I'll look again. { $itinerary ->
        [yes] Or shall I plan your days there?
       *[no] Is there anything else I can find for you?
    }
hint-results = What should I look for next? For example “later”, “direct only” or another date. If you have what you need, just say “thanks”.
search-farewell = Have a great trip! Write any time you'd like another search.
