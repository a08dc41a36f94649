### What every flow shares: dates, the menu, commands, repairs, limits and privacy.

## Words, dates and durations

and = and
or = or
months = January February March April May June July August September October November December
weekdays = Monday Tuesday Wednesday Thursday Friday Saturday Sunday
date = { $day } { $month } { $year }
day = { $weekday } { $day } { $month }
minutes = { $minutes } min
hours = { $hours } h
hours-minutes = { $hours } h { $minutes } min

## The menu

welcome = Hello, and welcome! 👋
not-sure = I'm not quite sure what you're after.
menu = Here's what I can do for you:
menu-for-families = If your child will be away, or you have something for the team, just write it. There are also { $slash }status, { $slash }change, { $slash }bills and { $slash }withdraw.
about-registration = **Register your child** for { $playgroup }, and answer your questions about it
about-itinerary = **Plan a trip** day by day, with real sights
about-schedule = **Organise a day** of errands or a day trip as a timed route
about-research = **Look for flights, trains and hotels**
menu-registration = Register a child
menu-itinerary = Plan a trip
menu-schedule = Plan a day
menu-research = Flights, trains, hotels
flow-is-off = Sorry, I don't offer that here.
private-only = That involves personal details, so let's do it in a private chat. Just write to me directly.
choice-private = Open a private chat

## Commands

help = Just write to me in your own words, or use a command:
command-start = show the menu
command-register = register a child for the playgroup
command-change = change a registration
command-withdraw = withdraw a registration
command-itinerary = plan a trip day by day
command-trips = open a saved trip
command-day = plan a day of errands or a day trip
command-search = look for flights, trains and hotels
command-back = take back the last answer
command-status = show where things stand
command-cancel = cancel what we are doing
command-language = switch between German and English
command-human = talk to a person
command-mydata = show what is stored about you
command-forget = erase what is stored about you
command-id = show the IDs of this chat, for the setup
command-help = list the commands
unknown-command = I don't know that command. You'll find them all under { $slash }help.
ids = To become an admin and get the notices in this chat, open lotse.toml. Under [admin], put these two lines in place of the ones there, and keep any other entries of their lists. It counts as soon as you save.
which-language = Which language would you like?
language-set = Of course, let's carry on in English.
went-back = Sure, I've taken back your last answer.
nothing-to-take-back = There's nothing to take back just now.
cancelled = All right, we'll leave it there. Write to me whenever you like.
nothing-to-cancel = There's nothing to cancel just now.
kept = All right, everything stays as it is.
summary-changed = Something has changed since you last saw this, so I haven't gone ahead yet.
status-open =
    We're working on { $flow ->
        [registration] a registration
        [itinerary] your itinerary
        [schedule] your day plan
       *[research] your travel search
    }.
status-nothing = Nothing is in progress at the moment.
resumed = Let's pick up where we left off.
offer-resume =
    { $flow ->
        [registration] The registration
        [itinerary] Your itinerary
        [schedule] Your day plan
       *[research] Your travel search
    } is still open. Shall we carry on with it?
choice-resume = Carry on
choice-back = One step back
choice-cancel = Cancel
choice-keep = Leave as it is
choice-human = Talk to a person

## Small talk and misunderstandings

take-your-time = No rush, take your time.
you-are-welcome = You're welcome!
any-time = Happy to help. Just write if you need anything else.
hello-again = Hello! Good to hear from you.
small-talk = Nice chatting with you! 🙂
not-understood =
    { $times ->
        [1] Sorry, I didn't quite catch that.
        [2] I'm afraid I'm still not following.
       *[other] I'm sorry, I'm having trouble with this one.
    }
