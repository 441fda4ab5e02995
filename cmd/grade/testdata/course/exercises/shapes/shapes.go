// Package shapes measures shapes through an interface.
package shapes

// Shape is anything with an area.
type Shape interface{ Area() float64 }

// Point is a place in the plane.
type Point struct{ X, Y float64 }

// Rect is a rectangle whose lower left corner is Corner.
type Rect struct {
	Corner Point
	W, H   float64
}

// Circle is a circle around the origin.
type Circle struct{ R float64 }

// Angle is a turn of less than a full circle.
type Angle struct{ degrees int }

// Area returns the rectangle's area.
func (r Rect) Area() float64 {
	panic("TODO")
}

// Centre returns the rectangle's middle.
func (r Rect) Centre() *Point {
	panic("TODO")
}

// Area returns the circle's area.
func (c Circle) Area() float64 {
	panic("TODO")
}

// Square returns a square at the origin.
func Square(side float64) Rect {
	panic("TODO")
}

// Largest returns the first shape with the largest area, or nil if there is none.
func Largest(shapes []Shape) Shape {
	panic("TODO")
}

// Areas returns each shape's area under the shape's name.
func Areas(shapes map[string]Shape) map[string]float64 {
	panic("TODO")
}

// Degrees returns the angle from 0 to 359 degrees that points the same way as n.
func Degrees(n int) Angle {
	panic("TODO")
}

// String has the form 90°.
func (a Angle) String() string {
	panic("TODO")
}

// GoString has the form Degrees(90).
func (a Angle) GoString() string {
	panic("TODO")
}
