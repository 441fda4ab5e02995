package negate

func Negate(n int) int { return -n }
