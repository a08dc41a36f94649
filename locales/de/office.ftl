### Das Büro der Spielgruppe: Admin-Befehle, Meldungen, Entscheide, Übergaben und Dokumente.

## Befehle

help-admins = **Für das Team**
command-registrations = Anmeldungen auflisten oder nach Nummer, Name oder Status suchen
command-accept = Plätze bestätigen, mit den Anmeldenummern
command-waitlist = ein Kind auf die Warteliste setzen, mit der Anmeldenummer
command-decline = eine Anmeldung ablehnen: ihre Nummer, dann allenfalls der Grund
command-add = eine Anmeldung für Eltern erfassen
command-edit = eine Anmeldung bearbeiten, mit ihrer Nummer
command-erase = eine Anmeldung endgültig löschen, mit ihrer Nummer
command-export = alle Anmeldungen als Datei holen: xlsx, csv oder json
command-stats = belegte Plätze und Pendenzen zeigen
command-broadcast = vielen Familien schreiben: wem, dann der Text
command-questions = Fragen zeigen, die ich nicht beantworten konnte
command-reply = ein Ticket beantworten: seine Nummer, dann der Text
command-release = ein Ticket schliessen, mit seiner Nummer
command-office = das Büro-Menü öffnen
command-inbox = Nachrichten zeigen, die auf eine Antwort warten
command-tell = einer Familie schreiben: die Anmeldenummer, dann der Text
command-answers = Antworten, die ich selbst gebe, zeigen, ändern und ergänzen
command-block = jemanden sperren, mit der Nummer eines Tickets
command-unblock = eine Sperre aufheben
command-list = wer an einem Tag kommt; mit «pdf» zum Drucken
command-waiting = die Warteliste der Reihe nach zeigen
command-places = die Zahl der Plätze zeigen oder festlegen
command-open = die Anmeldung für ein Schuljahr öffnen
command-close = die Anmeldung für ein Schuljahr schliessen
command-renew = die Familien nach dem nächsten Jahr fragen und die Antworten sehen
command-import = eine Tabelle oder eine Bankdatei einlesen
command-invite = eine Familie oder einen zweiten Elternteil in den Chat einladen
command-bill = die Rechnungen eines Monats senden, oder eine nochmals
command-unpaid = offene Beträge zeigen
command-remind = an überfällige Rechnungen erinnern
command-paid = eine Zahlung buchen: die Anmeldenummer, dann allenfalls der Betrag
command-fee = für ein Kind einen anderen Monatsbeitrag festlegen
command-void = eine Rechnung oder eine von Hand gebuchte Zahlung stornieren
command-absent = eine Abwesenheit melden
command-bills = deine Rechnungen zeigen
command-join = mit dem Code einer Einladung beitreten
command-nextyear = ein Kind fürs nächste Schuljahr anmelden
admins-only = Dieser Befehl ist für die Admins.
admin-not-here = Hier lesen andere mit. Nutze Admin-Befehle bitte im privaten Chat mit mir oder im Admin-Chat.

## Anmeldungen

admin-add = Erfassen wir eine Anmeldung für Eltern. Beantworte die Fragen an ihrer Stelle.
filed-for-parent = Gespeichert: Anmeldung **{ $id }**.
admin-none-found = Ich habe keine passende Anmeldung gefunden.
admin-list = Das sind { $shown } von { $count } Anmeldungen. Die Details bekommst du mit { $slash }registrations und der Nummer.
admin-unchanged = Nichts geändert: Die Anmeldung hat diesen Status schon.
admin-confirm-revive = Die Anmeldung { $id } wurde zurückgezogen.
admin-confirm-overbook = Für { $id } ist das schon voll: { $days }.
admin-decided =
    { $told ->
        [yes] Die Nachricht an die Familie ist unterwegs.
       *[no] Diese Familie erreiche ich weder im Chat noch per E-Mail. Bitte ruf sie an: { $phone }.
    }
