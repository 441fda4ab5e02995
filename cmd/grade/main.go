// Grade grades Go exercises against cases written as YAML. Run "grade help",
// or see the README.
package main

import (
	"os"

	"example.com/grade/cmd/grade/internal/cli"
	"example.com/grade/cmd/grade/internal/host/sandbox"
)

func main() {
	sandbox.ServeIfChild()
	os.Exit(cli.Main())
}
