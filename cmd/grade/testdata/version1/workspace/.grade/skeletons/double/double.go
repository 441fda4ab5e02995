package double

func Double(n int) int { panic("TODO") }
