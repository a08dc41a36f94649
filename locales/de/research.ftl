### Die Suche nach Flügen, Zügen und Hotels: die Fragen und die Ergebnisse.

## Die Fragen

ask-capabilities =
    { $itinerary ->
        [yes] Womit fangen wir an? Ich kann einen Reiseplan Tag für Tag erstellen oder Flüge, Züge und Hotels suchen.
       *[no] Was soll ich suchen: Flüge, Züge oder Hotels? Du kannst auch mehreres wählen.
    }
hint-capabilities = Brauchst du Flüge, Züge oder Hotels? Zum Beispiel: «Flüge und Hotels».
not-a-capability = Danach kann ich leider nicht suchen.
capability =
    { $kind ->
        [flights] Flüge
        [trains] Züge
       *[hotels] Hotels
    }
choice-itinerary = Reiseplan Tag für Tag
search-ask-destination =
    { $hotel ->
        [yes] In welcher Stadt möchtest du übernachten?
       *[no] Wohin soll es gehen?
    }
search-ask-origin = Von wo reist du ab?
search-ask-here = Wo bist du? Teile deinen Standort oder schreib die nächste Haltestelle.
here = hier
search-ask-depart =
    { $hotel ->
        [yes] An welchem Tag möchtest du einchecken?
       *[no] An welchem Tag soll es losgehen?
    }
search-ask-return =
    { $hotel ->
        [yes] Bis wann bleibst du? Ein Datum oder die Anzahl Nächte genügt.
       *[no] Wann reist du zurück, oder ist es nur ein Hinweg?
    }
hint-date = Welcher Tag soll es sein? Zum Beispiel «14. Juni» oder «nächsten Freitag».
choice-one-way = Nur Hinweg
origin-is-destination = Damit wären Start und Ziel derselbe Ort. Für eines von beiden brauche ich eine andere Stadt.
return-before-departure = Deine Reise beginnt am { $date }, für das Ende brauche ich darum einen späteren Tag.
bad-count = Mit dieser Anzahl kann ich nicht suchen: Möglich sind 1 bis { $most }.
search-noted = Alles klar: { $what }.
noted-origin = ab { $value }
noted-destination =
    { $hotel ->
        [yes] Aufenthalt in { $value }
       *[no] Reise nach { $value }
    }
noted-depart =
    { $hotel ->
        [yes] Check-in am { $value }
       *[no] Hinreise am { $value }
    }
noted-return =
    { $hotel ->
        [yes] Check-out am { $value }
       *[no] zurück am { $value }
    }
searching = Ich schaue, was ich finde …
search-cannot-book = Buchen kann ich selbst nicht. Die Links führen dich zu Seiten, wo das geht.
search-two-places = Ich suche immer von einem Ort zu einem anderen, darum fehlt { $place }. Diese Strecke kannst du separat suchen.

## Ergebnisse

results-title =
    { $kind ->
        [flights] ✈️ **Flüge: { $route }**
        [trains] 🚆 **Züge: { $route }**
       *[hotels] 🏨 **Hotels: { $route }**
    }
    { $dates }
option-travellers =
    { $count ->
        [one] 1 Person
       *[other] { $count } Personen
    }
option-rooms = { $count } Zimmer
option-class = { $class ->
        [2] Premium Economy
        [3] Business Class
        [4] 1. Klasse
       *[1] { $train ->
            [yes] 2. Klasse
           *[no] Economy
        }
    }
option-from = { $back ->
        [yes] zurück ab
       *[no] ab
    } { $time }
option-by = { $back ->
        [yes] zurück bis
       *[no] Ankunft bis
    } { $time }
option-return-from = zurück ab { $place }
option-children = davon { $count } unter 18
option-via = über { $place }
option-night = über Nacht
option-cap = bis { $price }{ $hotel ->
        [yes] { " " }pro Nacht
       *[no] { "" }
    }
option-direct = nur direkt
option-cheapest = günstigste zuerst
same-airport = Beide Orte haben denselben Flughafen, mit Zug oder Bus bist du also besser dran.
airports =
    { $count ->
        [0] Für { $place } kenne ich keinen Flughafen.
        [one] Flughafen für { $place }: { $airports }
       *[other] Flughäfen für { $place }: { $airports }
    }
