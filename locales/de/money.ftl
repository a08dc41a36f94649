### Rechnungen und Zahlungen.

## Rechnungen

admin-no-iban = Für Rechnungen brauche ich euer Konto. Wer den Server betreut, füllt [billing] in playgroup.toml aus.
usage-bill = Schreib { $slash }bill mit einem Monat, etwa April, oder mit der Nummer einer Rechnung, um sie nochmals zu senden.
bills-none =
    { $free ->
        [yes] { $month } ist beitragsfrei, es gibt nichts zu verrechnen.
       *[no] Für { $month } gibt es nichts mehr zu verrechnen. Schon gesendete Rechnungen: { $billed }
    }
bills-preview =
    { "**" }{ $month }:** Soll ich { $count ->
        [one] eine Rechnung
       *[other] { $count } Rechnungen
    } über total { $total } senden?
bill-letter = **{ $playgroup }: Rechnung { $id }**
    { $purpose }: **{ $amount }**, zahlbar bis { $due }. Den Code kannst du mit deiner Banking-App scannen. Danke!
reminder-letter = **{ $playgroup }: eine freundliche Erinnerung**
    Von der Rechnung { $id } ({ $purpose }) sind seit dem { $due } noch **{ $amount }** offen. Hier ist sie nochmals. Falls du inzwischen bezahlt hast: danke, dann ist das erledigt.
choice-print-bill = { $id } drucken
admin-confirm-resend = Hier ist sie zum Drucken. Soll ich sie der Familie nochmals senden?
remind-nobody = Keine Rechnung ist überfällig.
remind-preview = Soll ich freundlich erinnern, mit der Rechnung? Überfällig: { $count }
admin-ask-amount = Welcher Betrag? Eine Zahl genügt, etwa 130 oder 132.50.
admin-confirm-fee = { $who }: den Monatsbeitrag von { $old } auf **{ $new }** ändern, für alle noch nicht verrechneten Monate?
admin-fee-set = { $who }: Der Monatsbeitrag ist neu { $new } statt { $old }. Der Familie habe ich nichts gesagt.
bill-line =
    { $id }, { $purpose }, { $amount }: { $standing ->
        [paid] bezahlt
        [overdue] **{ $open } überfällig** seit { $due }
       *[open] { $open } offen, fällig am { $due }
    }
bills-open =
    { $any ->
        [yes] Von deinen Rechnungen sind { $amount } offen; { $slash }bills zeigt sie.
       *[no] Alle deine Rechnungen sind bezahlt; { $slash }bills zeigt sie.
    }
bills-you-have-none = Für dich gibt es bisher keine Rechnung.
bills-title = **Deine Rechnungen**
bills-total-open = Offen: **{ $amount }**. Bis eine Zahlung hier erscheint, kann es ein paar Tage dauern.
bill-one-off = Einmalige Beträge
bill-monthly =
    { $discount ->
        [0] Beitrag { $month }
       *[other] Beitrag { $month }, mit { $discount }% Geschwisterrabatt
    }
bill-paid = Bereits bezahlt
bill-total = Zu bezahlen
bill-title = Rechnung { $id }: { $purpose }
bill-dates = Datum: { $date }. Zahlbar bis { $due }.
bill-closing = Herzlichen Dank!
qr-bill-blank = Zahlbar durch (Name/Adresse)
export-bill-columns = Rechnung; Anmeldungen; Monat; Betrag; Bezahlt; Referenz; Datum; Fällig; Währung

## Zahlungen

unpaid-title =
    { $count ->
        [0] Keine Rechnung ist offen.
        [one] **Eine Rechnung ist offen: { $total }**
       *[other] **{ $count } Rechnungen sind offen: { $total }**
    }
unpaid-surplus = **Zu viel bezahlt**
unpaid-unmatched = **Gutschriften, die zu keiner Rechnung passen**
paid-nothing-open = Für { $who } ist nichts offen, das ich buchen könnte.
admin-confirm-paid = **{ $amount }** von { $who } auf { $bills } buchen, als { $id }? Offen wären dann { $open }.
admin-paid = Gebucht als { $id }: { $amount } von { $who } auf { $bills }. Noch offen: { $open }.
paid-too-much = Das sind { $amount } zu viel.
choice-book = Ja, buchen
choice-undo = Rückgängig
choice-yes-void = Ja, stornieren
usage-void = Schreib { $slash }void mit der Nummer einer Rechnung (B-…) oder einer von Hand gebuchten Zahlung (P-…).
void-payment-first = Auf dieser Rechnung ist die Zahlung { $id } gebucht. Bitte storniere zuerst diese.
admin-confirm-void = Soll ich das stornieren?
admin-voided =
    { $bill ->
        [yes] Die Rechnung { $id } ist storniert, ihr Monat lässt sich neu verrechnen. Der Familie habe ich nichts gesagt.
       *[no] Die Zahlung { $id } ist storniert.
    }
payments-title =
    { $changes ->
        [yes] **Gebuchte Gutschriften in der Datei: { $count }**
       *[no] **Gebuchte Gutschriften in der Datei: { $count }.** Nichts davon ist neu.
    }
payment-standing =
    { $standing ->
        [reversal] eine Rückbuchung
        [unmatched] passt zu keiner Rechnung
        [known] schon gezählt
        [part] Teilzahlung, { $rest } noch offen
        [surplus] { $rest } zu viel
       *[paid] bezahlt
    }
payments-other-account = Diese Datei gehört zum Konto { $account }, das nicht eures ist, darum wird nichts daraus gebucht. Falls doch, trage es als `account` unter [billing] in playgroup.toml ein.
payments-booked = Die Zahlungen sind gebucht.
admin-confirm-fee-by-term = { $who }: den Beitrag von { $old } auf **{ $new }** ändern, für alles noch nicht Verrechnete?
admin-fee-set-by-term = { $who }: Der Beitrag ist neu { $new } statt { $old }. Der Familie habe ich nichts gesagt.
bill-share = { $some } von { $all } Monaten
