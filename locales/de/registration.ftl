### Ein Kind anmelden: Angebot, Fragen, Zusammenfassung, Bestätigung und spätere Änderungen.

## Der Anfang

register-intro =
    { $model ->
        [yes]
            Schön, dann melden wir dein Kind für die { $playgroup } an!
            Deine Angaben speichert der Träger ({ $organiser }) für die Anmeldung und die Betreuung; { $slash }mydata zeigt sie, { $slash }forget löscht sie. Nachrichten, die ich nicht selbst verstehe, gehen an den Sprachmodell-Anbieter unter { $host }.
       *[no]
            Schön, dann melden wir dein Kind für die { $playgroup } an!
            Deine Angaben speichert der Träger ({ $organiser }) für die Anmeldung und die Betreuung; { $slash }mydata zeigt sie, { $slash }forget löscht sie.
    }
register-another = Sehr gern! Deine Kontaktangaben habe ich noch, es geht also schnell. In der Zusammenfassung kannst du sie prüfen.
offer-registration = Wenn du magst, melden wir dein Kind gleich hier an.
which-topic = Ich bin nicht sicher, was du wissen möchtest. Geht es um eines davon?
choice-ask-team = Das Team fragen
how-to-register = Du kannst dein Kind gleich hier im Chat anmelden. Ich stelle ein paar Fragen, du prüfst die Zusammenfassung, und das Team bestätigt danach den Platz.
ask-as-typed = Ich bin nicht sicher, ob ich das richtig lese. Soll ich «{ $value }» unter { $label } notieren?
finish-draft-first = Eine andere Anmeldung ist noch offen. Schliessen wir zuerst diese ab, oder du verwirfst sie mit { $slash }cancel.
reminder = Hallo! Deine Anmeldung ist noch nicht ganz fertig. Ich bewahre deine Angaben bis zum { $until } auf. Wollen wir weitermachen?

## Das Kind

your-child = dein Kind
ask-child = Wie heisst dein Kind mit Vor- und Nachnamen?
hint-child = Schreibst du mir nur den Namen deines Kindes, in der Form «Vorname Nachname»?
why-child = Den Namen brauchen wir, damit wir wissen, für wen der Platz ist.
ask-surname = Danke! Und welcher Nachname gehört zu { $name }?
whose-surname = Gern. Wessen Nachname ist das?
bad-name = Das konnte ich nicht als Namen lesen. Buchstaben, Bindestriche und Apostrophe gehen alle.
ask-born = Wann ist { $name } geboren?
hint-born = Wie lautet das Geburtsdatum deines Kindes? Zum Beispiel: 14.03.2023.
why-born = Jede Gruppe hat ein Mindestalter. Am Geburtsdatum sehe ich, welche zu deinem Kind passt.
born-needs-year = Danke! Ich brauche auch das Jahr.
no-such-date = Dieses Datum finde ich im Kalender nicht. Schaust du nochmals kurz?
born-in-future = Ich habe { $date } gelesen, das liegt noch in der Zukunft. Ist es vielleicht ein anderes Jahr?
born-long-ago = Ich habe { $date } gelesen, das ist über { $years } Jahre her. Hier brauche ich das Geburtsdatum deines Kindes.
too-young = Es ist noch ein bisschen früh: Ab dem **{ $date }** darf { $name } zu uns kommen. Soll ich die Anmeldung ab diesem Tag machen?
choice-start-from = Ab { $date }
bad-start = Der Start kann zwischen heute und in vier Jahren liegen.
ask-needs = Hat { $name } Allergien, Krankheiten oder besondere Bedürfnisse, von denen wir wissen sollten?
ask-which-needs = Danke, dass du es sagst. Was sollten wir wissen, damit { $name } gut aufgehoben ist?
hint-needs = Sollten wir zu Gesundheit oder Betreuung deines Kindes etwas wissen? Zum Beispiel «Nussallergie», oder einfach «keine».
why-needs = Die Leitung muss das wissen, um dein Kind sicher zu betreuen. Wenn es nichts gibt, genügt «keine».
ask-add-needs = Bisher steht da «{ $needs }». Soll ich das ergänzen oder ersetzen?
choice-add-needs = Ergänzen
choice-replace-needs = Ersetzen
choice-note-it = Ja, notieren
choice-no-needs = Keine

## Gruppen und Tage

