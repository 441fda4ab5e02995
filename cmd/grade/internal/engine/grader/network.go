package grader

import (
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// probeLoopback is a variable so that a test can be a machine without namespaces.
var probeLoopback = sandbox.ProbeLoopback

// CanNetwork returns nil if this grader's own sandbox can give a submission a network.
// Otherwise its error tells the user why such exercises run under WebAssembly.
func (g *Grader) CanNetwork() error {
	if g.config.Sandbox == sandbox.Wasm {
		return nil
	}
	return probeLoopback()
}

// graderFor returns the grader that runs spec. That is g, unless spec needs a network
// of its own and only WebAssembly has one here. The machine's is never used instead.
func (g *Grader) graderFor(spec *course.Exercise) *Grader {
	if spec.Network != course.Loopback {
		return g
	}
	return g.withNetwork()
}

// findNetwork returns the grader for exercises that have a network.
func (g *Grader) findNetwork() *Grader {
	why := g.CanNetwork()
	if why == nil {
		return g
	}
	if g.config.Notify != nil {
		g.config.Notify(i18n.T(
			"exercises with `network: loopback` run in the slower wasm sandbox, because %v",
			"oefeningen met `network: loopback` draaien in de tragere wasm-sandbox, want %v", why))
	}

	wasm := &Grader{config: g.config, cache: g.cache, tools: g.tools, noNetwork: why}
	wasm.config.Sandbox = sandbox.Wasm
	wasm.makeGuests()
	return wasm
}
