### Der Reiseplan Tag für Tag: die Fragen, der Plan und seine Anpassung.

## Die Fragen

ask-destination = **Schritt 1: Wohin soll die Reise gehen?**
hint-destination = Um welche Stadt geht es? Der Name allein genügt, zum Beispiel «Lissabon».
ask-duration = **Schritt 2: Wie viele Tage bleibst du dort?**
hint-duration = Wie lange dauert dein Aufenthalt? Zum Beispiel «4 Tage» oder «eine Woche».
bad-days = Ich plane Reisen von 1 bis { $most } ganzen Tagen.
ask-month = **Schritt 3: In welchem Monat reist du?**
hint-month = Wann geht es los? Der Monat genügt, zum Beispiel «Oktober».
which-month = Für welchen Monat soll ich planen?
ask-budget = Dein Budget konnte ich nicht ganz herauslesen. Wie viel möchtest du für die ganze Reise ausgeben?
hint-budget = Wie hoch ist dein Budget, als Betrag mit Währung? Zum Beispiel «1500 Franken». Es geht auch ohne.
first-or-last-day = Ist das dein erster oder dein letzter Tag?
choice-first-day = Ab { $date }
choice-last-day = Bis { $date }
one-town-first = Ich plane eine Stadt aufs Mal, frag mich also danach nach { $name }.
no-day-times = Die Zeiten eines einzelnen Tages kann ich nicht festlegen. Ich kann Tag { $number } ruhiger machen oder frei lassen.
choice-no-budget = Ohne Budget
why-trip = Ich frage, damit meine Vorschläge wirklich zu deiner Reise passen. Du kannst deine Antwort später ändern.
no-access-data = Zur Barrierefreiheit habe ich keine verlässlichen Angaben, bitte frag bei den Sehenswürdigkeiten nach. Ein ruhigeres Tempo könnte passen.
guides-on-offer = Hier ein paar Ideen. Am besten kenne ich { $cities }.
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
trip-summary-budget = Budget: { $budget } insgesamt
trip-summary-interests = Interessen: { $interests }
trip-summary-pace =
    { $relaxed ->
        [yes] Tempo: gemütlich
       *[no] Tempo: volles Programm
    }
trip-summary-with = Mit: { $names }
trip-summary-without = Ohne: { $names }
trip-confirm =
    { $complete ->
        [yes] Soll ich so planen?
       *[no] Soll ich so planen? Du kannst auch noch Budget und Interessen ergänzen oder ändern, etwa Kunst, Essen oder Natur.
    }
hint-trip-confirm = Sag «Ja», dann lege ich los. Oder sag mir, was anders sein soll, etwa «lieber 4 Tage».
choice-plan = Ja, planen
planning = Wunderbar! Ich stelle deinen Plan für { $place } zusammen …
replanning = Gern, ich überarbeite deinen Plan für { $place } …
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
       *[other] Gerechnet ist für { $count } Personen.
    }
budget-tier =
    { $tier ->
        [short] Offen gesagt reicht das nicht für die Reise: Auch sparsam brauchst du etwa { $least } pro Tag, insgesamt { $needed }.
        [low] Unterwegs: zu Fuss und mit dem ÖV. Essen: Märkte, Bäckereien und einfache Lokale.
        [high] Unterwegs: Taxi, wann immer du magst. Essen: sehr gute Restaurants.
        [lavish] Unterwegs: Taxi oder privater Fahrdienst. Essen: die besten Adressen der Stadt.
       *[mid] Unterwegs: ÖV und ab und zu ein Taxi. Essen: Cafés und gute einheimische Restaurants.
    }
budget-rate = Eine Einheit der Landeswährung ist etwa { $currency } { $rate } (Quelle: { $source }).
day-title = Tag { $number }{ $date }: { $districts }
free-day = Zur freien Verfügung
free-days-title = Tage { $from }–{ $to }: Freie Zeit
free-day-note = Nichts geplant: ausschlafen, bummeln oder nochmals an einen Lieblingsort.
lunch = Mittagspause
lunch-and-free = Ab { $time }: Mittagessen, und der Nachmittag gehört dir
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
plan-sources = { $sources }. Öffnungszeiten und Preise sind Richtwerte, bitte prüf sie vor dem Besuch.

## Anpassen

ask-refinement =
    Wie gefällt dir der Plan?
    • Möchtest du einen Tag anpassen?
    • Möchtest du mehr Zeit zum Entspannen?
    • Lieber mehr Premium oder günstigere Optionen?
hint-refinement = Was soll anders sein? Ich kann Sehenswürdigkeiten ergänzen, streichen oder verschieben, oder du sagst «tausche Tag 2 und 3» oder «entspannter». Wenn alles passt, genügt ein «perfekt».
hint-day = Dazu kannst du sagen: «Tag { $number } ruhiger», «Tag { $number } ändern» oder «Tag { $number } frei lassen».
sight-facts = { $price ->
        [0] Der Eintritt ist frei.
        [1] Der Eintritt ist günstig; den genauen Preis kenne ich nicht.
        [2] Der Eintritt liegt im Mittelfeld; den genauen Preis kenne ich nicht.
       *[3] Der Eintritt ist eher teuer; den genauen Preis kenne ich nicht.
    } Rechne mit etwa { $time }. { $day ->
        [0] Auf deinem Plan steht das nicht.
       *[other] Das steht an Tag { $day } auf dem Plan.
    }
sight-hours = Üblicherweise offen: { $hours }.
choice-relax = Mehr Erholung
choice-premium = Mehr Premium
choice-cheaper = Günstiger
choice-satisfied = Perfekt, danke
changed-added = **Neu:** { $names }
changed-dropped = **Gestrichen:** { $names }
changed-moved = **Auf einen anderen Tag verschoben:** { $names }
changed-unmet = **Liess sich nicht wie gewünscht einbauen:** { $names }
changed-budget =
    { $same ->
        [yes] Das Budget bleibt gleich, und ich habe darin sparsamer geplant.
       *[no] **Budget:** { $is } statt { $was } pro Tag.
    }
changed-order = Die Tage stehen in der neuen Reihenfolge.
changed-no-sights = Ich bin den Plan nochmals durchgegangen, jeder Tag behält seine Sehenswürdigkeiten.
unknown-sight = «{ $name }» finde ich nicht unter den Sehenswürdigkeiten, die ich dort kenne.
no-such-day =
    Diesen Tag finde ich nicht: Der Plan hat { $days ->
        [one] nur einen
       *[other] { $days } Tage
    }.
pace-already = Der Plan hat schon dieses Tempo. Einzelne Sehenswürdigkeiten kann ich aber gern ergänzen oder streichen.
tier-already = In diese Richtung bin ich schon so weit gegangen, wie ich kann.
budget-allows-no-more = Der Plan schöpft dein Budget schon aus. Nenn mir ein höheres, dann schaue ich, was zusätzlich drinliegt.
trip-farewell = Ich wünsche dir eine wunderbare Zeit in { $place }! 🧳
one-town-at-a-time = Ich nehme mir eine Stadt nach der anderen vor. Welche soll es sein?
