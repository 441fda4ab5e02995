package sandbox

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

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
func compileCached(
	ctx context.Context, config wazero.RuntimeConfig, module []byte, dir string,
) (wazero.Runtime, wazero.CompiledModule, error) {
	store, err := cache.Open(dir)
	if err != nil {
		return nil, nil, err
	}
	defer store.Close()

	scratch, err := store.TempDir()
	if err != nil {
		return nil, nil, err
	}
	lent, err := wazero.NewCompilationCacheWithDir(scratch)
	if err != nil {
		return nil, nil, err
	}

	key := cache.NewKey("machine code", cache.BuildID(), string(module))
	entry, hit := store.Get(key)
	if hit {
		if err := unpackFile(scratch, entry); err != nil {
			return nil, nil, err
		}
	}

	host, compiled, err := compile(ctx, config.WithCompilationCache(lent), module)
	if err == nil && !hit {
		if entry, err := packFile(scratch); err == nil {
			_ = store.Put(key, entry)
		}
	}
	return host, compiled, err
}

// packFile returns the path, a NUL and the content of the file in dir's subfolder.
func packFile(dir string) ([]byte, error) {
	files := os.DirFS(dir)
	names, err := fs.Glob(files, "*/*")
	if err != nil || len(names) != 1 {
		return nil, errors.New("wazero did not cache exactly one file")
	}
	content, err := fs.ReadFile(files, names[0])
	return append([]byte(names[0]+"\x00"), content...), err
}

func unpackFile(dir string, packed []byte) error {
	name, content, _ := bytes.Cut(packed, []byte{0})
	local, err := filepath.Localize(string(name))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, local), content, 0o600)
}
