// Package list is a singly linked list, and a stack built on it.
package list

import (
	"fmt"
	"iter"
	"slices"
)

// Node is a list's first element. The empty list is nil.
type Node struct {
	Value int
	Next  *Node
}

// Stack is last in, first out. Its zero value is empty.
type Stack struct{ top *Node }

// Of returns a list of the values.
func Of(values ...int) *Node {
	if len(values) == 0 {
		return nil
	}
	return &Node{values[0], Of(values[1:]...)}
}

// Len counts the elements, by recursion.
func (n *Node) Len() int {
	if n == nil {
		return 0
	}
	return 1 + n.Next.Len()
}

// All yields the values from first to last.
func (n *Node) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := n; at != nil && yield(at.Value); {
			at = at.Next
		}
	}
}

// Reverse turns the list around, reusing its nodes, and returns the new head.
func Reverse(n *Node) *Node {
	var head *Node
	for n != nil {
		n.Next, head, n = head, n, n.Next
	}
	return head
}

// Push puts v on top and returns s.
func (s *Stack) Push(v int) *Stack {
	s.top = &Node{v, s.top}
	return s
}

// Pop takes the top value off. It panics with "empty stack" if there is none.
func (s *Stack) Pop() int {
	if s.top == nil {
		panic("empty stack")
	}
	v := s.top.Value
	s.top = s.top.Next
	return v
}

// String lists the values from the top down: stack[2 1].
func (s *Stack) String() string {
	return fmt.Sprint("stack", slices.Collect(s.top.All()))
}
