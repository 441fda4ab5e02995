title: De vijfde kaart

# Een oplossing mag pointer-receivers hebben en Kaart hoeft niet met == te
# vergelijken te zijn. Daarom roepen de stappen methoden aan op variabelen.
helpers: |
  // teken zegt of n "negatief", "nul" of "positief" is.
  func teken(n int) string {
    switch {
    case n < 0:
      return "negatief"
    case n > 0:
      return "positief"
    }
    return "nul"
  }

  // hand maakt vier kaarten uit namen zoals "schoppen 7".
  func hand(namen ...string) (kaarten [4]Kaart, err error) {
    for i, naam := range namen {
      kleur, rang, _ := strings.Cut(naam, " ")
      if kaarten[i], err = NewKaart(rang, kleur); err != nil {
        break
      }
    }
    return kaarten, err
  }

cases:
  # Stap 1: kaarten maken en tonen

  - name: een kaart tonen met GoString
    hint:
      - Neem de vorm letterlijk over, met enkele aanhalingstekens en een spatie na de komma.
      - Met fmt.Sprintf en '%s' zet je een string tussen enkele aanhalingstekens.
    steps:
      - run: k := NewKaart("aas", "schoppen")
        mistakes:
          - {error: ongeldige kaart, hint: "NewKaart krijgt eerst de rang en dan de kleur. Let ook op dat positie 0 in een slice geldig is."}
      - run: k.GoString()
        want: "Kaart(rang='aas', kleur='schoppen')"
        mistakes:
          - {got: 'Kaart(rang="aas", kleur="schoppen")', hint: "%q geeft dubbele aanhalingstekens. Schrijf '%s'."}
          - {got: "Kaart(rang=aas, kleur=schoppen)", hint: De rang en de kleur staan tussen enkele aanhalingstekens.}

  - name: een kaart tonen met String
    hint: Eerst de kleur, dan een spatie, dan de rang.
    steps:
      - run: k := NewKaart("aas", "schoppen")
      - run: k.String()
        want: schoppen aas
        mistakes:
          - {got: aas schoppen, hint: "Bij String komt de kleur eerst, anders dan bij NewKaart."}
          - {got: schoppenaas, hint: Tussen de kleur en de rang staat een spatie.}

  - name: een kaart die niet bestaat
    hint: Geef errors.New("ongeldige kaart") terug als de rang of de kleur niet bestaat. Eén van de twee is genoeg.
    steps:
      - run: k := NewKaart("aas", "schoppen")
      - run: NewKaart("koeken", "troef")
        error: ongeldige kaart
        mistakes:
          - {panic: ongeldige kaart, hint: Geef de fout terug in plaats van panic te gebruiken.}
      - run: NewKaart("aas", "troef")
        error: ongeldige kaart
      - run: NewKaart("koeken", "schoppen")
        error: ongeldige kaart
      - run: NewKaart("schoppen", "aas")
        error: ongeldige kaart

  - name: alle 52 kaarten met String
    hint: Kijk of je geen rang of kleur vergeten bent, en of ze allemaal juist gespeld zijn.
    count: all
    given:
      rang: &rangen [aas, 2..10, boer, vrouw, heer]
      kleur: &kleuren [klaveren, ruiten, harten, schoppen]
    steps:
      - run: k := NewKaart(rang, kleur)
      - run: k.String()

  - name: alle 52 kaarten met GoString
    hint: Ook een rang als 10 staat tussen enkele aanhalingstekens.
    count: all
    given:
      rang: *rangen
      kleur: *kleuren
    steps:
      - run: k := NewKaart(rang, kleur)
      - run: k.GoString()

  - name: geldige en ongeldige rangen en kleuren
    hint:
      - Alleen de dertien rangen en de vier kleuren uit de opgave bestaan. De aas heet niet 1, en de boer niet 11.
      - Vergelijk hele woorden. strings.Contains vindt ook "" en "hart" in "harten".
    count: all
    given:
      rang: [aas, heer, 0..14, "", "02", a, aasje, dame, joker]
      kleur: [klaveren, schoppen, "", hart, ruitenaas, troef]
    steps:
      - run: k := NewKaart(rang, kleur)

  # Stap 2: kaarten vergelijken

  - name: de aas is lager dan de boer
    hint: De rang beslist, en de aas is de laagste rang.
    steps:
      - run: aas := NewKaart("aas", "schoppen")
      - run: boer := NewKaart("boer", "harten")
      - run: aas.Compare(boer) < 0
        want: true
        mistakes:
          - {got: false, hint: "Compare is negatief als de kaart vóór de punt de laagste is. Kijk eerst naar de rang, en pas daarna naar de kleur."}
      - run: aas.Compare(boer) >= 0
        want: false

  - name: de zes vergelijkingen
    hint: Compare is negatief, nul of positief. Nul geef je alleen voor dezelfde kaart.
    steps:
      - run: negen := NewKaart("9", "harten")
      - run: tien := NewKaart("10", "harten")
      - run: negen.Compare(tien) < 0
        want: true
        mistakes:
          - {got: false, hint: 'Als tekst komt "10" vóór "9". Vergelijk de posities van de rangen in hun rij.'}
      - run: tien.Compare(negen) > 0
        want: true
      - run: tien.Compare(negen) <= 0
        want: false
      - run: negen.Compare(tien) >= 0
        want: false
      - run: negen.Compare(tien) != 0
        want: true
      - run: negen.Compare(NewKaart("9", "harten")) == 0
        want: true

  - name: bij gelijke rang beslist de kleur
    hint: Van laag naar hoog zijn de kleuren klaveren, ruiten, harten en schoppen.
    steps:
      - run: harten := NewKaart("7", "harten")
      - run: schoppen := NewKaart("7", "schoppen")
      - run: teken(harten.Compare(schoppen))
        want: negatief
        mistakes:
          - {got: nul, hint: Twee kaarten met dezelfde rang zijn nog niet gelijk. Vergelijk dan hun kleur.}
          - {got: positief, hint: "Bij gelijke rang beslist de kleur, en harten is lager dan schoppen."}
      - run: ruiten := NewKaart("7", "ruiten")
      - run: teken(harten.Compare(ruiten))
        want: positief
        mistakes:
          # Dit antwoord geeft wie de kleuren als tekst vergelijkt, maar ook wie ze negeert.
          - {got: negatief, hint: "Bij gelijke rang beslist de kleur, en harten is hoger dan ruiten. Vergelijk de posities van de kleuren in hun rij."}
      - run: klaveren := NewKaart("7", "klaveren")
      - run: teken(harten.Compare(klaveren))
        want: positief

  - name: alle paren van kaarten
    points: 3
    hint:
      - Vergelijk eerst de rangen, en alleen als die gelijk zijn de kleuren.
      - Met slices.Index vind je de positie van een rang of een kleur. Die posities kun je vergelijken.
    count: all
    given:
      rangA: *rangen
      kleurA: *kleuren
      rangB: *rangen
      kleurB: *kleuren
    steps:
      - run: |
          a := NewKaart(rangA, kleurA)
          b := NewKaart(rangB, kleurB)
          teken(a.Compare(b))

  # Stap 3: de truc

  - name: het voorbeeld van de truc
    hint:
      - De eerste kaart geeft de kleur en het vertrekpunt. De andere drie geven het aantal stappen.
      - Vrouw, 8 en 3 zijn de hoogste, de middelste en de laagste. Dat zijn zes stappen, van de 7 naar de heer.
    steps:
      - run: VijfdeKaart([4]Kaart{NewKaart("7", "schoppen"), NewKaart("vrouw", "harten"), NewKaart("8", "klaveren"), NewKaart("3", "ruiten")})
        want: "Kaart(rang='heer', kleur='schoppen')"
        mistakes:
          - {got: "Kaart(rang='vrouw', kleur='schoppen')", hint: "Je zet één stap te weinig. De volgordes tellen van 1 tot en met 6, niet vanaf 0."}
          - {got: "Kaart(rang='aas', kleur='schoppen')", hint: "Je zet één stap te veel, of je loopt de kring in de verkeerde richting af."}
          - {got: "Kaart(rang='8', kleur='schoppen')", hint: "Je leest de drie kaarten als laagste, middelste, hoogste. Heb je ze al gesorteerd voor je naar hun volgorde keek?"}

  - name: de zes volgordes
    points: 2
    hint: Zoek uit welke van de laatste drie kaarten de laagste, de middelste en de hoogste is, en volg dan de tabel.
    steps:
      - run: k := VijfdeKaart(hand("ruiten 2", "harten 4", "klaveren 9", "schoppen heer"))
      - run: k.String()
        want: ruiten 3
      - run: k = VijfdeKaart(hand("ruiten 2", "harten 4", "schoppen heer", "klaveren 9"))
      - run: k.String()
        want: ruiten 4
      - run: k = VijfdeKaart(hand("ruiten 2", "klaveren 9", "harten 4", "schoppen heer"))
      - run: k.String()
        want: ruiten 5
      - run: k = VijfdeKaart(hand("ruiten 2", "klaveren 9", "schoppen heer", "harten 4"))
      - run: k.String()
        want: ruiten 6
        mistakes:
          - {got: ruiten 7, hint: "Middelste, hoogste, laagste is 4 stappen. Je verwisselt het met hoogste, laagste, middelste."}
      - run: k = VijfdeKaart(hand("ruiten 2", "schoppen heer", "harten 4", "klaveren 9"))
      - run: k.String()
        want: ruiten 7
      - run: k = VijfdeKaart(hand("ruiten 2", "schoppen heer", "klaveren 9", "harten 4"))
      - run: k.String()
        want: ruiten 8

  - name: na de heer komt de aas
    points: 2
    hint:
      - De rangen staan in een kring. Wie voorbij de heer stapt, begint opnieuw bij de aas.
      - Nummer de rangen van 0 tot en met 12, en neem de rest bij deling door 13.
    steps:
      - run: k := VijfdeKaart(hand("harten heer", "klaveren 2", "ruiten 5", "schoppen 9"))
      - run: k.String()
        want: harten aas
        mistakes:
          - {got: harten 2, hint: "Je slaat de aas over. De kring telt 13 rangen."}
          - {got: harten heer, hint: "Bij de heer stopt het niet: de volgende rang is de aas."}
      - run: k = VijfdeKaart(hand("klaveren vrouw", "schoppen 9", "ruiten 5", "harten 2"))
      - run: k.String()
        want: klaveren 5

  - name: de truc met kaarten van dezelfde rang
    hint: Vergelijk de laatste drie kaarten met Compare, zodat ook hun kleur meetelt.
    steps:
      - run: k := VijfdeKaart(hand("klaveren aas", "harten 8", "schoppen 8", "ruiten 8"))
      - run: k.String()
        want: klaveren 5
      - run: k = VijfdeKaart(hand("schoppen 3", "klaveren 10", "harten boer", "ruiten boer"))
      - run: k.String()
        want: schoppen 5

  - name: willekeurige trucs
    points: 3
    hint: Reken de getoonde hand na op papier, met de tabel uit de opgave.
    count: 500
    given:
      namen:
        list: {join: [*kleuren, [" "], *rangen]}
        length: 4..4
        distinct: true
    # Een hand die naar een van haar eigen kaarten wijst, kan de assistente niet geven.
    where: '!slices.Contains(namen, fmt.Sprint(VijfdeKaart(hand(namen...))))'
    steps:
      - run: k := VijfdeKaart(hand(namen...))
      - run: k.String()