our-groups = Das sind unsere Gruppen:
ask-group = Was möchtest du für { $name }?
ask-group-on-day = Am { $day } gibt es mehr als eine Gruppe. Welche soll es sein?
hint-group = In welche Gruppe soll dein Kind? Du kannst gleich die Tage dazuschreiben, etwa «{ $example }».
why-group = Mit Gruppe und Tagen können wir die Plätze planen und deinen Beitrag berechnen.
choice-both = Beide
ask-days = An welchen Tagen kommt { $name }? In der { $group } stehen { $days } zur Wahl.
hint-days = Welche Wochentage passen dir? Zum Beispiel: «{ $example }».
decide-days = Das klingt, als wärst du noch am Abwägen. Sag mir, was du fürs Erste möchtest; ändern kannst du es auch später.
day-not-in-group = Am { $day } findet die { $group } leider nicht statt, nur am { $days }.
day-not-offered = Am { $day } gibt es leider keine Spielgruppe.
days-overlap = Am { $day } finden beide Gruppen gleichzeitig statt, da kann { $name } nur in einer sein. Was ist dir lieber?
too-young-for-group = Die { $group } ist für Kinder { $age }, dort kann { $name } also ab dem **{ $date }** mitmachen. Was ist dir lieber?
choice-group-now = Jetzt { $group }
choice-group-from = { $group } ab { $date }
day-is-full = Das ist leider schon ausgebucht: { $days }. Wie möchtest du weitermachen?
choice-waiting-list = Auf die Warteliste

## Der Elternteil

ask-parent-and-address = Nun zu dir: Wie heisst du mit Vor- und Nachnamen, und wie lautet deine Adresse?
ask-parent = Und wie heisst du selbst mit Vor- und Nachnamen?
hint-parent = Wie ist dein eigener Name als Elternteil oder erziehungsberechtigte Person? Am besten in der Form «Vorname Nachname».
why-contact = Wir müssen wissen, an wen wir uns wenden dürfen und wie wir dich während der Spielgruppe erreichen.
ask-address = Wie lautet deine Adresse, mit Strasse, Postleitzahl und Ort?
ask-street = Und deine Strasse mit Hausnummer?
ask-postal-code-and-city = Wie lauten Postleitzahl und Ort?
ask-postal-code = Wie lautet deine Postleitzahl?
ask-city = Und in welchem Ort ist das?
hint-address = Wo wohnst du? Zum Beispiel: Beispielweg 1, 8000 Zürich.
why-address = Die Adresse braucht die Spielgruppe für ihre Unterlagen und die Rechnungen.
bad-street = Die Strasse konnte ich nicht erkennen. Name und Hausnummer genügen.
bad-postal-code = Die Postleitzahl konnte ich so nicht übernehmen: In der Schweiz hat sie 4 Ziffern.
bad-city = Den Ort konnte ich nicht erkennen. Der Ortsname allein genügt.
ask-phone-and-email = Unter welcher Telefonnummer und E-Mail-Adresse erreichen wir dich?
ask-phone = Unter welcher Telefonnummer erreichen wir dich?
hint-phone = Welche Nummer sollen wir anrufen? Zum Beispiel: 079 123 45 67.
share-phone = Meine Nummer teilen
bad-phone = Diese Telefonnummer konnte ich nicht lesen. Eine Schweizer Nummer sieht aus wie 079 123 45 67, eine ausländische beginnt mit + und der Landesvorwahl.
whose-phone = Ist das deine eigene Nummer oder die des Notfallkontakts?
choice-my-phone = Meine Nummer
ask-email = Und wie lautet deine E-Mail-Adresse?
hint-email = Wohin dürfen wir dir mailen? Zum Beispiel: name@example.org.
why-email = Die Spielgruppe verschickt ihre Rechnungen per E-Mail, dafür hilft eine Adresse. Wenn du keine hast, sag es einfach.
got-no-email = Kein Problem, es geht auch ohne. Das Team erreicht dich per Telefon oder Post.
no-email = keine
ask-start = Ab wann soll { $name } kommen? Ein Monat oder ein Tag genügt.
ask-given-name = Danke! Und welcher Vorname gehört zu { $name }?
offer-next-child = Melden wir als Nächstes { $name } an? Deine Kontaktdaten habe ich schon.
choice-next-child = { $name } anmelden
bad-email = Diese E-Mail-Adresse konnte ich nicht lesen. Ich brauche sie in der Form name@example.org.
which-one = Ich sehe da mehrere Angaben. Welche soll ich nehmen?

## Der Notfallkontakt

