### Was alle Abläufe teilen: Daten, Menü, Befehle, Rückfragen, Grenzen und Datenschutz.

## Wörter, Daten und Dauer

and = und
or = oder
months = Januar Februar März April Mai Juni Juli August September Oktober November Dezember
weekdays = Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag
date = { $day }. { $month } { $year }
day = { $weekday }, { $day }. { $month }
minutes = { $minutes } min
hours = { $hours } h
hours-minutes = { $hours } h { $minutes } min

## Das Menü

welcome = Hallo und herzlich willkommen! 👋
not-sure = Ich bin nicht ganz sicher, was du suchst.
menu = Das kann ich für dich tun:
menu-for-families = Wenn dein Kind fehlt oder du etwas fürs Team hast, schreib es einfach. Es gibt auch { $slash }status, { $slash }change, { $slash }bills und { $slash }withdraw.
about-registration = **Dein Kind anmelden** und deine Fragen zur { $playgroup } beantworten
about-itinerary = **Eine Reise planen**, Tag für Tag und mit echten Sehenswürdigkeiten
about-schedule = **Einen Tag einteilen**: Besorgungen oder einen Ausflug, mit Route und Zeiten
about-research = **Flüge, Züge und Hotels suchen**
menu-registration = Kind anmelden
menu-itinerary = Reise planen
menu-schedule = Tag planen
menu-research = Flüge, Züge, Hotels
flow-is-off = Das biete ich hier leider nicht an.
private-only = Dabei geht es um persönliche Angaben, das machen wir besser im privaten Chat. Schreib mir einfach direkt.
choice-private = Privaten Chat öffnen

## Befehle

help = Schreib mir einfach in deinen Worten, oder nimm einen Befehl:
command-start = das Menü zeigen
command-register = ein Kind für die Spielgruppe anmelden
command-change = eine Anmeldung ändern
command-withdraw = eine Anmeldung zurückziehen
command-itinerary = eine Reise Tag für Tag planen
command-trips = eine gespeicherte Reise öffnen
command-day = Besorgungen oder einen Tagesausflug planen
command-search = Flüge, Züge und Hotels suchen
command-back = die letzte Antwort zurücknehmen
command-status = den aktuellen Stand zeigen
command-cancel = abbrechen, woran wir gerade sind
command-language = zwischen Deutsch und Englisch wechseln
command-human = mit einem Menschen sprechen
command-mydata = zeigen, was über dich gespeichert ist
command-forget = löschen, was über dich gespeichert ist
command-id = die IDs dieses Chats zeigen, für die Einrichtung
command-help = die Befehle zeigen
unknown-command = Diesen Befehl kenne ich nicht. Unter { $slash }help findest du alle.
ids = Damit du Admin wirst und die Meldungen in diesem Chat ankommen, öffne lotse.toml. Ersetze unter [admin] die beiden Zeilen durch diese, und behalte andere Einträge in ihren Listen. Es gilt, sobald du speicherst.
which-language = Welche Sprache ist dir lieber?
language-set = Gern, wir machen auf Deutsch weiter.
went-back = Klar, ich habe deine letzte Antwort zurückgenommen.
nothing-to-take-back = Im Moment gibt es nichts zurückzunehmen.
cancelled = In Ordnung, wir lassen es dabei. Schreib mir, wann immer du magst.
nothing-to-cancel = Im Moment gibt es nichts abzubrechen.
kept = Gut, alles bleibt, wie es ist.
summary-changed = Seit du das zuletzt gesehen hast, hat sich etwas geändert. Darum habe ich noch nichts gemacht.
status-open =
    Wir sind gerade bei { $flow ->
        [registration] einer Anmeldung
        [itinerary] deinem Reiseplan
        [schedule] deinem Tagesplan
       *[research] deiner Reisesuche
    }.
status-nothing = Im Moment ist nichts offen.
resumed = Machen wir dort weiter, wo wir waren.
offer-resume =
    { $flow ->
        [registration] Die Anmeldung
        [itinerary] Dein Reiseplan
        [schedule] Dein Tagesplan
       *[research] Deine Reisesuche
    } ist noch offen. Wollen wir damit weitermachen?
choice-resume = Weitermachen
choice-back = Einen Schritt zurück
choice-cancel = Abbrechen
choice-keep = So lassen
choice-human = Mit jemandem sprechen

## Smalltalk und Missverständnisse

take-your-time = Keine Eile, nimm dir Zeit.
you-are-welcome = Gern geschehen!
any-time = Sehr gern. Schreib einfach, wenn du noch etwas brauchst.
hello-again = Hallo! Schön, von dir zu hören.
small-talk = Schön, mit dir zu plaudern! 🙂
not-understood =
    { $times ->
        [1] Entschuldige, das habe ich nicht ganz verstanden.
        [2] Ich komme leider noch nicht ganz mit.
       *[other] Tut mir leid, damit tue ich mich gerade schwer.
    }
ask-take-value = Nur zur Sicherheit: Soll ich «{ $value }» nehmen?
choice-take-it = Ja
choice-leave-it = Nein
quoted = «{ $words }»
left-out = { $words } konnte ich nicht berücksichtigen.
noted-refusal = Verstanden, das kommt nicht in Frage.
ask-other-flow = Geht es um etwas Neues, oder machen wir hier weiter?
offer-human = Wenn es dir lieber ist, kannst du dich auch an jemanden vom Team wenden.
cannot-answer = Darauf habe ich leider keine verlässliche Antwort.
no-travel-advice = Visa, Packen, Sicherheit und allgemeine Reisetipps sind nicht mein Gebiet. Prüf das bitte bei einer offiziellen Stelle.
still-working = Ich bin noch dran, einen Moment.
job-failed = Entschuldige, das hat bei mir nicht geklappt. Deine Angaben sind alle noch da.
turn-failed = Entschuldige, bei dieser Nachricht ist bei mir etwas schiefgegangen. Deine bisherigen Angaben sind alle noch da. Versuchst du es nochmals mit anderen Worten?
outdated-button = Dieser Knopf gehört zu einer früheren Frage und gilt nicht mehr.
edit-too-late = Eine Änderung an dieser Nachricht kann ich nicht übernehmen. Schick sie mir einfach als neue Nachricht.
edit-not-understood = Ich habe deine Änderung gesehen, aber nicht verstanden. Darum bleibt es bei der bisherigen Angabe.

