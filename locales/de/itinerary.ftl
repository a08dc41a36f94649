### Der Reiseplan Tag für Tag: die Fragen, der Plan und seine Anpassung.

## Die Fragen

ask-destination = **Schritt 1: Wohin soll die Reise gehen?**
hint-destination = Um welche Stadt geht es? Der Name allein genügt, zum Beispiel «Lissabon».
ask-duration = **Schritt 2: Wie viele Tage bleibst du dort?**
hint-duration = Wie lange dauert dein Aufenthalt? Zum Beispiel «4 Tage» oder «eine Woche».
bad-days = Ich plane Reisen von 1 bis { $most } ganzen Tagen.
too-many-towns = Ich plane bis zu { $most } Orte pro Reise.
too-few-days = Für { $towns } Orte braucht es mindestens { $towns } Tage.
ask-month = **Schritt 3: In welchem Monat reist du?**
hint-month = Wann geht es los? Der Monat genügt, zum Beispiel «Oktober».
which-month = Für welchen Monat soll ich planen?
ask-budget = Dein Budget konnte ich nicht ganz herauslesen. Wie viel möchtest du für die ganze Reise ausgeben?
hint-budget = Wie hoch ist dein Budget, als Betrag mit Währung? Zum Beispiel «1500 Franken». Es geht auch ohne.
first-or-last-day = Ist das dein erster oder dein letzter Tag?
choice-first-day = Ab { $date }
choice-last-day = Bis { $date }
choice-no-budget = Ohne Budget
why-trip = Ich frage, damit meine Vorschläge wirklich zu deiner Reise passen. Du kannst deine Antwort später ändern.
no-access-data = Zur Barrierefreiheit habe ich keine verlässlichen Angaben, bitte frag bei den Sehenswürdigkeiten nach. Ein ruhigeres Tempo könnte passen.
guides-on-offer = Hier ein paar Ideen. Am besten kenne ich { $cities }.
terminal-needs-time = { $arrives ->
        [yes] Um welche Zeit kommst du an? Zum Beispiel «wir landen um 14 Uhr».
       *[no] Um welche Zeit reist du ab? Zum Beispiel «Rückflug um 13 Uhr».
    }
base-in-which-town = In welchem Ort liegt { $name }?
choice-tour = Rundreise: { $towns }
cannot-plan = Für { $place } habe ich keinen Reiseführer, und erfinden möchte ich nichts. (Mit der Einstellung `travel.contact` dürfte ich weitere Orte nachschlagen.)
near-guides = Am nächsten liegen { $towns }.
trip-noted =
    { $place ->
        [yes] Gute Wahl: { $what }!
       *[no] Alles klar: { $what }.
    }
day-count =
    { $days ->
        [one] 1 Tag
       *[other] { $days } Tage
    }
interest =
    { $kind ->
        [art] Kunst
        [history] Geschichte
        [architecture] Architektur
        [religion] religiöse Stätten
        [nature] Natur
        [parks] Parks
        [food] Essen
        [shopping] Shopping
        [views] Aussichtspunkte
        [nightlife] Nachtleben
        [family] Familienausflüge
        [science] Wissenschaft
        [beach] Strände
       *[other] { $kind }
    }
trip-summary =
    Das ist deine Reise:
    Ziel: **{ $place }**
    Dauer: { $days ->
        [one] 1 Tag
       *[other] { $days } Tage
    }
    { $dated ->
        [yes] Ab: { $when }
       *[no] Monat: { $when }
    }
trip-summary-travellers = Reisende: { $count }
trip-summary-hours = { $kind ->
        [from] nicht vor { $from }
        [until] fertig bis { $to }
        [busy] nichts von { $from } bis { $to }, diese Zeit bleibt frei
        [wet] drinnen
       *[free] frei
    }
trip-summary-party = { $children ->
        [yes] Mit Kindern
       *[no] Schonend
    }{ $gentle ->
        [yes] : kürzere Tage und weniger zu Fuss
       *[no] { "" }
    }
trip-summary-tier = Komfort: { $up ->
        [yes] gehoben
       *[no] sparsam
    }
trip-summary-base = Unterkunft: { $names }
trip-summary-departure = Abreise: { $time }
trip-summary-arrival = Ankunft: { $time }
trip-summary-budget = Budget: { $budget } insgesamt
trip-summary-interests = Interessen: { $interests }
trip-summary-pace =
    { $relaxed ->
        [yes] Tempo: gemütlich
       *[no] Tempo: volles Programm
    }
