### Der Umzug: Dateien, Tabellen und Einladungen.

## Dateien

usage-import = Schick mir die Datei einfach hierher: eine Kinderliste als XLSX oder CSV, oder die camt.053- oder camt.054-Datei eurer Bank. Ich zeige dir, was ich tun würde, und warte auf dein Ja. Danach holst du die Familien mit { $slash }invite in den Chat.
file-unreadable =
    { $why ->
        [not-fetched] Ich konnte die Datei nicht holen. Bitte schick sie nochmals.
        [too-large] Die Datei ist grösser als die { $most } MB, die ich annehmen kann.
        [too-much] Die Datei enthält zu viel: Ich lese bis zu { $rows } Zeilen, 200 Spalten und 40 MB entpackt. Bitte kopiere nur die Liste in eine neue.
        [has-entities] Die Datei definiert XML-Entitäten, was keine Bankdatei und keine Tabelle tut, darum habe ich sie nicht gelesen.
        [no-camt] Das ist keine vollständige camt.053- oder camt.054-Datei. Bitte lade sie bei der Bank nochmals herunter.
        [open-quote] In Zeile { $line } wird ein Anführungszeichen nie geschlossen. Bitte entferne es.
       *[other-kind] Diese Art von Datei kann ich nicht lesen. Bitte speichere eine Liste als XLSX oder CSV, ohne Passwort; eine ZIP-Datei der Bank musst du zuerst entpacken.
    }
admin-go-ahead = Soll ich das so übernehmen?
choice-import = Ja, importieren

## Der Bericht

import-title =
    { $done ->
        [yes] **Importiert.** Kinder: { $count }, Familien: { $families }. Niemand hat eine Nachricht bekommen.
       *[no] **Zum Importieren.** Kinder: { $count }, Familien: { $families }. Niemand bekommt eine Nachricht.
    }
import-refused =
    Nichts wurde importiert. { $count ->
        [one] Bitte korrigiere das und versuch es nochmals:
       *[other] Bitte korrigiere diese { $count } Zeilen und versuch es nochmals:
    }
import-born = geboren am { $date }
import-row = Zeile { $row }
import-skipped = Schon da, darum übersprungen ({ $count }): { $items }
import-unused = Nicht verwendete Spalten ({ $count }): { $items }
import-passed-over = Ohne Kind, darum übergangen ({ $count }): { $items }
import-empty = Die Datei ist leer.
import-no-column =
    Ich finde keine Spalte für { $what ->
        [child] den Namen des Kindes, etwa «Kind», oder «Vorname» und «Name»
        [born] das «Geburtsdatum»
        [days] die «Tage», oder je eine pro Wochentag
        [parent] die «Eltern»
       *[contact] «Telefon» oder «E-Mail»
    }. Als Titel habe ich Zeile { $row } gelesen: { $titles }
import-missing =
    { $what ->
        [child] Es braucht Vorname und Nachname des Kindes.
        [born] Das Geburtsdatum fehlt.
        [days] Es ist kein Tag angegeben.
        [parent] Der Name eines Elternteils fehlt.
       *[contact] Es braucht die Telefonnummer oder E-Mail-Adresse eines Elternteils.
    }
import-bad-cell =
    «{ $text }» unter { $column } { $cause ->
        [date] ist kein Datum; schreib es wie 14.03.2023.
        [ambiguous] kann den Tag oder den Monat zuerst haben; schreib es wie 14.03.2023.
        [age] ist kein Geburtsdatum eines Spielgruppenkindes.
        [name] ist kein Name.
        [phone] ist keine Telefonnummer; schreib sie wie 079 123 45 67, oder mit + und Landesvorwahl.
        [email] ist keine E-Mail-Adresse.
        [postal-code] ist keine vierstellige Postleitzahl.
        [days] nennt anderes als Wochentage und Gruppen; schreib es wie «Mo, Mi».
        [cross] ist weder ein Kreuz noch eine Gruppe.
        [amount] ist kein Betrag; schreib ihn wie 132.50.
       *[long] ist länger als 8000 Zeichen.
    }
import-not-offered = Am { $day } findet diese Gruppe nicht statt.
import-which-group = Am { $day } gibt es mehr als eine Gruppe. Ergänze eine Spalte «Gruppe» oder schreib die Gruppe zum Tag.
import-which-days = Für die { $group } fehlen die Tage.
import-overlap = Am { $day } sind zwei Gruppen eingetragen, die gleichzeitig stattfinden.

