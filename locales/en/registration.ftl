### Registering a child: the offer, the questions, the summary, the receipt and later changes.

## Starting

register-intro =
    { $model ->
        [yes]
            Lovely, let's register your child for { $playgroup }!
            { $organiser } stores your answers to handle the registration and look after your child; { $slash }mydata shows them and { $slash }forget erases them. Messages I can't read myself go to the language-model provider at { $host }.
       *[no]
            Lovely, let's register your child for { $playgroup }!
            { $organiser } stores your answers to handle the registration and look after your child; { $slash }mydata shows them and { $slash }forget erases them.
    }
register-another = With pleasure! I still have your contact details, so this will be quick. You can check them in the summary.
offer-registration = If you like, we can register your child right here.
which-topic = I'm not sure what you're asking. Is it about one of these?
choice-ask-team = Ask the team
how-to-register = You can register your child right here in the chat. I ask a few questions, you check the summary, and the team then confirms the place.
ask-as-typed = I'm not sure I've read that right. Shall I note “{ $value }” under { $label }?
finish-draft-first = Another registration is still in progress. Let's finish it first, or you can drop it with { $slash }cancel.
reminder = Hello! Your registration isn't quite finished yet. I'll keep your answers until { $until }. Shall we carry on?

## The child

your-child = your child
ask-child = What's your child's first name and surname?
hint-child = Could you write just your child's name, in the form “Firstname Surname”?
why-child = We need the name to know who the place is for.
ask-surname = Thank you! And which surname goes with { $name }?
whose-surname = Of course. Whose surname is that?
bad-name = I couldn't read that as a name. Letters, hyphens and apostrophes all work.
ask-born = When was { $name } born?
hint-born = What's your child's date of birth? For example: 14 March 2023.
why-born = Each group has a minimum age, so the date of birth tells me which ones suit your child.
born-needs-year = Thanks! I need the year as well.
no-such-date = I can't find that date in the calendar. Could you have another look?
born-in-future = I read { $date }, which is still to come. Perhaps it's another year?
born-long-ago = I read { $date }, which is more than { $years } years ago. It's your child's date of birth that I need here.
too-young = It's a little early yet: { $name } can join us from **{ $date }**. Shall I make the registration from that day?
choice-start-from = From { $date }
bad-start = The starting day can be any day from today up to four years ahead.
ask-needs = Does { $name } have any allergies, medical conditions or special needs we should know about?
ask-which-needs = Thanks for telling me. What should we know, so that { $name } is well looked after?
hint-needs = Is there anything about your child's health or care that we should know? For example “nut allergy”, or simply “none”.
why-needs = The group's leader needs to know this to look after your child safely. If there's nothing, “none” is enough.
ask-add-needs = So far I have “{ $needs }”. Shall I add to that, or replace it?
choice-add-needs = Add
choice-replace-needs = Replace
choice-note-it = Yes, note it
choice-no-needs = None

## Groups and days

our-groups = These are our groups:
ask-group = Which would you like for { $name }?
ask-group-on-day = On { $day } there's more than one group. Which would you like?
hint-group = Which group should your child join? You can give the days too, for example “{ $example }”.
why-group = With the group and the days, we can plan the places and work out your fee.
choice-both = Both
ask-days = On which days would { $name } come? For the { $group } you can choose from { $days }.
hint-days = Which weekdays suit you? For example: “{ $example }”.
decide-days = It sounds as if you're still weighing it up. Tell me what you'd like for now; you can change it later.
day-not-in-group = The { $group } doesn't meet on { $day }, I'm afraid, only on { $days }.
day-not-offered = There's no playgroup on { $day }, I'm afraid.
days-overlap = On { $day } both groups meet at the same time, so { $name } can only be in one. Which would you prefer?
too-young-for-group = The { $group } takes children { $age }, so { $name } can join it from **{ $date }**. What would you prefer?
choice-group-now = { $group } now
choice-group-from = { $group } from { $date }
day-is-full = I'm sorry, this is fully booked: { $days }. How would you like to go on?
choice-waiting-list = Join the waiting list

## The parent

