title: Shapes

helpers: |
  // blob is a Shape that the solution has never heard of.
  type blob float64

  func (b blob) Area() float64 { return float64(b) }

cases:
  - run: "Rect{W: 2, H: 3}.Area()"
    want: 6
  - name: floats may differ in their last digits
    points: 0.5
    run: Square(0.1).Area()
    want: 0.01
  - name: a tolerance
    points: 0.25
    run: Circle{1}.Area()
    want: 3.14
    tolerance: 0.01
  - name: a struct, its zero fields left out
    run: Square(2)
    want: {W: 2, H: 2}
  - name: a pointer to a struct
    run: Rect{Point{1, -1}, 4, 2}.Centre()
    want: {X: 3}
  - name: an interface is read by its dynamic type
    points: 2
    hint: [Compare the areas., Keep the first of equal shapes.]
    steps:
      - run: Largest([]Shape{Square(1), Circle{2}, Square(3)})
        want: {R: 2}
      - run: Largest([]Shape{Rect{Point{1, 1}, 4, 1}, Square(2)})
        want: {Corner: {X: 1, Y: 1}, W: 4, H: 1}
  - name: a nil interface
    run: Largest(nil)
    want: null
  - name: a shape from the helpers
    run: Largest([]Shape{blob(1), blob(7.5), blob(2)}).Area()
    want: 7.5
  - name: a tolerance covers every float in a map
    run: 'Areas(map[string]Shape{"disc": Circle{1}, "tile": Square(2)})'
    want: {tile: 4, disc: 3.1416}
    tolerance: 0.001
  - name: an empty map
    run: Areas(nil)
    want: {}
  - name: an opaque type is compared by GoString
    steps:
      - run: Degrees(450)
        want: Degrees(90)
      - run: '[]Angle{Degrees(-90), Degrees(360)}'
        want: [Degrees(270), Degrees(0)]
      - run: fmt.Println(Degrees(45))
        output: 45°
  - name: random rectangles
    count: 20
    given:
      w: 0.5..2.5
      h: {range: 1..9, type: float64}
    steps:
      - run: Rect{Point{}, w, h}.Area()
      - run: Rect{Point{h, w}, w, h}.Centre()