admin-confirm-erase = Die Anmeldung **{ $id }** für { $name } endgültig löschen? Das lässt sich nicht rückgängig machen, und ich informiere die Familie nicht.
admin-erased = Die Anmeldung { $id } ist gelöscht.
choice-accept = Platz bestätigen
choice-waitlist = Warteliste
choice-decline = Ablehnen
choice-edit = Bearbeiten

## An die Eltern

decision =
    { $status ->
        [accepted]
            Gute Nachricht: { $name } hat einen Platz bei uns! 🎉
            { "**" }{ $days }**, ab dem { $start } (Anmeldung { $id }). Wir freuen uns!
        [waiting] Im Moment können wir noch keinen Platz anbieten, darum steht { $name } auf der Warteliste: { $days } (Anmeldung { $id }). Wir melden uns, wenn einer frei wird.
       *[declined] Es tut uns sehr leid, wir können für { $name } keinen Platz anbieten (Anmeldung { $id }). Melde dich gern, wenn du Fragen hast.
    }
decision-bill = Im Anhang findest du die QR-Rechnung für die einmaligen Beträge von **{ $amount }**. Den Code kannst du mit deiner Banking-App scannen.
broadcast-title = **Mitteilung der { $playgroup }**
admin-broadcast-preview =
    { $count ->
        [0] Das würde zurzeit keine Familie erreichen:
        [one] Soll ich das an eine Familie senden?
       *[other] Soll ich das an { $count } Familien senden?
    }
admin-broadcast-sent =
    Unterwegs an { $count ->
        [one] eine Familie
       *[other] { $count } Familien
    }{ $missed ->
        [0] .
       *[other] . Diese kann ich nicht erreichen: { $ids }.
    }
choice-send = Ja, senden

## Meldungen

notice =
    { $kind ->
        [waiting] **Neue Anmeldung { $id }, für die Warteliste**
        [changed] **Anmeldung { $id } geändert**
        [leaves] **Anmeldung { $id } gekündigt**
        [withdrawn] **Anmeldung { $id } zurückgezogen**
       *[submitted] **Neue Anmeldung { $id }**
    }
notice-erased = **Anmeldung { $id } gelöscht**
notice-erased-why = Die Familie hat das gewünscht. Bitte lösche auch allfällige Kopien.
test-notice = Das ist ein Test von Lotse. Meldungen zu Anmeldungen kommen künftig hier an.
undelivered =
    ⚠️ { $about ->
        [none] Eine Nachricht an { $to } konnte nicht zugestellt werden.
       *[other] { $family ->
            [yes] Die Familie der Anmeldung { $about } hat eine Nachricht per { $to } nicht erhalten. Bitte ruf sie an; die Nummer steht in der Anmeldung.
           *[no] Eine Nachricht an { $to } zur Anmeldung { $about } konnte nicht zugestellt werden.
        }
    }

## Übersichten

stats-year = **Schuljahr { $year }**
    Offen: { $open } · bestätigt: { $accepted } · Warteliste: { $waiting }
stats-day =
    { $group }, { $day }: { $waiting ->
        [0] { $taken } belegt
       *[other] { $taken } belegt, { $waiting } auf der Warteliste
    }
stats-desk =
    Offene Tickets: { $tickets }
    Unbeantwortete Fragen: { $questions }
    Nicht zugestellte Nachrichten: { $undelivered }
admin-questions =
    { $count ->
        [0] Es gibt keine unbeantworteten Fragen.
        [one] Eine Frage konnte ich nicht beantworten:
       *[other] Diese { $count } Fragen konnte ich nicht beantworten:
    }
choice-clear = Liste leeren
export-withdrawn = Bevor dein Export verschickt war, wurde eine Anmeldung gelöscht, darum habe ich die Datei zurückbehalten. Bitte fordere ihn nochmals an.
admin-exported =
    Hier ist der Export mit { $count ->
        [one] einer Anmeldung
       *[other] { $count } Anmeldungen
    }.

