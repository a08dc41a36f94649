### Moving in: files, spreadsheets and invitations.

## Files

usage-import = Just send me the file here: a list of children as XLSX or CSV, or your bank's camt.053 or camt.054 file. I show you what I would do, and wait for your yes. Afterwards, { $slash }invite brings the families into the chat.
file-unreadable =
    { $why ->
        [not-fetched] I couldn't get that file. Please send it again.
        [too-large] That file is larger than the { $most } MB that I can take.
        [too-much] That file holds too much: I read up to { $rows } rows, 200 columns and 40 MB unpacked. Please copy the list alone into a new one.
        [has-entities] That file defines XML entities, which no bank's file or workbook does, so I haven't read it.
        [no-camt] That is no whole camt.053 or camt.054 file. Please download it from your bank again.
        [open-quote] In row { $line } a quotation mark is never closed. Please take it out.
       *[other-kind] I can't read that kind of file. Please save a list as XLSX or CSV, without a password; unpack a bank's ZIP file first.
    }
admin-go-ahead = Shall I go ahead?
choice-import = Yes, import

## The report

import-title =
    { $done ->
        [yes] **Imported.** Children: { $count }, families: { $families }. Nobody has been sent a message.
       *[no] **To import.** Children: { $count }, families: { $families }. Nobody would be sent a message.
    }
import-refused =
    Nothing has been imported. { $count ->
        [one] Please mend this, and try again:
       *[other] Please mend these { $count } rows, and try again:
    }
import-born = born { $date }
import-row = row { $row }
import-skipped = There already, and skipped ({ $count }): { $items }
import-unused = Columns that I did not use ({ $count }): { $items }
import-passed-over = With no child in them, and passed over ({ $count }): { $items }
import-empty = The file is empty.
import-no-column =
    I found no column for { $what ->
        [child] the child's name, such as “Child”, or “First name” and “Surname”
        [born] “Date of birth”
        [days] “Days”, or one for each weekday
        [parent] “Parent”
       *[contact] “Phone” or “Email”
    }. I took row { $row } for the titles: { $titles }
import-missing =
    { $what ->
        [child] The child's first name and surname are needed.
        [born] The date of birth is missing.
        [days] No day is given.
        [parent] A parent's name is missing.
       *[contact] A parent's phone number or mail address is needed.
    }
import-bad-cell =
    “{ $text }” under { $column } { $cause ->
        [date] is no date; write it as 14.03.2023.
        [ambiguous] could have the day or the month first; write it as 14.03.2023.
        [age] is no date of birth of a playgroup's child.
        [name] is no name.
        [phone] is no phone number; write it as 079 123 45 67, or with + and the country code.
        [email] is no mail address.
        [postal-code] is no postal code of 4 digits.
        [days] names something other than weekdays and groups; write it as “Mon, Wed”.
        [cross] is neither a cross nor a group.
        [amount] is no amount; write it as 132.50.
       *[long] is longer than 8,000 characters.
    }
import-not-offered = That group doesn't meet on { $day }.
import-which-group = On { $day } there is more than one group. Add a column “Group”, or write the group beside the day.
import-which-days = The days for the { $group } are missing.
import-overlap = On { $day } two groups are booked that meet at the same time.

## Invitations

usage-invite = Families who are not in the chat yet: { $count }. Pick one, or send { $slash }invite with any registration's number, also for a second parent.
choice-invite-all = Mail them all
admin-no-mail = No mail server is set up, so please pass each invitation on yourself.
admin-confirm-invite = Shall I mail the invitations? Families with a mail address: { $count }; without: { $missed }.
admin-invitation = The invitation for { $who }. Whoever uses it sees the family's details, so give it to that parent alone:
invitation = You can now reach { $playgroup } by chat, for absences, questions and bills. Open the chat and send the line with the code. It works once, until { $until }.
usage-join = Send { $slash }join with the code from your invitation. The team can give you one.
wrong-code = That code doesn't work. It may be mistyped, used or more than 30 days old; the team can give you a new one.
too-many-codes = That was { $most } wrong codes today. Please try again tomorrow.
joined = Welcome to { $playgroup }! Here you can report absences, ask questions and write to the team, in your own words.
joined-notice = **A parent has joined the chat: { $id }**
joined-too = Another parent has joined the chat for { $name }, by the team's invitation. If you weren't expecting that, please tell the team.
complete-record = A few details are still missing.
complete-sibling = For { $name }, a detail is still missing too. Shall we add it now?

## What a spreadsheet may say. Both languages count, and * stands for the rest of a word

column-emergency = emergency*, backup
column-second = second, 2nd, other parent, partner, parent 2, guardian 2
column-mother = mother*, mum, mom
column-father = father*, dad
column-parent = parent*, guardian*, contact, carer, family
column-child = child*, kid, pupil
column-unused = submitted, registration fee, deposit, discount, craft, paid, place of birth, insurance, doctor, photo*, nationality, gender, sibling*
column-born = birth*, born, dob, d o b
column-email = mail*
column-phone = phone*, mobile, cell, tel, contact number, emergency number
column-needs = allerg*, needs, health, medic*, diet*
column-remarks = remark*, note, notes, comment*, pick up, pickup, info
column-school-year = school year
column-start = start*, since, from, joined, entry
column-end = last day, end, until, leaves, leaving
column-monthly = monthly*, a month, per month
column-status = status
column-language = language
column-street = street*, address*
column-postal-code = postal*, postcode, post code, zip*
column-town = town, city, place, village
column-house-number = no, number, house*
column-days = days, day, weekday*, group*, playgroup, attends, session*
column-given = first name*, firstname, given*, forename*, first
column-surname = surname, last name, lastname, family name
column-name = name, names
import-yes = x, yes, y, 1, true, ✓, ✔, ✗, xx
import-no = no, n, 0, false, none, n/a, nil
import-glue = and, on, in, the, morning, mornings, afternoon, afternoons, am, pm, group
import-range = -, to
import-totals = total, totals, sum, count
import-day-count = In the { $group }, { $least } to { $most } days a week can be booked.