ask-emergency = Wen dürfen wir im Notfall anrufen, wenn wir dich nicht erreichen? Ich brauche Name und Telefonnummer.
ask-emergency-name = Und wie heisst der Notfallkontakt mit Vor- und Nachnamen?
emergency-needs-name = Das klingt gut.
ask-emergency-phone = Unter welcher Nummer erreichen wir { $name }?
hint-emergency = Wen könnten wir sonst anrufen, vielleicht Grosseltern oder jemanden von nebenan? Zum Beispiel: Vorname Nachname, 079 123 45 67.
why-emergency = Falls etwas passiert und wir dich nicht erreichen, brauchen wir eine zweite Person, die wir anrufen können.
emergency-same-person = Dich rufen wir immer zuerst an. Als Notfallkontakt brauchen wir eine weitere erwachsene Person mit eigener Nummer.
emergency-same-phone = Diese Nummer habe ich schon für dich. Für Notfälle brauchen wir eine zweite, falls du nicht abnehmen kannst.

## Was verstanden wurde

got-child = **{ $name }**, wie schön!
got-born = Danke, ich habe den { $date } notiert.
got-days = Prima: { $days }.
got-no-needs = Gut zu wissen, danke.
got-needs = Danke, ich habe es in deinen Worten notiert: «{ $needs }»
got-value = Notiert: { $value }
got-several = Danke, das habe ich notiert:
corrected = Klar, das habe ich angepasst:

## Zusammenfassung und Bestätigung

summary-title = Fast geschafft! Hier ist die Anmeldung für { $name }:
confirm-summary =
    { $waiting ->
        [yes] Stimmt alles? Dann schicke ich sie für die Warteliste ab.
       *[no] Stimmt alles? Dann schicke ich sie ab.
    }
hint-confirm = Wenn es so stimmt, genügt ein «Ja». Sonst sag mir, was ich ändern soll, etwa «meine E-Mail ist name@example.org».
why-confirm = Ohne dein Ja geht nichts an die Spielgruppe. Nimm dir also ruhig Zeit.
choice-submit = Ja, abschicken
choice-change-something = Etwas ändern
ask-what-to-change = Was möchtest du ändern?
receipt =
    Herzlichen Dank! Die Anmeldung für { $name } ist unter der Nummer **{ $id }** eingegangen. { $status ->
        [waiting] Vorerst steht sie auf der Warteliste; die Spielgruppe meldet sich, wenn ein Platz frei wird.
       *[submitted] Die Spielgruppe wird dir den Platz noch bestätigen.
    }
receipt-next-steps = Als Nächstes schaut das Team die Anmeldung an und meldet sich bei dir. Bis dahin musst du nichts tun. Wenn sich etwas ändert, gib uns einfach Bescheid.
already-submitted = Alles erledigt: Deine Anmeldung **{ $id }** ist schon bei uns.

## Änderungen und Abmeldungen

same-child = Für { $name } gibt es schon eine Anmeldung ({ $id }). Möchtest du sie ändern oder für das nächste Schuljahr anmelden?
choice-change = Anmeldung ändern
choice-next-year = Nächstes Schuljahr
no-registration = Ich finde keine laufende Anmeldung von dir.
which-registration = Um welche Anmeldung geht es?
registration-gone = Diese Anmeldung ist nicht mehr aktiv, darum gibt es nichts zu ändern.
changes-title = Das würde sich für { $name } ändern:
confirm-changes = Soll ich das so speichern?
choice-save = Ja, speichern
receipt-changed =
    Die Anmeldung **{ $id }** für { $name } ist angepasst. { $status ->
        [accepted] Der Platz bleibt bestätigt.
        [waiting] Zurzeit steht sie auf der Warteliste.
       *[submitted] Die Spielgruppe wird dir den Platz noch bestätigen.
    }
confirm-withdrawal = Soll ich die Anmeldung **{ $id }** für { $name } per sofort zurückziehen?
choice-withdraw = Ja, zurückziehen
receipt-withdrawn = Die Anmeldung **{ $id }** für { $name } ist zurückgezogen. Alles Gute dir und deiner Familie!

## Das Angebot und eine Anmeldung

age-years = ab { $years } Jahren
age-months = ab { $months } Monaten
fee-a-month = { $fee } im Monat
fees-a-month = monatlich { $fees }
fee-for-days =
    { $fee } für { $days ->
        [one] 1 Tag
       *[other] { $days } Tage
    }
monthly-fee =
    { $discount ->
        [0] { $fee }
       *[other] { $fee } (mit { $discount }% Geschwisterrabatt)
    }