## Ein Mensch übernimmt

no-human = Ich kann im Moment leider niemanden in diesen Chat holen. Bitte melde dich direkt.
handover-begins = Ich habe das Team gerufen. Was du jetzt schreibst, leite ich weiter, und die Antwort erscheint hier; das kann etwas dauern. Mit { $slash }cancel kommst du zu mir zurück.
handover-relayed = An das Team weitergeleitet.
handover-ends = Das Gespräch mit dem Team ist beendet, jetzt bin ich wieder für dich da.
handover-timed-out = Es war eine Weile still, darum übernehme ich wieder. Du kannst jederzeit erneut nach jemandem fragen.

## Dokumente: Titel zwischen Strichpunkten, in fester Reihenfolge

export-columns = Nummer; Status; Eingang; Kind; Geburtsdatum; Besondere Bedürfnisse; Gruppe und Tage; Start; Elternteil; Strasse; PLZ; Ort; Telefon; E-Mail; Notfallkontakt; Notfalltelefon; Monatsbeitrag; Anmeldegebühr; Bastelmaterial; Depot; Geschwisterrabatt (%); Sprache
qr-bill-titles = Empfangsschein; Zahlteil; Konto / Zahlbar an; Referenz; Zusätzliche Informationen; Zahlbar durch; Währung; Betrag; Annahmestelle

## Befehle und das Menü

button-inbox = Posteingang
button-accept = Entscheiden
button-list = Wer kommt?
button-registrations = Alle Kinder
button-tell = An eine Familie
button-broadcast = An viele
button-add = Kind erfassen
button-edit = Angaben ändern
button-invite = Einladungen
button-answers = Meine Antworten
button-export = Tabelle
button-stats = Übersicht
button-waiting = Warteliste
button-places = Plätze
button-open = Jahr öffnen
button-close = Jahr schliessen
button-renew = Nächstes Jahr
button-import = Datei einlesen
button-bill = Rechnungen
button-unpaid = Offene Beträge
button-remind = Erinnern
button-paid = Zahlung buchen
button-fee = Anderer Beitrag
button-help = Alle Befehle
page-home = Zurück
page-families = Familien
page-year = Schuljahr
page-money = Geld
office-home =
    { "**" }Das Büro**
    { $playgroup ->
        [yes] Offene Tickets: { $tickets } · zu entscheiden: { $undecided }
            Tipp auf einen Knopf oder schreib einfach, etwa «Wer kommt morgen?»
       *[no] Offene Tickets: { $tickets }
    }
leader-home = Du siehst, wer in deine Gruppe kommt, und bekommst hier ihre Abwesenheiten. Tipp auf den Knopf oder schreib einfach, etwa «Wer kommt morgen?»
the-team = Das Team

## Entscheide

admin-or-name = Du kannst auch einen Namen oder eine Nummer schicken.
admin-no-such-number = Eine Anmeldung { $number } gibt es nicht, darum habe ich nichts gemacht.
admin-confirm-take-place = { $name } ({ $id }) hat einen bestätigten Platz und würde ihn verlieren.
admin-confirm-decision =
    { $status ->
        [accepted] Bestätigen und die Familie informieren?
        [waiting] Auf die Warteliste setzen und die Familie informieren?
       *[declined] Ablehnen und die Familie informieren?
    }
choice-yes-accept = Ja, bestätigen
choice-yes-waitlist = Ja, Warteliste
choice-yes-decline = Ja, ablehnen
choice-write = Familie schreiben
choice-next-in-line = Nächstes Kind ansehen
choice-remove = Entfernen
decision-on-days =
    { $status ->
        [accepted] Gute Nachricht: Ab dem { $start } hat { $name } diese Tage: **{ $days }**.
        [waiting] { $days } ab dem { $start } können wir noch nicht anbieten, darum steht das auf der Warteliste. { $name } behält die bisherigen Tage.
       *[declined] Es tut uns leid, { $days } ab dem { $start } können wir nicht anbieten. { $name } behält die bisherigen Tage.
    }