## Einladungen

usage-invite = Familien, die noch nicht im Chat sind: { $count }. Wähle eine oder schreib { $slash }invite mit einer Anmeldenummer, auch für einen zweiten Elternteil.
choice-invite-all = Allen mailen
admin-no-mail = Es ist kein Mailserver eingerichtet; bitte gib jede Einladung selbst weiter.
admin-confirm-invite = Soll ich die Einladungen mailen? Familien mit E-Mail-Adresse: { $count }; ohne: { $missed }.
admin-invitation = Die Einladung für { $who }. Wer sie einlöst, sieht die Angaben der Familie; gib sie also nur diesem Elternteil:
invitation = Du erreichst die { $playgroup } jetzt per Chat, für Abwesenheiten, Fragen und Rechnungen. Öffne den Chat und schick die Zeile mit dem Code. Er gilt einmal, bis am { $until }.
usage-join = Schreib { $slash }join mit dem Code aus deiner Einladung. Das Team kann dir einen geben.
wrong-code = Dieser Code geht nicht. Vielleicht ist er vertippt, schon benutzt oder älter als 30 Tage; das Team kann dir einen neuen geben.
too-many-codes = Das waren heute { $most } falsche Codes. Bitte versuch es morgen wieder.
joined = Willkommen bei der { $playgroup }! Hier kannst du in deinen Worten Abwesenheiten melden, Fragen stellen und dem Team schreiben.
joined-notice = **Ein Elternteil ist dem Chat beigetreten: { $id }**
joined-too = Ein weiterer Elternteil ist auf Einladung des Teams für { $name } dem Chat beigetreten. Falls dich das überrascht, sag es bitte dem Team.
complete-record = Ein paar Angaben fehlen noch.
complete-sibling = Auch bei { $name } fehlt noch eine Angabe. Wollen wir sie gleich ergänzen?

## Was in einer Tabelle stehen darf. Beide Sprachen zählen, und * steht für den Rest eines Wortes

column-emergency = notfall*, notkontakt*, notnummer*, ersatzperson*
column-second = zweite*, elternteil 2, 2 elternteil, partnerin
column-mother = mutter*, mami, mama
column-father = vater*, papi, papa
column-parent = eltern*, erziehungsber*, kontaktperson, kontakt, bezugsperson, familie
column-child = kind, kinder, kindes*, kindname, kindername
column-unused = eingang, anmeldegebühr, anmeldedatum, depot, rabatt*, bastel*, bezahlt, geburtsort, heimatort, bürgerort, versicherung*, krankenkasse, arzt*, foto*, nationalität, geschlecht, geschwister*, muttersprache, jahrgang, beruf
column-born = geburt*, geb, geboren, gebdat*
column-email = mail*
column-phone = telefon*, natel*, handy*, mobil, mobilnummer, festnetz, notfallnummer, notnummer
column-needs = bedürfnis*, gesundheit*, krankheit*, medikament*, unverträglich*, besonderheit*, besonderes
column-remarks = bemerkung*, notiz*, kommentar*, abhol*, hinweis*, anmerkung*, sonstiges, diverses
column-school-year = schuljahr
column-start = eintritt*, beginn, seit, ab
column-end = austritt*, letzter tag, ende, bis
column-monthly = monatsbeitrag, beitrag, monatlich*, pro monat
column-status = status
column-language = sprache
column-street = strasse*, adresse*, anschrift, str
column-postal-code = plz, postleitzahl
column-town = ort, wohnort, ortschaft, gemeinde, stadt
column-house-number = nr, hausnummer, hausnr
column-days = tage, tag, wochentag*, spielgruppentag*, besuchstag*, betreuungstag*, gruppe*
column-given = vorname*, rufname
column-surname = nachname*, familienname
column-name = name, namen, elternname, kindname, kindesname, kindername
import-yes = ja, j, wahr
import-no = nein, falsch, keine, kein, nichts
import-glue = und, u, im, vormittag, morgen, nachmittag, vm, nm, gruppe
import-range = bis
import-totals = summe, anzahl, stand
import-day-count = { $group }: Pro Woche lassen sich { $least } bis { $most } Tage buchen.
