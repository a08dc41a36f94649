### Bills and payments.

## Bills

admin-no-iban = To send bills I need your account. Whoever runs the server fills in [billing] in playgroup.toml.
usage-bill = Send { $slash }bill with a month, such as April, or with a bill's number to send that again.
bills-none =
    { $free ->
        [yes] { $month } is free of fees, so there is nothing to bill.
       *[no] There is nothing more to bill for { $month }. Bills already sent: { $billed }
    }
bills-preview =
    { "**" }{ $month }:** shall I send { $count ->
        [one] one bill
       *[other] { $count } bills
    }, for { $total } in all?
bill-letter = **{ $playgroup }: bill { $id }**
    { $purpose }: **{ $amount }**, payable by { $due }. You can scan the code with your banking app. Thank you!
reminder-letter = **{ $playgroup }: a friendly reminder**
    Of bill { $id } ({ $purpose }), **{ $amount }** has been open since { $due }. Here it is again. If you have paid in the meantime, thank you, and please ignore this.
choice-print-bill = Print { $id }
admin-confirm-resend = Here it is to print. Shall I send it to the family again?
remind-nobody = No bill is overdue.
remind-preview = Shall I send a friendly reminder, with the bill? Overdue: { $count }
admin-ask-amount = What amount? A plain number will do, such as 130 or 132.50.
admin-confirm-fee = { $who }: change the monthly fee from { $old } to **{ $new }**, for all months not yet billed?
admin-fee-set = { $who }: the monthly fee is now { $new } instead of { $old }. I haven't told the family.
bill-line =
    { $id }, { $purpose }, { $amount }: { $standing ->
        [paid] paid
        [overdue] **{ $open } overdue** since { $due }
       *[open] { $open } open, due on { $due }
    }
bills-open =
    { $any ->
        [yes] Of your bills, { $amount } is open; { $slash }bills shows them.
       *[no] All your bills are paid; { $slash }bills shows them.
    }
bills-you-have-none = There is no bill for you so far.
bills-title = **Your bills**
bills-total-open = Open: **{ $amount }**. A payment may take a few days to show here.
bill-one-off = One-off fees
bill-monthly =
    { $discount ->
        [0] fee for { $month }
       *[other] fee for { $month }, less { $discount }% for a sibling
    }
bill-paid = Already paid
bill-total = To pay
bill-title = Bill { $id }: { $purpose }
bill-dates = Date: { $date }. Payable by { $due }.
bill-closing = Thank you!
qr-bill-blank = Payable by (name/address)
export-bill-columns = Bill; Registrations; Month; Amount; Paid; Reference; Date; Due; Currency

## Payments

unpaid-title =
    { $count ->
        [0] No bill is open.
        [one] **One bill is open: { $total }**
       *[other] **{ $count } bills are open: { $total }**
    }
unpaid-surplus = **Paid too much**
unpaid-unmatched = **Credits that match no bill**
paid-nothing-open = For { $who } there is nothing open to book.
admin-confirm-paid = Book **{ $amount }** from { $who } on { $bills }, as { $id }? Then { $open } would be open.
admin-paid = Booked as { $id }: { $amount } from { $who } on { $bills }. Still open: { $open }.
paid-too-much = That is { $amount } too much.
choice-book = Yes, book it
choice-undo = Undo
choice-yes-void = Yes, void it
usage-void = Send { $slash }void with the number of a bill (B-…) or of a payment booked by hand (P-…).
void-payment-first = The payment { $id } is booked on that bill. Please cancel it first.
admin-confirm-void = Void this?
admin-voided =
    { $bill ->
        [yes] The bill { $id } is cancelled, and its month can be billed anew. I haven't told the family.
       *[no] The payment { $id } is cancelled.
    }
payments-title =
    { $changes ->
        [yes] **Booked credits in the file: { $count }**
       *[no] **Booked credits in the file: { $count }.** Nothing in it is new.
    }
payment-standing =
    { $standing ->
        [reversal] a reversal
        [unmatched] matches no bill
        [known] counted before
        [part] a part, { $rest } still open
        [surplus] { $rest } too much
       *[paid] paid
    }
payments-other-account = This file is of the account { $account }, which is not yours, so nothing is booked from it. If it is yours, set it as `account` under [billing] in playgroup.toml.
payments-booked = The payments are booked.
admin-confirm-fee-by-term = { $who }: change the fee from { $old } to **{ $new }**, for all terms not yet billed?
admin-fee-set-by-term = { $who }: the fee is now { $new } instead of { $old }. I haven't told the family.
bill-share = { $some } of { $all } months
