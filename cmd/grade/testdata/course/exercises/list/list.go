// Package list is a singly linked list, and a stack built on it.
package list

import "iter"

// Node is a list's first element. The empty list is nil.
type Node struct {
	Value int
	Next  *Node
}

// Stack is last in, first out. Its zero value is empty.
type Stack struct{ top *Node }

// Of returns a list of the values.
func Of(values ...int) *Node {
	panic("TODO")
}

// Len counts the elements, by recursion.
func (n *Node) Len() int {
	panic("TODO")
}

// All yields the values from first to last.
func (n *Node) All() iter.Seq[int] {
	panic("TODO")
}

// Reverse turns the list around, reusing its nodes, and returns the new head.
func Reverse(n *Node) *Node {
	panic("TODO")
}

// Push puts v on top and returns s.
func (s *Stack) Push(v int) *Stack {
	panic("TODO")
}

// Pop takes the top value off. It panics with "empty stack" if there is none.
func (s *Stack) Pop() int {
	panic("TODO")
}

// String lists the values from the top down: stack[2 1].
func (s *Stack) String() string {
	panic("TODO")
}
