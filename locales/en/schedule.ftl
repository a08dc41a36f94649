### One day of errands or a day trip: its questions and the timed route.

## Collecting

ask-tasks = What's on your list for the day? Tell me the stops, and any fixed times.
hint-tasks = Where do you need to go? For example: “bank, pharmacy and supermarket, back home by 6 pm”.
why-day = To work out a route, I need your stops and a starting point. A street nearby is enough for that.
tasks-noted = On your list: { $tasks }.
too-many-tasks = I can plan up to { $most } tasks in a day, so I've kept the first { $most }.
no-such-task = I can't find “{ $name }” on your list.
odd-duration = “{ $time }” seems an odd length for { $name }, so I've taken the usual one.
odd-time = I couldn't read “{ $time }” as a time of day, so I've left it out.
last-train-when = I don't know when the last one leaves, so the plan isn't tied to it. Tell me the time, for example “last train at 22:30”.
time-is-past = { $time } has already passed today, so I've planned { $name } with no fixed time.
one-day-at-a-time = I plan one day at a time, so I've left out what's for { $day }. You can drop a task here, and plan that day next.
ask-location = Where are you starting from? Share your location, or type an address.
hint-location = Where does your day begin? A street and a town will do, for example “Bahnhofstrasse 1, Zurich”.
share-location = Share my location
location-noted = Thanks, I'll remember that location for 12 hours.
location-noted-idle = Thanks, I'll remember that location for 12 hours. Tell me what you need to do, and I'll plan your day from there.
locating = Let me look that address up…
address-not-found =
    { $why ->
        [unset] I can't look up that address here, but a shared location works.
        [down] The address search isn't answering just now, but a shared location works.
        [quota] My allowance for address searches is used up for now, but a shared location works.
       *[nothing] I couldn't find that address. It may help to add the town, or to share your location.
    }
planning-day = I'm working out the best route for you…

## The route

day-heading = **Your plan for { $day }**
day-overview =
    { $all ->
        [yes] Good news: everything fits!
       *[no] I've fitted in as much as I could, with the most important things first.
    } You set off at { $from }{ $count ->
        [one] , for one stop: { $first }.
       *[other] { " " }for { $count } stops: { $first } comes first, and { $last } last.
    } You'll be { $back ->
        [yes] back
       *[no] done
    } at { $until }, with about { $travel } of travel in all.
day-overview-fixed = The day is built around { $tasks }.
task-at = { $task } at { $time }
day-nothing-fits = I'm afraid none of it fits as things stand. Here's what would help.
your-start = Your starting point
town-centre = { $town } centre
leg-assumed = ↓ { $time } of travel (assumed)
free-before = You have { $time } to spare beforehand.
closed-then = ⚠️ { $opens ->
        [yes] By its listed hours it's closed for some of that time: it's open { $hours }.
       *[no] By its listed hours it's closed that day.
    } I've kept your time.
only-branch = I found no other one nearby.
place-not-found =
    { $why ->
        [unset] I have no location for this one.
        [down] The place search didn't answer for this one.
        [quota] I had no searches left for this one.
       *[nothing] I couldn't find this on the map.
    }
dropped-closed =
    { $opens ->
        [yes] { $name } is only open { $hours } that day. It could work within those hours.
       *[no] { $name } is closed that day. Another day could work.
    }
dropped-needs-until = Time runs out. It would fit if you had until { $time }.
dropped-needs-from = The day starts too late for it. It would fit if you set off at { $time }.
dropped-past = That time has already passed. Shall it be another time, or tomorrow?
dropped-clashes = It clashes with “{ $other }”. It would fit if you moved or dropped that.
dropped-too-much = The day is too full for it. Fewer stops or another day would make room.
no-place-search = No place search is set up here, so I've assumed the travel time for the stops I couldn't locate.
router-down = The route service didn't answer, so the travel times are estimates.
day-sources = Sources: { $sources }. Opening hours are indicative.

## Refining

ask-day-refinement = Does that work for you? I can add, drop or move a task, make one the priority, or change the times.
hint-day-refinement = What would you like to change? For example “add the bakery”, “skip the bank” or “back by 5 pm”. If it works as it is, just say “perfect”.
stop-on-plan = { $name } is on your plan from { $from } to { $until }, { $travel } from the stop before. { $known ->
        [yes] By the listed hours it's open then.
       *[no] I don't know its opening hours.
    }
day-farewell = Enjoy your day! ☀️
day-ends-before-start = That way the day would end before it begins, so I've left that time out.
