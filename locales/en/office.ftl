### The playgroup's office: admin commands, notices, decisions, hand-overs and documents.

## Commands

help-admins = **For the team**
command-registrations = list the registrations, or find one by number, name or status
command-accept = confirm places, by their registration numbers
command-waitlist = put a child on the waiting list, by registration number
command-decline = decline a registration: its number, then any reason
command-add = enter a registration for a parent
command-edit = change a registration, by its number
command-erase = erase a registration for good, by its number
command-export = get all registrations as a file: xlsx, csv or json
command-stats = show the places taken and what is still open
command-broadcast = write to many families: who, then the text
command-questions = list the questions I could not answer
command-reply = answer a ticket: its number, then the text
command-release = close a ticket, by its number
command-office = open the office's menu
command-inbox = show the messages that wait for an answer
command-tell = write to one family: the registration's number, then the text
command-answers = list, edit and add the answers that I give by myself
command-block = silence someone, by a ticket's number
command-unblock = lift a block
command-list = who comes on a day; with “pdf” to print
command-waiting = show the waiting list in order
command-places = show or set the number of places
command-open = open registration for a school year
command-close = close registration for a school year
command-renew = ask the families about next year, and see their answers
command-import = read a spreadsheet or a bank's file
command-invite = invite a family or a second parent to the chat
command-bill = send a month's bills, or one bill again
command-unpaid = show what is open
command-remind = remind those who are overdue
command-paid = book a payment: the registration's number, then any amount
command-fee = set another monthly fee for one child
command-void = cancel a bill or a payment booked by hand
command-absent = report an absence
command-bills = show your bills
command-join = join your family with an invitation's code
command-nextyear = register a child for the next school year
admins-only = That command is for the admins.
admin-not-here = Others can read along here. Please use admin commands in a private chat with me, or in the admins' chat.

## Registrations

admin-add = Let's enter a registration for a parent. Answer the questions as they would.
filed-for-parent = Saved: registration **{ $id }**.
admin-none-found = I found no matching registration.
admin-list = Showing { $shown } of { $count } registrations. For the details of one, send { $slash }registrations with its number.
admin-unchanged = Nothing changed: the registration already has that status.
admin-confirm-revive = The registration { $id } has been withdrawn.
admin-confirm-overbook = For { $id }, this is already full: { $days }.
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
        [leaves] **Registration { $id }: notice given**
        [withdrawn] **Registration { $id } withdrawn**
       *[submitted] **New registration { $id }**
    }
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
    Open tickets: { $tickets }
    Unanswered questions: { $questions }
    Undelivered messages: { $undelivered }
admin-questions =
    { $count ->
        [0] There are no unanswered questions.
        [one] There's one question I couldn't answer:
       *[other] There are { $count } questions I couldn't answer:
    }
choice-clear = Clear the list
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

## Documents: titles between semicolons, in a fixed order

export-columns = Number; Status; Submitted; Child; Date of birth; Special needs; Group and days; Start; Parent; Street; Postal code; Town; Phone; Email; Emergency contact; Emergency phone; Monthly fee; Registration fee; Craft materials; Deposit; Sibling discount (%); Language
qr-bill-titles = Receipt; Payment part; Account / Payable to; Reference; Additional information; Payable by; Currency; Amount; Acceptance point

## Commands and the menu

button-inbox = Inbox
button-accept = To decide
button-list = Who is coming?
button-registrations = All children
button-tell = Write to one
button-broadcast = Write to many
button-add = Add a child
button-edit = Change details
button-invite = Invitations
button-answers = My answers
button-export = Spreadsheet
button-stats = Overview
button-waiting = Waiting list
button-places = Places
button-open = Open a year
button-close = Close a year
button-renew = Next year
button-import = Read a file
button-bill = Send bills
button-unpaid = What is open
button-remind = Remind
button-paid = Book a payment
button-fee = Another fee
button-help = All commands
page-home = Back
page-families = Families
page-year = School year
page-money = Money
office-home =
    { "**" }The office**
    { $playgroup ->
        [yes] Open tickets: { $tickets } · to decide: { $undecided }
            Tap a button, or just write, such as “who's coming tomorrow?”
       *[no] Open tickets: { $tickets }
    }
leader-home = You can see who comes to your group, and you get its absences here. Tap the button, or just write, such as “who's coming tomorrow?”
the-team = The team

## Decisions

admin-or-name = You can also send a name or a number.
admin-no-such-number = There is no registration { $number }, so I haven't done anything.
admin-confirm-take-place = { $name } ({ $id }) has a confirmed place, and would lose it.
admin-confirm-decision =
    { $status ->
        [accepted] Confirm, and tell the family?
        [waiting] Put on the waiting list, and tell the family?
       *[declined] Decline, and tell the family?
    }
choice-yes-accept = Yes, confirm
choice-yes-waitlist = Yes, waiting list
choice-yes-decline = Yes, decline
choice-write = Write to them
choice-next-in-line = See the next child
choice-remove = Remove
decision-on-days =
    { $status ->
        [accepted] Good news: from { $start }, { $name } has these days: **{ $days }**.
        [waiting] We can't offer { $days } from { $start } just yet, so that is on the waiting list. { $name } keeps the present days.
       *[declined] We're sorry, we can't offer { $days } from { $start }. { $name } keeps the present days.
    }
