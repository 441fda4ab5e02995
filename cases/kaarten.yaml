title: Kaarten omkeren

cases:
  # Het voorbeeldspel, in stukken die elk hun eigen rij klaarleggen.

  - name: een rij tonen
    points: 2
    hint:
      - Een naam in hoofdletters ligt open, een naam in kleine letters gedekt.
      - Zet wat je voor elke plaats toont in een []string, en plak die aaneen met strings.Join.
    steps:
      - run: k := NewKaarten([]string{"ah", "3S", "kc", "4h", "3D", "10H", "8d"})
      - run: k.String()
        want: "** 3S ** ** 3D 10H **"
        mistakes:
          - {got: "** 3S ** ** 3D 10H ** ", hint: Na de laatste kaart komt geen spatie meer.}
          - {got: "ah 3S kc 4h 3D 10H 8d", hint: "Een gedekte kaart toon je als **."}
          - {got: "** ** ** ** ** ** **", hint: "Een naam kan met een cijfer beginnen. Kijk naar het laatste teken om te weten of de kaart open ligt."}
          - {error: ongeldige kaarten, hint: "Deze rij is geldig. Denk aan kleine letters, en aan de rang 10, die twee tekens lang is."}
      - run: fmt.Println(k)
        output: "** 3S ** ** 3D 10H **"

  - name: een nieuwe rij is één eiland en nog niet gewonnen
    hint: Zolang er niets verwijderd is, liggen alle kaarten aan elkaar. Gedekte kaarten tellen mee.
    steps:
      - run: k := NewKaarten([]string{"ah", "3S", "kc", "4h", "3D", "10H", "8d"})
      - run: k.Eilanden()
        want: 1
        mistakes:
          - {got: 0, hint: Tel ook het eiland dat tot aan de rand van de rij loopt.}
          - {got: 2, hint: Een gedekte kaart is geen gat. Alleen verwijderde kaarten scheiden eilanden.}
          - {got: 7, hint: "Je telt kaarten, maar gevraagd is het aantal groepen."}
      - run: k.IsGewonnen()
        want: false

  - name: een kaart verwijderen met haar volgnummer
    points: 2
    hint:
      - De volgnummers beginnen bij 0. Keer de linker- en de rechterbuur om.
      - In een lus met range krijg je een kopie van elk element. Pas de slice zelf aan, met een index.
    steps:
      - run: k := NewKaarten([]string{"ah", "3S", "kc", "4h", "3D", "10H", "8d"})
      - run: k.Verwijder(1).String()
        want: "AH >< KC ** 3D 10H **"
        mistakes:
          - {got: "** >< ** ** 3D 10H **", hint: "De kaart is weg, maar haar buren zijn niet omgekeerd."}
          - {got: "** >< KC ** 3D 10H **", hint: "Ook de linkerbuur wordt omgekeerd, zelfs als die op plaats 0 ligt."}
          - {got: "AH >< ** ** 3D 10H **", hint: Ook de rechterbuur wordt omgekeerd.}
          - {got: "ah >< kc ** 3D 10H **", hint: Een open kaart toon je in hoofdletters.}
          - {got: "AH KC ** 3D 10H **", hint: "Een verwijderde kaart laat een gat achter, dat je toont als ><."}
          - {error: ongeldige kaart, hint: "Kaart 1 is de tweede kaart, 3S, en die ligt open."}

  - name: ongeldige volgnummers
    points: 2
    hint:
      - Alleen een open kaart mag weg, dus geen gat, geen gedekte kaart en niets buiten de rij.
      - Controleer eerst of het volgnummer binnen de rij valt, en kijk dan pas in de slice.
    steps:
      - run: k := NewKaarten([]string{"ah", "3S", "kc", "4h", "3D", "10H", "8d"})
      - run: k = k.Verwijder(1)
      - run: k.Verwijder(1)
        error: ongeldige kaart
        mistakes:
          - {error: ongeldige kaarten, hint: "Bij Verwijder staat de boodschap in het enkelvoud."}
          - {panic: ongeldige kaart, hint: "Geef de fout terug in plaats van panic te gebruiken."}
      - run: k.Verwijder(3)
        error: ongeldige kaart
      - run: k.Verwijder(-3)
        error: ongeldige kaart
      - run: k.Verwijder(42)
        error: ongeldige kaart
      - run: k.Verwijder(-1)
        error: ongeldige kaart
      - run: k.Verwijder(7)
        error: ongeldige kaart

  - name: een kaart verwijderen met haar naam
    points: 2
    hint:
      - Met switch kaart.(type) zie je of je een int of een string kreeg.
      - Zoek bij een naam eerst het volgnummer op. Daarna gaat alles zoals bij een int.
    steps:
      - run: k := NewKaarten([]string{"ah", "3S", "kc", "4h", "3D", "10H", "8d"})
      - run: k.Verwijder(1).Verwijder("AH").String()
        want: ">< >< KC ** 3D 10H **"
        mistakes:
          - {got: ">< >< KC ** 3D 10H 8D", hint: De eerste en de laatste kaart zijn geen buren.}
          - {got: ">< >< ** ** 3D 10H **", hint: Kaarten met een gat ertussen zijn geen buren.}
          - {error: ongeldige kaart, hint: "De kaart ah ligt na de eerste zet open. Vergelijk namen met strings.EqualFold."}

  - name: na twee zetten is er nog één eiland
    hint: Gaten aan de rand van de rij maken geen extra eiland.
    steps:
      - run: k := NewKaarten([]string{"ah", "3S", "kc", "4h", "3D", "10H", "8d"})
      - run: k.Verwijder(1).Verwijder("AH").Eilanden()
        want: 1
      - run: k.IsGewonnen()
        want: false

  - name: ongeldige namen
    hint: Een kaart die al weg is, gedekt ligt of niet in de rij zit, kun je niet verwijderen.
    steps:
      - run: k := NewKaarten([]string{"ah", "3S", "kc", "4h", "3D", "10H", "8d"})
      - run: k = k.Verwijder(1).Verwijder("AH")
      - run: k.Verwijder("AH")
        error: ongeldige kaart
      - run: k.Verwijder("QS")
        error: ongeldige kaart
      - run: k.Verwijder("4h")
        error: ongeldige kaart
      - run: k.Verwijder("4H")
        error: ongeldige kaart

  - name: een open buur wordt gedekt
    hint: Omkeren werkt in twee richtingen. Een gat blijft altijd een gat.
    steps:
      - run: k := NewKaarten([]string{"ah", "3S", "kc", "4h", "3D", "10H", "8d"})
      - run: k = k.Verwijder(1).Verwijder(0)
      - run: k.Verwijder(2).Verwijder(3).String()
        want: ">< >< >< >< ** 10H **"
        mistakes:
          - {got: ">< >< >< >< 3D 10H **", hint: "Je legt buren altijd open, maar 3D lag al open en moet nu gedekt."}
      - run: k.Eilanden()
        want: 1
      - run: k.IsGewonnen()
        want: false

  - name: winnen met namen in kleine letters
    hint: Bij Verwijder maakt het niet uit of de naam in hoofdletters of in kleine letters staat.
    steps:
      - run: k := NewKaarten([]string{"ah", "3S", "kc", "4h", "3D", "10H", "8d"})
      - run: k = k.Verwijder(1).Verwijder(0).Verwijder(2).Verwijder(3)
      - run: k.Verwijder("10h").Verwijder("3d").Verwijder("8d").String()
        want: ">< >< >< >< >< >< ><"
        mistakes:
          - {error: ongeldige kaart, hint: "De naam 10h duidt ook de open kaart 10H aan. Vergelijk namen met strings.EqualFold."}
      - run: k.Eilanden()
        want: 0
        mistakes:
          - {got: 1, hint: Op een lege tafel ligt geen enkel eiland.}
      - run: k.IsGewonnen()
        want: true

  - name: een kaart mag maar één keer voorkomen
    hint:
      - Open of gedekt, ah en AH zijn dezelfde kaart.
      - Hou in een map bij welke namen je al zag, allemaal in hoofdletters.
    steps:
      - run: k := NewKaarten([]string{"ah", "3S", "kc", "4h", "3D", "10H", "8d"})
      - run: NewKaarten([]string{"ah", "3S", "kc", "4h", "3D", "AH", "8d"})
        error: ongeldige kaarten
        mistakes:
          - {error: ongeldige kaart, hint: Bij NewKaarten staat de boodschap in het meervoud.}
          - {panic: ongeldige kaarten, hint: Geef de fout terug in plaats van panic te gebruiken.}
      - run: NewKaarten([]string{"3S", "3S"})
        error: ongeldige kaarten
      - run: NewKaarten([]string{"10H", "2c", "10h"})
        error: ongeldige kaarten
      - run: NewKaarten([]any{"qd", "5C", "qd"})
        error: ongeldige kaarten

  - name: een []any mag, maar alleen met strings
    hint: Met naam, ok := element.(string) kijk je zonder panic of een element een string is.
    steps:
      - run: NewKaarten([]any{"ah", "3S", "kc", "4h", "3D", 42, "8d"})
        error: ongeldige kaarten
      - run: NewKaarten([]any{"ah", nil})
        error: ongeldige kaarten
      - run: NewKaarten([]any{"ah", "XD"})
        error: ongeldige kaarten
      - run: NewKaarten([]any{"ah", "3S", "10D"}).String()
        want: "** 3S 10D"
        mistakes:
          - {error: ongeldige kaarten, hint: "Een []any is geen []string. Geef hem een eigen tak in je type switch."}

  - name: kaarten die niet bestaan
    points: 2
    hint:
      - Het laatste teken is de kleur, en alles ervoor is de rang. Beide moeten bestaan.
      - Pas op met strings.Contains, dat ook "" en "JQ" in "JQKA" vindt, en met namen die te kort zijn om te splitsen.
    steps:
      - run: k := NewKaarten([]string{"ah", "3S", "kc", "4h", "3D", "10H", "8d"})
      - run: NewKaarten([]string{"ah", "3S", "kc", "4h", "3D", "XD", "8d"})
        error: ongeldige kaarten
      - run: NewKaarten([]string{"ah", "3S", "kc", "4h", "3D", "AY", "8d"})
        error: ongeldige kaarten
      - run: NewKaarten([]string{""})
        error: ongeldige kaarten
      - run: NewKaarten([]string{"3S", "H"})
        error: ongeldige kaarten
      - run: NewKaarten([]string{"10", "3S"})
        error: ongeldige kaarten

  - name: een reeks moet een slice met namen zijn
    hint: Alles wat geen []string of []any is, hoort in de default van je type switch.
    steps:
      - run: k := NewKaarten([]string{"ah", "3S", "kc", "4h", "3D", "10H", "8d"})
      - run: 'NewKaarten(map[string]bool{"ah": true, "3S": true, "kc": true, "4h": true, "3D": true, "10H": true, "8d": true})'
        error: ongeldige kaarten
      - run: NewKaarten("AH")
        error: ongeldige kaarten
      - run: NewKaarten([]int{2, 3})
        error: ongeldige kaarten
      - run: NewKaarten(nil)
        error: ongeldige kaarten

  # Wat de opgave verder vastlegt.

  - name: het spel winnen met 1, 0, 2, 3, 5, 4, 6
    hint: Speel het spel na op papier, en zoek de eerste zet waarna jouw rij anders is.
    steps:
      - run: k := NewKaarten([]string{"ah", "3S", "kc", "4h", "3D", "10H", "8d"})
      - run: k.Verwijder(1).String()
        want: "AH >< KC ** 3D 10H **"
      - run: k.Verwijder(0).String()
        want: ">< >< KC ** 3D 10H **"
      - run: k.Verwijder(2).String()
        want: ">< >< >< 4H 3D 10H **"
      - run: k.Verwijder(3).String()
        want: ">< >< >< >< ** 10H **"
      - run: k.Verwijder(5).String()
        want: ">< >< >< >< 3D >< 8D"
        mistakes:
          - {got: ">< >< >< >< 3D >< **", hint: Ook de laatste kaart van de rij kan een buur zijn.}
      - run: k.Verwijder(4).String()
        want: ">< >< >< >< >< >< 8D"
      - run: k.Verwijder(6).IsGewonnen()
        want: true

  - name: vastlopen na kaart 4
    hint: Ook gedekte kaarten vormen een eiland, en zolang ze er liggen heb je niet gewonnen.
    steps:
      - run: k := NewKaarten([]string{"ah", "3S", "kc", "4h", "3D", "10H", "8d"})
      - run: k.Verwijder(4).String()
        want: "** 3S ** 4H >< ** **"
      - run: k.Eilanden()
        want: 2
      - run: k.Verwijder(5)
        error: ongeldige kaart
      - run: k.Verwijder(6)
        error: ongeldige kaart
      - run: k.Verwijder(1).Verwijder(0).Verwijder(2).String()
        want: ">< >< >< ** >< ** **"
      - run: k.IsGewonnen()
        want: false
        mistakes:
          - {got: true, hint: "Geen open kaart meer hebben is niet hetzelfde als winnen. Alle kaarten moeten weg zijn."}

  - name: Verwijder geeft de rij zelf terug
    hint: Pas k zelf aan en eindig met return k, nil. Maak geen kopie.
    steps:
      - run: k := NewKaarten([]string{"ah", "3S", "kc", "4h", "3D", "10H", "8d"})
      - run: k.Verwijder(1) == k
        want: true
      - run: k.Verwijder("AH") == k
        want: true

  - name: twee rijen hebben niets met elkaar te maken
    hint: Bewaar de kaarten in de velden van Kaarten, niet in een variabele van het pakket.
    steps:
      - run: links := NewKaarten([]string{"AH", "2c"})
      - run: rechts := NewKaarten([]string{"2C", "ah", "5d"})
      - run: links.Verwijder("AH").String()
        want: ">< 2C"
      - run: rechts.String()
        want: "2C ** **"

  - name: wat geen volgnummer en geen naam is, duidt geen kaart aan
    hint: Geef ook een fout als kaart geen int of string is, of een string die niet de hele naam van een kaart is.
    steps:
      - run: k := NewKaarten([]string{"10H", "2C", "3S", "4D", "5c"}).Verwijder(3)
      - run: k.Verwijder(1.5)
        error: ongeldige kaart
      - run: k.Verwijder(nil)
        error: ongeldige kaart
      - run: k.Verwijder("")
        error: ongeldige kaart
      - run: k.Verwijder("1")
        error: ongeldige kaart
      - run: k.Verwijder("10")
        error: ongeldige kaart
      - run: k.Verwijder("0H")
        error: ongeldige kaart
      - run: k.Verwijder("><")
        error: ongeldige kaart
      - run: k.Verwijder("**")
        error: ongeldige kaart

  # Gegenereerde tests. Een stap zonder verwachting moet doen wat de modeloplossing doet.

  - name: alle 52 kaarten, open en gedekt
    hint: Kijk of je geen rang of kleur vergeten bent. De rang 10 is twee tekens lang.
    count: all
    given:
      kaart: &kaart
        one_of:
          - join: [[2..10, J, Q, K, A], [C, D, H, S]]
          - join: [[2..10, j, q, k, a], [c, d, h, s]]
    steps:
      - run: NewKaarten([]string{kaart}).String()

  - name: geldige en ongeldige rangen en kleuren
    hint: Alleen de dertien rangen en de vier kleuren uit de opgave bestaan. Vergelijk de hele rang, en niet alleen een teken ervan.
    count: all
    given:
      kaart:
        join:
          - [0..12, "", "02", "23", "100", A, B, T, V, JQ, KA, AA, " A", ",", "|"]
          - [H, S, "", K, R, CD, HH, "H ", ",", "|"]
    steps:
      - run: k := NewKaarten([]string{kaart})

  - name: rijen met en zonder dubbele kaarten
    hint: Twee gelijke kaarten hoeven niet naast elkaar te liggen. Alleen dezelfde rang of dezelfde kleur mag wel.
    given:
      rij: {list: *kaart, length: 2..16}
    steps:
      - run: k := NewKaarten(rij)

  - name: willekeurige spellen
    points: 3
    hint:
      - Speel de getoonde zetten na op papier.
      - Let op de randen van de rij en op buren die al weg zijn. Een ongeldige zet mag niets veranderen.
    given:
      rij: {list: *kaart, length: 1..7, distinct: ignoring-case}
    steps:
      - run: k := NewKaarten(rij)
      - repeat: 1..14
        pick:
          - {weight: 4, given: {i: -1..7}, run: k.Verwijder(i)}
          - {given: {naam: {from: rij}}, run: k.Verwijder(strings.ToUpper(naam))}
          - {given: {naam: {from: rij}}, run: k.Verwijder(strings.ToLower(naam))}
      - run: k.String()

  - name: eilanden in lange rijen
    points: 2
    hint:
      - Meerdere gaten naast elkaar scheiden ook maar twee eilanden.
      - Tel de kaarten waar een eiland begint. Die liggen op plaats 0 of vlak na een gat.
    count: 60
    given:
      rij: {list: *kaart, length: 1..40, distinct: ignoring-case}
    steps:
      - run: k := NewKaarten(rij)
      - repeat: 1..40
        pick:
          - given: &plaats
              kaart: {from: rij}
              i: {expr: "slices.Index(rij, kaart)"}
            run: k.Verwijder(i).Eilanden()

  - name: korte spellen winnen of verliezen
    hint: Je wint pas als er geen enkele kaart meer ligt, open of gedekt.
    given:
      rij: {list: *kaart, length: 1..4, distinct: ignoring-case}
    steps:
      - run: k := NewKaarten(rij)
      - run: k.IsGewonnen()
      - repeat: 1..10
        pick:
          - {given: *plaats, run: k.Verwijder(i).IsGewonnen()}

  - name: een volledig kaartspel
    hint: Een rij kan alle 52 kaarten bevatten.
    steps:
      - run: |
          var spel []string
          for _, rang := range strings.Fields("2 3 4 5 6 7 8 9 10 J Q K A") {
            spel = append(spel, rang+"C", rang+"D", rang+"H", rang+"S")
          }
      - run: k := NewKaarten(spel)
      - run: k.Verwijder(51).Verwijder(49).Verwijder(40).Eilanden()
        want: 3