trip-summary-with = Mit: { $names }
trip-summary-without = Ohne: { $names }
day-trips = Tagesausflüge
picnic = Picknick
own-stop = eigener Halt
too-many = zu viele { $what }
museums = Museen
every-day = Jeden Tag
trip-confirm =
    { $complete ->
        [yes] Soll ich so planen?
       *[no] Soll ich so planen? Du kannst auch noch Budget und Interessen ergänzen oder ändern, etwa Kunst, Essen oder Natur.
    }
hint-trip-confirm = Sag «Ja», dann lege ich los. Oder sag mir, was anders sein soll, etwa «lieber 4 Tage».
choice-plan = Ja, planen
planning = Wunderbar! Ich stelle deinen Plan für { $place } zusammen …
replanning = Gern, ich überarbeite deinen Plan für { $place } …
fetching-plan = Hier kommt dein Plan für { $place } …
too-few-sights =
    { $why ->
        [down] Meine Quellen zu { $place } erreiche ich gerade nicht
        [quota] Mein Kontingent für Abfragen ist vorerst aufgebraucht, darum weiss ich zu wenig über { $place }
       *[other] Für einen guten Plan kenne ich in { $place } zu wenige Sehenswürdigkeiten
    }, und erfinden möchte ich nichts. Reiseführer habe ich für { $cities }.

## Der Plan

plan-title =
    { $place }: { $days ->
        [one] 1 Tag
       *[other] { $days } Tage
    } im { $month }
plan-overview =
    { $sights ->
        [0] Dieser Plan lässt dir die ganze Zeit frei.
        [one] Dein Plan dreht sich um ein Ziel: { $highlights }.
       *[other] Du kannst dich auf vieles freuen! Ich habe { $sights } Sehenswürdigkeiten nach Gegend gebündelt, damit die Wege kurz bleiben. Die Höhepunkte: { $highlights }.
    }
plan-free-days =
    { $days ->
        [one] Ein Tag bleibt
       *[other] { $days } Tage bleiben
    } frei für eigene Entdeckungen.
plan-source-down = Eine meiner Quellen war nicht erreichbar, es gibt also vielleicht noch mehr zu sehen.
plan-base = { $found ->
        [yes] Deine Tage beginnen und enden bei { $name }.
       *[no] { $name } finde ich auf keiner Karte, darum beginnen die Tage beim ersten Halt. Ein Quartier oder eine Sehenswürdigkeit in der Nähe würde mir helfen.
    }
title-season = Die Jahreszeit
season-temperature = Das Monatsmittel liegt bei etwa { $degrees } °C.
season-rain = Regen ist wahrscheinlich, darum zählen Ziele unter Dach bei meiner Auswahl mehr. Nimm trotzdem einen Schirm mit.
season-heat = Wegen der Hitze liegen Ziele im Freien möglichst am Morgen oder Abend.
season-cold = Zieh dich warm an und nutze das Tageslicht.
season-peak = Es ist Hochsaison: Früh starten und vorab buchen lohnt sich.
title-budget = Budget
budget-estimated =
    { $mid ->
        [yes] Ich rechne mit einem geschätzten Budget der Mittelklasse.
       *[no] Das Budget ist meine Schätzung für den gewünschten Komfort.
    }
budget-daily = Das ergibt **{ $daily } pro Tag**, insgesamt { $total }.
budget-party =
    { $count ->
        [one] Gerechnet ist für eine Person.
       *[other] Gerechnet ist für { $count } Personen, also { $each } pro Kopf.
    }
budget-tier =
    { $tier ->
        [short] Offen gesagt reicht das nicht für die Reise: Auch sparsam brauchst du etwa { $least } pro Tag, insgesamt { $needed }.
        [low] Unterwegs: zu Fuss und mit dem ÖV. Essen: Märkte, Bäckereien und einfache Lokale.
        [high] Unterwegs: Taxi, wann immer du magst. Essen: sehr gute Restaurants.
        [lavish] Unterwegs: Taxi oder privater Fahrdienst. Essen: die besten Adressen der Stadt.
       *[mid] Unterwegs: ÖV und ab und zu ein Taxi. Essen: Cafés und gute einheimische Restaurants.
    }
