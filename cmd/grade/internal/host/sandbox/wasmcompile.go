package sandbox

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"

	"example.com/grade/cmd/grade/internal/host/cache"
)

// compileModule turns the guest into machine code, or finds that in the cache.
// A cache that fails costs time only.
func compileModule(ctx context.Context, spec Spec) (wazero.Runtime, wazero.CompiledModule, error) {
	module, err := os.ReadFile(spec.Program)
	if err != nil {
		return nil, nil, err
	}

	ctx = experimental.WithCompilationWorkers(ctx, runtime.GOMAXPROCS(0))
	config := wazero.NewRuntimeConfig().WithMemoryLimitPages(memoryPages(spec.Limits)).WithDebugInfoEnabled(false)
	if spec.CacheDir != "" {
		if host, compiled, err := compileCached(ctx, config, module, spec.CacheDir); err == nil {
			return host, compiled, nil
		}
	}
	return compile(ctx, config, module)
}

func compile(
	ctx context.Context, config wazero.RuntimeConfig, module []byte,
) (wazero.Runtime, wazero.CompiledModule, error) {
	host := wazero.NewRuntimeWithConfig(ctx, config)
	compiled, err := host.CompileModule(ctx, module)
	return host, compiled, err
}

// compileCached lends wazero a scratch folder for its cache, and keeps the one
// file that it writes there in the grader's. Wazero's own cache grows without
// bound, and would jump to a damaged function offset.
//
// Wazero checks every function of a module before it looks in its cache, which takes
// longer than all else at a start. So once a module has been checked and compiled,
// wazero gets it without the functions' bodies, and finds its machine code under the
// name of that.
func compileCached(
	ctx context.Context, config wazero.RuntimeConfig, module []byte, dir string,
) (wazero.Runtime, wazero.CompiledModule, error) {
	store, err := cache.Open(dir)
	if err != nil {
		return nil, nil, err
	}
	defer store.Close()
	bare, err := withoutBodies(module)
	if err != nil {
		return nil, nil, err
	}

	key := cache.NewKey("machine code", cache.BuildID(), string(module))
	if entry, hit := store.Get(key); hit {
		name, code, _ := bytes.Cut(entry, []byte{0})
		if c, err := compileIn(ctx, config, bare, store, string(name), code); err == nil && c.name == string(name) {
			return c.host, c.module, nil
		}
	}

	whole, err := compileIn(ctx, config, module, store, "", nil)
	if err != nil {
		return nil, nil, err
	}
	named, err := compileIn(ctx, config, bare, store, "", nil)
	code, readErr := fs.ReadFile(whole.scratch, whole.name)
	if err == nil && readErr == nil && named.name != "" {
		_ = store.Put(key, append([]byte(named.name+"\x00"), code...))
	}
	return whole.host, whole.module, nil
}

// A compilation is a module that wazero has compiled or loaded, with a cache folder of its own.
type compilation struct {
	host    wazero.Runtime
	module  wazero.CompiledModule
	scratch fs.FS
	name    string // of the file in scratch; "" unless there is exactly one
}

// compileIn compiles module with a new cache folder in store. If name is not "", that
// folder starts with a file of that name, which holds code.
func compileIn(
	ctx context.Context, config wazero.RuntimeConfig, module []byte, store *cache.Cache, name string, code []byte,
) (c compilation, err error) {
	scratch, err := store.TempDir()
	if err != nil {
		return c, err
	}
	lent, err := wazero.NewCompilationCacheWithDir(scratch)
	if err != nil {
		return c, err
	}
	if name != "" {
		local, err := filepath.Localize(name)
		if err == nil {
			err = os.WriteFile(filepath.Join(scratch, local), code, 0o600)
		}
		if err != nil {
			return c, err
		}
	}

	c.scratch = os.DirFS(scratch)
	c.host, c.module, err = compile(ctx, config.WithCompilationCache(lent), module)
	if names, _ := fs.Glob(c.scratch, "*/*"); len(names) == 1 {
		c.name = names[0]
	}
	return c, err
}

var errMalformed = errors.New("not a WebAssembly module")

// withoutBodies returns module with a body that only traps for each of its functions.
// After its header, a module is a list of sections, each an id, a size and that many bytes.
func withoutBodies(module []byte) ([]byte, error) {
	const headerSize, codeSection = 8, 10
	const trappingBody = "\x03\x00\x00\x0b" // its size, no locals, unreachable, end
	for at := headerSize; at < len(module); {
		size, n := binary.Uvarint(module[at+1:])
		if n <= 0 || size > uint64(len(module)-at-1-n) {
			break
		}
		section, end := module[at+1+n:][:size], at+1+n+int(size)
		if module[at] != codeSection {
			at = end
			continue
		}

		functions, n := binary.Uvarint(section)
		if n <= 0 || functions > size {
			break
		}
		code := slices.Concat(section[:n], bytes.Repeat([]byte(trappingBody), int(functions)))
		return slices.Concat(module[:at+1], binary.AppendUvarint(nil, uint64(len(code))), code, module[end:]), nil
	}
	return nil, errMalformed
}