notice-next-child = Ein Platz wird frei. Zuoberst auf der Warteliste: **{ $id }** { $name }
notice-looks-like = ⚠️ Das sieht aus wie das Kind der Anmeldung { $id }, aus einer anderen Familie. Falls ja, lehne diese ab und lade den Elternteil zu jener ein.
notice-too-early = ⚠️ Das ist früher, als die Kündigungsfrist erlaubt: { $date }.
card-absences = Abwesend: { $days }
usage-export = Ich exportiere als xlsx, csv oder json; ohne Angabe bekommst du xlsx. Die Rechnungen holst du mit { $slash }export rechnungen.
admin-exported-bills = Hier ist der Export. Rechnungen darin: { $count }

## Listen, Plätze und Mitteilungen

usage-list = Schreib { $slash }list mit einem Wochentag oder Datum, wenn du magst mit Gruppe und «pdf». Ohne Angabe zeigt es den nächsten Tag.
list-age = { $years } J. { $months } M.
list-absent = ABWESEND
list-birthday = Geburtstag
list-to-know = Zu beachten
list-count =
    { $absent ->
        [0] Es kommen: { $coming }
       *[other] Es kommen: { $coming } · abwesend: { $absent }
    }
list-not-yours = Du siehst nur die Listen deiner eigenen Gruppe.
choice-print = PDF zum Drucken
no-playgroup-on =
    { $closed ->
        [yes] Am { $day } ist die Spielgruppe geschlossen.
       *[no] Am { $day } ist keine Spielgruppe.
    }
playgroup-on = Am { $day }: { $groups }.
holidays-unknown = Die Feriendaten habe ich nicht; das gilt also, sofern keine Ferien und kein Feiertag ist.
closures-title = An diesen Tagen ist die Spielgruppe geschlossen:
notice-answer = Eine Kündigung von heute gilt auf den { $date }.
places-answer =
    { $free ->
        [yes] { $year } hat es noch Platz: { $days }.
       *[no] { $year } ist das voll, mit Warteliste: { $days }.
    }
usage-places = Die Plätze legst du mit { $slash }places und der Zahl fest; davor kannst du Gruppe, Wochentag und Schuljahr angeben.
choice-set-places = Festlegen: { $group }
admin-ask-places = { $which }: Wie viele Plätze pro Tag?
admin-confirm-places = { $which }: die Plätze pro Tag auf { $places } setzen?
admin-places-set = { $which }: Plätze pro Tag neu { $places }.
gate-open = **{ $year }:** Die Anmeldung ist offen
gate-closed = **{ $year }:** Die Anmeldung ist geschlossen
gate-closed-until = **{ $year }:** Die Anmeldung ist geschlossen und öffnet am { $date }
admin-which-year =
    { $opens ->
        [yes] Für welches Schuljahr soll ich die Anmeldung öffnen?
       *[no] Für welches Schuljahr soll ich die Anmeldung schliessen?
    }
usage-close = Schreib { $slash }close mit dem Schuljahr, wenn du magst mit dem Tag, an dem es wieder öffnet: { $slash }close 2027/28 1. März.
admin-confirm-gate = Soll ich das so einstellen?
admin-gate-set =
    { $closed ->
        [yes] Eltern wird die Warteliste angeboten. Kinder darauf: { $waiting }
       *[no] Kinder auf der Warteliste, die ihren Vorrang behalten: { $waiting }
    }
waiting-title = **Warteliste { $year }**
waiting-nobody = Auf der Warteliste steht niemand.
waiting-line = { "**" }{ $id }** { $name } · { $days } · seit { $since }{ $first ->
        [yes] { " " }· mit Vorrang
       *[no] { "" }
    }{ $room ->
        [yes] { " " }· **Platz frei**
       *[no] { "" }
    }
