### Der Posteingang: Tickets, Sperren und gemerkte Antworten.

## Weiterleiten

ask-pass-on = Soll ich das dem Team weiterleiten?
choice-pass-on = Ja, weiterleiten
choice-no-thanks = Nein, danke
tell-the-team-directly = Von hier aus kann ich das dem Team nicht weiterleiten. Bitte melde dich direkt.
no-team = Hier gibt es leider niemanden, dem ich etwas weiterleiten kann.
no-answer = Das weiss ich leider nicht.
ticket-opened = Ich habe es dem Team weitergeleitet (Ticket #{ $number }). Eine Antwort kommt hierher.
ticket-also-noted = Ich habe es auch bei den Bemerkungen zu deinem Kind notiert.
ticket-in-remarks = Es steht jetzt in den Bemerkungen und auf den Listen.
ticket-notice =
    { $answer ->
        [yes] **Eine Antwort auf deine Nachricht**
       *[no] **Eine Nachricht ans Team**
    }
ticket-stays-open = Deine Nachricht bleibt beim Team, und die Antwort kommt hierher.
handover-title = **Jemand möchte mit einem Menschen sprechen**
handover-who =
    { $who }, auf { $language ->
        [en] Englisch
       *[de] Deutsch
    }. Ich leite alles weiter, bis das Ticket geschlossen ist.
handover-over =
    { $open ->
        [yes] Ich habe den Chat wieder übernommen. Das Ticket bleibt offen, bis du antwortest oder es schliesst.
       *[no] ist geschlossen, ich habe den Chat wieder übernommen.
    }
reply-to = Du hast geschrieben: «{ $words }»
tell-may-answer = Du kannst gleich hier antworten.

## Der Posteingang

inbox-title =
    { $count ->
        [0] Kein Ticket ist offen.
        [one] **Ein Ticket ist offen**
       *[other] **{ $count } Tickets sind offen**
    }
inbox-reminder = **Wartet noch auf eine Antwort ({ $count }):** { $numbers }
inbox-wants-person = Möchte mit jemandem sprechen.
inbox-note =
    { $team ->
        [yes] Das Team, { $time }:
       *[no] { $time }:
    }
choice-ticket = Ticket #{ $number }
choice-reply = Antworten
choice-close = Schliessen
choice-block = Sperren
choice-yes-close = Ja, schliessen
choice-yes-block = Ja, sperren
usage-reply = Schreib { $slash }reply mit der Nummer des Tickets und deinem Text, oder { $slash }release mit der Nummer, um es zu schliessen.
admin-ask-text = An: { $to }
    Was soll ich schreiben?
admin-confirm-text = Soll ich das an { $to } senden?
admin-confirm-close = Dieses Ticket ohne Antwort schliessen?
ticket-answered = Deine Antwort auf #{ $number } ist unterwegs an { $to }.
ticket-closed = Ticket #{ $number } ist geschlossen.
usage-block = Um jemanden zu sperren, schreib { $slash }block mit der Nummer des Tickets.
blocked-count = Zurzeit gesperrt: { $count }
choice-unblock = { $who } entsperren
block-not-admins = Admins lassen sich nicht sperren.
admin-confirm-block = { $who } sperren? Ich würde dann alles von dieser Person ignorieren.
blocked = { $who } ist gesperrt, ich ignoriere alles von dieser Person. Rückgängig: { $slash }unblock { $user }
unblocked = { $who } kann wieder schreiben.

## Gemerkte Antworten

ask-keep-answer = Soll ich diese Antwort künftig selbst geben, wenn Eltern nach «{ $subject }» fragen?
choice-keep-answer = Ja, merken
choice-just-once = Nein, nur diesmal
answer-kept = Fragen zu «{ $subject }» beantworte ich ab jetzt damit.
answer-removed = Diese Antwort zu «{ $subject }» gebe ich nicht mehr:
admin-ask-answer = Was soll ich zu «{ $subject }» antworten?
answers-full = Ich kann mir bis zu { $most } Antworten merken. Bitte entferne zuerst eine.
answers-title =
    { $count ->
        [0] Ich habe mir noch keine deiner Antworten gemerkt.
       *[other] **Deine Antworten, die ich selbst gebe**
    }
answers-missing = Danach fragen Eltern oft, und ich habe keine Antwort: { $topics }.
usage-answers = Tipp auf eine, um sie zu ändern oder zu ergänzen, oder schreib { $slash }answers mit ihrer Nummer und dem neuen Text.
topic =
    { $topic ->
        [fees] Beiträge
        [one_off_fees] einmalige Gebühren
        [sibling_discount] Geschwisterrabatt
        [deposit] Depot
        [invoices] Rechnungen
        [ways_to_pay] Zahlungsarten
        [free_months] beitragsfreie Monate
        [absence_fees] Beitrag bei Abwesenheit
        [subsidies] Subventionen
        [tax_receipt] Steuerbescheinigung
        [membership] Mitgliedschaft
        [age] Alter
        [how_to_register] Anmeldung
        [free_places] freie Plätze
        [waiting_list] Warteliste
        [priority] Vorrang
        [visit] Schnuppern
        [trial] Probezeit
        [start] Start
        [settling_in] Eingewöhnung
        [swap_days] Tage tauschen
        [notice] Kündigung
        [kindergarten] Kindergarten
        [hours] Zeiten
        [holidays] Ferien
        [location] Ort
        [meeting_point] Treffpunkt
        [parking] Parkieren
        [public_transport] ÖV
        [pickup] Abholen
        [late_pickup] verspätetes Abholen
        [longer_care] längere Betreuung
        [groups] Gruppen
        [group_size] Gruppengrösse
        [programme] Programm
        [weather] Wetter
        [food] Essen
        [clothes] Kleider
        [bring] Mitbringen
        [nappies] Windeln
        [toilet] WC
        [naps] Mittagsschlaf
        [comfort_items] Nuggi und Kuscheltier
        [language] Sprache
        [friends] Freunde
        [conflicts] Streit
        [birthdays] Geburtstage
        [excursions] Ausflüge
        [events] Anlässe
        [religion] Religion
        [lost_property] Fundsachen
        [illness] Krankheit
        [allergies] Allergien
        [medication] Medikamente
        [special_needs] besondere Bedürfnisse
        [vaccination] Impfungen
        [ticks] Zecken
        [sun] Sonnenschutz
        [safety] Sicherheit
        [insurance] Versicherung
        [emergency_contact] Notfallkontakt
        [contact] Kontakt
        [staff] Team
        [parent_duties] Mithilfe der Eltern
        [photos] Fotos
        [privacy] Datenschutz
        [feedback] Rückmeldungen
        [jobs] Stellen
       *[other] { $name }
    }
ask-pass-on-and-note = Soll ich das dem Team weiterleiten und für die Leitung in den Bemerkungen notieren?
