package batch

import "example.com/grade/cmd/grade/internal/result"

func compact(r result.Result) result.Result { return r }