## Andere Nachrichtenarten und Grenzen

unreadable =
    Mit dieser Art Nachricht kann ich leider nichts anfangen. { $voice ->
        [yes] Am besten verstehe ich Text und Sprachnachrichten.
       *[no] Am besten verstehe ich Text.
    }
caption-only = Fotos und Dateien kann ich nicht öffnen, aber den Text dazu kann ich lesen.
undecryptable = Diese Nachricht konnte ich nicht entschlüsseln. Schickst du sie mir nochmals?
heard = Ich habe verstanden: «{ $text }»
no-voice = Sprachnachrichten kann ich hier nicht anhören. Magst du es mir schreiben?
voice-failed = Diese Sprachnachricht habe ich leider nicht verstanden. Magst du es nochmals versuchen oder mir schreiben?
voice-too-long = Ich kann höchstens { $most } am Stück zuhören. Magst du eine kürzere Nachricht schicken oder mir schreiben?
message-too-long = Das ist mehr, als ich auf einmal lesen kann: Meine Grenze liegt bei { $most } Zeichen. Geht es etwas kürzer?
too-many-messages = Ich schaffe { $most } Nachrichten pro Minute. Gib mir einen Moment und schick es dann nochmals. Das Bisherige bleibt erhalten.
too-many-model-calls = Für heute sind die { $most } Anfragen an das Sprachmodell aufgebraucht. Kurze, getippte Nachrichten verstehe ich weiterhin.
too-many-team-messages = Ich kann dem Team pro Tag bis zu { $most } Nachrichten weiterleiten, darum ging diese nicht mehr raus. Die bisherigen sind angekommen, und die Antwort erscheint hier. Mit { $slash }cancel kommst du zu mir zurück.
note-too-long = Ich kann pro Kind bis zu { $most } Zeichen notieren, darum habe ich das nicht mehr aufgenommen. Das Bisherige bleibt erhalten. Alles Weitere besprichst du am besten mit der Leiterin.
file-too-large = Das ist grösser als die { $most } MB, die ich annehmen kann. Kannst du etwas Kleineres schicken oder es tippen?
too-many-notices = Ich kann dem Team pro Tag bis zu { $most } Anliegen weitergeben, und so viele sind es schon. Deine Angaben bleiben erhalten, du kannst morgen bestätigen.

## Orte und Daten

which-town = { $name } gibt es mehr als einmal. Welchen Ort meinst du?
area-needs-town =
    { $origin ->
        [yes] { $name }: Von welchem Ort reist du ab?
       *[no] { $name } hat viel zu bieten! Welcher Ort soll dein Ausgangspunkt sein?
    }
unknown-place = Einen Ort namens «{ $name }» habe ich nicht gefunden. Vielleicht klappt es mit einer grösseren Stadt in der Nähe.
did-you-mean = «{ $name }» habe ich nicht gefunden. Ist dein Ort hier dabei?
which-date = Nur zur Sicherheit: Meinst du den { $dates }?
weekday-differs = Der { $date } ist ein { $weekday }. Meinst du diesen Tag?
unclear-date = Ich konnte nicht erkennen, welcher Tag das ist. Am besten geht es mit Tag und Monat, etwa 14. Juni.
date-is-past = Der { $date } ist schon vorbei. Planen kann ich ab heute.
date-is-far = Der { $date } ist mir noch etwas zu weit weg. Ich plane bis zu zwei Jahre im Voraus.

## Deine Daten

my-data =
    In der Datei steht, was ich über dich gespeichert habe: { $count ->
        [0] unser Gespräch und keine Anmeldung
        [one] unser Gespräch und eine Anmeldung
       *[other] unser Gespräch und { $count } Anmeldungen
    }.
confirm-forget =
    Soll ich alles löschen, was ich über dich gespeichert habe? { $count ->
        [0] Das lässt sich nicht rückgängig machen.
        [one] Dazu gehört auch **deine Anmeldung** samt einem allfälligen Platz. Das lässt sich nicht rückgängig machen.
       *[other] Dazu gehören auch **deine { $count } Anmeldungen** samt allfälligen Plätzen. Das lässt sich nicht rückgängig machen.
    }
choice-forget = Ja, löschen
forgotten = Erledigt, ich habe deine Angaben gelöscht. Du bist jederzeit wieder willkommen.

## Das Terminal, und Auswahl ohne Knöpfe

chat-banner = Schreib eine Nachricht. /help zeigt die Befehle, Ctrl-D beendet den Chat.
chat-saved = Gespeichert:
forget-shared = Für deine Familie ist ein weiterer Elternteil im Chat, darum bleiben ihre Anmeldungen und Kontaktangaben. Um sie ändern oder löschen zu lassen, wende dich bitte ans Team.
stretch = { $from } bis { $until }
only-language = Ich verstehe Deutsch und Englisch, schreibe hier aber nur Deutsch.
menu-absence = Abwesenheit melden
menu-bills = Meine Rechnungen