budget-covers = Enthalten sind Unterkunft, Essen, Nahverkehr und Eintritte, aber keine An- und Weiterreise.
budget-rate = Eine Einheit der Landeswährung ist etwa { $currency } { $rate } (Quelle: { $source }).
budget-rates = Wechselkurse: { $source }.
day-title = Tag { $number }{ $date }: { $districts }
free-day = Zur freien Verfügung
free-days-title = Tage { $from }–{ $to }: Freie Zeit
free-day-note = Nichts geplant: ausschlafen, bummeln oder nochmals an einen Lieblingsort.
map-day = Tag { $number }
travel-day = Reisetag
day-trip-to = Ausflug: { $place }
meal = { $venue ->
        [picnic] Picknick
       *[other] { $kind ->
            [lunch] Mittagessen
           *[dinner] Abendessen
        }
    }: { $venue ->
        [near] rund um { $name }
       *[other] { $name }
    }
ride = { $by ->
        [bus] 🚌 Mit dem Bus
        [boat] ⛴️ Mit dem Schiff
       *[train] 🚆 Mit dem Zug
    } nach { $to } (geschätzt, von Tür zu Tür)
journey = { $by ->
        [plane] ✈️ Flug
       *[train] 🚆 Zug
    } von { $from } nach { $to }
journey-estimated = (nach Entfernung geschätzt)
journey-link = Verbindung suchen
back-to-base = zurück zu { $name }
note-arrival = { $time } { $by ->
        [plane] 🛬 Landung
       *[other] Ankunft
    }. Mit dem Weg in die Stadt und dem Gepäck beginnt dein Tag etwa um { $ready }.
note-departure = { $leave } Aufbruch { $by ->
        [plane] zum Flughafen 🛫: Dein Flug geht
        [train] zum Bahnhof: Dein Zug fährt
       *[other] mit dem Gepäck: Du reist ab
    } um { $time }.
note-busy = Wie gewünscht freigehalten
note-holiday = ⚠️ Feiertag: Die Öffnungszeiten können abweichen, und Läden sind vielleicht zu.
note-eve = ⚠️ Tag vor dem Feiertag: Vieles schliesst früher oder bleibt zu. Prüf das vorher und reserviere fürs Abendessen.
note-shut = ⚠️ Feiertag, an dem die meisten Museen geschlossen sind, darum habe ich ohne sie geplant. Reserviere fürs Essen.
note-wet = ☔ Für drinnen geplant.
note-forecast = ☔ Regen ist angesagt (Open-Meteo), darum ist dieser Tag für drinnen geplant.
own-stop-unplaced = Dein eigener Halt. Auf der Karte finde ich ihn nicht, darum ist die Wegzeit angenommen.
day-of-year = { $day }. { $month }
event-days = Nur etwa vom { $from } bis { $to }.
price-band = Eintritt: { $price ->
        [0] frei
        [1] günstig
        [2] mittel
       *[3] teuer
    }.
book-ahead = Vorab buchen.
pause = ☕ { $time } zum Ausruhen oder Bummeln
leg =
    ↓ { $time } { $mode ->
        [transit] mit dem ÖV
        [bike] mit dem Velo
        [car] mit dem Auto
       *[walk] zu Fuss
    }{ $routed ->
        [yes] { "" }
       *[no] { " " }(geschätzt)
    }
closed-on = Am { $days } geschlossen.
hours-unknown = Bitte prüf die Öffnungszeiten.
map-link = Route auf der Karte
title-left-out = Was nicht hineinpasste
title-upgrades = Etwas Besonderes
upgrade = **Optional Upgrade:** { $name }, etwa { $price }
title-tips = Reisetipps
tip-book = Vorab buchen lohnt sich für: { $names }.
tip-general = Frag nach Tageskarten für den ÖV, buche Beliebtes im Voraus und informier dich über die Gepflogenheiten bei Kleidung und Trinkgeld.
title-sources = Quellen
source-guide = Lotse-Reiseführer (von einem Sprachmodell geschrieben)
source-traveller = Deine Angabe
plan-sources = { $sources }. Öffnungszeiten und Preise sind Richtwerte, bitte prüf sie vor dem Besuch.

## Anpassen

ask-refinement =
    Wie gefällt dir der Plan?
    • Möchtest du einen Tag anpassen?
    • Möchtest du mehr Zeit zum Entspannen?
    • Lieber mehr Premium oder günstigere Optionen?
ask-refinement-again = Möchtest du noch etwas wissen oder ändern?
hint-refinement = Was soll anders sein? Zum Beispiel «die Burg an Tag 2», «tausche Tag 2 und 3», «wir landen um 14 Uhr», «nicht vor 10 Uhr» oder «entspannter». Wenn alles passt, genügt ein «perfekt».
sight-facts = { $price ->
        [0] Der Eintritt ist frei.
        [1] Der Eintritt ist günstig; den genauen Preis kenne ich nicht.
        [2] Der Eintritt liegt im Mittelfeld; den genauen Preis kenne ich nicht.
       *[3] Der Eintritt ist eher teuer; den genauen Preis kenne ich nicht.
    } Rechne mit etwa { $time }.