not-waiting = Du stehst nicht auf der Warteliste:
admin-all-decided = Es gibt nichts zu entscheiden.
waiting-position = { $name } steht für diese Tage auf Platz { $position } der Warteliste.
usage-broadcast = Für wen ist es? Es geht auch in einem Zug: { $slash }broadcast, dann «alle», eine Gruppe, ein Wochentag, ein Datum, «Warteliste» oder ein Schuljahr, dann dein Text.
audience-all = Alle Familien
audience-year = Schuljahr { $year }

## Abwesenheiten

absence-which-child = Wer fehlt?
absence-which-days = An welchen Tagen fehlt { $name }? Wähle einen oder schreib mir die Tage.
absence-on-file = Schon notiert für { $name }: { $days }
choice-present = Kommt doch: { $days }
choice-only-tell = Nur dem Team sagen
choice-other-days = Andere Tage
absence-confirm = Soll ich { $name } als abwesend eintragen und es dem Team sagen? **{ $days }**
two-matters = Eins nach dem anderen, zuerst die Abwesenheit.
second-matter = Du hast auch geschrieben: «{ $words }»
absence-no-session = { $name } hat dann ohnehin keine Spielgruppe.
absence-noted =
    Als abwesend eingetragen: { $name }, { $days }. { $told ->
        [yes] Danke für die Nachricht, das Team weiss Bescheid.
       *[no] Danke. Bitte sag es auch der Leitung.
    }
absence-notice = **Abwesenheit, { $id }**
absence-back-notice = **Kommt doch, { $id }**
absence-taken-back = Schön! Ich habe dem Team gesagt, dass { $name } doch kommt.

## Das nächste Schuljahr

renewal-question =
    { $waiting ->
        [yes] Möchtest du für { $name } im Schuljahr { $year } weiterhin einen Platz? Gewünscht war { $days }; das kannst du im nächsten Schritt ändern.
       *[no] Bleibt { $name } im Schuljahr { $year } bei uns? Bisher ist es { $days }; das kannst du im nächsten Schritt ändern.
    }
choice-stays = Ja, gern
choice-does-not-stay = Nein, danke
choice-ask-again = Ohne Antwort: nochmals fragen
renewal-title = **Verlängerung für { $year }**
renewal-line =
    { $answer ->
        [yes] Ja
        [no] Nein
        [silent] Keine Antwort
       *[unasked] Noch nicht gefragt
    } ({ $count }): { $names }
renewal-nobody = Kein bestätigtes oder wartendes Kind ist jung genug für ein weiteres Jahr.
renewal-preview =
    { $count ->
        [one] Soll ich eine Familie fragen? So lautet die Frage:
       *[other] Soll ich { $count } Familien fragen? So etwa lautet die Frage:
    }
renewal-by-mail = Bitte gib uns Bescheid:
renewal-done = Das nächste Jahr ist schon angemeldet. Ändern kannst du es mit { $slash }change.
renewal-declined = Danke für die Antwort. Für { $name } läuft dieses Schuljahr weiter wie bisher.
export-columns-more = Schuljahr; Letzter Tag; Bemerkungen; Zweiter Elternteil; Zweites Telefon; Zweite E-Mail
reload-failed = **Eine geänderte Datei lässt sich nicht lesen**
    Ich arbeite mit der letzten guten Fassung weiter, könnte mit dieser aber nicht neu starten. { $error }
absence-confirm-back = Soll ich dem Team sagen, dass { $name } doch kommt? **{ $days }**
broadcast-for = Für die Familien von: { $audience }
broadcast-nobody = { $audience }: Da gibt es keine Familie, der ich schreiben könnte.
notice-erased-bills = Noch offen, jetzt ohne Namen: { $bills }. Eine Zahlung kannst du mit der Nummer der Rechnung buchen.
