package toolchain

import (
	"context"
	"fmt"
	gobuild "go/build"
	"go/version"
	"os/exec"
	"sync"
)

// releaseTags holds the results of [ReleaseTags], by commandKey.
var releaseTags sync.Map

// ReleaseTags returns the build tags, from go1.1 upwards, that hold for the Go
// that [Find] finds. Without such a Go, they are those of the Go that built this
// program. The caller must not change the result.
//
// It needs no cache, since files are chosen before there is a toolchain. The first
// call for a go command starts that command.
func ReleaseTags() []string {
	command, err := exec.LookPath("go")
	if err != nil {
		return gobuild.Default.ReleaseTags
	}
	tags, _ := releaseTags.LoadOrStore(commandKey(command), sync.OnceValue(func() (tags []string) {
		env, err := chosenEnv(context.Background(), command)
		if err != nil {
			return gobuild.Default.ReleaseTags // Find tells the user
		}
		for minor := 1; version.Compare(fmt.Sprint("go1.", minor), language(env["GOVERSION"])) <= 0; minor++ {
			tags = append(tags, fmt.Sprint("go1.", minor))
		}
		return tags
	}))
	return tags.(func() []string)()
}