sight-hours = Üblicherweise offen: { $hours }.
sight-always-open = Immer zugänglich.
sight-months = Nur im { $months } offen.
sight-planned = Das steht an Tag { $day }{ $date } auf dem Plan, von { $from } bis { $to }.
sight-unplanned = Auf deinem Plan steht das nicht.
distance = Von { $from } bis { $to } sind es { $km } km Luftlinie oder etwa { $time } { $by ->
        [plane] mit dem Flugzeug
        [train] mit dem Zug
        [bus] mit dem Bus
        [boat] mit dem Schiff
        [transit] mit dem ÖV
       *[walk] zu Fuss
    } (geschätzt).
nothing-to-book = Bei keinem dieser Ziele ist bekannt, dass es ausverkauft wäre.
book-journeys = Buche auch die Fahrten zwischen den Orten.
if-it-rains = Gut bei Regen: { $names }. Sag zum Beispiel «Regen an Tag 2», dann plane ich diesen Tag für drinnen.
day-trips-on-offer = { $count ->
        [0] Von dort kenne ich keine Tagesausflüge.
       *[other] Diese Tagesausflüge kenne ich, mit der Zeit pro Weg: { $names }.
    }
gpx-sent = Hier ist die GPX-Datei, mit einer Route für jeden Tag.
choice-relax = Mehr Erholung
choice-premium = Mehr Premium
choice-cheaper = Günstiger
choice-satisfied = Perfekt, danke
changed-added = **Neu:** { $names }
changed-dropped = **Gestrichen:** { $names }
changed-moved = **Auf einen anderen Tag verschoben:** { $names }
and-more = { $names } und { $count } weitere
changed-unmet = **Liess sich nicht wie gewünscht einbauen:** { $names }.
unmet-why = { $why ->
        [season] Zu dieser Jahreszeit ist dort geschlossen.
        [day] An diesem Tag ist dort geschlossen.
        [time] Dann ist geschlossen: Offen ist { $detail }.
        [town] Das liegt in { $detail }, und dort bist du an diesem Tag nicht.
       *[room] In der freien Zeit ist dafür kein Platz.
    }
unmet-instead = Es steht an Tag { $day } auf dem Plan.
changed-order = Die Tage stehen in der neuen Reihenfolge.
changed-no-sights = { $days ->
        [yes] Jeder Tag behält seine Sehenswürdigkeiten. Das ist neu:
       *[no] Ich bin den Plan nochmals durchgegangen, er kann so bleiben.
    }
unknown-sight = «{ $name }» finde ich nicht unter den Sehenswürdigkeiten, die ich dort kenne.
choice-own-stop = Als eigenen Halt einplanen
sight-elsewhere = { $name } kenne ich nur in { $town }, darum habe ich das weggelassen.
no-dates-yet = Deine Reise hat noch keine Daten, darum weiss ich nicht, welcher Tag das ist. Nenn mir bitte den ersten Tag und sag es dann nochmals, oder sag zum Beispiel «Tag 2».
days-in-two-towns = Diese Tage liegen in verschiedenen Orten. Ich kann die Reihenfolge der Orte ändern oder die Zahl der Tage dort.
too-many-wishes = Eine Reise fasst bis zu { $most } eigene Ziele und Zeiten.
no-such-day =
    Diesen Tag finde ich nicht: Der Plan hat { $days ->
        [one] nur einen
       *[other] { $days } Tage
    }.
pace-already = Der Plan hat schon dieses Tempo. Einzelne Sehenswürdigkeiten kann ich aber gern ergänzen oder streichen.
tier-already = In diese Richtung bin ich schon so weit gegangen, wie ich kann.
budget-allows-no-more = Der Plan schöpft dein Budget schon aus. Nenn mir ein höheres, dann schaue ich, was zusätzlich drinliegt.
trip-farewell = Ich wünsche dir eine wunderbare Zeit in { $place }! 🧳
your-trips = Deine gespeicherten Reisen, die neuste zuerst. Welche soll ich öffnen?
no-trips = Du hast noch keine gespeicherten Reisen. Ich behalte die letzten zehn, die ich für dich plane.
dislike-needs-plan = Etwas nur an einem Tag weglassen kann ich erst, wenn der Plan steht. Sag es mir dann bitte nochmals.