ask-take-value = Just to be sure: shall I go with “{ $value }”?
choice-take-it = Yes
choice-leave-it = No
quoted = “{ $words }”
left-out = I couldn't take { $words } into account.
noted-refusal = All right, not that one.
ask-other-flow = Is that something new, or shall we carry on?
offer-human = If you'd rather, you can ask for a person instead.
cannot-answer = I'm afraid I have no reliable answer to that.
no-travel-advice = Visas, packing, safety and general travel advice aren't my field. Please check those with an official source.
still-working = I'm still on it, just a moment.
job-failed = Sorry, that didn't work on my side. I still have everything you told me.
turn-failed = Sorry, something went wrong on my side with that message. Nothing you told me earlier is lost. Could you try again in other words?
outdated-button = That button belongs to an earlier question, so it no longer applies.
edit-too-late = I can't take over an edit to that message. Just send me the change as a new one.
edit-not-understood = I saw your edit but couldn't make out the change, so I've kept what I had.

## Other kinds of message, and limits

unreadable =
    Sorry, I can't do anything with that kind of message. { $voice ->
        [yes] Text and voice messages work best.
       *[no] Text works best.
    }
caption-only = I can't open photos or files, but I can read the text that came with it.
undecryptable = I couldn't decrypt that message. Could you send it again?
heard = I heard: “{ $text }”
no-voice = I can't listen to voice messages here. Could you type it for me?
voice-failed = Sorry, I couldn't make out that voice message. Could you try again, or type it?
voice-too-long = I can listen for up to { $most } at a time. Could you send a shorter message, or type it?
message-too-long = That's more than I can read in one go: my limit is { $most } characters. Could you send a shorter version?
too-many-messages = I can keep up with { $most } messages a minute. Give me a moment, then send that again. What we have so far is kept.
too-many-model-calls = We've reached today's limit of { $most } requests to the language model. Short, typed messages still work as usual.
too-many-team-messages = I can pass on up to { $most } messages a day to the team, so I haven't passed on this one. They have the earlier ones and will answer here. To come back to me, send { $slash }cancel.
note-too-long = I can keep up to { $most } characters of notes on a child, so I haven't added that. What you told me before is kept. For more, it's best to talk to the group's leader.
file-too-large = That's larger than the { $most } MB that I can take. Could you send something smaller, or type it?
too-many-notices = I can pass on up to { $most } requests a day to the team, and we've reached that. Your details are kept, so you can confirm tomorrow.

## Places and dates

which-town = There's more than one { $name }. Which do you mean?
area-needs-town =
    { $origin ->
        [yes] From which town in { $name } do you set off?
       *[no] There's a lot to see in { $name }! Which town would you like as your base?
    }
unknown-place = I couldn't find a place called “{ $name }”. A larger town nearby may work.
did-you-mean = I couldn't find “{ $name }”. Could this be what you mean?
which-date = Just to be sure: do you mean { $dates }?
weekday-differs = { $date } is a { $weekday }. Is that the day you mean?
unclear-date = I couldn't tell which day that is. A day and a month, such as 14 June, works best.
date-is-past = { $date } is already behind us. I can plan from today on.
date-is-far = { $date } is a little far off for me. I can plan up to two years ahead.

## Your data

my-data =
    The file has what I've stored about you: { $count ->
        [0] our conversation, and no registration
        [one] our conversation and one registration
       *[other] our conversation and { $count } registrations
    }.
confirm-forget =
    Shall I erase everything I've stored about you? { $count ->
        [0] This can't be undone.
        [one] That includes **your registration**, and any place that goes with it. This can't be undone.
       *[other] That includes **your { $count } registrations**, and any places that go with them. This can't be undone.
    }
choice-forget = Yes, erase
forgotten = Done, I've erased your details. You're welcome back any time.

## The terminal, and choices without buttons

chat-banner = Type a message to begin. /help lists the commands, and Ctrl-D ends the chat.
chat-saved = Saved:
forget-shared = Another parent is in the chat for your family, so its registrations and contact details stay. To have those changed or erased, please ask the team.
stretch = { $from } to { $until }
only-language = I understand German and English, but here I write in English only.
menu-absence = Report an absence
menu-bills = My bills
