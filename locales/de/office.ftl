### Das Büro der Spielgruppe: Admin-Befehle, Meldungen, Entscheide, Übergaben und Dokumente.

## Befehle

help-admins = **Für Admins**
command-registrations = Anmeldungen auflisten oder nach Nummer, Name oder Status suchen
command-accept = einen Platz bestätigen, mit der Anmeldenummer
command-waitlist = ein Kind auf die Warteliste setzen, mit der Anmeldenummer
command-decline = eine Anmeldung ablehnen, mit ihrer Nummer
command-add = eine Anmeldung für Eltern erfassen
command-edit = eine Anmeldung bearbeiten, mit ihrer Nummer
command-erase = eine Anmeldung endgültig löschen, mit ihrer Nummer
command-export = alle Anmeldungen als Datei holen: xlsx, csv oder json
command-stats = belegte Plätze und Pendenzen zeigen
command-broadcast = an Familien schreiben: eine Gruppe oder «alle», dann der Text
command-questions = Fragen zeigen, die ich nicht beantworten konnte
command-reply = jemandem antworten: die Nummer des Gesprächs, dann der Text
command-release = ein Gespräch an mich zurückgeben, mit seiner Nummer
admins-only = Dieser Befehl ist für die Admins der Spielgruppe.
admin-not-here = Hier lesen andere mit. Nutze Admin-Befehle bitte im privaten Chat mit mir oder im Admin-Chat.

## Anmeldungen

admin-add = Erfassen wir eine Anmeldung für Eltern. Beantworte die Fragen an ihrer Stelle.
filed-for-parent = Gespeichert: Anmeldung **{ $id }**.
admin-none-found = Ich habe keine passende Anmeldung gefunden.
admin-list = Das sind { $shown } von { $count } Anmeldungen. Die Details bekommst du mit { $slash }registrations und der Nummer.
admin-unchanged = Nichts geändert: Die Anmeldung hat diesen Status schon.
admin-confirm-revive = Die Anmeldung { $id } wurde zurückgezogen. Wieder aufnehmen?
admin-confirm-overbook = Das ist schon voll: { $days }. Den Platz trotzdem bestätigen?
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
admin-broadcast-usage = Schreib { $slash }broadcast, dann für wen es ist ({ $groups }), dann deinen Text.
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
        [withdrawn] **Anmeldung { $id } zurückgezogen**
       *[submitted] **Neue Anmeldung { $id }**
    }
notice-others-wait = Für diesen Platz steht eine andere Familie auf der Warteliste.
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
    Unbeantwortete Fragen: { $questions }
    Gespräche beim Team: { $tickets }
    Nicht zugestellte Nachrichten: { $undelivered }
admin-questions =
    { $count ->
        [0] Es gibt keine unbeantworteten Fragen.
        [one] Eine Frage konnte ich nicht beantworten:
       *[other] Diese { $count } Fragen konnte ich nicht beantworten:
    }
choice-clear = Liste leeren
admin-export-usage = Ich exportiere als xlsx, csv oder json. Ohne Angabe bekommst du xlsx.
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
handover-notice = **Gespräch #{ $number }:** { $who } möchte mit jemandem sprechen, auf { $language ->
        [en] Englisch
       *[de] Deutsch
    }.
    Antworten: { $slash }reply { $number } und dein Text
    An mich zurückgeben: { $slash }release { $number }
handover-usage =
    Schreib { $slash }reply mit der Nummer des Gesprächs und deinem Text, oder { $slash }release mit der Nummer. { $count ->
        [0] Zurzeit ist keines offen.
       *[other] Zurzeit offen: { $open }.
    }
handover-sent = Deine Antwort an #{ $number } ist unterwegs.
handover-closed = Gespräch #{ $number } ist beendet, ich habe wieder übernommen.

## Dokumente: Titel zwischen Strichpunkten, in fester Reihenfolge

export-columns = Nummer; Status; Eingang; Kind; Geburtsdatum; Besondere Bedürfnisse; Gruppe und Tage; Start; Elternteil; Strasse; PLZ; Ort; Telefon; E-Mail; Notfallkontakt; Notfalltelefon; Monatsbeitrag; Anmeldegebühr; Bastelmaterial; Depot; Geschwisterrabatt (%); Sprache
qr-bill-titles = Empfangsschein; Zahlteil; Konto / Zahlbar an; Referenz; Zusätzliche Informationen; Zahlbar durch; Währung; Betrag; Annahmestelle
