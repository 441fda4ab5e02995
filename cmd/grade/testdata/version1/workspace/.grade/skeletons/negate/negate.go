package negate

func Negate(n int) int { panic("TODO") }
