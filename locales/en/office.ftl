### The playgroup's office: admin commands, notices, decisions, hand-overs and documents.

## Commands

help-admins = **For admins**
command-registrations = list the registrations, or find one by number, name or status
command-accept = confirm a place, by registration number
command-waitlist = put a child on the waiting list, by registration number
command-decline = decline a registration, by its number
command-add = enter a registration for a parent
command-edit = change a registration, by its number
command-erase = erase a registration for good, by its number
command-export = get all registrations as a file: xlsx, csv or json
command-stats = show the places taken and what is still open
command-broadcast = write to families: a group or “all”, then the text
command-questions = list the questions I could not answer
command-reply = answer someone: the conversation's number, then the text
command-release = hand a conversation back to me, by its number
admins-only = That command is for the playgroup's admins.
admin-not-here = Others can read along here. Please use admin commands in a private chat with me, or in the admins' chat.

## Registrations

admin-add = Let's enter a registration for a parent. Answer the questions as they would.
filed-for-parent = Saved: registration **{ $id }**.
admin-none-found = I found no matching registration.
admin-list = Showing { $shown } of { $count } registrations. For the details of one, send { $slash }registrations with its number.
admin-unchanged = Nothing changed: the registration already has that status.
admin-confirm-revive = The registration { $id } has been withdrawn. Take it up again?
admin-confirm-overbook = This is already full: { $days }. Confirm the place anyway?
admin-decided =
    { $told ->
        [yes] A message to the family is on its way.
       *[no] I can't reach this family by chat or email. Please call them on { $phone }.
    }
admin-confirm-erase = Erase the registration **{ $id }** for { $name } for good? This can't be undone, and I won't tell the family.
admin-erased = The registration { $id } has been erased.
choice-accept = Confirm the place
choice-waitlist = Waiting list
choice-decline = Decline
choice-edit = Edit

## To parents

decision =
    { $status ->
        [accepted]
            Good news: { $name } has a place with us! 🎉
            { "**" }{ $days }**, from { $start } (registration { $id }). We're looking forward to it!
        [waiting] We can't offer a place just yet, so { $name } is on the waiting list: { $days } (registration { $id }). We'll be in touch if one opens up.
       *[declined] We're very sorry, but we can't offer a place for { $name } (registration { $id }). Please get in touch if you have any questions.
    }
decision-bill = Attached is the QR-bill for the one-off fees of **{ $amount }**. You can scan the code with your banking app.
broadcast-title = **A message from { $playgroup }**
admin-broadcast-usage = Send { $slash }broadcast, then who it's for ({ $groups }), then your text.
admin-broadcast-preview =
    { $count ->
        [0] This would reach no family at the moment:
        [one] Shall I send this to one family?
       *[other] Shall I send this to { $count } families?
    }
admin-broadcast-sent =
    On its way to { $count ->
        [one] one family
       *[other] { $count } families
    }{ $missed ->
        [0] .
       *[other] . I have no way to reach these: { $ids }.
    }
choice-send = Yes, send

## Notices

notice =
    { $kind ->
        [waiting] **New registration { $id }, for the waiting list**
        [changed] **Registration { $id } changed**
        [withdrawn] **Registration { $id } withdrawn**
       *[submitted] **New registration { $id }**
    }
notice-others-wait = Another family is on the waiting list for that place.
notice-erased = **Registration { $id } erased**
notice-erased-why = The family asked for it. Please delete any copies you hold.
test-notice = This is a test from Lotse. Notices about registrations will arrive here.
undelivered =
    ⚠️ { $about ->
        [none] A message to { $to } could not be delivered.
       *[other] { $family ->
            [yes] The family of registration { $about } did not get a message by { $to }. Please call them; their number is in the registration.
           *[no] A message to { $to } about registration { $about } could not be delivered.
        }
    }

## Reports

stats-year = **School year { $year }**
    To decide: { $open } · confirmed: { $accepted } · waiting list: { $waiting }
stats-day =
    { $group }, { $day }: { $waiting ->
        [0] { $taken } taken
       *[other] { $taken } taken, { $waiting } waiting
    }
stats-desk =
    Unanswered questions: { $questions }
    Conversations with the team: { $tickets }
    Undelivered messages: { $undelivered }
admin-questions =
    { $count ->
        [0] There are no unanswered questions.
        [one] There's one question I couldn't answer:
       *[other] There are { $count } questions I couldn't answer:
    }
choice-clear = Clear the list
admin-export-usage = I can export as xlsx, csv or json. With no format, you get xlsx.
export-withdrawn = A registration was erased before your export went out, so I have held the file back. Please ask for it again.
admin-exported =
    Here's the export, with { $count ->
        [one] one registration
       *[other] { $count } registrations
    }.

## A person takes over

no-human = I'm afraid I can't bring anyone into this chat just now. Please get in touch directly.
handover-begins = I've asked the team to join. I'll pass on whatever you write now, and their answer will appear here; it may take a while. To come back to me, send { $slash }cancel.
handover-relayed = Passed on to the team.
handover-ends = The conversation with the team has ended, and I'm here for you again.
handover-timed-out = It's been quiet for a while, so I'm taking over again. You can ask for a person any time.
handover-notice = **Conversation #{ $number }:** { $who } would like to talk to a person, in { $language ->
        [en] English
       *[de] German
    }.
    To answer: { $slash }reply { $number } and your text
    To hand it back to me: { $slash }release { $number }
handover-usage =
    Send { $slash }reply with the conversation's number and your text, or { $slash }release with the number. { $count ->
        [0] None is open at the moment.
       *[other] Open now: { $open }.
    }
handover-sent = Your answer to #{ $number } is on its way.
handover-closed = Conversation #{ $number } is closed, and I've taken over again.

## Documents: titles between semicolons, in a fixed order

export-columns = Number; Status; Submitted; Child; Date of birth; Special needs; Group and days; Start; Parent; Street; Postal code; Town; Phone; Email; Emergency contact; Emergency phone; Monthly fee; Registration fee; Craft materials; Deposit; Sibling discount (%); Language
qr-bill-titles = Receipt; Payment part; Account / Payable to; Reference; Additional information; Payable by; Currency; Amount; Acceptance point
