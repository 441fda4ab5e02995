package answers

import (
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/guest/value"
)

// These types are version 1 of the format. Gob matches fields by name, so a field
// may be added, but never renamed or given another type.
type (
	storedCase struct {
		Fingerprint string
		Trials      []storedTrial
		Subtests    []string
	}
	storedTrial struct {
		Items   []storedItem
		Choices []uint64
	}
	storedItem struct {
		Step      int
		Set       []storedBinding
		Reference storedAnswer
	}
	storedBinding struct {
		Input int
		Value storedValue
	}
	storedAnswer struct {
		End     uint8
		Value   storedValue
		Message string
		Printed string
		Exit    int
	}
	storedValue struct {
		Kind, Form              uint8
		Zero                    bool
		Type, Text, Name, Label string
		Elems                   []storedValue
	}
)

func storeTrial(t plan.Trial) storedTrial {
	return storedTrial{Items: convert(t.Items, storeItem), Choices: t.Choices}
}

func (t storedTrial) load() plan.Trial {
	return plan.Trial{Items: convert(t.Items, storedItem.load), Choices: t.Choices}
}

func storeItem(item plan.Item) storedItem {
	answer := item.Reference
	return storedItem{
		Step: item.Step,
		Set: convert(item.Set, func(b plan.Binding) storedBinding {
			return storedBinding{Input: b.Input, Value: storeValue(b.Value)}
		}),
		Reference: storedAnswer{
			End: uint8(answer.End), Value: storeValue(answer.Value),
			Message: answer.Message, Printed: answer.Printed, Exit: answer.Exit,
		},
	}
}

func (item storedItem) load() plan.Item {
	answer := item.Reference
	return plan.Item{
		Step: item.Step,
		Set: convert(item.Set, func(b storedBinding) plan.Binding {
			return plan.Binding{Input: b.Input, Value: b.Value.load()}
		}),
		Reference: observed.Observation{
			End: observed.End(answer.End), Value: answer.Value.load(),
			Message: answer.Message, Printed: answer.Printed, Exit: answer.Exit,
		},
	}
}

func storeValue(v value.Value) storedValue {
	return storedValue{
		Kind: uint8(v.Kind), Form: uint8(v.Form), Zero: v.Zero,
		Type: v.Type, Text: v.Text, Name: v.Name, Label: v.Label, Elems: convert(v.Elems, storeValue),
	}
}

func (v storedValue) load() value.Value {
	return value.Value{
		Kind: value.Kind(v.Kind), Form: value.Form(v.Form), Zero: v.Zero,
		Type: v.Type, Text: v.Text, Name: v.Name, Label: v.Label, Elems: convert(v.Elems, storedValue.load),
	}
}

// convert returns f of each element, or nil if there are none.
func convert[From, To any](from []From, f func(From) To) []To {
	if len(from) == 0 {
		return nil
	}
	to := make([]To, len(from))
	for i := range from {
		to[i] = f(from[i])
	}
	return to
}