ask-parent-and-address = Now to you: what's your full name, and your address?
ask-parent = And what's your own first name and surname?
hint-parent = What's your own name, as the parent or guardian? Please write it as “Firstname Surname”.
why-contact = We need to know who to turn to, and how to reach you during playgroup hours.
ask-address = What's your address, with street, postal code and town?
ask-street = And your street and house number?
ask-postal-code-and-city = What's your postal code and town?
ask-postal-code = What's your postal code?
ask-city = And which town is that in?
hint-address = Where do you live? For example: Example Street 1, 8000 Zurich.
why-address = The playgroup needs your address for its records and the invoices.
bad-street = I couldn't make out the street. Its name and the house number are enough.
bad-postal-code = I couldn't use that postal code: a Swiss one has 4 digits.
bad-city = I couldn't make out the town. Its name alone is enough.
ask-phone-and-email = What phone number and email address can we reach you on?
ask-phone = What phone number can we reach you on?
hint-phone = Which number should we call? For example: 079 123 45 67.
share-phone = Share my number
bad-phone = I couldn't read that phone number. A Swiss one looks like 079 123 45 67; for one abroad, start with + and the country code.
whose-phone = Is that your own number, or the emergency contact's?
choice-my-phone = My number
ask-email = And what's your email address?
hint-email = Where can we email you? For example: name@example.org.
why-email = The playgroup sends its invoices by email, so an address helps. If you have none, just say so.
got-no-email = No problem, we'll do without. The team will reach you by phone or by post.
no-email = none
ask-start = From when should { $name } come? A month or a day will do.
ask-given-name = Thank you! And which given name goes with { $name }?
offer-next-child = Shall we register { $name } next? I already have your contact details.
choice-next-child = Register { $name }
bad-email = I couldn't read that email address. It should look something like name@example.org.
which-one = I see more than one there. Which shall I use?

## The emergency contact

ask-emergency = Who can we call in an emergency if we can't reach you? I need their name and phone number.
ask-emergency-name = And what's the emergency contact's first name and surname?
emergency-needs-name = That sounds good.
ask-emergency-phone = What number can we reach { $name } on?
hint-emergency = Is there someone else we could call, perhaps a grandparent or a neighbour? For example: Firstname Surname, 079 123 45 67.
why-emergency = If something happens and we can't reach you, we need a second person to call.
emergency-same-person = We'll always try you first. As the emergency contact we need another adult, with a number of their own.
emergency-same-phone = That's the number I have for you. For emergencies we need a second one, in case you can't pick up.

## What was understood

got-child = **{ $name }**, how lovely!
got-born = Thank you, I've noted { $date }.
got-days = Wonderful: { $days }.
got-no-needs = Good to know, thank you.
got-needs = Thank you, I've noted it in your words: “{ $needs }”
got-value = Noted: { $value }
got-several = Thank you, here's what I have:
corrected = Of course, I've updated that:

## The summary and the receipt

summary-title = Nearly there! Here's the registration for { $name }:
confirm-summary =
    { $waiting ->
        [yes] Is everything right? Then I'll send it in for the waiting list.
       *[no] Is everything right? Then I'll send it in.
    }
hint-confirm = If it's right as shown, just say “yes”. Otherwise tell me what to change, for example “my email is name@example.org”.
why-confirm = Nothing goes to the playgroup until you say yes, so take all the time you need.
choice-submit = Yes, send it
choice-change-something = Change something
ask-what-to-change = What would you like to change?
receipt =
    Thank you! We've received the registration for { $name }, and its number is **{ $id }**. { $status ->
        [waiting] It's on the waiting list for now, and the playgroup will be in touch if a place opens up.
       *[submitted] The playgroup will confirm the place.
    }
receipt-next-steps = Next, the team looks at the registration and gets back to you. You don't need to do anything until then. If something changes, just let us know.
already-submitted = All done: we already have your registration **{ $id }**.

## Changes and withdrawals

same-child = There's already a registration for { $name } ({ $id }). Would you like to change it, or enrol for the next school year?
choice-change = Change the registration
choice-next-year = Next school year
no-registration = I can't find a current registration from you.
which-registration = Which registration do you mean?
registration-gone = That registration is no longer active, so there's nothing to change.
changes-title = Here's what would change for { $name }:
confirm-changes = Shall I save that?
choice-save = Yes, save
receipt-changed =
    The registration **{ $id }** for { $name } has been updated. { $status ->
        [accepted] The place remains confirmed.
        [waiting] It's on the waiting list.
       *[submitted] The playgroup will confirm the place.
    }
