### Ein Tag mit Besorgungen oder ein Ausflug: die Fragen und die Route mit Zeiten.

## Die Fragen

ask-tasks = Was steht an diesem Tag an? Nenn mir die Stationen und allfällige feste Zeiten.
hint-tasks = Wo musst du überall hin? Zum Beispiel: «Bank, Apotheke und Supermarkt, bis 18 Uhr zurück».
why-day = Für eine Route brauche ich deine Stationen und einen Startpunkt. Dafür genügt eine Strasse in der Nähe.
tasks-noted = Auf deiner Liste: { $tasks }.
too-many-tasks = Ich plane bis zu { $most } Aufgaben pro Tag und habe darum die ersten { $most } behalten.
no-such-task = «{ $name }» finde ich nicht auf deiner Liste.
odd-duration = «{ $time }» scheint mir für { $name } ungewöhnlich, darum rechne ich mit der üblichen Dauer.
odd-time = «{ $time }» konnte ich nicht als Uhrzeit lesen, darum fehlt diese Zeit.
last-train-when = Wann die letzte Verbindung fährt, weiss ich nicht, darum richtet sich der Plan nicht danach. Nenn mir die Zeit, zum Beispiel «letzter Zug um 22:30».
time-is-past = { $time } ist heute schon vorbei, darum plane ich { $name } ohne feste Zeit.
one-day-at-a-time = Ich plane immer nur einen Tag, darum fehlt, was für { $day } gedacht ist. Du kannst hier etwas streichen und danach jenen Tag planen.
ask-location = Wo startest du? Teile deinen Standort oder schreib mir eine Adresse.
hint-location = Wo beginnt dein Tag? Strasse und Ort genügen, zum Beispiel «Bahnhofstrasse 1, Zürich».
share-location = Standort teilen
location-noted = Danke, ich merke mir diesen Standort für 12 Stunden.
location-noted-idle = Danke, ich merke mir diesen Standort für 12 Stunden. Sag mir, was ansteht, dann plane ich deinen Tag von dort aus.
locating = Ich suche die Adresse …
address-not-found =
    { $why ->
        [unset] Diese Adresse kann ich hier nicht nachschlagen, aber ein geteilter Standort geht.
        [down] Die Adresssuche antwortet gerade nicht, aber ein geteilter Standort geht.
        [quota] Mein Kontingent für Adresssuchen ist vorerst aufgebraucht, aber ein geteilter Standort geht.
       *[nothing] Diese Adresse habe ich nicht gefunden. Vielleicht hilft es, den Ort dazuzuschreiben oder den Standort zu teilen.
    }
planning-day = Ich suche dir die beste Route …

## Die Route

day-heading = **Dein Plan für { $day }**
day-overview =
    { $all ->
        [yes] Gute Nachricht: Alles hat Platz!
       *[no] Ich habe so viel wie möglich untergebracht, das Wichtigste zuerst.
    } Um { $from } geht es los{ $count ->
        [one] , mit einem Halt: { $first }.
       *[other] , mit { $count } Halten: zuerst { $first }, zum Schluss { $last }.
    } Um { $until } bist du { $back ->
        [yes] zurück
       *[no] fertig
    }, unterwegs bist du insgesamt etwa { $travel }.
day-overview-fixed = Fest stehen { $tasks }.
task-at = { $task } um { $time }
day-nothing-fits = So passt leider nichts davon in den Tag. Hier siehst du, was helfen würde.
your-start = Dein Startpunkt
town-centre = { $town } Zentrum
leg-assumed = ↓ { $time } Weg (angenommen)
free-before = Davor hast du { $time } frei.
closed-then = ⚠️ { $opens ->
        [yes] Laut Öffnungszeiten ist dann zumindest teilweise geschlossen: Offen ist { $hours }.
       *[no] Laut Öffnungszeiten ist an diesem Tag geschlossen.
    } Deine Zeit habe ich behalten.
only-branch = Ich habe in der Nähe nichts anderes gefunden.
place-not-found =
    { $why ->
        [unset] Dafür habe ich keinen Standort.
        [down] Die Ortssuche hat dazu nicht geantwortet.
        [quota] Dafür hatte ich keine Abfrage mehr übrig.
       *[nothing] Das habe ich auf der Karte nicht gefunden.
    }
dropped-closed =
    { $opens ->
        [yes] { $name } hat an diesem Tag nur { $hours } offen. In dieser Zeit könnte es klappen.
       *[no] { $name } hat an diesem Tag geschlossen. An einem anderen könnte es klappen.
    }
dropped-needs-until = Die Zeit reicht nicht. Es würde passen, wenn du bis { $time } Zeit hättest.
dropped-needs-from = Dafür beginnt der Tag zu spät. Es würde passen, wenn du um { $time } startest.
dropped-past = Diese Zeit ist schon vorbei. Eine andere Zeit oder morgen würde gehen.
dropped-clashes = Das beisst sich mit «{ $other }». Es würde passen, wenn du jenes verschiebst oder streichst.
dropped-too-much = Dafür ist der Tag zu voll. Weniger Stationen oder ein anderer Tag würden Platz schaffen.
no-place-search = Hier ist keine Ortssuche eingerichtet, darum ist die Wegzeit zu Stationen ohne Standort angenommen.
router-down = Der Routendienst hat nicht geantwortet, darum sind die Wegzeiten geschätzt.
day-sources = Quellen: { $sources }. Öffnungszeiten sind Richtwerte.

## Anpassen

ask-day-refinement = Passt das so? Ich kann Aufgaben ergänzen, streichen, verschieben oder wichtiger machen und die Zeiten ändern.
hint-day-refinement = Was möchtest du ändern? Zum Beispiel «noch zur Bäckerei», «ohne Bank» oder «bis 17 Uhr zurück». Wenn alles passt, genügt ein «perfekt».
stop-on-plan = { $name } steht von { $from } bis { $until } auf deinem Plan, { $travel } vom Stopp davor entfernt. { $known ->
        [yes] Laut den Öffnungszeiten ist dann offen.
       *[no] Die Öffnungszeiten kenne ich nicht.
    }
day-farewell = Ich wünsche dir einen schönen Tag! ☀️
day-ends-before-start = So wäre der Tag zu Ende, bevor er beginnt. Diese Zeit habe ich darum weggelassen.
