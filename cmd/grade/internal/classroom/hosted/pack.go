package hosted

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"runtime"
	"slices"

	unpack "github.com/ulikunitz/xz/lzma"
	"golang.org/x/sync/errgroup"

	"example.com/grade/cmd/grade/internal/classroom/hosted/lzma"
	"example.com/grade/cmd/grade/internal/host/cache"
)

const (
	// partSize is how much of the executable is compressed as one. Larger parts save next to nothing.
	partSize = 7 << 20
	// mostPackers bounds the memory, of which each takes 80 MB.
	mostPackers = 4
)

// pack returns the executable as .lzma files, to be joined in their order. The first
// b.codeSize bytes have gone through [makeAbsolute]. Packing is slow, so c keeps the parts.
func (b *Binary) pack(ctx context.Context, c *cache.Cache) ([][]byte, error) {
	data := slices.Clone(b.data)
	makeAbsolute(data[:b.codeSize])
	parts := slices.Collect(slices.Chunk(data, partSize))

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), mostPackers))
	for i := range parts {
		group.Go(func() (err error) {
			parts[i], err = compress(ctx, c, parts[i])
			return err
		})
	}
	return parts, group.Wait()
}

// compress returns data as a .lzma file, once an independent decoder has read it back.
func compress(ctx context.Context, c *cache.Cache, data []byte) ([]byte, error) {
	key := cache.NewKey("lzma", cache.BuildID(), sum(data))
	if packed, ok := c.Get(key); ok {
		return packed, nil
	}
	packed, err := lzma.Compress(ctx, data)
	if err != nil {
		return nil, err
	}

	reader, err := unpack.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	if again, err := io.ReadAll(reader); err != nil || !bytes.Equal(again, data) {
		return nil, errors.Join(errors.New("the executable was damaged in packing it"), err)
	}
	_ = c.Put(key, packed) // the cache only saves time
	return packed, nil
}

// makeAbsolute replaces the relative addresses in what looks like a CALL or a LEAQ of x86 code
// by absolute ones, high byte first. All calls of one function then look alike, and compress
// better. It can be undone whatever the code is, since it leaves the opcodes as they are.
func makeAbsolute(code []byte) {
	for i := 0; i < len(code); i++ {
		operand := i + 1
		if isLoadOfAddress(code[i:]) {
			operand = i + 3
		} else if code[i] != 0xe8 {
			continue
		}
		if operand+4 <= len(code) {
			binary.BigEndian.PutUint32(code[operand:], binary.LittleEndian.Uint32(code[operand:])+uint32(operand))
			i = operand + 3
		}
	}
}

// isLoadOfAddress reports whether x86 code starts with LEAQ offset(RIP), register.
func isLoadOfAddress(code []byte) bool {
	return len(code) >= 3 && code[0]&^4 == 0x48 && code[1] == 0x8d && code[2]&0xc7 == 0x05
}