fact-one-off = Im ersten Jahr kommt eine Anmeldegebühr von { $registration } dazu, ab dem zweiten Jahr stattdessen { $craft } für Bastelmaterial.
fact-deposit = { $deposit } für die { $group }: { $fee }, rückzahlbar.
group-on-days = { $group } am { $days }
administration = Administration
needs-none = keine
sibling-to-verify = besucht die Spielgruppe schon (wird noch geprüft)
status =
    { $status ->
        [accepted] Platz bestätigt
        [waiting] Warteliste
        [declined] abgelehnt
        [withdrawn] zurückgezogen
       *[submitted] eingegangen
    }
label-child = Kind
label-born = Geburtsdatum
label-days = Gruppe und Tage
label-start = Start
label-needs = Besondere Bedürfnisse
label-sibling = Geschwisterkind
label-parent = Elternteil
label-address = Adresse
label-phone = Telefon
label-email = E-Mail
label-emergency = Notfallkontakt
label-monthly = Monatsbeitrag
label-registration-fee = Anmeldegebühr (einmalig)
label-craft-fee = Bastelmaterial (jährlich)
label-deposit = { $deposit } (rückzahlbar)
which-child-first = Jedes Kind bekommt eine eigene Anmeldung, deine Angaben übernehme ich dann. Mit wem fangen wir an?
ask-note-value = Nur zur Sicherheit: Soll ich «{ $value }» unter { $label } notieren?
needs-given-name = Für die Anmeldung brauche ich auch den Vornamen. Das hat Zeit, bis du nachgefragt hast.
which-name = Wie lautet der ganze Name?

## Durchs Jahr

days-from =
    { $open ->
        [yes] gewünscht ab { $date }: { $days }
       *[no] ab { $date }: { $days }
    }
leaves-on = bis { $date }
label-days-from = Ab { $date }
days-at-fee =
    { $open ->
        [yes] { $days }, { $fee } pro Monat (noch zu bestätigen)
       *[no] { $days }, { $fee } pro Monat
    }
label-end = Letzter Tag
label-remarks = Bemerkungen
label-second = Zweiter Kontakt
deposit = Depot
ask-remarks = Was soll das Team wissen, zum Beispiel wer dein Kind abholen darf und wer nicht? Was du jetzt schreibst, ist die ganze Bemerkung.
ask-second = Wie lauten Name, Telefonnummer und E-Mail-Adresse des anderen Elternteils? Eine zweite Nummer allein geht auch.
contacts-apply-to = Die Kontaktangaben gelten auch für { $names }.
registration-closed =
    { $known ->
        [yes] Die Anmeldung für { $year } öffnet am { $date }.
       *[no] Die Anmeldung für { $year } ist zurzeit geschlossen.
    }
offer-waiting-list = Wollen wir weitermachen, für die Warteliste?
confirm-leaving = Soll ich den **{ $date }** als letzten Tag für { $name } eintragen? Bis dahin bleibt der Platz deiner.
confirm-staying = Soll ich die Kündigung für { $name } zurücknehmen und es dem Team sagen?
notice-rule = Nach der Kündigungsfrist läuft der Platz bis am { $date }; ein früheres Ende schaut sich das Team an.
choice-leave-on = Auf den { $date }
choice-stay-after-all = Doch bleiben
receipt-leaving = Notiert: Der letzte Tag für { $name } ist der **{ $date }**. Bis dahin bleibt alles wie bisher.
receipt-days-asked =
    Ich habe das Team um { $days } ab dem { $date } gebeten. { $waiting ->
        [yes] Das steht auf der Warteliste.
       *[no] Die Spielgruppe wird das bestätigen.
    } Bis dahin behält { $name } die bisherigen Tage.
fact-registration-fee = Im ersten Jahr kommt eine Anmeldegebühr von { $registration } dazu.
fact-craft-fee = Ab dem zweiten Jahr kommen jährlich { $craft } für Bastelmaterial dazu.
no-such-group = Ich weiss nicht, welche unserer Gruppen du mit «{ $quote }» meinst.
days-to-book =
    { $kind ->
        [exactly] Bitte wähle { $least } davon.
        [most] Bitte wähle höchstens { $most } davon.
       *[between] Bitte wähle { $least } bis { $most } davon.
    }
fee-a-month-by-term = { $fee } pro { $term }
fees-a-month-by-term = pro { $term } { $fees }
label-monthly-by-term = Beitrag pro { $term }
days-at-fee-by-term =
    { $open ->
        [yes] { $days }, { $fee } pro { $term } (noch zu bestätigen)
       *[no] { $days }, { $fee } pro { $term }
    }
term =
    { $count ->
        [1] Schuljahr
        [2] Semester
        [4] Quartal
       *[other] Trimester
    }
