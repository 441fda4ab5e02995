// Package shapes measures shapes through an interface.
package shapes

import (
	"fmt"
	"math"
)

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
	return r.W * r.H
}

// Centre returns the rectangle's middle.
func (r Rect) Centre() *Point {
	return &Point{r.Corner.X + r.W/2, r.Corner.Y + r.H/2}
}

// Area returns the circle's area.
func (c Circle) Area() float64 {
	return math.Pi * c.R * c.R
}

// Square returns a square at the origin.
func Square(side float64) Rect {
	return Rect{W: side, H: side}
}

// Largest returns the first shape with the largest area, or nil if there is none.
func Largest(shapes []Shape) Shape {
	var largest Shape
	for _, s := range shapes {
		if largest == nil || s.Area() > largest.Area() {
			largest = s
		}
	}
	return largest
}

// Areas returns each shape's area under the shape's name.
func Areas(shapes map[string]Shape) map[string]float64 {
	areas := map[string]float64{}
	for name, s := range shapes {
		areas[name] = s.Area()
	}
	return areas
}

// Degrees returns the angle from 0 to 359 degrees that points the same way as n.
func Degrees(n int) Angle {
	return Angle{(n%360 + 360) % 360}
}

// String has the form 90°.
func (a Angle) String() string {
	return fmt.Sprintf("%d°", a.degrees)
}

// GoString has the form Degrees(90).
func (a Angle) GoString() string {
	return fmt.Sprintf("Degrees(%d)", a.degrees)
}
