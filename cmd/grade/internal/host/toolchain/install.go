package toolchain

import (
	"context"
	"encoding/json"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

const minimumGo = "go1.26"

// installation is what the go command told about itself.
type installation struct {
	Version  string
	Root     string
	ToolDir  string
	Settings []string // the defaults that the tools must share with the go command
	Std      []string
	ID       string
	Expires  time.Time // set if the go command on PATH only passes its work on
}

// findInstallation describes the go command on PATH, from the cache if it can.
func findInstallation(ctx context.Context, c *cache.Cache) (installation, error) {
	command, err := exec.LookPath("go")
	if err != nil {
		return installation{}, i18n.Errorf(
			"Go is not installed, or the go command is not on your PATH; install Go %s or newer from https://go.dev/dl",
			"Go is niet geïnstalleerd, of het commando go staat niet in je PATH; "+
				"installeer Go %s of nieuwer via https://go.dev/dl",
			minimumGo[len("go"):])
	}

	if in, ok := cachedInstallation(c, commandKey(command)); ok {
		return in, nil
	}
	if in, ok := cachedInstallation(c, shimKey(command)); ok {
		return in, nil
	}

	in, err := inspect(ctx, c, command)
	if err != nil {
		return installation{}, err
	}
	key := commandKey(command)
	if !disk.Same(command, in.goCommand()) {
		key, in.Expires = shimKey(command), time.Now().Add(shimLifetime)
	}
	data, err := json.Marshal(in)
	if err != nil {
		return installation{}, err
	}
	return in, c.Put(key, data)
}

func commandKey(command string) cache.Key {
	return cache.NewKey("go command 1", runtime.GOOS, runtime.GOARCH, stamp(command), os.Getenv("GOTOOLCHAIN"))
}

// cachedInstallation returns the installation kept under key, if it is still as it was.
func cachedInstallation(c *cache.Cache, key cache.Key) (in installation, ok bool) {
	data, ok := c.Get(key)
	if !ok || json.Unmarshal(data, &in) != nil {
		return in, false
	}
	return in, in.ID == in.identify() && (in.Expires.IsZero() || time.Now().Before(in.Expires))
}

// buildSettings names the variables that an installation's own defaults set, and that
// its tools must be told.
var buildSettings = []string{"GOEXPERIMENT", "GOAMD64", "GOARM64"}

// inspect asks a go command about its installation.
func inspect(ctx context.Context, c *cache.Cache, command string) (installation, error) {
	env, err := chosenEnv(ctx, command)
	if err != nil {
		return installation{}, err
	}

	in := installation{Version: env["GOVERSION"], Root: env["GOROOT"], ToolDir: env["GOTOOLDIR"]}
	for _, name := range buildSettings {
		if env[name] != "" {
			in.Settings = append(in.Settings, name+"="+env[name])
		}
	}
	for _, tool := range []string{in.goCommand(), in.tool("compile"), in.tool("link")} {
		if _, err := os.Stat(tool); err != nil {
			return installation{}, broken(command, err)
		}
	}

	in.ID = in.identify()
	if in.Std, err = in.listStd(ctx, c); err != nil {
		return installation{}, broken(command, err)
	}
	return in, nil
}

// chosenEnv returns the environment of the Go that a go command stands for. That is
// the command's own, unless it has fetched the one that the variable GOTOOLCHAIN
// names, or is too old and has fetched a newer one.
func chosenEnv(ctx context.Context, command string) (map[string]string, error) {
	env, err := askEnv(ctx, command)
	if err != nil {
		return nil, err
	}

	other := ""
	if named, _, _ := strings.Cut(os.Getenv("GOTOOLCHAIN"), "+"); version.IsValid(named) && named != env["GOVERSION"] {
		other = fetchedToolchain(env["GOMODCACHE"], named)
	}
	if other == "" && !newEnough(env["GOVERSION"]) {
		if other = fetchedToolchain(env["GOMODCACHE"], ""); other == "" {
			return nil, tooOld(command, env["GOVERSION"])
		}
	}
	if other == "" {
		return env, nil
	}
	return askEnv(ctx, other)
}

// askEnv tries the user's GOROOT last, since that is often left from an older Go.
func askEnv(ctx context.Context, command string) (env map[string]string, err error) {
	// There may be no home folder. Only a full listing needs the build cache.
	settings := append(platforms[Host].env(), "GOCACHE=off")
	args := append([]string{"env", "-json", "GOVERSION", "GOROOT", "GOTOOLDIR", "GOMODCACHE"}, buildSettings...)
	out, err := goRun{command: command, env: settings}.output(ctx, args...)
	if root := os.Getenv("GOROOT"); err != nil && root != "" {
		out, err = goRun{command: command, env: append(settings, "GOROOT="+root)}.output(ctx, args...)
	}
	if err == nil {
		err = json.Unmarshal(out, &env)
	}
	if err != nil {
		return nil, broken(command, err)
	}
	return env, nil
}

func (in *installation) listStd(ctx context.Context, c *cache.Cache) ([]string, error) {
	run := in.goRun(platforms[Host])
	run.env = append(run.env, "GOCACHE="+ownBuildCache(c)) // it wants one even for this
	out, err := run.output(ctx, "list", "-e", "-find", "-f", "{{if .GoFiles}}{{.ImportPath}}{{end}}", "std")
	std := slices.DeleteFunc(strings.Fields(string(out)), func(path string) bool {
		parts := strings.Split(path, "/")
		return slices.Contains(parts, "internal") || parts[0] == "vendor" || path == "runtime/cgo"
	})
	slices.Sort(std)
	if err == nil && !slices.Contains(std, "runtime") {
		err = fmt.Errorf("no standard library in %s", in.Root)
	}
	return std, err
}

// fetchedToolchain returns the newest usable go command that an older one has
// put in the module cache, as it does to build this very program; or "". If only
// is not "", no other version will do.
func fetchedToolchain(modCache, only string) (command string) {
	if modCache == "" {
		return ""
	}
	dir := filepath.Join(modCache, "golang.org")
	entries, _ := os.ReadDir(dir) // none is usual
	best := ""
	for _, entry := range entries {
		name, isToolchain := strings.CutPrefix(entry.Name(), "toolchain@v0.0.1-")
		v, fits := strings.CutSuffix(name, "."+runtime.GOOS+"-"+runtime.GOARCH)
		if isToolchain && fits && (only == "" || v == only) && newEnough(v) && version.Compare(v, best) > 0 {
			best, command = v, filepath.Join(dir, entry.Name(), "bin", executable("go"))
		}
	}
	return command
}

// language returns "go1.26" for versions such as "go1.26.1 X:flag" and
// "devel go1.26-abcdef", and "" for what is no version.
func language(goVersion string) string {
	v, _, _ := strings.Cut(strings.TrimPrefix(goVersion, "devel "), " ")
	return version.Lang(v)
}

func newEnough(goVersion string) bool { return version.Compare(language(goVersion), minimumGo) >= 0 }

func tooOld(command, goVersion string) error {
	if goVersion == "" {
		goVersion = "< go1.16" // which added GOVERSION
	}
	return i18n.Errorf(
		"your Go is too old: %s is %s; install Go %s or newer from https://go.dev/dl",
		"je Go is te oud: %s is %s; installeer Go %s of nieuwer via https://go.dev/dl",
		command, goVersion, minimumGo[len("go"):])
}

func broken(command string, cause error) error {
	return i18n.Errorf(
		"the Go installation of %s does not work: %v",
		"de Go-installatie van %s werkt niet: %v", command, cause)
}

func (in *installation) goCommand() string { return filepath.Join(in.Root, "bin", executable("go")) }

func (in *installation) tool(name string) string { return filepath.Join(in.ToolDir, executable(name)) }

// identify returns the installation's ID as it is now. It reads the version
// anew, since some packagers give all files a fixed time.
func (in *installation) identify() string {
	release, _ := os.ReadFile(filepath.Join(in.Root, "VERSION")) // a development tree has none
	return cache.NewKey(in.Version, string(release), strings.Join(in.Settings, " "), runtime.GOOS, runtime.GOARCH,
		stamp(in.goCommand()), stamp(in.tool("compile")), stamp(in.tool("link"))).String()[:32]
}

func executable(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

// stamp changes when the file at path does, or a link on the way to it.
func stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return fmt.Sprint(path, " ", info.Size(), info.ModTime().UnixNano())
}