notice-next-child = A place comes free. Next on the waiting list: **{ $id }** { $name }
notice-looks-like = ⚠️ This looks like the child of registration { $id }, from another family. If it is, decline this one and invite the parent to that.
notice-too-early = ⚠️ That is earlier than the notice rule allows: { $date }.
card-absences = Absent: { $days }
usage-export = I can export as xlsx, csv or json; with no format, you get xlsx. For the bills, send { $slash }export bills.
admin-exported-bills = Here's the export. Bills in it: { $count }

## Lists, places and broadcasts

usage-list = Send { $slash }list with a weekday or a date, and if you like a group and “pdf”. Alone, it shows the next day.
list-age = { $years } y { $months } m
list-absent = ABSENT
list-birthday = birthday
list-to-know = To know
list-count =
    { $absent ->
        [0] Coming: { $coming }
       *[other] Coming: { $coming } · absent: { $absent }
    }
list-not-yours = You can see the lists of your own group only.
choice-print = PDF to print
no-playgroup-on =
    { $closed ->
        [yes] On { $day } the playgroup is closed.
       *[no] There's no playgroup on { $day }.
    }
playgroup-on = On { $day }: { $groups }.
holidays-unknown = I don't have the holiday dates, so that holds unless it's a holiday.
closures-title = The playgroup is closed on these days:
notice-answer = Notice given today takes effect on { $date }.
places-answer =
    { $free ->
        [yes] In { $year } there is room: { $days }.
       *[no] In { $year } these are full, with a waiting list: { $days }.
    }
usage-places = To set the places, send { $slash }places with the number, and if you like a group, a weekday and a school year before it.
choice-set-places = Set: { $group }
admin-ask-places = { $which }: how many places a day?
admin-confirm-places = { $which }: set the places a day to { $places }?
admin-places-set = { $which }: places a day are now { $places }.
gate-open = **{ $year }:** registration is open
gate-closed = **{ $year }:** registration is closed
gate-closed-until = **{ $year }:** registration is closed, and opens on { $date }
admin-which-year =
    { $opens ->
        [yes] For which school year shall I open registration?
       *[no] For which school year shall I close registration?
    }
usage-close = Send { $slash }close with the school year, and if you like the day on which it opens again: { $slash }close 2027/28 1 March.
admin-confirm-gate = Shall I set this?
admin-gate-set =
    { $closed ->
        [yes] Parents are offered the waiting list. Children on it: { $waiting }
       *[no] Children on the waiting list, who keep their turn: { $waiting }
    }
waiting-title = **Waiting list { $year }**
waiting-nobody = Nobody is on the waiting list.
waiting-line = { "**" }{ $id }** { $name } · { $days } · since { $since }{ $first ->
        [yes] { " " }· comes first
       *[no] { "" }
    }{ $room ->
        [yes] { " " }· **there is room**
       *[no] { "" }
    }
not-waiting = You aren't on the waiting list:
admin-all-decided = There is nothing to decide.
waiting-position = { $name } is number { $position } on the waiting list for those days.
usage-broadcast = Who is it for? Next time you can say it at once: { $slash }broadcast, then “all”, a group, a weekday, a date, “waiting” or a school year, then your text.
audience-all = All families
audience-year = School year { $year }

## Absences

absence-which-child = Who will be away?
absence-which-days = On which days will { $name } be away? Pick one, or write the days.
absence-on-file = Already noted for { $name }: { $days }
choice-present = Coming after all: { $days }
choice-only-tell = Just tell the team
choice-other-days = Other days
absence-confirm = Shall I note { $name } as absent and tell the team? **{ $days }**
two-matters = One thing after the other; first the absence.
second-matter = You also wrote: “{ $words }”
absence-no-session = { $name } has no playgroup then anyway.
absence-noted =
    Noted as absent: { $name }, { $days }. { $told ->
        [yes] Thank you for letting us know. The team has been told.
       *[no] Thank you. Please tell the leader as well.
    }
absence-notice = **Absence, { $id }**
absence-back-notice = **Coming after all, { $id }**
absence-taken-back = Lovely, I've told the team that { $name } is coming after all.

## The next school year

renewal-question =
    { $waiting ->
        [yes] Would you still like a place for { $name } in { $year }? So far you have asked for { $days }; you can change that in the next step.
       *[no] Will { $name } stay with us in { $year }? So far it is { $days }; you can change that in the next step.
    }
choice-stays = Yes, next year too
choice-does-not-stay = No, thank you
choice-ask-again = Ask the silent ones again
renewal-title = **Staying on in { $year }**
renewal-line =
    { $answer ->
        [yes] Yes
        [no] No
        [silent] No answer
       *[unasked] Not asked yet
    } ({ $count }): { $names }
renewal-nobody = There is no confirmed or waiting child who is young enough for another year.
renewal-preview =
    { $count ->
        [one] Shall I ask one family? It gets this:
       *[other] Shall I ask { $count } families? Each gets a question like this:
    }
renewal-by-mail = Please let us know:
renewal-done = The next year is registered already. To change it, send { $slash }change.
renewal-declined = Thank you for telling us. For { $name }, this school year goes on as it is.
export-columns-more = School year; Last day; Remarks; Second parent; Second phone; Second email
reload-failed = **An edited file cannot be used**
    I go on with the last good version, but could not start again with this one. { $error }
absence-confirm-back = Shall I tell the team that { $name } is coming after all? **{ $days }**
broadcast-for = For the families of: { $audience }
broadcast-nobody = { $audience }: there is no family to write to.
notice-erased-bills = Still open, now without a name: { $bills }. You can book a payment by a bill's number.