results-gap =
    { $gap ->
        [unset]
            { $kind ->
                [trains] Den aktuellen Fahrplan
               *[other] Aktuelle Preise
            } kann ich hier nicht abrufen, aber die Links unten sind schon für dich ausgefüllt.
        [down] Die Live-Suche antwortet gerade nicht, aber die Links unten sind schon für dich ausgefüllt.
        [quota] Mein Kontingent für Live-Suchen ist vorerst aufgebraucht, aber die Links unten sind schon für dich ausgefüllt.
        [timetable] So weit reicht der Fahrplan noch nicht. Er erscheint meist einige Monate im Voraus.
        [stop] Eine dieser Haltestellen finde ich nicht im Fahrplan. Vielleicht hilft es, den Ort dazuzuschreiben.
       *[nothing] Die Suche hat nichts Passendes ergeben. Ein anderer Tag oder die Links unten bringen vielleicht mehr.
    }
offer-mark =
    { $mark ->
        [best] beste Wahl
        [cheapest] am günstigsten
        [fastest] am schnellsten
        [back] Rückreise
       *[other] { $mark }
    }
platform = Gleis { $platform }
changes =
    { $count ->
        [0] direkt
       *[other] { $count }× umsteigen ({ $places })
    }
price-a-night = { $price } pro Nacht
price-in-all = { $price } insgesamt
from-centre = { $km } km vom Zentrum
results-source =
    { $kind ->
        [flights]
            { $both ->
                [yes] Ortszeiten; die Preise gelten für Hin- und Rückflug.
               *[no] Ortszeiten; die Preise gelten für den Hinflug.
            }
        [trains]
            { $both ->
                [yes] Alle Zeiten sind Ortszeiten, hin wie zurück.
               *[no] Alle Zeiten sind Ortszeiten.
            }
       *[hotels] Bitte prüf beim Buchen die Verfügbarkeit.
    } Abgerufen am { $when } von
results-links = Suchen und buchen:
results-links-back = Rückfahrt:
results-back-gap = { $gap ->
        [timetable] Die Rückfahrt konnte ich nicht suchen: So weit reicht der Fahrplan noch nicht.
        [nothing] Für die Rückfahrt habe ich keinen Zug gefunden.
       *[other] Die Rückfahrt fehlt, weil die Suche nicht geantwortet hat.
    }
other-dates = Andere Daten:
price-from = ab { $price }
limit-no-fares = Ich kenne keine Bahnpreise, darum konnte ich nicht nach Klasse oder Preis suchen.
limit-via-link = Den Zwischenhalt kann der Link nicht mitgeben, ergänze ihn dort.
limit-night-link = Der Link zeigt alle Züge ab dem Abend, nicht nur Nachtzüge.
limit-flight-route = Flüge konnte ich nicht nach Zwischenstopp oder über Nacht suchen.
limit-flight-back = Den Rückflug wählst du beim Buchen.
limit-one-room = Die Preise gelten für ein Zimmer, die Personen sind aufgeteilt. Der Link sucht alle Zimmer.
limit-ages = Für die Kinder habe ich { $age } Jahre angenommen. Nenn mir ihr Alter, dann wird die Suche genauer.
limit-no-prices = Diese haben keine Preise, darum steckt deine Grenze nur im Link.
offer-picked = Gute Wahl:
offer-picked-effect = { $effect ->
        [plan] Das gehört jetzt zu deiner Reise. Sag «zurück zum Reiseplan», dann passe ich die Tage an.
        [trip] { $hotel ->
            [yes] Wenn ich deine Tage plane, beginnen und enden sie dort.
           *[no] Wenn ich deine Tage plane, richte ich sie nach diesen Zeiten.
        }
       *[none] Das passt nicht zu den Tagen oder Orten deiner Reise und ändert darum keinen Plan.
    } Buchen kann ich nicht, das geht über die Links.
no-such-offer = Welches meinst du? Nenn mir die Nummer, von 1 bis { $count }.
ask-after-results =
    { $offers ->
        [yes] Mit der Nummer kannst du ein Angebot wählen.{ " " }
       *[no] { "" }
    }{ $journey ->
        [yes] Sag «günstiger», «später», «nur direkt» oder «mehr»,
       *[no] Sag «günstiger» oder «mehr»,
    } oder ändere eine Angabe, dann suche ich nochmals. { $itinerary ->
        [yes] Oder soll ich deine Tage dort planen?
       *[no] Darf ich sonst noch etwas für dich suchen?
    }
hint-results = Wonach soll ich als Nächstes suchen? Zum Beispiel «später», «nur direkt» oder ein anderes Datum. Wenn du alles hast, genügt ein «Danke».
search-farewell = Gute Reise! Schreib mir jederzeit, wenn ich wieder etwas suchen soll.