confirm-withdrawal = Shall I withdraw the registration **{ $id }** for { $name }, as of today?
choice-withdraw = Yes, withdraw
receipt-withdrawn = The registration **{ $id }** for { $name } has been withdrawn. All the best to you and your family!

## The offer and a record

age-years = from age { $years }
age-months = from { $months } months
fee-a-month = { $fee } a month
fees-a-month = monthly { $fees }
fee-for-days =
    { $fee } for { $days ->
        [one] 1 day
       *[other] { $days } days
    }
monthly-fee =
    { $discount ->
        [0] { $fee }
       *[other] { $fee } (with a { $discount }% sibling discount)
    }
fact-one-off = In the first year there's a registration fee of { $registration }; from the second year it's { $craft } for craft materials instead.
fact-deposit = { $deposit } for the { $group }: { $fee }, refundable.
group-on-days = { $group } on { $days }
administration = Administration
needs-none = none
sibling-to-verify = already attends (the playgroup will check)
status =
    { $status ->
        [accepted] place confirmed
        [waiting] waiting list
        [declined] declined
        [withdrawn] withdrawn
       *[submitted] received
    }
label-child = Child
label-born = Date of birth
label-days = Group and days
label-start = Start
label-needs = Special needs
label-sibling = Sibling
label-parent = Parent
label-address = Address
label-phone = Phone
label-email = Email
label-emergency = Emergency contact
label-monthly = Monthly fee
label-registration-fee = Registration fee (once)
label-craft-fee = Craft materials (yearly)
label-deposit = { $deposit } (refundable)
which-child-first = Each child gets a registration of their own, and I'll reuse your details. Who shall we start with?
ask-note-value = Just to be sure: shall I note “{ $value }” under { $label }?
needs-given-name = The form needs a given name too. It can wait until you have asked.
which-name = Which is the whole name?

## Through the year

days-from =
    { $open ->
        [yes] asked for from { $date }: { $days }
       *[no] from { $date }: { $days }
    }
leaves-on = until { $date }
label-days-from = From { $date }
days-at-fee =
    { $open ->
        [yes] { $days }, { $fee } a month (to be confirmed)
       *[no] { $days }, { $fee } a month
    }
label-end = Last day
label-remarks = Remarks
label-second = Second contact
deposit = Deposit
ask-remarks = What should the team know, for example who may or may not fetch your child? What you write now is the whole remark.
ask-second = What are the other parent's name, phone number and email address? A second number alone is fine too.
contacts-apply-to = The contact details hold for { $names } too.
registration-closed =
    { $known ->
        [yes] Registration for { $year } opens on { $date }.
       *[no] Registration for { $year } is closed at the moment.
    }
offer-waiting-list = Shall we go on, for the waiting list?
confirm-leaving = Shall I note that the last day for { $name } is **{ $date }**? The place is yours until then.
confirm-staying = Shall I take the notice for { $name } back, and tell the team?
notice-rule = By the notice rule, the place runs until { $date }; the team will look at anything earlier.
choice-leave-on = Leave on { $date }
choice-stay-after-all = Stay after all
receipt-leaving = Noted: the last day for { $name } is **{ $date }**. Until then everything stays as it is.
receipt-days-asked =
    I've asked the team for { $days } from { $date }. { $waiting ->
        [yes] That is on the waiting list.
       *[no] The playgroup will confirm that.
    } Until then, { $name } keeps the present days.
fact-registration-fee = In the first year there's a registration fee of { $registration }.
fact-craft-fee = From the second year there's a yearly { $craft } for craft materials.
no-such-group = I don't know which of our groups you mean by “{ $quote }”.
days-to-book =
    { $kind ->
        [exactly] Please choose { $least } of them.
        [most] Please choose at most { $most } of them.
       *[between] Please choose { $least } to { $most } of them.
    }
fee-a-month-by-term = { $fee } a { $term }
fees-a-month-by-term = each { $term } { $fees }
label-monthly-by-term = Fee a { $term }
days-at-fee-by-term =
    { $open ->
        [yes] { $days }, { $fee } a { $term } (to be confirmed)
       *[no] { $days }, { $fee } a { $term }
    }
term =
    { $count ->
        [1] school year
        [2] semester
        [4] quarter
       *[other] term
    }
