title: Given code and a data file
withheld: 4

cases:
  - name: the data file is in the working folder
    run: Rocky(Load("data/planets.csv"))
    want: [Mercury, Venus, Earth, Mars]
  - name: a planet that is there, and one that is not
    steps:
      - run: planets := Load("data/planets.csv")
      - run: Find(planets, "Neptune")
        want: {Name: Neptune, Kind: ice}
      - run: Find(planets, "Pluto")
        want: null
  - name: a table of the case's own
    run: Rocky(Load("giants.csv"))
    files: {giants.csv: "Jupiter,gas\nSaturn,gas\n"}
    want: []
